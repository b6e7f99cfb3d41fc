import datetime as dt
from dataclasses import replace
from itertools import islice

import pytest

from platewise.adapters.llm.providers import PROVIDERS
from platewise_infra.cli.api import Api
from platewise_infra.local.stack import LocalStack
from platewise_infra.simulator.export import merged, stored_runs
from platewise_infra.simulator.folder import ResultsFolder
from platewise_infra.simulator.seeding import meal_meant, seed
from platewise_infra.simulator.sources import shipped
from platewise_infra.simulator.state import State
from platewise_infra.simulator.trial import Exchange, verdict
from tests.support.model_server import MODEL, ModelServer
from tests.support.people import make_plan, meals, ok, sign_up
from tests.support.scripted_models import at_random
from tests.support.simulations import SleeplessClock, simulating


def water(ml, **fields):
    log = {"kind": "water", "ml": ml}
    return {"text": f"Drink {ml}", "persona": "unplanned", "log": log} | fields


def test_success_is_the_expected_outcome_and_not_a_200(stack, tmp_path):
    queries = [
        water(300, expect="today.water.loggedMl == 300"),
        water(300, expect="today.water.loggedMl == 600"),
        water(-1, expect="length(log) == 0"),
        water(-1, expect="status == 422"),
        water(300, expect="status == 422"),
        water(300, profile={"age": 3}),
    ]
    good, wrong, refused, rightly_refused, not_refused, unset = simulating(stack, tmp_path, queries)
    assert (good.succeeded, good.tool, good.state["logged"][0]["ml"]) == (True, "log_water", 300)
    assert (wrong.succeeded, wrong.state["httpStatus"]) == (False, 201)
    assert wrong.error == "Unexpected today: wanted today.water.loggedMl == 600, but found 300.0"
    assert refused.error.startswith("HTTP 422 (invalid_field): ml")
    assert (rightly_refused.succeeded, not_refused.succeeded) == (True, False)
    assert "could not be set up" in unset.error


def test_a_plain_line_succeeds_only_if_it_was_understood(stack, tmp_path):
    lines = ["I drank 400 ml of water", "Who wrote Hamlet?", "x" * 2001]
    drink, stray, long = simulating(stack, tmp_path, [{"text": line} for line in lines])
    assert (drink.succeeded, drink.tool, len(drink.plan)) == (True, "log_water", 1)
    assert stray.error.startswith("Not understood")
    assert long.error.startswith("HTTP 422")


def test_a_coach_that_is_at_a_loss_has_failed(stack, api, tmp_path):
    sign_up(api)
    lines = ["Who wrote Hamlet?", "3", "dumbbell wibble blorp", "I'm allergic to qwxzt"]
    results = simulating(stack, tmp_path, [{"text": line} for line in [*lines, "Thanks"]], user=api)
    reasons = [result.error.partition(":")[0] for result in results]
    assert reasons == [*["Not understood"] * 3, "Cancelled at a question", ""]


def test_questions_are_answered_and_the_answers_recorded(stack, tmp_path):
    unclear = {"text": "blorp the wibble", "action": "swap_meal"}
    queries = [unclear | {"answers": "more protein"}, unclear]
    answered, cancelled = simulating(stack, tmp_path, queries)
    assert answered.succeeded
    assert [answer["text"] for answer in answered.state["answers"]] == ["more protein"]
    assert "swapped" in [change["kind"] for change in answered.state["changes"]]
    assert cancelled.error.startswith("Cancelled at a question")
    assert cancelled.state["answers"][-1]["optionId"] == "cancel"


def test_a_batch_cycles_resumes_and_counts_on(stack, tmp_path):
    queries, clock = [water(1), water(2), water(3)], SleeplessClock()
    list(islice(simulating(stack, tmp_path, queries, 5), 2))
    list(simulating(stack, tmp_path, [water(9)]))
    assert len(list(simulating(stack, tmp_path, queries, 5, clock=clock))) == 3
    list(simulating(stack, tmp_path, queries, 1))
    rows = ResultsFolder(tmp_path).results
    assert [(row.test_id, int(row.query[-1])) for row in rows] == list(
        enumerate([1, 2, 9, 3, 1, 2, 1], start=1)
    )
    assert clock.slept == []


def test_no_shipped_query_passes_against_a_coach_that_does_nothing(new_api):
    scenes, states, passed = {}, {}, []
    for query in shipped():
        who = query.persona, query.onboarding, query.containing
        if who not in scenes:
            scenes[who] = Api(new_api())
            seed(scenes[who], query.but(profile={}))
        if (place := (who, query.meal)) not in states:
            states[place] = State(scenes[who])
            states[place].meal_id = None if query.onboarding else meal_meant(states[place], query)
        idle = Exchange(200, {"response": "Done.", "referral": None})
        if verdict(query, idle, states[place], states[place]) is None:
            passed.append(query.text)
    assert passed == []


@pytest.mark.parametrize("provider", ["openai", "ollama", "google"])
def test_under_each_provider_the_model_is_asked_and_the_batch_pauses(
    provider, tmp_path, monkeypatch
):
    def model(asked):
        return at_random()(asked.data) if "candidateRecipes" in asked.data else "No idea."

    swap = {"text": "Swap", "action": "swap_meal", "silent": True, "expect": "meal != before.meal"}
    queries = [swap | {"profile": {"mealSlots": ["lunch", "dinner"]}}, *map(water, range(1, 11))]
    clock = SleeplessClock()
    with ModelServer(model) as server:
        # Google's address is not a setting.
        monkeypatch.setitem(PROVIDERS, "google", replace(PROVIDERS["google"], base_url=server.url))
        variables = {"LLM_PROVIDER": provider, "LLM_MODEL": MODEL, "GEMINI_API_KEY": "dummy"}
        variables |= {"OPENAI_BASE_URL": server.url, "OLLAMA_BASE_URL": server.url}
        with LocalStack(variables=variables) as local:
            results = list(simulating(local, tmp_path, queries, clock=clock))
    assert [result.error for result in results] == [""] * 11
    assert len(server.requests) > results[0].state["modelCalls"] > 0
    *short, long = clock.slept
    assert len(set(short)) == 10
    assert 1 <= min(short) <= max(short) <= 3 <= long <= 10


def test_stored_runs_are_exported_once_and_brought_up_to_date(api):
    sign_up(api)
    plan = make_plan(api, "2055-02-01")
    context = {"type": "swap_meal", "planMealId": meals(plan)[0]["id"]}
    request = {"actionContext": context, "reasonText": "blorp the wibble"}
    asked = ok(api.post(f"/api/v1/plans/{plan['id']}/actions", json=request), 202)["run"]
    made, waiting = first = merged([], stored_runs(Api(api)))
    assert (made.query, made.tool, made.error) == ("Plan the week of 2055-02-01", "make_plan", "")
    assert (waiting.query, waiting.succeeded) == ("blorp the wibble", False)
    assert waiting.state["openQuestion"] == asked["question"]["text"]

    ok(api.post(f"/api/v1/runs/{asked['id']}/answer", json={"text": "more protein"}))
    ok(api.post("/api/v1/chat", json={"message": "Plan next week"}))
    same, answered, chat = merged(first, stored_runs(Api(api)))
    assert same == made
    assert (answered.test_id, answered.succeeded, answered.tool) == (2, True, "swap_meal")
    assert answered.state["answers"][0]["text"] == "more protein"
    assert (chat.test_id, chat.query, len(chat.state["runIds"])) == (3, "Plan next week", 2)
    took = dt.datetime.fromisoformat(chat.ended) - dt.datetime.fromisoformat(chat.started)
    assert chat.seconds == pytest.approx(took.total_seconds(), abs=0.002)


def test_one_user_holds_a_conversation_and_is_not_exported_twice(stack, api, tmp_path):
    sign_up(api, age=51)
    lines = [{"text": "I drank 400 ml of water"}] * 2
    rows = list(simulating(stack, tmp_path, lines, user=api))
    assert ok(api.get("/api/v1/today"))["water"]["loggedMl"] == 800
    assert ok(api.get("/api/v1/profile"))["age"] == 51
    assert merged(rows, stored_runs(Api(api))) == rows
