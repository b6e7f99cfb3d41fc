"""The one check of every hard rule, whoever made the plan.

It trusts no figure or tag on the plan and shares no code with the planner's search: it works each
meal out again from the grams of its foods.
"""

import math
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass

from platewise.domain.errors import InvalidError
from platewise.domain.food.catalogue import Catalogue
from platewise.domain.food.diets import KETO_NET_CARBS_A_DAY, MEAT
from platewise.domain.food.recipes import Dish
from platewise.domain.meals.hazards import FoodRules
from platewise.domain.meals.past import Past
from platewise.domain.meals.plan import (
    MAX_PORTION,
    MIN_PORTION,
    PORTION_STEP,
    Day,
    Meal,
    Plan,
    Totals,
)
from platewise.domain.people.energy import calorie_floor
from platewise.domain.people.profile import Profile
from platewise.domain.people.routine import amount_of
from platewise.domain.people.schedule import DAYS_A_WEEK, course_of


@dataclass(frozen=True)
class Violation:
    rule: str  # allergen, diet, health, limit, slot, portion, leftover, figures or floor
    text: str
    day: int | None = None
    meal_id: str | None = None  # None where a whole day is at fault


class UnsafePlanError(InvalidError):
    def __init__(self, violations: list[Violation]) -> None:
        first = violations[0]
        super().__init__(f"{first.rule}_violation", first.text)
        self.violations = violations


def verify(plan: Plan, profile: Profile, catalogue: Catalogue, past: Past | None = None) -> None:
    if found := violations(plan, profile, catalogue, past):
        raise UnsafePlanError(found)


def violations(
    plan: Plan, profile: Profile, catalogue: Catalogue, past: Past | None = None
) -> list[Violation]:
    """What has been eaten is held to no rule of food, but its figures must still be right."""
    past = past or Past()
    if [day.day_index for day in plan.days] != list(range(DAYS_A_WEEK)):
        return [Violation("slot", "A plan has seven days, in order.")]
    # Today's table may know of an allergen that the plan's copy of a food does not.
    current = catalogue.knowing(plan.foods.values())
    rules = FoodRules(profile, current)
    dishes = {m.id: Dish.of(plan.dish(m).recipe, current.foods) for _, m in plan.meals()}

    found = []
    for day, meal in plan.meals():
        faults = []
        if not past.has_eaten(meal):
            hazards = rules.hazards_now(dishes[meal.id], meal.meal_slot)
            faults += [(one.rule, f"{meal.name} {one.text}") for one in hazards]
            faults += _past_limits(meal.name, [meal], plan, profile.limits.a_meal, profile)
        faults += _meal_faults(plan, day, meal)
        found += [Violation(rule, text, day.day_index, meal.id) for rule, text in faults]
    for day in plan.days:
        faults = [*_shape_faults(plan, day)]
        if day.is_planned and not past.has_day(day):
            faults += _day_faults(day, profile, past)
            faults += _day_limits(plan, day, profile, past)
        found += [Violation(*fault, day.day_index) for fault in faults]
    return [*found, *_dairy_too_soon(plan, profile, dishes, past)]


def amount_in(meals: Iterable[Meal], plan: Plan, nutrient: str) -> float:
    """In the person's own portions, and never less than the figures that they are shown."""
    amounts = (
        ((getattr(plan.dish(meal).nutrients, nutrient) or 0) * meal.portion_multiplier)
        for meal in meals
    )
    return float(sum(max(amount, round(amount, 1)) for amount in amounts))


def _past_limits(
    name: str, meals: Sequence[Meal], plan: Plan, limits: Mapping[str, float], profile: Profile
) -> Iterator[tuple[str, str]]:
    for nutrient, most in limits.items():
        if (amount := amount_in(meals, plan, nutrient)) > most + 1e-6:
            figures = f"have {amount_of(nutrient, math.ceil(amount))}, over your limit of {most:,g}"
            yield (
                "limit",
                f"{name} would {'pass your limit' if profile.hides_numbers else figures}.",
            )


def _day_limits(plan: Plan, day: Day, profile: Profile, past: Past) -> Iterator[tuple[str, str]]:
    eaten = [meal for meal in day.meals if past.has_eaten(meal)]
    for nutrient, most in profile.limits.a_day.items():
        # Under a limit that began today, what was eaten before it cannot be mended.
        spent = amount_in(eaten, plan, nutrient) > most
        meals = [meal for meal in day.meals if not (spent and meal in eaten)]
        yield from _past_limits(f"{day.date:%A}", meals, plan, {nutrient: most}, profile)


def _meal_faults(plan: Plan, day: Day, meal: Meal) -> Iterator[tuple[str, str]]:
    dish, portion = plan.dish(meal), meal.portion_multiplier
    if course_of(meal.meal_slot) not in dish.recipe.slots and not meal.picked:
        yield "slot", f"{dish.name} is not a {course_of(meal.meal_slot)} recipe."
    if not MIN_PORTION <= portion <= MAX_PORTION or portion % PORTION_STEP:
        yield "portion", f"A portion is {MIN_PORTION} to {MAX_PORTION} servings, in quarters."
    if meal.servings < portion or meal.totals != Totals.of(dish, portion, meal.servings):
        yield "figures", f"The figures of {dish.name} are not those of its foods."
    if meal.leftover_of:
        order = [m.id for _, m in plan.meals()]
        if meal.leftover_of not in order[: order.index(meal.id)]:
            yield "leftover", f"{dish.name} is a leftover of no earlier meal."
            return
        cooked_on, source = plan.find(meal.leftover_of)
        if source.leftover_of or plan.dish(source).key != dish.key:
            yield "leftover", f"{dish.name} is not cooked at the meal that it is left over from."
        elif day.day_index - cooked_on.day_index > dish.recipe.keeps_days and not (
            meal.frozen and dish.freezes
        ):
            yield "leftover", f"{dish.name} does not keep until {day.date:%A}."


def _shape_faults(plan: Plan, day: Day) -> Iterator[tuple[str, str]]:
    name = f"{day.date:%A}"
    slots = [meal.meal_slot for meal in day.meals] + [gap.meal_slot for gap in day.empty_slots]
    if sorted(slots) != sorted(plan.meal_slots):
        yield "slot", f"{name} does not have one meal for each of the plan's slots."
    totals = Totals.added(meal.totals for meal in day.meals)
    if totals != day.totals:
        yield "figures", f"The figures of {name} are not the sum of its meals."


def _day_faults(day: Day, profile: Profile, past: Past) -> Iterator[tuple[str, str]]:
    name, totals = f"{day.date:%A}", day.totals
    # Under a diet that began today, what was eaten before it cannot be mended.
    eaten = Totals.added(meal.totals for meal in day.meals if past.has_eaten(meal))
    spent = eaten.carbs - eaten.fiber
    net = totals.carbs - totals.fiber - (spent if spent > KETO_NET_CARBS_A_DAY else 0)
    if profile.diet == "keto" and net > KETO_NET_CARBS_A_DAY:
        limit = f"{KETO_NET_CARBS_A_DAY:.0f} g"
        yield "diet", f"{name} would have {net:.0f} g of net carbohydrate; keto allows {limit}."
    # Taking out an allergen comes first, even if nothing can take its place.
    emptied = any(gap.reason == "nothing_fits" for gap in day.empty_slots)
    kcal = totals.kcal + day.reserved
    if kcal < (floor := calorie_floor(profile)) and not emptied:
        figures = f"{kcal:,.0f} kcal, and Platewise never plans under {floor:,}"
        yield (
            "floor",
            f"{name} would have {'too little food' if profile.hides_numbers else figures}.",
        )


def _dairy_too_soon(
    plan: Plan, profile: Profile, dishes: dict[str, Dish], past: Past
) -> Iterator[Violation]:
    timed = [
        (24 * day.day_index + profile.hour_of(meal.meal_slot, day.date), day, meal)
        for day, meal in plan.meals()
        if profile.keeps_kosher(meal.meal_slot)
    ]
    meat = [(hour, meal) for hour, _, meal in timed if MEAT & dishes[meal.id].groups]
    wait = profile.kosher_wait_hours
    for hour, day, meal in timed:
        if "dairy" in dishes[meal.id].groups and not past.has_eaten(meal):
            for meat_hour, before in meat:
                if 0 <= hour - meat_hour < wait and before is not meal:
                    text = (
                        f"{meal.name} has dairy within {wait} hours of the meat in {before.name}."
                    )
                    yield Violation("diet", text, day.day_index, meal.id)
