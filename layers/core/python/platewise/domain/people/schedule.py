"""Meal slots, weekdays and the person's own calendar."""

from datetime import date, timedelta
from typing import Literal, get_args

from platewise.domain.food.recipes import Course

Slot = Literal["breakfast", "lunch", "dinner", "snack", "second_snack", "third_snack"]
Weekday = Literal["monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday"]

SLOTS: tuple[Slot, ...] = get_args(Slot)
WEEKDAYS: tuple[Weekday, ...] = get_args(Weekday)
DAYS_A_WEEK = 7
_FEW_DAYS = 3

USUAL_TIMES: dict[Slot, str] = {
    "breakfast": "07:30",
    "second_snack": "10:30",
    "lunch": "12:30",
    "snack": "16:00",
    "dinner": "19:00",
    "third_snack": "21:00",
}


def course_of(slot: Slot) -> Course:
    return "snack" if slot == "second_snack" or slot == "third_snack" else slot


def hours_of(clock_time: str) -> float:
    hour, minute = clock_time.split(":")
    return int(hour) + int(minute) / 60


def weekday_of(day: date) -> Weekday:
    return WEEKDAYS[day.weekday()]


def week_start(day: date, starts_on: Weekday) -> date:
    """The first day of the week that holds `day`."""
    return day - timedelta(days=(day.weekday() - WEEKDAYS.index(starts_on)) % DAYS_A_WEEK)


def is_nearly_over(start: date, today: date) -> bool:
    """Whether so few days of a week are left that the next is worth planning as well."""
    return 0 < DAYS_A_WEEK - (today - start).days <= _FEW_DAYS
