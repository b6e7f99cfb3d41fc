"""Start a run that plans a new week."""

import datetime as dt
from typing import Literal

from pydantic import Field

from platewise.domain.errors import InvalidError
from platewise.domain.meals.overrides import Overrides
from platewise.domain.model import Model
from platewise.domain.people.schedule import DAYS_A_WEEK, week_start
from platewise.domain.runs import Generation, RunRecord
from platewise.domain.tracking.entries import Date
from platewise.services.context import Context
from platewise.services.meals.weeks import WEEKS, active_weeks
from platewise.services.people.adaptation import adapt
from platewise.services.people.profiles import person_of
from platewise.services.runs.lifecycle import start_run


class PlanRequest(Model):
    week_start_date: dt.date | None = Field(
        default=None,
        ge=dt.date(2000, 1, 1),
        le=dt.date(2199, 12, 31),
        description="Any date; by default the first day of the user's current week",
    )
    from_: Date | Literal["today"] | None = Field(
        default=None, alias="from", description="The first day to plan; earlier ones stay empty"
    )
    seed: int | None = Field(default=None, ge=-(2**63), lt=2**64)


def start_generation(
    ctx: Context, user_id: str, request: PlanRequest, budget: float | None = None
) -> str:
    """Starts planning a week, and returns the run's id. The plan will have the same id."""
    run = generation_run(ctx, user_id, request).but(overrides=Overrides(weekly_budget=budget))
    start_run(ctx, user_id, run)
    return run.id


def first_free_day(ctx: Context, user_id: str, start: dt.date, first: dt.date) -> dt.date:
    """Of the week from `start`: `first`, or the day after a plan that began earlier and has it."""
    first = max(first, start)
    ends = [week.end for week in active_weeks(ctx, user_id, first, first) if week.start < start]
    return max([first, *(end + dt.timedelta(1) for end in ends)])


def generation_run(
    ctx: Context, user_id: str, request: PlanRequest, *, scheduled_at: dt.datetime | None = None
) -> RunRecord:
    """Adapts the targets for the week, and returns the run that would plan it."""
    person, now = person_of(ctx, user_id).value, ctx.clock.now()
    person.targets()  # refuses at once where a clinician must set them
    profile = person.profile
    today = profile.date_at(now)
    first = today if request.from_ == "today" else request.from_
    start = request.week_start_date or week_start(first or today, profile.first_weekday)
    if first and (first - start).days >= DAYS_A_WEEK:
        raise InvalidError("invalid_field", f"from: {first} is after the week from {start}.")
    adapt(ctx, user_id, start, profile.date_at(scheduled_at or now))
    seed = request.seed
    if seed is None:
        # Repeatable, yet different for each week and for each new try at one.
        week = ctx.store.get(user_id, WEEKS, start.isoformat())
        seed = start.toordinal() * 1000 + (week.value.plans_made if week else 0)
    return RunRecord(
        id=ctx.id_for_request(),
        kind="generate",
        step="coach",
        generation=Generation(
            week_start_date=start, seed=seed % 2**64, planned_from=first, scheduled_at=scheduled_at
        ),
        created_at=now,
        updated_at=now,
    )
