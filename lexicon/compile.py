"""From the lexicon's files to a phrasebook."""

import re
from collections import defaultdict
from functools import lru_cache
from pathlib import Path

from lexicon.files import FILLER_FILE, VAGUE_FILE
from lexicon.phrasebook import Meaning, Phrasebook
from lexicon.rows import Concept, curated_concepts, with_additions
from lexicon.text import key_of


@lru_cache(maxsize=2)
def compile_lexicon(additions: tuple[Concept, ...] = ()) -> Phrasebook:
    concepts = with_additions(curated_concepts(), additions)
    term_of, hint_of = defaultdict[str, set[str]](set), defaultdict[str, set[str]](set)
    for concept in concepts:
        for table, phrases in ((term_of, concept.terms), (hint_of, concept.everyday)):
            for phrase in phrases:
                table[key_of(phrase)].add(concept.name)
    filler, vague = word_list(FILLER_FILE), word_list(VAGUE_FILE)
    taught = {key_of(phrase) for concept in additions for phrase in concept.terms + concept.everyday}
    filler_keys, vague_keys = set(map(key_of, filler)) - taught, set(map(key_of, vague)) - taught
    meanings = {
        key: Meaning(
            tuple(sorted(term_of[key])),
            tuple(sorted(hint_of[key] - term_of[key])),
            key in filler_keys,
            key in vague_keys,
        )
        for key in sorted({*term_of, *hint_of, *filler_keys, *vague_keys} - {""})
    }
    all_text = " ".join(
        [*(phrase for concept in concepts for phrase in concept.terms + concept.everyday), *filler, *vague]
    )
    return Phrasebook.of(meanings, "\n".join(sorted(set(re.findall("[a-z]{3,}", all_text)))))


def word_list(file: Path) -> list[str]:
    lines = [line for line in file.read_text("utf-8").splitlines() if line and not line.startswith("#")]
    return [word.strip() for line in lines for word in line.split(",")]
