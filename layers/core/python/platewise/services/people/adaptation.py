"""Feed measured expenditure into the targets, a step each week."""

import datetime as dt
from collections.abc import Mapping

from platewise.domain.model import Model
from platewise.domain.people.energy import deficit_bars, formula_expenditure
from platewise.domain.people.profile import Profile
from platewise.domain.people.schedule import DAYS_A_WEEK
from platewise.domain.tracking.entries import DayLog
from platewise.domain.tracking.expenditure import HISTORY_DAYS, Measurement, measure, stepped
from platewise.domain.tracking.weight import trend
from platewise.ports.store import Kind, Put, revision_of
from platewise.services.context import Context
from platewise.services.people.log_days import days_between
from platewise.services.people.profiles import PEOPLE, person_of
from platewise.services.records import retrying

Days = Mapping[dt.date, DayLog]


class Step(Model):
    """The latest step and where it began, so that remaking a plan does not take another."""

    week_start: dt.date
    kcal_before: float


STEPS = Kind("ADAPTATION", Step)


def history(ctx: Context, user_id: str, today: dt.date) -> Days:
    return days_between(ctx, user_id, today - dt.timedelta(HISTORY_DAYS), today)


def readings(days: Days) -> dict[dt.date, float]:
    return {date: kg for date, day in days.items() if (kg := day.weight_kg)}


def measured(profile: Profile, days: Days, today: dt.date) -> Measurement | None:
    if deficit_bars(profile):
        return None
    intake = {d: food.kcal for d, day in days.items() if (food := day.eaten) and not day.partial}
    return measure(intake, readings(days), formula_expenditure(profile), today)


def adapt(ctx: Context, user_id: str, week_start: dt.date, today: dt.date) -> None:
    """Moves the figure behind the targets toward the one measured by `today`, once for a week."""

    def attempt() -> None:
        stored = person_of(ctx, user_id)
        person, profile = stored.value, stored.value.profile
        if profile.calorie_target or deficit_bars(profile):
            return
        days = history(ctx, user_id, today)
        if (found := measured(profile, days, today)) is None:
            return
        last = ctx.store.get(user_id, STEPS)
        before = person.measured_expenditure or formula_expenditure(profile)
        step = Step(week_start=week_start, kcal_before=before)
        if last and week_start < last.value.week_start:
            return
        if last and (week_start - last.value.week_start).days < DAYS_A_WEEK:
            step = last.value
        else:
            # So that reaching the goal weight, or a low BMI, ends the deficit.
            weight = round(list(trend(readings(days)).values())[-1], 1)
            likely = abs(weight - profile.weight_kg) < 0.25 * profile.weight_kg
            if likely and profile.weight_at_bmi(10) < weight < profile.weight_at_bmi(130):
                profile = profile.but(weight_kg=weight)
        adapted = person.but(profile=profile, measured_expenditure=stepped(step.kcal_before, found))
        if adapted != person or not last or step != last.value:
            ctx.store.commit(
                user_id,
                Put(PEOPLE, "", adapted, stored.revision),
                Put(STEPS, "", step, revision_of(last)),
            )

    retrying(ctx, attempt)
