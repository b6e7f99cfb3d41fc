"""Wishes are kept in the checkout and the cooking, and those for a week hold all week."""

import pytest

from tests.support.actions import act, answer, by_id, checkout, dishes, read, shopping
from tests.support.chatting import agreeing
from tests.support.clock import THIS_WEEK
from tests.support.people import meals, ok

FRIDAY = "2055-01-01"


def chicken_from(plan, date="2054-12-31"):
    """The meals with it, of those that are cooked from that date on."""
    cooked = (meal for meal in meals(plan) if (meal["leftoverOf"] or meal["id"]) >= date)
    foods = {meal["id"]: dishes()[meal["recipeId"]].foods for meal in cooked}
    return [key for key, some in foods.items() if any("chicken" in food.id for food in some)]


def cooking(plan):
    return sum(meal["minutes"] for meal in meals(plan) if not meal["leftoverOf"])


def questions(api):
    return [run["question"] for run in ok(api.get("/api/v1/questions"))["items"]]


def test_cheaper_lowers_what_is_left_to_pay_or_changes_nothing(api, plan):
    saved = 0
    for meal in meals(plan)[13::4]:
        before = shopping(api, plan)["leftToPay"]
        run = ok(act(api, plan, "swap_meal", meal["id"], "too expensive"))["run"]
        after = shopping(api, plan)["leftToPay"]
        assert after < before if run["changes"] else after == before
        assert not run["changes"] or f"${after:.2f}" in run["message"]
        saved += before - after
    assert saved > 1


def test_quicker_never_adds_cooking(api, plan):
    minutes = [cooking(plan)]
    for one in plan["days"][3:]:
        ok(act(api, plan, "swap_day", text="quicker", planDayId=one["id"]))
        minutes.append(cooking(read(api, plan)))
    assert minutes == sorted(minutes, reverse=True)
    assert minutes[-1] < minutes[0]


def test_a_budget_is_met_and_holds_through_a_redo(api, plan, clock):
    clock.set(THIS_WEEK)
    done = ok(act(api, plan, "freeform", text="keep the week under $60"))
    assert checkout(api, plan) <= done["plan"]["wishes"]["budget"] == 60

    for words in ("redo the week", "no beans this week", "more protein on Friday"):
        act(api, plan, "freeform", text=words)
        assert checkout(api, plan) <= 60


def test_dropping_the_weeks_limit_keeps_the_standing_budget(api, plan):
    ok(api.patch("/api/v1/profile", json={"weeklyBudget": 140}))
    ok(act(api, plan, "freeform", text="keep the week under $120"))
    agreeing(api, "forget the spending limit")
    assert read(api, plan)["wishes"]["budget"] is None
    assert ok(api.get("/api/v1/profile"))["weeklyBudget"] == 140


def test_a_question_can_be_answered_after_other_changes(api, plan):
    waiting = ok(act(api, plan, "freeform", text="keep the week under $15", version=1), 202)
    ok(act(api, plan, "lock_meal", f"{FRIDAY}-dinner"))
    assert answer(api, waiting, optionId="accept").status_code in (200, 202)
    assert by_id(read(api, plan))[f"{FRIDAY}-dinner"]["locked"]


def test_a_budget_out_of_reach_is_asked_about_once_by_its_week(api, plan):
    for _ in range(2):
        waiting = ok(act(api, plan, "freeform", text="keep the week under $15"), 202)

    (question,) = questions(api)
    assert (question["kind"], question["weekStartDate"]) == ("plan_failure", THIS_WEEK)
    assert question["text"].startswith("Week of 28 December.")
    ok(answer(api, waiting, optionId="cancel"))
    assert questions(api) == []


def test_no_chicken_this_week_holds_until_it_is_lifted(api, plan):
    after = ok(act(api, plan, "freeform", text="no chicken this week"))["plan"]
    assert (after["wishes"]["avoidIngredients"], chicken_from(after)) == (["chicken"], [])
    for _ in range(3):
        assert chicken_from(ok(act(api, plan, "swap_week"))["plan"]) == []
    assert ok(api.get("/api/v1/profile"))["avoidIngredients"] == []

    lifted = ok(act(api, plan, "lift_wish", wish="chicken"))["plan"]
    assert lifted["wishes"]["avoidIngredients"] == []


@pytest.mark.parametrize("words", ["fish is fine again", "I can eat fish this week after all"])
def test_chat_sets_a_wish_and_lifts_it(api, plan, words):
    agreeing(api, "no fish this week please")
    assert read(api, plan)["wishes"]["avoidIngredients"] == ["fish"]
    agreeing(api, words)
    assert read(api, plan)["wishes"]["avoidIngredients"] == []


def test_any_recipe_is_found_for_any_meal_and_put_there(api, plan):
    dinner = f"{FRIDAY}-dinner"
    path = f"/api/v1/plans/{plan['id']}/meals/{dinner}/candidates"
    found = ok(api.get(path, params={"q": "pancakes"}))["items"]
    breakfast = next(one for one in found if "dinner" not in dishes()[one["id"]].recipe.slots)

    after = ok(act(api, plan, "swap_meal", dinner, recipeId=breakfast["id"]))["plan"]

    assert by_id(after)[dinner]["recipeId"] == breakfast["id"]


def test_undo_is_offered_only_when_there_is_something_to_undo(api, plan):
    locked = ok(act(api, plan, "lock_meal", f"{FRIDAY}-dinner"))["plan"]
    undone = ok(act(api, plan, "undo"))["plan"]
    assert [one["canUndo"] for one in (plan, locked, undone)] == [False, True, False]
