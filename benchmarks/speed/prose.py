"""New names and descriptions with the word frequencies of a sample."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from random import Random

from indexer.registry.plugin import Plugin

_TOKEN = re.compile(r"\s*(?:[A-Za-z0-9]+|\S)")  # a word, a Chinese character or a mark
_SYLLABLES = [consonant + vowel for consonant in "bdfgklmnprstvz" for vowel in "aeiou"]
_RUN = 5
_HEAPS_EXPONENT = 0.6  # a vocabulary grows with about this power of the text's length


class Prose:
    """A description follows one of the sample's for a few tokens, then another that has the same token, and so on.

    That keeps each token and each pair as common as it was. Some words that were seen once give way to new ones.
    """

    def __init__(self, sample: Sequence[Plugin], random: Random) -> None:
        self._random, self._sample_size = random, len(sample)
        self._names = [re.findall("[a-z0-9]+", plugin.bare_name.lower())[:6] or ["plugin"] for plugin in sample]
        self._name_words = [word for name in self._names for word in name[1:]] or ["tool"]
        descriptions = [_TOKEN.findall(f" {plugin.description}") for plugin in sample]
        self._lengths = list(map(len, descriptions))
        self._tokens = [token for tokens in descriptions for token in tokens]
        self._places = defaultdict(list)
        for place, token in enumerate(self._tokens):
            self._places[token].append(place)
        counts = Counter(token.strip().lower() for token in self._tokens)
        self._rare = {
            each for each in self._places if each.isascii() and len(each) > 3 and counts[each.strip().lower()] == 1
        }
        self._tokens += self._tokens[:_RUN]  # so that a run never falls off the end
        self._said = {hash(plugin.description) for plugin in sample}

    def coin(self) -> str:
        return "".join(self._random.choices(_SYLLABLES, k=4))

    def name(self) -> str:
        first, *rest = self._random.choice(self._names)
        return "-".join([first, *self._random.choices(self._name_words, k=len(rest))])

    def description(self) -> str:
        """Empty as often as the sample's are, and otherwise unlike any before it."""
        random = self._random
        length = random.choice(self._lengths)
        tokens = [random.choice(self._tokens)] if length else []
        while len(tokens) < length:
            place = random.choice(self._places[tokens[-1]]) + 1
            tokens += self._tokens[place : place + _RUN]
        novelty = min(1, (len(self._said) / self._sample_size) ** (_HEAPS_EXPONENT - 1))
        text = "".join(
            f" {self.coin()}" if token in self._rare and random.random() < novelty else token
            for token in tokens[:length]
        ).strip()
        while text and hash(text) in self._said:
            text += f" {self.coin()}"
        self._said.add(hash(text))
        return text
