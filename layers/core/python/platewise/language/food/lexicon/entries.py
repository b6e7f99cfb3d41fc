"""The lexicon's phrases, from the files beside this one and from the table of foods.

Each line of a file is `"phrase, phrase" = "food_id food_id"`. No ids means that the phrase only
looks like a food.
"""

import zlib
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cache, lru_cache
from pathlib import Path

from platewise.domain.food.catalogue import Catalogue
from platewise.domain.food.everyday import OTHER_FOODS, US_NAMES
from platewise.domain.text import normalise

_FOLDER = Path(__file__).parent
# Raise it when a change to the code reads stored recipes differently.
_READER = 1


@dataclass(frozen=True)
class Entry:
    food_ids: tuple[str, ...]
    is_dish: bool = False  # its foods are usual, where a plain food's are certain
    other_food: str | None = None  # what someone allergic to it calls it, if the table lacks it


@dataclass(frozen=True)
class Lexicon:
    entries: Mapping[str, Entry]
    longest: Mapping[str, int]  # the words in the longest phrase that each word starts
    words: frozenset[str]  # of every phrase


def _files() -> list[Path]:
    return sorted(_FOLDER.glob("*.toml"))


@cache
def edition() -> str:
    """A recipe that another edition read is read again."""
    return f"{_READER}.{zlib.crc32(b''.join(path.read_bytes() for path in _files())):08x}"


def written_entries() -> Iterator[tuple[str, tuple[str, ...]]]:
    import tomllib

    for path in _files():
        for phrases, ids in tomllib.loads(path.read_text("utf-8")).items():
            yield from ((normalise(phrase), tuple(ids.split())) for phrase in phrases.split(","))


@lru_cache(maxsize=2)
def lexicon_of(table: Catalogue) -> Lexicon:
    """Where a phrase has several sources, a food's own name comes first."""
    entries: dict[str, Entry] = {}
    for food in table.foods.values():
        for name in food.names:
            entries.setdefault(normalise(name), Entry((food.id,)))
    for phrase, food_ids in written_entries():
        entries.setdefault(phrase, Entry(food_ids, is_dish=len(food_ids) > 1))
    for food in table.foods.values():
        for kind in food.kinds:
            entries.setdefault(normalise(kind), Entry((food.id,)))
    for name in OTHER_FOODS:
        known = entries.get(name, Entry(()))
        entries[name] = Entry(
            known.food_ids, known.is_dish, None if table.terms.food_named(name) else name
        )
    for word, name in US_NAMES.items():
        if name in entries:
            entries.setdefault(word, entries[name])
    longest: dict[str, int] = {}
    for first, *rest in map(str.split, entries):
        longest[first] = max(longest.get(first, 0), 1 + len(rest))
    return Lexicon(entries, longest, frozenset(" ".join(entries).split()))
