"""Time and memory of an import at 100 and 1,000 recipes, and how soon a bomb is refused.

Run: python -m tests.benchmarks.bench_import_scale [EXPORT...]
"""

import io
import json
import sys
import time
import tracemalloc
import zipfile
from pathlib import Path

from platewise.data import packaged_catalogue
from platewise.domain.errors import TooLargeError
from platewise.domain.food.cards import RecipeCard
from platewise.domain.food.written import WrittenRecipe
from platewise.domain.limits import IMPORT_UNPACKED_BYTES_OVER_HTTP
from platewise.formats.recipes.files import read_recipes
from platewise.services.recipes.recipe_import import preview
from tests.support.recipes import recipe

MOST_GROWTH = 13
LEAST_LINES_A_SECOND = 1_000
MOST_SECONDS_TO_REFUSE = 1


def collection(count, start=0):
    """Packaged recipes as a site would write them, each scaled so that no line comes twice."""
    dishes = list(packaged_catalogue().dishes.values())
    for number in range(start, start + count):
        card = RecipeCard.of(dishes[number * 7 % len(dishes)])
        lines = [f"{i.grams * (1 + number / 5000):.2f} g {i.name}" for i in card.ingredients]
        steps = [f"{step} ({number})" for step in card.steps]
        more = {"recipeInstructions": steps, "recipeYield": card.servings}
        yield recipe(f"{card.name} ({number})", lines, **more)


def measured(count, start):
    data = json.dumps(list(collection(count, start))).encode()
    began = time.process_time()
    cards = preview(read_recipes(data)).recipes
    seconds = time.process_time() - began
    assert len(cards) == count
    tracemalloc.start()
    preview(read_recipes(data))
    peak = tracemalloc.get_traced_memory()[1] / 2**20
    tracemalloc.stop()
    rate = sum(len(card.lines) for card in cards) / seconds
    print(f"{count:>5} recipes: {seconds:.2f} s of CPU, {peak:.0f} MB, {rate:,.0f} lines a second")
    return seconds, peak, rate


def seconds_to_refuse_a_bomb():
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for number in range(20):
            archive.writestr(f"{number}.json", b" " * 30 * 2**20)
    began = time.process_time()
    try:
        read_recipes(buffer.getvalue(), IMPORT_UNPACKED_BYTES_OVER_HTTP)
    except TooLargeError:
        return time.process_time() - began
    return float("inf")


def main(paths):
    preview(read_recipes(json.dumps(list(collection(5, 2_000))).encode()))  # builds the indexes
    small, large = measured(100, 1_000), measured(1_000, 0)
    growth = [large[i] / small[i] for i in (0, 1)]
    print(f"Ten times the recipes: {growth[0]:.1f} times the time, {growth[1]:.1f} the memory")
    refusal = seconds_to_refuse_a_bomb()
    print(f"A ZIP of 600 MB unpacked is refused in {1000 * refusal:.1f} ms")
    whole = True
    for path in map(Path, paths):
        found = read_recipes(path.read_bytes())
        read = [r for r in found if isinstance(r, WrittenRecipe) and r.steps]
        print(f"{path.name}: {len(read)} of {len(found)} with a name, lines and steps")
        whole &= len(read) == len(found)
    fast = large[2] >= LEAST_LINES_A_SECOND and refusal <= MOST_SECONDS_TO_REFUSE
    return not (whole and fast and max(growth) <= MOST_GROWTH)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
