"""The meals that a `change_plan` command is about."""

import datetime as dt
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby

from platewise.domain.coaching import Focus
from platewise.domain.food.recipes import Dish
from platewise.domain.meals.candidates import for_slot
from platewise.domain.meals.instructions import Wishes
from platewise.domain.meals.plan import Plan, meal_id
from platewise.domain.people.schedule import Slot, course_of
from platewise.domain.text import listed, spoken
from platewise.domain.tracking.agenda import meals_on
from platewise.language.food.plan_changes import MealPlace
from platewise.services.chat.command import MissingFieldError
from platewise.services.chat.commands.meals.change_plan import ChangePlan
from platewise.services.chat.commands.meals.lookup import (
    WHICH_MEAL,
    day_of_slot,
    meals_named,
)
from platewise.services.chat.session import Session

_UNNAMED = "You didn't say which meal."


@dataclass(frozen=True)
class Target:
    plan: Plan
    date: dt.date
    slot: Slot

    @property
    def id(self) -> str:
        return meal_id(self.date, self.slot)

    @property
    def day_id(self) -> str:
        return next(day.id for day in self.plan.days if day.date == self.date)

    @property
    def is_out(self) -> bool:
        gaps = (gap for day in self.plan.days for gap in day.empty_slots)
        return any(gap.id == self.id and gap.reason == "out" for gap in gaps)

    @property
    def focus(self) -> Focus:
        return Focus(date=self.date, slot=self.slot)


def targets_of(
    change: ChangePlan, session: Session, dish: Dish | None
) -> tuple[list[Target], str | None]:
    """The meals, and why to ask if nothing named them."""
    places, caution, week_of = list(change.meals), None, change.week_of
    named = meals_named(session, change.planned_dish) if change.planned_dish else []
    on_days = {place.date for place in places if not place.slot}
    named = [one for one in named if (not places and not week_of) or one.date in on_days]
    if named:
        places = [MealPlace(date=named[0].date, slot=named[0].meal.meal_slot)]
    elif not (places or week_of):
        wishes, focus = change.wishes, session.focus
        by_food = wishes.avoid_ingredients or wishes.substitutions
        last = session.memory.last
        of_training = bool(last and ("workout" in last.tool or "exercise" in last.tool))
        focus = Focus() if of_training else focus
        if focus.slot or (focus.date and not by_food and not change.planned_dish):
            places = [MealPlace(date=focus.date, slot=focus.slot)]
            caution = change.planned_dish and not by_food and "Your plan has no dish by that name."
        elif by_food:
            week_of, caution = session.first_planned_day, _UNNAMED
        elif change.action == "choose" or wishes != Wishes():
            places, caution = [MealPlace(date=session.first_planned_day, slot="dinner")], _UNNAMED
        else:
            session.needed_plan(session.first_planned_day)
            raise MissingFieldError("meals", WHICH_MEAL)
    if week_of:
        days = session.needed_plan(week_of).days
        dates = [day.date for day in days if day.date >= session.today] or [d.date for d in days]
        places = [place.but(date=date) for date in dates for place in places or [MealPlace()]]
    # "Salmon on Thursday" is for one meal of that day.
    resized = change.keep_dish and change.wishes.portion_multiplier
    one_meal = (
        dish
        or resized
        or change.action == "guests"
        or (change.wishes.include_ingredients and not week_of)
    )
    main: Slot = dish.recipe.slots[0] if dish and not for_slot([dish], "dinner") else "dinner"
    targets: list[Target] = []
    for place in places:
        date = place.date or (day_of_slot(session, place.slot) if place.slot else _the_day(session))
        plan, wanted = session.needed_plan(date), place.slot or (main if one_meal else None)
        slots = [s for s in plan.meal_slots if wanted in (None, s, course_of(s))]
        filled = {meal.meal_slot for meal in meals_on(plan, date)}
        if change.action == "home":
            slots = [slot for slot in slots if slot not in filled]
        else:
            slots = [slot for slot in slots if slot in filled or (wanted and not week_of)]
        targets += [Target(plan, date, slot) for slot in slots[: 1 if one_meal else None]]
    once = {target.id: target for target in targets}.values()
    return sorted(once, key=lambda target: target.date), caution or None


def _the_day(session: Session) -> dt.date:
    return session.focus.date or session.first_planned_day


def in_words(session: Session, targets: Sequence[Target]) -> str:
    days = [(date, [t.slot for t in some]) for date, some in groupby(targets, lambda t: t.date)]
    if len(targets) == 1:
        meal = next(
            (m for m in meals_on(targets[0].plan, days[0][0]) if m.id == targets[0].id), None
        )
        now = f" ({meal.name})" if meal else ""
        return f"{spoken(targets[0].slot)} {session.on(days[0][0])}{now}"
    if len(days) > 3:
        slots = {slot for _, some in days for slot in some}
        which = "meals" if len(slots) > 2 else listed(map(spoken, sorted(slots)))
        return f"the {which} from {session.day(days[0][0])} to {session.day(days[-1][0])}"
    return listed(f"{listed(map(spoken, slots))} {session.on(date)}" for date, slots in days)
