"""Things that people say in an ordinary week, which lean on the profile, the plan or the log."""

import pytest

from tests.support.chatting import agreeing, asks, command, entries, everything, say, stored_profile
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


def test_one_persons_absence_does_not_cancel_the_meal(api):
    sign_up(api, household=[OWEN])
    make_plan(api, THIS_WEEK, seed=1)
    before = everything(api)
    reply = agreeing(api, "Owen is out for dinner on Friday")
    assert ("changed nothing" in reply["response"], everything(api)) == (True, before)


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


def test_a_walk_is_logged_but_is_not_the_days_workout(user):
    agreeing(user, "I walked for 30 minutes")
    assert len(entries(user)) == 1
    assert ok(user.get("/api/v1/progress"))["adherence"]["workoutsDone"] == 0


def test_a_steady_loss_gives_a_date_for_the_goal(api):
    sign_up(api, weightKg=80, goalWeightKg=74, goal="lose")
    for day, kg in ((9, 81.5), (16, 81), (23, 80.5), (30, 80)):
        command(api, "log_weight", weightKg=kg, date=f"2054-12-{day:02}")
    assert "74 kg around March 2055" in command(api, "get_progress")["response"]
