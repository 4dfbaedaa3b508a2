import pytest
from click import unstyle

from advisor.cards.terminal import TerminalCard
from advisor.cards.viewer import Viewer
from advisor.cards.width import shorten, width, wrap
from advisor.cards.wording import badges
from indexer.registry.plugin import Plugin, Security, Verification
from tests.support import entry

TOPICS = ["陶艺", "pottery"] * 4
TEXT = "把窑炉的温度画成曲线，and warns when a firing goes wrong，支持 supercalifragilisticexpialidocious🎨。" * 2


@pytest.mark.parametrize("columns", [8, 21, 40])
def test_wrapping_fits_and_loses_nothing(columns):
    lines = wrap(TEXT, columns)
    assert max(map(width, lines)) <= columns
    assert "".join(lines).replace(" ", "") == TEXT.replace(" ", "")
    assert not any(line.startswith("，") for line in lines)


def test_wide_characters_take_two_columns():
    assert (width("终端a"), shorten("终端终端", 6)) == (5, "终端…")


@pytest.mark.parametrize("language", ["en", "zh"])
def test_a_card_fits_its_terminal(advisor_of, language):
    advisor = advisor_of(*(entry(f"kiln{number}", f"{TEXT}{number}", topics=TOPICS) for number in range(4)))
    card = TerminalCard(Viewer(advisor, language), 50)
    lines = [*card.search(advisor.search("窑炉")), *card.footer("2026-11-05")]
    assert max(width(unstyle(line)) for line in lines) <= 50
    assert sum("kiln3" in line for line in lines) == 1


def test_badges_tell_verdicts_apart():
    verdicts = [("audited", risk) for risk in ("low", "medium", "high", "critical", "odd")]
    verdicts += [("pending", "low"), ("failed", "low"), ("skipped", "low")]
    texts = [badges(Plugin("a", "a", security=Security(*verdict)))[1].text for verdict in verdicts]
    assert len({text.en for text in texts}) == len({text.zh for text in texts}) == len(verdicts)


def test_a_label_from_the_feed_is_not_a_badge():
    assert badges(Plugin("a", "a", verification=Verification(2, "L5 · Run tested")))[0].text.en == "L2 structured"
