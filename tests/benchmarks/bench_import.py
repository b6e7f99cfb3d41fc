"""The ingredient reader and the importer against outside data. Exits with 1 on a missed aim.

Without files it measures only speed and the model-written recipes.
The method is in docs/figures.md.
"""

import argparse
import csv
import hashlib
import json
import random
import statistics
import sys
import time
import tracemalloc
from contextlib import suppress
from pathlib import Path

from platewise.data import packaged_catalogue
from platewise.domain.errors import InvalidError, PlatewiseError
from platewise.domain.food.own_recipes import Worked
from platewise.domain.food.written import WrittenRecipe
from platewise.formats.recipes.files import read_recipes
from platewise.language.ingredients.assumptions import read_as_a_cook
from platewise.language.ingredients.lines import read_line, read_lines
from platewise.language.ingredients.recipes import read_recipe

CATALOGUE = packaged_catalogue()
HOME_COOKS = Path(__file__).parents[1] / "language" / "sets" / "recipes_test.jsonl"
# The labels' spellings of our units, kept apart from the reader's own table.
UNITS = {
    "tablespoon": "tbsp", "teaspoon": "tsp", "pound": "lb", "ounce": "oz", "gram": "g",
    "kilogram": "kg", "milliliter": "ml", "liter": "l", "fluid": "fl oz", "grinds": "grind",
}  # fmt: skip
NOT_UNITS = {
    "small", "medium", "large", "medium-size", "medium-sized", "extra-large", "medium-large",
    "jumbo", "big", "tiny", "thin", "thick", "heaping", "scant", "generous", "level", "rounded",
}  # fmt: skip
SHAPES = (
    "{n} cups {name}, finely chopped", "{n}00 g {name}", "{n} 1/2 tbsp {name} or {other}",
    "{n} (15 oz) cans {name}, drained and rinsed", "{name}, to taste", "{n} oz smashing {name}",
)  # fmt: skip


def held_out(text):
    """A fifth of the lines, by their text, so that a repeated line is never on both sides."""
    digest = hashlib.sha256(" ".join(text.lower().split()).encode()).hexdigest()
    return int(digest, 16) % 5 == 0


def labelled_amount(row):
    """The ends of the labelled quantity, and its unit; None unless there is one, in digits."""
    try:
        ends = [float(end) for end in row["quantity"].split("-")]
    except ValueError:
        return None
    units = [word for word in row["unit"].lower().split() if word not in NOT_UNITS]
    return ends, UNITS.get(units[0], units[0]) if units else None


def amount_is_right(line, ends, unit):
    ours = [end for end in (line.quantity, line.quantity_max) if end is not None]
    same = len(ours) == len(ends) and all(
        abs(a - b) < 0.005 for a, b in zip(ours, ends, strict=True)
    )
    return same and line.unit == unit


def worked(written):
    return Worked(read_recipe("own_0", written, CATALOGUE, CATALOGUE), CATALOGUE.foods)


def as_imported(text):
    return read_as_a_cook([text], [read_line(text, CATALOGUE)], CATALOGUE, 4)[0]


def home_cooks(path, show):
    """`show` prints the misses, which spends the set."""
    rows = [json.loads(row) for row in path.read_text("utf-8").splitlines()]
    plannable, lines, errors = 0, [], []
    for row in rows:
        try:
            found = [
                one for one in read_recipes(row["text"].encode()) if isinstance(one, WrittenRecipe)
            ]
        except InvalidError:
            found = []
        recipe = worked(found[0]) if found else None
        own = [x for x in recipe.own.readings if x.kind == "ingredient"] if recipe else []
        # The ingredients of a recipe that was not read are lines that were not matched.
        lines += [x.matched for x in own] or [False] * row["ingredients"]
        if recipe and recipe.recipe:
            plannable += 1
            errors.append(abs(recipe.nutrients.kcal * recipe.servings / row["kcal"] - 1))
        elif show:
            why = (
                [x.text for x in own if not recipe.counts(x)]
                or [one.code for one in recipe.obstacles]
                if recipe
                else row["text"][:300]
            )
            print(why)
    share, matched = plannable / len(rows), statistics.mean(lines)
    yield "Home cooks: lines matched", f"{matched:.1%} of {len(lines)}", "95%", matched >= 0.95
    yield "Home cooks: plannable", f"{share:.1%} of {len(rows)}", "80%", share >= 0.8
    yield (
        "Home cooks: median gap from the writer's calories",
        f"{statistics.median(errors):.1%}",
        "",
        True,
    )


def refusals():
    """Against reading a file of 400 recipes, of about 0.15 MB."""
    usual = cost(400)[0]
    for name, data in (
        ("3.5 MB of empty tags", b"<html>" + b"<i></i>" * 500_000),
        ("99,000 lines", b"some words\n" * 99_000),
    ):
        start = time.process_time()
        with suppress(PlatewiseError):
            read_recipes(data)
        seconds = time.process_time() - start
        yield (
            f"Refusing {name}",
            f"{seconds:.2f} s, {seconds / usual:.1f} times 400 recipes",
            "1 time",
            seconds < usual,
        )


def nyt(path, tuning, sample):
    with path.open(encoding="utf-8-sig", newline="") as file:
        rows = [row for row in csv.DictReader(file) if held_out(row["input"]) != tuning]
    lines = [read_line(row["input"], CATALOGUE) for row in rows]
    labelled = [(line, labelled_amount(row)) for line, row in zip(lines, rows, strict=True)]
    right = [amount_is_right(line, *label) for line, label in labelled if label]
    lines = [as_imported(row["input"]) for row in rows]
    matched = [line for line in lines if line.matched]
    for line in random.Random(0).sample(matched, min(sample, len(matched))):
        parts = (
            (one.stand_in.like if one.stand_in else one.food_id, one.grams)
            for one in (line, *line.more)
        )
        print(line.text, "=>", *(f"{food}, {grams:g} g" for food, grams in parts))
    part = "tuning" if tuning else "held out"
    amounts, foods = statistics.mean(right), len(matched) / len(lines)
    yield f"NYT {part}: quantity and unit", f"{amounts:.1%} of {len(right)}", "95%", amounts >= 0.95
    yield f"NYT {part}: matched and weighed", f"{foods:.1%} of {len(lines)}", "95%", foods >= 0.95


def myplate(path):
    sources = [json.loads(row) for row in path.read_text("utf-8").splitlines() if row.strip()]
    errors, whole = {"kcal": [], "protein": []}, 0
    for source in sources:
        page = as_schema_org(source["title"], source["ingredients"], source["servings"])
        (recipe,) = read_recipes(json.dumps(page).encode())
        read = worked(recipe)
        whole += read.is_whole
        for nutrient, key in (("kcal", "kcal"), ("protein", "protein_g")):
            total = sum(
                getattr(read.table[x.food_id].per100g, nutrient) * x.grams for x in read.ingredients
            )
            ours = total / 100 / recipe.servings
            errors[nutrient].append(abs(ours / source["per_serving"][key] - 1))
    yield "MyPlate: fully matched", f"{whole} of {len(sources)}", "80%", whole >= 0.8 * len(sources)
    for nutrient, found in errors.items():
        median = statistics.median(found or [1])
        yield f"MyPlate: median error in {nutrient}", f"{median:.1%}", "8%", median <= 0.08


def export(path):
    found = read_recipes(path.read_bytes())
    recipes = [recipe for recipe in found if isinstance(recipe, WrittenRecipe)]
    lines = [x for r in recipes for x in worked(r).own.readings if x.kind == "ingredient"]
    figure = (
        f"{len(recipes)} of {len(found)} read, {sum(bool(r.steps) for r in recipes)} with steps, "
        f"{sum(r.servings is None for r in recipes)} without servings; "
        f"{sum(line.matched for line in lines)} of {len(lines)} lines matched"
    )
    yield path.name, figure, "all read", len(recipes) == len(found)


def as_schema_org(name, lines, servings):
    return {"@type": "Recipe", "name": name, "recipeIngredient": lines, "recipeYield": servings}


def made_up_file(recipes):
    rng, names = random.Random(recipes), [food.name for food in CATALOGUE.foods.values()]

    def line():
        name, other = rng.sample(names, 2)
        return rng.choice(SHAPES).format(n=rng.randint(1, 9), name=name, other=other)

    pages = [as_schema_org(f"Dish {n}", [line() for _ in range(10)], 4) for n in range(recipes)]
    return json.dumps(pages).encode()


def cost(recipes):
    """Seconds of CPU and peak bytes to read a file of so many recipes, of ten lines each."""
    data = made_up_file(recipes)
    start = time.process_time()
    lines = [read_lines(recipe.lines, CATALOGUE) for recipe in read_recipes(data)]
    seconds = time.process_time() - start
    del lines
    tracemalloc.start()
    lines = [read_lines(recipe.lines, CATALOGUE) for recipe in read_recipes(data)]
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return seconds, peak, sum(map(len, lines))


def speed():
    cost(2)  # builds the index of names
    (few_seconds, few_bytes, _), (seconds, peak, lines) = cost(40), cost(400)
    yield "Lines a second", f"{lines / seconds:,.0f}", "1,000", lines / seconds >= 1000
    for name, ratio in (("Time", seconds / few_seconds), ("Memory", peak / few_bytes)):
        yield f"{name} at 10 times the recipes", f"{ratio:.1f} times", "at most 15", ratio <= 15


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--nyt", type=Path, help="CSV with the columns input, quantity and unit")
    parser.add_argument("--tuning", action="store_true", help="use the other four fifths of it")
    parser.add_argument("--sample", type=int, default=0, help="print so many matches, to read")
    parser.add_argument("--myplate", type=Path, help="JSON lines of recipes with their nutrition")
    parser.add_argument("--exports", type=Path, nargs="+", default=[], help="other apps' exports")
    parser.add_argument("--home", type=Path, default=HOME_COOKS, help="JSON lines of typed recipes")
    parser.add_argument("--show", action="store_true", help="print the misses among those")
    args = parser.parse_args()
    try:
        rows = [
            *(nyt(args.nyt, args.tuning, args.sample) if args.nyt else ()),
            *(myplate(args.myplate) if args.myplate else ()),
            *(row for path in args.exports for row in export(path)),
            *home_cooks(args.home, args.show),
            *speed(),
            *refusals(),
        ]
    except OSError as error:
        sys.exit(f"{error.filename}: {error.strerror}")
    print("| On | Measured | Aim | |\n|---|---|---|---|")
    for name, figure, aim, met in rows:
        print(f"| {name} | {figure} | {aim} | {'met' if met else 'MISSED'} |")
    sys.exit(not all(met for *_, met in rows))


if __name__ == "__main__":
    main()
