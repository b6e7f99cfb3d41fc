"""Water, body weight and calories, in any usual unit."""

import re
from dataclasses import dataclass

from platewise.domain.food.units import Units
from platewise.domain.people.typed import KG_A_POUND
from platewise.language.text.normaliser import KCAL, N
from platewise.language.values.dates import TIME_WORDS

GLASS_ML = 250
ML_AN_OUNCE = 29.57
_KJ_A_KCAL = 4.184
_SIZES = {
    r"ml|mls|mils?|millilit\w+": 1.0,
    r"cl": 10.0,
    r"l|ltr|litres?": 1000.0,
    r"floz|(?:fluid )?(?:oz|ounces?)": ML_AN_OUNCE,
    r"gallons?|gal": 3785.0,
    r"quarts?": 946.0,
}
_VESSELS = {"glass": GLASS_ML, "cup": GLASS_ML, "mug": GLASS_ML, "tumbler": GLASS_ML, "bottle": 500,
            "pint": 568, "can": 330, "sachet": 500, "jug": 1000}  # fmt: skip
_VESSEL = rf"(?P<vessel>{'|'.join(_VESSELS)})(?:e?s)?\b(?! (?:you|i|we)\b)"
_SIZED = re.compile(
    rf"(?:\b(?P<count>{N}) (?:x |of (?:my|those|the) |(?:[a-z]+ ){{0,2}}?(?:of|at|x|,) )?)??"
    rf"\b(?P<each>{N}|an?|another|whole|full) (?P<unit>{'|'.join(_SIZES)})\b"
)
_A_TARGET = re.compile(
    rf"\b(?:towards?|out of|goal (?:of|is)|target (?:of|is)) (?:my |the )?{N} \w+"
)
KG = r"(?:kgs?|kilos?|kilograms?)"
LB = r"(?:lbs?|pounds?)"
_STONES = re.compile(rf"({N}) (?:st|stones?)\b(?: (?:and )?({N}))?")
CALORIES = re.compile(
    rf"\b(?P<low>{N})(?: (?:to|or) (?P<high>{N}))?(?: ish)? (?P<unit>{KCAL}|kj)\b(?P<each> each)?|"
    rf"\b{KCAL} (?:, |was |were |is )?(?:about |around )?(?P<after>{N})\b(?! g\b)"
)


@dataclass(frozen=True)
class Drink:
    ml: float
    vessel: str | None = None  # whose size was assumed


def count_of(word: str) -> float:
    """A figure, or 1 for a word such as "a" or "another"."""
    return float(word) if word[0].isdigit() else 1


def _counted(said: str) -> str:
    said = re.sub(r"\b(?:a )?couple(?: of)?\b", "2", TIME_WORDS.pattern.sub("", said))
    said = re.sub(r"\bhalf\b(?: of)?(?: my| the)?", "0.5", said.replace("a few", "3"))
    return re.sub(r"\btwice\b", "2 times", said)


def read_drinks(said: str, units: Units = "metric") -> list[Drink]:
    """Each amount that was drunk. A target ("of my 2 litres") is none."""
    said = _A_TARGET.sub("", _counted(said))
    drinks = [
        drink
        for part in re.split(r" (?:and|plus|then) (?!a half)", said)
        if (drink := _drink(part, units))
    ]
    if not drinks and (found := re.search(N, said)):
        amount = float(found[0])
        if amount >= 100:
            return [Drink(amount)]
        ounces = units == "us" and amount > 7
        return [Drink(round(amount * ML_AN_OUNCE)) if ounces else Drink(amount * GLASS_ML, "glass")]
    return drinks


def _drink(said: str, units: Units) -> Drink | None:
    times = re.search(rf"\b({N}) times\b|\bx ({N})$", said)
    repeats = float(times[1] or times[2]) if times else 1
    if found := _SIZED.search(said):
        size = next(ml for unit, ml in _SIZES.items() if re.fullmatch(unit, found["unit"]))
        each = count_of(found["each"])
        many = re.search(rf"\b({N}) (?:[a-z]+ )?{_VESSEL}", said.replace(found[0], " ,"))
        # In "2 bottles, a litre in all" the size is of them together.
        apiece = many and (re.search(r"\beach\b", said) or not found["count"] or "," not in said)
        total = re.search(r"\b(?:total|in all|all in|call it|altogether|so|about|thats)\b", said)
        count = found["count"] or (many[1] if many and apiece and not total else 1)
        return Drink(round(float(count) * each * size * repeats))
    if found := re.search(rf"(?:\b({N}) (?:[a-z]+ ){{0,2}})?\b{_VESSEL}", said):
        if held := re.search(r"\b[2-9]\d\d\b", said):  # "my 750 bottle"
            return Drink(float(held[0]) * (1 if found[1] in (None, held[0]) else float(found[1])))
        ml = 473 if found["vessel"] == "pint" and units == "us" else _VESSELS[found["vessel"]]
        return Drink(round(float(found[1] or 1) * ml * repeats), found["vessel"])
    return None


def read_weights(said: str, usual_kg: float) -> list[float]:
    """In kilos, the likeliest first. A bare figure is in whichever unit is nearer the usual."""
    said = TIME_WORDS.pattern.sub("", said)
    unit = rf"(?: {KG}| {LB}| (?:st|stone)(?: {N})?)?"
    earlier = r"from|not|down|up|lost|gained|goal(?: is| of)?|target(?: is)?|dropped"
    if _several(said):
        said = re.sub(rf"\b(?:{earlier}) (?:by |about )?{N}{unit}", "", said)
    found = [
        round((float(stone[1]) * 14 + float(stone[2] or 0)) * KG_A_POUND, 2)
        for stone in _STONES.finditer(said)
    ]
    figures = re.finditer(rf"\b({N})(?: ({KG})| ({LB}))?\b(?! %)", _STONES.sub("", said))
    for figure in sorted(figures, key=lambda figure: not (figure[2] or figure[3])):
        value = float(figure[1])
        nearer = abs(value * KG_A_POUND - usual_kg) < abs(value - usual_kg)
        pounds = bool(figure[3]) or (not figure[2] and nearer)
        if value >= 20:
            found.append(round(value * KG_A_POUND if pounds else value, 2))
    return found


def _several(said: str) -> bool:
    return len(re.findall(N, _STONES.sub("1", said))) > 1


def calories_of(found: re.Match[str]) -> float:
    """The figure of a match of `CALORIES`; of a range, its middle."""
    low = float(found["low"] or found["after"])
    kcal = (low + float(found["high"] or low)) / 2
    return round(kcal / (_KJ_A_KCAL if found["unit"] == "kj" else 1), 1)


def read_calories(said: str) -> float | None:
    """An answer to "about how many calories?"."""
    if stated := CALORIES.search(said):
        return calories_of(stated)
    figures = re.findall(rf"\b({N})\b(?! (?:g|grams?|oz|ml|cups?|slices?|x|{KG}|{LB})\b)", said)
    amounts = [float(figure) for figure in figures if float(figure) >= 15 or figure == "0"]
    return sum(amounts) / len(amounts) if 0 < len(amounts) <= 2 else None
