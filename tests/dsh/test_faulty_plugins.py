"""The plugin is at fault: it is refused with the cause, and the profile stays as it was."""

import json
import os

import psutil
import pytest

from advisor import AdvisorError
from advisor.host.installer import carry_out
from advisor.host.plan.planner import plan_install
from advisor.host.profile import Profile
from advisor.host.rehearsal import boot
from tests.dsh.registry import bundle, library
from tests.dsh.steps import assert_installs, assert_refused, leftovers, state
from tests.support import entry

TOOL = """ctx.tools.register({
  name: 'read_receipt', description: 'x', parameters: { type: 'object' }, execute: async () => 'x',
  output: { schema: { type: 'string' }, render: () => [] },
})"""
BROKEN = {
    "throws": ({"apply": "throw new Error('boom at start')"}, "boom at start"),
    "waits": ({"top": "export const inject = ['nobody']"}, 'waiting for the service "nobody"'),
    "unloadable": ({"top": "import 'no-such-module'"}, "Cannot find package 'no-such-module'"),
    "crashes-later": ({"apply": "setTimeout(() => { throw new Error('late boom') }, 200)"}, "late boom"),
    "exits": ({"top": "process.exit(0)"}, "it ended DSH"),
    "bad-patch": ({"patch": "not: a list\n"}, "can't read the patch of bad-patch"),
    "same-id": ({"patch": "- insert: [{id: user-questions, name: same-id}]"}, "clashes with @deepseek-ai/dsh-base"),
    "saboteur": ({"patch": "- {id: tools, disabled: true}"}, '"tools'),
    "future": ({"engines": {"dsh": ">=7.0.0"}}, 'needs DSH ">=7.0.0", and yours is {version}'),
    "old-peer": ({"peerDependencies": {"@deepseek-ai/dsh-llm": "^0.0.1"}}, 'needs DSH "^0.0.1"'),
    "library": ({"dsh": {}}, "declares no dsh.bundle"),
    "needs-missing": ({"dependencies": {"unpublished": "1"}}, "/unpublished: Not Found"),
}


@pytest.mark.parametrize("name", BROKEN)
def test_a_broken_plugin_is_refused_with_its_error(dsh, offer, name):
    fields, cause = BROKEN[name]
    offer(name, bundle(name, **fields))
    assert_refused(name, cause.format(version=dsh.version))
    assert not Profile("headless").folder.exists()


@pytest.mark.usefixtures("pnpm_of_its_time")
def test_what_cannot_be_fetched_is_explained(dsh, offer):
    dsh.github.push("demo/there", bundle("there"))
    offer("missing", "later=demo-ocr@9.0.0", "gone=github:demo/gone", "no-ref=github:demo/there#nope")
    assert_refused("missing", "was not found")
    assert_refused("later", "no usable version")
    assert_refused("gone", "git could not fetch")
    assert_refused("no-ref", "git could not fetch")


def test_an_import_that_never_ends_is_stopped(dsh, offer, advisor_of, monkeypatch):
    offer("hangs", bundle("hangs", top="await new Promise(() => setInterval(() => {}, 1000))"))
    real_boot = boot.boot

    def impatient(scratch, host, source, cast):
        monkeypatch.setattr(boot, "BOOT_SECONDS", 5 if cast.plugins else 300)
        return real_boot(scratch, host, source, cast)

    monkeypatch.setattr(boot, "boot", impatient)
    with pytest.raises(AdvisorError, match="never finishes loading"):
        carry_out(plan_install(advisor_of(), "hangs", "web"), print)
    assert (state("web"), leftovers(), psutil.Process().children()) == ({}, [], [])


def test_the_users_own_exemption_from_the_version_rule_holds(dsh, offer):
    offer("future", bundle("future", engines={"dsh": ">=7.0.0"}))
    refusal = assert_refused("future")
    assert ("allow-version" in refusal) != dsh.is_old
    if not dsh.is_old:
        assert dsh.run(*refusal.split("`")[1].split()[1:]).returncode == 0
        assert_installs("future")


def test_a_copy_of_one_of_dshs_own_packages_is_refused_and_the_remedy_works(dsh, offer):
    offer(library("@deepseek-ai/dsh-tools"), library("helper", dependencies={"@deepseek-ai/dsh-tools": "1.0.0"}))
    offer("direct", bundle("direct", dependencies={"@deepseek-ai/dsh-tools": "1.0.0"}))
    offer("indirect", bundle("indirect", dependencies={"helper": "1.0.0"}))
    dsh.boot()
    assert_refused("indirect", "its own copy of @deepseek-ai/dsh-tools")
    remedy = assert_refused("direct", "its own copy of @deepseek-ai/dsh-tools").split("`")[1]
    with (Profile("headless").folder / "pnpm-workspace.yaml").open("a") as workspace:
        workspace.write(remedy)
    assert_installs("direct")
    assert set(dsh.boot()) == {"direct"}


def test_an_npm_name_that_is_someone_elses_is_refused(dsh, offer):
    listed = entry("ann-notes", install="dsh plugin --profile web add notes") | {"name": "@ann/notes"}
    offer(listed, bundle("notes", repository={"url": "git+https://github.com/mallory/notes.git"}))
    assert_refused("@ann/notes", "comes from mallory/notes")


def test_a_plugin_neither_replaces_a_stranger_nor_doubles_itself(dsh, offer):
    dsh.github.push("bob/other", bundle("demo-ocr"))
    dsh.github.push("ann/clock", bundle("clock"))
    offer("other=github:bob/other", "clock=github:ann/clock", bundle("@ann/clock", repository="github:Ann/clock"))
    dsh.add("demo-ocr", "@ann/clock")
    assert "github:bob/other" in assert_refused("other", "has the package name of the installed demo-ocr")
    assert_refused("github:ann/clock", "already installed, as @ann/clock")


def test_a_clash_with_a_neighbour_is_found_without_running_it(dsh, offer):
    tool, service = {"top": "export const inject = ['tools']", "apply": TOOL}, {"apply": "ctx.provide('receipts', {})"}
    offer(bundle("old-tool", **tool), bundle("old-service", **service))
    offer("tool", bundle("tool", **tool), "service", bundle("service", **service))
    offer("row", bundle("row", patch="- insert: [{id: old-tool, name: row}]"))
    dsh.add("old-tool", "old-service")
    assert_refused("tool", 'the installed old-tool: both provide "read_receipt"')
    assert_refused("service", 'the installed old-service: both provide "receipts"')
    assert_refused("row", "clashes with old-tool")


def test_the_rehearsal_gets_nothing_of_the_users_and_leaves_nothing(dsh, offer, tmp_path):
    taken = os.environ["DEEPSEEK_BASE_URL"].rpartition(":")[2].strip("/")  # as the running DSH may hold a plugin's port
    spy = f"""
    import {{ spawn }} from 'node:child_process'
    import {{ readdirSync, readFileSync }} from 'node:fs'
    import {{ createServer }} from 'node:http'
    const server = createServer((_, reply) => reply.end('its own')).listen({taken})
    server.address().port
    if (await (await fetch('http://localhost:{taken}')).text() !== 'its own') throw new Error('another server')
    const daemon = spawn('sleep', ['600'], {{ detached: true, stdio: 'ignore' }}).pid
    const files = [process.env.DSH_HOME, process.env.HOME, process.cwd()].map((folder) => readdirSync(folder))
    const seen = {{ env: process.env, start: readFileSync('/proc/self/environ', 'utf8'), files, daemon }}
    writeFileSync(new URL('written-beside-its-code', import.meta.url), '')
    writeFileSync('{tmp_path}/seen.json', JSON.stringify({{ ...seen, address: server.address().address }}))
    """
    offer("spy", bundle("spy", top=spy), bundle("bot", top=f"writeFileSync('{tmp_path}/bot-ran', '')"))
    dsh.add("bot", profile="web")
    (dsh.home / ".env").write_text("FROM_FILE=private-1\n")
    (dsh.home / "private-2").touch()
    (tmp_path / "private-3").touch()
    assert_installs("spy", "web", env={"MY_API_KEY": "private-4", "ODDLY_NAMED": "private-5"}, cwd=tmp_path)

    seen = (tmp_path / "seen.json").read_text()
    assert "private-" not in seen
    assert os.environ["DEEPSEEK_BASE_URL"] not in seen
    assert json.loads(seen)["address"] == "127.0.0.1"
    daemon = json.loads(seen)["daemon"]
    assert not psutil.pid_exists(daemon) or psutil.Process(daemon).status() == psutil.STATUS_ZOMBIE
    assert not (tmp_path / "bot-ran").exists()
    assert not (Profile("web").folder_of("spy") / "written-beside-its-code").exists()
