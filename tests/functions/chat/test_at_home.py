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


def others_at(api, plan, meal_id):
    meal = by_id(read(api, plan))[meal_id]
    return meal["servings"] - meal["portionMultiplier"]


@pytest.mark.parametrize(
    ("message", "left"),
    [
        ("The kids are at their dad's on Friday", 1),
        ("just me for dinner on Friday", 0),
        ("Tom is away Thursday 31st to Saturday 2nd, I'm still at home", 0.75),
    ],
)
def test_the_speaker_still_eats_when_others_are_away(api, message, left):
    sign_up(api, household=[{"name": "Tom"}, SON])
    plan = make_plan(api, THIS_WEEK, seed=1)
    agreeing(api, message)
    assert others_at(api, plan, "2055-01-01-dinner") == left


def test_a_recount_of_guests_leaves_the_log_alone(api):
    sign_up(api)
    plan = make_plan(api, THIS_WEEK, seed=1)
    agreeing(api, "bench press 2x8 at 40 kg")
    logged = entries(api)
    agreeing(api, "Tom's parents are coming for dinner tonight, his mum hates olives")
    assert others_at(api, plan, "2054-12-30-dinner") == 2
    agreeing(api, "it's only 1 guest, not 2")
    assert (others_at(api, plan, "2054-12-30-dinner"), entries(api)) == (1, logged)


def test_names_take_the_places_of_children_who_were_only_counted(api):
    sign_up(api, household=[{"name": f"Child {n}", "child": True} for n in (1, 2, 3)])
    agreeing(api, "Poppy won't touch mushrooms")
    agreeing(api, "Please remove Child 3")
    held = [(one["name"], one["child"]) for one in stored_profile(api)["household"]]
    assert held == [("Poppy", True), ("Child 2", True)]


def test_a_weekend_lunch_is_cooked_only_at_weekends(api):
    sign_up(api, household=[SON])
    agreeing(api, "The kids have lunch at home on Saturdays and Sundays too")
    plan = make_plan(api, NEXT_WEEK, seed=1)
    lunches = [one for one in meals(plan) if one["mealSlot"] == "lunch"]
    assert [one["servings"] - one["portionMultiplier"] for one in lunches] == [0] * 5 + [0.75] * 2


def test_a_refit_for_others_portions_changes_no_dish(api):
    sign_up(api, household=[{"name": "Tom"}])
    plan = make_plan(api, THIS_WEEK, seed=1)
    agreeing(api, "Tom needs bigger portions, 1.5 servings at dinner")
    command(api, "make_plan", refit=True)
    assert others_at(api, plan, "2055-01-02-dinner") == 1.5
    assert [m["recipeId"] for m in meals(read(api, plan))] == [m["recipeId"] for m in meals(plan)]


def test_a_packed_lunch_takes_the_place_of_lunch_out(api):
    sign_up(api, routine=[{"days": "weekdays", "slot": "lunch", "kind": "out"}])
    agreeing(
        api,
        "Wait, I don't eat out every weekday. "
        "I bring my lunch Monday to Thursday and only eat out on Fridays",
    )
    held = [(one["slot"], one["kind"], len(one["days"])) for one in stored_profile(api)["routine"]]
    assert held == [("lunch", "cook", 4), ("lunch", "out", 1)]


@pytest.mark.parametrize(
    "message",
    [
        "Ellie got her braces and also the doctor says she's lactose intolerant",
        "Ellie is lactose intolerant",
        "No, I'm not lactose intolerant, my daughter Ellie is",
    ],
)
def test_a_childs_intolerance_is_hers(api, message):
    sign_up(api, allergens=[], household=[{"name": "Ellie", "child": True}])
    agreeing(api, message)
    profile = stored_profile(api)
    assert (profile["health"], profile["allergens"]) == ([], [])
    assert [one["avoidIngredients"] for one in profile["household"]] == [["lactose"]]


def test_the_place_of_a_meal_out_is_nobody_at_home(api):
    sign_up(api)
    agreeing(
        api,
        "We spend about £90 a week for the two of us, and we go to my mother's for Sunday lunch",
    )
    assert stored_profile(api)["household"] == []


@pytest.mark.parametrize(
    "message",
    [
        "It's Sunday lunch we have out, not Sunday dinner",
        "We always eat Sunday dinner at home. Only lunch is out, every Sunday",
    ],
)
def test_the_meal_of_a_routine_is_put_right(api, message):
    sign_up(api, routine=[{"days": "sunday", "slot": "dinner", "kind": "out"}])
    agreeing(api, message)
    assert [one["slot"] for one in stored_profile(api)["routine"]] == ["lunch"]


def test_someone_is_taken_off_by_what_they_are_called(api):
    sign_up(api, household=[{"name": "Graham"}, {"name": "Mother"}])
    agreeing(api, "Take Mother off, it's only me and Graham at home")
    assert [one["name"] for one in stored_profile(api)["household"]] == ["Graham"]
