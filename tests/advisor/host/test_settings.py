import re

import pytest

from advisor import AdvisorError
from advisor.host.installer import carry_out
from advisor.host.plan.planner import plan_install
from advisor.host.profile import Profile, dsh_home
from advisor.host.rehearsal import boot
from advisor.host.rehearsal.settings import StandIns, asks_for_settings
from tests.advisor.host.fake_dsh import write_profile
from tests.support import entry

ASKS = "OCR_KEY is not set"


@pytest.mark.parametrize(
    "error",
    [
        "Error: TAVILY_API_KEY is not set",
        "ValidationError: invalid config:\n  - $.city missing required value (at city)",
        "Error: No bot token provided",
        "Error: apiKey is required",
        "Error: 请先配置飞书 appId",
    ],
)
def test_a_wish_for_settings_is_recognised(error):
    assert asks_for_settings(error)


@pytest.mark.parametrize(
    "error",
    [
        "Error: boom",
        "SyntaxError: Unexpected token '}'",
        "Error [ERR_MODULE_NOT_FOUND]: Cannot find module './config.js', which is required",
        "ReferenceError: API_KEY is not defined",
        "TypeError: ctx.settings.get is not a function",
        "TypeError: Cannot read properties of undefined (reading 'config')",
    ],
)
def test_a_bug_is_not_taken_for_one(error):
    assert not asks_for_settings(error)


def test_a_stand_in_has_the_type_of_a_setting_and_nothing_of_its_value(tmp_path):
    (package := tmp_path / "ocr").mkdir()
    (package / "index.js").write_text("config.accounts.user; process.env.READ_BY_IT")
    write_profile()
    Profile().patch_file.write_text(
        "- {id: other, config: {token: private}}\n"
        "- id: ocr\n  config:\n    port: 4242\n    apiKey: private\n    token: !!js process.env.UNSET\n"
        "    accounts: [{user: private, private: private}]\n",
        "utf-8-sig",
    )
    (dsh_home() / ".env").write_bytes(b"export READ_BY_IT = 'private'\r\nOTHER=private\r\nEMPTY=''\r\n#OFF=1\r\n")
    stand_ins, bare = StandIns(package, Profile(), ["ocr"]), boot.Cast([], [], [], [])
    whole, asked = stand_ins.for_all_settings(bare), stand_ins.for_what_is_asked(bare, "Set EMPTY, OFF and port")
    text = "stand-in:text"
    assert whole.configs == {
        "ocr": {"port": 1, "apiKey": text, "token": "stand-in:computed", "accounts": [{"user": text}]}
    }
    assert (asked.variables, asked.configs) == ({"READ_BY_IT": text}, {"ocr": {"port": 1, "apiKey": text}})


@pytest.mark.parametrize(
    ("variables", "with_a_key", "choices", "said"),
    [
        ("", "", {}, "asked for: .OCR_KEY is not set"),
        ("OCR_KEY=1", "", {}, "tried with a stand-in"),
        ("OCR_KEY=1", "OCR_REGION is not set", {}, "asked for: .OCR_REGION"),
        ("OCR_KEY=1", "401", {}, 'stopped at "401".*--configured'),
        ("OCR_KEY=1", "401", {"configured": True}, "tried only up to"),
        ("OCR_KEY=1", "x is not a function", {"configured": True}, "fails when DSH starts it"),
        ("", "", {"enable": False}, "tried only up to.*stays switched off"),
    ],
)
def test_what_becomes_of_a_plugin_that_asks_for_a_key(advisor_of, monkeypatch, variables, with_a_key, choices, said):
    def pretend(scratch, dsh, source, cast):
        error = cast.plugins and (with_a_key if cast.variables else ASKS)
        return boot.Boot([boot.Failure("", error)] if error else [], {}, {}, [])

    monkeypatch.setattr(boot, "boot", pretend)
    write_profile()
    (dsh_home() / ".env").write_text(variables)
    change = plan_install(advisor_of(entry("ocr")), "ocr", "web")._replace(**choices)
    if said.startswith("tried"):
        assert re.search(said, " ".join(remark.en for remark in carry_out(change, print)))
    else:
        with pytest.raises(AdvisorError, match=said):
            carry_out(change, print)
    assert ("ocr" in Profile().dependencies()) == said.startswith("tried")


def test_an_upgrade_may_ask_for_what_the_installed_release_asks_for_and_no_more(advisor_of, monkeypatch):
    def pretend(scratch, dsh, source, cast):
        asks_more = cast.variables and source.manifest_of("ocr")["version"] == "3.0.0"
        return boot.Boot(
            [boot.Failure("", "OCR_REGION is not set" if asks_more else ASKS)] * len(cast.plugins), {}, {}, []
        )

    def install(version):
        monkeypatch.setenv("FAKE_MANIFEST", f'{{"version": "{version}"}}')
        carry_out(plan_install(advisor, "ocr", "web"), print)

    advisor = advisor_of(entry("ocr"))
    install("1.0.0")
    monkeypatch.setattr(boot, "boot", pretend)
    install("2.0.0")
    (dsh_home() / ".env").write_text("OCR_KEY=1")
    with pytest.raises(AdvisorError, match="OCR_REGION"):
        install("3.0.0")
    assert Profile().dependencies() == {"ocr": "2.0.0"}
