"""A household that is spoken of by name, comes and goes, and sees to some of its own meals."""

import datetime as dt

import pytest

from tests.support.actions import by_id, read
from tests.support.chatting import agreeing, asks, command, entries, say, stored_profile
from tests.support.clock import THIS_WEEK
from tests.support.people import make_plan, meals, ok, sign_up

SON = {"name": "Son", "child": True, "servings": 0.75}
NEXT_WEEK = str(dt.date.fromisoformat(THIS_WEEK) + dt.timedelta(7))


def list_of(api, plan):
    return f"/api/v1/plans/{plan['id']}/shopping-list"


def items(api, plan):
    return {item["id"]: item for item in ok(api.get(list_of(api, plan)))["items"]}


@pytest.mark.parametrize(
    "message",
    ["Theo is allergic to sesame", "theo's allergic to sesame", "Theo has a sesame allergy"],
)
def test_a_new_name_is_shown_first_and_its_allergy_is_not_the_speakers(api, message):
    sign_up(api, household=[SON], allergens=[])
    assert asks(say(api, message)) == "confirm"
    say(api, "yes")
    profile = stored_profile(api)
    assert [(m["name"], m["allergens"]) for m in profile["household"]] == [
        ("Theo (son)", ["sesame"])
    ]
    assert profile["allergens"] == []
    assert "Theo's sesame allergy" in say(api, "can Theo have hummus?")["response"]


@pytest.mark.parametrize(
    "message", ["honestly cant eat sesame, im allergic", "also allergic to sesame"]
)
def test_an_opening_word_is_no_name(api, message):
    sign_up(api, household=[SON], allergens=[])
    agreeing(api, message)
    profile = stored_profile(api)
    assert (profile["allergens"], profile["household"][0]["name"]) == (["sesame"], "Son")


def test_a_guests_diet_is_checked_and_their_dish_outlasts_a_refit(api):
    sign_up(api, allergens=[])
    plan, dinner = make_plan(api, THIS_WEEK, seed=1), "2055-01-02-dinner"
    agreeing(api, "put spag bol on Saturday")
    reply = agreeing(api, "my friend is coming for dinner on Saturday, she's vegetarian")
    assert "won't do" in reply["response"]
    say(api, "yes")
    chosen = by_id(read(api, plan))[dinner]["recipeId"]
    assert "vegetarian" in ok(api.get(f"/api/v1/recipes/{chosen}"))["dietTags"]
    ok(api.patch("/api/v1/profile", json={"calorieTarget": 2600, "proteinTarget": 190}))
    command(api, "make_plan", refit=True)
    assert by_id(read(api, plan))[dinner]["recipeId"] == chosen


def test_someone_who_is_away_each_week_is_not_cooked_for_then(api):
    sign_up(api, household=[SON])
    agreeing(api, "my son is at his dad's every Wednesday and Friday night")
    assert stored_profile(api)["household"][0]["awayOn"] == ["wednesday", "friday"]
    plan = make_plan(api, NEXT_WEEK, seed=1)
    dinners = [one for one in meals(plan) if one["mealSlot"] == "dinner"]
    others = [one["servings"] - one["portionMultiplier"] for one in dinners]
    assert others == [0.75, 0.75, 0, 0.75, 0, 0.75, 0.75]
    assert "refit_offered" not in [note["code"] for note in read(api, plan)["notes"]]


@pytest.mark.parametrize(
    "message", ["I only want dinners", "I eat breakfast and lunch, just don't plan them"]
)
def test_dinners_alone_are_not_a_days_calories(api, message):
    sign_up(api)
    agreeing(api, message)
    plan = make_plan(api, NEXT_WEEK, seed=1)
    assert {one["mealSlot"] for one in meals(plan)} == {"dinner"}
    assert max(one["totals"]["kcal"] for one in meals(plan)) < plan["targets"]["kcal"] / 2


def test_one_meal_a_day_is_still_one_meal(api):
    sign_up(api)
    agreeing(api, "I only eat dinner, one meal a day")
    profile = stored_profile(api)
    assert (profile["mealSlots"], profile["routine"]) == (["dinner"], [])


def test_a_refit_takes_a_dropped_meal_out_and_puts_it_back(user, plan):
    def snacks_on_sunday(slots):
        ok(user.patch("/api/v1/profile", json={"mealSlots": slots}))
        command(user, "make_plan", refit=True)
        sunday = read(user, plan)["days"][-1]
        assert sunday["totals"]["kcal"] == pytest.approx(plan["targets"]["kcal"], rel=0.06)
        return sum(one["mealSlot"] == "snack" for one in sunday["meals"])

    main = ["breakfast", "lunch", "dinner"]
    assert (snacks_on_sunday(main), snacks_on_sunday([*main, "snack"])) == (0, 1)


def test_own_lines_move_on_to_the_next_list_until_they_are_ticked(user, plan):
    foil, soap = (
        ok(user.post(list_of(user, plan), json={"name": name}), 201)["id"]
        for name in ("Foil", "Soap")
    )
    command(user, "tick_item", items=["soap"])
    following = make_plan(user, NEXT_WEEK, seed=1)
    assert {foil, soap} & items(user, following).keys() == {foil}
    command(user, "tick_item", items=["foil"], weekOf=NEXT_WEEK)
    assert (items(user, following)[foil]["checked"], foil in items(user, plan)) == (True, False)


def test_what_has_run_out_is_to_be_bought_again(user, plan):
    food = next(key for key, item in items(user, plan).items() if not item["staple"])
    name = items(user, plan)[food]["name"]
    command(user, "tick_item", items=[name])
    command(user, "set_pantry", items=[{"food": food, "grams": 0}])
    assert not items(user, plan)[food]["checked"]
    command(user, "tick_item", items=[name])
    assert items(user, plan)[food]["checked"]


def test_a_question_that_was_passed_over_is_said_to_be_undone(user, plan):
    assert asks(say(user, "Priya hates olives")) == "confirm"
    assert "I didn't plan for Priya" in say(user, "add foil to the list")["response"]


def test_a_workout_as_planned_logs_its_sets(api):
    sign_up(api, workoutDays=["wednesday"], equipment=["dumbbells"])
    (workout,) = ok(api.get("/api/v1/training/week"))["workouts"]
    agreeing(api, "workout done as planned")
    logged = [(one["id"], len(one["sets"])) for one in entries(api)[0]["exercises"]]
    assert logged == [(one["id"], one["sets"]) for one in workout["exercises"]]
