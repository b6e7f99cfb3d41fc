"""Units, the clock, prices and the other small settings."""

import re

from platewise.language.food.names import foods_in
from platewise.language.person.kitchen import currency_in
from platewise.language.person.statement import Fields, Statement
from platewise.language.text.normaliser import N
from platewise.language.values.times import read_days, read_time
from platewise.language.values.zones import read_zone

_UNITS = re.compile(
    r"\b(?:(?P<metric>metric|kgs?|kilo\w*|grams?|cm|centimet\w+|litres?|ml)|"
    r"imperial|us(?= (?:units|measure|custom))|american|pounds?|lbs?|ounces?|oz|feet|inches|cups)\b"
)
_UNWANTED = re.compile(r"\b(?:not|no|dont|cant|than|instead of|from|stop|hate|of)\b(?: \w+){0,3} $")


def read_units(statement: Statement) -> Fields:
    """The last system that is asked for, or else the opposite of one that is refused."""
    said = statement.said
    named = [
        (not _UNWANTED.search(re.sub(r".*\b(?:to|use|in)\b", "", said[: found.start()])), found)
        for found in _UNITS.finditer(said)
    ]
    if not named or not statement.asked:
        return {}
    wanted, found = sorted(named, key=lambda pair: pair[0])[-1]
    return {"units": "metric" if bool(found["metric"]) == wanted else "us"}


def read_time_zone(statement: Statement) -> Fields:
    text = re.sub(r"(?i)\bfrom [\w ]+? (?=to\b)", "", statement.text)
    zone = read_zone(text, asked=statement.asked or statement.chances.get("zone", 0) > 0.9)
    return {"time_zone": zone} if zone else {}


def read_week_start(statement: Statement) -> Fields:
    said = re.sub(r"\bfrom \w+day to\b", "", statement.said)
    starts = re.findall(r"\b(?:start|begin|kick off|run)\w* (?:\w+ ){0,3}?(\w+days?)\b", said)
    days = read_days(starts[-1] if starts else said) or read_days(said)
    return {"week_starts_on": days[0]} if days and statement.asked else {}


def read_day_start(statement: Statement) -> Fields:
    at = read_time(statement.new, 5) if statement.asked else None
    return {"day_starts_at": at} if at else {}


def read_auto_plan(statement: Statement) -> Fields:
    on = statement.choice({"auto_plan_on": True, "auto_plan_off": False})
    return {"auto_plan": on} if on is not None and statement.asked else {}


def read_currency(statement: Statement) -> Fields:
    wanted = re.sub(r"\b(?:from|not|instead of|rather than) (?:in )?\S+", "", statement.said)
    return currency_in(wanted) if statement.asked else {}


def read_price(statement: Statement) -> Fields:
    terms, said = statement.catalogue.terms, statement.new
    foods = [
        food for name in foods_in(said, statement.catalogue) if (food := terms.food_named(name))
    ]
    price = re.search(rf"[$£€₹] ({N})", said) or re.search(rf"\b({N})\b(?!.*\d)", said)
    known = len(foods) == 1 and price and statement.asked
    return {"prices": {foods[0].id: float(price[1])}} if known and price else {}


def read_kosher_wait(statement: Statement) -> Fields:
    found = re.search(r"\b([1-9])\b", statement.new.replace("an hour", "1"))
    return {"kosher_wait_hours": int(found[1])} if found and statement.asked else {}


def read_trimester(statement: Statement) -> Fields:
    found = re.findall(r"\b(?:([123])(?:st|nd|rd)?|(first|second|third))\b", statement.new)
    if not found or not statement.asked:
        return {}
    digit, word = found[-1]
    return {"trimester": int(digit) if digit else ("first", "second", "third").index(word) + 1}


def read_region(statement: Statement) -> Fields:
    places = {
        "uk": r"uk|u \. k|brit\w+|england|english|scot\w+|wales|london|united kingdom|tesco|asda|"
        r"sainsbury\w*|sterling|£|manchester|glasgow|leeds",
        "us": r"(?:the|in|to) (?:us|states)|us (?:price|pack|name)\w*|usa|americ\w+|united states|"
        r"walmart|kroger|dollars?",
    }
    said = re.sub(
        r"\b(?:from|not|instead of|left|no longer in) (?:in )?(?:the )?\w+", "", statement.said
    )
    named = [
        region for region, words in places.items() if re.search(rf"(?<!\S)(?:{words})(?!\S)", said)
    ]
    statement.guess_if(len(named) > 1)
    return {"region": named[0]} if named else {}
