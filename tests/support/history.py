"""Years of a user's data, made by living one week through the API and repeating its records."""

import datetime as dt
import re
import zlib

from platewise.adapters import aws
from platewise.adapters.clock import SystemClock
from platewise.adapters.dynamodb import items
from platewise_infra.local import moto_patches
from tests.support.actions import act
from tests.support.people import make_plan, meals, ok, sign_up

_DATE = re.compile(r"20\d\d-\d\d-\d\d")
_ID = re.compile(r"(?<![0-9a-f])0[0-9a-f]{13}(?=[0-9a-f]{10})")  # begins with its microsecond
_WEEK = dt.timedelta(weeks=1)


def today():
    return SystemClock().now().date()


def a_later_sunday():
    """Noon on a day when everyone is due a week that they have not planned."""
    sunday = today() + dt.timedelta(days=20 - today().weekday())
    return dt.datetime.combine(sunday, dt.time(12), dt.UTC)


def live_a_week(api):
    """A plan from today with two changes, 14 chats, and the last week's log. Returns the plan."""
    sign_up(api, workoutDays=["monday", "thursday"])
    plan = make_plan(api, str(today()), seed=1)
    for meal in meals(plan)[-2:]:
        ok(act(api, plan, "swap_meal", meal["id"]))
    for ago in range(7):
        date = str(today() - dt.timedelta(ago))
        entries = [
            {"kind": "weight", "weightKg": 78},
            {"kind": "food", "kcal": 1600},
            {"kind": "water", "ml": 500},
        ]
        if ago in (1, 4):
            lift = {"id": "goblet squat", "sets": 3, "reps": 8, "loadKg": 16}
            entries.append({"kind": "workout", "exercises": [lift]})
        for entry in entries:
            ok(api.post("/api/v1/log", json=entry | {"date": date}), 201)
        for message in ("What am I eating today?", "How much water should I drink?"):
            ok(api.post("/api/v1/chat", json={"message": message}))
    return plan


def items_of(stack, user_id):
    pages = aws.client("dynamodb").get_paginator("query")
    found = pages.paginate(
        TableName=stack.names.table,
        KeyConditionExpression="pk = :pk",
        ExpressionAttributeValues={":pk": items.partition(user_id)},
    )
    return found.build_full_result()["Items"]


def repeated(week, user_id, weeks):
    """The items as another user's, and those keyed by a date or an id for each earlier week too."""
    now = SystemClock().now()
    for item in week:
        body = items.body_of(item).decode().replace(items.user_of(item), user_id)
        key = item["sk"]["S"]
        for ago in range(weeks if _moved(key, _WEEK) != key else 1):
            back = ago * _WEEK
            copy = item | {"pk": items.partition(user_id), "sk": {"S": _moved(key, back)}}
            if "expiresAt" in item:
                expires = int(item["expiresAt"]["N"]) - int(back.total_seconds())
                copy["expiresAt"] = {"N": str(expires)}
            if not items.is_live(copy, now):
                break
            if ago:
                copy = {name: value for name, value in copy.items() if not name.startswith("due")}
            yield copy | {"body": {"B": zlib.compress(_moved(body, back).encode())}}


def load(stack, history):
    moto_patches.load_items(stack.names.table, history)


def _moved(text, back):
    microseconds = back // dt.timedelta(microseconds=1)
    text = _DATE.sub(lambda date: str(dt.date.fromisoformat(date[0]) - back), text)
    return _ID.sub(lambda made: f"{int(made[0], 16) - microseconds:014x}", text)
