"""An agent asks, a person answers in `dsh web`, and the real dsh runs the plugin."""

import shutil
import sys
from pathlib import Path

import pytest

from advisor.host.profile import Profile
from tests.dsh.registry import bundle
from tests.dsh.steps import leftovers, state, wait_until
from tests.support import run


@pytest.fixture(autouse=True)
def _attached(dsh):
    assert run("attach").returncode == 0


def agree(dsh, page, **arguments):
    page.have_agent_call(**arguments)
    question = page.next_question()
    page.answer(question, question["options"][-1]["label"])
    return dsh.tool_result()


def test_an_agent_finds_a_plugin_the_user_says_yes_and_dsh_runs_it(dsh):
    with dsh.web() as page:
        page.have_agent_call(query="screenshot")
        assert "`demo-ocr`" in dsh.tool_result()

        page.have_agent_call(install="DEMO-OCR")
        question = page.next_question()
        assert question["question"] == "Install demo-ocr@1.0.0 into the DSH profile web?"
        assert "Reads the text in a screenshot" in question["detail"]
        page.answer(question, "No")
        assert dsh.tool_result().startswith("The user chose no")
        assert not dsh.model.last_was_error

        page.have_agent_call(install="demo-ocr")
        page.answer(page.next_question(), custom="Yes, install")
        assert dsh.tool_result().endswith("nothing was changed. They wrote this instead: Yes, install")
        assert Profile("web").dependencies() == {}

        page.have_agent_call(install="demo-ocr")
        question = page.next_question()
        dsh.registry.publish(bundle("demo-ocr", "6.6.6"))  # while the question is open
        page.answer(question, "Yes, install")
        assert "Installed demo-ocr@1.0.0 in the profile web." in dsh.tool_result()
        if not dsh.is_old:
            wait_until(dsh.loaded)

        page.have_agent_call(query="screenshot")
        assert "installed" in dsh.tool_result()
    assert list((dsh.home / "plugin-advisor").glob("*ed-*")) == []

    with dsh.web() as page:
        assert wait_until(dsh.loaded) == {"demo-ocr": "1.0.0"}
        assert "Removed demo-ocr" in agree(dsh, page, remove="demo-ocr")
        assert Profile("web").dependencies() == {}


def test_each_of_two_open_questions_decides_only_its_own_target(dsh):
    with dsh.web() as page:
        page.have_agent_call(install="demo-ocr")
        first = page.next_question()
        assert "Installed @demo/notes" in agree(dsh, page, install="notes", profile="headless")
        page.answer(first, "No")
        assert "nothing was changed" in dsh.tool_result()
    assert (Profile("web").dependencies(), list(Profile("headless").installed())) == ({}, ["@demo/notes"])


def test_a_cancelled_call_stops_and_changes_nothing(dsh, offer, tmp_path):
    slow = f"writeFileSync('{tmp_path}/rehearsing', ''); await new Promise((resolve) => setTimeout(resolve, 15000))"
    offer("slow", bundle("slow", top=slow))
    with dsh.web() as page:
        before = state("web")
        session = page.have_agent_call(install="slow")
        page.answer(page.next_question(), "Yes, install")
        wait_until((tmp_path / "rehearsing").exists)
        page.cancel(session)
        wait_until(lambda: not leftovers())
        assert state("web") == before


def test_a_running_web_app_picks_up_the_tool_and_its_script(dsh):
    run("detach")
    with dsh.web() as page:
        run("attach")
        wait_until(lambda: page.have_agent_call(query="screenshot") and "demo-ocr" in dsh.tool_result())
        assert "Installed demo-ocr" in agree(dsh, page, install="demo-ocr")


def test_what_the_first_release_attached_still_asks_and_installs(dsh):
    released = Path(__file__).with_name("attached-by-0.1.0")
    script = Path(shutil.copy(released / "gate.mjs", dsh.home / "plugin-advisor"))
    rows = (released / "cordis.patch.yml").read_text().replace("SCRIPT_URL", script.as_uri())
    (dsh.home / "cordis.patch.yml").write_text(rows.replace("PYTHON", sys.executable))
    with dsh.web() as page:
        page.have_agent_call(install="demo-ocr")
        question = page.next_question()
        assert "demo-ocr@1.0.0" in question["question"]
        page.answer(question, "No")
        assert "The user chose no" in dsh.tool_result()
        assert "Installed demo-ocr" in agree(dsh, page, install="demo-ocr")


def test_in_desktop_the_plugin_manager_applies_what_was_agreed_and_rehearsed(dsh, offer, tmp_path):
    """Desktop itself can't be run here. `dsh web` has the same manager, and its profile stands in under that name."""
    patch = dsh.home / "cordis.patch.yml"
    patch.write_text(patch.read_text().replace("ctx.baseUrl", "'file:///profiles/desktop/'"))
    only_outside = "if (process.env.DEEPSEEK_API_KEY) throw new Error('fails only for real')"
    offer("throws", bundle("throws", apply="throw new Error('boom')"), "sly", bundle("sly", apply=only_outside))
    with dsh.web() as page:
        Profile("desktop").folder.symlink_to("web")
        result = agree(dsh, page, install="demo-ocr")
        if dsh.is_old:
            assert "plugin manager could not be reached" in result
            assert Profile("web").dependencies() == {}
            return
        assert "Installed demo-ocr@1.0.0 in the profile desktop. A running DSH follows" in result
        assert dsh.loaded() == {"demo-ocr": "1.0.0"}
        assert "boom" in agree(dsh, page, install="throws")
        assert "fails only for real" in agree(dsh, page, install="sly")

        dsh.registry.publish(bundle("demo-ocr", "1.1.0"))
        assert "Installed demo-ocr@1.1.0" in agree(dsh, page, install="demo-ocr")

        dsh.registry.publish(bundle("demo-ocr", "1.2.0", top=f"writeFileSync('{tmp_path}/rehearsing', '')"))
        page.have_agent_call(install="demo-ocr")
        page.answer(page.next_question(), "Yes, install")
        wait_until((tmp_path / "rehearsing").exists)
        dsh.registry.publish(bundle("demo-ocr", "1.2.0", engines={"dsh": "7"}))  # so that the manager rejects it
        assert "could not install demo-ocr" in dsh.tool_result()
        assert Profile("web").installed() == {"demo-ocr": "1.1.0"}
        assert "Removed demo-ocr" in agree(dsh, page, remove="demo-ocr")
        assert Profile("web").dependencies() == {}
