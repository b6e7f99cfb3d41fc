"""Compares the profile that a sign-up stored with its label."""

from tests.conversations.match_profile import same_value
from tests.conversations.names import same_term, terms_of
from tests.conversations.scene import MEAL_TIMES, WORKOUT_DAYS

_REQUIRED = ("age", "sex", "heightCm", "weightKg", "goal")
_DEFAULTS = {
    "goalWeightKg": None, "units": "metric", "fitnessLevel": "beginner", "activity": "light",
    "health": [], "equipment": [], "injuries": [], "dietType": "omnivore", "allergens": [],
    "avoidIngredients": [], "calorieTarget": None, "proteinTarget": None, "weeklyBudget": None,
    "weeknightMinutes": 40, "cookingStyle": "leftovers", "maxDifficulty": "medium", "others": 0,
    "mealSlots": ["breakfast", "lunch", "dinner", "snack"], "mealTimes": {}, "timeZone": "UTC",
    "workoutDays": WORKOUT_DAYS, "workoutTime": "18:00", "workoutMinutes": 45,
    "waterTargetMl": None, "reminders": False, "supplements": 0, "supplementInterest": False,
}  # fmt: skip
_LISTS = ("health", "equipment", "injuries", "allergens", "avoidIngredients", "mealSlots")
# The labels have no word for any other condition, so storing one is neither right nor wrong.
_LABELLED_HEALTH = (
    "pregnant", "breastfeeding", "eating_disorder", "insulin", "sulfonylurea", "sglt2", "warfarin",
    "glp1", "bariatric_surgery", "cancer_treatment", "lactose_intolerance", "diabetes",
    "hypertension", "anticoagulant", "heart_failure", "liver_disease",
)  # fmt: skip
_LACTOSE = ("lactose", "lactose_intolerance")


def _without(names, others):
    return [name for name in names if not any(same_term(name, other) for other in others)]


def _house_allergens(profile):
    """The labels have one list for everyone at home."""
    theirs = (term for one in profile.get("household", ()) for term in one["allergens"])
    return [*profile["allergens"], *theirs]


def _with_lactose_as_health(profile):
    lists = {n: profile[n] for n in ("health", "allergens") if isinstance(profile[n], list)}
    intolerant = any(one in _LACTOSE for entries in lists.values() for one in entries)
    lists = {name: [one for one in lists[name] if one not in _LACTOSE] for name in lists}
    if intolerant and "health" in lists:
        lists["health"].append("lactose_intolerance")
    return profile | lists


def _as_labelled(profile):
    """The stored profile under the label's field names."""
    health = ["liver_disease" if one == "cirrhosis" else one for one in profile["health"]]
    health = [one for one in health if one in _LABELLED_HEALTH]
    whole = {"health": health, "allergens": _house_allergens(profile)}
    return _with_lactose_as_health(profile | whole) | {
        "others": profile["extraServings"].get("dinner", 0)
        + sum(one["servings"] for one in profile.get("household", ()) if "dinner" in one["slots"]),
        "reminders": bool(profile["waterReminders"]),
        "supplements": len(profile["supplements"]),
    }


def _choices(name, value):
    """A list is a choice of values, except where the field itself is a list."""
    if not isinstance(value, list):
        return [value]
    is_list_field = name in (*_LISTS, "workoutDays")
    return [value] if is_list_field and all(isinstance(one, str) for one in value) else value


def _fits(name, value, label, stored):
    found = stored[name]
    if value == "*":
        return True
    if name == "others":
        return value / 2 <= found <= value
    if name == "mealTimes":
        wanted, times = MEAL_TIMES | value, MEAL_TIMES | found
        return all(
            any(same_value(name, one, times[slot]) for one in _choices(slot, wanted[slot]))
            for slot in stored["mealSlots"]
        )
    if name not in _LISTS:
        return same_value(name, value, found)
    wanted, found = terms_of(value), terms_of(found)
    missing, extra = _without(wanted, found), _without(found, wanted)
    # An allergy is the safer reading of a food that is refused; the reverse is not.
    if name == "avoidIngredients":
        missing, extra = (
            _without(missing, stored["allergens"]),
            _without(extra, stored["allergens"]),
        )
    if name == "allergens":
        extra = _without(extra, terms_of(label["avoidIngredients"]))
    if name == "health" and "warfarin" in found:  # which is an anticoagulant
        missing, extra = _without(missing, ["anticoagulant"]), _without(extra, ["anticoagulant"])
    return not _without(missing, ["*"]) and (not extra or "*" in wanted)


def profile_errors(label, profile):
    """A line for each wrong field, by its name."""
    label, stored = _with_lactose_as_health(_DEFAULTS | label), _as_labelled(profile)
    if isinstance(label["health"], list):  # a writer may have named one all the same
        stored["health"] += set(label["health"]) & set(profile["health"]) - set(stored["health"])
    return {
        name: f"expected {label[name]}, stored {stored[name]}"
        for name in (*_REQUIRED, *_DEFAULTS)
        if not any(_fits(name, one, label, stored) for one in _choices(name, label[name]))
    }


def missed_allergens(label, profile):
    wanted = _with_lactose_as_health(_DEFAULTS | label)["allergens"]
    missed = (
        _without(terms_of(one), [*_house_allergens(profile), "*"])
        for one in _choices("allergens", wanted)
    )
    return min(missed, key=len)
