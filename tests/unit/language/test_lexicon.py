import json
from collections import Counter

import pytest

from platewise.agents.free_wording import fault_in
from platewise.data import packaged_catalogue
from platewise.formats.recipes.files import read_recipes
from platewise.language.food.lexicon.entries import written_entries
from platewise.language.food.lexicon.reading import foods_implied_by
from platewise.services.recipes.recipe_import import preview
from tests.language.implied_allergens import BLIND, figures, scored
from tests.support.people import profile
from tests.support.recipes import LINES, recipe


def allergens(text):
    return {allergen for food in foods_implied_by(text) for allergen in food.allergens}


def test_every_phrase_stands_once_and_for_foods_of_the_table():
    entries = list(written_entries())
    assert {i for _, ids in entries for i in ids} - packaged_catalogue().foods.keys() == set()
    assert [phrase for phrase, n in Counter(p for p, _ in entries).items() if n > 1] == []


@pytest.mark.parametrize(
    ("text", "allergen", "held"),
    [
        ("Buttered toast", "milk", True),
        ("two little quiches", "egg", True),
        ("a piece of cake", "wheat", True),
        ("a cheeseboard", "milk", True),
        ("Serve with satay sauce", "peanut", True),
        ("temper with til and curry leaves", "sesame", True),
        ("cook til soft", "sesame", False),
        ("butter beans and butternut", "milk", False),
        ("Cream the sugar into the oil", "milk", False),
        ("Cream to serve", "milk", True),
        ("blend until creamy", "milk", False),
        ("walnut-sized balls", "tree_nut", False),
        ("no eggs, milk or nuts", "tree_nut", False),
        ("no nuts, cheese on top", "milk", True),
        ("it's not the same without cream", "milk", True),
        ("with or without cream", "milk", True),
        ("if you have no cream", "milk", True),
        ("vegan cheese", "milk", False),
        ("vegan chili with cheese", "milk", True),
        ("gluten-free cheesecake", "milk", True),
        ("sugar-free peanut butter", "peanut", True),
        ("eggs free range", "egg", True),
    ],
)
def test_a_word_counts_unless_it_is_denied_or_means_something_else(text, allergen, held):
    assert (allergen in allergens(text)) is held


TOPPED = "Topped with crushed peanuts."
LIST = "\n".join(LINES)


@pytest.mark.parametrize(
    "file",
    [
        json.dumps(recipe(description=TOPPED)),
        json.dumps(recipe(slug="bake", notes=[{"title": "Serving", "text": TOPPED}])),
        json.dumps({"name": "Bake", "ingredients": LIST, "notes": TOPPED}),
        f"Bake\n\n{TOPPED}\n\nIngredients\n{LIST}\n\nMethod\nRoast it.",
        f'name,ingredients,notes\nBake,"{LIST}",{TOPPED}',
        f'name,ingredients,what we thought\nBake,"{LIST}",{TOPPED}',
    ],
)
def test_every_text_field_of_a_file_is_read(file):
    (card,) = preview(read_recipes(file.encode(), 10**6)).recipes
    assert card.allergens == ("peanut",)


@pytest.mark.parametrize(("added", "faulty"), [("a milkshake", True), ("an apple", False)])
def test_a_models_wording_may_imply_no_allergen(added, faulty):
    person, given = profile(allergens=["milk"]), "Dinner is rice and lentils."
    fault = fault_in(f"{given} Have {added} with it.", given, person, packaged_catalogue())
    assert bool(fault) is faulty


def test_most_of_a_blind_writers_allergens_are_found():
    """A floor under the figures of docs/figures.md."""
    shares = {name: count / of for name, (count, of) in figures(scored(BLIND)).items()}
    assert shares["Usual allergens found"] > 0.9
    assert shares["Flags that are false"] < 0.15
