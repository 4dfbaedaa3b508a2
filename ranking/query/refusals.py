"""Finding what a request refuses. Most negations refuse nothing: they complain, or name a chore to be spared."""

from typing import Literal

from lexicon import negations as cues
from lexicon.products import PRODUCTS
from lexicon.requests import without_request
from lexicon.text import key_piece, stem
from ranking.query.segments import segment
from ranking.query.words import Words

Accepted = Literal["things", "names"]
Stretch = tuple[int, int]  # of tokens

_LONGEST_THING = 3  # in English words; two Chinese characters count as one


def take_refusals(words: Words) -> list[str]:
    """The things refused, as they were typed. They and their cues are taken out of `words`."""
    refused: list[str] = []
    for place in range(len(words.tokens)):
        if place not in words.taken and (found := _after_cue(words, place) or _before_cue(words, place)):
            things, stretch = found
            refused += [words.typed(*thing) for thing in things]
            words.take(*stretch)
    return refused


def name_at(words: Words, place: int) -> int:
    """How many tokens the name of a product or a plugin has, or 0."""
    if length := PRODUCTS.at(words.tokens, place):
        return length
    if words.is_pause(place) or not (token := words.tokens[place]).isascii() or not any(map(str.isalpha, token)):
        return 0
    index, piece = words.index, key_piece(token)
    if index.named(token) and piece not in index.phrasebook:
        return 1
    meaning = index.phrasebook.meaning(piece)
    if not piece or meaning.filler or meaning.vague or cues.TROUBLES.at(words.tokens, place):
        return 0
    is_capitalised = not words.typed(place, place + 1).islower() and not words.is_pause(place - 1)
    is_strange = piece not in index.phrasebook and index.postings(stem(token)).strong and not _is_action(words, place)
    return int(is_capitalised or bool(is_strange) or not words.text.isascii())


def _after_cue(words: Words, place: int) -> tuple[list[Stretch], Stretch] | None:
    tokens = words.tokens
    refusal, dislike = cues.REFUSALS.at(tokens, place), cues.DISLIKES.at(tokens, place)
    bare, denial = cues.BARE.at(tokens, place), cues.DENIALS.at(tokens, place)
    if not (length := max(refusal, dislike, bare, denial)) or cues.FALSE_STARTS.before(tokens, place + 1):
        return None
    if place and tokens[place - 1] == tokens[min(place + 1, len(tokens) - 1)] != ",":
        return None  # 要不要 asks
    start, earlier = place + length, tokens[words.clause_start(place) : place]
    accepted: Accepted = "names"
    if length == refusal:
        if tokens[place] in ("without", "anything") and cues.EARLIER_DENIALS.within(earlier):
            return None
        is_report = tokens[place] in ("but", "it's", "it") and _is_statement(tokens[:place])
        accepted = "names" if is_report else "things"
    elif length == dislike:
        if tokens[place] == "-" and not _is_minus(words, place):
            return None
        accepted = "things" if tokens[place] == "non" else "names"
    elif length == bare:
        if cues.STATEMENTS.before(tokens, place):
            return None
        starts_clause = place and (not earlier or earlier[-1] in ("and", "just", "please", "preferably", "-"))
        accepted = "things" if starts_clause and not _is_statement(tokens[:place]) else "names"
    elif not cues.USING.at(tokens, start):
        return None
    elif earlier and earlier[-1] in ("that", "which"):
        accepted = "things"
    while length := cues.USING.at(tokens, start) or _lead_in(words, start):
        if tokens[start] == "to" and length == 1:
            accepted = "names"  # anything else is a verb
        start += length
    leads = tokens[place] in ("non", "非", "无") or not _says_something(words.typed(0, place), words)
    things, end = _things(words, start, accepted, leads)
    if things and cues.SPARING.at(tokens, place) and cues.MEANS.before(tokens, things[0][1]):
        return None
    if not things or (tokens[end : end + 1] == ["to"] and "want" in tokens[place:start]):
        return None
    return things, (place, end)


def _before_cue(words: Words, place: int) -> tuple[list[Stretch], Stretch] | None:
    tokens = words.tokens
    if not (length := cues.SUFFIXES.at(tokens, place)):
        length = cues.AFTERTHOUGHTS.at(tokens, place)
        if not length or not words.is_pause(cues.TAILS.skip(tokens, place + length)):
            return None
    first = words.clause_start(place)
    for start in range(max(first, place - 20), place):
        is_whole = start == first > 0 and tokens[place] != "-free"
        things, end = _things(words, start, "things" if is_whole else "names", leads=False)
        if things and things[-1][1] <= place <= end and start not in words.taken:
            return things, (start, max(end, place + length))
    return None


def _things(words: Words, start: int, accepted: Accepted, leads: bool) -> tuple[list[Stretch], int]:
    """A list of them, and where it ends."""
    tokens, things, end, is_after_comma = words.tokens, list[Stretch](), start, False
    while stop := _thing_end(words, start, accepted, leads):
        after = cues.TAILS.skip(tokens, stop)
        if not (leads or name_at(words, after)):  # the rest of "no anime girls"
            after = cues.TAILS.skip(tokens, _thing_end(words, after, "things", leads) or after)
        either, also = cues.EITHER.at(tokens, after), cues.ALSO.at(tokens, after)
        ends_list = words.is_pause(after) and "please" not in tokens[stop:after] and "就" not in tokens[stop:after]
        if is_after_comma and not (either or also or (ends_list and (len(things) > 1 or not leads))):
            break  # "not Slack, Telegram is fine"
        things.append((start, stop))
        end, is_after_comma = after, tokens[after : after + 1] == [","]
        if not (gap := either or also or is_after_comma) and not (after == stop and name_at(words, after)):
            break
        start = after + gap
        start += (cues.EITHER.at(tokens, start) or cues.ALSO.at(tokens, start)) if is_after_comma else 0
        while length := _lead_in(words, start) if either else 0:
            start += length
        accepted = accepted if either else "names"
    return things, end


def _thing_end(words: Words, start: int, accepted: Accepted, leads: bool) -> int:
    """0 if no thing starts here. When a refusal leads the request, what follows a name is the need itself."""
    tokens = words.tokens
    if words.is_pause(start) or start in words.taken:
        return 0
    if length := name_at(words, start):
        end = start + length
        goes_on = not (_ends_thing(words, end) or name_at(words, end))
        return 0 if goes_on and not leads and _is_action(words, end) else end
    if (
        accepted == "names"
        or _is_action(words, start)
        or (_ends_thing(words, start) and not _is_within_word(words, start, start + 1))
    ):
        return 0
    end, size = start, 0.0
    while end == start or not _ends_thing(words, end) or _is_within_word(words, start, end):
        if not words.is_chinese(end) and _is_action(words, end):
            return 0
        size += 0.5 if words.is_chinese(end) else 1
        end += 1
    is_trouble = cues.TROUBLES.before(tokens, end) and not PRODUCTS.before(tokens, end)
    return end if size <= _LONGEST_THING and not is_trouble and _says_something(words.typed(start, end), words) else 0


def _says_something(text: str, words: Words) -> bool:
    """It has a word that is neither vague nor filler, and that the lexicon or a plugin's name has."""
    return any(
        not (span.meaning.filler or span.meaning.vague)
        and (
            span.meaning.concepts
            or (len(span.key) > 1 and (span.meaning.hints or words.index.postings(span.key.strip()).strong))
        )
        for span in segment(without_request(text), words.index).best
    )


def _ends_thing(words: Words, place: int) -> bool:
    lists = cues.ENDS, cues.TAILS, cues.EITHER, cues.SUFFIXES, cues.AFTERTHOUGHTS
    return words.is_pause(place) or any(each.at(words.tokens, place) for each in lists)


def _is_within_word(words: Words, start: int, place: int) -> bool:
    """The 别 of 识别 ends nothing."""
    if not (words.is_chinese(place) and words.is_chinese(place - 1)):
        return False
    phrases = (phrase for at in range(start, place) for phrase in words.starts_phrase(at, place))
    return any(words.index.phrasebook.meaning(phrase).concepts for phrase in phrases)


def _lead_in(words: Words, place: int) -> int:
    length = cues.LEAD_INS.at(words.tokens, place)
    return 0 if length and _is_within_word(words, place, place + length) else length


def _is_action(words: Words, place: int) -> bool:
    tokens = words.tokens
    if cues.ACTION_LIKE_THINGS.at(tokens, place):
        return False
    return bool(cues.ACTIONS.at(tokens, place)) or (len(tokens[place]) > 4 and tokens[place].endswith(("ing", "ed")))


def _is_statement(tokens: list[str]) -> bool:
    """As "the task finished, but no sound" is."""
    if "that" in tokens or "there" in tokens[:2]:
        return False
    return any(
        token in cues.STATEMENTS or (token.endswith("ed") and token not in cues.USING | {"need"}) for token in tokens
    )


def _is_minus(words: Words, place: int) -> bool:
    """As in `notifications -slack`, and not a dash."""
    start, end = words.spans[place]
    return words.text[start - 1 : start] == " " and words.text[end : end + 3].isalpha()
