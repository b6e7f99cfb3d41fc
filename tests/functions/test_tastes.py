"""Weeks of food that a person knows, likes and can cook."""

import pytest

from tests.support.actions import act, dishes
from tests.support.chatting import agreeing, stored_profile
from tests.support.people import BODY, MONDAY, make_plan, meals, ok, sign_up


def recipes(plan, *slots):
    found = (meal for meal in meals(plan) if not slots or meal["mealSlot"] in slots)
    return [dishes()[meal["recipeId"]].recipe for meal in found]


def week_for(api, **fields):
    sign_up(api, **fields)
    return make_plan(api, seed=1)


def listed(api, **query):
    return ok(api.get("/api/v1/recipes", params={"limit": 200, **query}))["items"]


@pytest.mark.parametrize(
    ("fields", "home", "least", "most"),
    [
        ({}, "us", 23, 28),
        ({"currency": "£"}, "uk", 23, 28),
        ({"taste": "adventurous"}, "us", 0, 14),
    ],
)
def test_taste_sets_how_much_of_a_week_is_familiar(api, fields, home, least, most):
    assert least <= sum(home in r.familiar_in for r in recipes(week_for(api, **fields))) <= most


def test_a_chosen_cuisine_is_favoured(api):
    mains = recipes(week_for(api, cuisines="Tex-Mex"), "lunch", "dinner")
    assert stored_profile(api)["cuisines"] == ["mexican"]
    assert sum(recipe.cuisine == "mexican" for recipe in mains) >= 7


def test_only_indian_vegetarian_with_no_egg_holds_through_a_redo(api):
    fields = {"cuisines": ["indian"], "cuisinesOnly": True, "dietType": "vegetarian"}
    plan = week_for(api, allergens=["egg"], **fields)
    for week in (plan, ok(act(api, plan, "swap_week"))["plan"]):
        assert {recipe.cuisine for recipe in recipes(week, "lunch", "dinner")} == {"indian"}


def test_children_get_dinners_that_they_eat(api):
    assert all(r.kid_friendly for r in recipes(week_for(api, kidFriendly=True), "dinner"))


@pytest.mark.parametrize("kitchen", [["hob", "microwave"], ["microwave"]], ids=str)
def test_nothing_is_planned_that_the_kitchen_cannot_cook(api, kitchen):
    plan = week_for(api, kitchen=kitchen)
    for week in (plan, ok(act(api, plan, "swap_week"))["plan"]):
        assert {need for recipe in recipes(week) for need in recipe.needs} <= set(kitchen)


def test_a_kitchen_and_a_cuisine_that_conflict_are_asked_about(api):
    sign_up(api, kitchen=[], cuisines=["nigerian"], cuisinesOnly=True)
    run = ok(api.post("/api/v1/plans", json={"weekStartDate": MONDAY}), 202)["run"]
    assert "only Nigerian food" in run["question"]["text"]
    assert "other cuisines" in run["question"]["options"][0]["label"]


def test_an_older_client_erases_neither_and_an_unknown_name_is_refused(api):
    sign_up(api, cuisines=["thai"], kitchen=["stove", "air fryer"])
    kept = sign_up(api)
    assert (kept["cuisines"], kept["kitchen"]) == (["thai"], ["hob", "air_fryer"])
    for field in ("cuisines", "kitchen"):
        refused = api.put("/api/v1/profile", json=BODY | {field: ["martian"]})
        assert "martian" in ok(refused, 422)["detail"]


@pytest.mark.parametrize(
    ("message", "field", "value"),
    [
        ("my oven is broken", "kitchen", ["hob", "microwave", "blender", "freezer"]),
        ("I've only got a microwave", "kitchen", ["microwave", "freezer"]),
        ("more Italian food from now on please", "cuisines", ["italian"]),
        ("make the plans kid friendly in general", "kidFriendly", True),
    ],
)
def test_chat_stores_the_change(api, message, field, value):
    sign_up(api)
    agreeing(api, message)
    assert stored_profile(api)[field] == value


def test_recipes_are_found_by_cuisine_diet_time_and_liking(api):
    sign_up(api, favourites=["red_lentil_dal"])
    found = listed(api, cuisine="Italian", dietType="vegetarian", maxMinutes=20, kidFriendly=True)
    assert {(r["cuisine"], r["kidFriendly"], r["minutes"] <= 20) for r in found} == {
        ("italian", True, True)
    }
    assert [recipe["id"] for recipe in listed(api, favourite=True)] == ["red_lentil_dal"]
