"""Mend the ends of the phrases that the classifier marks as foods."""

import re
from collections.abc import Iterable, Sequence

from platewise.data import packaged_catalogue
from platewise.language.food.names import is_food_name
from platewise.language.food.portions import MEASURES, VESSELS, read_portion
from platewise.language.text.normaliser import SLOT, WEEKDAY

_NO_PART_OF_A_NAME = re.compile(
    rf"[,.?]|and|with|of|for|on|in|to|just|only|also|then|about|was|is|had|have|i|it|but|or|"
    rf"today|tonight|tomorrow|yesterday|lol|please|{WEEKDAY}"
)
_NO_NAME_ALONE = re.compile(
    rf"[\d.]+|an?|the|my|some|that|this|half|big|small|large|planned|leftovers?|meals?|food|{SLOT}|"
    r"calories|kcal|cals?|g|all|rest|usual|plan"
)
_OF_AN_AMOUNT = re.compile(
    rf"[\d.]+|an?|x|of|few|couple|half|some|small|big|large|(?:{MEASURES}|{VESSELS}|slice|piece|"
    r"can|tin|rasher|bag|pack|packet|jar|bottle)(?:e?s)?"
)
_AFTERWARDS = re.compile(
    rf"[\d.]+ (?:{MEASURES}|scoops?|slices?) (?:[.,?]|and\b)"
)  # "lamb mince 2 kg"
_LONGEST = 16  # words


def phrases_among(words: Sequence[str], runs: Iterable[range]) -> list[range]:
    """Each run with its whole amount and no joining words, cut where foods are listed."""
    found: list[range] = []
    for run in runs:
        start, stop = max(run.start, found[-1].stop if found else 0), run.stop
        while start < stop and _NO_PART_OF_A_NAME.fullmatch(words[start]):
            start += 1
        while start < stop and _NO_PART_OF_A_NAME.fullmatch(words[stop - 1]):
            stop -= 1
        if not {"pint", "pints"} & {*words[start:stop]} and all(
            _NO_NAME_ALONE.fullmatch(w) or _OF_AN_AMOUNT.fullmatch(w) for w in words[start:stop]
        ):
            continue
        start = _start_of_amount(words, start, found[-1].stop if found else 0)
        counted = any(word[0].isdigit() for word in words[start:stop])
        if not counted and _AFTERWARDS.match(" ".join(words[stop : stop + 3]) + " ."):
            stop += 2
        found += (stop - start <= _LONGEST and _listed(words, start, stop)) or [range(start, stop)]
    return found


def known_foods(words: Sequence[str], taken: Sequence[range]) -> list[range]:
    """The names of foods that no phrase covers."""
    found, at = [], 0
    while at < len(words):
        sizes = (n for n in (3, 2, 1) if at + n <= len(words) and is_food_name(words[at : at + n]))
        size = next(sizes, 0)
        if size and not any(run.start < at + size and at < run.stop for run in taken):
            found.append(range(at, at + size))
        at += size or 1
    return found


def _start_of_amount(words: Sequence[str], start: int, earliest: int) -> int:
    first = start
    while first > earliest and _OF_AN_AMOUNT.fullmatch(words[first - 1]):
        counted = re.match(r"\d|an?$", words[first]) and words[first - 1] != "x"
        if counted and not (words[first] == "a" and words[first - 1] == "half"):
            break
        first -= 1
    while first < start and words[first] in ("of", "x"):
        first += 1
    is_a_time = words[first - 1 : first] in (["at"], ["around"]) and first == start - 1
    return start if is_a_time else first


def _listed(words: Sequence[str], start: int, stop: int) -> list[range] | None:
    """As in "4 eggs 80 g oats". With no amount between them, "chicken rice" may be one dish."""
    if _is_a_portion(words[start:stop]):
        return [range(start, stop)]
    for cut in range(start + 1, stop - 1):
        marked = words[cut][0].isdigit() or words[cut] in ("a", "an", ",")
        marked = marked or any(word[0].isdigit() for word in words[start + 1 : cut])
        if marked and _is_a_portion(words[start:cut]):
            first = cut + (words[cut] == ",")
            rest = _listed(words, first, stop)
            if rest := rest or ([range(first, stop)] if _is_counted(words[first:stop]) else None):
                return [range(start, cut), *rest]
    return None


def _is_counted(words: Sequence[str]) -> bool:
    """ "2 waffles" is a thing of its own, known or not. "200 g" is the amount of another."""
    return words[0][0].isdigit() and not all(map(_OF_AN_AMOUNT.fullmatch, words))


def _is_a_portion(words: Sequence[str]) -> bool:
    return read_portion(" ".join(words), packaged_catalogue()) is not None
