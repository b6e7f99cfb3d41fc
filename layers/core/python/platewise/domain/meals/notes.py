"""What a person should know about their week, worked out from the plan itself."""

import math
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping

from platewise.domain.food.catalogue import Catalogue
from platewise.domain.food.diets import MEAT
from platewise.domain.food.units import money
from platewise.domain.meals.assembly import choices_of
from platewise.domain.meals.batches import is_cooked_off_day
from platewise.domain.meals.candidates import rules_for
from platewise.domain.meals.plan import (
    KCAL_TOLERANCE,
    PROTEIN_SHARE_NEEDED,
    Day,
    Note,
    Plan,
    Totals,
)
from platewise.domain.meals.shopping import shopping_list
from platewise.domain.people.day_targets import ranges_for
from platewise.domain.people.profile import Profile
from platewise.domain.people.schedule import SLOTS, course_of, weekday_of
from platewise.domain.people.targets import Ranges, assess, ranges
from platewise.domain.text import listed, spoken

WEEKEND = ("saturday", "sunday")

# The week's average is worth a note beyond these shares of its target.
_LOW_FIBRE = 0.8
_HIGH_SODIUM = 1.1
# The most that suits one sitting. A day's target above their sum calls for another snack.
_COMFORTABLE_KCAL = {"breakfast": 700, "lunch": 850, "dinner": 950, "snack": 400}
_SMALL_MEAL_KCAL = 450
# Vitamin K is steady while the highest day has at most this many times the lowest.
_STEADY_VITAMIN_K = 2.5


def notes_for(
    plan: Plan, profile: Profile, catalogue: Catalogue, pantry: Mapping[str, float] | None = None
) -> tuple[Note, ...]:
    """Missed targets first, then the week's shape, then standing advice."""
    found = (
        *_missed_days(plan, profile),
        *_balance(plan, profile),
        *_empty_slots(plan),
        *_routine(plan, profile, catalogue),
        *_budget(plan, profile, pantry or {}),
        *_repeats(plan, profile),
        *_slow_dinners(plan, profile),
        *_more_slots(plan, profile),
        *_vitamin_k(plan, profile),
        *_lupin(plan, profile),
        *_certification(plan, profile, catalogue),
        *(("advice", text) for text in assess(profile).advice),
    )
    return tuple(Note(code=code, text=text) for code, text in found)


def on_calories(totals: Totals, kcal: float) -> bool:
    return abs(totals.kcal - kcal) <= KCAL_TOLERANCE * kcal


def meets_calories(plan: Plan, day: Day) -> bool:
    whole = day.totals.but(kcal=day.totals.kcal + day.reserved)
    return on_calories(whole, plan.targets_on(day).kcal)


def _is_away(day: Day) -> bool:
    return not (day.meals or day.holes)


def on_protein(totals: Totals, protein: float) -> bool:
    return totals.protein >= PROTEIN_SHARE_NEEDED * protein


def in_ranges(totals: Totals, allowed: Ranges) -> bool:
    shares = ((9 * totals.fat, allowed.fat), (4 * totals.carbs, allowed.carbs))
    return all(low * totals.kcal <= kcal <= high * totals.kcal for kcal, (low, high) in shares)


def _named(days: Iterable[Day], figure: Callable[[Day], str] | None = None) -> str:
    return listed(f"{d.date:%A}" + (f" ({figure(d)})" if figure else "") for d in days)


def _missed_days(plan: Plan, profile: Profile) -> Iterator[tuple[str, str]]:
    # Days from before a change of targets are no longer held to any.
    held = (day for day in plan.days if day.id not in plan.earlier_targets and not _is_away(day))
    plan = plan.but(days=tuple(held))
    targets, hidden = plan.targets, profile.hides_numbers
    grams = None if hidden else lambda day: f"{day.totals.protein:.0f} g"
    if days := [day for day in plan.planned_days if not meets_calories(plan, day)]:
        if hidden:
            text = f"The meals on {_named(days)} are not quite your usual amount."
        else:
            named = _named(days, lambda day: f"{day.totals.kcal + day.reserved:,.0f}")
            aim = "target" if plan.day_targets else f"{targets.kcal:,} kcal"
            text = f"Calories are more than {KCAL_TOLERANCE:.0%} from your {aim} on {named}."
        yield "calories_missed", text
    if days := [d for d in plan.planned_days if not on_protein(d.totals, plan.aim_on(d).protein)]:
        aim = "target" if hidden else f"{targets.protein} g"
        yield "protein_missed", f"Protein is short of your {aim} on {_named(days, grams)}."
    allowed = ranges(profile, targets)
    days = [day for day in plan.planned_days if day.totals.protein > allowed.max_protein]
    if days and allowed.protein_limited:
        limit = "limit" if hidden else f"limit of {allowed.max_protein:.0f} g"
        text = f"Protein is over your {limit} on {_named(days, grams)}."
        yield "protein_over_limit", f"{text} Show this week to your clinician before you follow it."


def _balance(plan: Plan, profile: Profile) -> Iterator[tuple[str, str]]:
    targets, hidden = plan.targets, profile.hides_numbers
    count = sum(plan.aim_on(d).kcal / plan.targets_on(d).kcal for d in plan.planned_days) or 1
    days = [
        day
        for day in plan.planned_days
        if not in_ranges(
            day.totals, ranges_for(profile, plan.targets_on(day), weekday_of(day.date))
        )
    ]
    if days and not hidden:
        yield "ranges_missed", f"Fat or carbohydrate is outside its usual range on {_named(days)}."
    if (fibre := plan.totals.fiber / count) < _LOW_FIBRE * targets.fiber:
        level = "is on the low side" if hidden else f"averages {fibre:.0f} g of {targets.fiber} g"
        yield "fiber_low", f"Fibre {level} this week. Extra vegetables would help."
    if (sodium := plan.totals.sodium / count) > _HIGH_SODIUM * targets.sodium:
        level = f"averages {sodium:,.0f} mg a day, over the {targets.sodium:,} mg limit"
        text = f"Sodium {'is on the high side' if hidden else level}."
        yield "sodium_high", f"{text} Use less salt than the recipes say, and rinse canned foods."


def _empty_slots(plan: Plan) -> Iterator[tuple[str, str]]:
    for reason, code, text in (
        ("nothing_fits", "slot_empty", "No recipe fits {}, so plan something of your own there."),
        ("skipped", "meal_skipped", "You are skipping {}."),
    ):
        places = [
            f"{day.date:%A}'s {spoken(gap.meal_slot)}"
            for day in plan.days
            for gap in day.empty_slots
            if gap.reason == reason and gap.kcal is None
        ]
        if places:
            yield code, text.format(listed(places))


def _routine(plan: Plan, profile: Profile, catalogue: Catalogue) -> Iterator[tuple[str, str]]:
    planned = {meal.recipe_id for _, meal in plan.meals()}
    for entry in profile.routine:
        if entry.recipe_id and entry.slot and entry.recipe_id not in planned:
            dish = catalogue.dishes.get(entry.recipe_id)
            rules = rules_for(profile, catalogue, entry.slot)
            broken = [r.text for r in rules if dish and r.hard and not r.allows(dish)]
            why = f"{dish.name} does not fit {listed(broken)}" if dish else "its recipe has gone"
            if broken or not dish:
                yield "routine_not_kept", f"Your fixed {spoken(entry.slot)} is left out: {why}."
    start = plan.week_start_date
    off = {c.day for c in choices_of(plan) if is_cooked_off_day(c, profile, start)}
    if days := [day for day in plan.days if day.day_index in off]:
        yield "cooked_off_day", f"There is cooking on {_named(days)}, outside your cook days."
    if any(day.reserved for day in plan.days) and (profile.limits.a_day or profile.limits.a_meal):
        yield "limits_when_out", "Meals out are not checked against your limits."


def _budget(plan: Plan, profile: Profile, pantry: Mapping[str, float]) -> Iterator[tuple[str, str]]:
    budget, sign = plan.wishes.budget or profile.weekly_budget, profile.currency
    if budget and (cost := shopping_list(plan, pantry).checkout_cost) > budget:
        text = (
            f"The shopping comes to {money(cost, sign)}, over your budget of {money(budget, sign)}."
        )
        yield "over_budget", f"{text} Allowing more repeats, or listing your pantry, can lower it."


def _repeats(plan: Plan, profile: Profile) -> Iterator[tuple[str, str]]:
    uses = Counter(meal.recipe_id for _, meal in plan.meals() if not meal.fixed)
    names = {meal.recipe_id: meal.name for _, meal in plan.meals()}
    over = [f"{names[key]} ({n} times)" for key, n in uses.most_common() if n > profile.max_repeats]
    if over:
        shown = over if len(over) <= 4 else [*over[:3], f"{len(over) - 3} more"]
        text = f"Your limit of {profile.max_repeats} a week is passed by {listed(shown)}."
        yield (
            "repeats_exceeded",
            f"{text} That happens when few recipes fit, or you pick one again.",
        )


def _slow_dinners(plan: Plan, profile: Profile) -> Iterator[tuple[str, str]]:
    limit = profile.weeknight_minutes
    slow = [
        f"{day.date:%A} ({meal.minutes})"
        for day, meal in plan.meals()
        if meal.meal_slot == "dinner" and weekday_of(day.date) not in WEEKEND
        if meal.minutes > limit and not meal.leftover_of
        if profile.minutes_at(weekday_of(day.date), "dinner") is None
    ]
    if slow:
        yield "weeknight_exceeded", f"Dinner takes over your {limit} minutes on {listed(slow)}."
    slow = [
        f"{day.date:%A}'s {spoken(meal.meal_slot)} ({meal.minutes} minutes)"
        for day, meal in plan.meals()
        if (most := profile.minutes_at(weekday_of(day.date), meal.meal_slot)) is not None
        if meal.minutes > most and not meal.leftover_of
    ]
    if slow:
        yield "minutes_exceeded", f"Your routine leaves too little time for {listed(slow)}."


def _more_slots(plan: Plan, profile: Profile) -> Iterator[tuple[str, str]]:
    most = _SMALL_MEAL_KCAL if "glp1" in profile.health else math.inf
    room = sum(min(most, _COMFORTABLE_KCAL[course_of(slot)]) for slot in plan.meal_slots)
    extra = []
    # Snacks first: a person who left out breakfast meant to.
    for slot in sorted(SLOTS, key=lambda slot: course_of(slot) != "snack"):
        if room < plan.targets.kcal and slot not in plan.meal_slots:
            extra.append(slot)
            room += _COMFORTABLE_KCAL[course_of(slot)]
    if extra:
        more = listed(f"a {spoken(slot)}" for slot in extra)
        text = f"Your meals are large. Add {more} in your profile to spread the food out."
        yield "more_slots_suggested", text


def _vitamin_k(plan: Plan, profile: Profile) -> Iterator[tuple[str, str]]:
    if "warfarin" not in profile.health:
        return
    days = [
        sum((plan.dish(m).nutrients.vitamin_k or 0) * m.portion_multiplier for m in day.meals)
        for day in plan.planned_days or plan.days
    ]
    span = f"{min(days):.0f} to {max(days):.0f} µg a day"
    if max(days) <= _STEADY_VITAMIN_K * min(days):
        yield "vitamin_k_steady", f"For warfarin, vitamin K is kept steady, at about {span}."
    else:
        text = f"Vitamin K varies from {span}, which matters on warfarin."
        yield "vitamin_k_varies", f"{text} Share the greens evenly over the week."


def _lupin(plan: Plan, profile: Profile) -> Iterator[tuple[str, str]]:
    if "peanut" not in profile.house_allergens:
        return
    if names := dict.fromkeys(m.name for _, m in plan.meals() if "lupin" in plan.dish(m).allergens):
        text = (
            f"Some people with a peanut allergy also react to lupin, which is in {listed(names)}."
        )
        yield (
            "cross_reaction",
            f"{text} Unless you know that you can eat it, add it to your allergies.",
        )


def _certification(plan: Plan, profile: Profile, catalogue: Catalogue) -> Iterator[tuple[str, str]]:
    diets = {profile.diet, *(member.diet_type for member in profile.household)}
    if not (diet := listed(sorted(diets & {"halal", "kosher"}))):
        return
    groups = {g for food in plan.foods.values() for g in catalogue.foods.get(food.id, food).groups}
    kinds = ["meat"] * bool(MEAT & groups) + ["cheese"] * ("cheese" in groups)
    text = f"The ingredients suit a {diet} diet, but Platewise cannot certify them."
    yield "certification", f"{text} Buy certified {listed([*kinds, 'packaged foods'])}."
