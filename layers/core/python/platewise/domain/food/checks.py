"""The rules of docs/reference/catalogue.md, as checks that name what is wrong."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import combinations

from platewise.domain.food.appliances import appliances_in
from platewise.domain.food.catalogue import Catalogue
from platewise.domain.food.foods import Food, Group
from platewise.domain.food.recipes import Dish
from platewise.domain.text import normalise

MAX_SHARED_FOODS = 0.7
_GROUP_OF_ALLERGEN: dict[str, Group] = {
    "fish": "fish",
    "crustacean": "shellfish",
    "mollusc": "shellfish",
    "egg": "egg",
    "milk": "dairy",
}
_ALLERGEN_OF_GROUP = {"fish": "fish", "egg": "egg", "dairy": "milk", "lactose": "milk"}
# Words of the kitchen that are also some food's name or short name.
_KITCHEN_WORDS = frozenset(
    normalise(word)
    for word in re.split(
        r",\s*",
        "water, juice, sauce, toast, seed, leaf, green, white, spice, herb, vegetable, veg, meat,"
        "fruit, salad, wrap, roll, chop, mince, steak, fillet, paste, powder, flake, slice, clove,"
        "dressing, curry, puree, seasoning, broth, cream, crumb, chip, crisp, burger, round, rib,"
        "squash, mash, zest, skin, shell, heart, stalk, stem, ground, grain, sprout, fat, ice,"
        "mix, spread, loaf, tender, dip, soup, stew, cake, sheet, cutlet, breast, leg, crust,"
        "filling, batter, dough, curd, cube, strip, wedge, ring, floret, spear, kernel, pod",
    )
)
_LEAVENING = ("baking", "yeast", "cream of tartar")
_KCAL_A_SERVING = {"breakfast": (200, 650), "lunch": (300, 800), "dinner": (300, 800)}
_KCAL_A_SNACK = (50, 350)


def problems(catalogue: Catalogue) -> list[str]:
    """Everything wrong with the catalogue, each line starting with the id at fault."""
    found = [f"{f.id}: {text}" for f in catalogue.foods.values() for text in _food_problems(f)]
    found += _name_clashes(catalogue)
    mentions = _Mentions(catalogue)
    for dish in catalogue.dishes.values():
        texts = (*_dish_problems(dish), *mentions.problems(dish), *_heat_problems(dish))
        found += [f"{dish.id}: {text}" for text in texts]
    return found + list(_twins(catalogue))


def _food_problems(food: Food) -> Iterator[str]:
    n = food.per100g
    if not (food.ndb or food.source):
        yield "needs `ndb` or `source`"
    if n.protein + n.carbs + n.fat > 101 or n.fiber > n.carbs + 0.5:
        yield "its nutrients do not fit in 100 g"
    if "wheat" in food.allergens and "gluten" not in food.allergens:
        yield "`wheat` comes with `gluten`"
    if "pork" in food.groups and "red_meat" not in food.groups:
        yield "`pork` comes with `red_meat`"
    for allergen, group in _GROUP_OF_ALLERGEN.items():
        if allergen in food.allergens and group not in food.groups:
            yield f"has the allergen {allergen}, so needs the group {group}"
    for name, allergen in _ALLERGEN_OF_GROUP.items():
        if name in food.groups and allergen not in food.allergens:
            yield f"is in the group {name}, so needs the allergen {allergen}"
    if food.count and "each" not in food.measures:
        yield "`count` needs `measures.each`"
    if food.liquid and "cup" not in food.measures:
        yield "`liquid` needs `measures.cup`"
    allowed = food.id.endswith(("oil", "vinegar")) or any(w in food.name for w in _LEAVENING)
    if food.staple and not (allowed or food.aisle == "spices"):
        yield "staples are only water, salt, dried spices, oil, vinegar and raising agents"


def _name_clashes(catalogue: Catalogue) -> list[str]:
    owners = defaultdict(set)
    for food in catalogue.foods.values():
        for name in food.names:
            owners["food", normalise(name)].add(food.id)
    for dish in catalogue.dishes.values():
        owners["recipe", normalise(dish.name)].add(dish.id)
    return [
        f"{max(ids)}: shares the name '{name}' with {min(ids)}"
        for (_, name), ids in owners.items()
        if len(ids) > 1
    ]


def _dish_problems(dish: Dish) -> Iterator[str]:
    recipe = dish.recipe
    for food_id, times in Counter(food.id for food in dish.foods).items():
        if times > 1:
            yield f"lists {food_id} twice"
    if recipe.portion_step not in (0.25, 0.5, 1):
        yield "`portion_step` is 0.25, 0.5 or 1"
    if recipe.keeps_days > 1 and any("rice" in f.groups and f.state == "dry" for f in dish.foods):
        yield "cooked rice keeps 1 day"
    for appliance in appliances_in(recipe.steps):
        if appliance not in recipe.needs:
            yield f"its steps use the {appliance}, which `needs` lacks"
    for course in recipe.slots:
        low, high = _KCAL_A_SERVING.get(course, _KCAL_A_SNACK)
        if not low <= dish.nutrients.kcal <= high:
            yield f"{dish.nutrients.kcal:.0f} kcal is outside {low}-{high} for a {course}"
    for wait in re.findall(r"(\d+) (?:more )?minutes", " ".join(recipe.steps)):
        if int(wait) > recipe.minutes and "overnight" not in recipe.tags:
            yield f"a step takes {wait} minutes, and the whole recipe claims {recipe.minutes}"


def safe_fahrenheit(food: Food) -> int | None:
    """The core temperature that a raw meat or fish must reach; shellfish is judged by eye."""
    if food.state != "raw" or "bacon" in food.id:
        return None
    if "poultry" in food.groups:
        return 165
    if "red_meat" in food.groups:
        return 160 if re.search("ground|sausage|chorizo", food.id) else 145
    return 145 if "fish" in food.groups else None


def _heat_problems(dish: Dish) -> Iterator[str]:
    needed = max((safe_fahrenheit(food) or 0 for food in dish.foods), default=0)
    stated = [int(f) for f in re.findall(r"(\d+)°F \(\d+°C\)", " ".join(dish.recipe.steps))]
    if needed and not any(needed <= degrees <= 210 for degrees in stated):
        yield f"the steps must give a core temperature of at least {needed}°F, with °C"
    if needed and dish.no_cook:
        yield "is tagged no_cook and has raw meat or fish"


class _Mentions:
    """Finds the foods that steps name, longest name first, so "peanut butter" is not butter."""

    def __init__(self, catalogue: Catalogue) -> None:
        self._owners: dict[str, set[str]] = defaultdict(set)
        for food in catalogue.foods.values():
            for name in (food.id, *food.names, *food.words):
                self._owners[normalise(name)].add(food.id)

    def _phrases(self, text: str) -> Iterator[str]:
        for clause in re.split(r"[,.;:]", text):
            parts, start = normalise(clause).split(), 0
            while start < len(parts):
                spans = (" ".join(parts[start : start + size]) for size in (5, 4, 3, 2, 1))
                phrase = next((span for span in spans if span in self._owners), "")
                if phrase:
                    yield phrase
                start += len(phrase.split()) or 1

    def problems(self, dish: Dish) -> Iterator[str]:
        text = " ".join(dish.recipe.steps)
        padded = f" {normalise(text)} "
        own = {
            food.id: {normalise(name) for name in (food.id, *food.names, *food.words, *food.kinds)}
            for food in dish.foods
        }
        for food_id, names in own.items():
            if not any(f" {name} " in padded for name in names):
                yield f"no step uses {food_id}"
        allowed = _KITCHEN_WORDS.union(map(normalise, dish.recipe.makes), *own.values())
        for phrase in sorted(set(self._phrases(text)) - allowed):
            yield f"a step names '{phrase}', which is not an ingredient"


def _twins(catalogue: Catalogue) -> Iterator[str]:
    dishes = sorted(catalogue.dishes.values(), key=lambda dish: dish.id)
    bought = {dish.id: {food.id for food in dish.foods if not food.staple} for dish in dishes}
    for first, second in combinations(dishes, 2):
        a, b = bought[first.id], bought[second.id]
        excused = first.recipe.similar.get(second.id) or second.recipe.similar.get(first.id)
        if len(a & b) > MAX_SHARED_FOODS * len(a | b) and not excused:
            yield f"{second.id}: shares over 70% of its foods with {first.id}"
