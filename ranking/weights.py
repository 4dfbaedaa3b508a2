"""The two logistic models, and the `Weights` that `[weights]` in config sets: numbers that are no stage's own."""

from typing import NamedTuple


class Signs(NamedTuple):
    """What is seen of one plugin for one request, or what each of those sights counts."""

    cosine: float  # of their learned vectors
    share_found: float  # of the request's words
    words_found: float
    brevity: float  # that share over the number of words, as a short request is far from any long text
    plausibility: float  # of the request as one for software
    strange_missed: float  # the share that the plugin lacks and the lexicon doesn't know
    detail: float  # of the description
    lead: float  # its score, as a share of the best
    always: float = 1.0


# Logistic models, from `python -m benchmarks fit`. The first is against the best result of an impossible request.
ANSWERS = Signs(7.82, 0.0, -0.22, 0.0, 1.4, -5.02, 2.69, 0.0, -4.37)
DOES_THE_JOB = Signs(8.24, 1.27, 0.15, 0.48, -0.06, -0.25, 1.62, 6.21, -13.15)  # against a result that doesn't


class Weights(NamedTuple):
    # How much a need counts. A word of the query is 1.
    within_phrase: float = 0.6
    within_word: float = 0.2  # 机器 in 机器人
    stray_pair: float = 0.3  # two characters that no known word explains
    vague: float = 0.5  # a word of lexicon/vague.txt
    chinese: float = 0.7  # Chinese spends more words on the same need
    from_keywords: float = 0.7  # there are usually two sets, which repeat each other
    agreement: float = 0.8  # what a need gains when the query and its keywords share it
    most_needs: int = 30  # a paragraph keeps its most telling ones; the rest have the longest posting lists

    # How surely a term is what a need means. Its own concept is 1.
    hinted: float = 0.8  # a concept that an everyday word hints at
    broader: float = 0.83  # one that a term hints at, as mysql does at database
    literal: float = 0.95  # the word itself, if it names no concept
    literal_of_concept: float = 0.45  # so that only a much rarer word outweighs its synonyms
    fragment: float = 0.3  # a lone Chinese character, or two from a longer word
    common_word: int = 50  # plugins; beyond this a word's concept finds the same ones, and better

    # What a match is worth.
    rarity_power: float = 0.72  # damped, because in a short sentence the rarest word is often incidental
    saturation: float = 0.45  # BM25's k1; low, so that covering another need beats repeating a word
    axis_worth: float = 0.17  # in choosing which matches to score
    mass_power: float = 0.5  # how `related` grows with all that a query's words could earn

    # How the signs of an answer are read.
    minor_word: float = 0.3  # what a vague word or a number counts among a request's words
    one_character: float = 0.5
    enough_found: int = 4  # words; finding more says no more
    telling_words: int = 12  # the same for a description's length
    sure_plausibility: float = 6.0  # and for a request's log odds
    same_subject: float = 0.76  # the cosine at which a plugin named for one word answers a short request
    subject_doubt: float = 1.2  # and how far below even that request's plausibility may be
    strong_odds: float = 0.4  # a result is strong from these log odds of doing the job

    # What a plugin is worth.
    few_stars: float = 18.0  # up to here stars say little
    enough_stars: int = 400  # more add nothing
    well_known_stars: int = 50  # from here a plugin may take a seat in the top three, or overshadow a namesake
    enough_words: int = 20  # in a description; more add nothing
    stuffed: float = 0.95  # in place of the gain for detail, for one that pads its name or text with search terms

    # How a request is read.
    known_stars: int = 10  # from here plain words may be a plugin's name, and it beats one that only took that name
    famous_stars: int = 100  # from here even a term of the lexicon may be a plugin's name
    overshadowing: float = 5.0  # a well-known plugin with this many times the stars is the one that a name means
    own_name_stars: int = 3  # from here a plugin keeps first place for its exact name
    rare_word: int = 3  # plugins; a word that more of them use is no name, and no pinyin
    typed_condition: float = 0.6  # what the words of a condition count as a need
    condition: float = 0.3  # and its usual word, such as "offline", if they are other words
    distinct_terms: float = 0.6  # two parts of a request whose vectors are closer than this cosine are one need
    distinct_clauses: float = 0.1  # the same for wordy parts, which more often tell one story
    job_needs: int = 4  # how many needs stand for a plugin, when alternatives to it are sought
    unseen_closeness: float = 0.3  # in choosing them, the cosine of a word that has no vector
