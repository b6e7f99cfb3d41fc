"""Put the table's names and units in place of what home cooks call them."""

import re
import tomllib
from collections.abc import Mapping
from functools import cache
from pathlib import Path

from platewise import data
from platewise.domain.text import normalise

_WORD = re.compile(r"[^\W_]+(?:['’&.-][^\W_]+)*")
_LONGEST = 5  # words
_VESSELS = {
    "katori": "150 ml", "glass": "200 ml", "mug": "280 ml", "ladle": "60 ml", "karchi": "45 ml",
    "stubby": "375 ml", "capful": "10 ml", "spoon": "15 ml", "chammach": "15 ml", "shake": "3 ml",
    "slug": "20 ml", "squirt": "10 ml", "teacup": "180 ml", "tumbler": "200 ml",
}  # fmt: skip
_A_VESSEL = re.compile(
    rf"(?i)(?:\b(\d+(?:\.\d+)?|an?|one|two|half(?: an?)?) )?(?:(?:good|big|small|large|full) )?"
    rf"(?<!shot )\b({'|'.join(_VESSELS)})(?:e?s|fuls?)?\b(?! (?:noodle|\())"
)
_COUNTS = {"two": 2, "half": 0.5, "half a": 0.5, "half an": 0.5}


@cache
def _names() -> Mapping[str, tuple[str, bool]]:
    """For each name: the table's, and whether it is the very same food."""
    paths = sorted(Path(data.__file__).with_name("kitchen_names").glob("*.toml"))
    tables = [tomllib.loads(path.read_text("utf-8")) for path in paths]
    return {
        normalise(name): (food, kind == "same")
        for kind in ("same", "like")  # where lists differ, the more cautious stands
        for table in tables
        for food, names in table[kind].items()
        for name in names.split(",")
    }


def in_plain_units(text: str) -> str:
    def millilitres(found: re.Match[str]) -> str:
        count = (found[1] or "1").lower()
        many = float(count) if count[0].isdigit() else _COUNTS.get(count, 1)
        return f"{many * int(_VESSELS[found[2].lower()].split()[0]):g} ml"

    return text if re.search(r"\d/\d", text) else _A_VESSEL.sub(millilitres, text)


def in_plain_names(text: str) -> tuple[str, bool]:
    """With whether the food is just the same. Of two names, the longer or else the last counts."""
    words = list(_WORD.finditer(re.split(r"(?<=[a-z]{3})[,(]", text)[0]))
    for size in range(min(_LONGEST, len(words)), 0, -1):
        for first in reversed(range(len(words) - size + 1)):
            start, end = words[first].start(), words[first + size - 1].end()
            if known := _names().get(normalise(text[start:end])):
                return f"{text[:start]}{known[0]}{text[end:]}", known[1]
    return text, True
