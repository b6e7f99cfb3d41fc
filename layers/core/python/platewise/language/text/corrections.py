"""Second thoughts in mid-sentence: "Thursday, no wait, Friday" is Friday."""

import re

from platewise.language.text.normaliser import SLOT, WEEKDAY, N

SECOND_THOUGHT = (
    r"(?:no (?:, )?(?:wait|sorry|actually)|wait (?:, )?no|i meant?|or rather|scratch that)"
)
_MARK = rf"(?:[,.] )?(?:(?:{SECOND_THOUGHT}|sorry|wait|actually|make (?:that|it)|no) (?:[,.] )?)+"
_DAY = rf"(?:{WEEKDAY}|today|tonight|tomorrow|yesterday)"
_RETAKEN = [
    re.compile(
        rf"(?<!\S)(?P<old>{value}) (?P<rest>(?:[a-z]+ ){{0,3}}?)(?P<mark>{_MARK})"
        rf"(?:its |it was |on )?(?P<new>{value})(?!\S)(?P<again> (?P=rest))?"
    )
    for value in (_DAY, SLOT, N)
]
_RULED_OUT = [
    re.compile(rf"(?<!\S)(?P<kept>{value}(?: [a-z]+){{0,2}}?) (?:, )?not (?:on )?{value}(?!\S)")
    for value in (_DAY, SLOT, N)
]


def _retaken(found: re.Match[str]) -> str:
    if found["mark"].strip(" ,.") in ("no", "actually"):  # "eggs for breakfast, no lunch"
        return found[0]
    return f"{found['new']} {found['rest']}"


def settled(said: str) -> str:
    """With each day, meal or number that was taken back left out."""
    for pattern in _RETAKEN:
        said = pattern.sub(_retaken, f"{said} ")
    for pattern in _RULED_OUT:
        said = pattern.sub(r"\g<kept>", said)
    return " ".join(said.split())
