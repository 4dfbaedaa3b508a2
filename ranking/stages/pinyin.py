from lexicon.text import fold
from ranking.query.reading import corrected
from ranking.stage import Ranking
lazy from ranking.query.pinyin import in_chinese

_SHORTEST_ALONE = 4  # letters


class Pinyin:
    """Rewrites pinyin, typed with the input method off, as the Chinese that it spells."""

    phase = "rewrite"

    def apply(self, ranking: Ranking) -> Ranking:
        index, query = ranking.index, ranking.query
        if query.named or not _may_have_pinyin(ranking):
            return ranking
        text, readings = in_chinese(fold(query.text.replace("、", "|")), index, ranking.weights)
        if not readings:
            return ranking
        return ranking.changed(query=corrected(query, [text, *query.keywords], readings, index, ranking.weights))


def _may_have_pinyin(ranking: Ranking) -> bool:
    """It has a word that the lexicon lacks, and that is short or that few plugins use."""
    index, rare = ranking.index, ranking.weights.rare_word
    for need in ranking.query.sentences[0]:
        is_strange = need.key[-1] == " " and need.key not in index.phrasebook
        if is_strange and (len(need.key) <= _SHORTEST_ALONE + 1 or len(index.postings(need.name).codes) <= rare):
            return True
    return False
