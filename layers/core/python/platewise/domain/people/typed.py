"""Reads a form's values as people type them: "1,80 m", "12 st 4", "Vegan", "mon, wed".

Each reader passes on what is already of the right type, and raises ValueError for what it cannot
read, so that pydantic names the field.
"""

import re
import unicodedata
from collections.abc import Callable, Mapping, Sequence
from difflib import get_close_matches
from functools import cache
from typing import Any
from zoneinfo import ZoneInfo, available_timezones

from platewise.domain.text import listed, words

Reader = Callable[[Any], Any]

KG_A_POUND = 0.45359237
CM_AN_INCH = 2.54
_NUMBER = r"\d+(?:[.,]\d+)?"
_NOTHING = frozenset({"", "none", "no", "na", "n a", "nil", "null", "nothing"})


def _tidy(text: str) -> str:
    marks = str.maketrans({"’": "'", "′": "'", "‘": "'", "”": '"', "″": '"', "“": '"', "−": "-"})
    text = unicodedata.normalize("NFKC", text.translate(marks)).replace("''", '"')
    return "".join(c for c in text if unicodedata.category(c) != "Cf").strip().lower()


def _decimal(text: str | None) -> float:
    return float((text or "0").replace(",", "."))


def is_nothing(value: Any) -> bool:
    """Whether a value says "there is none". Only known words do: "?" does not."""
    if not isinstance(value, str):
        return value is None
    return _tidy(value).replace("/", " ").rstrip(".") in _NOTHING | {"-"}


def number(unit: str = "", *, thousands: bool = False) -> Reader:
    """A number with an optional unit (a pattern). With `thousands`, "2,100" is 2100."""

    def read(value: Any) -> Any:
        if isinstance(value, bool):
            raise ValueError("must be a number, not true or false")
        if not isinstance(value, str):
            return value
        text = re.sub(rf"^(?:{unit})|(?:{unit})$", "", _tidy(value)).strip()
        if thousands and re.fullmatch(r"[1-9]\d{0,2}([,.' ]\d{3})+", text):
            return float(re.sub(r"\D", "", text))
        if re.fullmatch(r"[1-9]\d{0,2}[,.]\d{3}", text) and not text.endswith("000"):
            raise ValueError(f"'{value}' could be read two ways: use at most two decimals")
        if not re.fullmatch(rf"[-+]?{_NUMBER}(e[-+]?\d+)?", text):
            raise ValueError(f"'{value[:40]}' is not a number")
        return _decimal(text)

    return read


def height_cm(value: Any) -> Any:
    if isinstance(value, str):
        text = _tidy(value)
        inch = r'(?:"|in|ins|inch|inches)\.?'
        metre = r"(?:m|met(?:re|er)s?)"
        feet = rf"({_NUMBER}) ?(?:'|ft|foot|feet)\.?,? ?(?:({_NUMBER}) ?(?:{inch})?)?"
        if found := re.fullmatch(feet, text):
            return round((_decimal(found[1]) * 12 + _decimal(found[2])) * CM_AN_INCH, 1)
        if found := re.fullmatch(rf"({_NUMBER}) ?{inch}", text):
            return round(_decimal(found[1]) * CM_AN_INCH, 1)
        if found := re.fullmatch(rf"([12]) ?{metre} ?(\d\d) ?(?:cm)?", text):
            return int(found[1]) * 100 + int(found[2])
        if found := re.fullmatch(rf"({_NUMBER}) ?{metre}", text):
            return round(_decimal(found[1]) * 100, 1)
    value = number(r"cms?|centimet(?:re|er)s?")(value)
    # Nobody is 1.8 cm tall, so that is metres.
    return round(value * 100, 1) if isinstance(value, int | float) and 1 <= value < 2.6 else value


def weight_kg(value: Any) -> Any:
    if isinstance(value, str):
        text, pound = _tidy(value), r"(?:lbs?|pounds?)\.?"
        stones = rf"({_NUMBER}) ?(?:st|stones?)\.?,? ?(?:({_NUMBER}) ?(?:{pound})?)?"
        if found := re.fullmatch(stones, text):
            return round((_decimal(found[1]) * 14 + _decimal(found[2])) * KG_A_POUND, 1)
        if found := re.fullmatch(rf"({_NUMBER}) ?{pound}", text):
            return round(_decimal(found[1]) * KG_A_POUND, 1)
    return number(r"kgs?|kilos?|kilograms?")(value)


def optional(reader: Reader) -> Reader:
    return lambda value: None if is_nothing(value) else reader(value)


def choice(options: Sequence[str], synonyms: Mapping[str, str] | None = None) -> Reader:
    """One of `options`, in any case and spacing. `synonyms` maps an option to other words."""
    known = {"".join(words(option)): option for option in options}
    for option, others in (synonyms or {}).items():
        known |= {"".join(words(other)): option for other in others.split(",")}

    def read(value: Any) -> Any:
        key = "".join(words(value)) if isinstance(value, str) else ""
        for form in (key, key.removesuffix("s"), key + "s"):
            if key and form in known:
                return known[form]
        close = get_close_matches(key, known, n=1, cutoff=0.75)
        hint = f"Did you mean '{known[close[0]]}'?" if close else f"Use {listed(options, 'or')}."
        raise ValueError(f"'{str(value)[:40]}' is not known. {hint}")

    return read


def several(reader: Reader = str.strip) -> Reader:
    """A list without repeats, from a list or from "a, b; c"."""

    def read(value: Any) -> Any:
        items = value if isinstance(value, list | tuple) else [value]
        if not all(item is None or isinstance(item, str) for item in items):
            raise ValueError("must be a list of words")
        parts = [p for item in items if not is_nothing(item) for p in re.split(r"[,;|\n]", item)]
        return tuple(dict.fromkeys(reader(part) for part in parts if not is_nothing(part)))

    return read


def yes_or_no(value: Any) -> Any:
    return _tidy(value) if isinstance(value, str) else value


def clock_time(value: Any) -> Any:
    """A time of day as "HH:MM", from that or from "7.30 pm"."""
    found = re.fullmatch(r"(\d\d?)(?:[:.h](\d\d)(?::00)?)? ?(?:([ap])\.?m\.?)?", _tidy(str(value)))
    if found:
        hour, minute = int(found[1]), int(found[2] or 0)
        if found[3] and 1 <= hour <= 12:
            hour = hour % 12 + (12 if found[3] == "p" else 0)
        if hour < 24 and minute < 60:
            return f"{hour:02}:{minute:02}"
    raise ValueError(f"'{str(value)[:40]}' is not a time of day such as 19:15")


@cache
def _zones() -> dict[str, str]:
    zones = sorted(available_timezones() - {"localtime", "Factory"}, key=len, reverse=True)
    cities = {"".join(words(zone.rsplit("/")[-1])): zone for zone in zones if "Etc/" not in zone}
    return cities | {"".join(words(zone)): zone for zone in zones if "Etc/" not in zone}


def time_zone(value: Any) -> Any:
    """An IANA zone, from its name in any case or from its city."""
    name = str(value).strip()
    try:
        if name == "UTC" or re.fullmatch(r"[A-Z][A-Za-z]+(/[A-Z][\w+-]+)+", name):
            return ZoneInfo(name).key
    except (KeyError, ValueError, OSError):
        pass  # perhaps only its letter case is off
    if not re.search(r"\d", name) and (zone := _zones().get("".join(words(name)))):
        return zone
    raise ValueError(f"'{name[:40]}' is not a time zone such as Europe/London")
