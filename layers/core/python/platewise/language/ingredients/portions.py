"""Decides which of a line's amounts is the food's, and what the others say of it."""

from platewise.language.ingredients import vocabulary as v
from platewise.language.ingredients.amounts import GRAMS, INCHES, PIECES, SIZES, Amount
from platewise.language.ingredients.phrases import LinePart
from platewise.language.ingredients.tokens import LineToken
from platewise.language.ingredients.weights import LineQuantity

# Amounts after these are of the pieces or of something else: "cut into 8", "soaked in 1 cup".
_ASIDES = frozenset({"into", "in", "with", "for", "to", "on", "if", "but"})
_TRAILING_UNITS = PIECES - {"rib", "ball", "chunk", "square"}


def _own_amounts(phrases: list[LinePart], main: LinePart) -> list[tuple[Amount, LinePart]]:
    own: list[tuple[Amount, LinePart]] = []
    passed = False
    for phrase in phrases:
        if passed and phrase.amounts and own:
            if phrase.links & {"or", "like"} and phrase.words:
                break
            if phrase.match is not None and phrase.match != main.match:
                continue
        if not (passed and phrase.links & _ASIDES) and not (own and "or" in phrase.links):
            own += [(amount, phrase) for amount in phrase.amounts]
        passed = passed or phrase is main
    return own


def portion_of(
    tokens: list[LineToken], phrases: list[LinePart], main: LinePart
) -> LineQuantity | None:
    own = _own_amounts(phrases, main)
    name_at = main.tokens[-1].start if main.tokens else tokens[-1].end
    leading = [a for a, _ in own if tokens[a.start].start < name_at]
    length = next((a for a in leading if a.unit in INCHES), None)
    usable = [(a, p) for a, p in own if a.is_food and (a.low is not None or a in leading)]
    if not usable:
        return LineQuantity(Amount(0, 0, 1), length=length) if length else None
    first = usable[0][0]
    amount = Amount(first.start, first.end, first.low, first.high, first.unit, first.size)
    if amount.low is None and length and tokens[length.start].word.count(" ") and length.middle > 2:
        amount.low = float(int(length.middle))  # "8 1/2-inch slices" are eight
    portion = LineQuantity(amount, length=length)
    for other, phrase in usable[1:]:
        _take(portion, other, phrase, tokens, before_name=other in leading)
    if amount.unit is None:
        last = main.words[-1] if len(main.words) > 1 else None
        amount.unit = last if last in _TRAILING_UNITS else None
    if amount.size is None and not amount.is_measure:
        sizes = (w for p in phrases if p is main or len(p.words) == 1 for w in p.words)
        amount.size = next((word for word in sizes if word in SIZES), None)
    return portion


def _take(
    portion: LineQuantity,
    other: Amount,
    phrase: LinePart,
    tokens: list[LineToken],
    *,
    before_name: bool,
) -> None:
    amount = portion.amount
    if other.low is None and not other.is_measure:
        if amount.unit is None:
            amount.unit, amount.size = other.unit, amount.size or other.size
        elif amount.is_measure and portion.stated is None and other.start <= amount.end + 1:
            # "400 g tin" is one tin.
            portion.stated, portion.each = amount, True
            portion.amount = Amount(amount.start, other.end, 1, unit=other.unit)
        return
    if not other.is_measure:
        return
    pounds_and_ounces = (amount.unit, other.unit, other.start) == ("lb", "oz", amount.end)
    if phrase.links & v.AND or pounds_and_ounces:
        portion.added.append(other)
    elif portion.stated is None or (other.unit in GRAMS and portion.stated.unit not in GRAMS):
        portion.stated = other
        around = {t.word for t in tokens[max(0, other.start - 3) : other.end + 2]}
        if around & {"total", "together", "altogether", "all"}:
            portion.each = False
        elif around & {"each", "apiece", "per"} or (before_name and amount.unit is None):
            portion.each = True
