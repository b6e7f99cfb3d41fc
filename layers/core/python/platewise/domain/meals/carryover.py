"""What is at home when a week begins: the pantry as it was set, through the weeks since."""

import datetime as dt
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from platewise.domain.food.foods import Food
from platewise.domain.meals.shopping import in_whole_packs
from platewise.domain.model import Model


class Count(Model):
    """An amount that the person said they have. It replaces all that was worked out before it."""

    grams: float
    at: dt.datetime
    on: dt.date  # it holds from the week with this date in it
    for_a_week: bool = False  # that week was named, and is not just the one in which it was said


@dataclass(frozen=True)
class WeekUse:
    start: dt.date
    end: dt.date
    used: Mapping[str, float] = field(default_factory=dict)
    ticked: Mapping[str, float] = field(default_factory=dict)
    ticked_at: Mapping[str, dt.datetime] = field(default_factory=dict)


def at_home(
    food: Food, counts: Sequence[Count], earlier: Sequence[WeekUse], week: WeekUse
) -> float:
    """Grams, when `week` begins. Only what was ticked is taken as bought."""
    if counts and counts[0].on > week.end and not counts[0].for_a_week:
        return counts[0].grams  # nothing is known of a week before the first count
    waiting = list(counts)
    counted = rest = 0.0  # of the latest count; of packs, which keep only so long
    bought_on = week.start
    for one in (*earlier, week):
        due = [count for count in waiting if count.on <= one.end]
        waiting = waiting[len(due) :]
        if due:
            counted, rest = due[-1].grams, 0.0
        if (one.start - bought_on).days > food.keeps_days:
            rest = 0.0
        if one is week:
            break
        bought = in_whole_packs(food, one.ticked.get(food.id, 0))
        if due and (at := one.ticked_at.get(food.id)) and at < due[-1].at:
            bought = 0.0  # the count has it already
        needed = one.used.get(food.id, 0)
        rest, needed = max(0.0, rest - needed), max(0.0, needed - rest)
        counted, needed = max(0.0, counted - needed), max(0.0, needed - counted)
        if bought > needed and not food.perishable:
            rest, bought_on = rest + bought - needed, one.start
    return round(counted + rest, 1)
