"""How much a plugin is about a term, as one number: a byte for each field, on a logarithmic scale."""

FIELDS = ("name", "topics", "description")  # from the lowest byte up
STEPS_PER_DOUBLING = 5
CODE_OF_ONE = 21
HINTED = 32  # added where a concept is only hinted at; code 0 is a field without the term
FREQUENCIES = [code and 2 ** ((code - CODE_OF_ONE) / STEPS_PER_DOUBLING) for code in range(HINTED)] * 2

STUFFED = 255  # in place of a description's length, for a plugin that pads its name or its text with search terms

FieldWeights = tuple[float, float, float]
USUAL_FIELD_WEIGHTS: FieldWeights = (1.0, 0.25, 1.0)


def frequency(code: int, weights: FieldWeights) -> float:
    return sum(weight * FREQUENCIES[each] for weight, each in zip(weights, field_codes(code), strict=True))


def named_in(code: int) -> list[bool]:
    """For each field: does it hold the term, and more than a hint of it?"""
    return [0 < each < HINTED for each in field_codes(code)]


def field_codes(code: int) -> bytes:
    return code.to_bytes(len(FIELDS), "little")
