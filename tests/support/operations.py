"""What a person does from day to day, for a user whose `plan` starts today."""

import datetime as dt
import time

from tests.support.history import today
from tests.support.people import meals, ok


def operations(plan, name="Ann"):
    """By name, each as its method, its path under /api/v1 and its body.

    The person's `name` is in their open question, whose topic would otherwise be remembered.
    """
    path, meal = f"/plans/{plan['id']}", meals(plan)[-2]["id"]
    next_week = str(today() + dt.timedelta(weeks=1))

    def action(kind, text=None, **target):
        body = {"actionContext": {"type": kind, **target}, "reasonText": text}
        return "POST", f"{path}/actions", body

    def chat(message):
        return "POST", "/chat", {"message": message}

    def log(kind, **fields):
        return "POST", "/log", {"kind": kind, **fields}

    return {
        "make a plan": ("POST", "/plans", {"weekStartDate": next_week, "seed": 2}),
        "swap a meal": action("swap_meal", "Something quicker, please", planMealId=meal),
        "swap the week": action("swap_week", "Make it cheaper, with no mushrooms"),
        "lock a meal": action("lock_meal", planMealId=meal),
        "chat: today's meals": chat("What am I eating today?"),
        "chat: progress": chat("How am I doing this week?"),
        "chat: open question": chat(f"What goes well with roast carrots in winter? {name}"),
        "log food": log("food", foodId="banana", grams=120),
        "log weight": log("weight", weightKg=77.8),
        "log a workout": log(
            "workout", exercises=[{"id": "goblet squat", "sets": 3, "reps": 9, "loadKg": 16}]
        ),
        "read today": ("GET", "/today", None),
        "read the plan": ("GET", path, None),
        "read the shopping list": ("GET", f"{path}/shopping-list", None),
        "read the calendar": ("GET", f"{path}/calendar.ics", None),
        "read progress": ("GET", "/progress", None),
        "read the training week": ("GET", "/training/week", None),
        "list plans": ("GET", "/plans?limit=10", None),
        "list runs": ("GET", "/runs?limit=10", None),
        "list the log": ("GET", "/log?limit=10", None),
        "list the chat": ("GET", "/chat/history?limit=10", None),
        "list recipes": ("GET", "/recipes?limit=10", None),
        "change the profile": ("PATCH", "/profile", {"maxDifficulty": "hard"}),
    }


def perform(api, operation):
    method, path, body = operation
    response = api.request(method, api.base_url.join(f"/api/v1{path}"), json=body)
    if response.status_code == 202:  # the run outlasted the request's wait
        run = response.json()["run"]
        while run["status"] == "running":
            time.sleep(1)
            response = api.get(api.base_url.join(f"/api/v1/runs/{run['id']}"))
            run = ok(response)
        assert run["status"] == "succeeded", f"{method} {path}: {response.text}"
    assert response.status_code in (200, 201), f"{method} {path}: {response.text}"
    return response
