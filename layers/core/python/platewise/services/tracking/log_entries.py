"""From a request to log something to the entry with its figures."""

import datetime as dt
from dataclasses import replace
from typing import Any

from platewise.data.micronutrients import known_in
from platewise.domain.errors import InvalidError, NotFoundError
from platewise.domain.food.recipes import Dish
from platewise.domain.food.units import GRAMS_A_POUND, GRAMS_AN_OUNCE, ML_A_CUP
from platewise.domain.meals.plan import Totals
from platewise.domain.people.profile import Profile
from platewise.domain.text import listed, normalise, spoken
from platewise.domain.tracking.agenda import meals_on
from platewise.domain.tracking.entries import MACROS, Entry, LogRequest, Performed
from platewise.domain.tracking.loggable import Loggable
from platewise.domain.tracking.measurements import checked
from platewise.domain.training.exercises import exercise_named
from platewise.language.food.loggables import common_loggables
from platewise.services.context import Context
from platewise.services.food.catalogue import catalogue_of
from platewise.services.meals.gate import safe_plan
from platewise.services.meals.plans import active_plan_on
from platewise.services.tracking.loggables import loggable_with_id
from platewise.services.tracking.saved_meals import saved_meal
from platewise.services.training.library import exercises_of

_MASSES = {"g": 1.0, "kg": 1000.0, "oz": GRAMS_AN_OUNCE, "lb": GRAMS_A_POUND}
_UNIT_NAMES = {
    "gram": "g",
    "ounce": "oz",
    "pound": "lb",
    "lbs": "lb",
    "teaspoon": "tsp",
    "tablespoon": "tbsp",
    "piece": "each",
    "medium": "each",
}
_MOST_GRAMS = 5_000
Fields = dict[str, Any]


def entry_for(
    ctx: Context, user_id: str, profile: Profile, request: LogRequest, entry_id: str
) -> Entry:
    now = ctx.clock.now()
    date = request.date or profile.date_at(now)
    fields = dict(request) | {"id": entry_id, "date": date, "logged_at": now}
    if request.kind == "workout":
        fields["exercises"] = _performed(ctx, user_id, request.exercises or ())
    elif request.measure and request.value is not None:
        fields["value"], fields["unit"] = checked(
            request.measure, request.value, request.unit, profile.units
        )
    elif request.source == "kcal":
        fields["totals"] = Totals(**{name: fields[name] or 0 for name in ("kcal", *MACROS)})
    elif request.source:
        if request.food_id:
            fields |= _food(ctx, user_id, request.food_id, request)
        elif request.saved_meal_id:
            meal = saved_meal(ctx, user_id, request.saved_meal_id)
            portion = request.portion_multiplier or 1
            fields |= _weighed(meal.loggable, portion * meal.grams) | {
                "portion_multiplier": portion
            }
        elif request.recipe_id:
            fields |= _recipe(ctx, user_id, request.recipe_id, request.portion_multiplier or 1)
        else:
            fields |= _meal(ctx, user_id, request, date)
        fields |= {name: getattr(fields["totals"], name) for name in ("kcal", *MACROS)}
        fields["name"] = request.name or fields["name"]
    try:
        return Entry(**fields)
    except ValueError:
        raise InvalidError("invalid_field", "That is more than one entry can hold.") from None


def _performed(ctx: Context, user_id: str, done: tuple[Performed, ...]) -> tuple[Performed, ...]:
    """By the library's ids, each once."""
    merged: dict[str, Performed] = {}
    library = exercises_of(ctx, user_id) if done else {}
    for one in done:
        exercise = exercise_named(library, one.id)
        earlier = merged[exercise.id].sets if exercise.id in merged else ()
        if len(earlier + one.sets) > 30:
            raise InvalidError("invalid_field", f"{exercise.name}: sets must be from 1 to 30.")
        merged[exercise.id] = Performed(id=exercise.id, name=exercise.name, sets=earlier + one.sets)
    return tuple(merged.values())


def _food(ctx: Context, user_id: str, name: str, request: LogRequest) -> Fields:
    if (food := loggable_with_id(ctx, user_id, name)) is None:
        raise InvalidError("unknown_food", f"'{name[:60]}' is not a known food. Log its kcal.")
    if food.source == "catalogue" and not request.grams and request.unit not in food.portions:
        twin = common_loggables()[food.id]  # it has the portions that the search shows
        food = replace(food, portions=twin.portions, usual=twin.usual)
    amount = None if request.grams else request.amount or 1
    grams = request.grams or (amount or 1) * _grams_in(food, request.unit or "each")
    if grams > _MOST_GRAMS:
        raise InvalidError("invalid_field", f"amount: that is over 5 kg (11 lb) of {food.name}.")
    return {"food_id": food.id, "amount": amount, "grams": grams} | _weighed(food, grams)


def _weighed(food: Loggable, grams: float) -> Fields:
    return {"name": food.name, "totals": food.totals(grams), "nutrients": food.known(grams)}


def _grams_in(food: Loggable, unit: str) -> float:
    known = {**_MASSES, **food.portions}
    if "cup" in known or food.drink:
        is_exact = food.source == "catalogue" and "cup" in known
        known["ml"] = known["cup"] / ML_A_CUP if is_exact else 1
    known.setdefault("serving", food.usual)
    key = normalise(unit)
    if grams := known.get(unit) or known.get(key) or known.get(_UNIT_NAMES.get(key, key)):
        return grams
    raise InvalidError("unknown_unit", f"unit: give {food.name} in {listed(known, 'or')}.")


def _recipe(ctx: Context, user_id: str, recipe_id: str, portion: float) -> Fields:
    dish = catalogue_of(ctx, user_id).dishes.get(recipe_id)
    if dish is None:
        raise NotFoundError("recipe_not_found", "There is no recipe with that id.")
    return {"name": dish.name, **_served(dish, portion)}


def _served(dish: Dish, portion: float) -> Fields:
    totals, nutrients = Totals.of(dish, portion, 0), known_in(dish, portion)
    return {"portion_multiplier": portion, "totals": totals, "nutrients": nutrients}


def _meal(ctx: Context, user_id: str, request: LogRequest, date: dt.date) -> Fields:
    planned_on = date
    if request.meal_id:
        try:
            planned_on = dt.date.fromisoformat(request.meal_id[:10])
        except ValueError:
            raise NotFoundError("meal_not_found", "You have no meal with that id.") from None
    if request.plan_id:
        plan = safe_plan(ctx, user_id, request.plan_id)
    elif planned_on.year >= 2000 and (active := active_plan_on(ctx, user_id, planned_on)):
        plan = active
    else:
        raise NotFoundError("meal_not_found", f"You have no plan for {planned_on}.")
    in_slot = (m for m in meals_on(plan, date) if m.meal_slot == request.meal_slot)
    meal = plan.find(request.meal_id)[1] if request.meal_id else next(in_slot, None)
    if meal is None:
        slot = spoken(request.meal_slot or "meal")
        raise NotFoundError("meal_not_found", f"You have no {slot} planned on {date}.")
    portion = request.portion_multiplier or meal.portion_multiplier
    return {
        "plan_id": plan.id,
        "meal_id": meal.id,
        "dish_id": meal.recipe_id,
        "meal_slot": meal.meal_slot,
        "name": meal.name,
        **_served(plan.dish(meal), portion),
    }
