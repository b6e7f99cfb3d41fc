"""Ways of answering that must not be read as their opposite."""

import pytest

from platewise.data import packaged_catalogue
from platewise.language.food.diet import read_diet
from platewise.language.person.body import read_body


def test_food_that_someone_takes_is_eaten_and_no_allergy():
    facts = read_diet("We take eggs and fish but no pork. No allergy.", packaged_catalogue().terms)
    assert (facts.allergens, facts.avoid_ingredients) == ((), ("pork",))


def test_counted_veg_is_no_diet():
    assert read_diet("meat and two veg", packaged_catalogue().terms).diet_type != "vegetarian"


@pytest.mark.parametrize(
    ("text", "goals"),
    [
        ("I need to get a bit of weight off", {"lose"}),
        ("stay fit, not reduce.", {None, "maintain"}),
    ],
)
def test_a_goal_is_not_turned_round(text, goals):
    assert read_body(text).goal in goals


def test_an_amount_to_lose_takes_the_unit_of_the_weight():
    assert read_body("want to drop 20. 5 ft 9, 200 lb").goal_weight_kg == pytest.approx(81.6)
