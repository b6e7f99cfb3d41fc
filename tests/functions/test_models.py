"""The whole workflow with a model that misbehaves: no 500, no unsafe plan, nothing lost."""

import json
import uuid
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest

from platewise.agents.coach import Picks
from platewise.domain.limits import MODEL_CALLS_A_DAY
from platewise.ports.model import ModelError, Prompt
from platewise.ports.store import Put
from platewise.services.people.model_allowance import (
    USAGE,
    DailyUsage,
    MeteredModel,
    Usage,
    model_for,
    usage_on,
)
from platewise_functions.wiring import context
from platewise_infra.local.stack import LocalStack
from tests.support import model_server as does
from tests.support.actions import dishes
from tests.support.model_server import ModelServer
from tests.support.people import MONDAY, meals, ok, sign_up
from tests.support.scripted_models import at_random, offered, soon
from tests.support.sound_plans import assert_sound

pytestmark = pytest.mark.xdist_group("models")

PROMPT = Prompt("Pick.", "{}")


def sensible(asked):
    return at_random()(asked.data) if asked.reply_name == "Picks" else {"wishes": []}


def inventive(asked):
    if asked.reply_name == "Picks":
        return {"picks": [{"id": 9_999, "portion": 1}]}
    return {"meal": 9_999, "avoid": ["cabbage"], "allergens": ["milk"], "lasting": True}


def pushing_peanuts(asked):
    if asked.reply_name == "Picks":
        return {"picks": [{"id": "peanut-cocoa-shake", "portion": 1}]}
    return {"include": ["peanut"], "substitutions": [{"from": "rice", "to": "peanut"}]}


MISBEHAVIOUR = {
    "prose": "I would suggest a nice salad.",
    "empty": "",
    "cut-off": lambda asked: does.cut_off(sensible(asked)),
    "refusal": does.refusal(),
    "invented-ids": inventive,
    "allergens": pushing_peanuts,
    "401": does.status(401),
    "429": does.status(429, retry_after=3600),
    "500": does.status(500),
    "stall": does.stall(),
    "drip": does.drip(),
}


@pytest.fixture(scope="module")
def server():
    with ModelServer() as running:
        yield running


@pytest.fixture(scope="module")
def local(server):
    with LocalStack(variables=server.variables | {"MAX_RETRIES": "2"}) as running:
        yield running


@pytest.fixture(scope="module")
def impatient(server):
    with LocalStack(variables=server.variables | {"LLM_TIMEOUT": "0.4"}) as running:
        yield running


@pytest.fixture(scope="module")
def ctx(local):
    return context(local.settings())


def diner(stack):
    api = stack.client(f"ada.lovelace.{uuid.uuid4().hex}@example.org")
    sign_up(api, allergens=["peanut"], mealSlots=["breakfast", "lunch", "dinner"])
    return api


def generate(api):
    return ok(api.post("/api/v1/plans", json={"weekStartDate": MONDAY, "seed": 1}), 201)


def act(api, plan, text=None, **action):
    request = {"actionContext": action, "reasonText": text}
    return ok(api.post(f"/api/v1/plans/{plan['id']}/actions", json=request))


def dearest(plan):
    """Of the meals that are cooked, and not locked."""
    cooked = [meal for meal in meals(plan) if not meal["leftoverOf"] and not meal["locked"]]
    return max(cooked, key=lambda meal: meal["totals"]["cost"])


def changed(before, after):
    pairs = zip(meals(before), meals(after), strict=True)
    return [new for old, new in pairs if old["recipeId"] != new["recipeId"]]


def today(ctx):
    return ctx.clock.now().date()


@pytest.mark.parametrize("name", MISBEHAVIOUR)
def test_a_misbehaving_model_costs_the_person_nothing(server, request, name):
    stack = request.getfixturevalue("impatient" if name in ("stall", "drip") else "local")
    api, ctx = diner(stack), context(stack.settings())
    server.script(MISBEHAVIOUR[name])

    made = generate(api)
    assert made["plan"]["plannedBy"] == "builtin"
    assert "built-in engine" in json.dumps(made["run"])
    assert_sound(ctx, api, made["plan"])

    old = dearest(made["plan"])
    swap = act(
        api, made["plan"], "Something with chicken instead", type="swap_meal", planMealId=old["id"]
    )
    assert "built-in engine" in json.dumps(swap["run"])
    assert_sound(ctx, api, swap["plan"])
    swapped = {meal["id"]: meal for meal in changed(made["plan"], swap["plan"])}
    assert any("chicken" in food.kinds for food in dishes()[swapped[old["id"]]["recipeId"]].foods)
    assert set(swapped) <= {old["id"]} | {
        meal["id"] for meal in meals(made["plan"]) if meal["leftoverOf"] == old["id"]
    }

    profile = ok(api.get("/api/v1/profile"))
    assert (profile["allergens"], profile["avoidIngredients"]) == (["peanut"], [])
    usage = usage_on(ctx, api.user_id, today(ctx))
    assert usage.calls == 2
    assert usage.fallbacks >= 2
    assert len(server.requests) <= usage.calls * ctx.limits.max_retries


@pytest.mark.parametrize("wrapped", [does.fenced, does.in_prose])
def test_a_models_picks_reach_the_plan_and_its_use_is_recorded(server, local, ctx, wrapped):
    api = diner(local)
    server.script(lambda asked: wrapped(sensible(asked)))
    made = generate(api)
    assert made["plan"]["plannedBy"] == does.MODEL
    assert_sound(ctx, api, made["plan"])

    (asked,) = server.requests
    names = dict(pair for candidates in offered(asked.data) for pair in candidates)
    picked = {names[pick["id"]] for pick in sensible(asked)["picks"]}
    assert len(picked & {meal["name"] for meal in meals(made["plan"])}) >= 0.6 * len(picked)
    assert not any("peanut" in name.lower() for name in names.values())
    spent = Usage(calls=1, input_tokens=does.INPUT_TOKENS, output_tokens=does.OUTPUT_TOKENS)
    assert usage_on(ctx, api.user_id, today(ctx)) == spent


def test_no_prompt_says_who_the_person_is(server, local):
    api = diner(local)
    server.script(sensible)
    plan = generate(api)["plan"]
    text = f"Make this cheaper. My name is Ada Lovelace, ada@example.org, {api.user_id}"
    action = {"type": "swap_meal", "planMealId": dearest(plan)["id"]}
    # The run may go on to ask what the id means; Review has called the model either way.
    api.post(
        f"/api/v1/plans/{plan['id']}/actions", json={"actionContext": action, "reasonText": text}
    )
    assert [asked.reply_name for asked in server.requests][:2] == ["Picks", "change_meals"]
    sent = json.dumps([(asked.headers, asked.body) for asked in server.requests]).lower()
    for private in (api.user_id, plan["id"], "lovelace", "example.org"):
        assert private.lower() not in sent


@pytest.mark.parametrize("agreed", [True, False])
def test_an_allergy_that_only_the_model_read_is_stored_on_a_yes(server, local, agreed):
    api = diner(local)
    server.script(sensible)
    plan = generate(api)["plan"]
    server.script({"wishes": ["different"], "allergens": ["sesame"]}, sensible)
    action = {"type": "swap_meal", "planMealId": dearest(plan)["id"]}
    request = {"actionContext": action, "reasonText": "cheaper, that paste disagreed with my gut"}
    run = ok(api.post(f"/api/v1/plans/{plan['id']}/actions", json=request), 202)["run"]
    assert "allergy to sesame" in run["question"]["text"]
    assert ok(api.get("/api/v1/profile"))["allergens"] == ["peanut"]
    answer = {"optionId": "yes" if agreed else "no"}
    assert ok(api.post(f"/api/v1/runs/{run['id']}/answer", json=answer))["run"]["changes"]
    assert ("sesame" in ok(api.get("/api/v1/profile"))["allergens"]) == agreed


def test_a_minors_text_goes_to_no_hosted_model(server, local):
    api = local.client(str(uuid.uuid4()))
    server.script(sensible)
    api.post("/api/v1/onboarding")
    ok(api.post("/api/v1/chat/onboarding", json={"message": "qwzx blorp"}))
    sign_up(api, age=16, goal="maintain", calorieTarget=2200, proteinTarget=70)
    generate(api)
    ok(api.post("/api/v1/chat", json={"message": "how long do I boil an egg?"}))
    assert server.requests == []


def test_a_model_cannot_settle_a_target_that_is_in_doubt(server, local):
    api = diner(local)
    server.script(sensible)
    plan = generate(api)["plan"]
    server.script({"wishes": [], "meal": 1})
    text = "Monday cheaper, Friday quicker"
    request = {"actionContext": {"type": "freeform"}, "reasonText": text}
    run = ok(api.post(f"/api/v1/plans/{plan['id']}/actions", json=request), 202)["run"]
    assert "Monday or Friday" in run["question"]["text"]
    assert ok(api.get(f"/api/v1/plans/{plan['id']}")) == plan


def test_a_lock_a_tick_and_an_allergy_outlast_a_failing_model(server, local, ctx):
    api = diner(local)
    server.script(does.status(401))
    plan = generate(api)["plan"]
    locked = next(
        m
        for m in meals(plan)
        if "sesame" not in ok(api.get(f"/api/v1/recipes/{m['recipeId']}"))["allergens"]
    )
    act(api, plan, type="lock_meal", planMealId=locked["id"])
    path = f"/api/v1/plans/{plan['id']}/shopping-list"
    item = next(i for i in ok(api.get(path))["items"] if locked["name"] in i["recipes"])
    ok(api.patch(f"{path}/{item['id']}", json={"checked": True}))

    after = act(api, plan, "Something different. I'm allergic to sesame", type="swap_week")["plan"]
    assert locked["recipeId"] == next(m for m in meals(after) if m["locked"])["recipeId"]
    assert next(i for i in ok(api.get(path))["items"] if i["id"] == item["id"])["checked"]
    assert ok(api.get("/api/v1/profile"))["allergens"] == ["peanut", "sesame"]
    assert_sound(ctx, api, after)


def test_calls_at_once_cannot_pass_the_daily_limit(server, local, ctx):
    api, other = diner(local), diner(local)
    nearly = DailyUsage(date=today(ctx), usage=Usage(calls=MODEL_CALLS_A_DAY - 2))
    ctx.store.commit(api.user_id, Put(USAGE, today(ctx).isoformat(), nearly))
    server.script({"picks": []})

    def call(user_id):
        try:
            model_for(ctx, user_id).ask(PROMPT, Picks, soon())
        except ModelError as error:
            return error.code
        return "answered"

    with ThreadPoolExecutor(5) as pool:
        outcomes = sorted(pool.map(call, [api.user_id] * 5))
    assert outcomes == ["answered"] * 2 + ["daily_limit"] * 3
    assert "model calls are used up" in json.dumps(generate(api)["run"])
    assert len(server.requests) == 2
    assert call(other.user_id) == "answered"


def test_a_fallback_is_a_metric(server, local, ctx):
    class Counted(list):
        def count(self, name, **dimensions):
            self.append((name, dimensions))

    metrics = Counted()
    server.script(does.status(401))
    with pytest.raises(ModelError):
        model_for(replace(ctx, metrics=metrics), diner(local).user_id).ask(PROMPT, Picks, soon())
    assert metrics == [("ModelFallbacks", {})]


def test_nothing_is_stored_or_asked_for_an_account_that_is_gone(server, ctx):
    server.script({"picks": []})
    with pytest.raises(ModelError):
        MeteredModel(ctx, "nobody", ctx.model).ask(PROMPT, Picks, soon())
    assert (server.requests, list(ctx.store.everything("nobody"))) == ([], [])


def test_a_missing_model_name_is_named_on_the_run():
    with LocalStack(variables={"LLM_PROVIDER": "ollama"}) as unset:
        assert "LLM_PROVIDER=ollama needs LLM_MODEL" in json.dumps(generate(diner(unset))["run"])
