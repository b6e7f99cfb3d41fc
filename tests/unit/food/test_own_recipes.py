import pytest
from pydantic import ValidationError

from platewise.domain.food.diets import DIETS, breach
from platewise.domain.food.own_foods import Label
from platewise.domain.food.written import WrittenRecipe
from platewise.services.recipes.recipe_import import preview
from tests.support.recipes import LABEL, LINES

OATS = ["100 g oats", "400 g oat milk"]
CAKE = ["200 g flour", "200 g sugar", "200 g butter", "4 eggs"]


def card(name="Bake", lines=LINES, servings=4, steps=("Roast it.",), **more):
    written = WrittenRecipe(name=name, lines=lines, servings=servings, steps=steps, **more)
    return preview([written]).recipes[0]


@pytest.mark.parametrize(
    ("text", "allergens"),
    [
        ("Serve with peanuts.", {"peanut"}),
        ("Scatter over some chopped nuts.", {"peanut", "tree_nut"}),
        ("Butter the dish.", {"milk"}),
        ("Serve with salad and a dollop of cream.", {"milk"}),
        ("Serve with crusty bread.", {"wheat", "gluten"}),
        ("Top with cheese.", {"milk"}),
        ("Brush with egg wash.", {"egg"}),
        ("Toast the potatoes, then roll them up.", set()),
        ("A nut-free supper with no eggs.", set()),
    ],
)
def test_a_food_named_in_the_steps_adds_its_allergens_and_is_not_bought(text, allergens):
    shown = card(steps=[text])
    assert set(shown.allergens) >= allergens
    assert bool(shown.allergens) == bool(allergens)
    assert shown.ingredients == card().ingredients


def test_the_title_and_headings_count_and_a_listed_foods_short_name_does_not():
    assert "peanut" in card("Chicken satay").allergens
    assert "sesame" in card(lines=["For the sesame crust:", *LINES]).allergens
    assert "vegan" in card("Porridge", OATS, 2, ["Warm the milk. Add more milk."]).diet_tags
    assert "vegan" not in card("Porridge", OATS, 2, ["Serve with honey."]).diet_tags


@pytest.mark.parametrize(
    ("fields", "allergen"),
    [
        ({"name": "Cheesy potatoes"}, "milk"),
        ({"steps": ["Stir in a cup of cream"]}, "milk"),
        ({"steps": ["serve with buttered toast"]}, "milk"),
        ({"steps": ["Finish with parm"]}, "milk"),
        ({"steps": ["Fry the onion in butter"], "lines": [*LINES, "400 g butter beans"]}, "milk"),
        ({"steps": ["Fry in butter"], "lines": [*LINES, "40 g peanut butter"]}, "milk"),
        ({"lines": [*LINES, "100 g apricot kernels"]}, "tree_nut"),
        (
            {
                "lines": [*LINES, "200 g creamed spinach"],
                "resolutions": {"200 g creamed spinach": {"foodId": "spinach", "grams": 200}},
            },
            "milk",
        ),
    ],
)
def test_what_its_words_imply_counts(fields, allergen):
    assert allergen in card(**fields).allergens


@pytest.mark.parametrize("name", ["Lentil bolognese", "Vegan mac and cheese", "Bean burgers"])
def test_a_dish_that_is_made_another_way_keeps_its_diet(name):
    steps = ["Shape into patties, and fry the burgers."]
    assert "vegetarian" in card(name, ["300 g red lentils", "200 g carrots"], 2, steps).diet_tags


def test_a_file_cannot_resolve_an_allergen_away():
    lines = ["50 g peanut butter", "2 scoops zorblat with almonds"]
    said = {line: {"foodId": "oats", "grams": 50} for line in lines}
    shown = card(lines=[*LINES, *lines], resolutions=said)
    assert shown.plannable
    assert {"peanut", "tree_nut"} <= set(shown.allergens)


@pytest.mark.parametrize(
    ("allergens", "made_of", "barred"),
    [
        ([], [], set(DIETS) - {"omnivore", "keto"}),
        ([], ["plants"], {"paleo"}),
        (["milk"], ["plants"], {"vegan", "paleo"}),
        (["mollusc"], ["plants"], {"vegan", "vegetarian", "kosher", "paleo"}),
        ([], ["pork"], set(DIETS) - {"omnivore", "keto"}),
    ],
)
def test_an_own_foods_diets_follow_from_what_is_declared(allergens, made_of, barred):
    food = Label.model_validate(LABEL | {"allergens": allergens, "madeOf": made_of}).as_food()
    assert {diet for diet in DIETS if breach(diet, set(food.groups))} == barred


@pytest.mark.parametrize("wrong", [{"kcal": 1674}, {"kcal": 40}, {"fat": 60}, {"fiber": 40}])
def test_a_label_that_cannot_be_right_is_refused(wrong):
    with pytest.raises(ValidationError):
        Label.model_validate(LABEL | {"per100g": LABEL["per100g"] | wrong})


@pytest.mark.parametrize(
    ("name", "lines", "slots"),
    [
        ("Chicken in tomato sauce", LINES, ("lunch", "dinner")),
        ("Chicken pie", LINES, ("lunch", "dinner")),
        ("Victoria sponge", CAKE, ("snack",)),
        ("Lemon dressing", ["200 g olive oil", "50 g lemon juice"], ()),
        ("Porridge", ["300 g oats", "800 g whole milk"], ("breakfast",)),
    ],
)
def test_meals_are_guessed(name, lines, slots):
    shown = card(name, lines)
    assert (shown.meal_slots, shown.plannable) == (slots, bool(slots))


def test_keeping_and_cooking_are_guessed_with_care():
    assert (card().keeps_days, card(lines=[*LINES, "200 g brown rice"]).keeps_days) == (2, 1)
    assert card("Muesli", OATS, 2, ["Stir together."]).tags == ("no_cook",)
    assert card(steps=["Stir together."]).tags == card("Muesli", OATS, 2, []).tags == ()


def test_an_absurd_serving_and_a_differing_publisher_are_flagged():
    def codes(**more):
        return [remark.code for remark in card(**more).warnings]

    assert codes(lines=CAKE, servings=1) == codes(servings=200) == ["odd_serving"]
    assert codes(stated={"kcal": 1.1 * card().base_kcal}) == []
    assert codes(stated={"kcal": 2 * card().base_kcal}) == ["nutrition_differs"]
