"""Reads a wish for two meals, or two days, to change places."""

import re
from dataclasses import dataclass

from platewise.domain.people.schedule import WEEKDAYS
from platewise.language.text.phrases import Phrase, Speller, plain, table

_DAYS = (*WEEKDAYS, "today", "tonight", "tomorrow")
_MEALS = ("breakfast", "lunch", "dinner", "snack")
_SPELLER = Speller((*_DAYS, *_MEALS, "switch", "exchange"))
_NAMES = {name: name for name in (*_DAYS, *_MEALS)} | table(
    "monday: mon; tuesday: tue tues; wednesday: wed weds; thursday: thu thur thurs; friday: fri;"
    "saturday: sat; sunday: sun; dinner: supper tea night evening"
)
_MEANT = {said + end: name for said, name in _NAMES.items() for end in ("", "s", "es")}
_PLACE = "(?: (?:" + "|".join((*_DAYS, *_MEALS, "it|this|that|one")) + "))+"
_FILLER = Phrase(
    "please|just|the|my|our|on|meals?|a?round|over|instead|with each other|lets|hi|hey|thanks",
    "(can|could|would|shall) (you|i|we)|id like to|i want to",
)
_EXCHANGE = Phrase(
    rf"(swap|swop|switch|exchange|flip|trade)(?P<first>{_PLACE}) (?P<link>and|with|for)"
    rf"(?P<second>{_PLACE})",
    rf"(move|shift|push|bring)(?P<moved>{_PLACE}) (back |forward )?(to|until|till)(?P<to>{_PLACE})",
)
_REASON = re.compile(r" (?:because|since|as (?=i|we))\b.*")


@dataclass(frozen=True)
class Side:
    """With neither, it is what the action is on: "swap it with Friday's"."""

    day: str | None  # a weekday, "today" or "tomorrow"
    slot: str | None


def read_exchange(text: str) -> tuple[Side, Side] | None:
    """None where more is asked: "swap Monday and Friday for something cheaper" is other food."""
    said = _REASON.sub("", _SPELLER.mend(plain(text)))
    said = " ".join(_MEANT.get(word, word) for word in said.split() if word not in ".,")
    found = _EXCHANGE.pattern.fullmatch(" ".join(_FILLER.pattern.sub("", said).split()))
    if not found:
        return None
    first, second = _side(found["first"] or found["moved"]), _side(found["second"] or found["to"])
    if not (first and second):
        return None
    slots = {first.slot, second.slot} - {None}
    # Nobody means to eat dinner at breakfast by "swap breakfast and dinner".
    replaces = found["link"] == "and" and len(slots) > 1 and slots != {"lunch", "dinner"}
    return None if replaces else (first, second)


def _side(said: str) -> Side | None:
    names = set(said.replace("tonight", "today dinner").split())
    days, slots = names.intersection(_DAYS), names.intersection(_MEALS)
    if len(days) > 1 or len(slots) > 1:
        return None
    return Side(min(days, default=None), min(slots, default=None))
