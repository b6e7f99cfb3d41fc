import pytest

from platewise.data import packaged_catalogue
from platewise.domain.errors import InvalidError
from platewise.domain.people.allergies import understood_allergens

CATALOGUE = packaged_catalogue()
TERMS = CATALOGUE.terms


def names(food_ids):
    return {CATALOGUE.foods[food_id].name for food_id in food_ids}


@pytest.mark.parametrize(
    ("word", "name"),
    [
        ("Courgettes", "zucchini"),
        ("king prawns", "shrimp"),
        ("coriander", "cilantro"),
        ("turkey mince", "ground turkey"),
        ("garbanzo beans", "chickpea"),
        ("mayo", "mayonnaise"),
        ("peppers", "bell pepper"),
        ("pepper", "black pepper"),
        ("cherry tomatoes", "cherry tomato"),
        ("Jalapeños", "jalapeno"),
        ("swede", "rutabaga"),
        ("low", None),
        ("", None),
    ],
)
def test_a_food_has_one_singular_us_name(word, name):
    assert TERMS.name(word) == name


@pytest.mark.parametrize(
    ("word", "stored"),
    [
        ("Nuts", {"peanut", "tree_nut"}),
        ("shellfish", {"crustacean", "mollusc"}),
        ("cashews", {"tree_nut"}),
        ("smoked salmon", {"fish"}),
        ("whole milk", {"milk"}),
        ("severe soya allergy", {"soy"}),
        ("coeliac", {"gluten"}),
        ("lactose intolerant", {"lactose"}),
        ("coconut milk", {"coconut milk"}),
        ("lychees", {"lychee"}),
    ],
)
def test_an_allergy_widens_to_its_family(word, stored):
    assert set(TERMS.allergy(word)) == stored


def test_a_profile_takes_foods_outside_the_table_but_not_other_words():
    assert understood_allergens(["Papaya", "rhubarb & figs"], TERMS) == ("papaya", "rhubarb", "fig")
    with pytest.raises(InvalidError, match="peanut"):
        understood_allergens(["peenut"], TERMS)


def test_an_allergen_is_never_matched_inside_another_word():
    assert "eggplant" not in names(TERMS.allergenic("egg"))
    assert "buckwheat groats" not in names(TERMS.allergenic("wheat"))
    assert "ground nutmeg" not in names(TERMS.allergenic("tree_nut"))


def test_an_allergy_to_any_food_by_any_of_its_names_rules_that_food_out():
    missed = [
        name
        for food in CATALOGUE.foods.values()
        for name in food.names
        if not any(food.id in TERMS.allergenic(term) for term in TERMS.allergy(name))
    ]
    assert missed == []


def test_a_dislike_of_any_food_by_any_of_its_names_rules_that_food_out():
    missed = [
        name
        for food in CATALOGUE.foods.values()
        for name in food.names
        if food.id not in TERMS.disliked(name)
    ]
    assert missed == []


def test_a_dislike_takes_only_what_plainly_is_the_food():
    assert names(TERMS.disliked("olives")) == {"pitted black olives", "green olives"}
    assert "peanut butter" not in names(TERMS.disliked("butter"))
    assert "walnuts" not in names(TERMS.disliked("cashews"))


def test_lactose_leaves_lactose_free_milk():
    unsafe = names(TERMS.allergenic("lactose"))
    assert "whole milk" in unsafe
    assert "lactose-free 1% milk" not in unsafe
