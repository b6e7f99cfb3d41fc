"""Talking to the general agent through the API."""

import datetime as dt

from tests.support.people import ok, sign_up

TRAINING = {"workoutDays": ["monday", "thursday"], "equipment": ["dumbbells", "bench"]}


def say(api, message, **headers):
    return ok(api.post("/api/v1/chat", json={"message": message}, headers=headers))


def entries(api, **query):
    """Oldest first."""
    return ok(api.get("/api/v1/log", params=query))["items"][::-1]


def today(api):
    return ok(api.get("/api/v1/today"))


def with_a_plan(api, **fields):
    """Signs up with a week that starts today, and returns its plan."""
    weekday = f"{dt.datetime.now(dt.UTC):%A}"
    sign_up(api, weekStartsOn=weekday, **fields)
    return ok(api.post("/api/v1/plans", json={}), 201)["plan"]
