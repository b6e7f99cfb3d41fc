"""Grams as a cook or a shopper would say them."""

from typing import Literal

from platewise.domain.food.foods import Food
from platewise.domain.text import normalise

Units = Literal["metric", "us"]

GRAMS_AN_OUNCE = 28.349523
KM_A_MILE = 1.609344
GRAMS_A_POUND = 453.59237
ML_A_CUP = 236.588
_FRACTIONS = {0.125: "⅛", 0.25: "¼", 0.5: "½", 0.75: "¾"}
_SPOONED_AISLES = ("spices", "condiments", "baking")
_TOO_SMALL_TO_CUT = 5  # grams
_CUT_IN_QUARTERS = 40  # grams
_NEAR_A_WHOLE_PIECE = 0.3


def fraction(amount: float, step: float = 0.25) -> str:
    """To the nearest step, and never nothing: 1.46 is "1½"."""
    whole, part = divmod(max(step, round(amount / step) * step), 1)
    return f"{int(whole) or ''}{_FRACTIONS.get(part, '')}"


def weight(grams: float, units: Units) -> str:
    if units == "us":
        ounces = grams / GRAMS_AN_OUNCE
        if ounces >= 15.75:
            pounds, rest = divmod(round(ounces), 16)
            return f"{pounds} lb {rest} oz" if rest % 4 else f"{fraction(pounds + rest / 16)} lb"
        return f"{fraction(ounces, 0.25 if ounces < 4 else 0.5)} oz"
    if grams >= 1000:
        return f"{round(grams / 1000, 2):g} kg"
    return f"{max(1, round(grams)) if grams < 50 else 5 * round(grams / 5)} g"


def counted(food: Food, grams: float, step: float = 0.25) -> str | None:
    """As pieces ("1½ onions"), for a food that cooks count."""
    if not food.count or "each" not in food.measures:
        return None
    pieces = grams / food.measures["each"]
    step = 1 if pieces >= 4 else step
    one, many = food.count
    return f"{fraction(pieces, step)} {many if round(pieces / step) * step > 1 else one}"


def _pieces(food: Food, grams: float) -> str | None:
    """Cut no finer than a cook would: a quarter of an onion, half an egg, a whole clove."""
    each = food.measures.get("each")
    if not each:
        return None
    if each < _TOO_SMALL_TO_CUT:
        return counted(food, grams, 1)
    if food.aisle == "produce":
        pieces = grams / each
        step = 0.25 if pieces < 1 and each >= _CUT_IN_QUARTERS else 0.5
        uncut = pieces >= 3 or (pieces >= 1 and each < _CUT_IN_QUARTERS)
        return counted(food, grams, 1 if uncut else step) if grams >= each / 8 else None
    whole = round(grams / each)
    near_whole = whole and abs(grams / each - whole) < _NEAR_A_WHOLE_PIECE
    return counted(food, grams, 1 if near_whole else 0.5) if grams >= each / 4 else None


def _spoons(food: Food, grams: float, units: Units) -> str | None:
    teaspoon = food.measures.get("tsp") or food.measures.get("tbsp", 0) / 3
    too_light_for_ounces = units == "us" and grams < 1.5 * GRAMS_AN_OUNCE
    if not teaspoon or not (food.liquid or food.aisle in _SPOONED_AISLES or too_light_for_ounces):
        return None
    teaspoons = grams / teaspoon
    if teaspoons < 0.1:
        return "a pinch" if food.aisle == "spices" else "a dash"
    if teaspoons < 2.9:
        return f"{fraction(teaspoons, 0.125 if teaspoons < 0.19 else 0.25)} tsp"
    # Between a quarter and a half, a cup's marks are too far apart.
    most = 21 if units == "us" and abs(teaspoons - 12) > 1 else 12
    return (
        f"{fraction(teaspoons / 3, 0.5 if teaspoons < 12 else 1)} tbsp"
        if teaspoons <= most
        else None
    )


def kitchen_amount(food: Food, grams: float, units: Units) -> str:
    """An amount for a recipe: "2 eggs", "1½ tsp", "240 ml", "250 g drained"."""
    if text := _pieces(food, grams) or _spoons(food, grams, units):
        return text
    if food.liquid and "cup" in food.measures:
        cups = grams / food.measures["cup"]
        if units == "us":
            if cups >= 8:
                return f"{fraction(cups / 4)} quarts"
            return (
                f"{fraction(cups, 0.5 if cups >= 3 else 0.25)} {'cups' if cups >= 1.125 else 'cup'}"
            )
        ml = _as_a_cook_rounds(cups * ML_A_CUP)
        return f"{ml} ml" if ml < 1000 else f"{ml / 1000:g} litre{'s' * (ml > 1000)}"
    if grams >= 250 and units == "metric":
        grams = _as_a_cook_rounds(grams)
    elif grams >= 2 * GRAMS_A_POUND:
        grams = round(4 * grams / GRAMS_A_POUND) * GRAMS_A_POUND / 4
    return weight(grams, units) + (" drained" if food.state == "drained" else "")


def _as_a_cook_rounds(amount: float) -> int:
    step = 5 if amount < 100 else 10 if amount < 500 else 25 if amount < 1000 else 100
    return max(step, step * round(amount / step))


def _plural(unit: str) -> str:
    if unit == "loaf":
        return "loaves"
    return unit + ("es" if unit.endswith(("x", "ch")) else "s")


def shop_amount(food: Food, grams: float, units: Units) -> str:
    """What to pick up to have these grams: "3 limes", "2 cans (15 oz each)"."""
    pack, packs = food.pack, food.pack.needed_for(grams)
    if pack.unit == "loose":
        return weight(packs * pack.grams, units)
    if pack.unit == "each":
        return counted(food, packs * pack.grams, 1) or str(packs)
    size = (pack.size if units == "us" else pack.metric) or pack.size
    text = f"{packs} {pack.unit if packs == 1 else _plural(pack.unit)}"
    if size.endswith(" count"):
        text, size = f"{text} of {size.removesuffix(' count')}", ""
    elif size and packs > 1:
        size += " each"
    if food.count and "each" in food.measures:
        each = food.measures["each"]
        in_the_packs = max(1, round(packs * pack.grams / each))
        pieces = counted(food, each * min(-(-round(grams / each, 1) // 1), in_the_packs), 1)
        return f"{pieces} ({text}{', ' + size if size else ''})"
    return f"{text} ({size})" if size else text


def held_amount(food: Food, grams: float, units: Units) -> str:
    """What there is of a food: "11 eggs", "2 cans", "200 g"."""
    packs = grams / food.pack.grams
    if food.pack.unit in ("can", "tin") and packs > 0.9 and abs(packs - round(packs)) < 0.1:
        return f"{round(packs)} {food.pack.unit}{'s' * (round(packs) != 1)}"
    if food.liquid and "cup" in food.measures:
        return drink(_as_a_cook_rounds(ML_A_CUP * grams / food.measures["cup"]), units)
    whole = grams >= food.measures.get("each", float("inf"))
    return (whole and counted(food, grams, 1)) or weight(grams, units)


def with_name(amount: str, food: Food) -> str:
    """An amount and its food: "2 slices rye bread", but "1 bay leaf", not "1 leaf bay leaves"."""
    number, _, unit = amount.partition(" ")
    if food.count and unit in food.count:
        name, length = food.label.split(), len(unit.split())
        if normalise(" ".join(name[-length:])) == normalise(food.count[0]):
            return " ".join((number, *name[:-length], unit))
    return f"{amount} {'of ' if amount.startswith('a ') else ''}{food.label}"


def money(amount: float, currency: str) -> str:
    """With a symbol before it ("$4.20") or a word after it ("4.20 kr")."""
    return f"{amount:,.2f} {currency}" if currency.isalpha() else f"{currency}{amount:,.2f}"


def in_stones(kg: float) -> str:
    stones, pounds = divmod(round(kg * 1000 / GRAMS_A_POUND), 14)
    return f"{stones} st {pounds} lb"


def body_weight(kg: float, units: Units) -> str:
    """Of a person, or of a load that they lift."""
    if units == "us":
        pounds = kg * 1000 / GRAMS_A_POUND
        # A profile keeps a tenth of a kilogram, which a whole number of pounds may round to.
        is_whole = round(round(pounds) * GRAMS_A_POUND / 1000, 1) == kg
        return f"{round(pounds, int(not is_whole)):g} lb"
    return f"{round(kg, 2 if kg % 0.25 == 0 else 1):g} kg"


def drink(ml: float, units: Units) -> str:
    return f"{ml * 8 / ML_A_CUP:,.0f} fl oz" if units == "us" else f"{ml:,.0f} ml"
