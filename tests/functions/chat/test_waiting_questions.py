"""A question that was ignored takes no later request for its answer, and look-ups stay on topic."""

import pytest

from tests.support.chatting import asks, entries, say, stored_profile, with_a_plan
from tests.support.people import sign_up


@pytest.mark.parametrize("between", [[], ["2 glasses of water"]])
def test_a_weigh_in_is_not_taken_for_calories(api, between):
    sign_up(api)
    for message in ("I had a zorblax", *between, "weighed 77.2 this morning"):
        say(api, message)
    assert [(e["kind"], e["weightKg"]) for e in entries(api) if e["kind"] != "water"] == [
        ("weight", 77.2)
    ]


def test_calories_alone_still_answer_after_other_talk(api):
    sign_up(api)
    for message in ("I had a zorblax", "how much water have I had?", "about 300"):
        say(api, message)
    assert [(entry["name"], entry["kcal"]) for entry in entries(api)] == [("zorblax", 300)]


@pytest.mark.parametrize("between", [[], ["what are my targets?"]])
def test_a_food_in_another_request_is_not_taken_for_an_allergy(api, between):
    sign_up(api)
    for message in ("I have a new allergy", *between, "remove the turkey sandwich"):
        say(api, message)
    assert stored_profile(api)["allergens"] == []


def test_asking_leave_to_change_a_setting_changes_nothing_yet(api):
    sign_up(api)
    say(api, "can I go down to 1400 calories a day?")
    assert stored_profile(api)["calorieTarget"] is None


def test_a_correction_of_a_food_leaves_other_kinds_of_entry(api):
    sign_up(api)
    say(api, "77 kg this morning")
    assert "77" not in say(api, "actually that was 2 sausage rolls not 1")["response"]


@pytest.mark.parametrize(
    "question", ["does the {} have lupin in it?", "is there any lupin in the {}?"]
)
def test_a_question_on_a_dish_is_about_what_it_names_alone(api, question):
    dish = with_a_plan(api)["days"][0]["meals"][2]["name"]
    answer = say(api, question.format(dish.lower()))["response"]
    assert dish in answer
    assert "have no lupin" in answer


def test_a_whole_day_skipped_is_taken_as_eaten_out_and_not_as_a_fast(api):
    plan = with_a_plan(api)
    reply = say(api, "skip all my meals tomorrow")
    assert "dinner is eaten out" in reply["response"]
    assert api.get(f"/api/v1/plans/{plan['id']}").json()["version"] > plan["version"]
    assert stored_profile(api)["health"] == []


def test_a_yes_is_to_the_latest_question(user, plan):
    assert asks(say(user, "I had a zorblax bar, 3000 calories, I think, or 2900")) is not None
    assert "Shall I refit" in say(user, "set my calorie target to 1300")["response"]
    assert "refitted" in say(user, "yes")["response"]
    assert entries(user) == []


def test_a_correction_of_what_is_being_shown_is_to_that(api):
    sign_up(api)
    say(api, "I had a banana")
    assert asks(say(api, "I had 30 donuts")) == "confirm"
    say(api, "actually it was just one donut")
    say(api, "yes")
    assert ["banana" in entries(api)[0]["name"], entries(api)[1]["kcal"] < 400] == [True, True]


def test_a_reply_ends_on_its_only_question(user, plan):
    reply = say(user, "set my calorie target to 1300, and I had 30 donuts")
    assert reply["response"].count("Shall I") == 1
