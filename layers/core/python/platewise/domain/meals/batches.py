"""How long a pot may feed a person, and on which days it may be cooked."""

import datetime as dt
import math
from collections.abc import Iterable
from dataclasses import replace

from platewise.domain.food.recipes import Dish
from platewise.domain.meals.assembly import Choice
from platewise.domain.people.profile import Profile
from platewise.domain.people.schedule import DAYS_A_WEEK, WEEKDAYS, weekday_of

_MAINS = ("lunch", "dinner")


def days_kept(dish: Dish, profile: Profile) -> int:
    """Only someone who cooks ahead is asked to freeze. 0 is for no leftovers."""
    if dish.made_fresh:
        return 0
    if not (profile.cooks_ahead and dish.is_main):
        return 0 if profile.cooking_style == "varied" else dish.recipe.keeps_days
    frozen = dish.freezes and "freezer" in profile.kitchen
    return DAYS_A_WEEK - 1 if frozen else dish.recipe.keeps_days


def is_cook_day(profile: Profile, week_start: dt.date, day: int) -> bool:
    return weekday_of(week_start + dt.timedelta(day)) in profile.cook_days


def is_cooked_off_day(meal: Choice, profile: Profile, week_start: dt.date) -> bool:
    cooked = meal.slot in _MAINS and not (meal.cooked_at or meal.dish.no_cook)
    return cooked and not is_cook_day(profile, week_start, meal.day)


def repeats_needed(profile: Profile) -> int:
    """For one pot to last from a cook day to the next, with a meal or two that need none."""
    days = sorted(map(WEEKDAYS.index, profile.cook_days))
    longest = max(
        (b - a - 1) % DAYS_A_WEEK + 1 for a, b in zip(days, [*days[1:], days[0]], strict=True)
    )
    return math.ceil(0.8 * longest)


def batched(meals: Iterable[Choice], profile: Profile, week_start: dt.date) -> list[Choice]:
    """One dish's meals, in order, each from the latest pot that still keeps."""
    linked: list[Choice] = []
    pot: Choice | None = None
    for meal in meals:
        age = meal.day - pot.day if pot else DAYS_A_WEEK
        fresher = age > meal.dish.recipe.keeps_days and is_cook_day(profile, week_start, meal.day)
        if pot and age <= days_kept(meal.dish, profile) and not fresher:
            linked.append(replace(meal, cooked_at=pot.place, frozen=meal.dish.freezes))
        else:
            linked.append(pot := meal)
    return linked
