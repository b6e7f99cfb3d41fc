"""A household and a routine, told in chat and in onboarding."""

import pytest

from tests.support.actions import dishes, read
from tests.support.chatting import agreeing, asks, command, say, stored_profile, with_a_plan
from tests.support.people import meals, ok, sign_up


def members(api):
    return {member["name"]: member for member in stored_profile(api)["household"]}


def test_what_is_said_of_others_is_theirs(api):
    plan = with_a_plan(api)
    agreeing(api, "I cook for me, my husband and my 2 kids")
    agreeing(api, "my husband is vegetarian and my daughter is allergic to eggs")
    profile, home = stored_profile(api), members(api)
    assert (profile["dietType"], profile["allergens"], profile["extraServings"]) == (
        "omnivore",
        [],
        {},
    )
    assert list(home) == ["Husband", "Daughter", "Child 2"]
    assert (home["Husband"]["dietType"], home["Daughter"]["allergens"]) == ("vegetarian", ["egg"])
    assert not any("egg" in dishes()[m["recipeId"]].allergens for m in meals(read(api, plan)))


def test_a_members_allergy_is_taken_off_only_on_a_yes(api):
    sign_up(api, household=[{"name": "Son", "child": True, "allergens": ["egg"]}])
    assert asks(say(api, "my son isn't allergic to egg any more")) == "confirm"
    assert members(api)["Son"]["allergens"] == ["egg"]
    say(api, "yes")
    assert members(api)["Son"]["allergens"] == []


@pytest.mark.parametrize(
    ("message", "field", "wanted"),
    [
        ("we get a takeaway every Friday", "routine", {"kind": "out", "days": ["friday"]}),
        ("I have a whey shake every day", "routine", {"kind": "fixed", "slot": "snack"}),
        ("I want the same lunch all week", "routine", {"sameDish": True, "slot": "lunch"}),
        ("I work nights 7pm-7am Mon Tue Wed", "routine", {"slot": "breakfast", "time": "15:00"}),
        ("I want 300g carbs on training days and 150 on rest days", "dayTargets", {"carbs": 300}),
        ("keep my sodium under 1,500 mg", "limits", {"sodium": 1500}),
    ],
)
def test_a_habit_is_stored_and_can_be_undone(api, message, field, wanted):
    before = sign_up(api, workoutDays=["monday"])
    reply = agreeing(api, message)
    stored = stored_profile(api)[field]
    assert (stored[0] if isinstance(stored, list) else stored).items() >= wanted.items()
    if asks(command(api, "undo", changeId=reply["changeId"])):
        say(api, "yes")
    assert stored_profile(api) == before


def test_cook_days_bring_the_repeats_that_they_need(api):
    sign_up(api)
    assert "6 a week" in agreeing(api, "I only cook on Sundays")["response"]
    assert stored_profile(api)["firstDay"] == "sunday"


def test_guests_and_a_meal_out_are_for_one_meal(api):
    plan = with_a_plan(api)
    agreeing(api, "3 friends are coming for dinner tomorrow")
    agreeing(api, "we're eating out for lunch tomorrow")
    day = read(api, plan)["days"][1]
    assert [meal["guests"] for meal in day["meals"] if meal["mealSlot"] == "dinner"] == [3]
    assert [(gap["mealSlot"], gap["reason"]) for gap in day["emptySlots"]] == [("lunch", "out")]
    assert stored_profile(api)["routine"] == []


def test_a_persons_own_limit_and_medicine_reach_the_replies(api):
    sign_up(api, health=["diabetes"], limits={"sodium": 1500})
    assert "1,500" in say(api, "how much salt should people have?")["response"]
    reply = say(api, "can I have a glass of wine?")["response"]
    assert "Take care with alcohol" in reply
    assert "rules out" not in reply


def test_onboarding_takes_a_household_and_offers_dishes_to_tap(api):
    ok(api.post("/api/v1/onboarding"))

    def tell(message):
        return ok(api.post("/api/v1/chat/onboarding", json={"message": message}))["progress"]

    for message in ("beginner, lightly active", "lose weight, 38, female, 165 cm, 78 kg",
                    "no conditions or medicines", "no equipment, no injuries"):  # fmt: skip
        tell(message)
    progress = tell("I eat anything, but my husband is vegetarian and my son is allergic to egg")
    offered = [one["id"] for one in progress["tasteChoices"] if one["field"] == "favourites"]
    assert len(offered) == 8
    assert all(
        "vegetarian" in dishes()[k].diets and "egg" not in dishes()[k].allergens for k in offered
    )
    step = {"step": 5, "data": {"favourites": offered[:1]}, "keepOpen": True}
    ok(api.post("/api/v1/onboarding/step", json=step))
    for message in ("fine. We have a takeaway on Fridays", "the usual meals, London",
                    "no workouts", "fine", "none"):  # fmt: skip
        progress = tell(message)
    profile = stored_profile(api)
    assert progress["isComplete"]
    assert (profile["dietType"], profile["allergens"], profile["region"]) == ("omnivore", [], "uk")
    assert [(m["name"], m["dietType"], m["allergens"]) for m in profile["household"]] == [
        ("Husband", "vegetarian", []), ("Son", "omnivore", ["egg"]),
    ]  # fmt: skip
    assert (profile["routine"][0]["kind"], profile["favourites"]) == ("out", offered[:1])
