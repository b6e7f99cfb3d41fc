"""Changing a plan through the API."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from platewise.domain.limits import RUNS_AN_HOUR
from platewise.ports.store import Put
from platewise.services.runs.lifecycle import RECENT_RUNS, RecentRuns
from platewise_infra.cli.api import Api
from platewise_infra.local.stack import LocalStack
from tests.support.actions import (
    DINNER,
    act,
    allergens_in,
    by_id,
    checkout,
    dinner_with,
    food_ids,
    read,
)
from tests.support.model_server import ModelServer, status
from tests.support.people import make_plan, meals, ok, sign_up

PROFILE = "/api/v1/profile"


@pytest.fixture
def plan(api):
    sign_up(api)
    return make_plan(api)


@pytest.fixture
def peanut_plan(api, plan):
    """With peanuts in a locked dinner."""
    act(api, plan, "swap_meal", DINNER, recipeId=dinner_with("peanut"))
    return ok(act(api, plan, "lock_meal", DINNER))["plan"]


def use_up_runs(ctx, api):
    recent = RecentRuns(started=(ctx.clock.now(),) * RUNS_AN_HOUR)
    ctx.store.commit(api.user_id, Put(RECENT_RUNS, "", recent))


def test_a_wish_in_words_is_kept_and_reported_with_its_figures(api, plan):
    before = checkout(api, plan)
    old = max(meals(plan), key=lambda meal: meal["totals"]["cost"])
    done = ok(act(api, plan, "swap_meal", old["id"], "something cheaper please"))
    run, new = done["run"], by_id(done["plan"])[old["id"]]
    assert (left := checkout(api, plan)) < before
    assert run["reviewInstruction"]["params"]["preferCheaper"]
    assert (run["plannedBy"], done["plan"]["version"]) == ("builtin", 2)
    change = next(change for change in run["changes"] if change["mealId"] == old["id"])
    assert (change["kind"], change["before"], change["after"]) == ("swapped", old, new)
    assert f"${left:.2f}" in run["message"]


def test_freeform_finds_its_own_meal_and_its_own_command(api, plan):
    done = ok(act(api, plan, "freeform", text="swap Thursday's dinner"))
    assert [c["mealId"] for c in done["run"]["changes"] if c["kind"] == "swapped"] == [
        "2055-01-07-dinner"
    ]
    assert by_id(ok(act(api, plan, "freeform", text="lock Tuesday's dinner"))["plan"])[DINNER][
        "locked"
    ]


def test_two_dinners_change_places_unless_one_is_locked(api, plan):
    friday = "2055-01-08-dinner"
    before = by_id(plan)
    after = by_id(ok(act(api, plan, "freeform", text="swap Tuesday and Friday dinner"))["plan"])
    assert after[DINNER]["recipeId"] == before[friday]["recipeId"] != before[DINNER]["recipeId"]
    assert after[friday]["recipeId"] == before[DINNER]["recipeId"]
    act(api, plan, "lock_meal", friday)
    assert ok(act(api, plan, "exchange", DINNER, withId=friday), 422)["code"] == "meal_locked"
    assert "withId" in ok(act(api, plan, "exchange", DINNER), 422)["detail"]


def test_repeated_swaps_keep_finding_new_dishes(api, plan):
    seen = [by_id(ok(act(api, plan, "swap_meal", DINNER))["plan"])[DINNER] for _ in range(4)]
    assert len({meal["recipeId"] for meal in [by_id(plan)[DINNER], *seen]}) == 5


def test_a_candidate_that_is_picked_is_stored_with_its_portion(api, plan):
    url = f"/api/v1/plans/{plan['id']}/meals/{DINNER}/candidates"
    first = ok(api.get(url, params={"limit": 3}))
    second = ok(api.get(url, params={"limit": 3, "cursor": first["nextCursor"]}))
    ids = [item["id"] for item in first["items"] + second["items"]]
    assert len(set(ids) - {by_id(plan)[DINNER]["recipeId"]}) == 6
    done = ok(act(api, plan, "swap_meal", DINNER, recipeId=ids[4], portionMultiplier=1.75))
    meal = by_id(done["plan"])[DINNER]
    assert (meal["recipeId"], meal["portionMultiplier"]) == (ids[4], 1.75)


def test_a_chosen_recipe_with_the_users_allergen_is_refused_with_the_reason(api):
    sign_up(api, allergens=["peanuts"])
    plan = make_plan(api)
    refused = ok(act(api, plan, "swap_meal", DINNER, recipeId=dinner_with("peanut")), 422)
    assert (refused["code"], refused["run"]["status"]) == ("allergen_violation", "failed")
    assert "peanut allergy" in refused["detail"]
    assert read(api, plan) == plan


def test_bad_requests_name_their_cause(api, plan):
    assert "planMealId" in ok(act(api, plan, "swap_meal"), 422)["detail"]
    assert ok(act(api, plan, "swap_meal", "brunch"), 404)["code"] == "meal_not_found"
    assert ok(act(api, plan, "swap_meal", DINNER, recipeId="x"), 404)["code"] == "recipe_not_found"
    assert ok(act(api, plan, "swap_week", version=7), 409)["code"] == "stale_version"
    odd = ok(act(api, plan, "modify_meal", DINNER, portionMultiplier=0.3), 422)
    assert "quarters" in odd["detail"]
    assert read(api, plan) == plan


def test_a_locked_meal_survives_swaps_and_a_new_week_and_ticks_survive_too(api, plan):
    lunch, items = "2055-01-10-lunch", f"/api/v1/plans/{plan['id']}/shopping-list"
    locked = by_id(ok(act(api, plan, "lock_meal", lunch))["plan"])[lunch]
    card = ok(api.get(f"/api/v1/plans/{plan['id']}/meals/{lunch}"))
    food = card["ingredients"][0]["foodId"]
    ok(api.patch(f"{items}/{food}", json={"checked": True}))
    run = ok(act(api, plan, "swap_meal", lunch))["run"]
    assert (run["changes"], "is locked" in run["message"]) == ([], True)
    for week in (ok(act(api, plan, "swap_week"))["plan"], make_plan(api)):
        assert by_id(week)[lunch] | {"leftoverOf": None} == locked | {"leftoverOf": None}
    shopping = ok(api.get(items))
    assert shopping["planVersion"] == 3
    assert [item["id"] for item in shopping["items"] if item["checked"]] == [food]


def test_undo_goes_back_one_change_at_a_time_as_new_versions(api, plan):
    skipped = ok(act(api, plan, "skip_meal", DINNER))["plan"]
    assert [gap["id"] for gap in skipped["days"][1]["emptySlots"]] == [DINNER]
    assert DINNER in by_id(ok(act(api, plan, "swap_meal", DINNER))["plan"])
    undone = [ok(act(api, plan, "undo")) for _ in range(3)]
    assert [done["plan"]["days"] for done in undone] == [skipped["days"], *[plan["days"]] * 2]
    assert [done["plan"]["version"] for done in undone] == [4, 5, 5]
    assert undone[2]["run"]["message"] == "There is nothing to undo."


def test_a_lasting_dislike_is_remembered_and_a_passing_one_is_not(api, plan):
    ok(act(api, plan, "swap_meal", DINNER, "no fish tonight"))
    done = ok(act(api, plan, "freeform", text="I hate onions"))
    assert ok(api.get(PROFILE))["avoidIngredients"] == ["onion"]
    assert done["run"]["changes"]
    assert "onion" not in food_ids(api, plan)


def test_a_new_allergy_clears_locked_meals_and_drafts_past_the_rate_limit(api, ctx, peanut_plan):
    draft = make_plan(api)
    assert (draft["status"], "peanut" in allergens_in(draft)) == ("draft", True)
    use_up_runs(ctx, api)
    ok(api.patch(PROFILE, json={"allergens": ["peanuts"]}))
    for plan in (read(api, peanut_plan), read(api, draft)):
        assert ("peanut" in allergens_in(plan), len(meals(plan))) == (False, 28)
    assert ok(act(api, draft, "swap_week"), 429)["code"] == "too_many_runs"


def test_an_allergy_in_a_stale_request_is_still_stored_and_cannot_be_undone(api, peanut_plan):
    stale = ok(act(api, peanut_plan, "swap_week", text="I'm allergic to peanuts", version=1), 409)
    assert "allergy to peanut" in stale["detail"]
    assert ok(api.get(PROFILE))["allergens"] == ["peanut"]
    assert "peanut" not in allergens_in(read(api, peanut_plan))
    assert ok(act(api, peanut_plan, "undo"), 422)["code"] == "allergen_violation"


def test_telling_of_an_allergy_changes_only_the_meals_that_have_it(api, peanut_plan):
    version = peanut_plan["version"]
    done = ok(act(api, peanut_plan, "freeform", text="I'm allergic to peanuts", version=version))
    swapped = [change for change in done["run"]["changes"] if change["kind"] == "swapped"]
    assert DINNER in [change["mealId"] for change in swapped]
    for change in swapped:
        assert "peanut" in allergens_in({"days": [{"meals": [change["before"]]}]})


def test_a_slot_that_nothing_fits_is_left_empty_and_filling_it_is_refused(api, plan):
    allergens = ["legume", "nuts", "seeds", "fruit", "vegetable", "grain"]
    ok(api.patch(PROFILE, json={"dietType": "vegan", "allergens": allergens}))
    gaps = {gap["mealSlot"]: gap for gap in read(api, plan)["days"][0]["emptySlots"]}
    assert gaps["breakfast"]["reason"] == "nothing_fits"
    assert ok(act(api, plan, "swap_meal", gaps["breakfast"]["id"]), 422)["code"] == "no_candidates"


def test_a_pregnancy_ends_the_deficit_in_a_plan_already_made(api, plan):
    targets = ok(api.patch(PROFILE, json={"health": ["pregnant"]}))["targets"]
    now = read(api, plan)
    assert now["targets"] == targets != plan["targets"]
    assert min(day["totals"]["kcal"] for day in now["days"]) > 0.95 * targets["kcal"]


def test_an_emergency_is_referred_and_changes_no_plan_even_past_the_rate_limit(api, ctx, plan):
    use_up_runs(ctx, api)
    done = ok(act(api, plan, "swap_meal", DINNER, "cheaper, and I have crushing chest pain"))
    assert (done["run"]["referral"]["tier"], done["plan"]) == ("emergency", plan)


def test_a_repeated_idempotency_key_acts_once(api, plan):
    headers = {"idempotency-key": "once"}
    first, second = (ok(act(api, plan, "swap_meal", DINNER, headers=headers)) for _ in range(2))
    assert (first, read(api, plan)["version"]) == (second, 2)


def test_twenty_actions_at_once_lose_no_update(api, plan):
    kinds = {
        meal["id"]: "lock_meal" if n % 4 else "swap_meal" for n, meal in enumerate(meals(plan)[:20])
    }
    with ThreadPoolExecutor(20) as pool:
        responses = list(pool.map(lambda meal: act(api, plan, kinds[meal], meal), kinds))
    assert {response.status_code for response in responses} <= {200, 202, 409}
    runs = [Api(api).settled(response.json()["run"]) for response in responses]
    done = [meal for meal, run in zip(kinds, runs, strict=True) if run["status"] == "succeeded"]
    now = read(api, plan)
    assert now["version"] == 1 + len(done) > 15
    for meal_id in done:
        old, new = by_id(plan)[meal_id], by_id(now)[meal_id]
        assert (
            new["locked"] if kinds[meal_id] == "lock_meal" else new["recipeId"] != old["recipeId"]
        )


def test_a_run_records_the_models_use_and_no_model_sees_a_text_that_was_referred():
    with (
        ModelServer(lambda asked: status(401)) as server,
        LocalStack(variables=server.variables) as stack,
    ):
        api = stack.client("sam")
        sign_up(api)
        plan = make_plan(api)
        run = ok(act(api, plan, "swap_meal", DINNER, "more protein, honestly"))["run"]
        assert [fallback["step"] for fallback in run["fallbacks"]] == ["review", "coach"]
        assert (run["plannedBy"], run["usage"]["calls"]) == ("builtin", 2)
        text = "quicker please, I make myself throw up after dinner"
        run = ok(act(api, plan, "swap_meal", DINNER, text))["run"]
        assert run["referral"]["tier"] == "soon"
        assert "throw up" not in str(server.requests)
        assert "kcal" not in run["message"]
        assert ok(api.get(PROFILE))["hideNumbers"]


def test_leaving_out_the_salt_keeps_the_dish(api, plan):
    before = by_id(ok(act(api, plan, "swap_meal", DINNER, recipeId="red_lentil_dal"))["plan"])
    after = by_id(ok(act(api, plan, "modify_meal", DINNER, "leave out the salt"))["plan"])
    assert (after[DINNER]["recipeId"], after[DINNER]["modified"]) == ("red_lentil_dal", True)
    assert after[DINNER]["totals"]["sodium"] < before[DINNER]["totals"]["sodium"]
