"""However a recipe is laid out, each of its ingredients comes out as a line."""

import json

import pytest

from platewise.domain.errors import InvalidError
from platewise.domain.food.written import Skipped
from platewise.formats.recipes.files import read_recipes

LINES = ["200 g noodles", "2 eggs", "Brown sugar, to taste.", "1 tbsp peanut butter"]
STEP = "Boil the noodles"
TEXTS = {
    "no title": "{0}\n{1}\n{2}\n{3}\n{step}",
    "a blurb and no headings": "Noodles\nA quick supper.\n{0}\n{1}\n{2}\n{3}\n{step}",
    "numbered": "Noodles\nIngredients\n1. {0}\n2. {1}\n3. {2}\n4. {3}\n1. {step}",
    "a tip inside": "Noodles\nIngredients:\n{0}\nTip: buy fresh\n{1}\n{2}\n{3}\nMethod\n{step}",
    "a second list after the steps": (
        "Noodles\nIngredients\n{0}\n{1}\nMethod\n{step}\n\nFor the sauce\n{3}\n{2}\nWhisk well."
    ),
    "a second heading": (
        "Noodles\n\nIngredients\n{0}\n{1}\n\nSauce\n\nIngredients\n{2}\n{3}\nMethod\n{step}"
    ),
    "named lists": (
        "Noodles\nNoodle ingredients\n{0}\n{1}\nIngredients for the sauce:\n{2}\n{3}\nSteps\n{step}"
    ),
    "equipment between": (
        "Noodles\nIngredients\n{0}\n{1}\nEquipment\n1 wok\nFor the sauce:\n{3}\n{2}\nMethod\n{step}"
    ),
    "after the notes": "Noodles\nIngredients\n{0}\n{1}\n{2}\nMethod\n{step}\nNotes\n{3}",
    "copied from a card": (
        "Print Recipe\nNoodles\n5 from 12 votes\nServings\n2\nIngredients 1x2x3x\nUS Customary\n▢\n"
        "200 g\nnoodles\n▢ 2\neggs\n▢ {2}\n▢ {3}\nCook Mode\nInstructions\n1\n{step}\n"
        "Nutrition\nServing: 1serving\nCalories: 500\n20 g protein"
    ),
    "a table": (
        "# Noodles\n## Ingredients\n| Amount | Item |\n|---|---|\n| 200 g | noodles |\n"
        "| 2 | [eggs](https://example.com/eggs) |\n| | {2} |\n| 1 tbsp | peanut butter |\n"
        "## Method\n{step}"
    ),
}


@pytest.mark.parametrize("layout", TEXTS)
def test_no_line_of_a_pasted_text_is_lost(layout):
    (recipe,) = read_recipes(TEXTS[layout].format(*LINES, step=STEP).encode())
    others = set(recipe.lines) ^ set(LINES)
    assert others <= {"For the sauce:", "Sauce"}
    assert recipe.steps[0] == STEP
    assert recipe.name == ("Untitled recipe" if layout == "no title" else "Noodles")


def test_a_line_that_looks_like_a_fact_or_a_tag_stays():
    lines = ("30 g butter <or margarine>", "Serving: 2 tbsp peanuts")
    (recipe,) = read_recipes("\n".join(["Toast", "Ingredients", *lines, "Serves 2"]).encode())
    assert (recipe.lines, recipe.servings) == (lines, 2)


def test_a_wrapped_step_is_not_an_ingredient():
    steps = ("Bake for about", "20 minutes, until set", "2 Serve at once")
    (recipe,) = read_recipes(
        "\n".join(["Eggs", "Ingredients", "2 eggs", "Method", *steps]).encode()
    )
    assert (recipe.lines, recipe.steps) == (("2 eggs",), steps)


@pytest.mark.parametrize("key", ["ingredients", "recipeIngredient"])
@pytest.mark.parametrize(
    "shape",
    [
        [{"name": "Sauce", "items": ["1/2 cup milk"]}],
        {"Sauce": [{"amount": "1/2", "unit": "cup", "name": "milk"}]},
        ["Sauce:", [{"@type": "PropertyValue", "value": "1/2", "unitText": "cup", "name": "milk"}]],
        {"Sauce": {"milk": "1/2 cup"}},
    ],
)
def test_groups_and_parts_in_json_become_lines(key, shape):
    (recipe,) = read_recipes(json.dumps({"name": "Sauce", key: shape}).encode())
    assert recipe.lines == ("Sauce:", "1/2 cup milk")


def test_one_broken_line_of_json_lines_skips_only_itself():
    good = json.dumps({"name": "Eggs", "ingredients": ["2 eggs"]})
    first, broken, last = read_recipes("\n".join([good, good[:20], good]).encode())
    assert (first.lines, broken.name, last.lines) == (("2 eggs",), "Line 2", ("2 eggs",))


def test_a_sorted_sheet_and_numbered_columns_keep_every_line():
    first, second = read_recipes(b"recipe,ingredient\nA,2 eggs\nB,2 eggs\nA,1 onion\n")
    assert (first.lines, second.lines) == (("2 eggs", "1 onion"), ("2 eggs",))
    (wide,) = read_recipes(b"name,Ingredient 1,Ingredient 2\nA,2 eggs,1 onion\n")
    assert wide.lines == first.lines


def test_a_row_with_no_name_does_not_join_the_recipe_above():
    first, second = read_recipes(b"name,serves,ingredients\nA,2,2 eggs;salt\n,4,1 onion;oil\n")
    assert (first.lines, type(second)) == (("2 eggs", "salt"), Skipped)


@pytest.mark.parametrize("number", ["1200", "1,200", "1 200", "1.200,0", "1.2e+03", "１２００"])
def test_a_spreadsheets_numbers_totals_and_uneven_names(number):
    rows = ["recipe;qty;unit;ingredient;kcal", f"Stew;{number};g;beef;{number}", "STEW.;2;;onions;"]
    (recipe,) = read_recipes("\n".join([*rows, "Total;1202;;;"]).encode())
    assert (recipe.lines, recipe.stated.kcal) == (("1200 g beef", "2 onions"), 1200)


def test_a_sheet_without_names_says_so():
    with pytest.raises(InvalidError, match="no name column"):
        read_recipes(b"servings,ingredients,steps\n2,2 eggs,Boil\n")


def test_json_written_by_hand_and_text_from_a_terminal():
    text = '// mine\n{"name": "\\u001b[32mEggs\\u001b[0m 👩‍🍳",\n"ingredients": ["2 eggs"],\n}'
    (recipe,) = read_recipes(text.encode())
    assert recipe.name == "Eggs 👩‍🍳"
