"""The day, the week and the meals that a request is about."""

import datetime as dt
import re
from contextlib import suppress
from dataclasses import dataclass
from typing import Literal, cast

from platewise.domain.people.schedule import DAYS_A_WEEK, WEEKDAYS, Slot
from platewise.language.text.normaliser import SLOT, WEEKDAY, form
from platewise.language.text.phrases import Phrase

Span = Literal["week", "next_week", "last_week", "weekend"]

_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_MONTH = rf"(?:{'|'.join(_MONTHS)})(?:uary|ruary|ch|il|e|y|ust|t|tember|ober|ember)?"
_NTH = r"(?:st|nd|rd|th)"
_DATES = re.compile(
    r"\b(?P<iso>\d{4}-\d\d-\d\d)\b|"
    rf"\b(?P<day>\d\d?){_NTH}? (?:of )?(?P<month>{_MONTH})\b|"
    rf"\b(?P<month2>{_MONTH}) (?P<day2>\d\d?){_NTH}?\b|"
    rf"\bthe (?P<day3>\d\d?){_NTH}\b(?! (?:1|one|option|snack|meal))|"
    r"\b(?P<ago>\d\d?) days? ago\b|\bin (?P<ahead>\d\d?) days?\b|"
    r"\b(?P<near>day after tomorrow|day before yesterday|tomorrow|yesterday|last night|today|"
    r"tonight|this (?:morning|afternoon|evening))\b|"
    rf"\b(?:(?P<which>next|last) )?(?P<weekday>{'|'.join(WEEKDAYS)})s?\b"
)
_OFFSETS = {"day after tomorrow": 2, "tomorrow": 1, "yesterday": -1, "last night": -1,
            "day before yesterday": -2}  # fmt: skip
_SPANS: dict[Span, Phrase] = {
    "next_week": Phrase("(next|coming|following|upcoming) weeks?|week ahead"),
    "last_week": Phrase("(last|previous) weeks?"),
    "weekend": Phrase("weekend"),
    "week": Phrase("weeks?|weekly|7 days"),
}
TIME_WORDS = Phrase(
    rf"((for|at|with|as|after|before|during) )?(my |a |the )?{SLOT}(?! (bar|burrito|sandwich))",
    rf"(on |for |last |this )?({WEEKDAY}|yesterday|today|tomorrow)( morning| night| evening)?",
    r"(the )?day before yesterday|\d+ days? ago|last night|tonight|this (morning|afternoon|"
    r"evening)|earlier( on)?|just now|so far|already|right now|(an? |\d+ )\w+ ago",
    rf"(on )?(\d{{4}}-\d\d-\d\d|the \d\d?{_NTH}|\d\d?{_NTH}? (of )?{_MONTH}|{_MONTH} \d\d?{_NTH}?)",
    r"(at|around) (\d\d?(:\d\d)? (am|pm)|\d\d?:\d\d|noon|work|home|the office)",
    r"(after|before|post|pre) (the |my )?(gym|workout|run|training|work|bed)",
)


@dataclass(frozen=True)
class When:
    dates: tuple[dt.date, ...] = ()
    by_weekday: bool = False  # "Thursday" alone, which could be of another week
    slots: tuple[Slot, ...] = ()
    span: Span | None = None

    @property
    def date(self) -> dt.date | None:
        return self.dates[0] if self.dates else None

    @property
    def slot(self) -> Slot | None:
        return self.slots[0] if self.slots else None


def read_when(text: str, today: dt.date, *, past: bool = False) -> When:
    """A weekday is the next one, today included, or with `past` the latest."""
    said = form(text)
    found = list(_DATES.finditer(said))
    dates = [date for one in found if (date := _date(one, today, past))]
    span = next((name for name, phrase in _SPANS.items() if phrase.occurs(said)), None)
    by_weekday = bool(found and found[0]["weekday"] and not found[0]["which"])
    return When(tuple(dict.fromkeys(dates)), by_weekday, slots_in(said), span)


def without_dates(said: str) -> str:
    """So that "to 5 January" is not read as five o'clock."""
    return _DATES.sub("that day", said)


def slots_in(said: str) -> tuple[Slot, ...]:
    said = re.sub(r"\b(?:2nd|second) snack", "second_snack", said)
    said = re.sub(r"\b(?:3rd|third) snack", "third_snack", said)
    named = re.findall(r"\b(breakfast|lunch|dinner|(?:second_|third_)?snack)(?:e?s)?\b", said)
    return tuple(cast(Slot, slot) for slot in dict.fromkeys(named))


def meal_meant(text: str) -> Slot | None:
    """The meal that is named, or that a time of day stands for."""
    said = form(text)
    if slots := slots_in(said):
        return slots[0]
    if re.search(r"\b(?:tonight|night|evening)\b", said):
        return "dinner"
    return "breakfast" if "morning" in said else None


def _date(found: re.Match[str], today: dt.date, past: bool) -> dt.date | None:
    if found["near"]:
        return today + dt.timedelta(_OFFSETS.get(found["near"], 0))
    if found["ago"] or found["ahead"]:
        return today + dt.timedelta(int(found["ahead"] or 0) - int(found["ago"] or 0))
    if found["weekday"]:
        ahead = (WEEKDAYS.index(found["weekday"]) - today.weekday()) % DAYS_A_WEEK
        if found["which"] == "next":
            return today + dt.timedelta(ahead or DAYS_A_WEEK)
        back = found["which"] == "last" or (past and ahead)
        return today + dt.timedelta(ahead - DAYS_A_WEEK * bool(back))
    if found["iso"]:
        with suppress(ValueError):
            date = dt.date.fromisoformat(found["iso"])
            return date if 2000 <= date.year < 2199 else None
        return None
    day, month = int(found["day"] or found["day2"] or found["day3"]), found["month"]
    month = month or found["month2"]
    around = (today + dt.timedelta(n) for n in sorted(range(-183, 184), key=abs))
    fits = (d for d in around if d.day == day and (not month or _MONTHS[d.month - 1] == month[:3]))
    return next((date for date in fits if month or not past or date <= today), None)
