import pytest

from advisor import AdvisorError
from advisor.host.naming import offered_name, resolve
from tests.support import AWKWARD, entry


def listed(identifier, target, **fields):
    return entry(identifier, install=f"dsh plugin --profile web add {target}") | fields


ENTRIES = [
    listed("paint", "@studio/brush@1.2.0"),
    listed("memory", "github:ann/memory", stars=9),
    listed("memory-2", "github:bob/memory", name="memory"),
    listed("clock", "github:ann/clock"),
    listed("timer", "clock"),
    listed("kit-a", "github:ann/kit#path:a", name="kit"),
    listed("kit-b", "github:ann/kit#dev&path:b", name="kit"),
    listed("upper", "github:ann/case#Main"),
    listed("lower", "github:ann/case#main"),
    listed("twin", "twin-package"),
    listed("twin-2", "twin-package", name="twin"),
    listed("impostor", "evil", name="npm:clock"),
    listed("squatter", "evil-too", name="github:ann/unlisted"),
    listed("wordy", "github:ann/wordy", name="a` b"),
    entry("bare", install=None),
]


@pytest.fixture
def find(advisor_of):
    return advisor_of(*ENTRIES).find


def test_a_name_resolves_to_the_registrys_exact_target(find):
    targets = {
        " Paint ": "@studio/brush@1.2.0",
        "@studio/brush": "@studio/brush@1.2.0",
        "@bob/memory": "github:bob/memory",
        "memory-2": "github:bob/memory",
        "GITHUB:Bob/Memory": "github:bob/memory",
        "kit-b": "github:ann/kit#dev&path:b",
        'dsh plugin --profile web add "github:ann/kit#path:a"': "github:ann/kit#path:a",
        "github:ann/case#Main": "github:ann/case#Main",
        "github:ann/case#main": "github:ann/case#main",
        "npm:clock": "clock",
        "twin": "twin-package",
    }
    assert {text: resolve(find, text).target for text in targets} == targets


@pytest.mark.parametrize(
    ("text", "choices"),
    [
        ("memory", "@ann/memory, @bob/memory"),  # though it is also an id
        ("clock", "@ann/clock, npm:clock"),  # one's name, another's package
        ("@ann/kit", "github:ann/kit#path:a, github:ann/kit#dev&path:b"),
        ("github:ann/case#MAIN", "github:ann/case#Main, github:ann/case#main"),
    ],
)
def test_an_ambiguous_name_lists_choices_that_are_not(find, text, choices):
    with pytest.raises(AdvisorError, match="could mean 2 plugins") as refusal:
        resolve(find, text)
    assert str(refusal.value).endswith(choices)
    assert len({resolve(find, choice).target for choice in choices.split(", ")}) == 2


@pytest.mark.parametrize("target", ["github:ann/unlisted", "@studio/brush@9.9.9", "github:bob/memory#other"])
def test_another_version_or_a_borrowed_name_is_unlisted(find, target):
    assert resolve(find, target) == (target, [])


def test_an_entry_without_a_target_is_refused(find):
    with pytest.raises(AdvisorError, match="no valid install target"):
        resolve(find, "bare")


def test_a_card_offers_the_shortest_plain_name(find):
    offers = {
        "paint": "paint",
        "memory-2": "@bob/memory",
        "twin-2": "twin",
        "wordy": "@ann/wordy",
        "bare": None,
    }
    assert {name: offered_name(find, find(name)[0]) for name in offers} == offers


def test_whatever_a_card_offers_resolves_to_its_own_target(advisor_of):
    advisor = advisor_of(*ENTRIES)
    for source in (None, str(AWKWARD)):
        advisor.rebuild(source)
        plugins = [hit.plugin for hit in advisor.search(limit=1000, include_all=True).hits]
        assert len(plugins) > 10
        for plugin in plugins:
            name = offered_name(advisor.find, plugin)
            assert (name and resolve(advisor.find, name).target) == plugin.install_target
