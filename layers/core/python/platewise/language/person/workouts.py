"""The days, the time and the length of a person's workouts."""

import re
from collections.abc import Sequence
from itertools import combinations, pairwise

from platewise.domain.people.schedule import DAYS_A_WEEK, WEEKDAYS, Weekday, hours_of
from platewise.language.person.statement import Difference, Fields, Statement, direction, list_edit
from platewise.language.text.normaliser import WEEKDAY
from platewise.language.values.lifts import ACTIVITIES
from platewise.language.values.times import (
    days_for_and_against,
    find_times,
    read_days,
    read_minutes,
    read_period,
    read_time,
    shifted,
)

_SPREAD = ((), (2,), (0, 3), (0, 2, 4), (0, 1, 3, 4), (0, 1, 2, 4, 5), (0, 1, 2, 3, 4, 5))
_A_STEP = 15  # minutes, for "shorter" with no figure
_MOST_DAYS = 6  # which leaves a day off
TRAINING = re.compile(r"\b(?:work(?:ing)? ?outs?|train\w*|gym|exercis\w+|lift\w*|sessions?)\b")
_A_SPORTS_DAYS = re.compile(
    rf"\b(?:{'|'.join(ACTIVITIES.values())})s? (?:on )?(?:(?:{WEEKDAY}|sat|sun|and|,) ?)+"
)
_COUNT = re.compile(
    r"(?<![\d.:])(?<!at )\b([1-7])(?: (?:to |or )?[1-7])? (?:other |more |\d\d min\w* )?(?:days?|"
    r"times?|x|sessions?|workouts?|mornings|evenings|nights|weekdays|(?:a |per )?week)\b"
    r"(?! (?:(?:a|per) day|off))"
)


def spread(count: int, among: Sequence[Weekday] = WEEKDAYS) -> tuple[Weekday, ...]:
    """That many workout days, with as much rest between them as there can be."""
    count = min(count, _MOST_DAYS, len(among))
    usual = tuple(WEEKDAYS[index] for index in _SPREAD[count])
    if set(usual) <= set(among):
        return usual

    def crowding(days: tuple[Weekday, ...]) -> int:
        at = [WEEKDAYS.index(day) for day in days]
        return sum((b - a) ** 2 for a, b in pairwise([*at, at[0] + DAYS_A_WEEK]))

    return min(combinations(among, count), key=crowding)


def _times_a_week(said: str) -> int | None:
    said = re.sub(r"\b(?:twice|a couple(?: of)?(?: times)?)\b", "2 times", said)
    said = re.sub(
        r"\b(?:a few|thrice)\b",
        "3 times",
        re.sub(r"\bonce\b(?= (?:an?|per|each|every|weekly|or|on|[,.])|$)", "1 time", said),
    )
    found = _COUNT.search(said) or re.fullmatch(r"(?:maybe |about )?([0-7])(?: \.)?", said)
    return int(found[1]) if found else None


def _is_retimed(said: str, days: Sequence[str], held: Sequence[str]) -> bool:
    """ "My Tuesday workout is at six" says nothing of the other days."""
    timed = re.search(r"(?:workouts?|sessions?|ones?|1s) (?:is|are|should be|to) (?:at )?\d", said)
    return bool(timed and days) and {*days} < {*held}


def read_workout_days(statement: Statement) -> Fields:
    said, held = statement.said, statement.listed("workout_days")
    if TRAINING.search(lifting := _A_SPORTS_DAYS.sub("", said)) and read_days(lifting):
        said = lifting
    kind = statement.likeliest(
        "workout_days", "workout_day_add", "workout_day_drop", "workout_none"
    )
    *_, last = re.split(r"\b(?:wait|actually|scratch that|sorry|i meant?)\b", said)
    anew = len(days_for_and_against(last)[0]) > 1 and not re.search(r"\b(?:add|also|too)\b", last)
    wanted, unwanted = days_for_and_against(last if anew else said)
    count = _times_a_week(statement.new) if statement.asked else None
    if count is None and not wanted and statement.expected == {"workout_days"}:
        count = next(
            map(int, reversed(re.findall(r"(?<!at )(?<!\S)[1-7](?!\S)", statement.new))), None
        )
    declines = "workout_none" in statement.expected and re.search(
        r"(?:^|[,.] )(?:none|no days|0|id rather not)(?!\S)", said
    )
    if (
        declines
        or (
            kind == "workout_none"
            and statement.names(
                TRAINING.pattern + "|food|meals|diet|nutrition|none|no\\b|not\\b|skip"
            )
        )
    ) and not (wanted or count):
        return {"workout_days": ()}
    if (not statement.asked and not TRAINING.search(said)) or _is_retimed(said, wanted, held):
        return {}
    if count is not None and (not wanted or count < len(wanted)):
        free = [day for day in WEEKDAYS if day not in unwanted]
        return {"workout_days": spread(count, wanted or free)}
    if (
        kind == "workout_day_drop"
        and held
        and not (wanted and (unwanted or "workout_days" in statement.expected))
    ):
        return list_edit("workout_days", remove=wanted or unwanted)
    swaps = unwanted and len(wanted) <= len(unwanted) < 3 and set(unwanted) <= set(held)
    adds = kind == "workout_day_add" and len(wanted) < 3 and not count
    if held and (swaps or adds):
        return list_edit("workout_days", wanted, unwanted)
    if unwanted and not wanted:
        return {"workout_days": spread(len(held) or 3, [d for d in WEEKDAYS if d not in unwanted])}
    return {"workout_days": wanted[:_MOST_DAYS]} if wanted else {}


def _times_by_day(said: str) -> dict[Weekday, str]:
    """Each time is for the days named since the one before it."""
    found, since = dict[Weekday, str](), 0
    for time in find_times(said):
        period = re.match(r" (?:before|after) \w+", said[time.end :])
        end = time.end + (period.end() if period else 0)
        words, since = said[since:end], end
        if at := read_time(
            words, 10 if 8 <= time.hour <= 11 and re.search("sat|sun|weekend", words) else 15
        ):
            found |= dict.fromkeys(days_for_and_against(words)[0], at)
    return found


def read_workout_time(statement: Statement) -> Fields:
    said, usual = statement.said, statement.known.get("workout_time", "18:00")
    if re.search(r"\b(?:move|change|shift|switch|push|instead)\b", said):
        said = statement.new
    if not statement.asked and not TRAINING.search(said):
        return {}
    if re.fullmatch(r"(?:maybe |about )?[0-7](?: \.)?", said) and len(statement.expected) > 1:
        return {}  # a number of days
    if moved := shifted(said, usual):
        return {"workout_time": moved}
    if len({*(by_day := _times_by_day(said)).values()}) > 1:
        most = max(by_day.values(), key=[*by_day.values()].count)
        return {
            "workout_time": most,
            "workout_times": {d: t for d, t in by_day.items() if t != most},
        }
    held = statement.listed("workout_days")
    alone = by_day and by_day.keys() < {*held} and statement.expected == {"workout_time"}
    if alone or _is_retimed(said, [*by_day], held):
        statement.guess()
        return {"workout_times": statement.known.get("workout_times", {}) | by_day}
    # Of "I finish at 5, so 6" the last is meant, and of "6 to 7" the first.
    times = find_times(said)
    for earlier, later in pairwise(times):
        if re.search(r"\b(?:so|train|gym|workout)\b", said[earlier.end : later.start]):
            said = (
                f"{said[: earlier.start]}{' ' * (later.start - earlier.start)}{said[later.start :]}"
            )
    if times and not read_period(said) and not times[-1].exact and 8 <= times[-1].hour <= 11:
        return {"workout_time": read_time(said, 10 if times[-1].hour > 8 else hours_of(usual))}
    at = read_time(said, 15)
    return {"workout_time": at} if at else {}


def read_workout_length(statement: Statement) -> Fields:
    said = statement.new
    minutes = read_minutes(said) if statement.asked or TRAINING.search(said) else None
    if not minutes and statement.expected == {"workout_length"}:
        minutes = next(map(int, re.findall(r"\b\d{2,3}\b", said)), None)
    moves_it = shifted(said, "12:00") and statement.likeliest("workout_length") is None
    if statement.likeliest("workout_length") and not shifted(said, "12:00"):
        if minutes and (way := statement.difference[0]):
            return {"workout_minutes": Difference(way * minutes)}
        # "Too long" asks for the opposite of "longer".
        way = direction(re.sub(r"too short", "longer", re.sub(r"too long|quicker", "less", said)))
        if way and not minutes and statement.expected == {"workout_length"}:
            return {"workout_minutes": Difference(way * _A_STEP, guessed=True)}
    return {"workout_minutes": minutes} if minutes and not moves_it else {}
