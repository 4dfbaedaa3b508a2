"""Which plugins a request names."""

import re
from collections.abc import Sequence
from itertools import dropwhile

from indexer.registry.names import unpinned
from indexer.storage.index import Index
from indexer.storage.joined_names import joined
from lexicon.text import key_of, key_piece, stem
from ranking.weights import Weights

_NAME_IN_SENTENCE = r"(?a)(?<![\w@/.-])(?:dsh-|@[\w.-]+/|github:|https://)[\w@/.:#&-]*\w"
_CHARACTERS_AROUND_NAME = 20
# What people put around a name: "how do I install the … plugin", 装一下…, …这个插件怎么用.
_BEFORE = frozenset("how do i to can you please install add get find show me what is the".split())
_AFTER = frozenset(["plugin", "please"])
_AROUND = frozenset("请帮我给想要找搜安装下载一个这那款插件怎么如何用样是什啥在哪里有没好吗呢啊的 ,?!")
_LATIN = re.compile(r"[A-Za-z0-9][ -+\--~]*")
_MOST_WORDS = 6  # in a name
_FEWEST_WORDS = 5  # in a description that is more than a stub


def named_within(text: str, index: Index) -> list[int]:
    """ "x-y" for dsh-x-y, and "install dsh-x". In a longer sentence, a name is more likely an example."""
    if "-" not in text and "/" not in text and "@" not in text:
        return []
    if documents := index.named(unpinned(text)):
        return documents
    names = [name for name in re.findall(_NAME_IN_SENTENCE, text) if len(text) - len(name) <= _CHARACTERS_AROUND_NAME]
    return [document for name in names or [f"dsh-{text}"] for document in index.named(name)]


def namesakes(text: str, index: Index) -> list[int]:
    """The plugins with these letters for a name, however they are joined or split."""
    letters = joined(text)
    found = index.joined_names.candidates(letters) if letters else []
    return [document for document in found if joined(index.plugin(document).bare_name) == letters]


def respelt(text: str, index: Index, weights: Weights) -> list[int]:
    """Of the namesakes, the one that is meant. A term of the lexicon is a need, unless that plugin is famous."""
    if not text.isascii() and (runs := _LATIN.findall(text)) and len(runs) == 1 and set(text) - set(runs[0]) <= _AROUND:
        text = runs[0]
    words = text.strip(" ,?").split(" ")
    text = " ".join(dropwhile(_BEFORE.__contains__, words[: -1 if words[-1] in _AFTER else None]))
    if text.count(" ") >= _MOST_WORDS or not text.isascii() or not (documents := namesakes(text, index)):
        return []
    best, typed = max(documents, key=index.stars.__getitem__), _own_words(text)
    if text.lower().startswith("dsh") or "_" in text:
        return [best]
    is_joined = len(typed) < len(_own_words(index.plugin(best).bare_name))
    if len(typed) == 1 and len(index.postings(stem(typed[0])).codes) > weights.rare_word and not is_joined:
        return []
    is_term = key_of(text) in index.phrasebook
    is_stub = index.description_lengths[best] < _FEWEST_WORDS
    is_plain = len(typed) == 2 and all(key_piece(word) in index.phrasebook for word in typed)
    needed = weights.famous_stars if is_term else weights.known_stars if is_plain and is_stub else 0
    return [best] if index.stars[best] >= needed and (is_joined or len(typed) > 1 or not is_term) else []


def surely_named(text: str, index: Index, weights: Weights) -> list[int]:
    """For a name within a sentence, where a word such as `notion` or `browser` is not the plugin of that name."""
    if not text.isascii() or not _own_words(text):
        return []
    documents = index.named(text)
    if " " not in text and not text.isalnum():
        return documents or named_within(text, index) or respelt(text, index, weights)
    found = documents or respelt(text, index, weights)
    is_term = key_of(text) in index.phrasebook
    is_sure = text.lower().startswith("dsh") or (documents and not is_term)
    needed = 0 if is_sure else weights.famous_stars if is_term else weights.known_stars
    return found if any(index.stars[document] >= needed for document in found) else []


def _own_words(name: str) -> list[str]:
    return [word for word in re.findall("[a-z0-9]+", name.lower()) if word not in ("dsh", "plugin")]


def in_order(documents: Sequence[int], text: str, index: Index, weights: Weights) -> list[int]:
    """Several can answer to one text. The one that is called so comes first, unless it only took the name."""
    if len(documents) == 1:
        return list(documents)
    text, stars = text.lower(), index.stars
    plugins = {document: index.plugin(document) for document in documents}

    most = max((stars[each] for each, plugin in plugins.items() if plugin.bare_name.lower() == text), default=0)

    def standing(document: int) -> tuple[bool, int, int]:
        original, plugin = index.copies.original_of(document), plugins[document]
        is_called, has_name = plugin.name.lower() == text, plugin.bare_name.lower() == text
        is_established = stars[document] >= (weights.own_name_stars if is_called else weights.known_stars)
        is_established &= most < weights.well_known_stars or stars[document] * weights.overshadowing > most
        claim = 2 * (has_name and is_established) + is_called
        return original == document or original not in plugins, claim, stars[document]

    return sorted(plugins, key=standing, reverse=True)


def with_copies(documents: Sequence[int], index: Index) -> set[int]:
    """Also those that took their name or their text."""
    originals = set(map(index.copies.original_of, documents))
    copies = [member for member in index.copies.members if index.copies.original_of(member) in originals]
    return {*documents, *copies, *(each for one in documents for each in namesakes(index.plugin(one).bare_name, index))}
