"""The order of work for a week: what to cook, portion, chill, freeze and thaw on each day."""

import datetime as dt
from collections.abc import Iterator
from typing import Literal

from platewise.domain.food.recipes import Appliance
from platewise.domain.food.units import fraction
from platewise.domain.meals.plan import Day, Meal, Plan
from platewise.domain.model import Model
from platewise.domain.people.schedule import Slot
from platewise.domain.text import listed, spoken

# What minds itself goes on first, so that the rest can be made meanwhile.
_UNATTENDED: tuple[Appliance, ...] = ("slow_cooker", "oven")
_WORTH_LISTING = 10  # minutes, for a dish that feeds one meal


class Helping(Model):
    meal_id: str
    date: dt.date
    meal_slot: Slot
    name: str
    servings: float
    keep: Literal["eat", "chill", "freeze"]


class Pot(Model):
    meal_id: str
    recipe_id: str
    name: str
    servings: float
    minutes: int
    needs: tuple[Appliance, ...]
    portions: tuple[Helping, ...]


class PrepDay(Model):
    date: dt.date
    minutes: int
    cook: tuple[Pot, ...]
    thaw: tuple[Helping, ...]  # for the next day
    steps: tuple[str, ...]


class Prep(Model):
    plan_id: str
    plan_version: int
    days: tuple[PrepDay, ...]  # only those with something to do


def prep_of(plan: Plan) -> Prep:
    days = (_prep_day(plan, day) for day in plan.days)
    return Prep(plan_id=plan.id, plan_version=plan.version, days=tuple(d for d in days if d.steps))


def to_thaw(plan: Plan, date: dt.date) -> tuple[Helping, ...]:
    """What comes out of the freezer on that date, to be eaten the day after."""
    tomorrow = date + dt.timedelta(1)
    return tuple(
        _helping(d, meal) for d, meal in plan.meals() if d.date == tomorrow and meal.frozen
    )


def _helping(day: Day, meal: Meal) -> Helping:
    return Helping(
        meal_id=meal.id,
        date=day.date,
        meal_slot=meal.meal_slot,
        name=meal.name,
        servings=meal.servings,
        keep="freeze" if meal.frozen else "chill" if meal.leftover_of else "eat",
    )


def _prep_day(plan: Plan, day: Day) -> PrepDay:
    made = (_pot(plan, meal) for meal in day.meals if not meal.leftover_of)
    pots = [pot for pot in made if len(pot.portions) > 1 or pot.minutes > _WORTH_LISTING]
    pots.sort(key=lambda pot: ([one not in pot.needs for one in _UNATTENDED], -pot.minutes))
    thaw = to_thaw(plan, day.date)
    steps = [f"Make {p.name}: {_servings(p.servings)}, about {p.minutes} minutes." for p in pots]
    steps += [step for pot in pots for step in _putting_away(plan, pot)]
    steps += [
        f"In the evening, move {_when(one)} ({one.name}) from the freezer to the fridge."
        for one in thaw
    ]
    minutes = sum(pot.minutes for pot in pots)
    return PrepDay(date=day.date, minutes=minutes, cook=tuple(pots), thaw=thaw, steps=tuple(steps))


def _pot(plan: Plan, meal: Meal) -> Pot:
    fed = (_helping(day, m) for day, m in plan.meals() if meal.id in (m.id, m.leftover_of))
    return Pot(
        meal_id=meal.id,
        recipe_id=meal.recipe_id,
        name=meal.name,
        servings=plan.servings_cooked(meal),
        minutes=meal.minutes,
        needs=plan.recipes[meal.dish_key].needs,
        portions=tuple(fed),
    )


def _putting_away(plan: Plan, pot: Pot) -> Iterator[str]:
    has_rice = "rice" in plan.dish(plan.find(pot.meal_id)[1]).groups
    soon = "within an hour, since it has rice" if has_rice else "within 2 hours"
    for keep in ("chill", "freeze"):
        boxes = [
            f"{_when(one)} ({_servings(one.servings)})" for one in pot.portions if one.keep == keep
        ]
        if boxes:
            yield f"Portion and {keep} {pot.name} {soon}: {listed(boxes)}."


def _when(helping: Helping) -> str:
    return f"{helping.date:%A}'s {spoken(helping.meal_slot)}"


def _servings(count: float) -> str:
    return f"{fraction(count)} serving{'s' * (count > 1)}"
