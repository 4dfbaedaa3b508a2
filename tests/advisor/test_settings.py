import tomllib
from dataclasses import replace
from pathlib import Path

import pytest

from advisor import AdvisorError
from advisor.paths import Paths
from advisor.settings import Settings
from tests.support import entry, ids, run

CONFIG = """\
# 我的设置
index_url = '插件\u3000列表.json'
maxResults = 7
attribution = false

[[ranking]]
stage = "keywords"
scoring = "flat"
name = 3.5
"""


TUNED = "[stages.keywords]\nname = 2\n[stages.fuzzy]\nenabled = false\n[stages.'a:B']\n[weights]\nvague = 0.1"


@pytest.fixture
def load(home, monkeypatch):
    """Nothing here fetches, so index_url is left to the file."""
    monkeypatch.delenv("PLUGIN_ADVISOR_INDEX_URL")

    def load(content):
        (home / "config.toml").write_bytes(content.encode() if isinstance(content, str) else content)
        return Settings.load(home / "config.toml")

    return load


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_config_reads_alike_however_it_was_saved(load, home, encoding, newline):
    settings = load(CONFIG.replace("\n", newline).encode(encoding))
    assert (settings.max_results, settings.attribution) == (7, False)
    assert settings.index_url == str(home / "插件\u3000列表.json")
    assert settings.ranking.listed == ({"stage": "keywords", "scoring": "flat", "name": 3.5},)


@pytest.mark.parametrize("content", ["", CONFIG, TUNED, r"""dsh_command = '"C:\Program Files\dsh.cmd" 🙂'"""])
def test_the_printed_config_can_be_saved_as_it_is(load, content):
    settings = load(content)
    assert load(settings.to_toml()) == settings


def test_a_saved_copy_of_the_defaults_freezes_no_stage(load):
    printed = tomllib.loads(load("").to_toml())
    assert "keywords" in printed["stages"]
    assert not any([*printed["stages"].values(), printed["weights"], printed.get("ranking")])


def test_the_command_prints_utf_8_on_any_console(load):
    settings = load(CONFIG)
    assert load(run("config", env={"PYTHONIOENCODING": "ascii"}).stdout) == settings


def test_every_camel_case_key_of_the_original_works(load):
    settings = load(
        "indexUrl = 'http://localhost/f'\nmaxResults = 1\ncacheTtlMs = 2\ntimeoutMs = 3\n"
        "minVerificationLevel = 4\nrequireLowRisk = false"
    )
    assert settings == Settings("http://localhost/f", 1, 2, 3, True, 4, False)


def test_the_environment_overrides_the_file(load, monkeypatch):
    before = load(CONFIG)
    for key, text in {"MAX_RESULTS": "9 ", "ATTRIBUTION": "True", "TIMEOUT_MS": "", "INDEX_URL": '"a.json"'}.items():
        monkeypatch.setenv(f"PLUGIN_ADVISOR_{key}", text)
    assert load(CONFIG) == replace(before, max_results=9, attribution=True, index_url=str(Path.cwd() / "a.json"))


@pytest.mark.parametrize(("key", "text"), [("MAX_RESULTS", "many"), ("MAX_RESULTS", "0"), ("ATTRIBUTION", "maybe")])
def test_a_bad_variable_is_named(load, monkeypatch, key, text):
    monkeypatch.setenv(f"PLUGIN_ADVISOR_{key}", text)
    with pytest.raises(AdvisorError, match=f"^PLUGIN_ADVISOR_{key}: {key.lower()} is"):
        load("")


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("max_result = 3", "unknown key 'max_result'. Valid ones: index_url, max_results, cache_ttl_ms"),
        ("max_results = '3'", "must be a whole number"),
        ("max_results = true", "must be a whole number"),
        ("min_verification_level = 6", "from 0 to 5"),
        ("require_low_risk = 'false'", "true or false"),
        ("max_results = 1\nmaxResults = 2", "set twice"),
        ("catalogs = [3]", "URL or a path"),
        ("dsh_version = '0.2'", "one exact version"),
        ("language = 'fr'", "auto, zh, en"),
        ("index_url = ''", "URL or a path"),
        (r'index_url = "C:\temp\feed.json"', "single quotes"),
        (r'index_url = "C:\Users\me\feed.json"', "single quotes"),
        ("index_url = “feed.json”", "line 1.*straight quotes"),
        (CONFIG.encode("gbk"), "line 1: the text is not UTF-8"),
        (CONFIG + "timeout_ms = 1", "timeout_ms is inside a .* Move it above"),
        (CONFIG + "nam = 1", "unknown option 'nam'. Valid ones: .*name"),
        (CONFIG + "topics = nan", "must be a number"),
        ("[ranking]\nstage = 'stars'", "double brackets"),
        ("[stages.stars]\n[weights]\ntimeout_ms = 1", "timeout_ms is inside a .* Move it above"),
        pytest.param("a = " + "[" * 100_000, "not valid TOML", id="deep"),
        pytest.param(b"#" * 10_000_001, "over the limit", id="large"),
    ],
)
def test_an_error_names_the_file_and_the_cause(load, content, cause):
    with pytest.raises(AdvisorError, match=f"config.toml.*{cause}"):
        load(content)


def test_an_unreadable_config_is_named(home):
    with pytest.raises(AdvisorError, match="Can't read"):
        Settings.load(home)


def test_a_home_set_in_cmd_loses_its_quotes(home, monkeypatch):
    monkeypatch.setenv("PLUGIN_ADVISOR_HOME", f'"{home}" ')
    assert Paths.find() == (home, home / "cache")


def test_the_default_catalogue_goes_only_with_the_default_feed(load, home):
    printed = load("").to_toml()
    assert load(printed).catalogs_in_force == ("https://cdn.dsh.so/market/index.json",)
    assert load(printed.replace("www.dsh.so", "mirror.example")).catalogs_in_force == ()
    assert load("catalogs = []").catalogs_in_force == ()
    chosen = load("index_url = 'feed.json'\ncatalogs = ['market.json']")
    assert load(chosen.to_toml()).catalogs_in_force == (str(home / "market.json"),)


@pytest.mark.parametrize(("text", "count"), [("[]", 0), ("a.json", 1), ('["a.json", "b.json"]', 2)])
def test_catalogues_in_the_environment(load, monkeypatch, text, count):
    monkeypatch.setenv("PLUGIN_ADVISOR_CATALOGS", text)
    assert load("").catalogs_in_force == tuple(str(Path.cwd() / name) for name in ("a.json", "b.json")[:count])


def test_an_open_advisor_follows_config(advisor_of, home):
    early = entry("early", "Takes a screenshot", verification={"level": 3})
    advisor = advisor_of(early, config="min_verification_level = 3")
    assert ids(advisor.search("screenshot")) == ["early"]
    (home / "config.toml").write_text("min_verification_level = 5 # tightened")
    assert ids(advisor.search("screenshot")) == []
    (home / "config.toml").write_text("min_verification_level =")
    with pytest.raises(AdvisorError, match="not valid TOML"):
        advisor.search("screenshot")
    (home / "config.toml").unlink()
    assert advisor.settings.min_verification_level == 5


def test_the_language_setting_beats_the_querys_and_the_systems(advisor_of):
    advisor = advisor_of(entry("shot", "Takes a screenshot"), config="language = 'zh'")
    assert (advisor.search("screenshot").language, advisor.search("截图", language="en").language) == ("zh", "en")
    assert "已索引 1 个插件" in run("rebuild-index").stdout
    assert "数据日期" in run("status").stdout
    assert run("rebuild-index", "--source", "missing.json").stderr.startswith("错误：无法读取")
    broken = {"PLUGIN_ADVISOR_LANGUAGE": "zh", "PLUGIN_ADVISOR_MAX_RESULTS": "0"}
    assert "必须在" in run("status", env=broken).stderr
