"""A real model, far too small to be any good: a test of the protocol and of the guards."""

import logging
import os
import time

import pytest

from platewise.services.people.model_allowance import usage_on
from platewise_functions.wiring import context
from platewise_infra.local.stack import LocalStack
from tests.support.people import MONDAY, meals, ok, sign_up
from tests.support.sound_plans import assert_sound

WAIT_SECONDS = 400


@pytest.fixture(scope="module")
def local():
    variables = {
        "LLM_PROVIDER": "ollama",
        "LLM_MODEL": os.environ["TEST_MODEL"],
        "OLLAMA_BASE_URL": os.environ["TEST_MODEL_URL"],
        "LLM_TIMEOUT": "100",
    }
    with LocalStack(variables=variables) as running:
        yield running


def finished(api, path, request):
    """The run and its plan. A slow model outlasts the request's own wait."""
    run = ok(api.post(path, json=request, headers={"Prefer": "respond-async"}), 202)["run"]
    for _ in range(WAIT_SECONDS):
        run = ok(api.get(f"/api/v1/runs/{run['id']}"))
        if run["status"] != "running":
            break
        time.sleep(1)
    assert run["status"] == "succeeded", run
    return run, ok(api.get(f"/api/v1/plans/{run['planId']}"))


def test_a_generate_and_a_swap_end_in_valid_plans(local, caplog):
    caplog.set_level(logging.INFO, logger="platewise")
    api, ctx = local.client("diner"), context(local.settings())
    sign_up(
        api, allergens=["peanut"], mealSlots=["lunch", "dinner"], maxRepeats=4, cookingStyle="batch"
    )

    def report(title, run, plan):
        print(f"\n{title}: planned by {plan['plannedBy']}. {run['message'] or ''}")
        for record in caplog.records:
            if record.name.startswith(
                ("platewise.agents", "platewise.services.people.model_allowance")
            ):
                names = ("picked", "kept", "refused", "reason")
                print(
                    " ",
                    record.getMessage(),
                    {n: vars(record)[n] for n in names if n in vars(record)},
                )
        caplog.clear()

    run, plan = finished(api, "/api/v1/plans", {"weekStartDate": MONDAY, "seed": 1})
    report("Generate", run, plan)
    assert_sound(ctx, api, plan)

    old = max((m for m in meals(plan) if not m["leftoverOf"]), key=lambda m: m["totals"]["cost"])
    action = {"type": "swap_meal", "planMealId": old["id"]}
    request = {"actionContext": action, "reasonText": "Make this cheaper"}
    run, swapped = finished(api, f"/api/v1/plans/{plan['id']}/actions", request)
    report("Swap", run, swapped)
    assert_sound(ctx, api, swapped)
    new = next(meal for meal in meals(swapped) if meal["id"] == old["id"])
    assert new["totals"]["cost"] < old["totals"]["cost"]
    assert run["reviewInstruction"]["params"]["avoidIngredients"] == []
    assert ok(api.get("/api/v1/profile"))["allergens"] == ["peanut"]

    usage = usage_on(ctx, api.user_id, ctx.clock.now().date())
    print(usage)
    # Valid plans would come from the built-in engine alone, so the model must have been heard.
    assert usage.output_tokens > 0
    assert usage.fallbacks < usage.calls


def test_chat_is_answered_whatever_the_model_makes_of_tools(local):
    api = local.client("talker")
    sign_up(api, allergens=["egg"])
    reply = ok(api.post("/api/v1/chat", json={"message": "any ideas for using up stale bread?"}))
    print(reply["response"], reply["run"]["fallbacks"])
    assert reply["run"]["usage"]["calls"] > 0
    assert reply["modelText"] or reply["toolsUsed"]
    assert ok(api.get("/api/v1/log"))["items"] == []
