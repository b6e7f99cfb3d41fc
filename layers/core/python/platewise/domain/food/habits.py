"""What a written recipe seldom says: its meals, its effort and how long it keeps.

Each guess errs on the careful side, and the person can set the meals and difficulty themselves.
"""

import re
from collections.abc import Sequence

from platewise.domain.food.foods import Food
from platewise.domain.food.recipes import Course, Difficulty, nutrients_of
from platewise.domain.food.written import WrittenRecipe
from platewise.domain.text import normalise

Amounts = Sequence[tuple[Food, float]]

_LEAST_MAIN_KCAL = 250
_LEAST_NAMED_MAIN_KCAL = 80
_SWEET_SHARE = 0.2  # of energy, from sugar
_USUAL_MINUTES = 30


def _set(text: str) -> frozenset[str]:
    return frozenset(map(normalise, text.split()))


_PARTS = _set(
    "sauce dressing vinaigrette marinade stock gravy glaze frosting icing syrup jam jelly chutney "
    "relish pesto mayonnaise mayo aioli ketchup seasoning rub paste dough pastry crust brine "
    "condiment butter oil cocktail margarita martini mojito sangria"
)
_SWEETS = _set(
    "dessert sweet baking cake cupcake cheesecake cookie biscuit brownie blondie pie tart crumble "
    "crisp cobbler pudding mousse fudge candy sorbet cream custard trifle tiramisu shortbread "
    "doughnut donut bar truffle meringue flapjack"
)
_SMALL = _set(
    "snack side appetizer appetiser starter dip salsa hummus spread drink beverage bread slaw"
)
_MORNING = _set(
    "breakfast brunch porridge oatmeal oat granola muesli pancake waffle omelet omelette smoothie "
    "muffin scramble scrambled toast parfait shake congee"
)
_MAINS = _set("main dinner lunch supper entree soup stew salad curry chili sandwich casserole")
_SAVOURY = frozenset({"red_meat", "poultry", "fish", "shellfish", "allium"})
_HEAT = re.compile(
    r"\b(?:(?:pre|re)?heat|(?:pre)?cook|bak|boil|simmer|fr[yi]|saut|roast|grill|broil|toast|steam"
    r"|microwav|oven|sear|melt|poach|brown|warm|hot\b|stove|hob\b|pan\b|skillet|saucepan|wok"
    r"|blanch|brais|barbecu|smok|scrambl)|°"
)
_COLD = re.compile(r"\b(?:mix|stir|toss|blend|combine|whisk|layer|spread|top|assemble|mash)\b")
_WAIT = re.compile(r"\b(\d{1,3})( ?1/2| ?½|\.5)? ?(min|h(?:ou)?r)")


def slots_of(written: WrittenRecipe, serving: Amounts, whole: bool) -> tuple[Course, ...]:
    """No slot at all for what is only part of a meal, such as a sauce.

    `whole` is false while some of the serving is not known, when its size says nothing.
    """
    # "Chicken in peanut sauce" is chicken, and "tomato sauce for pasta" is a sauce.
    title = normalise(re.sub(r"(?:\(| [-–—|] ).*", "", written.name) or written.name).removesuffix(
        " recipe"
    )
    named = re.split(" (?:with|in|for|on|over) ", title)[0].split()
    head = set(named[-1:])
    filed = {word for name in written.categories for word in normalise(name).split()}
    figures = nutrients_of(serving)
    savoury = any(_SAVOURY.intersection(food.groups) for food, _ in serving)
    sugar = sum((f.per100g.sugar or 0) * g / 100 for f, g in serving if "vegetable" not in f.groups)
    sugary = whole and 4 * sugar > _SWEET_SHARE * figures.kcal
    part = (head & _PARTS and "and" not in named) or (
        filed and filed <= _PARTS and not _SMALL.intersection(named)
    )
    if part and not filed & (_MAINS | _MORNING | {"snack"}):
        return ()
    if "dessert" in filed:
        return ("snack",)
    if (head | filed) & _MORNING or {"breakfast", "scrambled"}.intersection(named):
        return ("breakfast",) if figures.kcal >= _LEAST_MAIN_KCAL else ("breakfast", "snack")
    if not savoury and (sugary or (head | filed) & _SWEETS):
        return ("snack",)
    if (head | filed) & (_SMALL | _PARTS) and not filed & _MAINS:
        return ("snack",)
    least = _LEAST_NAMED_MAIN_KCAL if (head | filed) & _MAINS else _LEAST_MAIN_KCAL
    return ("lunch", "dinner") if figures.kcal >= least or not whole else ("snack",)


def is_no_cook(written: WrittenRecipe, foods: Sequence[Food]) -> bool:
    """Only where the steps plainly just put together things that are safe to eat as bought."""
    text = " ".join((*written.steps, *written.lines)).lower()
    needs_heat = any(
        (food.state == "raw" and (food.aisle in ("meat", "seafood") or "egg" in food.groups))
        or (food.state == "dry" and {"rice", "pasta", "bean"}.intersection(food.groups))
        for food in foods
    )
    return not needs_heat and bool(_COLD.search(text)) and not _HEAT.search(text)


def is_overnight(written: WrittenRecipe) -> bool:
    return any("overnight" in text.lower() for text in (written.name, *written.steps))


def minutes_of(written: WrittenRecipe, no_cook: bool) -> int:
    if written.minutes is not None:
        return written.minutes
    waits = _WAIT.findall(" ".join(written.steps).lower())
    waiting = sum(
        int(n) if unit == "min" else 60 * int(n) + 30 * bool(half) for n, half, unit in waits
    )
    return 10 + waiting if no_cook or waiting else _USUAL_MINUTES


def difficulty_of(written: WrittenRecipe, foods: Sequence[Food], minutes: int) -> Difficulty:
    bought, steps = sum(not food.staple for food in foods), len(written.steps)
    if bought > 18 or (steps > 14 and minutes > 90):
        return "hard"
    return "easy" if bought <= 10 and 0 < steps <= 7 and minutes <= 45 else "medium"


def keeps_days(written: WrittenRecipe, foods: Sequence[Food], no_cook: bool) -> int:
    groups = {group for food in foods for group in food.groups}
    text = set(normalise(" ".join((written.name, *written.lines))).split())
    if "raw_animal" in groups or text & {"smoothie", "sushi", "ceviche", "tartare", "poke"}:
        return 0
    # An own food has no groups to tell that it is rice.
    brief = groups & {"rice", "fish", "shellfish"} or text & {"rice", "risotto", "salad"}
    return 1 if brief or no_cook else 2
