import pytest

from platewise.data import packaged_catalogue
from platewise.data.prices_uk import british_catalogue, read_packs
from platewise.domain.meals.verifier import violations
from tests.support.households import FIVE, breaches, person_from, seeded_household, week_of


@pytest.mark.parametrize("seed", range(12))
def test_no_hard_rule_of_anyone_is_broken(seed):
    person = seeded_household(seed)
    assert breaches(week_of(person, seed).draft.plan, person) == []


@pytest.mark.parametrize(
    ("who", "rules"), [("parent", {"allergen", "diet"}), ("diabetic", {"limit"})]
)
def test_both_checks_find_fault_with_a_week_made_for_someone_else(who, rules):
    person = person_from(FIVE[who])
    plan = week_of(person_from(FIVE[who] | {"household": [], "limits": {}})).draft.plan
    assert breaches(plan, person)
    assert {fault.rule for fault in violations(plan, person, packaged_catalogue())} == rules


def test_every_food_has_a_british_pack_and_the_same_rules():
    table, british = packaged_catalogue(), british_catalogue()
    assert read_packs().keys() == table.foods.keys()
    assert british.terms.vocabulary == table.terms.vocabulary
    assert all(british.dishes[k].allergens == dish.allergens for k, dish in table.dishes.items())
    assert not any("zucchini" in dish.name.lower() for dish in british.dishes.values())
