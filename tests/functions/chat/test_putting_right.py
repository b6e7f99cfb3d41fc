"""Loose words, second thoughts and changes of plan."""

import pytest

from tests.support.actions import read
from tests.support.chatting import agreeing, asks, command, entries, menu, say, stored_profile
from tests.support.clock import THIS_WEEK
from tests.support.people import make_plan, ok, sign_up

WORKDAYS = ["monday", "tuesday", "wednesday", "thursday", "friday"]


def names(api):
    return [entry["name"] for entry in entries(api)]


def loads(api):
    done = (one for entry in entries(api) for one in entry["exercises"])
    return {one["id"]: round(one["sets"][0]["loadKg"] / 0.45359237) for one in done}


@pytest.mark.parametrize(
    "message", ["bench was actually 25s not 30s", "no the shoulder press was 20, the BENCH was 25"]
)
def test_a_correction_goes_to_the_lift_that_it_names(api, message):
    sign_up(api, units="us")
    say(api, "db bench 30s 3x10")
    say(api, "shoulder press 20s 2x8")
    agreeing(api, message)
    assert loads(api) == {"dumbbell_bench_press": 25, "dumbbell_shoulder_press": 20}


def test_plates_are_counted_on_both_sides_of_the_bar(api):
    sign_up(api, units="us")
    agreeing(api, "benched the bar plus 25s for 5 5 4")
    assert loads(api) == {"barbell_bench_press": 95}


def test_the_entry_with_the_nearest_name_is_deleted(user):
    agreeing(user, "I had a roast dinner and roast potatoes yesterday")
    agreeing(user, "Yesterday's roast is counted twice, remove the roast dinner entry")
    assert names(user) == ["roast potatoes"]


def test_food_is_not_filed_under_a_meal_that_was_skipped(user):
    agreeing(user, "skipped breakfast, had a banana and an apple")
    assert [entry["mealSlot"] for entry in entries(user)] == [None, None]


def test_what_was_held_is_not_logged(user):
    agreeing(user, "chipotle bowl for lunch double chicken no cheese no sour cream")
    assert ["chicken" in name for name in names(user)] == [True, True]


@pytest.mark.parametrize(("kind", "warned"), [("gluten free ", False), ("", True)])
def test_a_free_from_food_brings_no_warning(api, kind, warned):
    sign_up(api, allergens=["gluten"])
    reply = agreeing(api, f"Lunch was a {kind}chicken sandwich")
    assert (len(entries(api)), "Take care" in reply["response"]) == (1, warned)


def test_an_allergy_that_is_taken_back_is_not_added_again(api):
    sign_up(api, allergens=["milk"])
    assert asks(say(api, "wait im not allergic to milk just intolerant")) == "confirm"
    say(api, "yes")
    assert stored_profile(api)["allergens"] == []


def test_a_packed_lunch_is_not_a_meal_out(api):
    sign_up(api, routine=[{"days": WORKDAYS, "slot": "lunch", "kind": "out"}])
    agreeing(api, "I don't eat lunch out on weekdays, I bring it from home")
    assert stored_profile(api)["routine"] == []


def test_a_dinner_with_a_friend_is_eaten_out_until_it_is_cancelled(user, plan):
    agreeing(user, "Dinner with Sarah on Thursday at Wagamama")
    assert [gap["reason"] for gap in read(user, plan)["days"][3]["emptySlots"]] == ["out"]
    assert asks(say(user, "something with tofu for dinner on Thursday")) == "confirm"
    agreeing(user, "Thursday's dinner with friends is cancelled, I'll be home")
    assert "2054-12-31-dinner" in menu(user)


def test_one_extra_shift_changes_no_meal_and_no_routine(user, plan):
    before = menu(user), stored_profile(user)
    reply = agreeing(user, "rota changed, im off friday 1st and doing saturday night instead")
    assert "single shift" in reply["response"]
    assert (menu(user), stored_profile(user)) == before


def test_nights_on_which_one_cannot_cook_are_no_cook_days(user):
    agreeing(user, "i work nights mon tue wed 8pm to 8am so cant cook those days")
    assert stored_profile(user)["cookDays"] == ["thursday", "friday", "saturday", "sunday"]


def test_a_dislike_that_is_said_again_offers_to_clear_the_plan(api):
    sign_up(api)
    make_plan(api, THIS_WEEK, seed=1)
    for _ in range(2):
        reply = command(api, "update_profile", add={"avoidIngredients": ["onion"]})
        assert "Shall I change them?" in reply["response"]


def test_on_a_weeks_last_day_a_new_line_goes_on_the_next_list(api):
    sign_up(api, weekStartsOn="thursday")
    make_plan(api, "2054-12-24", seed=1)
    coming = make_plan(api, "2054-12-31", seed=1)
    agreeing(api, "add kitchen foil to the list")
    items = ok(api.get(f"/api/v1/plans/{coming['id']}/shopping-list"))["items"]
    assert [item["name"] for item in items if item["own"]] == ["kitchen foil"]


@pytest.mark.parametrize(
    ("message", "referred"),
    [
        ("I really hate throwing food away so leftovers are good", False),
        ("I throw my lunch away so nobody sees that I don't eat", True),
    ],
)
def test_thrift_is_no_red_flag(user, message, referred):
    assert bool(say(user, message)["referral"]) is referred


def test_what_was_on_a_logged_food_is_added_alone(user):
    agreeing(user, "For lunch I had a turkey sandwich")
    agreeing(user, "I should have mentioned that there was a slice of cheese on the sandwich")
    assert sum("sandwich" in name for name in names(user)) == len(names(user)) - 1 == 1


def test_a_takeaway_takes_the_dinner_and_not_the_day(user, plan):
    agreeing(user, "we'll be getting a chipper on Friday")
    assert len(menu(user)) == 27


@pytest.mark.parametrize(
    "message",
    [
        "can we do something with tempeh, I've got a block that goes off tomorrow",
        "no microwave at work its broke",
        "ok swap it for an easy bike ride, 40 min",
    ],
)
def test_a_detail_in_passing_is_not_acted_on_unasked(user, plan, message):
    assert say(user, message)["changeId"] is None


def test_half_of_a_logged_meal_corrects_it(user, plan):
    agreeing(user, "Had the planned lunch today")
    (whole,) = entries(user)
    agreeing(user, "Actually only ate about half the lunch")
    assert [entry["kcal"] for entry in entries(user)] == [pytest.approx(whole["kcal"] / 2, abs=1)]


def test_a_headcount_for_one_meal_is_not_kept_unasked(user, plan):
    say(user, "bean chilli thursday dinner, 3 of us")
    assert stored_profile(user)["extraServings"] == {}


def test_a_scramble_with_its_tofu_weighed_counts_it_once(user):
    agreeing(user, "tofu scramble for breakfast, 200g tofu and 1 toast")
    assert [entry["grams"] for entry in entries(user) if "tofu" in entry["name"]] == [200]


def test_a_budget_that_is_said_again_offers_to_cut_a_week_that_is_over_it(user, plan):
    for _ in range(2):
        reply = command(user, "update_profile", weeklyBudget=30)
    assert "Shall I cut its cost?" in reply["response"]
