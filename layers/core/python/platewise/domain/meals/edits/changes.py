"""The difference between two versions of a plan, and carrying it over to a third."""

import datetime as dt
from collections import Counter
from collections.abc import Sequence
from typing import Literal

from platewise.domain.meals.assembly import assemble, choices_of, gaps_of
from platewise.domain.meals.plan import EmptySlot, Meal, Plan, Totals, meal_id
from platewise.domain.model import Model
from platewise.domain.people.schedule import Slot

ChangeKind = Literal[
    "swapped", "modified", "resized", "skipped", "emptied", "filled", "locked", "unlocked",
    "relinked",  # the same food, now cooked at another meal
    "out",
]  # fmt: skip

_OF_THE_WHOLE_WEEK = ("wishes", "targets", "day_targets", "guests", "routine")


class Change(Model):
    """One meal, and its day's totals, before and after. None is an empty slot."""

    kind: ChangeKind
    meal_id: str
    date: dt.date
    meal_slot: Slot
    before: Meal | None
    after: Meal | None
    day_before: Totals
    day_after: Totals


def changes_between(before: Plan, after: Plan) -> tuple[Change, ...]:
    found = []
    for old_day, day in zip(before.days, after.days, strict=True):
        old, new = ({meal.meal_slot: meal for meal in d.meals} for d in (old_day, day))
        was, gaps = ({gap.meal_slot: gap for gap in d.empty_slots} for d in (old_day, day))
        found += [
            Change(
                kind=kind,
                meal_id=meal_id(day.date, slot),
                date=day.date,
                meal_slot=slot,
                before=old.get(slot),
                after=new.get(slot),
                day_before=old_day.totals,
                day_after=day.totals,
            )
            for slot in after.meal_slots
            if (kind := _kind(old.get(slot), new.get(slot), was.get(slot), gaps.get(slot)))
        ]
    return tuple(found)


def _kind(
    old: Meal | None, new: Meal | None, was: EmptySlot | None, gap: EmptySlot | None
) -> ChangeKind | None:
    if new is None:
        if gap and gap != was and (gap.reason == "out" or gap.reason == "skipped"):
            return gap.reason
        return "emptied" if old else None
    if old is None:
        return "filled"
    if old.recipe_id != new.recipe_id:
        return "swapped"
    if old.variant != new.variant:
        return "modified"
    if old.servings != new.servings:
        return "resized"
    if old.locked != new.locked:
        return "locked" if new.locked else "unlocked"
    return "relinked" if old.leftover_of != new.leftover_of else None


def rebased(changes: Sequence[Change], proposed: Plan, newest: Plan, repeats: int) -> Plan | None:
    """`newest` with the changes made in `proposed`, or None if they get in each other's way."""
    if any(getattr(proposed, name) != getattr(newest, name) for name in _OF_THE_WHOLE_WEEK):
        return None
    meals = {meal.id: meal for _, meal in newest.meals()}
    days = {day.date: day for day in newest.days}
    for change in changes:
        balanced = change.day_before != change.day_after
        if meals.get(change.meal_id) != change.before or (
            balanced and days[change.date].totals != change.day_before
        ):
            return None
    places = {(days[change.date].day_index, change.meal_slot) for change in changes}
    merged = assemble(
        newest.but(planned_by=proposed.planned_by, cooked=newest.cooked | proposed.cooked),
        [c for c in choices_of(newest) if c.place not in places]
        + [c for c in choices_of(proposed) if c.place in places],
        {place: why for place, why in gaps_of(newest).items() if place not in places}
        | {place: why for place, why in gaps_of(proposed).items() if place in places},
    )
    allowed = _uses(newest) | _uses(proposed)
    repeated = any(count > max(repeats, allowed[key]) for key, count in _uses(merged).items())
    return None if repeated else merged


def _uses(plan: Plan) -> Counter[str]:
    return Counter(meal.recipe_id for _, meal in plan.meals())
