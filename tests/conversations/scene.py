"""The moment at which every conversation happens, and a stack that runs at it."""

import datetime as dt
import time
import uuid
from contextlib import contextmanager
from unittest.mock import patch

NOW = dt.datetime(2026, 3, 11, 12, 30, tzinfo=dt.UTC)
THIS_WEEK, NEXT_WEEK = "2026-03-09", "2026-03-16"
WORKOUT_DAYS = ["monday", "wednesday", "friday"]
MEAL_TIMES = {
    "breakfast": "07:30", "second_snack": "10:30", "lunch": "12:30", "snack": "16:00",
    "dinner": "19:00", "third_snack": "21:00",
}  # fmt: skip
WORKFLOW_SECONDS = 60


@contextmanager
def running_stack(variables=None):
    """The product reads the time from one class, so tokens and moto can keep the real clock."""
    from platewise.adapters.clock import SystemClock
    from platewise_infra.cli.terminal import logs_aside
    from platewise_infra.local.stack import LocalStack

    offset = NOW - dt.datetime.now(dt.UTC)
    moved = patch.object(SystemClock, "now", lambda _: dt.datetime.now(dt.UTC) + offset)
    with moved, logs_aside(), LocalStack(variables=variables) as stack:
        yield stack


@contextmanager
def new_user(stack):
    """Deleted afterwards, so that the table stays small."""
    with stack.client(f"person-{uuid.uuid4()}") as api:
        api.base_url = api.base_url.join("/api/v1")
        yield api
        api.delete("/account").raise_for_status()


def get(api, path, **query):
    return api.get(path, params=query).raise_for_status().json()


def every(api, path):
    """The items of all pages."""
    page = get(api, path)
    items = page["items"]
    while page.get("nextCursor"):
        page = get(api, path, cursor=page["nextCursor"])
        items += page["items"]
    return items


def finished(api, run):
    """The run once it has ended or has a question."""
    deadline = time.monotonic() + WORKFLOW_SECONDS
    while run["status"] == "running":
        if time.monotonic() > deadline:
            raise TimeoutError(f"A {run['kind']} run took over {WORKFLOW_SECONDS} s.")
        time.sleep(0.05)
        run = get(api, f"/runs/{run['id']}")
    return run


def wait_for_workflows(api):
    """A reply does not carry every run that it starts: a new allergy's refill, for one."""
    for run in get(api, "/runs", limit=4)["items"]:
        if run["kind"] != "chat":
            finished(api, run)


def sign_up_with_plan(api, profile, seed):
    api.put("/profile", json={"workoutDays": WORKOUT_DAYS} | profile).raise_for_status()
    response = api.post("/plans", json={"weekStartDate": THIS_WEEK, "seed": seed})
    run = finished(api, response.raise_for_status().json()["run"])
    if run["question"]:  # a tight profile makes the planner doubt its best week
        accept = {"optionId": run["question"]["options"][0]["id"]}
        response = api.post(f"/runs/{run['id']}/answer", json=accept)
        run = finished(api, response.raise_for_status().json()["run"])
    if run["status"] != "succeeded":
        raise RuntimeError(f"The first week was not planned: its run is {run['status']}.")
