"""Times of day, lengths of time and days of the week."""

import re
from dataclasses import dataclass

from platewise.domain.people.schedule import WEEKDAYS, Weekday
from platewise.language.text.short_replies import tidy

_UNIT = (
    r"days?|times?|x|meals?|snacks?|min\w*|hours?|hrs?|h|l|lit\w+|ml|oz|glass\w*|cups?|kgs?|kilos?|"
    r"lbs?|pounds?|st|stone|cm|m|ft|foot|feet|years?|yo|k?cal\w*|g|grams?|people|kids?|of us|"
    r"sessions?|workouts?|dollars?|euros?|quid|bucks|(?:a|per) (?:week|day)"
)
_TIME = re.compile(
    r"(?<![\w$£€+.:'])(?:(?P<named>noon|midday|midnight)|"
    r"(?:(?P<part>half|quarter|5|10|20|25) (?P<way>past|after|to) |(?P<half>half) )?"
    r"(?P<hour>[01]?\d|2[0-4])(?:(?:[:.h]| (?=(?:15|30|45)\b)|(?<=\d\d)|"
    r"(?=\d\d))(?P<minute>[0-5]\d))?"
    r"(?: ?o ?clock)?(?: ?(?P<half_day>[ap])\.?m\b\.?|"
    r" (?:in the|at) (?P<period>morning|afternoon|evening|night))?)"
    rf"(?: ?-?ish)?(?![\w']|[.,:]\d|(?: ?(?:-|or|to) ?\d+)?[ -]?(?:{_UNIT})\b)"
)
_DAY_NAMES = (
    r"mon(?:day)?s?|tue(?:s|sday)?s?|wed(?:nesday)?s?|thu(?:r|rs|rsday)?s?|fri(?:day)?s?|"
    r"sat(?:urday)?s?|sun(?:day)?s?"
)
_SHORTHAND = {"m": 0, "t": 1, "tu": 1, "w": 2, "th": 3, "f": 4, "sa": 5, "s": 5, "su": 6}
_BUT_NOT = (
    r"\b(?:except|but(?: not| never)?|not|never|apart from|other than|excluding|minus|cant)\b"
)
_PERIODS = {
    r"early morning|first thing|before work": "06:30",
    r"mornings?": "07:00",
    r"lunch ?times?|lunch break|at lunch": "12:30",
    r"afternoons?": "16:00",
    r"evenings?|after work": "18:00",
    r"(?:at|late) nights?|after dinner": "20:00",
}


@dataclass(frozen=True)
class Time:
    hour: int
    minute: int
    exact: bool  # False where it could be either morning or evening
    start: int
    end: int

    def near(self, usual_hour: float) -> str:
        """As "HH:MM": "half seven" is 07:30 for breakfast and 19:30 for dinner."""
        hours = [self.hour] if self.exact else [self.hour % 12, self.hour % 12 + 12]
        return f"{min(hours, key=lambda hour: abs(hour - usual_hour)):02}:{self.minute:02}"


def find_times(plain: str) -> list[Time]:
    """Every time of day in tidied text."""
    return [_time(found) for found in _TIME.finditer(plain)]


def _time(found: re.Match[str]) -> Time:
    if found["named"]:
        return Time(0 if found["named"] == "midnight" else 12, 0, True, *found.span())
    hour, minute = int(found["hour"]), int(found["minute"] or 0)
    half_day = found["half_day"] or {None: "", "morning": "a"}.get(found["period"], "p")
    if found["period"] == "night" and hour % 12 < 5:
        half_day = "a"
    exact = bool(half_day) or hour > 12 or found["hour"].startswith("0")
    if half_day and hour <= 12:
        hour = hour % 12 + 12 * (half_day == "p")
    if part := found["part"] or found["half"]:
        minutes = {"half": 30, "quarter": 15}.get(part) or int(part)
        hour, minute = divmod(hour * 60 + (-minutes if found["way"] == "to" else minutes), 60)
    return Time(hour % 24, minute, exact, *found.span())


def read_time(text: str, usual_hour: float) -> str | None:
    """The first time of day, by the clock or as "evenings"."""
    plain = tidy(text)
    period = next((at for p, at in _PERIODS.items() if re.search(rf"\b(?:{p})\b", plain)), None)
    if times := find_times(plain):
        return times[0].near(int(period[:2]) if period else usual_hour)
    return period


def read_minutes(text: str) -> int | None:
    plain = tidy(text)
    if found := re.search(r"(\d+)[ -]?(?:mins?|minutes?)\b", plain):
        hours = re.search(r"\b(\d|an) ?(?:hours?|hrs?|h) (?:and )?$", plain[: found.start()])
        return int(found[1]) + (60 * int(hours[1].replace("an", "1")) if hours else 0)
    if re.search(r"\bhalf (?:an )?hour", plain):
        return 30
    if found := re.search(r"\b(an|\d(?:[.,]\d+)?)[ -]?(?:hours?|hrs?|h)\b( and a half)?", plain):
        length = float(found[1].replace("an", "1").replace(",", "."))
        return round(60 * length) + 30 * bool(found[2])
    return None


def read_days(text: str) -> tuple[Weekday, ...]:
    """Named days, ranges and exceptions: "Mon-Thu", "MWF", "weekdays except Friday"."""
    wanted, *unwanted = re.split(_BUT_NOT, tidy(text), maxsplit=1)
    days, left_out = _days(wanted), _days(unwanted[0]) if unwanted else set()
    if unwanted and re.search(r"\b(?:also|sometimes|too|as well)\b", unwanted[0]):
        days, left_out = days | left_out, set()
    return tuple(WEEKDAYS[index] for index in sorted(days - left_out))


def _index(name: str) -> int:
    return [day[:3] for day in WEEKDAYS].index(name[:3])


def _days(plain: str) -> set[int]:
    days = {_index(name) for name in re.findall(rf"\b(?:{_DAY_NAMES})\b", plain)}
    span = rf"\b({_DAY_NAMES}) ?(?:-|to|through|thru|till|until) ?({_DAY_NAMES})\b"
    for first, last in re.findall(span, plain):
        days |= {(_index(first) + n) % 7 for n in range((_index(last) - _index(first)) % 7 + 1)}
    if re.search(r"\b(?:week ?(?:days?|nights?)|work ?days|m-f)\b", plain):
        days |= set(range(5))
    if re.search(r"\bweek ?ends?\b", plain):
        days |= {5, 6}
    if re.search(r"\b(?:every ?day|daily|any day|each day|all week)\b", plain):
        days |= set(range(7))
    if re.search(r"\b(?:every other|alternate) days?\b", plain):
        days = days or {0, 2, 4}
    letter = "tu|th|sa|su|m|t|w|f|s"
    if found := re.search(rf"\b(?:mwf|mw|tth|tuth|(?:(?:{letter})/)+(?:{letter}))\b", plain):
        days |= {_SHORTHAND[short] for short in re.findall(letter, found[0])}
    return days


def read_duration(said: str) -> int | None:
    """How long something took, in minutes: "45 min", "an hour", "in 28:30". Not a pace or a rest."""
    said = re.sub(
        r"[\d.:]+ min\w* (?:rest|per|a mile|a km|pace|miles?|ago)|\S+ hours? ago", "", said
    )
    if clocked := re.search(r"\b(?:in|took|time) (?:(\d):)?(\d\d?):(\d\d)\b", said):
        return round(60 * int(clocked[1] or 0) + int(clocked[2]) + int(clocked[3]) / 60)
    return read_minutes(re.sub(r"\b0\.5 hour", "half an hour", said))
