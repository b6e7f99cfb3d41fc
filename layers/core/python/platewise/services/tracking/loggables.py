"""What one person can log."""

import datetime as dt
from collections.abc import Iterator

from platewise.data.eaten import food_as_eaten
from platewise.domain.food.catalogue import Catalogue
from platewise.domain.food.own_foods import OWN
from platewise.domain.people.profile import Profile
from platewise.domain.tracking.entries import Entry
from platewise.domain.tracking.loggable import RECIPE, SAVED, Loggable
from platewise.language.food.helpings import Larder
from platewise.language.food.loggables import of_dish, of_food
from platewise.services.context import Context
from platewise.services.food.catalogue import catalogue_of
from platewise.services.people.log_days import days_between
from platewise.services.tracking.saved_meals import saved_meal, saved_meals_of

_LATELY = dt.timedelta(days=30)


def loggable_with_id(ctx: Context, user_id: str, food_id: str) -> Loggable | None:
    """A food of the catalogue may also be given by its name."""
    if food_id.startswith(SAVED):
        return saved_meal(ctx, user_id, food_id).loggable
    return in_the_tables(food_id, catalogue_of(ctx, user_id))


def in_the_tables(food_id: str, catalogue: Catalogue) -> Loggable | None:
    if food_id.startswith(RECIPE):
        dish = catalogue.dishes.get(food_id.removeprefix(RECIPE))
        return of_dish(dish) if dish else None
    food = catalogue.foods.get(food_id) or catalogue.terms.food_named(food_id)
    return of_food(food) if food else food_as_eaten(food_id)


def own_loggables(catalogue: Catalogue) -> Iterator[Loggable]:
    yield from (of_food(food) for key, food in catalogue.foods.items() if key.startswith(OWN))
    yield from (of_dish(dish) for dish in catalogue.dishes.values() if dish.is_own)


def id_of(entry: Entry) -> str | None:
    """As the search has it."""
    recipe, saved = entry.recipe_id, entry.saved_meal_id
    return entry.food_id or (RECIPE + recipe if recipe else SAVED + saved if saved else None)


def logged_lately(ctx: Context, user_id: str, profile: Profile) -> dict[str, Entry]:
    """The last entry of each food, the latest first."""
    today = profile.date_at(ctx.clock.now())
    days = days_between(ctx, user_id, today - _LATELY, today).values()
    found: dict[str, Entry] = {}
    for entry in (entry for day in reversed(days) for entry in reversed(day.entries)):
        if key := id_of(entry):
            found.setdefault(key, entry)
    return found


def larder_of(
    ctx: Context, user_id: str, profile: Profile, catalogue: Catalogue, logged: dict[str, Entry]
) -> Larder:
    saved = (meal.loggable for meal in saved_meals_of(ctx, user_id).values())
    return Larder((*saved, *own_loggables(catalogue)), logged.keys(), profile.home != "us")
