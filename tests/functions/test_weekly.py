import datetime as dt
import threading
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from types import SimpleNamespace

import pytest

from platewise.domain.limits import STALL_RESUMES, WEEKLY_STARTS_A_SECOND, WEEKLY_WORKERS
from platewise.domain.people.due import weekly_run_id
from platewise.services.people.next_plan_due import NEXT_WEEK
from platewise.services.runs import weekly_plans as weekly
from platewise.services.runs.lifecycle import await_run
from platewise.services.runs.sweeper import sweep
from platewise.services.runs.weekly_plans import DueUser, plan_due_week, queue_due_users
from platewise_functions.scheduled import weekly_plan
from platewise_infra.local.ticker import ticking
from tests.support.people import make_plan, meals, ok, sign_up
from tests.support.policies import under_policies
from tests.support.samples import RUN_ID, change_run, store_run
from tests.support.sound_plans import assert_sound
from tests.support.ticks import (
    FRIDAY_NIGHT,
    SATURDAY_NIGHT,
    WEEK,
    own_stack,
    plans,
    runs,
    tick,
    weeks,
)

SATURDAY = dt.datetime.fromisoformat(SATURDAY_NIGHT)


@pytest.fixture
def own():
    with own_stack() as (stack, ctx), under_policies(stack) as denied:
        yield stack, ctx
    assert denied == []


def joined(stack, name="sam", **fields):
    api = stack.client(name)
    sign_up(api, **fields)
    return api


def test_each_week_is_planned_once_when_it_is_due_with_new_dinners(own):
    stack, ctx = own
    api, opted_out = joined(stack), joined(stack, "kim", autoPlan=False)
    assert tick(stack, FRIDAY_NIGHT)["runs"] == {}
    counts = tick(stack)
    assert (counts["weeklyTick"]["queued"], counts["runs"]) == (1, {"succeeded": 1})
    for again in (SATURDAY_NIGHT, "2058-01-08T09:00:00Z", "2058-01-11T23:00:00Z"):
        assert tick(stack, again)["weeklyTick"]["queued"] == 0
    tick(stack, "2058-01-12T23:00:00Z")

    second, first = plans(api)
    assert (first["weekStartDate"], second["weekStartDate"]) == (WEEK, "2058-01-14")
    assert first["status"] == second["status"] == "active"
    assert_sound(ctx, api, second)
    old, new = (
        {meal["recipeId"] for meal in meals(plan) if meal["mealSlot"] == "dinner"}
        for plan in (first, second)
    )
    assert not old & new
    assert plans(opted_out) == []


@pytest.mark.parametrize(
    ("now", "planned"),
    [
        ("2058-01-06T12:00:00Z", [WEEK]),
        ("2058-01-10T23:00:00Z", [WEEK]),
        ("2058-01-11T01:00:00Z", []),
    ],
)
def test_missed_ticks_are_caught_up_only_while_most_of_the_week_is_ahead(own, now, planned):
    api = joined(own[0])
    tick(own[0], now)
    assert weeks(api) == planned


def test_the_due_day_follows_the_profile(own):
    stack, _ = own
    east, west, late, off, gone = (joined(stack, name) for name in "abcde")
    ok(east.patch("/api/v1/profile", json={"timeZone": "Pacific/Kiritimati"}))
    ok(west.patch("/api/v1/profile", json={"timeZone": "Pacific/Pago_Pago"}))
    ok(late.patch("/api/v1/profile", json={"weekStartsOn": "wednesday"}))
    ok(off.patch("/api/v1/profile", json={"autoPlan": False}))
    gone.delete("/api/v1/account").raise_for_status()
    tick(stack, "2058-01-05T09:30:00Z")  # Saturday night in the east, Friday night in the west
    assert [weeks(api) for api in (east, west, late, off)] == [[WEEK], [], ["2058-01-02"], []]

    ok(east.patch("/api/v1/profile", json={"timeZone": "Pacific/Pago_Pago"}))
    ok(off.patch("/api/v1/profile", json={"autoPlan": True}))
    assert tick(stack, "2058-01-06T10:30:00Z")["weeklyTick"]["queued"] == 2
    assert [weeks(api) for api in (east, west, off)] == [[WEEK]] * 3


def test_someone_who_joins_on_the_eve_of_their_week_gets_it_an_hour_later(own):
    stack, ctx = own
    now = ctx.clock.now()
    tomorrow = (now + dt.timedelta(days=1)).date()
    api = joined(stack, weekStartsOn=f"{tomorrow:%A}")
    assert tick(stack, None)["weeklyTick"]["queued"] == 0
    tick(stack, (now + dt.timedelta(minutes=65)).isoformat())
    assert weeks(api) == [str(tomorrow)]


@pytest.mark.parametrize("start", [WEEK, "2058-01-06"])
def test_a_plan_that_the_user_made_is_left_alone(own, start):
    api = joined(own[0])
    made = make_plan(api, start)
    tick(own[0])
    assert plans(api) == [made]


def test_a_message_delivered_many_times_at_once_makes_one_plan(own):
    stack, ctx = own
    api, together = joined(stack), threading.Barrier(6)

    def deliver(_):
        together.wait()
        plan_due_week(ctx, DueUser(user_id=api.user_id, now=SATURDAY))

    with ThreadPoolExecutor(6) as pool:
        list(pool.map(deliver, range(6)))
        list(pool.map(lambda _: tick(stack), range(3)))
    (run,) = runs(api)
    assert run["id"] == weekly_run_id(api.user_id, dt.date.fromisoformat(WEEK))
    assert (run["status"], weeks(api)) == ("succeeded", [WEEK])


def test_one_users_failure_stops_no_other_and_ends_in_the_dead_letter_queue(own, monkeypatch):
    stack, _ = own
    unlucky, other = joined(stack), joined(stack, "kim")
    child = joined(stack, "child", age=15)

    def failing(ctx, message):
        if message.user_id == unlucky.user_id:
            raise RuntimeError
        plan_due_week(ctx, message)

    with monkeypatch.context() as patch:
        patch.setattr(weekly_plan, "plan_due_week", failing)
        assert tick(stack)["messages"] == {"handled": 2, "failed": 5, "deadLetters": 1}
    assert [weeks(api) for api in (unlucky, other, child)] == [[], [WEEK], []]
    assert tick(stack)["weeklyTick"]["queued"] == 1
    assert weeks(unlucky) == [WEEK]


def test_a_week_that_does_not_fit_asks_and_is_kept_as_a_draft_though_the_server_restarts(tmp_path):
    with own_stack(tmp_path) as (stack, _):
        joined(stack, weeklyBudget=10, emailPlans=True)
        assert tick(stack)["runs"] == {"waiting": 1}
    with own_stack(tmp_path) as (stack, _), under_policies(stack) as denied:
        api = stack.client("sam")
        tick(stack, "2058-01-07T22:59:00Z")
        assert ([run["status"] for run in runs(api)], plans(api)) == (["waiting"], [])
        assert tick(stack, "2058-01-07T23:00:00Z")["sweeper"]["expired"] == 1
        assert [plan["status"] for plan in plans(api)] == ["draft"]
    assert denied == []
    assert not (tmp_path / "mail").exists()


class StoppedClock:
    """Moves only when slept on."""

    def __init__(self, clock):
        self.now, self.seconds = clock.now, 0.0

    def monotonic(self):
        return self.seconds

    def sleep(self, seconds):
        self.seconds += seconds


def test_a_tick_that_runs_out_of_time_goes_on_in_the_next_once_the_queue_has_room(own):
    stack, ctx = own
    people = {joined(stack, f"user {n}").user_id for n in range(12)}
    clock, sent, started = StoppedClock(ctx.clock), [], []
    workflows = SimpleNamespace(start=lambda user_id, *_: started.append((user_id, clock.seconds)))
    ctx = replace(ctx, clock=clock, workflows=workflows)

    def send(bodies):
        clock.sleep(1)
        sent.extend(bodies)
        return len(bodies)

    def fire(waiting=0):
        queue = SimpleNamespace(send=send, waiting=lambda: waiting)
        counts = queue_due_users(ctx.for_request(1), queue, SATURDAY)
        records = [{"messageId": "m", "body": sent.pop()} for _ in range(len(sent))]
        weekly_plan.handle_batch(ctx.for_request(60), {"Records": records})
        return counts.queued, counts.finished

    assert [fire(), fire(weekly.BACKLOG + 1), fire()] == [(10, False), (0, False), (2, True)]
    assert sorted(user_id for user_id, _ in started) == sorted(people)
    rate_of_one_worker = 9 / (started[9][1] - started[0][1])
    assert rate_of_one_worker * WEEKLY_WORKERS == pytest.approx(WEEKLY_STARTS_A_SECOND)


def test_a_bad_message_fails_alone(ctx, api):
    good = DueUser(user_id=api.user_id, now=SATURDAY).model_dump_json()
    records = [{"messageId": "bad", "body": "{"}, {"messageId": "good", "body": good}]
    answer = weekly_plan.handle_batch(ctx, {"Records": records})
    assert answer == {"batchItemFailures": [{"itemIdentifier": "bad"}]}
    assert ctx.store.get(api.user_id, NEXT_WEEK) is None


def test_the_sweeper_resumes_a_stalled_run_and_leaves_a_recent_one(own):
    stack, ctx = own
    api = joined(stack, autoPlan=False)
    store_run(ctx, api.user_id)
    assert tick(stack, None)["sweeper"] == {"finished": True}
    assert tick(stack)["runs"] == {"succeeded": 1}
    assert_sound(ctx, api, *plans(api))


def test_a_run_that_keeps_stalling_is_failed_and_a_chat_never_enters_the_workflow(own):
    stack, ctx = own
    api, chatting, attempts = joined(stack), joined(stack, "kim"), []
    for user in (api, chatting):
        store_run(ctx, user.user_id)
    change_run(ctx, chatting, kind="chat", step="tools", generation=None)
    lost = SimpleNamespace(start=lambda user_id, _, attempt, step: attempts.append(attempt))
    for _ in range(STALL_RESUMES + 2):
        sweep(replace(ctx, workflows=lost), SATURDAY)
    assert attempts == [2, 3, 4]
    assert await_run(ctx, api.user_id, RUN_ID).run.error.code == "run_stalled"


@pytest.mark.parametrize(
    "body", [[], {"now": "soon"}, {"now": 5}, {"now": "9999-12-31"}, {"when": SATURDAY_NIGHT}]
)
def test_a_tick_with_no_usable_time_is_refused(api, body):
    assert ok(api.post("/local/tick", json=body), 422)["code"] == "invalid_request"


def test_the_local_clock_goes_on_ticking_after_a_failure():
    ticks = threading.Semaphore(0)

    def failing(_):
        ticks.release()
        raise RuntimeError

    with ticking(failing, 0.01):
        assert ticks.acquire(timeout=30)
        assert ticks.acquire(timeout=30)
