"""Sets one day's portions after an edit, moving as few as it can."""

from collections.abc import Callable, Sequence, Set
from dataclasses import replace
from itertools import combinations, product
from operator import mul

from platewise.domain.food.diets import KETO_NET_CARBS_A_DAY
from platewise.domain.food.recipes import Dish
from platewise.domain.meals.assembly import Choice, Place
from platewise.domain.meals.edits.draft import Draft
from platewise.domain.meals.plan import (
    KCAL_TOLERANCE,
    MAX_PORTION,
    MIN_PORTION,
    PORTION_STEP,
    PROTEIN_SHARE_NEEDED,
)
from platewise.domain.people.appetite import shares
from platewise.domain.people.routine import EatingLimits
from platewise.domain.people.targets import ranges

PORTIONS = tuple(
    PORTION_STEP * quarters
    for quarters in range(round(MIN_PORTION / PORTION_STEP), round(MAX_PORTION / PORTION_STEP) + 1)
)

# What each fault costs, against 1 for moving a portion by a quarter.
_BREACH = 1e4  # a kcal under the floor, or a hundredth of a gram over keto's limit
_KCAL_MISSED = 6.0  # 1% beyond the tolerance
_PROTEIN_MISSED = 2.0
_OVER_PROTEIN_LIMIT = 12.0  # a gram
_OVERSHOOT_A_KCAL = 0.03
_ROUNDING = 0.5  # stored figures are rounded, meal by meal


def portions_of(dish: Dish, limits: EatingLimits | None = None) -> list[float]:
    """Within the limits for a meal, if any portion is."""
    sizes = [portion for portion in PORTIONS if portion % dish.recipe.portion_step == 0]
    for name, most in (limits.a_meal if limits else {}).items():
        one = getattr(dish.nutrients, name)
        sizes = [n for n in sizes if max(n * one, round(n * one, 1)) <= most] or sizes[:1]
    return sizes


def portion_for(dish: Dish, kcal: float, limits: EatingLimits | None = None) -> float:
    return min(portions_of(dish, limits), key=lambda size: abs(size * dish.nutrients.kcal - kcal))


def balanced(draft: Draft, day: int, fixed: Set[Place], kcal: float | None) -> Draft:
    """Brings the day to `kcal`; with None, raises it only as far as the calorie floor needs."""
    meals = [choice for choice in draft.choices.values() if choice.day == day]
    if kcal is None and draft.plan.days[day].totals.kcal >= draft.floor_on(day):
        return draft
    if not meals or (kcal is None and draft.past.has_day(draft.plan.days[day])):
        return draft
    cost = _cost(draft, meals, kcal)
    sizes = [
        [meal.portion]
        if draft.keeps_its_portion(meal.place) or meal.place in fixed
        else [
            portion
            for portion in sorted({meal.portion, *portions_of(meal.dish, draft.profile.limits)})
            if kcal or portion >= meal.portion
        ]
        for meal in meals
    ]
    best = [meal.portion for meal in meals]
    groups = list(combinations(range(len(meals)), min(2, len(meals))))
    while True:
        tries = (
            [dict(zip(group, moved, strict=True)).get(i, size) for i, size in enumerate(best)]
            for group in groups
            for moved in product(*(sizes[index] for index in group))
        )
        if cost(better := min(tries, key=cost)) >= cost(best):
            return draft.having(replace(m, portion=p) for m, p in zip(meals, best, strict=True))
        best = better


def _cost(
    draft: Draft, meals: Sequence[Choice], aim: float | None
) -> Callable[[Sequence[float]], float]:
    profile, day = draft.profile, draft.plan.days[meals[0].day]
    targets, allowed = draft.plan.aim_on(day), ranges(profile, draft.plan.targets)
    floor = draft.floor_on(day.day_index) + _ROUNDING
    limited = [
        (most, [getattr(meal.dish.nutrients, name) for meal in meals])
        for name, most in profile.limits.a_day.items()
    ]
    keto = profile.diet == "keto"
    facts = [(meal.dish.nutrients, meal.portion) for meal in meals]

    def cost(portions: Sequence[float]) -> float:
        kcal = protein = carbs = total = 0.0
        for (nutrients, was), portion in zip(facts, portions, strict=True):
            kcal += nutrients.kcal * portion
            protein += nutrients.protein * portion
            carbs += nutrients.net_carbs * portion
            total += (abs(portion - was) / PORTION_STEP) ** 1.3
        total += _BREACH * max(0, floor - kcal)
        if keto:
            total += 100 * _BREACH * max(0, carbs + _ROUNDING - KETO_NET_CARBS_A_DAY)
        for most, amounts in limited:
            amount = sum(map(mul, amounts, portions)) + _ROUNDING
            total += 100 * _BREACH * max(0, amount / most - 1)
        if allowed.protein_limited:
            total += _OVER_PROTEIN_LIMIT * max(0, protein - allowed.max_protein)
        if aim is None:
            return total + _OVERSHOOT_A_KCAL * max(0, kcal - floor)
        off = (abs(kcal - aim) + _ROUNDING) / (aim + day.reserved) - KCAL_TOLERANCE
        short = PROTEIN_SHARE_NEEDED * aim / targets.kcal - (protein - _ROUNDING) / targets.protein
        for miss, weight in ((off, _KCAL_MISSED), (short, _PROTEIN_MISSED)):
            if miss > 0:
                total += weight * (1 + 100 * miss)
        return total

    return cost


def day_aim(before: Draft, after: Draft, day: int) -> float | None:
    """What a day should come to once a dish in it has changed; None where a slot is empty."""
    old, new = before.plan.days[day], after.plan.days[day]
    if new.holes:
        return None
    target = after.plan.targets_on(new).kcal
    # A day that the person has made lighter or heavier stays so.
    moved = abs(old.totals.kcal + old.reserved - target) > 2 * KCAL_TOLERANCE * target
    as_it_was = moved and old.empty_slots == new.empty_slots
    return old.totals.kcal if as_it_was else after.aim_on(day).kcal


def usual_kcal(draft: Draft, place: Place) -> float:
    """The size of the meal in a place; for an empty one, its share of what the day lacks."""
    if choice := draft.choices.get(place):
        return choice.portion * choice.dish.nutrients.kcal
    day = draft.plan.days[place[0]]
    if all(gap.meal_slot != place[1] for gap in day.holes):
        share = shares(draft.profile, draft.plan.meal_slots)[place[1]]
        return share * draft.plan.targets_on(day).kcal
    return max(100.0, (draft.plan.aim_on(day).kcal - day.totals.kcal) / len(day.holes))
