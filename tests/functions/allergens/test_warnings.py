"""Warnings where people look: on a recipe, and in the answer to a question."""

import pytest

from tests.support.actions import dishes
from tests.support.chatting import command, say
from tests.support.people import ok, sign_up
from tests.support.recipes import add


def with_food(food_id):
    return next(d.id for d in dishes().values() if food_id in {food.id for food in d.foods})


@pytest.mark.parametrize(
    ("profile", "food_id", "why"),
    [
        ({"allergens": ["tomato"]}, "tomato", "your tomato allergy"),
        ({"allergens": ["lactose"]}, "milk", "your lactose intolerance"),
        ({"dietType": "vegetarian"}, "chicken_breast", "not vegetarian"),
        ({"dietType": "keto"}, "white_rice", "not keto"),
    ],
)
def test_a_recipe_says_why_it_is_not_safe(api, profile, food_id, why):
    path = f"/api/v1/recipes/{with_food(food_id)}"
    assert ok(api.get(path))["notSafe"] == []
    sign_up(api, **profile)
    assert why in " ".join(ok(api.get(path))["notSafe"])
    everything = ok(api.get("/api/v1/recipes", params={"limit": 200}))["items"]
    suitable = ok(api.get("/api/v1/recipes", params={"forMe": True, "limit": 200}))["items"]
    assert any(one["notSafe"] for one in everything)
    assert not any(one["notSafe"] for one in suitable)


@pytest.mark.parametrize(("allergy", "words"), [("milk", "raita"), ("lychee", "lychee")])
def test_a_flag_goes_by_the_recipes_own_word_and_can_be_cleared(api, allergy, words):
    sign_up(api, allergens=[allergy])
    own = add(api, recipeInstructions=[f"Roast it, and serve with {words}."])
    assert words in own["notSafe"][0]
    mine = {"forMe": True, "own": True}
    assert ok(api.get("/api/v1/recipes", params=mine))["items"] == []
    cleared = ok(api.patch(f"/api/v1/recipes/{own['id']}", json={"notInIt": [words]}))
    assert cleared["notSafe"] == []
    assert len(ok(api.get("/api/v1/recipes", params=mine))["items"]) == 1


def test_a_food_in_a_question_is_read_for_what_it_usually_holds(api):
    sign_up(api, allergens=["milk"], dietType="vegetarian")
    for food, why in (
        ("a milkshake", "milk allergy"),
        ("buttered corn", "milk allergy"),
        ("a Snickers", "milk allergy"),
        ("pho", "vegetarian diet"),
    ):
        reply = command(api, "check_food", foods=[food])["response"]
        assert (reply[:2], why in reply) == ("No", True), reply
    assert "can't tell" in command(api, "check_food", foods=["zorblat"])["response"]


def test_a_question_is_never_answered_about_the_food_before(api):
    sign_up(api, allergens=["sesame"])
    for message, answer in (
        ("my sister is making halva, can I eat it?", "sesame allergy"),
        ("Can I have baba ganoush?", "sesame allergy"),
        ("my sister is making zorblat, can I eat it?", "can't tell"),
    ):
        say(api, "Can I have a banana?")
        assert answer in say(api, message)["response"]
