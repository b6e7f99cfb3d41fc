"""The Week page's plain-words box, and an action's reason."""

import pytest

from tests.support.actions import act
from tests.support.chatting import differing, everything, menu, stored_profile
from tests.support.clock import TODAY
from tests.support.people import ok
from tests.support.recipes import add
from tests.support.wording import assert_plain

FRIDAY, SATURDAY = "2055-01-01-dinner", "2055-01-02-dinner"


@pytest.mark.parametrize(
    ("kind", "meal", "text"),
    [
        ("freeform", None, "put {} on Saturday"),
        ("freeform", None, "I'd like {} for dinner on Saturday"),
        ("swap_meal", SATURDAY, "{}"),
        ("swap_meal", SATURDAY, "I want {} instead"),
    ],
)
def test_a_named_dish_is_that_dish(user, plan, kind, meal, text):
    own = add(user, "Grandma's casserole")
    named = {"Grandma's casserole": own["id"], "red lentil shakshuka": "lentil_shakshuka"}
    for name, recipe in named.items():
        outcome = ok(act(user, plan, kind, meal, text.format(name)))
        assert menu(user)[SATURDAY] == recipe, outcome["run"]["message"]


@pytest.mark.parametrize(
    ("dish", "why"), [("beef wellington", "no recipe"), ("Satay tray bake", "peanut")]
)
def test_a_dish_that_cannot_be_had_is_not_replaced_by_another(user, plan, dish, why):
    add(user, "Satay tray bake", ["500 g chicken breast", "100 g peanut butter"])
    before = menu(user)
    response = act(user, plan, "freeform", text=f"put {dish} on Saturday")
    assert response.status_code in (200, 422), response.text
    message = response.json()["run"]["message"]
    assert_plain(message)
    assert (why in message, menu(user)) == (True, before), message


def test_several_meals_are_skipped_as_one_edit(user, plan):
    before = menu(user)
    ok(act(user, plan, "freeform", text="skip dinner on Friday and Saturday"))
    assert before.keys() - menu(user).keys() == {FRIDAY, SATURDAY}
    ok(act(user, plan, "freeform", text="undo"))
    assert menu(user) == before


@pytest.mark.parametrize(
    "text",
    [
        "I need a recipe for veg pulao",
        "what's for dinner on Friday?",
        "how much protein is in Friday's dinner?",
        "my daughter had a banana and a yogurt",
        "I ate 2 eggs for breakfast today",
        "any dinner ideas for a guest with an egg allergy?",
        "thanks, this looks great",
    ],
)
def test_a_look_up_or_a_remark_writes_nothing(user, plan, text):
    before = everything(user)
    assert act(user, plan, "freeform", text=text).status_code in (200, 202)
    assert everything(user) == before


@pytest.mark.parametrize(
    ("kind", "meal", "text"),
    [
        ("freeform", None, "swap Friday's dinner, our guest is allergic to eggs"),
        ("swap_meal", FRIDAY, "a friend with an egg allergy is coming"),
    ],
)
def test_a_guests_allergy_holds_for_that_meal_and_is_not_stored(user, plan, kind, meal, text):
    ok(act(user, plan, "swap_meal", FRIDAY, recipeId="lentil_shakshuka"))
    before = stored_profile(user)
    ok(act(user, plan, kind, meal, text))
    assert stored_profile(user) == before
    assert "egg" not in ok(user.get(f"/api/v1/recipes/{menu(user)[FRIDAY]}"))["allergens"]


def test_ones_own_allergy_in_a_reason_is_stored(user, plan):
    ok(act(user, plan, "swap_meal", FRIDAY, "I'm allergic to eggs"))
    assert set(stored_profile(user)["allergens"]) == {"peanut", "egg"}


@pytest.mark.parametrize("text", ["I'm going vegan for today", "make today vegan"])
def test_a_diet_for_one_day_is_not_stored(user, plan, text):
    before = everything(user)
    ok(act(user, plan, "freeform", text=text))
    after = everything(user)
    assert after["profile"] == before["profile"]
    assert {meal[:10] for meal in differing(before["menu"], after["menu"])} == {TODAY}
