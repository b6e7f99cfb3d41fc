"""A water target, and reminders to drink."""

import re
from typing import Any

from platewise.language.text.short_replies import clauses, tidy
from platewise.language.values.times import find_times

USUAL_REMINDERS = ("09:00", "12:00", "15:00", "18:00")
_ML = {
    r"ml|millilit\w+": 1.0,
    r"l|ltrs?|lit(?:re|er)s?": 1000.0,
    r"(?:fl )?oz|ounces?": 29.57,
    r"glass(?:es)?|cups?": 250.0,
    r"bottles?": 500.0,
    r"pints?": 568.0,
    r"gallons?": 3785.0,
}
_NO_REMINDERS = (
    r"\b(?:no|not|without|dont|never|skip|stop|off)\b (?:\w+ ){0,3}(?:remind|nag|notif)|"
    r"reminders?:? (?:off|no|none)\b"
)


def read_millilitres(text: str) -> int | None:
    plain = re.sub(r"\bhalf an? ", "0.5 ", tidy(text))
    plain = re.sub(r"(?<=\d),(?=\d{3})", "", plain)
    for unit, size in _ML.items():
        if found := re.search(rf"\b(\d+(?:[.,]\d+)?|a(?= )) ?(?:{unit})\b( and a half)?", plain):
            count = float(found[1].replace(",", ".").replace("a", "1")) + 0.5 * bool(found[2])
            return round(count * size / 10) * 10
    return None


def read_water(text: str, *, asked: bool = True) -> dict[str, Any]:
    plain = tidy(text)
    if not asked and not re.search(r"\b(?:water|remind\w*|hydrat\w+|lit(?:re|er)s?)\b", plain):
        return {}
    found: dict[str, Any] = {}
    if ml := read_millilitres(plain):
        found["water_target_ml"] = ml
    elif asked and (bare := re.match(r"(\d{3,4}|[1-5](?:[.,]\d)?)(?:$|,? (?:with|and|no))", plain)):
        amount = float(bare[1].replace(",", "."))
        found["water_target_ml"] = round(amount * 1000 if amount < 10 else amount)
    if re.search(_NO_REMINDERS, plain):
        found["water_reminders"] = ()
    elif wish := re.search(r"remind|nudge|ping" + r"|every|hourly|\bat\b" * asked, plain):
        rest = re.split(r"[;!?]|\.\s", plain[wish.start() :])[0]
        counted = re.search(r"\d+ $", plain[: wish.start()])
        found["water_reminders"] = _reminders((counted[0] if counted else "") + rest)
    return found


def _reminders(plain: str) -> tuple[str, ...]:
    other = r"breakfast|lunch|dinner|train|work ?out"
    plain = ", ".join(clause for clause in clauses(plain) if not re.search(other, clause))
    plain = re.sub(r"\b(\d+) (?:to|-) (\d)", r"\1 until \2", plain)
    times = find_times(plain)
    every = re.search(r"every (?:(\d+(?:\.5)?|couple|few|other)(?: of)? ?)?(h|min)|hourly", plain)
    count = re.search(r"\b(\d+) (?:times|remind)", plain.replace("twice", "2 times"))
    if not every and not count:
        return tuple(sorted({time.near(13) for time in times})) or USUAL_REMINDERS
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
