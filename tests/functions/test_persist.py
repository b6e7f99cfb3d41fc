"""The workflow's steps one at a time, with something happening in between."""

import pytest

from platewise.ports.store import Put
from platewise.services.food.catalogue import SHELF, Shelf
from platewise.services.meals.versions import PROPOSALS
from tests.support.calls import intercepted
from tests.support.people import meals, ok, sign_up
from tests.support.samples import RUN_ID, sample, store_run


@pytest.fixture
def step(stack, ctx, api):
    sign_up(api)
    store_run(ctx, api.user_id)
    return lambda name: stack.invoke(name, sample(name, api.user_id))["next"]


def plans(api):
    return ok(api.get("/api/v1/plans"))["items"]


def test_a_repeated_step_does_its_work_once(step, api):
    names = ["coach", "coach", "persist", "persist", "coach", "shopping_list", "shopping_list"]
    assert [step(name) for name in names] == [
        *["persist"] * 2,
        *["shopping_list"] * 3,
        *["done"] * 2,
    ]
    assert [(plan["version"], plan["status"]) for plan in plans(api)] == [(1, "active")]


def test_a_profile_changed_in_mid_run_is_planned_for_again(step, api):
    step("coach")
    ok(api.patch("/api/v1/profile", json={"dietType": "vegan"}))
    assert [step("persist"), step("coach"), step("persist")] == [
        "coach",
        "persist",
        "shopping_list",
    ]
    for recipe_id in {meal["recipeId"] for meal in meals(plans(api)[0])}:
        assert "vegan" in ok(api.get(f"/api/v1/recipes/{recipe_id}"))["dietTags"]


def test_an_account_deleted_in_mid_run_stays_deleted(step, ctx, api):
    step("coach")
    ctx.store.erase(api.user_id)
    assert step("persist") == "done"
    assert list(ctx.store.everything(api.user_id)) == []


def test_persist_does_not_trust_the_coach(step, ctx, api):
    step("coach")
    proposal = ctx.store.get(api.user_id, PROPOSALS, RUN_ID).value
    short = proposal.but(plan=proposal.plan.but(days=proposal.plan.days[:6]))
    ctx.store.commit(api.user_id, Put(PROPOSALS, RUN_ID, short))
    assert step("persist") == "done"
    assert plans(api) == []
    assert ok(api.get(f"/api/v1/runs/{RUN_ID}"))["error"]["code"] == "slot_violation"


def test_own_recipes_changed_after_verifying_are_verified_against(stack, step, ctx, api):
    step("coach")
    transactions = []

    def meddling(call, proceed):
        if call.operation == "TransactWriteItems" and api.user_id in str(call.arguments):
            transactions.append(call)
            if len(transactions) == 1:
                ctx.store.commit(api.user_id, Put(SHELF, "", Shelf()))
        return proceed()

    with intercepted(stack, meddling):
        assert step("persist") == "shopping_list"
    assert len(transactions) == 2
