"""Nutrients a day, from the log or from a plan."""

import datetime as dt
from collections.abc import Iterable

from pydantic import Field

from platewise.data.micronutrients import known_in
from platewise.domain.errors import InvalidError
from platewise.domain.model import Model
from platewise.domain.people.schedule import DAYS_A_WEEK
from platewise.domain.tracking.entries import Date, DayLog
from platewise.domain.tracking.nutrients import Intake, Known, intakes
from platewise.services.context import Context
from platewise.services.meals.gate import gated_plan
from platewise.services.people.log_days import days_between
from platewise.services.people.profiles import Person, person_of
from platewise.services.records import Listing

_MOST_DAYS = 366


class Span(Model):
    first: Date | None = Field(default=None, alias="from", description="By default, a week back")
    last: Date | None = Field(default=None, alias="to", description="By default, today")


class Intakes(Listing[Intake]):
    days: int  # that the average is over


def logged_intakes(ctx: Context, user_id: str, span: Span) -> Intakes:
    person = person_of(ctx, user_id).value
    last = span.last or max(person.profile.date_at(ctx.clock.now()), span.first or dt.date.min)
    first = span.first or last - dt.timedelta(DAYS_A_WEEK - 1)
    if not 0 <= (last - first).days < _MOST_DAYS:
        raise InvalidError("invalid_field", "from: must be before to, and within a year of it.")
    return intakes_of(days_between(ctx, user_id, first, last).values(), person)


def intakes_of(logs: Iterable[DayLog], person: Person) -> Intakes:
    days = [foods for log in logs if (foods := log.of_kind("food"))]
    eaten = Known.of((entry.kcal or 0, entry.known) for foods in days for entry in foods)
    return _against_the_reference(eaten, len(days), person)


def planned_intakes(ctx: Context, user_id: str, plan_id: str) -> Intakes:
    gate, plan = gated_plan(ctx, user_id, plan_id)
    days = [day for day in plan.days if day.meals]
    parts = [(m.totals.kcal, known_in(plan.dish(m), m.portion_multiplier)) for _, m in plan.meals()]
    unknown = [(day.reserved, Known()) for day in days if day.reserved]
    return _against_the_reference(Known.of(parts + unknown), len(days), gate.person.value)


def _against_the_reference(eaten: Known, days: int, person: Person) -> Intakes:
    found = intakes(eaten, days, person.profile, person.assessment().targets)
    if person.profile.hides_numbers:
        found = [one for one in found if one.nutrient != "protein"]
    return Intakes(items=found, next_cursor=None, days=days)
