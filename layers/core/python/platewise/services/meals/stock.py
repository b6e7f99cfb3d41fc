"""What is at home for a week, and what has been bought for it."""

import datetime as dt
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from pydantic import Field

from platewise.domain.food.foods import Food
from platewise.domain.meals.carryover import Count, WeekUse, at_home
from platewise.domain.meals.plan import Plan
from platewise.domain.meals.shopping import OwnLine, grams_used
from platewise.domain.model import Model
from platewise.ports.store import Kind
from platewise.services.context import Context
from platewise.services.food.pantry import stored_pantry
from platewise.services.meals.stored_plans import stored_plan
from platewise.services.meals.weeks import PLANS_BY_WEEK, REST_OF_A_WEEK, ActiveWeek, active_weeks
from platewise.services.records import each

# What was bought or counted longer ago than this is not taken to be there.
LOOKS_BACK = dt.timedelta(weeks=12)


class Ticks(Model):
    """Keyed by the plan's id."""

    grams: dict[str, float] = Field(default_factory=dict)  # of the packs bought, by food
    ticked_at: dict[str, dt.datetime] = Field(default_factory=dict)
    own: dict[str, OwnLine] = Field(default_factory=dict)  # by the line's id

    def joined(self, other: "Ticks") -> "Ticks":
        most = {i: max(grams, self.grams.get(i, 0)) for i, grams in other.grams.items()}
        return Ticks(
            grams=self.grams | most,
            ticked_at=other.ticked_at | self.ticked_at,
            own=other.own | self.own,
        )


TICKS = Kind("TICKS", Ticks)


@dataclass(frozen=True)
class Stock:
    grams: Mapping[str, float]  # at home as the week begins
    cupboard: frozenset[str]  # staples that the person has said they have
    familiar: frozenset[str]  # those, and the staples that earlier weeks have used
    ticks: Ticks
    wanted: Mapping[str, OwnLine] = field(default_factory=dict)  # own lines left on earlier lists


def ticks_of(ctx: Context, user_id: str, plan_id: str) -> Ticks:
    stored = ctx.store.get(user_id, TICKS, plan_id)
    return stored.value if stored else Ticks()


def stock_for(
    ctx: Context, user_id: str, plan: Plan, foods: Mapping[str, Food], today: dt.date
) -> Stock:
    """A plan that is not active is taken to displace the one that is, and to get its ticks."""
    first, end = plan.first_planned_date, plan.week_start_date + REST_OF_A_WEEK
    weeks = active_weeks(ctx, user_id, min(today, first) - LOOKS_BACK, end)
    ticks = ticks_of(ctx, user_id, plan.id)
    for rival in weeks if plan.status == "draft" else ():
        if rival.end >= first and rival.first <= end:
            ticks = ticks.joined(ticks_of(ctx, user_id, rival.plan_id))
    earlier = [week for week in weeks if week.end < first]
    return stock_after(ctx, user_id, earlier, WeekUse(first, end), foods, today, ticks)


def stock_after(
    ctx: Context,
    user_id: str,
    weeks: list[ActiveWeek],
    week: WeekUse,
    foods: Mapping[str, Food],
    today: dt.date,
    ticks: Ticks,
) -> Stock:
    pantry, ticked = stored_pantry(ctx, user_id), _ticks_by_plan(ctx, user_id, weeks)
    earlier = _uses(ctx, user_id, weeks, ticked)
    grams, cupboard = {}, set()
    known = {*pantry.grams, *pantry.counts, *(i for one in earlier for i in one.ticked)}
    for food_id in sorted(known & foods.keys()):
        counts = pantry.counts_of(food_id)
        recent = [c for c in counts if c.on >= today - LOOKS_BACK or c.on == dt.date.min]
        if left := at_home(foods[food_id], recent, earlier, week):
            grams[food_id] = left
        if foods[food_id].staple and pantry.grams.get(food_id):
            cupboard.add(food_id)
    used = {i for one in earlier for i in one.used if i in foods and foods[i].staple}
    run_out = {i for i, counts in pantry.counts.items() if counts and not counts[-1].grams}
    gone = {i for i, at in ticks.ticked_at.items() if _ran_out(pantry.counts.get(i, ()), at, week)}
    own = {key: line for one in ticked.values() for key, line in one.own.items()}
    return Stock(
        grams,
        frozenset(cupboard),
        frozenset(cupboard | (used - run_out)),
        ticks.but(grams={i: bought for i, bought in ticks.grams.items() if i not in gone}),
        {key: line for key, line in own.items() if not line.checked},
    )


def _ran_out(counts: Sequence[Count], bought_at: dt.datetime, week: WeekUse) -> bool:
    """Whether the person has said, since buying it for that week, that there is none."""
    since = [count for count in counts if count.at > bought_at and count.on <= week.end]
    return bool(since) and not since[-1].grams


def _ticks_by_plan(ctx: Context, user_id: str, weeks: list[ActiveWeek]) -> dict[str, Ticks]:
    ids = [week.plan_id for week in weeks]
    stored = each(ctx, user_id, TICKS, min(ids), max(ids)) if ids else ()
    found = {one.key: one.value for one in stored}
    return {plan_id: found.get(plan_id, Ticks()) for plan_id in ids}


def _uses(
    ctx: Context, user_id: str, weeks: list[ActiveWeek], ticked: Mapping[str, Ticks]
) -> list[WeekUse]:
    if not weeks:
        return []
    span = str(weeks[0].start), str(weeks[-1].start)
    used = {one.value.plan_id: one.value.used for one in each(ctx, user_id, PLANS_BY_WEEK, *span)}
    uses = []
    for week in weeks:
        grams = used.get(week.plan_id)
        if grams is None:
            grams = grams_used(stored_plan(ctx, user_id, week.plan_id).value)
        ticks = ticked[week.plan_id]
        uses.append(WeekUse(week.first, week.end, grams, ticks.grams, ticks.ticked_at))
    return uses
