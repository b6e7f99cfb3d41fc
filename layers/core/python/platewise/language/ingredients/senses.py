"""Where one name has two senses, the rest of the line tells which: "2 peppers", "24 clams"."""

from platewise.domain.food.foods import Food
from platewise.language.ingredients import vocabulary as v
from platewise.language.ingredients.amounts import GRAMS, Amount
from platewise.language.ingredients.phrases import LineFoods

_FRESH_UNITS = frozenset({None, "lb", "kg", "bunch", "sprig", "handful", "ear", "head", "leaf"})
_BREAST = {"whole_chicken": "chicken_breast", "whole_turkey": "turkey_breast"}
_MEAT_ONLY = {
    "cooked", "leftover", "boneless", "meat", "shredded", "diced", "cubed", "cutlet",
    "steak", "chop", "fillet", "strip", "slice",
}  # fmt: skip
_WHOLE_BIRD = {"whole", "part", "piece", "roasting", "broiler", "frying", "fryer"}
_SMALLEST_BIRD = 900
_SPOONS = frozenset({"tsp", "pinch", "dash"})


def other_sense(
    food: Food, reading: LineFoods, amount: Amount | None, words: frozenset[str]
) -> str | None:
    """The id of the food that is meant, if it may not be the one first found."""
    said, unit = set(reading.said), amount.unit if amount else "none"
    if food.id == "black_pepper" and not said & {"black", "ground", "peppercorn"}:
        plural = reading.main and reading.main.plural
        return "bell_pepper" if unit in (None, "cup", "lb") or plural else None
    if food.id == "bell_pepper" and not said & {"bell", "sweet"}:
        return "cayenne" if unit in _SPOONS or "totaste" in words else None
    if food.id in _BREAST and amount and not said & _WHOLE_BIRD:
        little = 0 < amount.middle * GRAMS.get(unit or "", 0) < _SMALLEST_BIRD
        return _BREAST[food.id] if little or unit == "cup" or said & _MEAT_ONLY else None
    if food.id == "tomato_paste":
        return "tomato_puree" if "puree" in said and unit in ("cup", "can", "oz") else None
    if "pasta" in food.groups and "wheat" in food.allergens and "egg" not in food.allergens:
        return "fresh_pasta" if words & {"fresh", "homemade"} else None
    return _fresh_or_dried(food, reading, unit, words)


def _fresh_or_dried(
    food: Food, reading: LineFoods, unit: str | None, words: frozenset[str]
) -> str | None:
    if food.aisle not in ("canned", "frozen", "spices") or words & (v.CURES | {"frozen"}):
        return None
    soaked = "soaked" in words or (unit == "lb" and not words & {"cooked", "drained", "fresh"})
    chopped = bool(words & {"chopped", "minced"}) and food.aisle == "spices"
    match = None
    if "bean" in food.groups and soaked:
        match = reading.refind("dried")
    elif (unit in _FRESH_UNITS or chopped) and "ground" not in reading.said:
        match = reading.refind("fresh")
    return match.food.id if match else None
