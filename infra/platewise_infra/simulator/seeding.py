"""Bring a new user to the point at which a query is put. All of it goes through the API."""

import datetime as dt
from typing import Any
from urllib.parse import urlencode

from platewise.adapters.clock import SystemClock
from platewise.domain.people.onboarding import STATE_OF, Ask
from platewise.domain.people.schedule import weekday_of
from platewise.domain.text import normalise
from platewise_infra.cli.api import Api
from platewise_infra.simulator.policy import see_through
from platewise_infra.simulator.query import SimulatedQuery, personas
from platewise_infra.simulator.state import State

Json = dict[str, Any]
_LOCAL_HOUR = 13
_PLAN_SEED = 1
_FORMS: dict[Ask, tuple[str, ...]] = {
    "fitness": ("fitnessLevel", "activity"),
    "body": ("goal", "age", "sex", "heightCm", "weightKg"),
    "health": ("health",),
    "kit": ("equipment", "injuries"),
    "diet": ("dietType", "allergens"),
}


class SetupError(Exception):
    """The user could not be brought to where the query starts."""


def local_calendar(now: dt.datetime) -> tuple[dt.date, Json]:
    """Today's date, and profile fields by which it is lunchtime on the week's first day.

    So "tonight" and every weekday are in the plan whenever a batch is run, and no query
    straddles midnight.
    """
    ahead = (_LOCAL_HOUR - now.hour + 11) % 24 - 11
    today = (now + dt.timedelta(hours=ahead)).date()
    return today, {
        "timeZone": f"Etc/GMT{-ahead:+d}",  # these names have the opposite sign
        "weekStartsOn": weekday_of(today),
        "workoutDays": [weekday_of(today + dt.timedelta(days)) for days in (0, 2, 4)],
        "autoPlan": False,
    }


def dated(entry: Json, today: dt.date) -> Json:
    """A log entry with its `daysAgo` as a date."""
    rest = {name: value for name, value in entry.items() if name != "daysAgo"}
    if not isinstance(days := entry.get("daysAgo", 0), int) or abs(days) > 36_500:
        raise SetupError("daysAgo must be a whole number of days, within a century.")
    return {"date": str(today - dt.timedelta(days))} | rest


def seed(api: Api, query: SimulatedQuery) -> None:
    persona = personas()[query.persona]
    today, calendar = local_calendar(SystemClock().now())
    profile = calendar | persona.profile | query.profile
    if query.onboarding:
        _onboard_until(api, query.onboarding, {"health": [], "allergens": []} | profile)
        return
    api.call("PUT", "/profile", profile)
    if persona.has_plan:
        api.call("POST", "/plans", {"seed": _PLAN_SEED})
        run = see_through(api, set(), ()).runs[0]
        if run["status"] != "succeeded":
            raise SetupError(f"No plan was made. {run['message']}")
        if query.containing:
            _serve(api, run["planId"], query.containing)
    for entry in persona.log:
        api.call("POST", "/log", dated(entry, today))


def _has(recipe: Json, food: str) -> bool:
    return any(normalise(food) in normalise(line["name"]) for line in recipe["ingredients"])


def _serve(api: Api, plan_id: str, food: str) -> None:
    """The week differs with the day that it starts on, and must have this food on any."""
    wanted = urlencode({"q": food, "forMe": "true", "mealSlot": "dinner", "limit": 200})
    ids = [r["id"] for r in api.call("GET", f"/recipes?{wanted}")["items"] if _has(r, food)]
    meals = [m for day in api.call("GET", f"/plans/{plan_id}")["days"] for m in day["meals"]]
    if ids and not any(meal["recipeId"] in ids for meal in meals):
        dinner = next((meal for meal in meals if meal["mealSlot"] == "dinner"), meals[0])
        swap = {"type": "swap_meal", "planMealId": dinner["id"], "recipeId": ids[0]}
        api.call("POST", f"/plans/{plan_id}/actions", {"actionContext": swap})


def _onboard_until(api: Api, open_question: Ask, profile: Json) -> None:
    api.call("POST", "/onboarding")
    for ask, step in STATE_OF.items():
        if ask == open_question:
            return
        data = {name: profile[name] for name in _FORMS.get(ask, ()) if name in profile}
        api.call("POST", "/onboarding/step", {"step": step, "data": data})


def meal_meant(state: State, query: SimulatedQuery) -> str | None:
    """The id of the meal that the query names, or else of the first that has its ingredient."""
    day, slot = query.meal.split()
    named = state.week.get(day, {}).get(slot)
    if not query.containing:
        return named and str(named["id"])
    others = [meal for day in state.week.values() for meal in day["meals"]]
    for meal in filter(None, (named, *others)):
        if _has(state.recipe_at(meal["id"]), query.containing):
            return str(meal["id"])
    raise SetupError(f"No meal in the user's plan has {query.containing}.")
