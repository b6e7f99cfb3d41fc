"""The days, weeks and meals that a clause is about."""

import datetime as dt
import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import product
from typing import Literal, cast

from platewise.domain.people.schedule import DAYS_A_WEEK, WEEKDAYS, Slot
from platewise.language.text.normaliser import SLOT, WEEKDAY
from platewise.language.text.phrases import Phrase

Period = Literal["week", "next_week", "last_week"]
Place = tuple[dt.date | None, Slot | None]

_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_MONTH = rf"(?:{'|'.join(_MONTHS)})(?:uary|ruary|ch|il|e|y|ust|t|tember|ober|ember)?"
_NTH = r"(?:st|nd|rd|th)"
_BETWEEN = r"(?:,|and|to|through|thru|till|until|the)"
_NAMED_DAY = rf"(?:(?:{'|'.join(WEEKDAYS)}) (?:, )?)?"
_HOLIDAYS = {
    "new years eve": (12, 31), "nye": (12, 31), "new years day": (1, 1), "christmas eve": (12, 24),
    "christmas day": (12, 25), "xmas eve": (12, 24), "xmas day": (12, 25), "boxing day": (12, 26),
    "valentines day": (2, 14), "st patricks day": (3, 17), "halloween night": (10, 31),
}  # fmt: skip
# These name some other day without saying which.
_SOME_DAY = (
    r"the other (?:day|night)(?= [,.]|$| i\b)|(?:a few|several|a couple of) (?:days|nights) ago|"
    r"(?<=\b(?:on|at) )(?:christmas|xmas|thanksgiving|easter|halloween|eid|diwali|new years?)"
)
DATES = re.compile(
    rf"\b(?P<holiday>{'|'.join(_HOLIDAYS)})\b|\b(?P<some>{_SOME_DAY})\b|"
    r"\b(?P<iso>\d{4}-\d\d-\d\d)\b|"
    r"\b(?P<one>\d\d?)/(?P<other>\d\d?)(?:/(?P<year>\d{2,4}))?\b|"
    rf"\b(?<![\d.:])(?:the )?(?P<run>(?:[12]?\d{_NTH}? (?:{_BETWEEN} ){{0,2}}){{1,6}}\d\d?{_NTH}?) "
    r"(?:of )?"
    rf"(?P<month3>{_MONTH})\b|"
    rf"\b(?P<month4>{_MONTH}) (?P<run2>(?:\d\d?{_NTH}? (?:{_BETWEEN} ){{0,2}}){{1,6}}\d\d?{_NTH}?)"
    r"(?= [,.]|$| (?:so|and|for|i|im|we|dont)\b)|"
    rf"\b{_NAMED_DAY}(?:the )?(?P<day>\d\d?) ?{_NTH}? (?:of )?(?P<month>{_MONTH})\b|"
    rf"\b{_NAMED_DAY}(?P<month2>{_MONTH}) (?:the )?(?P<day2>\d\d?){_NTH}?\b|"
    rf"\b(?:{_NAMED_DAY}the |(?:{'|'.join(WEEKDAYS)}) )(?P<day3>\d\d?){_NTH}\b"
    r"(?! (?:1|one|option|snack|meal|set|time|day|entry|exercise))|"
    r"\b(?P<ago>\d\d?) days? (?:ago|back)\b|\bin (?P<ahead>\d\d?) days?\b|"
    r"\b(?:next|coming) (?P<several>[2-7]) days\b|"
    r"\b(?P<near>day after tomorrow|day before yesterday|tomorrow|yesterday|last (?:night|evening)|"
    r"today|tonight|this (?:morning|afternoon|evening|arvo|am))\b|"
    r"\b(?P<stretch>weekends?|weekdays|weeknights?)\b|"
    rf"\b(?:(?P<which>next|last) )?(?P<weekday>{'|'.join(WEEKDAYS)})s?\b"
)
_OFFSETS = {"day after tomorrow": 2, "tomorrow": 1, "yesterday": -1, "last night": -1,
            "last evening": -1, "day before yesterday": -2}  # fmt: skip
_PERIODS: dict[Period, Phrase] = {
    "next_week": Phrase(
        r"(next|coming|following|upcoming|nxt) week(end)?s?|week (ahead|after(?! all))"
    ),
    "last_week": Phrase("(last|previous) week(end)?s?"),
    "week": Phrase(r"(?<!a )(?<!per )(?<!long )weeks?|weekly|7 days|(every|each) (day|night)"),
}
SLOTS_NAMED = re.compile(
    r"\b(?:(?P<nth>2nd|second|3rd|third) )?(?P<slot>breakfast|lunch|dinner|snack)(?P<many>e?s)?\b"
    r"(?! (?:bar|burrito|sandwich|roll|sausage|meat|box|break))|\b(?P<midday>lunchtime)\b"
)
_TIMES_OF_DAY = re.compile(r"\b(?:(?P<dinner>tonight|nights?|evenings?)|(?P<breakfast>morning))\b")
TIME_WORDS = Phrase(
    rf"((for|at|with|as|after|before|during) )?(my |a |the )?{SLOT}(?! (bar|burrito|sandwich))",
    rf"(on |for |last |this )?({WEEKDAY}|yesterday|today|tomorrow)( morning| night| evening)?",
    r"(the )?day before yesterday|\d+ days? ago|last (night|evening)|tonight",
    r"this (morning|afternoon|evening)|earlier( on)?",
    rf"(on |for )?({'|'.join(_HOLIDAYS)})",
    r"just now|so far|already|right now|(an? |\d+ )\w+ ago",
    rf"(on )?(\d{{4}}-\d\d-\d\d|the \d\d?{_NTH}|\d\d?{_NTH}? (of )?{_MONTH}|{_MONTH} \d\d?{_NTH}?)",
    r"(on )?\d\d?/\d\d?(/\d+)?|((at|around|by|since) )?(\d\d?(:\d\d)? (am|pm|o ?clock)|noon)",
    r"(at|around|by|since) (\d\d?:\d\d|work|home|the office)",
    r"(after|before|post|pre) (the |my )?(gym|workout|run|training|work|bed)",
)
# What may stand between the parts of one list of days and meals.
_JOINING = re.compile(
    r"(?: (?:and|or|,|on|for|the|my|our|this|both|also|of|at|in|next|week|night|morning|evening|"
    r"afternoon|coming|s|plus|too|all))* $"
)
_THROUGH = re.compile(
    r"(?: morning| night| evening| afternoon)? (?:to|through|thru|till|til|until) $"
)
_TWO_DAYS = re.compile(
    rf"{WEEKDAY} and {WEEKDAY}(?: (?:at|after|before|from|mornings?|evenings?|workouts?)\b|$)"
)
_NEAR_DAYS = 45
_A_WHILE = Phrase(r"(for|just) (an?|the|\d) (day|meal|night|week)s?|this (week|meal)|next week")
_ALWAYS = Phrase(r"from now on|for good|always|ever|permanently|(from|as of|starting|since) \w+")


@dataclass(frozen=True)
class DayOrMeal:
    """A day, several days or a meal, and where in the clause it stands."""

    start: int
    end: int
    dates: tuple[dt.date, ...] = ()
    slot: Slot | None = None


@dataclass(frozen=True)
class When:
    said: str = ""
    mentions: tuple[DayOrMeal, ...] = ()
    by_weekday: bool = False  # "Thursday" alone, which could be of another week
    period: Period | None = None
    every: bool = False  # "dinners"
    unclear: tuple[str, ...] = ()  # dates that do not exist, or could be either of two
    today: dt.date | None = None

    @property
    def dates(self) -> tuple[dt.date, ...]:
        return tuple(dict.fromkeys(date for one in self.mentions for date in one.dates))

    @property
    def slots(self) -> tuple[Slot, ...]:
        return tuple(dict.fromkeys(one.slot for one in self.mentions if one.slot))

    @property
    def date(self) -> dt.date | None:
        return next(iter(self.dates), None)

    @property
    def slot(self) -> Slot | None:
        return next(iter(self.slots), None)

    @property
    def meal(self) -> Slot | None:
        """The meal that is named, or that a time of day stands for."""
        return self.slot or _time_of_day(self.said)

    def moved(self, move: Callable[[dt.date], dt.date]) -> "When":
        mentions = (replace(one, dates=tuple(map(move, one.dates))) for one in self.mentions)
        return replace(self, mentions=tuple(mentions))

    def lists(self, *, ranges: bool = True) -> list[list[Place]]:
        """Each run of days and meals that are named together, as the meals that it covers."""
        runs: list[list[DayOrMeal]] = []
        for one in self.mentions:
            last = runs[-1][-1] if runs else None
            gap = self.said[last.end : one.start] if last else ""
            if last and ranges and last.dates and one.dates and _THROUGH.fullmatch(gap):
                days = (one.dates[-1] - last.dates[0]).days % DAYS_A_WEEK
                between = tuple(last.dates[0] + dt.timedelta(n) for n in range(days + 1))
                runs[-1][-1] = DayOrMeal(last.start, one.end, between)
            elif ranges and one.dates and not (last and last.dates) and self._ends_a_range(one):
                days = min((one.dates[-1] - self.today).days, DAYS_A_WEEK) if self.today else 0
                from_now = tuple(one.dates[-1] - dt.timedelta(n) for n in range(days, -1, -1))
                runs.append([DayOrMeal(one.start, one.end, from_now or one.dates)])
            elif last and _JOINING.fullmatch(gap):
                runs[-1].append(one)
            else:
                runs.append([one])
        return [self._places(run) for run in runs]

    def _ends_a_range(self, one: DayOrMeal) -> bool:
        return self.said[: one.start].split()[-1:] in (["until"], ["till"], ["til"], ["through"])

    def _places(self, run: list[DayOrMeal]) -> list[Place]:
        """ "Lunch on Monday and dinner on Tuesday" is two meals, and "lunch and dinner on Monday
        and Tuesday" four."""
        parts: list[list[DayOrMeal]] = [[]]
        for one in run:
            part = parts[-1]
            whole = any(m.dates for m in part) and any(m.slot or self._implied(m) for m in part)
            again = whole and bool(one.slot) == bool(part[0].slot)
            more = any(bool(m.slot) != bool(one.slot) for m in run if m.start > one.start)
            changes = again and (bool(one.slot) != bool(part[-1].slot) or not one.slot)
            if changes and (more or self._implied(one)):
                parts.append([one])
            else:
                part.append(one)
        places: list[Place] = []
        for part in parts:
            dates = [date for one in part for date in one.dates]
            slots = [one.slot for one in part if one.slot]
            slots = slots or [slot for slot in map(self._implied, part) if slot][:1]
            places += every_pair(dates, slots)
        return list(dict.fromkeys(places))

    def _implied(self, one: DayOrMeal) -> Slot | None:
        if len(one.dates) > 1 and " " in self.said[one.start : one.end]:
            return None  # "Saturday morning until Sunday night" is whole days
        following = self.said[one.end :].split()[:1]
        return _time_of_day(" ".join([self.said[one.start : one.end], *following]))


def every_pair(dates: Sequence[dt.date], slots: Sequence[Slot]) -> list[Place]:
    days: Sequence[dt.date | None] = dates or (None,)
    meals: Sequence[Slot | None] = slots or (None,)
    return [place for place in product(days, meals) if any(place)]


def _time_of_day(said: str) -> Slot | None:
    found = _TIMES_OF_DAY.search(said)
    return cast(Slot, found.lastgroup) if found else None


def names_a_day(said: str) -> bool:
    return DATES.search(said) is not None


def continues_the_days(before: Sequence[str], after: Sequence[str]) -> bool:
    """Whether the two stand either side of the "and" in "Tuesday and Thursday at six"."""
    return _TWO_DAYS.match(" ".join((*before[-1:], *after[:3]))) is not None


def is_for_a_while(said: str) -> bool:
    """Whether it is about one day, meal or week, and not about always."""
    return not _ALWAYS.occurs(said) and bool(names_a_day(said) or _A_WHILE.occurs(said))


def read_when(
    said: str,
    today: dt.date,
    *,
    past: bool = False,
    month_first: bool = False,
    week_start: dt.date | None = None,
) -> When:
    """A weekday is the next one (today included), the latest if `past`, or `week_start`'s."""
    found, mentions, unclear = list(DATES.finditer(said)), [], []
    for one in found:
        dates, sure = _dates(one, today, past, month_first)
        if week_start:
            dates = _in_week(one, week_start) or dates
        if dates:
            mentions.append(DayOrMeal(*one.span(), dates))
        if not (dates and sure):
            unclear.append(one[0])
    meals = list(SLOTS_NAMED.finditer(said))
    mentions += [DayOrMeal(*one.span(), slot=_slot(one)) for one in meals]
    return When(
        said,
        tuple(sorted(mentions, key=lambda one: one.start)),
        by_weekday=any((one["weekday"] and not one["which"]) or one["stretch"] for one in found),
        period=next((name for name, phrase in _PERIODS.items() if phrase.occurs(said)), None),
        every=any(one["many"] for one in meals),
        unclear=tuple(unclear),
        today=today,
    )


def without_places(said: str) -> str:
    """What is left once the days and meals, and the words that join them, are gone."""
    rest = " ".join(SLOTS_NAMED.sub("", DATES.sub("", said)).replace("?", "").split())
    return "" if _JOINING.fullmatch(f" {rest} " if rest else " ") else rest


def _slot(found: re.Match[str]) -> Slot:
    if found["slot"] == "snack" and found["nth"]:
        return "second_snack" if found["nth"][0] in "2s" else "third_snack"
    return cast(Slot, found["slot"] or "lunch")


def _dates(
    found: re.Match[str], today: dt.date, past: bool, month_first: bool
) -> tuple[tuple[dt.date, ...], bool]:
    """The dates, and whether they are the only ones that could be meant."""
    if found["some"]:
        return (), False
    if found["holiday"]:
        each = (dt.date(today.year + n, *_HOLIDAYS[found["holiday"]]) for n in (-1, 0, 1))
        nearest = min(each, key=lambda date: abs(date - today))
        return (nearest,), not (past and nearest > today)
    if found["one"]:
        return _by_numbers(found, today, past, month_first)
    if run := found["run"] or found["run2"]:
        return _in_a_month(run, found["month3"] or found["month4"], today, past)
    if found["several"]:
        return tuple(today + dt.timedelta(n + 1) for n in range(int(found["several"]))), True
    if found["stretch"]:
        days = (5, 6) if found["stretch"].startswith("weekend") else range(5)
        monday = today - dt.timedelta(today.weekday())
        if past and today.weekday() < days[0]:
            monday -= dt.timedelta(DAYS_A_WEEK)
        elif not past and today.weekday() > days[-1]:
            monday += dt.timedelta(DAYS_A_WEEK)
        dates = (monday + dt.timedelta(day) for day in days)
        return tuple(date for date in dates if (date <= today if past else date >= today)), True
    date = _date(found, today, past)
    return ((date,) if date else ()), True


def _in_a_month(
    run: str, month: str, today: dt.date, past: bool
) -> tuple[tuple[dt.date, ...], bool]:
    """ "5, 6 and 7", or "19 to 21". A hyphen is lost by now, so two bare numbers are a range."""
    days = [int(day) for day in re.findall(r"\d+", run)]
    is_a_list = days == sorted({*days}) and days[-1] - days[0] < 2 * DAYS_A_WEEK
    if not is_a_list:
        return (), False
    if len(days) == 2 and not re.search(",|and", run):
        days = [*range(days[0], days[1] + 1)]
    around = (today + dt.timedelta(n) for n in range(-182, 183))
    dates = tuple(d for d in around if d.day in days and _MONTHS[d.month - 1] == month[:3])
    return dates, not past


def _in_week(found: re.Match[str], start: dt.date) -> tuple[dt.date, ...]:
    """The days of that week which "Friday", "the weekend" or "the 5th" stands for."""
    week = [start + dt.timedelta(n) for n in range(DAYS_A_WEEK)]
    if found["stretch"]:
        weekend = found["stretch"].startswith("weekend")
        return tuple(date for date in week if (date.weekday() >= 5) == weekend)
    named = found["weekday"], int(found["day3"] or 0)
    return tuple(date for date in week if WEEKDAYS[date.weekday()] in named or date.day in named)


def _by_numbers(
    found: re.Match[str], today: dt.date, past: bool, month_first: bool
) -> tuple[tuple[dt.date, ...], bool]:
    """1/12 is 1 December or 12 January: whichever is near, on the side of today that is meant."""
    one, other, fits = int(found["one"]), int(found["other"]), []
    years = [2000 + int(found["year"]) % 100] if found["year"] else range(-1, 2)
    usual = (one, other) if month_first else (other, one)
    least_away = 0 if past else -DAYS_A_WEEK
    for month, day in (usual, usual[::-1]):
        for year in years:
            with suppress(ValueError):
                date = dt.date(year if found["year"] else today.year + year, month, day)
                away = (today - date if past else date - today).days
                if found["year"] or least_away <= away < 365:
                    fits.append((abs(away) > _NEAR_DAYS, date))
    near = {date for far, date in fits if not far} or {date for _, date in fits}
    return tuple(date for _, date in fits if date in near)[:1], len(near) == 1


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
        return today + dt.timedelta(ahead - DAYS_A_WEEK if back else ahead)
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
