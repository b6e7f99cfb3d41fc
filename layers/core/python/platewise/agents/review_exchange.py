"""Finds in a plan the two meals or days that a text wants exchanged."""

from platewise.agents.review_target import ReviewCase
from platewise.domain.meals.edits.actions import ActionContext
from platewise.domain.meals.plan import meal_id
from platewise.language.values.exchanges import read_exchange


def find_exchange(case: ReviewCase) -> ActionContext | None:
    """None unless both are in the plan. Each takes from the other what it does not name."""
    if case.type not in ("freeform", "swap_meal", "swap_day"):
        return None
    if not (sides := read_exchange(case.text)):
        return None
    given = next((spot for spot in case.spots if spot.id == case.plan_meal_id), None)
    given_day = (
        given.day if given else {d.id: d for d in case.plan.days}.get(case.plan_day_id or "")
    )
    days = {day.date: day for day in case.plan.days}
    first, second = (case.dates_by_name.get(side.day or "") for side in sides)
    slot, other_slot = (side.slot for side in sides)
    if not (first or slot):  # "it"
        if not given_day:
            return None
        first, slot = given_day.date, given.slot if given else None
    slot, other_slot = slot or other_slot, other_slot or slot
    if slot != other_slot:  # "lunch and dinner on Tuesday"
        first = first or second
    first = first or (given_day.date if given_day else case.today)
    second = second or first
    if first not in days or second not in days or (first, slot) == (second, other_slot):
        return None
    if slot is None:
        return ActionContext(type="exchange", plan_day_id=days[first].id, with_id=days[second].id)
    slots = {str(name): name for name in case.plan.meal_slots}
    if slot not in slots or other_slot not in slots:
        return None
    one, other = meal_id(first, slots[slot]), meal_id(second, slots[other_slot])
    return ActionContext(type="exchange", plan_meal_id=one, with_id=other)
