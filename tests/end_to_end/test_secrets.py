"""No command, notice or log shows the password or token in an address."""

import logging
import tomllib

import pytest

from lexicon.printable import without_secrets
from tests.support import entry, feed_bytes, run, serve


@pytest.mark.parametrize(
    "line",
    [
        "index_url = 'https://me:SECRET@mirror.example/feed.json'",
        "index_url = 'https://me:a \"SECRET/x@mirror.example/feed.json'",
        "index_url = 'https://mirror.example/feed.json#SECRET'",
        "index_url = 'https://mirror.example/k7SECRETx2Qp9zLw/feed.json'",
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


@pytest.mark.parametrize("token", ["k7Rb0x2Qp9zLwVaa", "9f1c2e7a40b35d68" * 2, "3f2b8c1e-7a4d-4e9b-8c55-0d1e2f3a4b5c"])
def test_a_token_that_is_a_folder_of_the_address(home, monkeypatch, token):
    with serve(lambda request: request.reply(403)) as url:
        monkeypatch.setenv("PLUGIN_ADVISOR_INDEX_URL", f"{url}/t-{token}/feed.json")
        for answer in run("rebuild-index"), run("status"), run("config"):
            assert "/***/feed.json" in answer.stdout + answer.stderr
            assert token not in answer.stdout + answer.stderr


@pytest.mark.parametrize(
    "address",
    [
        "https://mirror.example/DeepSeekHarnessPlugins/v2/2026-11-05/plugins-index.json",
        f"https://mirror.example/team/feed/{'9f1c2e7a40' * 4}/feed.json",
        "https://codeload.github.com/a1b2c3d4e5f6g7h8i9/demo/tar.gz/main",
    ],
)
def test_names_and_commits_in_an_address_are_no_tokens(address):
    assert without_secrets(address) == address
