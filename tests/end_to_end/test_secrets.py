"""No command, notice or log shows the password or token in an address."""

import logging
import tomllib

import pytest

from tests.support import entry, feed_bytes, run, serve


@pytest.mark.parametrize(
    "line",
    [
        "index_url = 'https://me:SECRET@mirror.example/feed.json'",
        "index_url = 'https://me:a \"SECRET/x@mirror.example/feed.json'",
        "index_url = 'https://mirror.example/feed.json#SECRET'",
        "index_url = 'me:SECRET@mirror.example/feed.json?token=SECRET'",
        "catalogs = ['market.json', 'https://mirror.example/market.json?SECRET']",
        "dsh_command = 'npx --registry=https://SECRET@mirror.example/ dsh'",
    ],
)
def test_config_masks_the_line_and_comments_it_out(home, monkeypatch, line):
    monkeypatch.delenv("PLUGIN_ADVISOR_INDEX_URL")  # `config` fetches nothing
    (home / "config.toml").write_text(line)
    printed = run("config").stdout
    assert "mirror.example" in printed
    assert "SECRET" not in printed
    assert line.split()[0] not in tomllib.loads(printed)


def test_an_error_that_quotes_its_input_masks_it(home, advisor_of):
    address = "https://me:SECRET@mirror.example/feed.json?token=SECRET"
    advisor_of(entry("shot"))
    answers = [run("rebuild-index", address), run("show", address), run("install", address, "--yes")]
    (home / "config.toml").write_text(f"index_url = ['{address}']")
    for answer in [*answers, run("status")]:
        assert "mirror.example" in answer.stderr
        assert "SECRET" not in answer.stdout + answer.stderr


def test_the_log_of_a_program_that_uses_us(advisor_of, caplog):
    caplog.set_level(logging.DEBUG)
    with serve(lambda request: request.reply(200, feed_bytes(entry("shot")))) as url:
        advisor_of().rebuild(url.replace("//", "//me:SECRET@") + "/feed?token=SECRET")
    assert f"{url}/feed" in caplog.text
    assert "SECRET" not in caplog.text
