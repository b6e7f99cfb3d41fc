"""Dates, figures and lengths of time, as apps write them and as spreadsheets write them back."""

import datetime as dt
import re
from collections.abc import Iterable
from typing import Literal

from platewise.domain.errors import InvalidError

DateOrder = Literal["day_first", "month_first"]

_MONTHS = "jan feb mar apr may jun jul aug sep oct nov dec".split()  # noqa: SIM905
_END = r"(?![\d:])"
_YEAR_FIRST = re.compile(rf"(\d{{4}})[-/.](\d\d?)[-/.](\d\d?){_END}")
_YEAR_LAST = re.compile(rf"(\d\d?)([-/.]) ?(\d\d?)[-/.] ?(\d{{4}}|\d\d){_END}")
_DAY_MONTH = re.compile(
    rf"(\d\d?)(?:st|nd|rd|th|\.)?[- /]([a-z]{{3}})[a-z]*[-., /]+(\d{{4}}|\d\d){_END}"
)
_MONTH_DAY = re.compile(rf"([a-z]{{3}})[a-z]*\.? (\d\d?)(?:st|nd|rd|th)?,? (\d{{4}}){_END}")
_WEEKDAY = re.compile(r"^(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*[., ]+")
_SERIAL = re.compile(r"([3-9]\d{4})(?:[.,]\d+)?")  # a spreadsheet's count of days
_FIGURE = re.compile(r"(\d[\d.,' \xa0\u202f]*?|[.,]\d+) ?([a-z%]*)\.?")


def date_order(cells: Iterable[str]) -> DateOrder | None:
    """Raises where the file's dates could be read two ways."""
    found = [m for cell in set(cells) if (m := _YEAR_LAST.match(_WEEKDAY.sub("", cell.lower())))]
    day_first = any(int(m[1]) > 12 >= int(m[3]) for m in found)
    month_first = any(int(m[3]) > 12 >= int(m[1]) for m in found)
    if day_first != month_first:
        return "day_first" if day_first else "month_first"
    unclear = [
        m[0]
        for m in found
        if m[2] != "." and int(m[1]) != int(m[3]) and max(int(m[1]), int(m[3])) <= 12
    ]
    if unclear:
        problem = f"The date {min(unclear)} could have its day or its month first"
        raise InvalidError("ambiguous_dates", f"{problem}. Say which, or save dates as 2026-04-09.")
    return None


def read_date(cell: str, order: DateOrder | None) -> dt.date:
    text = _WEEKDAY.sub("", cell.lower())
    if found := _SERIAL.fullmatch(text):
        return dt.date(1899, 12, 30) + dt.timedelta(int(found[1]))
    year = month = day = 0
    if found := _YEAR_FIRST.match(text):
        year, month, day = map(int, found.groups())
    elif found := _YEAR_LAST.match(text):
        day, month, year = int(found[1]), int(found[3]), int(found[4])
        if order == "month_first" or (order is None and month > 12):
            day, month = month, day
    elif (found := _DAY_MONTH.match(text)) and found[2] in _MONTHS:
        day, month, year = int(found[1]), _MONTHS.index(found[2]) + 1, int(found[3])
    elif (found := _MONTH_DAY.match(text)) and found[1] in _MONTHS:
        day, month, year = int(found[2]), _MONTHS.index(found[1]) + 1, int(found[3])
    try:
        return dt.date(year + 2000 * (year < 100), month, day)
    except ValueError:
        raise ValueError(f"'{cell[:40]}' is not a date" if cell else "It has no date") from None


def read_figure(cell: str, thousands: str = "") -> tuple[float, str] | None:
    """With any unit after it. `thousands` is the mark that groups digits, if it could have one."""
    if cell in ("", "-", "--") or cell.lower() in ("n/a", "na", "null"):
        return None
    if re.fullmatch(r"\d(?:[.,]\d{1,16})?[eE][+-]\d\d", cell):  # a spreadsheet's scientific format
        return float(cell.replace(",", ".")), ""
    if found := _FIGURE.fullmatch(cell[:40].lower()):
        digits = re.sub(r"[' \xa0\u202f](?=\d{3}\b)", "", found[1])
        if "," in digits and "." in digits:
            digits = digits.replace(min(",.", key=digits.index), "")
        elif thousands and re.fullmatch(rf"[1-9]\d{{0,2}}(?:[{thousands}]\d{{3}})+", digits):
            digits = digits.replace(thousands, "")
        if re.fullmatch(r"\d*[.,]?\d+|\d+[.,]", digits):
            return float(digits.replace(",", ".")), found[2]
    raise ValueError(f"'{cell[:40]}' is not a number")


def read_seconds(cell: str, unit: int) -> float | None:
    """From "1h 26m" or "1:26:00". A bare figure counts in `unit` seconds."""
    if clock := re.fullmatch(r"(\d+):(\d\d)(?::(\d\d))?", cell):
        return sum(
            int(part) * 60**n for n, part in enumerate(reversed([*filter(None, clock.groups())]))
        )
    if parts := re.findall(r"(\d+(?:\.\d+)?) ?([hms])", cell.lower()):
        return sum(float(count) * {"h": 3600, "m": 60, "s": 1}[name] for count, name in parts)
    return found[0] * unit if (found := read_figure(cell)) else None
