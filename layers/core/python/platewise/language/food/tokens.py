"""Text as a row of tokens: foods, numbers and the cues of `cues.toml`.

Phrases are looked up in a table, longest first, so the time taken grows only with the length of
the text.
"""

import re
import tomllib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache, lru_cache
from importlib.resources import files

from platewise.domain.food.terms import FoodTerms
from platewise.language.food.spelling import FoodSpeller, look_alikes
from platewise.language.food.words import Word, is_common, key_of, pieces, plain_words

Key = tuple[str, ...]

BREAKS = frozenset({"stop", "comma", "but", "so"})
JOINS = frozenset({"comma", "and", "or"})
PLACES = frozenset({"day", "slot", "week", "whole_day", "tonight"})
# What a stance or a negation reaches across.
SEE_THROUGH = PLACES | {"plain", "unknown", "always", "once", "past", "to", "for", "unsure"}
AIMS = frozenset({"topic", "good", "bad", "plea", "size", "appetite"})

# No word bears on one further off than this, which keeps a long text from taking square time.
_REACH = 24
# Adjectives that name a food: "too garlicky".
_TASTES_OF = {
    "cheesy": "cheese", "eggy": "egg", "fishy": "fish", "garlicky": "garlic", "oniony": "onion",
    "meaty": "meat", "nutty": "nut", "creamy": "cream", "milky": "milk", "lemony": "lemon",
    "peppery": "black pepper", "tomatoey": "tomato", "mushroomy": "mushroom", "hot": "spicy",
    "heat": "spicy", "fiery": "spicy", "greens": "leafy green",
}  # fmt: skip
_FORMS = frozenset({"flour", "oil", "seed", "protein powder"})
# The words that typos are mended towards first.
_WEIGHTY = AIMS | {"allergic", "allergy", "intolerant", "coeliac", "diet", "instead", "dislike"}


@dataclass(frozen=True, slots=True)
class Token:
    kind: str
    value: str  # a food's name, a number, or the row of a cue's table
    text: str
    definite: bool = False
    asked: bool = False

    def as_a(self, kind: str) -> "Token":
        return replace(self, kind=kind)


EDGE = Token("stop", "", "")


def at(tokens: Sequence[Token], index: int) -> Token:
    """The token there, or a full stop beyond either end."""
    return tokens[index] if 0 <= index < len(tokens) else EDGE


def seek(tokens: Sequence[Token], start: int, step: int, past: frozenset[str] = SEE_THROUGH) -> int:
    """The index of the first token beyond `start` that is not of a kind to look past."""
    index = start + step
    while at(tokens, index).kind in past and abs(index - start) < _REACH:
        index += step
    return index


def clause(tokens: Sequence[Token], index: int, ends: frozenset[str] = BREAKS) -> range:
    first = last = index
    while at(tokens, first - 1).kind not in ends and index - first < _REACH:
        first -= 1
    while at(tokens, last + 1).kind not in ends and last - index < _REACH:
        last += 1
    return range(first, last + 1)


def _spelled_out(pattern: str) -> Iterator[str]:
    group = re.search(r"\(([^()\[\]]*)\)|\[([^()\[\]]*)\]", pattern)
    if not group:
        yield pattern
        return
    choices = group[1].split("|") if group[1] else [*group[2].split("|"), ""]
    for choice in choices:
        yield from _spelled_out(pattern[: group.start()] + choice + pattern[group.end() :])


@cache
def cues() -> dict[Key, tuple[str, str]]:
    """Each phrase's kind and value. Of two kinds that claim a phrase, the first has it."""
    source: dict[str, str | dict[str, str]] = {}
    for name in ("cues.toml", "values.toml"):
        source |= tomllib.loads(files(__package__).joinpath(name).read_text("utf-8"))
    table: dict[Key, tuple[str, str]] = {}
    for kind, entry in source.items():
        for value, patterns in (entry if isinstance(entry, dict) else {"": entry}).items():
            for pattern in patterns.split(","):
                for phrase in set(_spelled_out(pattern)):
                    table.setdefault(key_of(phrase), (kind, value))
    return table


class Lexicon:
    def __init__(self, foods: frozenset[str]) -> None:
        # A profile may list "lactose intolerant" as one term, but in a sentence it is two cues.
        names = (food for food in sorted(foods) if "intoleran" not in food)
        self._phrases = {key_of(food): ("food", food) for food in names} | cues()
        self._openings = {key[:n] for key in self._phrases for n in range(1, len(key) + 1)}
        self.known = {word for key in self._phrases for word in key} | set(_TASTES_OF)
        self.preferred = {
            key[0]
            for key, (kind, _) in self._phrases.items()
            if len(key) == 1 and (kind == "food" or kind in _WEIGHTY)
        }
        self._speller = FoodSpeller(self.known, self.preferred, look_alikes())

    def words(self, text: str) -> list[Word]:
        mend = self._speller.mend
        return plain_words([w for p in pieces(text) for w in ([p] if is_common(p) else mend(p))])

    def longest(self, words: Sequence[Word], start: int) -> tuple[int, str, str]:
        """Where the longest phrase from `start` ends, with its kind and value."""
        found = (start + 1, "unknown", "")
        key: Key = ()
        for end in range(start, len(words)):
            key += (words[end].key,)
            if key not in self._openings:
                break
            if key in self._phrases:
                kind, value = self._phrases[key]
                found = (end + 1, kind, value)
        return found


@lru_cache(maxsize=8)
def lexicon_of(foods: frozenset[str]) -> Lexicon:
    return Lexicon(foods)


def tokenise(text: str, terms: FoodTerms) -> list[Token]:
    lexicon = lexicon_of(terms.vocabulary)
    words = lexicon.words(text)
    tokens: list[Token] = []
    start = 0
    while start < len(words):
        end, kind, value = lexicon.longest(words, start)
        typed = " ".join(word.typed for word in words[start:end])
        if typed in _TASTES_OF:
            kind, value = "food", _TASTES_OF[typed]
        elif kind == "food":
            value = terms.name(typed) or terms.name(value) or value
        elif kind == "unknown" and re.fullmatch(r"[0-9]{1,6}(\.[0-9]+)?", typed):
            kind, value = "number", typed
        if kind == "food" and value in _FORMS and tokens and tokens[-1].kind == "food":
            kind, value = "plain", ""  # "lupin flour" is lupin, and not also flour
        tokens.append(Token(kind, value, typed, words[start].definite, words[start].asked))
        start = end
    return tokens
