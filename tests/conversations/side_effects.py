"""Changes that follow naturally from those that were asked for."""

import re

from tests.conversations.names import FAMILIES

_GOES_WITH = {
    "weeklyBudget": {"currency"},
    "goal": {"goalWeightKg"},
    "goalWeightKg": {"goal"},
    "health": {"medicines", "trimester"},
    "medicines": {"health"},
    "mealSlots": {"mealTimes"},
}
_IMPLIED = ({"diabetes", "insulin"}, {"warfarin", "anticoagulant"}, {"gluten", "wheat"})
_REPLACE_MEALS = {"allergens", "avoidIngredients", "dietType", "health", "medicines", "mealSlots"}
_MOVE_WORKOUTS = {"workoutDays", "weekStartsOn", "health"}


def _setting_of(change):
    return {"setting": change.key, "list": change.key[0]}.get(change.area)


def _in_one_family(first, second, said):
    # "Nuts" takes in peanuts, but "tree nuts" does not.
    named = (terms for word, terms in FAMILIES.items() if re.search(rf"(?<!tree )\b{word}", said))
    return any({first, second} <= set(terms) for terms in (*named, *_IMPLIED))


def _shares_a_pot(change, asked):
    sources = {meal["leftoverOf"] for meal in (change.before, change.after) if meal}
    if change.kind in ("lock", "unlock"):  # leftovers cannot stay unless their source does
        return any(
            one.kind == change.kind
            and (one.key in sources or one.after["leftoverOf"] == change.key)
            for one in asked
        )
    return any(one.key in sources for one in asked)


def is_side_effect(change, asked, said):
    """`asked` are the changes that the label accounts for."""
    settings = set(map(_setting_of, asked)) - {None}
    if change.area == "meal":
        meals = [one for one in asked if one.area == "meal"]
        rebalanced = change.kind == "portion" and (meals or settings)
        return bool(rebalanced or settings & _REPLACE_MEALS or _shares_a_pot(change, meals))
    if change.area == "training":
        if change.kind != "lifts":
            return bool(settings & _MOVE_WORKOUTS)
        # Exercises are worked out from the profile, the week's layout and the logged sets.
        return bool(settings) or any(
            one.area == "training"
            or (one.area == "log" and (one.after or one.before)["kind"] == "workout")
            for one in asked
        )
    if any(_setting_of(change) in _GOES_WITH.get(name, ()) for name in settings):
        return True
    return change.area == "list" and any(
        (one.area, one.kind, one.key[0]) == ("list", change.kind, change.key[0])
        and _in_one_family(one.key[1], change.key[1], said.lower())
        for one in asked
    )
