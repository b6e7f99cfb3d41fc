"""Schemathesis on every route, as a user who has a plan. FUZZ_EXAMPLES asks for more."""

import os
import re
import uuid
from urllib.parse import quote

import pytest
import schemathesis
from hypothesis import HealthCheck, Phase, given, settings
from hypothesis import strategies as st
from schemathesis import GenerationMode

from platewise_functions.web.reference import openapi
from platewise_infra.local.description import packaged
from tests.support.actions import DINNER
from tests.support.people import make_plan, ok, sign_up
from tests.support.policies import under_policies
from tests.support.ticks import own_stack

EXAMPLES = int(os.environ.get("FUZZ_EXAMPLES", "6"))
ROUTES = [(r["method"], r["path"]) for r in packaged()["routes"] if r["scopes"]]
PUBLIC = [(r["method"], r["path"]) for r in packaged()["routes"] if not r["scopes"]]


@pytest.fixture(scope="module")
def fuzzed():
    with own_stack() as (stack, _):
        yield stack, schemathesis.openapi.from_dict(openapi()), {}


def user_with_a_plan(stack):
    """A client, and an id that exists for each kind of path parameter."""
    api = stack.client(str(uuid.uuid4()))
    sign_up(api)
    plan = make_plan(api)
    food = ok(api.get(f"/api/v1/plans/{plan['id']}/shopping-list"))["items"][0]
    entry = ok(api.post("/api/v1/log", json={"kind": "water", "ml": 250}), 201)
    return api, {
        "plan_id": plan["id"],
        "run_id": plan["id"],
        "meal_id": DINNER,
        "item_id": food["id"],
        "food_id": food["foodId"],
        "recipe_id": plan["days"][0]["meals"][0]["recipeId"],
        "entry_id": entry["id"],
    }


@pytest.mark.xdist_group("fuzz")
@pytest.mark.parametrize(("method", "path"), ROUTES)
def test_no_request_gets_a_500(fuzzed, method, path):
    stack, schema, shared = fuzzed
    api, ids = shared.pop("user", None) or user_with_a_plan(stack)
    operation = schema[path][method]
    cases = st.one_of([operation.as_strategy(generation_mode=mode) for mode in GenerationMode])
    # Most requests get real ids, so as to get past the 404.
    stranger = st.sampled_from([False, False, True])

    @settings(max_examples=EXAMPLES, phases=[Phase.generate], suppress_health_check=HealthCheck)
    @given(cases, stranger)
    def request(case, stranger):
        if not stranger:
            case.path_parameters.update({k: ids[k] for k in case.path_parameters.keys() & ids})
        sent = case.as_transport_kwargs(base_url="http://localhost")
        headers = {name: value.encode("latin-1") for name, value in sent["headers"].items()}
        headers.pop("Authorization", None)
        response = api.request(
            method,
            sent["url"],
            params=sent["params"],
            headers=headers,
            json=sent.get("json"),
            content=sent.get("data"),
        )
        assert response.status_code < 500, response.text
        assert response.status_code != 401
        if response.is_error:
            assert {"detail", "code"} <= response.json().keys()

    with under_policies(stack) as denied:
        request()
    assert denied == []
    # The next route has the same user, unless this one may have taken something from them.
    if method != "DELETE" and not (method != "GET" and "profile" in path):
        shared["user"] = api, ids


@pytest.mark.xdist_group("fuzz")
@pytest.mark.parametrize(("method", "path"), PUBLIC)
def test_no_request_to_a_public_route_gets_a_500(fuzzed, method, path):
    nobody, words = fuzzed[0].client(None), st.text(max_size=300)
    header = st.binary(max_size=40).map(lambda raw: re.sub(rb"[\x00-\x20\x7f]", b"-", raw))
    names = st.sampled_from(["accept-encoding", "if-none-match", "content-type", "cookie"])
    query = st.fixed_dictionaries({"user": words | st.just("ada"), "token": words | st.just("a")})

    @settings(max_examples=3 * EXAMPLES, phases=[Phase.generate], suppress_health_check=HealthCheck)
    @given(words, query, st.dictionaries(names, header), st.binary(max_size=50))
    def request(word, params, headers, body):
        filled = re.sub(r"\{.*?\}", lambda _: quote(f"x{word}", safe=""), path)
        response = nobody.request(method, filled, params=params, headers=headers, content=body)
        assert response.status_code < 500, response.text

    request()
