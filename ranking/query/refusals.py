"""Finding what a request refuses. Most negations refuse nothing: they complain, or name a chore to be spared."""

from typing import Literal

from lexicon import negations as cues
from lexicon.cues import Cues
from lexicon.products import PRODUCTS
from lexicon.requests import without_request
from lexicon.text import key_piece, stem
from ranking.query.segments import segment
from ranking.query.words import Words

Accepted = Literal["things", "names"]
Stretch = tuple[int, int]  # of tokens

_CUES = Cues(cues.REFUSALS | cues.DISLIKES | cues.BARE | cues.DENIALS | cues.SUFFIXES | cues.AFTERTHOUGHTS)
_LONGEST_THING = 3  # in English words; two Chinese characters count as one


def take_refusals(words: Words) -> list[str]:
    """The things refused, as they were typed. They and their cues are taken out of `words`."""
    refused: list[str] = []
    for place in _CUES.starts(words.tokens):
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
    length = max(each.at(tokens, place) for each in (cues.REFUSALS, cues.DISLIKES, cues.BARE, cues.DENIALS))
    if not length or not (accepted := _accepted_after(words, place, length)):
        return None
    start = place + length
    start += cues.HAVING.at(tokens, start) if _is_relative(tokens, place) else 0
    while step := cues.USING.at(tokens, start) or _lead_in(words, start):
        if tokens[start] == "to" and step == 1:
            accepted = "names"  # anything else is a verb
        start += step
    start = _destination(words, start) or start
    is_first = not _says_something(words.typed(0, place - cues.SUBJECTS.before(tokens, place)), words)
    things, end = _things(words, start, accepted, leads=is_first or tokens[place] in ("non", "非", "无", "没"))
    if not things or (tokens[end : end + 1] == ["to"] and "want" in tokens[place:start]):
        return None
    if tokens[place : place + 2] == ["没", "有"]:  # 没有广告的皮肤 refuses, and 没有广告 only says so
        return (things, (place, end)) if tokens[things[-1][1] : end] == ["的"] and not words.is_pause(end) else None
    if cues.SPARING.at(tokens, place) and cues.MEANS.before(tokens, things[0][1]):
        return None
    if is_first and (_is_complaint(words, place, length, things[0][0], end) or _is_job(words, place, things[0][1])):
        return None
    return things, (place, end)


def _accepted_after(words: Words, place: int, length: int) -> Accepted | None:
    """What this cue can refuse where it stands."""
    tokens = words.tokens
    cue, earlier = tokens[place], tokens[words.clause_start(place) : place]
    is_question = place and tokens[place - 1 : place] == tokens[place + 1 : place + 2] != [","]  # 要不要
    if is_question or cues.FALSE_STARTS.before(tokens, place + 1):
        return None
    starts_clause = not earlier or earlier[-1] in ("and", "just", "please", "preferably", "-")
    if length == cues.REFUSALS.at(tokens, place):
        if cue in ("without", "anything") and cues.EARLIER_DENIALS.within(earlier):
            return None
        return "names" if cue in ("but", "it's", "it") and _is_statement(tokens[:place]) else "things"
    if length == cues.DISLIKES.at(tokens, place):
        if (cue == "-" and not _is_minus(words, place)) or (cue == "nothing" and not starts_clause):
            return None
        return "things" if cue in ("non", "nothing") else "names"
    if length == cues.BARE.at(tokens, place):
        if cues.STATEMENTS.before(tokens, place):
            return None
        return "things" if starts_clause and (place or cue == "not") and not _is_statement(tokens[:place]) else "names"
    is_relative, after = _is_relative(tokens, place), place + length
    if not (
        cues.USING.at(tokens, after) or _destination(words, after) or (is_relative and cues.HAVING.at(tokens, after))
    ):
        return None
    return "things" if is_relative else "names"


def _is_relative(tokens: list[str], place: int) -> bool:
    return bool(place) and tokens[place - 1] in ("that", "which")


def _is_complaint(words: Words, place: int, length: int, start: int, end: int) -> bool:
    """Of a negation that no need comes before. Unless one comes after it, it says what is missing."""
    tokens = words.tokens
    if cues.SUBJECTS.before(tokens, place):
        return True
    clause_end = _clause_end(words, end)
    is_outright = cues.REFUSALS.at(tokens, place) == length or cues.OUTRIGHT.at(tokens, place) == length
    if is_outright or _says_something(words.typed(clause_end, len(tokens)), words):
        return False
    return not (cues.BURDENS.at(tokens, start) and _says_something(words.typed(end, clause_end), words))


def _is_job(words: Words, place: int, thing_end: int) -> bool:
    """In "skip the Docker build cache" the name only starts a longer thing, and no other need follows."""
    tokens = words.tokens
    if not cues.JOBS.at(tokens, place) or _ends_thing(words, thing_end):
        return False
    return not _says_something(words.typed(_clause_end(words, thing_end), len(tokens)), words)


def _clause_end(words: Words, place: int) -> int:
    return next(at for at in range(place, len(words.tokens) + 1) if words.is_pause(at))


def _destination(words: Words, place: int) -> int:
    """Where the product is named in "sending my notes to Notion", or 0."""
    tokens = words.tokens
    for at in range(place + 1, place + _LONGEST_THING + 2) if cues.PASSING.at(tokens, place) else ():
        if words.is_pause(at):
            break
        if cues.PLACES.at(tokens, at) and PRODUCTS.at(tokens, start := cues.LEAD_INS.skip(tokens, at + 1)):
            return start
    return 0


def _before_cue(words: Words, place: int) -> tuple[list[Stretch], Stretch] | None:
    tokens = words.tokens
    if not (length := cues.SUFFIXES.at(tokens, place)):
        length = cues.AFTERTHOUGHTS.at(tokens, place)
        if not length or not words.is_pause(cues.HEDGES.skip(tokens, place + length)):
            return None
    first = words.clause_start(place)
    for start in range(max(first, place - 20), place):
        is_whole = start == first > 0 and tokens[place] != "-free"
        things, end = _things(
            words, start, "things" if is_whole else "names", leads=bool(cues.SUFFIXES.at(tokens, place))
        )
        if things and things[-1][1] <= place <= cues.HEDGES.skip(tokens, end) and start not in words.taken:
            return things, (start, cues.HEDGES.skip(tokens, place + length))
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
        accepted = accepted if either or (also and tokens[after] == "and" and words.is_pause(start + 1)) else "names"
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
    is_letter = words.tokens[place : place + 1] == ["a"] and words.is_chinese(place + 1)  # A股
    return 0 if is_letter or (length and _is_within_word(words, place, place + length)) else length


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
