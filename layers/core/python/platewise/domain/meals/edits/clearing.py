"""Remove from a plan whatever its owner may no longer eat."""

from platewise.domain.food.recipes import Dish
from platewise.domain.meals.assembly import Choice, Place, gaps_of
from platewise.domain.meals.candidates import allowed, for_slot, rules_for
from platewise.domain.meals.edits.draft import Draft
from platewise.domain.meals.edits.standing import standing_rules
from platewise.domain.meals.plan import KCAL_TOLERANCE
from platewise.domain.meals.verifier import Violation
from platewise.domain.people.day_targets import targets_by_date
from platewise.domain.people.energy import calorie_floor, deficit_bars
from platewise.domain.people.targets import Targets, ranges


def cleared(draft: Draft) -> Draft:
    """Empties each slot that breaks a rule, locked or not. The same draft if none does."""
    while faults := [f for f in draft.violations() if f.meal_id or f.rule in ("diet", "limit")]:
        places = {draft.place_of(fault.meal_id) for fault in faults if fault.meal_id}
        draft = draft.without(places or {_worst(draft, one) for one in faults}, "nothing_fits")
    return draft


def _worst(draft: Draft, fault: Violation) -> Place:
    """The meal that does most to take its day over keto's limit, or the person's own."""
    limits = {"net_carbs": 1.0} if fault.rule == "diet" else draft.profile.limits.a_day

    def share(meal: Choice) -> float:
        facts = meal.dish.nutrients
        return meal.portion * max(float(getattr(facts, n)) / most for n, most in limits.items())

    meals = (m for m in draft.choices.values() if m.day == fault.day and _is_uneaten(draft, m))
    return max(meals, key=share).place


def _is_uneaten(draft: Draft, meal: Choice) -> bool:
    return draft.past.eaten.get(draft.id_of(meal.place)) != meal.dish.key


def outgrown(draft: Draft, targets: Targets | None) -> bool:
    """Whether the plan's own targets have become unsafe, as a deficit does with a pregnancy."""
    if targets is None or draft.past.has_day(draft.plan.days[-1]):
        return False
    profile, old = draft.profile, draft.plan.targets
    limits = ranges(profile, targets)
    now = targets_by_date(profile, targets, draft.plan.week_start_date)
    too_little = deficit_bars(profile) and any(
        draft.plan.targets_on(day).kcal < (1 - KCAL_TOLERANCE) * now.get(day.id, targets).kcal
        for day in draft.plan.days
        if not draft.past.has_day(day)
    )
    too_much = limits.protein_limited and old.protein > limits.max_protein
    return bool(too_little or too_much or old.kcal < calorie_floor(profile))


def fillable(draft: Draft) -> dict[Place, list[Dish]]:
    """The slots where nothing fitted and something now does, with those dishes."""
    gaps = [
        place
        for place, why in gaps_of(draft.plan).items()
        if why == "nothing_fits" and not draft.past.has_day(draft.plan.days[place[0]])
    ]
    catalogue, found = draft.catalogue, {}
    for slot in {slot for _, slot in gaps}:
        rules = rules_for(draft.profile, catalogue, slot)
        dishes = allowed(for_slot(catalogue.dishes.values(), slot), rules)
        found[slot] = allowed(dishes, standing_rules(draft.plan.wishes, catalogue)) or dishes
    return {place: found[place[1]] for place in gaps if found[place[1]]}
