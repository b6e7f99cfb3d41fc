import pytest

from platewise.data import packaged_catalogue
from platewise.domain.food.foods import Food
from platewise.language.ingredients.lines import read_line, read_lines
from platewise.language.ingredients.vocabulary import BROAD

CATALOGUE = packaged_catalogue()


def read(text):
    return read_line(text, CATALOGUE)


def allergens(line):
    ids = [line.food_id, *line.also_food_ids]
    return {a for food_id in ids if food_id for a in CATALOGUE.foods[food_id].allergens}


@pytest.mark.parametrize(
    ("text", "quantity", "unit"),
    [
        ("1/3 cup sugar", 0.333, "cup"),
        ("½ tsp salt", 0.5, "tsp"),
        ("1½ cups milk", 1.5, "cup"),
        ("1 ½ cups milk", 1.5, "cup"),
        ("1-1/2 cups milk", 1.5, "cup"),
        ("1 1\u20442 cups milk", 1.5, "cup"),
        ("one and a half cups of milk", 1.5, "cup"),
        ("half an onion", 0.5, None),
        ("a dozen eggs", 12, None),
        (".5 lb carrots", 0.5, "lb"),
        ("1,5 kg potatoes", 1.5, "kg"),
        ("1,250 g flour", 1250, "g"),
        ("40 grams walnuts", 40, "g"),
        ("2 bananas", 2, None),
        ("2 T butter", 2, "tbsp"),
        ("2 t. salt", 2, "tsp"),
        ("3 fl. oz. cream", 3, "fl oz"),
        ("3 garlic cloves", 3, "clove"),
        ("4 cloves", 4, None),
        ("2 (15 oz) cans black beans", 2, "can"),
        ("2-15 oz cans black beans", 2, "can"),
        ("8 1/2-inch-thick slices bread", 8, "slice"),
        ("Pinch of salt", 1, "pinch"),
        ("• Flour: 200g", 200, "g"),
        ("1. 2 eggs", 2, None),
    ],
)
def test_the_quantity_and_unit_are_as_written(text, quantity, unit):
    line = read(text)
    assert (line.quantity, line.unit, line.matched) == (quantity, unit, True)


@pytest.mark.parametrize(
    ("text", "food_id", "grams"),
    [
        ("40 grams walnuts", "walnuts", 40),
        ("2 bananas", "banana", 236),
        ("1 large onion, finely chopped", "onion", 150),
        ("juice of 1 lemon", "lemon", 48),
        ("zest of 1 orange", "orange", 5),
        ("1 lb 2 oz beef mince", "ground_beef", 510),
        ("1 pound ground beef", "regular_ground_beef", 454),
        ("1/2 cup plus 1 tablespoon flour", "flour", 70),
        ("1 cup (140 g) flour", "flour", 140),
        ("4 plum tomatoes, about 1/2 pound", "tomato", 227),
        ("4 salmon fillets (6 oz)", "salmon", 680),
        ("2 chicken breasts (1 lb total)", "chicken_breast", 454),
        ("1 4-pound chicken", "whole_chicken", 1234),
        ("2 (15 oz) cans black beans, drained", "black_beans", 510),
        ("400g tin chickpeas", "chickpeas", 238),
        ("2 x 400g tins chopped tomatoes", "regular_canned_tomatoes", 800),
        ("1 can (400 g) tomatoes, drained", "regular_canned_tomatoes", 240),
        ("1 pound black beans, soaked overnight", "dried_black_beans", 454),
        ("2 cups cooked rice", "white_rice", 116),
        ("1 cup rice, cooked", "white_rice", 185),
        ("200 g cooked pasta", "spaghetti", 84),
        ("200 g cooked chicken", "chicken_breast", 270),
        ("1 pint milk", "whole_milk", 488),
        ("1 UK pint milk", "whole_milk", 586),
        ("1 pint semi-skimmed milk", "milk", 586),
        ("1 tbsp soy sauce", "regular_soy_sauce", 16),
        ("1 tbsp soy sauce, reduced sodium", "soy_sauce", 16),
        ("1 cup low-fat shredded cheddar cheese", "lowfat_cheddar", 113),
        ("100 g whole cloves", "cloves", 100),
        ("1 cup parsley, washed, dried and chopped", "parsley", 60),
        ("1 cup whole milk (do not use low-fat)", "whole_milk", 244),
        ("2 turkey steaks", "turkey_breast", 226),
        ("2 peppers", "bell_pepper", 238),
        ("1 tsp pepper", "black_pepper", 2.3),
        ("1 tsp fresh thyme leaves", "fresh_thyme", 0.8),
        ("1 cup half and half", "half_and_half", 242),
        ("1 cup brocoli", "broccoli", 91),
    ],
)
def test_a_line_is_weighed_in_the_foods_own_state(text, food_id, grams):
    line = read(text)
    assert (line.food_id, line.matched) == (food_id, True)
    assert line.grams == pytest.approx(grams, rel=0.01)


def test_a_range_keeps_its_ends_and_weighs_the_middle():
    line = read("100\u2013200 g rice (rinsed)")
    assert (line.quantity, line.quantity_max, line.grams) == (100, 200, 150)
    assert (line.name, line.note) == ("rice", "rinsed")


def test_a_metric_recipe_has_uk_pints():
    assert read_lines(["200 g flour", "1 pint water"], CATALOGUE)[1].grams == pytest.approx(
        569, 0.01
    )
    assert read_lines(["2 cups flour", "1 pint water"], CATALOGUE)[1].grams == 474


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("2 tbsp peanut oil", {"peanut"}),
        ("2 tbsp oil (peanut)", {"peanut"}),
        ("2 tbsp corn, peanut or vegetable oil", {"peanut"}),
        ("200 g egg noodles", {"egg", "wheat"}),
        ("200 g fresh or dried linguine", {"egg", "wheat"}),
        ("1 cup flour (or almond)", {"tree_nut", "wheat"}),
        ("1 cup almond or soy milk", {"tree_nut", "soy"}),
        ("2 tbsp butter or margarine", {"milk", "soy"}),
        ("200 g chicken in satay sauce", {"peanut"}),
        ("1 cup rice (with almonds)", {"tree_nut"}),
        ("peanuts, for garnish", {"peanut"}),
        ("To serve: crushed peanuts", {"peanut"}),
        ("walnuts, chopped (optional)", {"tree_nut"}),
        ("salt, pepper and soy sauce to taste", {"soy"}),
    ],
)
def test_every_food_of_a_line_brings_its_allergens(text, expected):
    line = read(text)
    assert line.matched
    assert expected <= allergens(line)


@pytest.mark.parametrize(
    "text",
    [
        "2 slices bread, buttered", "1 cup cashew milk", "2 tbsp pistachio oil", "1 cup batter",
        "1 cup custard", "2 tbsp butter or zorbex", "1 cup 🥜 rice", "1 cup rice 花生",
        "1 cup vegan butter", "1 cup gluten-free flour", "1 cup chocolate milk", "3 crab sticks",
        "1 cup mashed potatoes", "1 cup pork or chicken stock", "1 cup dried apples",
        "6 vine leaves", "1 cup egg fried rice", "2 cups",
    ],
)  # fmt: skip
def test_a_word_that_could_change_the_food_leaves_the_line_unmatched(text):
    line = read(text)
    assert (line.kind, line.matched, line.food_id) == ("ingredient", False, None)
    assert line.problem


def test_an_unmatched_line_names_the_words_and_suggests_foods():
    line = read("2 cups basmatti ryce")
    assert '"basmatti ryce"' in line.problem
    assert "white_rice" in line.suggestions


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("butter", "how much"),
        ("rice, to serve", "how much"),
        ("2 cheddar", "Give grams"),
        ("0 g sugar", "more than nothing"),
        ("900 kg sugar", "at most 50 kg"),
        ("1 lb each beef and pork", "a line of its own"),
        ("2 eggs and 1 cup milk", "a line of its own"),
    ],
)
def test_a_food_without_a_workable_amount_is_unmatched(text, cause):
    line = read(text)
    assert line.food_id
    assert not line.matched
    assert cause in line.problem


def test_seasonings_need_no_amount():
    line = read("Salt and freshly ground black pepper")
    assert (line.food_id, line.also_food_ids, line.grams) == ("salt", ("black_pepper",), 0)
    assert line.matched


@pytest.mark.parametrize("text", ["For the sauce:", "Topping:", "For the dressing", "Zum Teig:"])
def test_a_heading_is_no_ingredient(text):
    assert read(text).kind == "heading"


@pytest.mark.parametrize(
    "text", ["2 eggs:", "Eggs, for garnish:", "For serving, eggs", "Eggs:", "For the top: 2 eggs"]
)
def test_a_food_is_never_lost_as_a_heading(text):
    assert "egg" in allergens(read(text))


def test_a_blank_line_is_blank():
    assert {read(text).kind for text in ("", "  ", "---", "•")} == {"blank"}


@pytest.mark.parametrize("name", ["peanut butter", "Nan's 3 in 1 mix", "Fresh", "cashew milk"])
def test_a_persons_own_food_wins_by_its_exact_name(name):
    own = Food.model_validate(CATALOGUE.foods["sugar"].model_dump() | {"id": "own", "name": name})
    line = read_line(f"50 g {name}", CATALOGUE.extended([own.but(aliases=())]))
    assert (line.food_id, line.grams) == ("own", 50)


def test_broad_words_stand_for_foods_in_the_table():
    assert {food_id for ids in BROAD.values() for food_id in ids} <= CATALOGUE.foods.keys()


def test_the_table_has_the_fish_that_pregnancy_and_kosher_rules_bar():
    swordfish = CATALOGUE.foods[read("2 swordfish steaks").food_id]
    assert {"high_mercury", "not_kosher"} <= set(swordfish.groups)
    assert len(CATALOGUE.foods) >= 620
