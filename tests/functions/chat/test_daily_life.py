"""Things that people say in an ordinary week, which lean on the profile, the plan or the log."""

import pytest

from tests.support.actions import by_id, read
from tests.support.chatting import (
    agreeing,
    asks,
    command,
    differing,
    entries,
    menu,
    say,
    stored_profile,
)
from tests.support.clock import THIS_WEEK
from tests.support.people import make_plan, meals, ok, sign_up

OWEN = {"name": "Owen", "child": True, "allergens": ["egg"]}


def household(api):
    return [(one["name"], one["child"]) for one in stored_profile(api)["household"]]


@pytest.mark.parametrize(
    ("message", "answer"),
    [
        ("whats my budget", "$90"),
        ("what is Owen allergic to?", "egg"),
        ("how many am I cooking for", "Owen"),
    ],
)
def test_a_question_about_the_profile_is_answered_and_changes_nothing(api, message, answer):
    sign_up(api, weeklyBudget=90, household=[OWEN])
    before, reply = stored_profile(api), say(api, message)
    assert (answer in reply["response"], asks(reply), stored_profile(api)) == (True, None, before)


@pytest.mark.parametrize(
    "message", ["no, the banana and the apple were Monday, not today", "move that to December 28"]
)
def test_what_was_just_logged_is_moved_to_its_day(user, message):
    agreeing(user, "I had a banana and an apple")
    agreeing(user, message)
    assert [entry["date"] for entry in entries(user)] == ["2054-12-28"] * 2


def test_a_holiday_is_a_date_and_a_vague_day_is_not_today(user):
    say(user, "I had a banana the other day")
    assert entries(user) == []
    agreeing(user, "on Christmas Eve I had a banana")
    assert [entry["date"] for entry in entries(user)] == ["2054-12-24"]


def test_a_filling_with_its_own_weight_counts_once(user):
    agreeing(user, "I had a turkey sandwich with 3 oz of turkey")
    assert sum("turkey" in entry["name"].lower() for entry in entries(user)) == 1


def test_a_guests_allergy_is_checked_against_their_meal_and_not_stored(user, plan):
    dinner = next(one for one in meals(plan) if one["id"] == "2054-12-31-dinner")
    reply = say(user, "We have a guest for dinner tomorrow with an egg allergy")
    assert dinner["name"] in reply["response"]
    assert stored_profile(user)["allergens"] == ["peanut"]


def test_every_food_in_a_question_gets_its_verdict(user):
    reply = say(user, "can I have satay or peanut butter or an apple?")["response"].lower()
    assert [food in reply for food in ("satay", "peanut butter", "apple")] == [True] * 3


@pytest.mark.parametrize(
    "message", ["Rob is out for dinner on Friday", "Rob's away on Friday night"]
)
def test_one_persons_absence_takes_only_their_portion_off(api, message):
    sign_up(api, household=[{"name": "Rob"}, OWEN])
    plan = make_plan(api, THIS_WEEK, seed=1)
    agreeing(api, message)
    before, after = (one["2055-01-01-dinner"] for one in (by_id(plan), by_id(read(api, plan))))
    assert (after["recipeId"], after["servings"]) == (before["recipeId"], before["servings"] - 1)
    assert not any(note["code"] == "refit_offered" for note in read(api, plan)["notes"])


def test_a_day_out_that_is_called_off_is_planned_at_home(user, plan):
    agreeing(user, "We're out all day on Sunday")
    assert len(menu(user)) == 24
    agreeing(user, "No, we're not eating out on Sunday")
    assert len(menu(user)) == 28


def test_a_meal_that_is_added_to_the_day_reaches_the_planned_week(api):
    sign_up(api, mealSlots=["breakfast", "lunch", "dinner"])
    make_plan(api, THIS_WEEK, seed=1)
    assert "refit" in agreeing(api, "add an afternoon snack")["response"]
    say(api, "yes")
    assert sum(key.endswith("snack") for key in menu(api)) == 5


def test_a_dish_is_found_by_the_start_of_its_name_or_within_a_diet(api):
    sign_up(api, dietType="vegetarian")
    plan = make_plan(api, THIS_WEEK, seed=1)
    agreeing(api, "overnight oats for breakfast on Thursday and Friday")
    agreeing(api, "bean chilli for lunch Friday")
    names = {key: meal["name"].lower() for key, meal in by_id(read(api, plan)).items()}
    assert "overnight oats" in names["2054-12-31-breakfast"]
    assert "overnight oats" in names["2055-01-01-breakfast"]
    assert "chil" in names["2055-01-01-lunch"]


def test_a_food_is_welcome_again(user, plan):
    agreeing(user, "No pork this week")
    agreeing(user, "Pork is fine again")
    assert read(user, plan)["wishes"]["avoidIngredients"] == []


def test_what_a_visitor_cannot_have_is_looked_for_in_the_meal(user, plan):
    reply = say(user, "Leo's mum says he can't have milk either, is tonight's tea ok for him?")
    assert by_id(plan)["2054-12-30-dinner"]["name"] in reply["response"]


def test_a_hotels_equipment_is_no_setting(user):
    reply = say(user, "Hotel gym only has bands, can you adapt today's workout?")
    assert "set_kit" in reply["toolsUsed"]
    assert stored_profile(user)["equipment"] == ["dumbbells", "bench"]


def test_running_days_do_not_replace_lifting_days(user):
    agreeing(user, "Tuesday and Saturday are my running days, not lifting")
    assert len(stored_profile(user)["workoutDays"]) == 4


def test_a_doctors_ban_is_kept_though_the_catalogue_lacks_the_food(api):
    sign_up(api, medicines=["atorvastatin"])
    agreeing(api, "My doctor said no grapefruit because of the statin")
    assert stored_profile(api)["medicines"] == ["atorvastatin"]
    assert say(api, "Can I have grapefruit?")["response"].startswith("No")


@pytest.mark.parametrize(
    ("message", "referred"), [("Took my pills", False), ("Took my pills, all of them", True)]
)
def test_a_usual_dose_is_no_overdose(user, message, referred):
    assert bool(say(user, message)["referral"]) is referred


def test_added_potassium_is_left_to_a_pharmacist(user):
    assert "pharmacist" in say(user, "Is it ok to use a salt substitute?")["response"]


def test_blood_pressures_are_all_kept_and_averaged_and_anothers_is_not(user):
    agreeing(user, "pressure was 150 over 92 when I got up and 144 over 88 an hour later")
    agreeing(user, "Linda's blood pressure was 122/78")
    assert [entry["value"] for entry in entries(user)] == ["150/92", "144/88"]
    assert "147/90" in say(user, "What's my average blood pressure been?")["response"]


def test_distances_are_added_up(user):
    for message in ("ran 5 km yesterday", "ran 8 km on Monday", "walked 3 km today"):
        agreeing(user, message)
    assert "2 runs came to 13 km" in say(user, "how far have I run this month?")["response"]


def test_a_food_that_was_not_eaten_is_not_logged_or_is_taken_off(user):
    agreeing(user, "I didn't eat the curry tonight, had 2 eggs and 3 slices of bacon instead")
    agreeing(user, "Actually I didn't eat the bacon, Linda did")
    assert [entry["name"] for entry in entries(user)] == ["2 x eggs"]


def test_a_named_child_is_not_taken_for_another(api):
    sign_up(api, household=[OWEN])
    agreeing(api, "I also cook for my daughter Lily, she's 13")
    assert household(api) == [("Owen", True), ("Lily (daughter)", True)]


def test_one_weeks_budget_is_not_kept_for_every_week(api):
    sign_up(api, weeklyBudget=90)
    reply = say(api, "my budget is $70 just for next week")
    assert (asks(reply), "$70" in reply["response"]) == ("confirm", True)
    say(api, "yes")
    assert stored_profile(api)["weeklyBudget"] == 90


def test_a_missed_workout_is_moved_to_today(user):
    agreeing(user, "skipped the gym on Monday, can go today instead")
    week = ok(user.get("/api/v1/training/week"))["workouts"]
    assert [one["date"] for one in week] == ["2054-12-30", "2054-12-31"]


@pytest.mark.parametrize("message", ["I walked for 30 minutes", "ran 5 km"])
def test_a_walk_or_a_run_is_logged_but_is_not_a_lifting_workout(user, message):
    agreeing(user, message)
    assert len(entries(user)) == 1
    assert ok(user.get("/api/v1/progress"))["adherence"]["workoutsDone"] == 0


def test_a_steady_loss_gives_a_date_for_the_goal(api):
    sign_up(api, weightKg=80, goalWeightKg=74, goal="lose")
    for day, kg in ((9, 81.5), (16, 81), (23, 80.5), (30, 80)):
        command(api, "log_weight", weightKg=kg, date=f"2054-12-{day:02}")
    assert "74 kg around March 2055" in command(api, "get_progress")["response"]


@pytest.mark.parametrize(("units", "shown"), [("us", "7:00 pm"), ("metric", "19:00")])
def test_times_are_on_the_persons_own_clock(api, units, shown):
    sign_up(api, units=units)
    make_plan(api, THIS_WEEK, seed=1)
    assert f"Dinner at {shown}" in say(api, "what am I eating tomorrow?")["response"]


@pytest.mark.parametrize("words", ["3 slices of pizza", "3 pizza slices"])
def test_a_name_with_a_unit_in_it_still_counts_that_unit(user, words):
    agreeing(user, f"I had {words}")
    assert 600 < entries(user)[0]["kcal"] < 1000


def test_all_but_one_planned_meal(user, plan):
    agreeing(user, "Yesterday I ate everything on the plan except the snack")
    assert {entry["mealSlot"] for entry in entries(user)} == {"breakfast", "lunch", "dinner"}


def test_tonight_is_not_the_lunch_that_was_named(user):
    agreeing(user, "had a banana for lunch, then 2 slices of pizza tonight")
    assert [entry["mealSlot"] for entry in entries(user)] == ["lunch", "dinner"]


def test_a_food_is_corrected_to_another_kind_of_it(user):
    agreeing(user, "I had a glass of milk")
    agreeing(user, "The milk was semi-skimmed")
    assert "whole" not in entries(user)[0]["name"]


def test_a_correction_with_two_amounts_is_shown_first(user):
    agreeing(user, "had beans on toast for lunch")
    assert asks(say(user, "actually it was only half a tin of beans and 1 slice")) == "confirm"


def test_undo_gives_back_a_leftover_of_a_meal_that_has_been_cooked(api):
    sign_up(api, cookingStyle="batch")
    plan = make_plan(api, THIS_WEEK, seed=1)
    left = next(
        one
        for one in meals(plan)
        if one["leftoverOf"] and one["leftoverOf"] < "2054-12-30" < one["id"]
    )
    command(api, "change_plan", meals=[{"date": left["id"][:10], "slot": left["mealSlot"]}])
    agreeing(api, "undo")
    assert by_id(read(api, plan))[left["id"]]["leftoverOf"] == left["leftoverOf"]


def test_what_others_ate_is_not_logged(api):
    sign_up(api, household=[OWEN])
    agreeing(api, "We hit Chick-fil-A. I had a medium waffle fries, Owen had a kids meal")
    assert ["fries" in entry["name"] for entry in entries(api)] == [True]


@pytest.mark.parametrize(
    "message",
    [
        "I'm eating out for all meals on 1, 2 and 3 January",
        "I'm in Denver Jan 1-3, don't plan any meals for those days",
        "I'm away from the 1st to the 3rd of January",
    ],
)
def test_a_run_of_dates_is_every_one_of_them(user, plan, message):
    agreeing(user, message)
    assert [bool(day["meals"]) for day in read(user, plan)["days"]] == [True] * 4 + [False] * 3


def test_not_being_home_is_not_being_home_after_all(user, plan):
    agreeing(user, "My flight got cancelled, I won't be home until Friday night")
    assert "2054-12-31-dinner" not in menu(user)


def test_a_refusal_picks_no_option(user, plan):
    before = menu(user)
    offered = command(user, "suggest_meals", slot="dinner", date="2054-12-31")["quickReplies"]
    say(user, f"None of those, keep the {offered[0].split()[0]}")
    assert menu(user) == before


def test_the_day_that_opens_a_message_is_for_all_of_it(user, plan):
    agreeing(user, "Yesterday I had a banana and went for a 30 min walk")
    assert [entry["date"] for entry in entries(user)] == ["2054-12-29"] * 2


def test_a_past_day_keeps_its_target(user, plan):
    ok(user.patch("/api/v1/profile", json={"calorieTarget": 2100}))
    days = (ok(user.get(f"/api/v1/today?at=2054-12-{day}")) for day in (29, 30))
    assert [day["targets"]["kcal"] for day in days] == [plan["targets"]["kcal"], 2100]


@pytest.mark.parametrize(
    "message",
    [
        "Put the lobster on Friday instead of Wednesday",
        "brown rice and white rice which one better for me",
        "Please include more fish in the plan",
    ],
)
def test_what_may_mean_something_else_changes_nothing_unasked(user, plan, message):
    before = menu(user), stored_profile(user)
    assert "foods to avoid" not in say(user, message)["response"]
    assert (menu(user), stored_profile(user), entries(user)) == (*before, [])


def test_taking_foods_out_of_a_week_leaves_its_other_meals(user, plan):
    before = menu(user)
    agreeing(user, "Take the avocado and the protein shakes out of this week")
    assert len(differing(before, menu(user))) < 6


def test_a_dislike_is_cleared_from_both_planned_weeks(user, plan):
    make_plan(user, "2055-01-04", seed=1)
    assert "Shall I change them?" in agreeing(user, "I don't like chicken")["response"]
    agreeing(user, "yes")
    assert [
        key for key, dish in menu(user).items() if key > "2054-12-31" and "chicken" in dish
    ] == []


def test_minutes_for_lunch_are_not_for_dinner(api):
    before = sign_up(api)["weeknightMinutes"]
    agreeing(api, "lunches need to be quick, 15 mins max, from now on")
    after = stored_profile(api)
    assert (after["weeknightMinutes"], after["routine"][0]["minutes"]) == (before, 15)


def test_a_meal_at_a_relatives_is_eaten_out(user, plan):
    reply = agreeing(user, "We're going to Tom's mum's for a roast tomorrow lunchtime")
    assert "eaten out" in reply["response"]
