"""A water target, and reminders to drink."""

import re

from platewise.language.person.statement import Difference, Fields, Statement
from platewise.language.text.negations import affirmed
from platewise.language.text.normaliser import N
from platewise.language.values.measures import read_drinks
from platewise.language.values.times import find_times

USUAL_REMINDERS = ("09:00", "12:00", "15:00", "18:00")
_UNIT = (
    r"(?:ml|millilit\w+|l|ltrs?|litres?|floz|oz|ounces?|glass(?:es)?|cups?|bottles?|pints?|gal\w*)"
)
_OTHER_UNIT = (
    r"[ap]m|o ?clock|times?|x|h|hours?|hrs?|min\w*|days|remind\w*|coffees?|teas?|of|k|fluid|kids|"
    r"(?:to |or )?\d+"
)
_AMOUNT = re.compile(rf"\b(?:{N}|an?) (?:fluid )?{_UNIT}\b(?: (?:bottles?|jugs?))?")
_TIMES = re.compile(
    r"\b(?:every|at|from|between|till|until|after|before) "
    r"\d\S*(?: (?:\d\S*|,|and|to|[ap]m)(?!\S))*"
)
_REMINDING = r"remind\w*|nudges?|pings?|notif\w+|alerts?"
_DECLINED = re.compile(
    r"\b(?:skip|stop|hate|off|(?:nah|no|nope) to|pass on|spare me|forget)(?: the| any)? "
    rf"(?:{_REMINDING})|"
    rf"\b(?:{_REMINDING}) (?:, )?(?:are |is )?(?:off|no|nah|nope|not)\b"
)


def read_water(statement: Statement) -> Fields:
    said = re.sub(rf"\b(\d) (?:to |or )?\d(?= {_UNIT}\b)", r"\1", statement.new)
    said = re.sub(rf"\b(\d) ({_UNIT}) and (?:a )?(?:half|0\.5)", r"\1.5 \2", said)
    said = re.sub(r"\S+ (?:cups?|mugs?) of (?:tea|coffee)", "", said)
    amounts = [found[0] for found in _AMOUNT.finditer(said)]
    if not statement.asked and not re.search(r"\b(?:water|hydrat\w+|drink\w*)\b", said):
        return {}
    units = statement.known.get("units", "metric")
    way, words = statement.difference
    if way and (extra := read_drinks(words, units)):
        return {"water_target_ml": Difference(way * round(extra[0].ml / 5) * 5)}
    # Of "2 litres is too little, make it 3" the last is wanted.
    untimed = _TIMES.sub("", said)
    bare = re.findall(rf"(?<!\S)(?!1(?!\S))({N})(?!\S)(?! (?:{_UNIT}|{_OTHER_UNIT})\b)", untimed)
    if bare and statement.asked and (not amounts or said.rfind(bare[-1]) > said.rfind(amounts[-1])):
        figure = float(bare[-1])
        unit = "l" if figure < 6.5 else "glasses" if figure < 20 else "oz" if figure < 250 else "ml"
        amounts.append(f"{figure:g} {unit}")
    if not amounts:
        return {}
    counted = re.search(rf"\b{N} (?:x |of (?:my |those )?)?{re.escape(amounts[-1])}", said)
    drinks = read_drinks(counted[0] if counted else amounts[-1], units)
    return {"water_target_ml": round(drinks[0].ml / 5) * 5} if drinks else {}


def read_reminders(statement: Statement) -> Fields:
    said, kind = statement.said, statement.likeliest("reminders", "reminders_off")
    # Where reminders are named in an answer, the words beside them say yes or no.
    if len(statement.expected) > 1 and re.search(rf"\b(?:{_REMINDING})\b", said):
        wanted = affirmed(_REMINDING, said) and not _DECLINED.search(said)
        sure = (
            statement.chances.get("reminders_off", 0) > 0.9 > statement.chances.get("reminders", 0)
        )
        plainly = re.search(
            rf"\b(?:with|yes(?: to)?|do) (?:the )?(?:{_REMINDING})|"
            rf"(?:{_REMINDING}) (?:, )?(?:yes|sure|on|please)",
            said,
        )
        kind = "reminders" if wanted and (plainly or not sure) else "reminders_off"
    elif second := statement.asked and re.fullmatch(
        r"(?:yes|fine|ok) (?:[,.] |and |but )+(yes|no)\W*", said
    ):
        kind = "reminders" if second[1] == "yes" else "reminders_off"  # of a question in two parts
    elif not kind and statement.asked and affirmed("every|hourly", said):
        kind = "reminders"
    if not kind or not (statement.asked or re.search(rf"\b(?:water|{_REMINDING})\b", said)):
        return {}
    return {"water_reminders": _reminders(_AMOUNT.sub("", said)) if kind == "reminders" else ()}


def _reminders(said: str) -> tuple[str, ...]:
    every = re.search(
        r"(?:every|each) (?:(\d+(?:\.5)?|couple|few|other)(?: of)? )?(?:\d )?(h|min)\w*|hourly",
        said,
    )
    count = re.search(r"\b([1-9]) (?:times|remind|x)", said.replace("twice", "2 times"))
    since = re.search(r"\b(?:at|from|between|around|remind\w*|pings?)\b", said)
    rest = said[since.start() :] if since else said[every.end() :] if every else ""
    times = find_times(rest.replace(every[0], "") if every else rest)
    if not every and not count:
        return tuple(sorted({time.near(13.4) for time in times})) or USUAL_REMINDERS
    first, last = 9 * 60, 19 * 60
    if len(times) == 2:
        first, last = _minutes(times[0].near(9)), _minutes(times[1].near(19))
        last += 24 * 60 * (last <= first)
    if every:
        length = {"couple": "2", "other": "2", "few": "3", None: "1"}.get(every[1], every[1])
        gap = round(float(length) * (1 if every[2] == "min" else 60))
    else:
        wanted = int(count[1]) if count else 1
        gap = (last - first) // (wanted - 1) if wanted > 1 else last
    # No more than one an hour, so that nobody is urged to drink too fast.
    moments = range(first, last + 1, max(60, gap))
    return tuple(f"{at // 60 % 24:02}:{at % 60 // 5 * 5:02}" for at in moments[:16])


def _minutes(clock_time: str) -> int:
    return int(clock_time[:2]) * 60 + int(clock_time[3:])
