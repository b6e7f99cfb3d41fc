"""A question stays open until it is answered, and holds up nothing else."""

import pytest

from tests.support.actions import act, answer, by_id, read
from tests.support.chatting import asks, command, entries, menu, say, stored_profile
from tests.support.clock import THIS_WEEK
from tests.support.people import ok, sign_up

UNKNOWN = "I ate a zorblax"


def test_a_missed_answer_is_asked_again(user):
    asked = say(user, UNKNOWN)
    again = say(user, "yes")
    assert (again["run"]["id"], again["quickReplies"]) == (asked["run"]["id"], ["Cancel"])
    assert asked["run"]["question"]["text"] in again["response"]
    say(user, "300")
    assert [entry["kcal"] for entry in entries(user)] == [300]


def test_other_requests_are_heard_and_the_question_can_still_be_answered(user):
    say(user, UNKNOWN)
    for message, name in {
        "I drank 500 ml of water": "log_water",
        "what are my targets?": "get_targets",
        "I weigh 77 kg today": "log_weight",
        "I had a 550 kcal burrito": "log_food",
    }.items():
        assert say(user, message)["toolsUsed"] == [name]
    say(user, "about 300")
    assert sorted((entry["kind"], entry["kcal"]) for entry in entries(user)) == [
        ("food", 300), ("food", 550), ("water", None), ("weight", None),
    ]  # fmt: skip


def test_another_change_to_the_plan_is_not_taken_for_which_meal(user, plan):
    before = menu(user)
    assert "Which meal" in say(user, "swap a meal")["response"]
    say(user, "lock Friday's dinner")
    assert menu(user) == before
    assert by_id(read(user, plan))["2055-01-01-dinner"]["locked"]


def test_a_missing_field_is_asked_for_and_a_cancelled_question_takes_no_answer(user):
    assert "How much water" in say(user, "log some water")["response"]
    assert say(user, "cancel")["run"]["status"] == "cancelled"
    say(user, "yes")
    assert entries(user) == []


def test_a_request_after_one_that_asks_is_not_held_up(user):
    reply = say(user, "remove my peanut allergy. I drank 500 ml of water")
    assert (asks(reply), [entry["ml"] for entry in entries(user)]) == ("confirm", [500])


def test_an_answer_that_is_neither_yes_nor_no_leaves_a_confirmation_open(user):
    asked = command(user, "log_water", ml=5000)
    assert ok(answer(user, asked, text="purple"), 422)["code"] == "not_understood"
    assert ok(answer(user, asked, optionId="maybe"), 422)["code"] == "unknown_option"
    assert entries(user) == []
    assert ok(answer(user, asked, optionId="yes"))["run"]["changeId"]
    assert ok(answer(user, asked, optionId="yes"), 409)["code"] == "no_question"
    assert [entry["ml"] for entry in entries(user)] == [5000]


def test_ok_after_other_talk_confirms_nothing(user):
    command(user, "log_water", ml=5000)
    say(user, "what are my targets?")
    say(user, "ok")
    assert entries(user) == []


def test_a_yes_long_after_confirms_nothing(user):
    asked = command(user, "log_water", ml=5000)
    for message in ["what are my targets?"] * 4 + ["yes please"]:
        say(user, message)
    assert entries(user) == []
    ok(answer(user, asked, optionId="yes"))
    assert len(entries(user)) == 1


def test_a_question_expires(user, clock):
    asked = command(user, "log_water", ml=5000)
    clock.advance(days=8)
    say(user, "yes")
    assert ok(answer(user, asked, optionId="yes"), 409)["code"] == "question_expired"
    assert entries(user) == []


def test_a_yes_to_what_has_since_changed_is_asked_again(user, plan):
    gone_by = f"{THIS_WEEK}-dinner"
    asked = command(user, "change_plan", meals=[{"date": THIS_WEEK, "slot": "dinner"}])
    assert asks(asked) == "confirm"
    ok(act(user, plan, "swap_meal", gone_by, recipeId="lentil_shakshuka"))
    again = say(user, "yes")
    assert (asks(again), menu(user)[gone_by]) == ("confirm", "lentil_shakshuka")
    assert "shakshuka" in again["response"]
    say(user, "yes")
    assert menu(user)[gone_by] != "lentil_shakshuka"


def test_a_yes_to_removing_one_allergy_keeps_one_added_meanwhile(user):
    asked = say(user, "remove my peanut allergy")
    ok(user.patch("/api/v1/profile", json={"allergens": ["peanut", "egg"]}))
    ok(answer(user, asked, optionId="yes"))
    assert "egg" in stored_profile(user)["allergens"]


@pytest.mark.parametrize("words", ["I can do 60", "ok $60 is fine"])
def test_a_budget_question_takes_an_amount_in_words(api, words):
    sign_up(api, weeklyBudget=15)
    asked = say(api, "plan next week")
    assert asks(asked) == "plan_failure"
    assert say(api, "hmm not sure")["quickReplies"] == asked["quickReplies"]
    done = say(api, words)
    assert (done["run"]["status"], done["run"]["id"]) == ("succeeded", asked["run"]["id"])
    shopping = ok(api.get(f"/api/v1/plans/{done['run']['planId']}/shopping-list"))
    assert 15 < shopping["checkoutCost"] <= 60
    assert "60" in str(done["run"]["answers"])
    command(api, "undo", changeId=done["changeId"])
    assert menu(api) == {}
