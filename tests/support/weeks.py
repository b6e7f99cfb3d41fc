"""Dishes and weeks built by hand, with no planner."""

import datetime as dt

from platewise.data import packaged_catalogue
from platewise.domain.food.recipes import Dish, Recipe
from platewise.domain.meals.assembly import Choice, assemble, blank_plan
from platewise.domain.people.targets import assess
from tests.support.people import profile


def dish(name="dish", servings=1, keeps_days=3, slots=None, **grams):
    recipe = Recipe(
        id=name,
        name=name,
        slots=slots or ("breakfast", "lunch", "dinner", "snack"),
        servings=servings,
        difficulty="easy",
        minutes=10,
        keeps_days=keeps_days,
        ingredients=[[food_id, amount] for food_id, amount in grams.items()],
        steps=["Cook it."],
    )
    return Dish.of(recipe, packaged_catalogue().foods)


def week(choices, slots=("lunch", "dinner"), filler=None, gaps=None):
    """A plan of these choices. Other places get `filler`, or are left out."""
    taken = {choice.place for choice in choices} | set(gaps or ())
    places = [(day, slot) for day in range(7) for slot in slots if (day, slot) not in taken]
    filled = [Choice(day, slot, filler, 1) for day, slot in places] if filler else []
    blank = blank_plan("plan", "user", dt.date(2027, 1, 4), assess(profile()).targets, slots, 0)
    return assemble(blank, [*choices, *filled], gaps)
