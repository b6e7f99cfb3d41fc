"""Profile fields in a coach's words, so that a person can see what was understood."""

from collections.abc import Callable, Mapping
from typing import Any, get_args

from platewise.domain.people.health import CONDITIONS, phrase
from platewise.domain.people.profile import Equipment
from platewise.domain.people.schedule import USUAL_TIMES
from platewise.domain.text import listed, spoken

HIDDEN_WITH_NUMBERS = ("weight_kg", "goal_weight_kg", "calorie_target", "protein_target", "goal")

_GOALS = {"lose": "aiming to lose weight", "maintain": "maintaining", "gain": "aiming to gain"}
_ACTIVITY = {
    "sedentary": "mostly sitting",
    "light": "lightly active",
    "moderate": "moderately active",
}
_STYLES = {
    "leftovers": "cook once and eat twice",
    "varied": "no leftovers",
    "batch": "batch cooking",
}
_KIT = {"barbell": "a barbell", "kettlebell": "a kettlebell", "bench": "a bench"}


def label(term: str) -> str:
    """An allergen or a condition."""
    return phrase(term) if term in CONDITIONS else spoken(term)


def _equipment(items: list[str]) -> str:
    if set(items) == set(get_args(Equipment)):
        return "a full gym"
    names = (_KIT.get(item, item.replace("pull_up_bar", "a pull-up bar")) for item in items)
    return listed(names) or "no equipment"


def _household(extra: dict[str, float]) -> str:
    if not extra:
        return "cooking just for you"
    most = max(extra.values())
    return f"{most:g} extra serving{'s' * (most != 1)} at {listed(map(spoken, extra))}"


def _zone(zone: str) -> str:
    if zone.startswith("Etc/GMT"):
        return "UTC" + zone[7:].translate(str.maketrans("+-", "-+"))
    return f"{spoken(zone.rpartition('/')[2])} time"


def _or(some: str, none: str, show: Callable[[Any], str] = spoken) -> Callable[[Any], str]:
    return lambda items: some.format(listed(map(show, items))) if items else none


_WORDS: dict[str, Callable[[Any], str]] = {
    "fitness_level": str,
    "activity": lambda activity: _ACTIVITY.get(activity, spoken(activity)),
    "age": "{} years old".format,
    "sex": lambda sex: "sex not given" if sex == "unspecified" else sex,
    "height_cm": "{:.0f} cm".format,
    "weight_kg": "{:g} kg".format,
    "goal": _GOALS.__getitem__,
    "goal_weight_kg": "heading for {:g} kg".format,
    "health": _or("{}", "no conditions that change your plan", label),
    "trimester": "trimester {}".format,
    "medicines": _or("taking {}", ""),
    "equipment": _equipment,
    "injuries": _or("going easy on your {}", "no injuries"),
    "diet_type": lambda diet: "no special diet" if diet == "omnivore" else diet,
    "allergens": _or("strictly no {} (allergy)", "no food allergies"),
    "avoid_ingredients": _or("leaving out {}", ""),
    "calorie_target": "{:,} kcal a day".format,
    "protein_target": "{} g of protein".format,
    "cooking_style": _STYLES.__getitem__,
    "weeknight_minutes": "{} minutes to cook on weeknights".format,
    "max_difficulty": "{} recipes".format,
    "extra_servings": _household,
    "time_zone": _zone,
    "workout_days": _or("workouts on {}", "no workouts for now", str.title),
    "workout_time": "training at {}".format,
    "workout_minutes": "{} minutes a session".format,
    "water_target_ml": lambda ml: f"{ml / 1000:g} litres of water a day",
    "water_reminders": _or("water reminders at {}", "no water reminders"),
    "supplements": _or("taking {}", "no supplements"),
    "supplement_interest": lambda wanted: "open to supplements" if wanted else "",
}


def shown(fields: Mapping[str, Any], answers: Mapping[str, Any]) -> dict[str, Any]:
    """Without the fields that someone with an eating disorder is not shown."""
    hidden = HIDDEN_WITH_NUMBERS if "eating_disorder" in answers.get("health", ()) else ()
    return {name: value for name, value in fields.items() if name not in hidden}


def read_back(fields: Mapping[str, Any], answers: Mapping[str, Any]) -> str:
    """`fields` as one list of phrases. `answers` is all that is known, these fields included."""
    fields = shown(fields, answers)
    parts = [say(fields[name]) for name, say in _WORDS.items() if fields.get(name) is not None]
    if "weekly_budget" in fields:
        budget, sign = fields["weekly_budget"], answers.get("currency", "$")
        parts.append(f"{sign}{budget:,.0f} a week for food" if budget else "no budget")
    if "meal_slots" in fields or "meal_times" in fields:
        times = USUAL_TIMES | answers.get("meal_times", {})
        slots = sorted(fields.get("meal_slots") or fields["meal_times"], key=times.__getitem__)
        meals = (f"{'a snack' if 'snack' in slot else slot} at {times[slot]}" for slot in slots)
        parts.insert(0, listed(meals))
    parts = list(dict.fromkeys(filter(None, parts)))
    return ("; " if any(", " in part for part in parts) else ", ").join(parts)
