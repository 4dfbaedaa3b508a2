from types import SimpleNamespace

import pytest

from advisor import AdvisorError
from advisor.host.profile import Profile
from advisor.host.rehearsal.boot import Boot
from advisor.host.rehearsal.clashes import check_starves_no_neighbour
from advisor.host.rehearsal.composition import Composition
from advisor.host.scratch import Outcome
from tests.advisor.host.fake_dsh import write_profile

DUMP = """# == {origin}, patched by other, {by}
- id: provider
  name: '{origin}'
  disabled: true
# == shelf
- id: shelf
  name: shelf
"""


@pytest.mark.parametrize("origin", ["store", "@deepseek-ai/dsh-base"])
def test_a_plugin_may_switch_off_what_a_neighbour_needs_only_to_provide_it_itself(origin):
    def check(by, provided):
        dsh = SimpleNamespace(dump_config=lambda *_: Outcome(0, DUMP.format(origin=origin, by=by), ""))
        composition = Composition(None, SimpleNamespace(package="new", dsh=dsh), Profile())
        check_starves_no_neighbour(composition, "new@1", Boot([], provided, {}, []), lambda: {"notes": "provider"})

    write_profile(store="1", shelf="1", new="1")
    for package, code in {"store": "ctx.provide('notes', {})", "shelf": "export const inject = ['notes']"}.items():
        Profile().folder_of(package).mkdir(parents=True)
        (Profile().folder_of(package) / "index.js").write_text(code)
    check("someone-else", {})
    check("new", {"notes": "its-own-row"})
    with pytest.raises(AdvisorError, match='switches off the service "notes", which the installed shelf needs'):
        check("new", {})
