"""A time zone from its name, a city, a country, an abbreviation or an offset."""

import re
import tomllib
from difflib import get_close_matches
from functools import cache
from importlib.resources import files
from zoneinfo import available_timezones

from platewise.domain.people import typed
from platewise.domain.text import words

# Zones' names that are more often ordinary words.
_NOT_PLACES = frozenset({"wake", "center", "easter", "christmas", "reunion", "troll", "oral"})
_REGIONS = "Africa|America|Asia|Atlantic|Australia|Europe|Indian|Pacific"
_COMPASS = frozenset({"north", "south", "east", "west"})
_HALF_HOURS = {
    "+3:30": "Asia/Tehran",
    "+4:30": "Asia/Kabul",
    "+5:30": "Asia/Kolkata",
    "+5:45": "Asia/Kathmandu",
    "+6:30": "Asia/Yangon",
    "+9:30": "Australia/Darwin",
    "-3:30": "America/St_Johns",
}
_OFFSET = re.compile(r"\b(?:utc|gmt) ?([+-]) ?(\d\d?)(?:[:.]?(\d\d))?\b", re.IGNORECASE)
_NOT_NOW = re.compile(
    r"\bnot (?:in )?\w+|\b(?:from|born in) [\w ]{1,30}?,? (?=(?:but |and )?(?:i |i'?m )?"
    r"(?:now|liv\w+|based|currently)\b)",
    re.IGNORECASE,
)
_BEFORE = frozenset({"in", "from", "near", "zone", "timezone", "tz"})
_AFTER = frozenset({"time", "timezone", "based"})


@cache
def _places() -> dict[str, str]:
    named = (zone for zone in sorted(available_timezones()) if re.match(rf"({_REGIONS})/", zone))
    cities = {" ".join(words(zone.rpartition("/")[2])): zone for zone in named}
    plain = {k: v for k, v in cities.items() if k not in _NOT_PLACES | _COMPASS}
    return plain | _table("places.toml")


@cache
def _table(file: str) -> dict[str, str]:
    table = tomllib.loads(files(__package__).joinpath(file).read_text("utf-8"))
    return {" ".join(name.split()): zone for zone in table for name in table[zone].split(",")}


def _town(text: str) -> str | None:
    """So many names would match by chance, so one must end its phrase, alone or after "in"."""
    phrases = (" ".join(words(part)) for part in re.split(r"[,.;!()\n]| - ", text))
    names = (re.sub(r".*\b(?:in|from|near|outside|to|its) | (?:time|now)$", "", p) for p in phrases)
    return next(filter(None, map(_table("towns.toml").get, names)), None)


def read_zone(text: str, *, asked: bool = True) -> str | None:
    """Unasked, a place counts only as in "I live in Leeds" or "Berlin time"."""
    for name in re.findall(rf"\b(?:{_REGIONS}|US)(?:/[\w-]+)+", text, re.IGNORECASE):
        try:
            return str(typed.time_zone(name))
        except ValueError:
            continue
    if found := _OFFSET.search(text):
        sign, hours = found[1], int(found[2])
        if found[3] not in (None, "00"):
            return _HALF_HOURS.get(f"{sign}{hours}:{found[3]}")
        # The Etc zones count the other way round.
        zone = f"Etc/GMT{'-' if sign == '+' else '+'}{hours}" if hours else "UTC"
        return zone if hours <= (14 if sign == "+" else 12) else None
    text = _NOT_NOW.sub("", text)
    said, places = words(text), _places()
    for length in (3, 2, 1):
        for start in range(len(said) - length + 1):
            name, end = " ".join(said[start : start + length]), start + length
            before, after = set(said[max(0, start - 2) : start]), set(said[end : end + 1])
            if name in places and (asked or before & _BEFORE or after & _AFTER):
                return places[name]
    if asked and (zone_of_town := _town(text)):
        return zone_of_town
    # A slip in a long name: "Chicgo".
    long_names = [name for name in places if len(name) > 6]
    slips = (get_close_matches(word, long_names, 1, 0.85) for word in said[:40] if len(word) > 5)
    return next((places[near[0]] for near in slips if near), None) if asked else None
