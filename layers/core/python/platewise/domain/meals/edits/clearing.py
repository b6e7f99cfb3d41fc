"""Remove from a plan whatever its owner may no longer eat."""

from platewise.domain.food.recipes import Dish
from platewise.domain.meals.assembly import Choice, Place, gaps_of
from platewise.domain.meals.candidates import allowed, for_slot, rules_for
from platewise.domain.meals.edits.draft import Draft
from platewise.domain.meals.edits.standing import standing_rules
from platewise.domain.meals.plan import KCAL_TOLERANCE
from platewise.domain.people.energy import calorie_floor, deficit_bars
from platewise.domain.people.targets import Targets, ranges


def cleared(draft: Draft) -> Draft:
    """Empties each slot that breaks a rule, locked or not. The same draft if none does."""
    while faults := [f for f in draft.violations() if f.meal_id or f.rule == "diet"]:
        places = {draft.place_of(fault.meal_id) for fault in faults if fault.meal_id}
        if not places:  # what is left are days over keto's limit
            places = {
                max(
                    (
                        m
                        for m in draft.choices.values()
                        if m.day == fault.day and _is_uneaten(draft, m)
                    ),
                    key=lambda meal: meal.portion * meal.dish.nutrients.net_carbs,
                ).place
                for fault in faults
            }
        draft = draft.without(places, "nothing_fits")
    return draft


def _is_uneaten(draft: Draft, meal: Choice) -> bool:
    return draft.past.eaten.get(draft.id_of(meal.place)) != meal.dish.key


def outgrown(draft: Draft, targets: Targets | None) -> bool:
    """Whether the plan's own targets have become unsafe, as a deficit does with a pregnancy."""
    if targets is None or draft.past.has_day(draft.plan.days[-1]):
        return False
    profile, old = draft.profile, draft.plan.targets
    limits = ranges(profile, targets)
    too_little = deficit_bars(profile) and old.kcal < (1 - KCAL_TOLERANCE) * targets.kcal
    too_much = limits.protein_limited and old.protein > limits.max_protein
    return bool(too_little or too_much or old.kcal < calorie_floor(profile))


def fillable(draft: Draft) -> dict[Place, list[Dish]]:
    """The slots where nothing fitted and something now does, with those dishes."""
    gaps = [
        place
        for place, why in gaps_of(draft.plan).items()
        if why == "nothing_fits" and not draft.past.has_day(draft.plan.days[place[0]])
    ]
    if not gaps:
        return {}
    dishes = allowed(draft.catalogue.dishes.values(), rules_for(draft.profile, draft.catalogue))
    wished = allowed(dishes, standing_rules(draft.plan.wishes, draft.catalogue))
    return {
        place: fitting
        for place in gaps
        if (fitting := for_slot(wished, place[1]) or for_slot(dishes, place[1]))
    }
