"""On every route: no token, no answer; and user B gets nothing of user A's."""

import datetime as dt
import re

import pytest

from platewise_infra.local.description import packaged
from platewise_infra.local.tokens import Tokens
from tests.support.people import BODY, make_plan, meals, ok, sign_up

ROUTES = [(r["method"], r["path"]) for r in packaged()["routes"] if r["path"].startswith("/api/")]
# A valid body for each route that takes one, so that a refusal is about the id and not the body.
BODIES = {
    ("PUT", "/profile"): BODY,
    ("POST", "/plans/{plan_id}/actions"): {"actionContext": {"type": "swap_week"}},
    ("POST", "/runs/{run_id}/answer"): {"optionId": "cancel"},
    ("PATCH", "/profile"): {"age": 39},
    ("PATCH", "/plans/{plan_id}/shopping-list/{item_id}"): {"checked": True},
    ("POST", "/plans/{plan_id}/shopping-list"): {"name": "Foil"},
    ("PUT", "/pantry/{food_id}"): {"grams": 1},
    ("PATCH", "/log/{entry_id}"): {"ml": 1},
    ("PATCH", "/training/sets/{set_id}"): {"reps": 1},
}
# Ids in the packaged catalogue belong to nobody.
PUBLIC_IDS = {"index": 0, "food_id": "oats", "recipe_id": "red_lentil_dal", "name": "undo"}
SECRET = "tamarillo"
A_SET = {"exerciseId": "push_up", "reps": 10}
A_MEAL = {"name": SECRET, "items": [{"kcal": 300}]}


@pytest.fixture(scope="module")
def user_a(new_api):
    """User A, and the id of one of each thing that they own, by its path parameter."""
    api = new_api()
    sign_up(api, medicines=[SECRET])
    plan = make_plan(api)
    ids = {
        "plan_id": plan["id"],
        "entry_id": ok(api.post("/api/v1/log", json={"kind": "water", "ml": 250}), 201)["id"],
        "meal_id": meals(plan)[0]["id"],
        "item_id": ok(api.get(f"/api/v1/plans/{plan['id']}/shopping-list"))["items"][0]["id"],
        "set_id": ok(api.post("/api/v1/training/sets", json=A_SET), 201)["id"],
        "exercise_id": ok(api.post("/api/v1/training/exercises", json={"name": "Sled hop"}), 201)[
            "id"
        ],
        "saved_id": ok(api.post("/api/v1/saved-meals", json=A_MEAL), 201)["id"],
        "run_id": ok(api.get("/api/v1/runs"))["items"][0]["id"],
    }
    return api, ids


@pytest.mark.parametrize(("method", "path"), ROUTES)
def test_a_missing_expired_or_forged_token_is_a_401(stack, method, path):
    client, url = stack.client(None), re.sub(r"{\w+}", "x", path)
    tokens = (
        stack.tokens.issue("a", dt.timedelta(seconds=-60)),
        Tokens(b"another key of thirty-two bytes!").issue("a"),
        stack.tokens.issue("a", token_use="id"),
    )
    for headers in ({}, *({"authorization": f"Bearer {token}"} for token in tokens)):
        assert ok(client.request(method, url, headers=headers), 401)["code"] == "unauthorized"


@pytest.mark.parametrize(("method", "path"), ROUTES)
def test_user_b_neither_sees_nor_changes_what_is_user_as(ctx, user_a, api, method, path):
    owner, ids = user_a
    before = list(ctx.store.everything(owner.user_id))
    sign_up(api)
    body = BODIES.get((method, path.removeprefix("/api/v1")))
    response = api.request(method, path.format(**ids, **PUBLIC_IDS), json=body)
    if any(f"{{{name}}}" in path for name in ids):
        assert response.status_code == 404
    assert response.status_code < 500
    assert not any(mark in response.text for mark in (owner.user_id, ids["plan_id"], SECRET))
    assert list(ctx.store.everything(owner.user_id)) == before
