"""Times of day, lengths of time and days of the week, in normalised words."""

import re
from dataclasses import dataclass

from platewise.domain.people.schedule import WEEKDAYS, Weekday, hours_of
from platewise.language.text.negations import stretches

_UNIT = (
    r"days?|times?|x|more|extra|thing|\d\d min\w*|(?:[a-z]+ )?meals|meal|snacks(?! (?:at )?\d)|"
    r"min\w*|hours?|hrs?|l|lit\w+|ml|oz|glass\w*|cups?|"
    r"kgs?|kilos?|lbs?|pounds?|st|stone|cm|ft|foot|feet|years?|yo|k?cal\w*|g|grams?|people|kids?|"
    r"k|kms?|miles?|of|sessions?|workouts?|dollars?|euros?|quid|bucks|(?:a|per) (?:week|day)"
)
NO_AGE = r"(?<!hes )(?<!whos )(?<!who is )(?<!he is )(?<!aged )"
_TIME = re.compile(
    rf"{NO_AGE}(?<!\S)(?<![$£€] )(?:(?P<named>(?:12 )?noon|midday|midnight)|"
    r"(?:(?P<part>half|quarter|5|10|20|25) (?P<way>past|after|(?<=quarter )to) |(?P<half>half) )?"
    r"(?P<hour>[01]?\d|2[0-4])(?:(?:[:.]| h ?| (?=(?:00|15|30|40|45|50)\b(?! min))|(?<=\d\d)|"
    r"(?=\d\d))(?P<minute>[0-5]\d))?"
    r"(?: o ?clock| h| uhr|(?<=\d{4}) (?:hrs|hours))?(?: ish)?(?: (?P<half_day>[ap](?= ?m\b)|p\b|"
    r"a(?= [,.]|$))(?: ?m)?|"
    r" (?:in the|of the|in|at) (?P<period>morning|afternoon|arvo|evening|night))?)"
    rf"(?: ish)?(?!\S)(?!(?: (?:or |to )?\d)? (?:{_UNIT})\b)"
)
_DAY = rf"(?:{'|'.join(WEEKDAYS)}|mon|tue|wed|thur?|fri|sat|sun)s?"
_SHORTHAND = {"m": 0, "mo": 0, "we": 2, "fr": 4, "t": 1, "tu": 1, "w": 2, "with": 2,
              "th": 3, "f": 4, "sa": 5, "s": 5,
              "su": 6}  # fmt: skip
_LETTER = "|".join(sorted(_SHORTHAND, key=len, reverse=True))
_LETTERS = re.compile(
    rf"\b(?:(?:m|t|w|tu)(?:tu|th|sa|su|t|w|f|s)+|(?!with|we)(?:{_LETTER})(?: (?:, |"
    rf"and )?(?:{_LETTER}))+)\b"
)
_BUT_NOT = re.compile(
    r"\b(?:except|not|no|never|apart from|other than|excluding|minus|cant|cannot|dont|instead of|"
    r"rather than|without|drop|remove|skip|swap|replace|busy|avoid|rest(?:ing)?(?! of))\b"
)
_RULED_OUT = re.compile(
    r"\b(?:(?:are|is) (?:out|bad|no good|impossible|busy|off limits|a no)|"
    r"(?:dont|doesnt|wont) (?:work|suit)|"
    rf"rest(?: days?)?$|i (?:cant|rest)$|(?:are|is) (?:my |for )?rest)\b|{_DAY} off$"
)
_PERIODS = {
    r"early(?! eve| aft)|first thing|before work|dawn": "06:30",
    r"(?:mid|late) mornings?": "10:00",
    r"mornings?|before breakfast": "07:00",
    r"lunch ?times?|lunch (?:break|hour)|(?:at|over|during|on) lunch": "12:30",
    r"afternoons?|arvos?|after (?:school|class)": "16:00",
    r"evenings?|after (?:work|tea|office)": "18:00",
    r"nights?|after dinner": "20:00",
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


def find_times(said: str) -> list[Time]:
    return [_time(found) for found in _TIME.finditer(said)]


def _time(found: re.Match[str]) -> Time:
    if found["named"]:
        return Time(0 if found["named"] == "midnight" else 12, 0, True, *found.span())
    hour, minute = int(found["hour"]), int(found["minute"] or 0)
    half_day = found["half_day"] or {None: "", "morning": "a"}.get(found["period"], "p")
    if found["period"] == "night" and hour % 12 < 5:
        half_day = "a"
    exact = bool(half_day) or hour > 12 or found["hour"].startswith("0")
    exact = exact or bool(re.search(r"\d h\b|\d h\d|uhr", found[0]))  # the 24-hour clock
    if half_day and hour <= 12:
        hour = hour % 12 + 12 * (half_day == "p")
    if part := found["part"] or found["half"]:
        minutes = {"half": 30, "quarter": 15}.get(part) or int(part)
        hour, minute = divmod(hour * 60 + (-minutes if found["way"] == "to" else minutes), 60)
    return Time(hour % 24, minute, exact, *found.span())


def read_period(said: str) -> str | None:
    """The usual time of "evenings" or "before work"."""
    wanted = " , ".join(_BUT_NOT.split(stretch)[0] for stretch in stretches(said))
    return next((at for p, at in _PERIODS.items() if re.search(rf"\b(?:{p})\b", wanted)), None)


def read_time(said: str, usual_hour: float) -> str | None:
    """The first time of day, by the clock or as "evenings"."""
    period, times = read_period(said), find_times(said)
    if not times:
        return period
    if times[0].exact or period or not (times[1:] and times[1].exact):
        return times[0].near(hours_of(period) if period else usual_hour)
    return times[0].near(times[1].hour)  # "6 to 7 am"


def shifted(said: str, usual: str) -> str | None:
    """The time that "an hour later" makes of the usual one."""
    way = re.search(r"\b(?:(later|back)|earlier|forward)\b", said)
    if not way or not (minutes := read_minutes(said)):
        return None
    at = round(hours_of(usual) * 60) + (minutes if way[1] else -minutes)
    return f"{at // 60 % 24:02}:{at % 60:02}"


def read_minutes(said: str) -> int | None:
    if found := re.search(r"(\d+) (?:ish )?(?:mins?|minutes?|minuts|mn)\b", said):
        hours = re.search(r"\b(\d|an) (?:hours?|hrs?|h) (?:and )?$", said[: found.start()])
        return int(found[1]) + (60 * int(hours[1].replace("an", "1")) if hours else 0)
    if re.search(r"\bhalf (?:an )?(?:hour|hr)", said):
        return 30
    hours = re.search(
        r"\b(an|full|1|\d(?:\.\d+)?(?= h[or])) (?:hours?|hrs?|h)\b( and (?:0\.5|(?:a )?half))?(?! "
        r"shift)",
        said,
    )
    if hours:
        return round(60 * (float(hours[1]) if hours[1][0].isdigit() else 1)) + 30 * bool(hours[2])
    return None


def read_duration(said: str) -> int | None:
    """How long something took, in minutes: "45 min", "in 28:30". Not a pace or a rest."""
    said = re.sub(
        r"[\d.:]+ min\w* (?:rest|per|a mile|a km|pace|miles?|ago)|\S+ hours? ago", "", said
    )
    if clocked := re.search(
        r"\b(?:in|took|time|was|run|km?|miles?) (?:me )?(\d\d?):(\d\d)\b( \d\d\b)?(?! [ap]m)", said
    ):
        large, small = int(clocked[1]), int(clocked[2])
        far = re.search(r"\b(\d+)(?:\.\d+)? (?:k|kms?|miles?)\b", said)
        # Nobody covers a kilometre in under a minute.
        in_hours = large < (10 if clocked[3] else int(far[1]) if far else 4)
        return 60 * large + small if in_hours and large < 10 else round(large + small / 60)
    return read_minutes(re.sub(r"\b(\d(?:\.\d+)?) h\b", r"\1 hours", said))


def days_for_and_against(said: str) -> tuple[tuple[Weekday, ...], tuple[Weekday, ...]]:
    """The days that are wanted, and those ruled out: "weekdays except Friday", "not Mondays"."""
    wanted, unwanted = set[int](), set[int]()
    said = re.sub(r"\bwe (?:, )?for\b", "we fr", said) if "mo " in said else said  # "Fr" was mended
    said = re.sub(
        rf"\b(?:(?<=day )|(?<=days )|(?<=week )|(?<=anything ))(?:but|bar) (?={_DAY}\b(?! (?:is|"
        r"are|at|in|works?)\b))",
        "except ",
        said,
    )
    for retaken in (
        rf"\bmake (?:the |that )?({_DAY}) (?:an? |into )({_DAY})\b",
        rf"(?<=actually )not ({_DAY}) , ({_DAY})(?: \.)?$",
    ):
        said = re.sub(retaken, r", swap \1 for \2", said)
    said = re.sub(rf"({_DAY}) , (?=(?:and |or )?{_DAY}\b(?! (?:off|is|rest)))", r"\1 and ", said)
    said = re.sub(rf"\b(?:move|change|switch)(?= (?:the )?{_DAY} (?:to|for))", "swap", said)
    said = re.sub(rf"\b((?:swap|replace) (?:\w+ )?{_DAY}) (?:for|with|to)\b", r"\1 ,", said)
    for stretch in stretches(_LETTERS.sub(_spelt_out, said)):
        for part in re.split(r"\b(?:so|only|just|and (?=add|do|make))\b", stretch):
            kept, *dropped = ["", part] if _RULED_OUT.search(part) else _BUT_NOT.split(part, 1)
            wanted |= _days(kept)
            unwanted |= _days("".join(dropped))
    named = [_days(stretch) for stretch in stretches(said) if not _BUT_NOT.search(stretch)]
    if len(unwanted) > 4:  # "not every day, only Monday"
        unwanted -= set[int]().union(*named)
    return _names(wanted - unwanted), _names(unwanted)


def read_days(said: str) -> tuple[Weekday, ...]:
    """Named days and ranges, less their exceptions: "Mon-Thu", "MWF"."""
    return days_for_and_against(said)[0]


def _names(days: set[int]) -> tuple[Weekday, ...]:
    return tuple(WEEKDAYS[index] for index in sorted(days))


def _spelt_out(found: re.Match[str]) -> str:
    if found[0] in ("m f", "mf"):
        return "weekdays"
    return " ".join(WEEKDAYS[_SHORTHAND[short]] for short in re.findall(_LETTER, found[0]))


def _index(name: str) -> int:
    return [day[:3] for day in WEEKDAYS].index(name[:3])


def _days(said: str) -> set[int]:
    days = {_index(name) for name in re.findall(rf"\b{_DAY}\b", said)}
    for first, last in re.findall(rf"\b({_DAY}) (?:to|through|thru|till?|until) ({_DAY})\b", said):
        days |= {(_index(first) + n) % 7 for n in range((_index(last) - _index(first)) % 7 + 1)}
    if re.search(r"\b(?:week ?(?:days?|nights?)|work ?days)\b", said):
        days |= set(range(5))
    if re.search(r"\bweek ?ends?\b", said) and not days & {5, 6}:
        days |= {5, 6}
    if re.search(r"\b(?:every other|alternate) days?\b", said):
        return days or {0, 2, 4}
    if re.search(r"\b(?:(?:every|each) ?(?:day|morning|evening)|daily|all (?:week|days))\b", said):
        return days or set(range(7))
    return days
