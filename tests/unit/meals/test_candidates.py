import pytest

from platewise.data import packaged_catalogue
from platewise.domain.food.catalogue import Catalogue
from platewise.domain.meals.candidates import NoCandidatesError, candidates, rules_for
from tests.support.people import profile
from tests.support.weeks import dish

BREAKFASTS = Catalogue.of(
    packaged_catalogue().foods.values(),
    [
        dish("omelet", egg=150, mushrooms=50).recipe,
        dish("porridge", oats=60, milk=200).recipe.but(difficulty="medium"),
    ],
)


def breakfasts(**fields):
    found = candidates(BREAKFASTS, rules_for(profile(**fields), BREAKFASTS), ["breakfast"])
    return [dish.id for dish in found["breakfast"]]


def test_each_kind_of_rule_filters():
    assert breakfasts() == ["omelet", "porridge"]
    assert breakfasts(allergens=["egg"]) == ["porridge"]
    assert breakfasts(avoidIngredients=["Mushrooms"]) == ["porridge"]
    assert breakfasts(avoidIngredients=["Porridge"]) == ["omelet"]
    assert breakfasts(dietType="paleo") == ["omelet"]
    assert breakfasts(maxDifficulty="easy") == ["omelet"]


def test_an_empty_slot_names_only_the_rules_that_block_it():
    with pytest.raises(NoCandidatesError) as raised:
        breakfasts(allergens=["egg", "peanut", "gluten"], avoidIngredients=["mushroom"])
    assert "No breakfast recipe fits your egg allergy and your gluten allergy." in str(raised.value)
    assert all(rule.hard for rule in raised.value.blocking)


def test_a_preference_in_the_way_is_told_from_a_hard_rule():
    with pytest.raises(NoCandidatesError) as raised:
        breakfasts(allergens=["milk"], avoidIngredients=["mushroom"])
    assert [(r.subject, r.hard) for r in raised.value.blocking] == [
        ("milk", True),
        ("mushroom", False),
    ]
