"""The other people at the table."""

import pytest

from tests.support.actions import DINNER, act, by_id, dinner_with, dishes, read, shopping
from tests.support.households import PARENT
from tests.support.people import BODY, make_plan, meals, ok, sign_up

SAM = {"name": "Sam", "dietType": "vegetarian"}
MIA = {"name": "Mia", "child": True, "servings": 0.5, "allergens": ["eggs"]}


def patch(api, **fields):
    return api.patch("/api/v1/profile", json=fields)


def at(plan, slot):
    return [dishes()[meal["recipeId"]] for meal in meals(plan) if meal["mealSlot"] == slot]


def test_a_parents_week_suits_everyone_who_eats_it(api):
    sign_up(api, **PARENT)
    plan = make_plan(api)
    assert all("vegetarian" in dish.diets for dish in at(plan, "dinner"))
    assert sum(dish.recipe.kid_friendly for dish in at(plan, "dinner")) >= 5
    assert not any("egg" in dishes()[meal["recipeId"]].allergens for meal in meals(plan))
    card = ok(api.get(f"/api/v1/plans/{plan['id']}/meals/{DINNER}"))
    portions = {one["name"]: one["servings"] for one in card["portions"]}
    assert portions == {"You": card["portionMultiplier"], "Sam": 1, "Mia": 0.5, "Leo": 0.75}
    assert by_id(plan)[DINNER]["servings"] == sum(portions.values())


def test_a_members_diet_holds_only_at_their_meals(api):
    sign_up(api, household=[SAM])
    plan = make_plan(api)
    meat = next(d.id for d in dishes().values() if "poultry" in d.groups and d.is_main)
    refused = ok(act(api, plan, "swap_meal", DINNER, recipeId=meat), 422)
    assert "for Sam" in refused["detail"]
    ok(act(api, plan, "swap_meal", "2055-01-05-lunch", recipeId=meat))
    ok(act(api, plan, "exchange", "2055-01-05-lunch", withId=DINNER), 422)
    offered = ok(api.get(f"/api/v1/plans/{plan['id']}/meals/{DINNER}/candidates"))["items"]
    assert offered
    assert all("vegetarian" in one["dietTags"] for one in offered)


def test_an_allergy_holds_everywhere_until_it_is_narrowed(api):
    assert sign_up(api, household=[MIA])["household"][0]["allergens"] == ["egg"]
    plan, egg = make_plan(api), dinner_with("egg")
    assert (
        "Mia's egg allergy"
        in ok(act(api, plan, "swap_meal", "2055-01-05-lunch", recipeId=egg), 422)["detail"]
    )
    ok(patch(api, household=[MIA | {"allergensEverywhere": False}], confirmRemovals=True))
    ok(act(api, plan, "swap_meal", "2055-01-05-lunch", recipeId=egg))
    ok(act(api, plan, "swap_meal", DINNER, recipeId=egg), 422)


def test_a_new_members_allergy_clears_the_week(api):
    sign_up(api)
    plan = make_plan(api)
    ok(act(api, plan, "swap_meal", DINNER, recipeId=dinner_with("egg")))
    ok(patch(api, household=[MIA]))
    now = read(api, plan)
    assert len(meals(now)) == 28
    assert not any("egg" in dishes()[meal["recipeId"]].allergens for meal in meals(now))
    assert "another size of household" in now["notes"][0]["text"]


@pytest.mark.parametrize(
    "household", [[], None, [MIA | {"allergens": []}], [MIA | {"allergensEverywhere": False}]]
)
def test_losing_a_members_allergy_needs_confirming(api, household):
    sign_up(api, household=[MIA])
    assert "Mia's egg allergy" in ok(patch(api, household=household), 409)["detail"]
    ok(patch(api, household=household, confirmRemovals=True))


def test_a_member_can_be_renamed_and_an_older_client_erases_nothing(api):
    sign_up(api, household=[MIA], region="uk", limits={"sodium": 1500}, cookDays=["sunday"])
    before = ok(patch(api, household=[MIA | {"name": "Amelia"}]))
    assert ok(api.put("/api/v1/profile", json=BODY)) == before


@pytest.mark.parametrize(
    ("household", "cause"),
    [([SAM, SAM], "same name"), ([MIA | {"allergens": ["egz"]}], "egz"), ([{"name": " "}], "name")],
)
def test_a_bad_member_is_refused_by_name(api, household, cause):
    assert (
        cause in ok(api.put("/api/v1/profile", json=BODY | {"household": household}), 422)["detail"]
    )


def test_guests_count_for_one_meal_through_a_swap_and_an_undo(api):
    sign_up(api)
    plan = make_plan(api)
    grams = sum(item["grams"] for item in shopping(api, plan)["items"])
    after = ok(act(api, plan, "set_guests", DINNER, servings=3))["plan"]
    extras = {m["id"]: m["servings"] - m["portionMultiplier"] for m in meals(after)}
    assert {key: n for key, n in extras.items() if n} == {DINNER: 3}
    assert after["days"][1]["totals"]["kcal"] == plan["days"][1]["totals"]["kcal"]
    assert sum(item["grams"] for item in shopping(api, plan)["items"]) > grams
    assert "refit_offered" not in [note["code"] for note in read(api, plan)["notes"]]
    swapped = by_id(ok(act(api, plan, "swap_meal", DINNER))["plan"])[DINNER]
    assert swapped["servings"] == swapped["portionMultiplier"] + 3
    ok(act(api, plan, "undo"))
    assert by_id(ok(act(api, plan, "undo"))["plan"]) == by_id(plan)


def test_a_dish_that_is_turned_down_leaves_later_weeks(api):
    sign_up(api)
    plan = make_plan(api, seed=1)
    disliked = sorted({meal["recipeId"] for meal in meals(plan)})
    ok(patch(api, dislikedRecipes=disliked))
    assert not {meal["recipeId"] for meal in meals(make_plan(api, seed=1))} & set(disliked)


def test_a_dish_that_is_swapped_out_twice_leaves_later_weeks(api):
    sign_up(api)
    plan = make_plan(api, seed=1)
    usual = [m["recipeId"] for m in meals(make_plan(api, "2055-01-18", seed=1))]
    dish = next(key for key in usual if "dinner" in dishes()[key].recipe.slots)
    for meal_id in (DINNER, "2055-01-08-dinner"):
        ok(act(api, plan, "swap_meal", meal_id, recipeId=dish))
        ok(act(api, plan, "swap_meal", meal_id))
    assert dish not in [m["recipeId"] for m in meals(make_plan(api, "2055-01-18", seed=1))]
