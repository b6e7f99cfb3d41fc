import pytest

from platewise.data import packaged_catalogue, read_catalogue
from platewise.domain.errors import InvalidError
from platewise.domain.food.cards import RecipeCard
from platewise.domain.food.catalogue import Catalogue
from platewise.domain.food.checks import problems
from platewise.domain.food.coverage import coverage
from platewise.domain.food.units import kitchen_amount, with_name
from tests.support.weeks import dish

CATALOGUE = packaged_catalogue()


def test_the_whole_catalogue_keeps_its_rules():
    assert len(CATALOGUE.foods) >= 300
    assert len(CATALOGUE.dishes) >= 360
    assert problems(CATALOGUE) == []


def test_every_diet_has_enough_recipes_without_any_one_allergen():
    assert [row for row in coverage(CATALOGUE) if not row.enough] == []


def test_the_checks_find_what_is_wrong():
    faulty = dish("faulty", chicken_breast=200, white_rice=80, cumin=2).recipe.but(
        steps=("Fry the chicken in butter for 25 minutes.", "Serve it with the rice.")
    )
    found = "\n".join(
        problems(Catalogue.of(CATALOGUE.foods.values(), [faulty, faulty.but(id="twin")]))
    )
    for text in (
        "no step uses cumin",
        "a step names 'butter'",
        "at least 165°F",
        "cooked rice keeps 1 day",
        "a step takes 25 minutes",
        "twin: shares over 70% of its foods with faulty",
    ):
        assert text in found


def test_a_recipe_with_an_unknown_food_is_refused_with_its_file(tmp_path):
    (tmp_path / "recipes").mkdir()
    (tmp_path / "recipes" / "mine.toml").write_text(
        '[soup]\nname = "Soup"\nslots = ["lunch"]\nservings = 1\ndifficulty = "easy"\n'
        'minutes = 5\nkeeps_days = 1\ningredients = [["stone", 100]]\nsteps = ["Boil."]\n'
    )
    with pytest.raises(InvalidError, match=r"recipes/mine\.toml: soup: there is no food 'stone'"):
        read_catalogue(tmp_path)


def test_nutrients_are_for_one_serving():
    oil_for_2000_kcal = 2000 / CATALOGUE.foods["olive_oil"].per100g.kcal * 100
    assert dish(servings=4, olive_oil=oil_for_2000_kcal).nutrients.kcal == pytest.approx(500)


@pytest.mark.parametrize(
    ("food", "allergen"),
    [("tahini", "sesame"), ("worcestershire", "fish"), ("soy_sauce", "wheat"), ("oats", "gluten")],
)
def test_hidden_allergens_reach_the_dish(food, allergen):
    assert allergen in dish(carrot=100, **{food: 5}).allergens


@pytest.mark.parametrize(
    ("foods", "fits", "breaks"),
    [
        ({"parmesan": 20}, "pescatarian", "vegetarian"),
        ({"honey": 20}, "vegetarian", "vegan"),
        ({"white_wine": 20}, "vegan", "halal"),
        ({"ground_beef": 100, "cheddar": 20}, "halal", "kosher"),
        ({"chicken_breast": 100, "fish_sauce": 5}, "keto", "kosher"),
        ({"potato": 200}, "paleo", "keto"),
        ({"peanuts": 30}, "keto", "paleo"),
    ],
)
def test_diets_follow_from_foods(foods, fits, breaks):
    assert fits in dish(**foods).diets
    assert breaks not in dish(**foods).diets


@pytest.mark.parametrize(
    ("food", "grams", "units", "text"),
    [
        ("egg", 100, "metric", "2 eggs"),
        ("olive_oil", 13.5, "metric", "1 tbsp olive oil"),
        ("salt", 0.3, "us", "a pinch of salt"),
        ("water", 237, "us", "1 cup water"),
        ("water", 600, "metric", "600 ml water"),
        ("quinoa", 170, "us", "6 oz quinoa"),
        ("quinoa", 450, "us", "1 lb quinoa"),
        ("quinoa", 510, "us", "1 lb 2 oz quinoa"),
        ("quinoa", 680, "us", "1½ lb quinoa"),
        ("mint", 5, "us", "2 tbsp fresh mint"),
        ("egg", 37.5, "metric", "1 egg"),
        ("egg", 75, "metric", "1½ eggs"),
        ("garlic", 2.2, "metric", "1 clove garlic"),
        ("bay_leaf", 0.1, "metric", "1 bay leaf"),
        ("bell_pepper", 238, "metric", "2 red bell peppers"),
        ("sweet_potato", 130, "metric", "1 sweet potato"),
        ("red_onion", 28, "metric", "¼ red onion"),
        ("cucumber", 20, "metric", "20 g cucumber"),
    ],
)
def test_amounts_read_as_a_cook_would_say_them(food, grams, units, text):
    food = CATALOGUE.foods[food]
    assert with_name(kitchen_amount(food, grams, units), food) == text


def test_no_line_says_drained_twice():
    lines = [i.display for d in CATALOGUE.dishes.values() for i in RecipeCard.of(d).ingredients]
    assert max(line.count("drained") for line in lines) == 1
