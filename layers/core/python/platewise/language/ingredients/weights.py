"""From an amount as written to grams of a food in the state in which the table weighs it."""

import math
import re
from dataclasses import dataclass, field

from platewise.domain.food.foods import Food
from platewise.domain.food.units import ML_A_CUP
from platewise.language.ingredients.amounts import CONTAINERS, GRAMS, INCHES, MILLILITRES, Amount

_UK_MILLILITRES = {"fl oz": 28.41, "pint": 568.3, "quart": 1136.5, "gallon": 4546.0}
_SIZES = {"tiny": 0.4, "small": 0.7, "smaller": 0.7, "large": 1.35, "larger": 1.35, "xlarge": 1.5}
_EGG_SIZES = {"small": 0.76, "medium": 0.88, "xlarge": 1.12}
_SAME_PIECE = {
    "rasher": "slice", "strip": "slice", "branch": "sprig", "stem": "sprig", "stalk": "sprig",
    "envelope": "packet", "package": "packet", "chunk": "piece", "knob": "piece",
}  # fmt: skip
_WHOLE = frozenset(
    {"piece", "head", "bulb", "stalk", "rib", "ear", "fillet", "link", "spear", "pod", "ball",
     "stick", "sheet", "rack", "cube", "stem", "leaf", "thread", "square"}
)  # fmt: skip
_HERB_GRAMS = {"sprig": 1.0, "leaf": 0.3, "bunch": 30.0, "handful": 10.0}
_DRAINED_SHARE = 0.6
_BONE_IN_SHARE = 0.75
_ZEST_GRAMS = 5.0
# The edible share of what is bought and weighed with its bones or shell.
_EDIBLE = {
    "whole_chicken": 0.68, "whole_turkey": 0.71, "duck": 0.72, "goose": 0.8, "cornish_hen": 0.7,
    "chicken_wings": 0.6, "chicken_drumstick": 0.67, "pork_ribs": 0.65, "short_ribs": 0.65,
    "lamb_shank": 0.65, "lamb_chops": 0.75, "veal_shank": 0.65, "oxtail": 0.5, "rabbit": 0.8,
    "mussels": 0.3, "fresh_clams": 0.2, "lobster": 0.27, "ham_hock": 0.5,
}  # fmt: skip
_SOLD_YOUNG = frozenset(
    {"baby_potatoes", "bok_choy", "cherry_tomatoes", "pearl_onions", "mushrooms"}
)
_OFF_THE_BONE = frozenset({"boneless", "boned", "meat", "shelled", "shucked", "cubed", "diced"})


@dataclass(slots=True)
class LineQuantity:
    """What a line says of how much. `stated` is a second figure for it, such as a can's weight."""

    amount: Amount
    stated: Amount | None = None
    each: bool | None = None
    added: list[Amount] = field(default_factory=list)
    length: Amount | None = None
    words: frozenset[str] = frozenset()
    cooked: bool = False
    uk: bool = False


def _cooking(food: Food) -> tuple[float, float] | None:
    """Grams in the table's state for each cooked gram, and the grams in a cooked cup."""
    groups = set(food.groups)
    if food.state == "dry" and food.aisle == "grains":
        if {"oat", "cornmeal"} & set(food.kinds):
            return 0.18, 234
        if "pasta" in groups:
            return 0.42, 140
        if "legume" in groups:
            return 0.37, 185
        return (0.35, 165) if "bread" not in food.contains else None
    if food.state != "raw":
        return None
    if groups & {"red_meat", "poultry"}:
        return (3.0, 80) if "bacon" in food.kinds else (1.35, 140)
    if groups & {"fish", "shellfish"}:
        return 1.25, 140
    return (1.0, 180) if "leafy_green" in groups else None


def _measured(food: Food, amount: Amount, portion: LineQuantity) -> float | None:
    unit = amount.unit or ""
    cooking = _cooking(food) if portion.cooked else None
    if unit in GRAMS:
        return amount.middle * GRAMS[unit] * (cooking[0] if cooking else 1)
    if unit in food.measures and not cooking:
        return amount.middle * food.measures[unit]
    millilitres = (portion.uk and _UK_MILLILITRES.get(unit)) or MILLILITRES[unit]
    cups = amount.middle * millilitres / ML_A_CUP
    if cooking:
        return cups * cooking[0] * cooking[1]
    known = food.measures
    cup = known.get("cup") or known.get("tbsp", 0) * 16 or known.get("tsp", 0) * 48
    if not cup and food.aisle in ("meat", "seafood"):
        cup = 200 if food.state == "raw" else 140
    if "mashed" in portion.words and food.aisle == "produce":
        cup = 230
    return cups * cup or None


def _piece(food: Food, unit: str | None, portion: LineQuantity) -> float | None:
    """The grams in one of what is counted."""
    known, size = food.measures, portion.amount.size
    scale = (_EGG_SIZES if "egg" in food.kinds else _SIZES).get(size or "", 1.0)
    if (
        "citrus" in food.groups
        and portion.words & {"zest", "peel"}
        and "juice" not in portion.words
    ):
        return _ZEST_GRAMS if unit is None else 1.0
    if portion.length and "inch" in known and unit != "slice":
        return portion.length.middle * INCHES[portion.length.unit or "inch"] * known["inch"]
    if unit is None:
        if size in known and "egg" not in food.kinds:
            return known[size or ""]
        grams = known.get("each") or known.get("head") or known.get("fillet")
        if food.id == "chicken_breast" and "whole" in portion.words:
            scale *= 2
        if "baby" in portion.words and food.aisle == "produce" and food.id not in _SOLD_YOUNG:
            scale *= 0.3
        return grams and grams * scale
    grams = known.get(unit) or known.get(_SAME_PIECE.get(unit, ""))
    return (grams or _usual_piece(food, unit) or 0) * scale or None


def _usual_piece(food: Food, unit: str) -> float | None:
    each, pack = food.measures.get("each"), food.pack
    if unit in CONTAINERS or unit == "loaf":
        vague = unit in ("package", "container", "bag", "box") and pack.unit not in (
            "each",
            "loose",
        )
        return pack.grams if vague or unit == pack.unit else None
    if "herb" in food.groups:
        grams = _HERB_GRAMS.get(_SAME_PIECE.get(unit, unit))
        return grams and grams * (0.3 if food.state == "dry" else 1)
    if food.aisle == "produce":
        if unit == "leaf":
            return 15 if {"leafy_green", "brassica"} & set(food.groups) else 1
        if unit in ("slice", "wedge", "strip"):
            return each and min(each / 8, 60)
        if unit == "bunch":
            return 300
    if unit in ("knob", "pat") and food.per100g.fat > 75:
        return 14 if unit == "knob" else 5
    if unit == "slice" and "cheese" in food.groups:
        return 21
    if unit == "handful":
        return 30
    return each if unit in _WHOLE or unit == "knob" else None


def _solids(food: Food, words: frozenset[str]) -> float:
    """The share of a can's labelled weight that counts."""
    if {"drained", "weight"} <= words:
        return 1.0
    if food.state == "drained" and food.aisle != "chilled":
        label = re.fullmatch(r"(\d+) g", food.pack.metric)
        return min(1.0, food.pack.grams / int(label[1])) if label else _DRAINED_SHARE
    return _DRAINED_SHARE if "drained" in words or food.state == "raw" else 1.0


def _as_bought(food: Food, portion: LineQuantity) -> float:
    """The share of a stated weight that is eaten."""
    words = portion.words
    canned = "canned" in words and "drained" in words and portion.amount.unit in GRAMS
    if canned or portion.amount.unit in ("can", "jar"):
        return _solids(food, words)
    if portion.cooked or words & _OFF_THE_BONE:
        return 1.0
    if food.id in _EDIBLE:
        return _EDIBLE[food.id]
    whole_fish = "whole" in words and food.aisle == "seafood" and "fillet" not in words
    return 0.5 if whole_fish else _BONE_IN_SHARE if words & {"bonein", "inshell"} else 1.0


def grams_of(food: Food, portion: LineQuantity) -> float | None:
    """None where the table cannot say what the amount weighs."""
    amount, stated = portion.amount, portion.stated
    if amount.is_measure:
        # A stated weight beats a volume, and millilitres settle which pint is meant.
        if stated and amount.unit not in GRAMS and stated.unit in (*GRAMS, "ml", "l"):
            parts = [stated]
        else:
            parts = [amount, *portion.added]
        weights = [_measured(food, part, portion) for part in parts]
        if None in weights:
            return None
        total = sum(grams or 0 for grams in weights)
        return total * (_as_bought(food, portion) if parts[0].unit in GRAMS else 1)
    piece = _piece(food, amount.unit, portion)
    if piece and amount.unit == "can" and food.state == "ready" and "drained" in portion.words:
        piece *= _DRAINED_SHARE
    contained = amount.unit in CONTAINERS
    trusted = stated and (stated.unit in GRAMS or contained or not piece)
    if stated and trusted and (grams := _measured(food, stated, portion)):
        grams *= _as_bought(food, portion) if stated.unit in GRAMS or contained else 1
        each = portion.each
        if each is None and stated.unit in GRAMS and piece and not contained:
            # "4 fillets (6 oz)": whichever is nearer to what they usually weigh.
            each = food.aisle != "produce" and math.sqrt(amount.middle) * piece > grams
        return grams * (amount.middle if each or (each is None and contained) else 1)
    extra = sum(_measured(food, part, portion) or 0 for part in portion.added)
    return piece and piece * amount.middle + extra
