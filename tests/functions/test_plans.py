import datetime as dt
from concurrent.futures import ThreadPoolExecutor

import pytest

from platewise.domain.limits import RUNS_AN_HOUR
from platewise.domain.meals.verifier import UnsafePlanError
from platewise.ports.store import Put
from platewise.services.meals.activation import activate_plan
from platewise.services.people.profiles import PEOPLE, person_of
from platewise.services.runs import lifecycle as runs
from tests.support.people import MONDAY, make_plan, meals, ok, sign_up

PLANS = "/api/v1/plans"


@pytest.fixture(scope="module")
def planned(new_api):
    """A user and their week, for tests that do not change it."""
    api = new_api()
    sign_up(api, allergens=["peanut"], timeZone="Australia/Adelaide", extraServings={"dinner": 1})
    return api, make_plan(api)


def test_a_week_is_on_target_and_stored(planned):
    api, plan = planned
    assert (plan["status"], plan["version"], plan["plannedBy"]) == ("active", 1, "builtin")
    assert plan == ok(api.get(f"{PLANS}/{plan['id']}"))
    for day in plan["days"]:
        assert [m["mealSlot"] for m in day["meals"]] == ["breakfast", "lunch", "snack", "dinner"]
        assert day["totals"]["kcal"] == pytest.approx(1606, rel=0.03)
        assert day["totals"]["protein"] >= 0.95 * 115


def test_the_list_is_what_the_cooked_meals_use(planned):
    api, plan = planned
    used = {}
    for meal in meals(plan):
        card = ok(api.get(f"{PLANS}/{plan['id']}/meals/{meal['id']}"))
        assert "peanut" not in card["allergens"]
        assert card["baseKcal"] * meal["portionMultiplier"] == pytest.approx(
            meal["totals"]["kcal"], abs=0.2
        )
        for line in [] if meal["leftoverOf"] else card["ingredients"]:
            used[line["foodId"]] = used.get(line["foodId"], 0) + line["grams"]
    used.pop("water", None)
    items = ok(api.get(f"{PLANS}/{plan['id']}/shopping-list"))["items"]
    assert {item["foodId"]: item["grams"] for item in items} == pytest.approx(used, abs=0.2)


def test_today_is_the_users_own_date(planned):
    api, plan = planned
    today = ok(api.get("/api/v1/today?at=2055-01-04T21:00Z"))
    assert today["date"] == "2055-01-05"
    assert [m["id"] for m in today["meals"]] == [m["id"] for m in plan["days"][1]["meals"]]
    assert ok(api.get("/api/v1/today?at=2055-01-11T09:00+10:30"))["meals"] == []


def test_ticks_the_pantry_and_own_prices_reach_the_list(api):
    sign_up(api)
    url = f"{PLANS}/{make_plan(api)['id']}/shopping-list"
    before = ok(api.get(url))
    first, second, third = before["items"][:3]
    assert ok(api.patch(f"{url}/{first['id']}", json={"checked": True}))["checked"]
    ok(api.put(f"/api/v1/pantry/{second['foodId']}", json={"grams": 9999}))
    ok(api.patch("/api/v1/profile", json={"prices": {third["foodId"]: 0}, "currency": "£"}))
    after = ok(api.get(url))
    assert [item["checked"] for item in after["items"][:2]] == [True, False]
    saved = second["packCost"] + third["packCost"]
    assert after["checkoutCost"] == pytest.approx(before["checkoutCost"] - saved)
    assert f"£{after['checkoutCost']:.2f}" in api.get(f"{url}?format=text").text
    assert len(api.get(f"{url}?format=csv").text.splitlines()) == len(after["items"]) + 1


def test_a_second_plan_is_a_draft_until_it_is_activated(api):
    sign_up(api, timeZone="America/New_York")
    first, second = (make_plan(api, "2026-10-29") for _ in range(2))
    assert len({day["date"] for day in first["days"]}) == 7  # across the clock change
    assert second["status"] == "draft"
    assert meals(first) != meals(second)
    ok(api.post(f"{PLANS}/{second['id']}/activate"))
    assert [plan["status"] for plan in ok(api.get(PLANS))["items"]] == ["active", "archived"]


def test_activating_verifies_again(api, ctx):
    sign_up(api)
    plan = make_plan(api)
    person = person_of(ctx, api.user_id).value
    stricter = person.but(profile=person.profile.but(diet_type="keto"))
    ctx.store.commit(api.user_id, Put(PEOPLE, "", stricter))
    with pytest.raises(UnsafePlanError, match="keto"):
        activate_plan(ctx, api.user_id, plan["id"])


def test_the_default_week_is_the_users_current_one(api):
    sign_up(api, weekStartsOn="saturday")
    plan = ok(api.post(PLANS), 201)["plan"]
    assert dt.date.fromisoformat(plan["weekStartDate"]).strftime("%A") == "Saturday"
    assert ok(api.get("/api/v1/today"))["planId"] == plan["id"]


def test_a_repeated_key_makes_one_plan(api):
    sign_up(api)

    def post(start=MONDAY):
        return api.post(PLANS, json={"weekStartDate": start}, headers={"Idempotency-Key": "k"})

    with ThreadPoolExecutor(3) as pool:
        answers = [ok(future.result(), 201) for future in [pool.submit(post) for _ in range(3)]]
    assert answers[0] == answers[1] == answers[2]
    assert len(ok(api.get(PLANS))["items"]) == 1
    assert ok(post("2055-01-11"), 422)["code"] == "idempotency_key_reused"


def test_respond_async_answers_with_the_run(api, ctx):
    sign_up(api)
    started = ok(api.post(PLANS, headers={"Prefer": "respond-async"}), 202)
    assert started["plan"] is None
    runs.await_run(ctx, api.user_id, started["run"]["id"])
    assert ok(api.get(f"/api/v1/runs/{started['run']['id']}"))["status"] == "succeeded"


def test_a_slot_with_no_candidate_names_the_rule(api):
    sign_up(
        api, dietType="vegan", allergens=["legume", "nuts", "seeds", "fruit", "vegetable", "grain"]
    )
    refused = ok(api.post(PLANS), 422)
    assert (refused["code"], refused["run"]["status"]) == ("no_candidates", "failed")
    assert "No breakfast recipe fits" in refused["detail"]
    assert "allergy" in refused["detail"]
    assert ok(api.get(PLANS))["items"] == []


def test_a_minor_needs_a_clinicians_targets(api):
    assert sign_up(api, age=16)["targets"] is None
    assert ok(api.post(PLANS), 422)["code"] == "needs_clinician_targets"


def test_runs_are_limited_by_the_hour(api, ctx):
    sign_up(api)
    recent = runs.RecentRuns(started=[ctx.clock.now()] * RUNS_AN_HOUR)
    ctx.store.commit(api.user_id, Put(runs.RECENT_RUNS, "", recent))
    assert ok(api.post(PLANS), 429)["code"] == "too_many_runs"
