"""Seeded properties of the line reader."""

import random

import pytest

from platewise.data import packaged_catalogue
from platewise.domain.text import normalise
from platewise.language.ingredients.lines import read_line
from platewise.language.ingredients.names import names_of

CATALOGUE = packaged_catalogue()
FOODS = list(CATALOGUE.foods.values())
NAMES = [(name, food) for food in FOODS for name in food.names]
# "Butter" and "beans" together are another food, and rightly have no milk.
COMPOUNDS = ("butter bean", "butter lettuce", "oyster mushroom", "coconut milk", "coconut cream")
JOINS = (
    "100 g {extra} {name}", "100 g {name} {extra}", "100 g {name} or {extra}",
    "100 g {extra} or {name}", "100 g {name} ({extra})", "100 g {name}, {extra}",
    "100 g {name} with {extra}", "100 g {name} in {extra}", "100 g {name}, chopped, and {extra}",
    "100 g {extra}/{name}", "{extra}: 100 g {name}", "100 g {name} (or 2 tbsp {extra})",
    "{name} and {extra}, to taste", "100 g {name}, plus {extra} for garnish",
)  # fmt: skip


def allergens(line):
    ids = (line.food_id, *line.also_food_ids)
    return {allergen for food_id in ids for allergen in CATALOGUE.foods[food_id].allergens}


def test_every_name_in_the_table_reads_as_its_food():
    lines = [(read_line(f"100 g {name}", CATALOGUE), food) for name, food in NAMES]
    twins = [(line, food) for line, food in lines if line.food_id != food.id]
    assert [line.text for line, _ in lines if not line.matched] == []
    assert [line.text for line, food in twins if not set(food.allergens) <= allergens(line)] == []
    assert len(twins) < len(lines) / 100


def test_no_prefix_or_suffix_that_names_an_allergenic_food_is_lost():
    rng = random.Random(9)
    allergenic = [(name, food) for name, food in NAMES if food.allergens]
    table = {normalise(name) for name, _ in NAMES}
    lost, matched = [], 0
    for _ in range(4_000):
        (name, food), (extra, other) = rng.choice(NAMES), rng.choice(allergenic)
        text = rng.choice(JOINS).format(name=name, extra=extra)
        line = read_line(text, CATALOGUE)
        assert line.kind == "ingredient"
        plain = normalise(text).removeprefix("100 g ")
        if line.matched and plain not in table and not any(c in plain for c in COMPOUNDS):
            matched += 1
            if not {*food.allergens, *other.allergens} <= allergens(line):
                lost.append(text)
    assert lost == []
    assert matched > 2_000


def test_a_typo_never_becomes_another_food():
    rng = random.Random(10)
    known = names_of(CATALOGUE).knows
    crossed, mended = [], 0
    for _ in range(1_500):
        name, food = rng.choice(NAMES)
        at, letter = rng.randrange(len(name)), rng.choice(["", *"aeioulnrst"])
        typed = name[:at] + letter + name[at + rng.randint(0, 1) :]
        line = read_line(f"100 g {typed}", CATALOGUE)
        # A slip that makes a real word ("beet mince") is no typo to a reader.
        if line.matched and not all(map(known, normalise(typed).split())):
            mended += 1
            meant = read_line(f"100 g {name}", CATALOGUE).food_id
            if CATALOGUE.foods[meant].kinds[:1] != CATALOGUE.foods[line.food_id].kinds[:1]:
                crossed.append((typed, food.id, line.food_id))
    assert crossed == []
    assert mended > 50


def test_grams_grow_in_proportion_to_the_quantity():
    rng = random.Random(11)
    for food in rng.sample([f for f in FOODS if "cup" in f.measures], 200):
        unit, times = rng.choice(["g", "oz", "cup", "tbsp", "ml"]), rng.randint(2, 9)
        one, many = (read_line(f"{n} {unit} {food.name}", CATALOGUE) for n in (2, 2 * times))
        assert many.grams == pytest.approx(one.grams * times, abs=0.1)


def test_any_text_gives_a_line_that_is_weighed_or_says_why_not():
    rng = random.Random(12)
    pieces = (
        '1 0 2 1/2 1/0 ½ 1,5 . , ( ) : - / x % " a or and of to for with plus half '
        "g cup can inch clove pinch large cooked egg salt pepper rice 🥜 é \x00"
    )
    bits = [*pieces.split(), "9" * 400, " "]
    for _ in range(2_000):
        text = rng.choice(["", " "]).join(rng.choices(bits, k=rng.randint(1, 8)))
        line = read_line(text, CATALOGUE)
        assert line.text == text
        if line.kind == "ingredient":
            assert line.matched == (line.grams is not None) == (line.problem is None)
