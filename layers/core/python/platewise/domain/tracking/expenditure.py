"""Energy use, measured from what was eaten and how weight moved."""

import datetime as dt
from collections.abc import Mapping
from dataclasses import dataclass
from statistics import fmean

from platewise.domain.people.energy import KCAL_A_KG
from platewise.domain.tracking.weight import Readings, believable, kg_a_day, too_fast

HISTORY_DAYS = 70
WEEKLY_STEP_KCAL = 100
_SHORTEST, _LONGEST = 21, 28
_SETTLING_DAYS = 7
_FOOD_DAYS_A_WEEK, _WEIGH_INS_A_WEEK = 4, 3
_FROM_FORMULA = 0.25


@dataclass(frozen=True)
class Measurement:
    kcal: float
    food_days: int
    weigh_ins: int
    losing_fast: bool


def full_days(intake: Mapping[dt.date, float], formula: float) -> dict[dt.date, float]:
    """Without days that look partly logged, or mistyped, beside the person's own fuller days."""
    plausible = sorted(kcal for kcal in intake.values() if kcal >= max(800, 0.35 * formula))
    if not plausible:
        return {}
    usual = plausible[len(plausible) * 2 // 3]
    least = max(plausible[0], 0.68 * usual)
    return {date: kcal for date, kcal in intake.items() if least <= kcal <= 3 * usual}


def measure(
    intake: Mapping[dt.date, float], readings: Readings, formula: float, today: dt.date
) -> Measurement | None:
    """From the latest window that is logged well enough, so that thin weeks hold the figure."""
    # Today's food is not all eaten yet.
    food = full_days({d: kcal for d, kcal in intake.items() if d < today}, formula)
    weights = believable({d: kg for d, kg in readings.items() if d <= today})
    if not food or not weights:
        return None
    began = max(min(food), min(readings))
    for last in sorted(food, reverse=True):
        if (today - last).days > _LONGEST:
            break
        if found := _in_window(food, weights, formula, began, last):
            return found
    return None


def _in_window(
    food: Mapping[dt.date, float], weights: Readings, formula: float, began: dt.date, last: dt.date
) -> Measurement | None:
    logged = (last - began).days + 1
    if logged < _SHORTEST:
        return None
    # The first week of a new way of eating moves water, which is not energy.
    days = min(_LONGEST, max(_SHORTEST, logged - _SETTLING_DAYS))
    eaten = [kcal for date, kcal in food.items() if 0 <= (last - date).days < days]
    # The morning after the last day shows that day's food.
    weighed = {date: kg for date, kg in weights.items() if -1 <= (last - date).days < days}
    if (
        len(eaten) < _FOOD_DAYS_A_WEEK * days // 7
        or len(weighed) < _WEIGH_INS_A_WEEK * days // 7
        or (max(weighed) - min(weighed)).days < 2 * days / 3
    ):
        return None
    slope = kg_a_day(weighed)
    share = min(1.0, 0.9 + (logged - 28) / 70) if logged >= 28 else 0.9 - 0.04 * (28 - logged)
    kcal = share * (fmean(eaten) - KCAL_A_KG * slope) + (1 - share) * formula
    losing_fast = too_fast(7 * slope, fmean(weighed.values()))
    return Measurement(
        _near(kcal, formula, _FROM_FORMULA * formula), len(eaten), len(weighed), losing_fast
    )


def _near(value: float, centre: float, reach: float) -> float:
    return min(centre + reach, max(centre - reach, value))


def stepped(before: float, measured: Measurement) -> float:
    """One week's move. Fast loss always means more food."""
    if measured.losing_fast:
        return before + WEEKLY_STEP_KCAL
    return _near(measured.kcal, before, WEEKLY_STEP_KCAL)
