"""A profile's fields, each with a label and its value in the person's units."""

from collections.abc import Callable, Mapping
from typing import Any, get_args

from platewise.domain.food.units import body_weight, drink, money
from platewise.domain.people.health import CONDITIONS, phrase
from platewise.domain.people.profile import Equipment
from platewise.domain.people.schedule import USUAL_TIMES
from platewise.domain.people.typed import CM_AN_INCH
from platewise.domain.people.weights_owned import Loads
from platewise.domain.text import listed, spoken
from platewise.services.chat.household_wording import (
    day_target_text,
    days_text,
    each,
    entry_text,
    limits_text,
    member_text,
)
from platewise.services.chat.wording import counted

Values = Mapping[str, Any]  # a profile, or as much of one as is known

HIDDEN_WITH_NUMBERS = (
    "weight_kg",
    "goal_weight_kg",
    "calorie_target",
    "protein_target",
    "goal",
    "day_targets",
)
LABELS = {
    "goal": "goal", "goal_weight_kg": "goal weight", "age": "age", "sex": "sex",
    "height_cm": "height", "weight_kg": "weight", "activity": "activity",
    "fitness_level": "fitness level", "health": "health conditions", "trimester": "trimester",
    "medicines": "medicines", "equipment": "equipment", "injuries": "injuries", "diet_type": "diet",
    "allergens": "allergies", "avoid_ingredients": "foods to avoid",
    "kosher_wait_hours": "wait after meat", "calorie_target": "calorie target",
    "protein_target": "protein target", "weekly_budget": "weekly budget",
    "cooking_style": "cooking style", "extra_servings": "extra servings",
    "weeknight_minutes": "weeknight cooking time", "max_difficulty": "hardest recipes",
    "max_repeats": "limit on repeats", "favourites": "favourites", "meal_slots": "meals",
    "meal_times": "meal times", "time_zone": "time zone", "workout_days": "workout days",
    "workout_time": "workout time", "workout_minutes": "workout length",
    "workout_times": "other workout times",
    "water_target_ml": "water target", "water_reminders": "water reminders",
    "supplements": "supplements", "supplement_interest": "supplement suggestions",
    "units": "units", "currency": "currency", "prices": "own prices",
    "week_starts_on": "first day of the week", "day_starts_at": "start of the day",
    "auto_plan": "automatic planning", "email_plans": "plans by email",
    "cuisines": "cuisines", "cuisines_only": "keeping to those cuisines", "taste": "taste",
    "kid_friendly": "dinners that children eat", "kitchen": "kitchen",
    "disliked_recipes": "dishes never to plan", "household": "household", "routine": "routine",
    "day_targets": "targets for some days", "cook_days": "cook days", "limits": "limits",
    "region": "region", "loads": "weights", "programme": "programme",
}  # fmt: skip
_WORKED_OUT = ("calorie_target", "protein_target", "water_target_ml")
_CHOICES = {
    "goal": {"lose": "lose weight", "maintain": "maintain", "gain": "gain weight"},
    "sex": {"unspecified": "not given"},
    "activity": {"sedentary": "mostly sitting", "light": "lightly active",
                 "moderate": "moderately active"},
    "diet_type": {"omnivore": "no special diet"},
    "cooking_style": {"leftovers": "cook once and eat twice", "varied": "no leftovers",
                      "batch": "batch cooking"},
    "region": {"us": "US prices, packs and names", "uk": "UK prices, packs and names"},
    "programme": {"auto": "chosen for your days and level", "upper_lower": "upper and lower",
                  "none": "none, so you just log", "push_pull_legs": "push, pull and legs"},
    "units": {"us": "pounds and feet"},
    "equipment": {"barbell": "a barbell", "kettlebell": "a kettlebell", "bench": "a bench",
                  "pull_up_bar": "a pull-up bar"},
}  # fmt: skip


def term_label(term: str) -> str:
    """An allergen or a condition."""
    return phrase(term) if term in CONDITIONS else spoken(term)


def shown(fields: Values, known: Values) -> dict[str, Any]:
    """Without the fields that someone with an eating disorder is not shown."""
    hidden = HIDDEN_WITH_NUMBERS if "eating_disorder" in known.get("health", ()) else ()
    return {name: value for name, value in fields.items() if name not in hidden}


def _height(cm: float, known: Values) -> str:
    if known.get("units") != "us":
        return f"{cm:.0f} cm"
    return "{} ft {} in".format(*divmod(round(cm / CM_AN_INCH), 12))


def _weight(kg: float, known: Values) -> str:
    # A tenth of a kilo is stored, which would turn 158 lb into 158.1.
    units = known.get("units", "metric")
    figure, unit = body_weight(kg, units).split()
    whole = units == "us" and abs(float(figure) - round(float(figure))) < 0.15
    return f"{round(float(figure)) if whole else figure} {unit}"


def _water(ml: float, known: Values) -> str:
    return drink(ml, "us") if known.get("units") == "us" else f"{round(ml / 1000, 2):g} litres"


def _household(extra: Mapping[str, float], _: Values) -> str:
    most = max(extra.values(), default=0)
    servings = f"{counted(most, 'extra serving')} at {listed(map(spoken, extra))}"
    return servings if most else "no extra servings"


def _zone(zone: str, _: Values) -> str:
    if zone.startswith("Etc/GMT"):
        return "UTC" + zone[7:].translate(str.maketrans("+-", "-+"))
    return f"{spoken(zone.rpartition('/')[2])} time" if "/" in zone else zone


def _meals(slots: Any, known: Values) -> str:
    times = USUAL_TIMES | dict(known.get("meal_times", {}))
    in_order = sorted(slots, key=times.__getitem__)
    meals = (f"{'a snack' if 'snack' in slot else slot} at {times[slot]}" for slot in in_order)
    return listed(meals) or "the usual"


def _money(amount: float, known: Values) -> str:
    return money(amount, known.get("currency", "$")).replace(".00", "")


def _prices(prices: Mapping[str, float], known: Values) -> str:
    each = (f"{spoken(food)} at {_money(price, known)}" for food, price in prices.items())
    return listed(each) or "none"


def _routine(entries: Any, known: Values) -> str:
    hidden = {"kcal": None} if "eating_disorder" in known.get("health", ()) else {}
    return each(entry_text(dict(one) | hidden, known.get("recipe_names", {})) for one in entries)


def _with(unit: str) -> Callable[[Any, Values], str]:
    return lambda value, _: f"{value:,g} {unit}"


def _loads(value: Any, _: Values) -> str:
    loads = Loads.model_validate(value)
    dumbbells = loads.dumbbells and f"dumbbells of {listed(loads.dumbbells)}"
    step = loads.barbell_step and f"barbell steps of {loads.barbell_step}"
    return "; ".join(part for part in (dumbbells, step) if part) or "as in a usual gym"


_TEXTS: dict[str, Callable[[Any, Values], str]] = {
    "height_cm": _height, "weight_kg": _weight, "goal_weight_kg": _weight,
    "water_target_ml": _water, "extra_servings": _household, "time_zone": _zone,
    "meal_slots": _meals, "meal_times": _meals, "weekly_budget": _money, "prices": _prices,
    "calorie_target": _with("kcal"), "protein_target": _with("g"),
    "weeknight_minutes": _with("minutes"), "workout_minutes": _with("minutes"),
    "kosher_wait_hours": _with("h"), "max_repeats": _with("a week"),
    "household": lambda members, _: each(map(member_text, members)),
    "routine": _routine, "cook_days": lambda days, _: days_text(days),
    "day_targets": lambda targets, _: each(map(day_target_text, targets)),
    "workout_times": lambda at, _: listed(f"{at[day]} on {day.title()}s" for day in at) or "none",
    "limits": lambda limits, _: limits_text(limits), "loads": _loads,
}  # fmt: skip


def value_text(name: str, value: Any, known: Values) -> str:
    if value is None:
        return "worked out for you" if name in _WORKED_OUT else "none"
    if name in _TEXTS:
        return _TEXTS[name](value, known)
    if isinstance(value, bool):
        return "on" if value else "off"
    if name == "equipment" and set(value) == set(get_args(Equipment)):
        return "a full gym"
    if isinstance(value, list | tuple):
        return listed(value_text(name, one, known) for one in value) or "none"
    if name in ("workout_days", "week_starts_on", "cuisines"):
        return spoken(str(value)).title()
    text = term_label(value) if name == "health" else spoken(str(value))
    return _CHOICES.get(name, {}).get(value, text)
