"""Each limit, at its edge. A refusal is quick because it comes before the work that it spares."""

import pytest

from platewise.ports.store import Put
from platewise.services.people.model_allowance import USAGE, DailyUsage, Usage
from platewise.services.runs.lifecycle import RECENT_RUNS, RecentRuns
from tests.support.actions import DINNER, act
from tests.support.calls import intercepted
from tests.support.model_server import ModelServer, status
from tests.support.people import make_plan, ok, sign_up
from tests.support.ticks import own_stack, runs

SWAP = {"actionContext": {"type": "swap_week"}}


def refused(stack, request, code):
    """The refusal's body, and the calls to AWS that it took."""
    calls = []

    def count(call, proceed):
        if call.service != "lambda":
            calls.append(call.operation)
        return proceed()

    with intercepted(stack, count):
        return ok(request(), code), calls


@pytest.mark.parametrize(
    ("path", "body", "field"),
    [
        ("chat", {}, "message"),
        ("chat/onboarding", {}, "message"),
        ("plans/none/actions", SWAP, "reasonText"),
        ("runs/none/answer", {}, "text"),
    ],
)
def test_a_message_may_have_2000_characters(stack, api, path, body, field):
    def send(length):
        return api.post(f"/api/v1/{path}", json=body | {field: "é" * length})

    assert send(2000).status_code in (400, 404)  # refused only for want of an account
    error, calls = refused(stack, lambda: send(2001), 422)
    assert "2000" in error["detail"].replace(",", "")
    assert calls == []


@pytest.mark.parametrize("path", ["log", "plans", "chat", "onboarding/step"])
def test_a_json_body_may_have_256_kb(stack, api, path):
    def send(size):
        return api.post(f"/api/v1/{path}", content=b'{"x": 1}'.ljust(size))

    assert send(256 * 1024).status_code == 422
    error, calls = refused(stack, lambda: send(256 * 1024 + 1), 413)
    assert ("256 KB" in error["detail"], calls) == (True, [])


def test_a_user_may_start_120_runs_an_hour(stack, ctx, api):
    sign_up(api)
    recent = RecentRuns(started=(ctx.clock.now(),) * 119)
    ctx.store.commit(api.user_id, Put(RECENT_RUNS, "", recent))
    plan = make_plan(api)
    for request in (lambda: api.post("/api/v1/plans"), lambda: act(api, plan, "swap_meal", DINNER)):
        error, calls = refused(stack, request, 429)
        assert error["code"] == "too_many_runs"
        assert set(calls) <= {"GetItem", "BatchGetItem", "Query"}
    assert len(runs(api)) == 1


def test_after_200_model_calls_in_a_day_the_built_in_engine_answers():
    with ModelServer(status(400)) as server, own_stack(variables=server.variables) as (stack, ctx):
        api, today = stack.client("sam"), ctx.clock.now().date()
        sign_up(api)
        nearly = DailyUsage(date=today, usage=Usage(calls=199))
        ctx.store.commit(api.user_id, Put(USAGE, today.isoformat(), nearly))
        make_plan(api)
        asked = len(server.requests)
        outcome = ok(api.post("/api/v1/plans"), 201)
        assert len(server.requests) == asked > 0
    assert outcome["plan"]["plannedBy"] == "builtin"
    assert "200 model calls are used up" in outcome["run"]["message"]
