"""Messages that an earlier reader got wrong, each judged by what ends up stored."""

import re

import pytest

from tests.support.actions import allergens_in, dishes, read
from tests.support.chatting import (
    agreeing,
    asks,
    differing,
    entries,
    everything,
    menu,
    say,
    stored_profile,
)
from tests.support.clock import THIS_WEEK, TODAY
from tests.support.people import MONDAY, make_plan, ok, sign_up
from tests.support.recipes import add


def harmless(api, message):
    """Its reply, having checked that it neither wrote nor asked to."""
    before, reply = everything(api), say(api, message)
    assert (everything(api), reply["changeId"], asks(reply)) == (before, None, None)
    return reply


def suggested(reply):
    found = [dish for dish in dishes().values() if f". {dish.name} (" in reply["response"]]
    assert len(found) > 1, reply["response"]
    return found


@pytest.mark.parametrize(
    ("message", "dish"),
    [
        ("I need a recipe for veg pulao", "pulao"),
        ("i need instructions so i can make stuffed cabbage", "stuffed cabbage"),
    ],
)
def test_a_recipe_is_the_one_asked_for_or_none(user, plan, message, dish):
    reply = harmless(user, message)
    assert reply["toolsUsed"] == ["get_recipe"]
    assert dish in reply["response"].splitlines()[0].lower()


def test_dishes_within_a_time_are_listed(user, plan):
    found = suggested(harmless(user, "dishes that can be cooked within 50 minutes"))
    assert max(dish.recipe.minutes for dish in found) <= 50


@pytest.mark.parametrize(
    "message", ["my daughter had a banana and a yogurt", "might get a pizza on saturday"]
)
def test_hearsay_and_plans_write_nothing(user, plan, message):
    harmless(user, message)


@pytest.mark.parametrize(
    ("diet", "message"),
    [("vegetarian", "I'm vegetarian, not vegan"), ("halal", "I'm not vegetarian")],
)
def test_a_diet_that_is_denied_changes_nothing(api, diet, message):
    sign_up(api, dietType=diet)
    harmless(api, message)


def test_vegan_for_one_day_is_for_that_day(user, plan, clock):
    clock.set(TODAY)  # before breakfast
    before = everything(user)
    reply = agreeing(user, "I'm going vegan for one day")
    after = everything(user)
    assert after["profile"] == before["profile"]
    assert {meal[:10] for meal in differing(before["menu"], after["menu"])} == {TODAY}
    today = [recipe for meal, recipe in after["menu"].items() if meal.startswith(TODAY)]
    assert all("vegan" in ok(user.get(f"/api/v1/recipes/{one}"))["dietTags"] for one in today)
    assert reply["changeId"]


def test_from_one_budget_to_another(api):
    sign_up(api, weeklyBudget=90)
    say(api, "change my budget from 90 to 60")
    assert stored_profile(api)["weeklyBudget"] == 60


def test_a_new_allergy_is_asked_for_saved_and_cleared_from_the_week(api):
    sign_up(api)
    week = make_plan(api, seed=1)
    dish = next(
        d for d in dishes().values() if "sesame" in d.allergens and "lunch" in d.recipe.slots
    )
    context = {"type": "swap_meal", "planMealId": f"{MONDAY}-lunch", "recipeId": dish.id}
    ok(api.post(f"/api/v1/plans/{week['id']}/actions", json={"actionContext": context}))
    assert asks(say(api, "I have a new allergy"))
    say(api, "sesame")
    assert everything(api)["profile"]["allergens"] == ["sesame"]
    assert "sesame" not in allergens_in(read(api, week))


@pytest.mark.parametrize(
    ("message", "allergen"),
    [
        ("any dinner ideas for a guest with an egg allergy?", "egg"),
        ("recipes for people allergic to milk?", "milk"),
    ],
)
def test_ideas_for_another_persons_allergy_avoid_it(user, plan, message, allergen):
    assert not any(allergen in dish.allergens for dish in suggested(harmless(user, message)))


def test_a_food_is_checked_against_the_allergy_that_is_named(user):
    assert harmless(user, "is tahini safe with a sesame allergy?")["response"].startswith("No")


def test_an_allergy_beside_a_swap_is_said_once(user, plan):
    before = menu(user)
    reply = say(user, "I'm allergic to sesame, swap tonight's dinner")
    assert "sesame" in stored_profile(user)["allergens"]
    assert f"{TODAY}-dinner" in differing(before, menu(user))
    assert "already" not in reply["response"]
    assert len(re.findall("sesame allergy|allergy to sesame", reply["response"])) <= 1


@pytest.mark.parametrize(
    ("message", "skipped"),
    [
        ("skip dinner next friday, we're getting takeout", {"2055-01-01-dinner"}),
        ("skip breakfast on Monday and Tuesday", {"2055-01-04-breakfast", "2055-01-05-breakfast"}),
    ],
)
def test_the_meals_that_are_named_are_skipped(user, plan, message, skipped):
    make_plan(user, seed=1)
    before = menu(user)
    say(user, message)
    after = menu(user)
    assert (before.keys() - after.keys(), differing(before, after)) == (skipped, skipped)


def test_next_week_is_planned_and_what_is_not_kept_to_is_named(user, plan):
    before = menu(user)
    reply = say(user, "plan next week, max 3 different recipes")
    assert "3 different recipes" in reply["response"]
    if asks(reply) == "confirm":
        say(user, "yes")
    after = menu(user)
    assert (before.items() <= after.items(), min(after.keys() - before)[:10]) == (True, MONDAY)


def test_an_own_recipe_is_put_on_a_day_by_its_name(user, plan):
    own = add(user, "Grandma's casserole")
    reply = say(user, "put Grandma's casserole on Saturday")
    assert menu(user)["2055-01-02-dinner"] == own["id"]
    assert "Grandma's casserole" in reply["response"]


def test_a_food_is_put_on_a_meal(user, plan):
    say(user, "salmon for dinner on Thursday")
    meal = ok(user.get(f"/api/v1/plans/{plan['id']}/meals/2054-12-31-dinner"))
    assert "salmon" in str(meal["ingredients"])


def test_a_meal_is_named_by_its_date(user, plan):
    before = menu(user)
    assert not asks(say(user, "swap lunch on January 2"))
    assert differing(before, menu(user)) == {"2055-01-02-lunch"}


@pytest.mark.parametrize(
    ("units", "message", "date"),
    [("metric", "2 eggs on 1/12", "2054-12-01"), ("us", "2 eggs on 12/1", "2054-12-01"),
     ("metric", "2 eggs on 12/28", THIS_WEEK)],
)  # fmt: skip
def test_food_is_logged_on_a_date_in_figures(api, units, message, date):
    sign_up(api, units=units)
    agreeing(api, message)
    assert [(e["date"], e["grams"]) for e in entries(api, **{"from": date})] == [(date, 100)]


def test_what_follows_a_measurement_is_heard(user, plan):
    assert say(user, "My blood sugar was 142")["toolsUsed"] == ["log_measurement"]
    later = ("what's for dinner?", "I drank 500 ml of water", "what do I need to buy?")
    used = [say(user, message)["toolsUsed"] for message in later]
    assert used == [["get_meals"], ["log_water"], ["get_shopping_list"]]


def test_a_few_bites_are_few_grams_and_can_be_corrected(user):
    say(user, "a few bites of chicken and 3 saltines")
    first = entries(user)
    assert 25 <= first[0]["grams"] <= 60
    agreeing(user, "that chicken was about 2 ounces")
    corrected, *others = entries(user)
    assert (corrected["id"], others) == (first[0]["id"], first[1:])
    assert round(corrected["grams"]) == 57


@pytest.mark.parametrize(
    ("message", "grams"), [("2 x 30 g almonds", 60), ("3 x 50 g chicken breast", 150)]
)
def test_a_count_of_a_weight_is_their_product(user, message, grams):
    say(user, message)
    assert [entry["grams"] for entry in entries(user)] == [grams]


@pytest.mark.parametrize(
    ("units", "message", "reps", "kg"),
    [
        ("metric", "Squat 3x8 at 60", [8, 8, 8], 60),
        ("us", "squat 315 for 5, 5, 4 @ RPE 8", [5, 5, 4], 143),
        ("us", "bench 225x5, 225x5, 225x4", [5, 5, 4], 102),
    ],
)
def test_sets_are_logged_as_lifters_write_them(api, units, message, reps, kg):
    sign_up(api, units=units)
    say(api, message)
    ((done,),) = (entry["exercises"] for entry in entries(api))
    assert [(one["reps"], round(one["loadKg"])) for one in done["sets"]] == [(n, kg) for n in reps]
