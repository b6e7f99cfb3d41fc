"""The catalogue has what people already cook."""

from collections import Counter

import pytest

from platewise.data import packaged_catalogue, read_common_meals
from platewise.domain.food.appliances import appliances_in
from platewise.domain.text import normalise

DISHES = packaged_catalogue().dishes
COMMONEST = "american british italian mexican indian chinese thai japanese greek french"


def test_each_region_has_its_list_with_no_meal_twice():
    lines = Counter((region, normalise(m.id)) for m in read_common_meals() for region in m.regions)
    assert [line for line, times in lines.items() if times > 1] == []
    sizes = Counter(region for region, _ in lines)
    assert sizes >= Counter({"us": 150, "uk": 150, "in": 60})


def test_only_a_listed_dish_is_familiar():
    listed = {(r, key) for m in read_common_meals() for r in m.regions for key in m.recipes}
    assert {(r, d.id) for d in DISHES.values() for r in d.recipe.familiar_in} == listed


@pytest.mark.parametrize("cuisine", COMMONEST.split())
def test_a_common_cuisine_fills_a_vegetarian_week_of_mains(cuisine):
    mains = [d for d in DISHES.values() if {"lunch", "dinner"} <= set(d.recipe.slots)]
    assert sum(d.recipe.cuisine == cuisine and "vegetarian" in d.diets for d in mains) >= 7


def test_whatever_is_heated_needs_something_to_heat_it():
    raw = ("poultry", "red_meat", "fish")
    cooked = (
        dish
        for dish in DISHES.values()
        if any(food.state == "raw" and set(raw) & set(food.groups) for food in dish.foods)
    )
    assert [dish.id for dish in cooked if not set(dish.recipe.needs) - {"blender", "freezer"}] == []


@pytest.mark.parametrize(
    ("step", "needs"),
    [
        ("Bake for 20 minutes, then simmer the sauce.", ("hob", "oven")),
        ("Air-fry the wings.", ("air_fryer",)),
        ("Boil the kettle, and pour it over the couscous.", ()),
    ],
)
def test_appliances_are_read_from_the_steps(step, needs):
    assert appliances_in([step]) == needs
