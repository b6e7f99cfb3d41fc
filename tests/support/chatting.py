"""Talking to the general agent through the API."""

import time

from platewise.adapters.clock import SystemClock
from tests.support.people import meals, ok, sign_up

TRAINING = {"workoutDays": ["monday", "thursday"], "equipment": ["dumbbells", "bench"]}


def say(api, message, **headers):
    return ok(api.post("/api/v1/chat", json={"message": message}, headers=headers))


def send(api, name, **arguments):
    return api.post(f"/api/v1/commands/{name}", json=arguments)


def command(api, name, **arguments):
    return ok(send(api, name, **arguments))


def asks(reply):
    """The kind of its question, if it has one."""
    question = reply["run"] and reply["run"]["question"]
    return question["kind"] if question else None


def agreeing(api, message):
    """Says it, and yes if it is shown first."""
    reply = say(api, message)
    return say(api, "yes") if asks(reply) == "confirm" else reply


def stored_profile(api):
    return ok(api.get("/api/v1/profile"))


def menu(api):
    """Each meal's recipe in the active plans, once no workflow is running."""
    deadline = time.monotonic() + 60
    while any(run["status"] == "running" for run in ok(api.get("/api/v1/runs"))["items"]):
        assert time.monotonic() < deadline
        time.sleep(0.05)
    active = [one for one in ok(api.get("/api/v1/plans"))["items"] if one["status"] == "active"]
    plans = (ok(api.get(f"/api/v1/plans/{one['id']}")) for one in active)
    return {meal["id"]: meal["recipeId"] for plan in plans for meal in meals(plan)}


def differing(before, after):
    return {key for key in before | after if before.get(key) != after.get(key)}


def everything(api):
    """All that a message can change, but for the shopping list's ticks."""
    return {
        "menu": menu(api),
        "profile": stored_profile(api),
        "log": entries(api),
        "pantry": ok(api.get("/api/v1/pantry"))["items"],
        "training": ok(api.get("/api/v1/training/week"))["workouts"],
    }


def entries(api, **query):
    """Oldest first."""
    return ok(api.get("/api/v1/log", params=query))["items"][::-1]


def today(api):
    return ok(api.get("/api/v1/today"))


def with_a_plan(api, **fields):
    """Signs up with a week that starts today, and returns its plan."""
    weekday = f"{SystemClock().now():%A}"
    sign_up(api, weekStartsOn=weekday, **fields)
    return ok(api.post("/api/v1/plans", json={}), 201)["plan"]
