"""Recipes as home cooks type them: what is assumed, and whom an unknown food holds back."""

import io
import json
import zipfile

import pytest

from platewise.formats.recipes.files import read_recipes
from tests.support.chatting import agreeing, menu, say
from tests.support.clock import THIS_WEEK
from tests.support.people import make_plan, meals, ok, sign_up

IMPORT = "/api/v1/recipes/import"
LINES = "400 g chicken breast\n250 g rice\n"
METHOD = "\nMethod\nCook the rice and the chicken for 20 minutes."


@pytest.fixture
def cook(api):
    sign_up(api)
    return api


def imported(api, text):
    (recipe,) = ok(api.post(IMPORT, content=text if isinstance(text, bytes) else text.encode()))[
        "recipes"
    ]
    return recipe


def with_line(api, line, head="Serves 4\n"):
    return imported(api, f"Chicken dinner\n{head}Ingredients\n{LINES}{line}{METHOD}")


@pytest.mark.parametrize(
    ("line", "food", "least", "most"),
    [
        ("olive oil", "olive_oil", 14, 45),
        ("onion", "onion", 100, 220),
        ("2 pyaz", "onion", 150, 300),
        ("1 quart oil for frying", "canola_oil", 50, 150),
        ("- ~150g grated cheese. Any hard one will do. I like it strong.", "cheddar", 150, 150),
    ],
)
def test_what_a_cook_would_assume_is_assumed_and_marked(cook, line, food, least, most):
    recipe = with_line(cook, line)
    reading = recipe["readings"][-1]
    assert (recipe["plannable"], reading["foodId"], bool(reading["assumed"])) == (True, food, True)
    assert least <= reading["grams"] <= most


def test_missing_servings_are_estimated_until_they_are_given(cook):
    recipe = with_line(cook, "1 onion", head="")
    assert (recipe["servings"], recipe["servingsAssumed"], recipe["plannable"]) == (3, True, True)
    assert not ok(cook.patch(f"/api/v1/recipes/{recipe['id']}", json={"servings": 2}))[
        "servingsAssumed"
    ]


def test_each_food_of_a_line_is_weighed(cook):
    peppers = [
        one
        for one in with_line(cook, "1 each red and green bell pepper")["ingredients"]
        if "pepper" in one["foodId"]
    ]
    assert 200 <= sum(one["grams"] for one in peppers) <= 330


@pytest.mark.parametrize("line", ["A glass (25c) of cider", "300 g zorblax"])
def test_an_absurd_weight_and_a_large_unknown_are_questions(cook, line):
    recipe = with_line(cook, line)
    assert (recipe["plannable"], recipe["unmatched"]) == (False, [line])


@pytest.mark.parametrize(
    "line", ["1 tbsp zorblax", "200 g cardoons", "2 tbsp Hellmann's mayonnaise"]
)
@pytest.mark.parametrize(
    "rule",
    [
        {"allergens": ["sesame"]},
        {"dietType": "halal"},
        {"health": ["pregnant"]},
        {"household": [{"name": "Kim", "allergens": ["fish"]}]},
    ],
    ids=lambda rule: next(iter(rule)),
)
def test_a_food_of_unknown_make_is_only_for_a_table_with_no_rules(cook, line, rule):
    recipe = with_line(cook, line)
    assert recipe["plannable"]
    ok(cook.patch("/api/v1/profile", json=rule))
    now = ok(cook.get(f"/api/v1/recipes/{recipe['id']}"))
    assert (now["plannable"], [one["code"] for one in now["whyNot"]]) == (False, ["unvetted_lines"])


def test_it_is_planned_and_listed_as_written_until_an_allergy_comes(cook):
    recipe, plan = with_line(cook, "1 tbsp zorblax"), make_plan(cook, seed=1)
    path = f"/api/v1/plans/{plan['id']}"
    assert recipe["id"] in {meal["recipeId"] for meal in meals(plan)}
    assert "zorblax" in {item["name"] for item in ok(cook.get(f"{path}/shopping-list"))["items"]}
    assert ok(cook.get("/api/v1/foods", params={"q": "zorblax"}))["items"] == []

    ok(cook.patch("/api/v1/profile", json={"allergens": ["lupin"]}))
    assert recipe["id"] not in {meal["recipeId"] for meal in meals(ok(cook.get(path)))}
    swap = {"type": "swap_meal", "planMealId": meals(plan)[-1]["id"], "recipeId": recipe["id"]}
    assert cook.post(f"{path}/actions", json={"actionContext": swap}).status_code == 422


def test_a_word_that_is_passed_over_keeps_its_allergen(cook):
    assert "milk" in with_line(cook, "2 slices bread, buttered the way you like it")["allergens"]


@pytest.mark.parametrize(
    "text",
    [
        f"Chicken dinner\n🍽️ Servings: 4\n🛒 Ingredients\n{LINES}1 onion\n1 carrot{METHOD}",
        f'---\ntitle: "Chicken dinner"\nservings: 4\n---\n'
        f"## Ingredients\n{LINES}1 onion\n1 carrot{METHOD}",
        "Chicken dinner\nServes 4\n400 g chicken breast, 250 g rice, 1 onion, 1 carrot\nCook the "
        "rice and the chicken.",
        "Hi Sam,\nChicken dinner\nYou need 400 g chicken breast, 250 g rice, an onion and a "
        "carrot. Cook the rice and the chicken. Feeds 4.",
        f"Chicken dinner\nServes 4\nIngredients\n{LINES}1 onion\n1 carrot\nFor the topping\nChop "
        "the onion and scatter it over.",
    ],
    ids=["emoji", "front matter", "one line", "a mail", "a step under a heading"],
)
def test_a_recipe_reads_the_same_however_it_is_set_out(cook, text):
    recipe = imported(cook, text)
    assert (recipe["name"], recipe["servings"], recipe["servingsAssumed"]) == (
        "Chicken dinner",
        4,
        False,
    )
    assert [one["grams"] for one in recipe["ingredients"]] == [400, 250, 110, 61]
    assert (recipe["unmatched"], bool(recipe["steps"])) == ([], True)


def test_a_spreadsheets_thousands_and_empty_amounts(cook):
    rows = "name;servings;quantity;unit;ingredient\n"
    rows += "Rice bowl;4;1.200;g;chicken breast\nRice bowl;4;;g;spaghetti\n"
    first, second = imported(cook, rows)["readings"]
    assert (first["grams"], bool(second["assumed"])) == (1200, True)


def test_mealies_full_backup_is_read(cook):
    tables = {
        "recipes": [{"id": "r", "name": "Rice", "slug": "rice", "recipe_yield": "2 servings"}],
        "recipes_ingredients": [
            {"recipe_id": "r", "position": 1, "quantity": 1, "note": "1 onion"},
            {"recipe_id": "r", "position": 0, "quantity": 200, "unit_id": "u", "food_id": "f"},
        ],
        "recipe_instructions": [{"recipe_id": "r", "position": 0, "text": "Boil."}],
        "ingredient_foods": [{"id": "f", "name": "rice"}],
        "ingredient_units": [{"id": "u", "name": "gram"}],
    }
    with zipfile.ZipFile(packed := io.BytesIO(), "w") as archive:
        archive.writestr("database.json", json.dumps(tables))
    recipe = imported(cook, packed.getvalue())
    assert (recipe["lines"], recipe["steps"], recipe["servings"]) == (
        ["200 gram rice", "1 onion"],
        ["Boil."],
        2,
    )


@pytest.mark.parametrize(("size", "differs"), [("100 g", False), ("1 plate", True)])
def test_a_publishers_figures_are_compared_on_their_basis(cook, size, differs):
    page = {
        "@type": "Recipe", "name": "Chicken dinner", "recipeYield": 2,
        "recipeIngredient": LINES.splitlines(),
        "nutrition": {"calories": "210 kcal", "servingSize": size},
    }  # fmt: skip
    codes = {one["code"] for one in imported(cook, json.dumps(page))["warnings"]}
    assert ("nutrition_differs" in codes) == differs


SCRAWL = """tues chicken thing
chicken thighs
rice
soy sauce, a good glug
garlic
brown chicken, take out, garlic, rice in w water, chicken back on top lid on 20 min"""
POST = """Re: Best Sunday meatballs??
Posted by rosa62 » Tue Mar 04, 2019 8:14 pm
OK here's my mom's, everybody asks for it lol
Mom's Sunday Meatballs
feeds 6
2 lb oxtail
2 eggs
Mix the meat and the eggs, and simmer 2 1/2 hours.
Last edited by rosa62, edited 2 times in total."""
PLAIN_PAGE = """<html><nav><li>Home</nav><h1>Loaf</h1><p>Dad made this. Makes 1 loaf (10 slices).
<h2>Ingredients</h2><ul><li>3 bananas<li>2 eggs</ul><h2>Directions</h2><p>Bake for an hour.
<h3>3 Comments</h3><p>1 cup chocolate chips</html>"""


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (SCRAWL, ("tues chicken thing", None, 4, 1)),
        (POST, ("Mom's Sunday Meatballs", 6, 2, 1)),
        (PLAIN_PAGE, ("Loaf", 10, 2, 1)),
    ],
)
def test_the_recipe_is_found_among_what_surrounds_it(text, expected):
    (one,) = read_recipes(text.encode())
    assert (one.name, one.servings, len(one.lines), len(one.steps)) == expected


def test_own_recipes_are_listed_and_planned_by_name_in_chat(api):
    sign_up(api)
    make_plan(api, THIS_WEEK)
    for text in (SCRAWL, POST):
        api.post("/api/v1/recipes/import", content=text)
    assert "tues chicken thing" in say(api, "show me my own recipes")["response"]
    agreeing(api, "put tues chicken thing on for dinner on Saturday")
    own = {one["name"]: one for one in ok(api.get("/api/v1/recipes?own=true"))["items"]}
    assert menu(api)["2055-01-02-dinner"] == own["tues chicken thing"]["id"]
    meatballs = own["Mom's Sunday Meatballs"]["id"]
    card = ok(api.get(f"/api/v1/recipes/{meatballs}"))
    assert card["ingredients"][0]["name"].lower() == "oxtail"
