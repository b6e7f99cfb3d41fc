import json
import sqlite3
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress

import httpx

from tests.e2e.commands import serving, signed_in
from tests.support.actions import DINNER, read
from tests.support.people import BODY, MONDAY, ok
from tests.support.sound_plans import assert_sound
from tests.support.ticks import SATURDAY_NIGHT, WEEK, mails, own_stack, plans, runs, tick

USERS = [f"user {n}" for n in range(6)]


def runs_begun(folder):
    """How many users have a run in the journal."""
    with closing(sqlite3.connect(folder / "journal.sqlite")) as journal:
        keys = [json.loads(key) for (key,) in journal.execute("SELECT key FROM items")]
    return len({key["pk"]["S"] for key in keys if key["sk"]["S"].startswith("RUN#")})


def test_kill_9_in_the_middle_of_a_tick_swaps_and_logging_loses_and_doubles_nothing(tmp_path):
    logged, versions = [], [1]

    def until_killed(url, request):
        with suppress(httpx.TransportError), signed_in(url) as client:
            while True:
                request(client)

    def log(client):
        logged.append(ok(client.post("/log", json={"kind": "water", "ml": 10}), 201)["id"])
        time.sleep(0.05)

    def swap(client):
        body = {"actionContext": {"type": "swap_meal", "planMealId": DINNER}}
        versions.append(
            ok(client.post(f"/plans/{plan['id']}/actions", json=body))["plan"]["version"]
        )

    def fire(client):
        client.post(f"{url}/local/tick", json={"now": SATURDAY_NIGHT})

    with serving(tmp_path) as (process, url), ThreadPoolExecutor() as pool:
        for user in USERS:
            with signed_in(url, user) as client:
                ok(client.put("/profile", json=BODY | {"emailPlans": True}))
        with signed_in(url) as ann:
            ok(ann.put("/profile", json=BODY | {"autoPlan": False}))
            plan = ok(ann.post("/plans", json={"weekStartDate": MONDAY}), 201)["plan"]
        busy = [pool.submit(until_killed, url, request) for request in (log, swap, fire)]
        try:
            deadline = time.monotonic() + 120
            while not logged or runs_begun(tmp_path / "data") < len(USERS) / 2:
                assert time.monotonic() < deadline
                time.sleep(0.02)
        finally:
            process.kill()
        for work in busy:
            work.result()

    with own_stack(tmp_path / "data") as (stack, ctx):
        tick(stack)
        for api in map(stack.client, USERS):
            (week,) = plans(api)
            assert (week["weekStartDate"], len(mails(stack, api))) == (WEEK, 1)
            assert [run["status"] for run in runs(api)] == ["succeeded"]
            assert_sound(ctx, api, week)
        ann = stack.client("ann")
        entries = {entry["id"] for entry in ok(ann.get("/api/v1/log?limit=200"))["items"]}
        assert set(logged[-150:]) <= entries
        assert {run["status"] for run in runs(ann)} == {"succeeded"}
        # The swap that was under way may have been finished, once.
        plan = read(ann, plan)
        assert plan["version"] - versions[-1] in (0, 1)
        assert_sound(ctx, ann, plan)
