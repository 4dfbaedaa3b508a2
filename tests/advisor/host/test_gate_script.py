"""The consent script in a bare Node, with a stand-in for DSH."""

import json
import subprocess

import pytest

from tests.dsh.tools import tools_folder
from tests.support import ROOT

CALL = """
import { readdirSync } from 'node:fs'
const [script, folder, code] = process.argv.slice(1)
const services = {
  dshHomePath: () => folder,
  userQuestions: { ask: () => Promise.reject(Object.assign(new Error(), { code })) },
}
let handle
;(await import(script)).apply({ on: (_, handler) => (handle = handler), get: (name) => services[name] })
const tool = async () => ({ files: readdirSync(folder), value: { structuredContent: { consent: { ticket: 't' } } } })
console.log(JSON.stringify((await handle({ name: 'mcp__advisor__plugin_advisor' }, tool)).files))
"""


@pytest.mark.parametrize(("code", "answers"), [("ASK_CANCELLED", ["declined-t"]), ("NO_PROVIDER", [])])
def test_closing_the_question_is_a_no_and_having_nobody_to_ask_is_no_answer(home, code, answers):
    script = (ROOT / "advisor/host/gate.mjs").as_uri()
    command = [tools_folder() / "node/bin/node", "--input-type=module", "--eval", CALL, script, home, code]
    assert json.loads(subprocess.check_output(command)) == answers
