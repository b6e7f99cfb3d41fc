"""Finds the amounts in a line: "1 1/2 cups", "2 to 3 large", "a pinch", "(15 oz)"."""

from dataclasses import dataclass

from platewise.domain.food.everyday import word_table
from platewise.domain.food.units import GRAMS_A_POUND, GRAMS_AN_OUNCE, ML_A_CUP
from platewise.language.ingredients.tokens import LineToken

GRAMS = {"mg": 0.001, "g": 1.0, "kg": 1000.0, "oz": GRAMS_AN_OUNCE, "lb": GRAMS_A_POUND}
MILLILITRES = {"ml": 1.0, "cl": 10.0, "dl": 100.0, "l": 1000.0, "dessertspoon": 10.0} | {
    unit: cups * ML_A_CUP
    for unit, cups in {
        "drop": 1 / 4800, "grind": 1 / 1500, "pinch": 1 / 768, "dash": 1 / 384, "tsp": 1 / 48,
        "splash": 1 / 24, "drizzle": 1 / 48, "squeeze": 1 / 48, "tbsp": 1 / 16, "dollop": 1 / 8,
        "fl oz": 1 / 8, "shot": 3 / 16, "cup": 1, "pint": 2, "quart": 4, "gallon": 16,
    }.items()
}  # fmt: skip
INCHES = {"inch": 1.0, "cm": 1 / 2.54, "mm": 1 / 25.4}
CONTAINERS = frozenset(
    {"can", "jar", "bottle", "package", "packet", "bag", "box", "carton", "container", "tub",
     "envelope", "tube", "block"}
)  # fmt: skip
PIECES = frozenset(
    {"clove", "sprig", "slice", "bunch", "stalk", "head", "rib", "stick", "piece", "strip", "leaf",
     "bulb", "sheet", "ear", "branch", "handful", "stem", "loaf", "wedge", "rack", "knob", "fillet",
     "link", "cube", "scoop", "square", "spear", "pod", "chunk", "rasher", "thread", "ball", "pat"}
)  # fmt: skip
_NOT_AMOUNTS = frozenset(
    {"minute", "hour", "day", "degree", "second", "f", "week", "month", "year"}
)
_UNITS: dict[str, str] = {
    unit: unit for unit in (*GRAMS, *MILLILITRES, *INCHES, *CONTAINERS, *PIECES, *_NOT_AMOUNTS)
} | word_table(
    {
        "g": "gram, gramme, gr, gm, gms", "kg": "kilo, kilogram, kgs", "mg": "milligram",
        "oz": "ounce, ozs", "lb": "pound, lbs", "ml": "milliliter, millilitre, mls, cc",
        "cl": "centiliter, centilitre", "dl": "deciliter, decilitre", "l": "liter, litre, ltr",
        "tsp": "teaspoon, t, teaspoonful, ts, tspn", "cup": "c, cupful", "fl oz": "floz",
        "tbsp": "tablespoon, tbs, tbl, tb, tblsp, tablespoonful, spoonful", "pint": "pt",
        "quart": "qt, qts", "gallon": "gal", "dessertspoon": "dsp, dstspn", "can": "tin",
        "package": "pack, pkg, pouch", "packet": "sachet, pkt", "container": "pot, punnet",
        "cm": "centimeter, centimetre", "grind": "grinding, turn, grating", "shot": "jigger",
        "pinch": "sprinkle, sprinkling", "splash": "glug",
    }
)  # fmt: skip
SIZES = frozenset({"small", "medium", "large", "xlarge", "tiny", "smaller", "larger"})
_BEFORE_A_UNIT = SIZES | {
    "heaping", "heaped", "level", "scant", "generous", "rounded", "thin", "thick", "good", "very",
    "packed", "loosely", "tightly", "firmly", "lightly", "full", "uk", "us", "imperial", "more",
    "additional", "fat", "plump", "long", "whole", "fresh",
}  # fmt: skip
_PARTS = {"half": 1 / 2, "third": 1 / 3, "quarter": 1 / 4}
_ROUGHLY = {"couple": 2.0, "few": 3.0, "several": 4.0, "dozen": 12.0}
_OPENERS = frozenset({"(", ")", ",", "of", "or", "plus", "about", "from", ":", "x"})


@dataclass(slots=True)
class Amount:
    """It covers the tokens from `start` up to `end`. A bare unit ("pinch") has no `low`."""

    start: int
    end: int
    low: float | None
    high: float | None = None
    unit: str | None = None
    size: str | None = None

    @property
    def middle(self) -> float:
        low = 1.0 if self.low is None else self.low
        return (low + (self.high or low)) / 2

    @property
    def is_measure(self) -> bool:
        return self.unit in GRAMS or self.unit in MILLILITRES

    @property
    def is_food(self) -> bool:
        """Whether it can say how much food there is, as lengths and times cannot."""
        return self.unit not in INCHES and self.unit not in _NOT_AMOUNTS


def _word(tokens: list[LineToken], at: int) -> str:
    return tokens[at].word if 0 <= at < len(tokens) else ""


def _number(tokens: list[LineToken], at: int) -> tuple[float | None, int]:
    """The number that starts here, in digits or words, and where it ends."""
    word, after = _word(tokens, at), _word(tokens, at + 1)
    value = tokens[at].value if word else None
    if value is None:
        if at and _word(tokens, at - 1) not in _OPENERS:
            return None, at
        if word in ("half", "quarter") or word in _ROUGHLY:
            return _PARTS.get(word) or _ROUGHLY[word], at + 1
        if word not in ("a", "an") or after in ("little", "bit"):
            return None, at
        value = 1.0
    if word.isalpha() and after in _PARTS:
        return value * _PARTS[after], at + 2
    if after in _ROUGHLY:
        return value * _ROUGHLY[after], at + 2
    if after == "and" and _word(tokens, at + 2) in ("a", "one") and _word(tokens, at + 3) in _PARTS:
        return value + _PARTS[_word(tokens, at + 3)], at + 4
    return value, at + 1


def _amount(tokens: list[LineToken], start: int) -> Amount | None:
    low, at = _number(tokens, start)
    if low is None and start and _word(tokens, start - 1) not in _OPENERS - {",", "("}:
        return None
    amount = Amount(start, at, low)
    if low is not None and _word(tokens, at) in ("to", "or"):
        high, end = _number(tokens, at + 1)
        # "2-15 oz cans" is two cans.
        packs = any(_UNITS.get(t.word) in CONTAINERS for t in tokens[end + 1 : end + 2])
        if high and packs and high > 2 * low and _word(tokens, at) == "to":
            amount.end = at + 1
            return amount
        if high and high > low:
            amount.high, amount.end, at = high, end, end
    while low is not None and low < 4 and _word(tokens, at) in ("of", "a", "an"):
        amount.end = at = at + 1
    while _word(tokens, at) in _BEFORE_A_UNIT:
        amount.size = _word(tokens, at) if _word(tokens, at) in SIZES else amount.size
        at += 1
    if unit := _UNITS.get(_word(tokens, at)):
        amount.unit, amount.end = unit, at + 1
    if low is None and (not unit or _word(tokens, at + 1) == "from"):  # "leaves from 4 sprigs"
        return None
    return amount


def find_amounts(tokens: list[LineToken]) -> list[Amount]:
    found: list[Amount] = []
    at = 0
    while at < len(tokens):
        amount = _amount(tokens, at)
        if not amount and found and found[-1].end == at and found[-1].unit not in PIECES:
            amount = _container(tokens, at, found[-1])
        if amount:
            found.append(amount)
        at = amount.end if amount else at + 1
    return found


def _container(tokens: list[LineToken], start: int, before: Amount) -> Amount | None:
    """The "can" of "15 oz can", and the "slices" of "1-inch-thick slices"."""
    at = start + (_word(tokens, start) in ("thick", "long", "wide"))
    unit = _UNITS.get(_word(tokens, at))
    sized = before.unit in INCHES or before.unit in GRAMS
    if unit in CONTAINERS or (sized and unit in PIECES):
        return Amount(start, at + 1, None, unit=unit)
    return None
