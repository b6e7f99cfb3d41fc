"""Spoils each call that a piece of work makes, one at a time, and checks what is left.

Each write, message and invocation is throttled, timed out after taking effect, or repeated, as the
seed chooses. A read changes nothing, so half of them fail. FAULTS=all tries every fault everywhere.
"""

import os
import random
import time
import uuid
from collections import Counter
from contextlib import suppress
from datetime import timedelta
from types import SimpleNamespace

import pytest
from botocore.exceptions import ClientError, ReadTimeoutError

from platewise.services import idempotency
from platewise.services.meals.weeks import WEEKS
from platewise.services.records import each
from platewise.services.runs import lifecycle as runs
from platewise.services.runs.sweeper import sweep
from platewise_functions.scheduled import weekly_plan
from tests.support.actions import DINNER, act, by_id, read
from tests.support.calls import intercepted
from tests.support.people import MONDAY, make_plan, ok, sign_up
from tests.support.policies import under_policies
from tests.support.sound_plans import assert_sound
from tests.support.ticks import SATURDAY_NIGHT, WEEK, mails, own_stack, plans

EVERY_FAULT = os.environ.get("FAULTS") == "all"
SEED = int(os.environ.get("FAULTS_SEED", "1"))
READS = ("GetItem", "BatchGetItem", "Query", "GetQueueAttributes")


def throttled(call, proceed):
    raise ClientError({"Error": {"Code": "ThrottlingException"}}, call.operation)


def timed_out(call, proceed):
    with suppress(ClientError):
        proceed()
    raise ReadTimeoutError(endpoint_url="aws")


def repeated(call, proceed):
    with suppress(ClientError):
        proceed()
    return proceed()


def records_in(value):
    """The kinds of record that a request names."""
    if isinstance(value, dict):
        keys = [value[name]["S"] for name in ("sk", ":first", ":shard") if name in value]
        return [key.partition("#")[0] for key in keys] or records_in(list(value.values()))
    return [k for part in value for k in records_in(part)] if isinstance(value, list) else []


class Saboteur:
    """Calls are told apart by who makes them and on what, since their order varies."""

    def __init__(self, place=None, fault=None):
        self.place, self.fault, self.struck = place, fault, False
        self.seen = Counter()

    def __call__(self, call, proceed):
        kind = (call.function, call.operation, *sorted(set(records_in(call.arguments))))
        self.seen[kind] += 1
        if (kind, self.seen[kind]) != self.place:
            return proceed()
        self.struck = True
        return self.fault(call, proceed)


def faults_for(seen, spared, chance):
    for kind, times in sorted(seen.items()):
        if kind[0] in spared and not EVERY_FAULT:
            continue
        reads = kind[1] in READS
        # How often a run is polled depends on timing.
        times = 1 if reads and "RUN" in kind and kind[0].startswith("plan_") else times
        if reads and not EVERY_FAULT:
            if chance.random() < 0.5:
                yield (kind, chance.randint(1, times)), chance.choice([throttled, timed_out])
            continue
        for nth in range(1, times + 1):
            faults = chance.sample([throttled, timed_out, repeated], 3 if EVERY_FAULT else 1)
            yield from (((kind, nth), fault) for fault in faults)


def persisting(send, status):
    """As a client would: the same key again, or a new one once it is told that the run failed."""
    key = str(uuid.uuid4())
    for _ in range(4):
        response = send({"idempotency-key": key})
        if response.status_code == status:
            return response.json()
        assert response.status_code >= 500, response.text
        if response.json().get("run"):
            key = str(uuid.uuid4())
    pytest.fail(f"Never succeeded: {response.text}")


def new_user(stack, **fields):
    api = stack.client(str(uuid.uuid4()))
    sign_up(api, **{"autoPlan": False} | fields)
    return api


class Generate:
    spared = ()  # functions that do here just what they do in a generation

    def __init__(self, stack, ctx):
        self.stack, self.ctx = stack, ctx

    def prepare(self):
        self.api = new_user(self.stack)

    def do(self):
        body = {"weekStartDate": MONDAY}
        self.answer = persisting(
            lambda headers: self.api.post("/api/v1/plans", json=body, headers=headers), 201
        )

    def check(self):
        assert plans(self.api) == [self.answer["plan"]]
        self.check_only_plan(MONDAY)

    def check_only_plan(self, start):
        (plan,) = plans(self.api)
        week = self.ctx.store.get(self.api.user_id, WEEKS, start).value
        assert (week.active_plan_id, week.plans_made) == (plan["id"], 1)
        assert_sound(self.ctx, self.api, plan)


class Swap(Generate):
    spared = ("shopping_list",)
    plan = None

    def prepare(self):
        # The same plan serves many faults, within the limit on runs.
        if self.plan is None or self.plan["version"] > 40:
            super().prepare()
            self.plan = make_plan(self.api)

    def do(self):
        self.answer = persisting(
            lambda headers: act(self.api, self.plan, "swap_meal", DINNER, headers=headers), 200
        )

    def check(self):
        before, self.plan = self.plan, read(self.api, self.plan)
        assert (self.plan, self.plan["version"]) == (self.answer["plan"], before["version"] + 1)
        assert by_id(self.plan)[DINNER]["recipeId"] != by_id(before)[DINNER]["recipeId"]
        self.check_only_plan(MONDAY)


class Tick(Generate):
    spared = ("coach", "shopping_list")

    def prepare(self):
        self.api = new_user(self.stack, autoPlan=True, emailPlans=True)

    def do(self):
        for now in (SATURDAY_NIGHT, "2058-01-06T00:00:00Z"):
            response = self.api.post("/local/tick", json={"now": now})
            assert response.status_code in (200, 503)
            if mails(self.stack, self.api):
                return

    def check(self):
        assert len(mails(self.stack, self.api)) == 1
        self.check_only_plan(WEEK)
        self.ctx.store.erase(self.api.user_id)  # moto reads the whole table for each shard


class LogEntry(Generate):
    def do(self):
        body = {"kind": "food", "date": "2026-12-01", "kcal": 550}
        self.answer = persisting(
            lambda headers: self.api.post("/api/v1/log", json=body, headers=headers), 201
        )

    def check(self):
        (entry,) = ok(self.api.get("/api/v1/log"))["items"]
        assert (entry["id"], entry["kcal"]) == (self.answer["id"], 550)
        assert ok(self.api.get("/api/v1/today?at=2026-12-01T12:00:00Z"))["eaten"]["kcal"] == 550


@pytest.fixture
def hurried(monkeypatch):
    """A stack in which the waits before a retry have already passed."""
    with own_stack() as (stack, ctx):
        retrier = "moto.stepfunctions.parser.asl.component.common.retry.retrier_decl"
        monkeypatch.setattr(f"{retrier}.time", SimpleNamespace(sleep=lambda _: None))
        monkeypatch.setattr(idempotency, "_CLAIM", timedelta(0))
        monkeypatch.setattr(weekly_plan, "_SECONDS_A_MESSAGE", 0)
        yield stack, ctx


def unfinished(ctx, user_id):
    """Runs that are stuck: those that the workflow does not end, nor the sweeper."""
    deadline = time.monotonic() + 20
    while left := [r.value for r in each(ctx, user_id, runs.RUNS) if not r.value.finished]:
        if time.monotonic() > deadline:
            break
        sweep(ctx.for_request(20), ctx.clock.now() + runs.STALLED_AFTER)
        time.sleep(0.5)
    return left


@pytest.mark.parametrize("work", [Generate, Swap, Tick, LogEntry])
def test_no_single_fault_loses_or_doubles_anything(work, hurried):
    stack, ctx = hurried
    scene = work(stack, ctx)

    def play(saboteur):
        scene.prepare()
        with intercepted(stack, saboteur), under_policies(stack) as denied:
            scene.do()
        assert (unfinished(ctx, scene.api.user_id), denied) == ([], [])
        scene.check()
        return saboteur

    faults = list(faults_for(play(Saboteur()).seen, scene.spared, random.Random(SEED)))
    assert len(faults) > 5
    print(f"{len(faults)} faults")
    for place, fault in faults:
        try:
            assert play(Saboteur(place, fault)).struck, "The call was not made"
        except BaseException as error:
            error.add_note(f"With {place} {fault.__name__}")
            raise
