"""The targets of days that have calories or carbohydrate of their own."""

import datetime as dt
from dataclasses import replace

from platewise.domain.people.health import NO_LOW_CARB
from platewise.domain.people.profile import Profile
from platewise.domain.people.routine import DayTarget
from platewise.domain.people.schedule import DAYS_A_WEEK, Weekday, weekday_of
from platewise.domain.people.targets import Ranges, Targets, assess, carb_ceiling, ranges

# Fat makes room for the carbohydrate within these shares of energy. Past them, calories move.
_FAT_GIVES = (0.22, 0.33)
_LEAST_FAT = 0.18
_AROUND = 0.05  # of energy


def _asked(profile: Profile, day: Weekday) -> DayTarget | None:
    """Named days come before "training" and "rest", and a later entry before an earlier."""
    kind = "training" if day in profile.workout_days else "rest"
    named = [one for one in profile.day_targets if isinstance(one.days, tuple) and day in one.days]
    return next(reversed(named or [one for one in profile.day_targets if one.days == kind]), None)


def targets_for(profile: Profile, usual: Targets, day: Weekday) -> Targets:
    """A day's calories pass the same guards as a typed calorie target."""
    if (asked := _asked(profile, day)) is None:
        return usual
    carbs = None if profile.diet == "keto" else asked.carbs
    kcal = asked.kcal or usual.kcal
    if carbs is not None and not asked.kcal:
        least, most = (4 * (carbs + usual.protein) / (1 - share) for share in _FAT_GIVES)
        kcal = round(min(max(kcal, least), most, 6000))
    own = assess(profile.but(calorie_target=kcal, protein_target=usual.protein)).targets or usual
    if carbs is None:
        return own
    rest = own.kcal - 4 * own.protein
    if NO_LOW_CARB.intersection(profile.health):
        carbs = max(carbs, round(ranges(profile, own).carbs[0] * own.kcal / 4))
    carbs = round(min(carbs, (rest - _LEAST_FAT * own.kcal) / 4, carb_ceiling(profile)))
    return own.but(carbs=carbs, fat=round((rest - 4 * carbs) / 9))


def targets_by_date(profile: Profile, usual: Targets, start: dt.date) -> dict[str, Targets]:
    """For those days of the week from `start` that differ."""
    dates = (start + dt.timedelta(day) for day in range(DAYS_A_WEEK))
    found = {str(date): targets_for(profile, usual, weekday_of(date)) for date in dates}
    return {date: targets for date, targets in found.items() if targets != usual}


def sets_carbs(profile: Profile, day: Weekday) -> bool:
    asked = _asked(profile, day)
    return bool(asked and asked.carbs is not None and profile.diet != "keto")


def ranges_for(profile: Profile, targets: Targets, day: Weekday) -> Ranges:
    """Where carbohydrate was asked for, the ranges lie around that."""
    usual = ranges(profile, targets)
    if not sets_carbs(profile, day):
        return usual
    fat, carbs = 9 * targets.fat / targets.kcal, 4 * targets.carbs / targets.kcal
    return replace(
        usual,
        fat=(fat - 2 * _AROUND, fat + 2 * _AROUND),
        carbs=(carbs - _AROUND, carbs + _AROUND),
    )
