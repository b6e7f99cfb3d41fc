"""Find the phrases of a text that imply foods. In doubt, a phrase counts."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache

from platewise.data import packaged_catalogue
from platewise.domain.food.foods import Food
from platewise.domain.food.recipes import Dish, Recipe
from platewise.domain.text import singular, words
from platewise.language.food.lexicon.entries import Entry, Lexicon, lexicon_of
from platewise.language.food.lexicon.free_from import is_denied, left_out
from platewise.language.food.lexicon.senses import is_another_sense

_SENTENCE = re.compile(r"[.;:!?()\n]+|\s[-–—]+\s")
_ENDINGS = ("y", "ey", "ed", "d", "ish", "ier", "iest")
# Nearly every longer word that starts with one of these holds it. The lexicon lists the others.
_STEMS = ("cheese", "butter", "cream", "milk", "peanut", "almond", "yogurt", "chocolate", "sesame")


@dataclass(frozen=True)
class Implied:
    phrase: str  # normalised
    words: str  # as written, in lower case
    foods: tuple[Food, ...]
    entry: Entry
    before: tuple[str, ...]  # the words of its sentence, with "," for a comma

    def as_dish(self) -> Dish:
        """To hold against a person's rules."""
        others = (self.entry.other_food,) if self.entry.other_food else ()
        recipe = Recipe.holding((food.id for food in self.foods), other_foods=others)
        return Dish(recipe, (), unweighed=self.foods)


def implied_by(text: str, *, trusting: bool = True) -> list[Implied]:
    """Without `trusting`, "no milk" and "vegan cheese" count as milk."""
    found: list[Implied] = []
    for sentence in _SENTENCE.split(text.replace("&", " and ")):
        written = [w for part in sentence.split(",") for w in (*words(part), ",")][:-1]
        found += _in_sentence(written, trusting)
    return found


def foods_implied_by(text: str, *, trusting: bool = True) -> list[Food]:
    found = implied_by(text, trusting=trusting)
    return list({food.id: food for one in found for food in one.foods}.values())


def _in_sentence(written: Sequence[str], trusting: bool) -> Iterator[Implied]:
    table = packaged_catalogue()
    lexicon = lexicon_of(table)
    parts = tuple(_singular(word, lexicon) for word in written)
    spans = list(_spans(parts, lexicon))
    named = {at for start, end, _ in spans for at in range(start, end)}
    for start, end, entry in spans:
        phrase, said = " ".join(parts[start:end]), " ".join(written[start:end])
        if is_another_sense(parts, start, end, said):
            continue
        foods = tuple(table.foods[food_id] for food_id in entry.food_ids)
        if trusting:
            if is_denied(parts, start, end, named):
                continue
            absent = left_out(parts, start, end, foods)
            foods = tuple(food for food in foods if food.id not in absent)
        if foods or entry.other_food:
            yield Implied(phrase, said, foods, entry, parts[max(0, start - 12) : start])


def _singular(word: str, lexicon: Lexicon) -> str:
    """ "Quiches" and "hoagies" lose only their s."""
    usual, bare = singular(word), word.removesuffix("s")
    return bare if usual not in lexicon.words and bare in lexicon.words else usual


def _spans(parts: Sequence[str], lexicon: Lexicon) -> Iterator[tuple[int, int, Entry]]:
    """The longest phrase at each word, but for one that lies within another."""
    reached = 0
    for start, word in enumerate(parts):
        for end in range(
            min(len(parts), start + lexicon.longest.get(word, 1)), max(start, reached), -1
        ):
            phrase = " ".join(parts[start:end])
            if entry := lexicon.entries.get(phrase) or (end == start + 1 and _derived(word)):
                yield start, end, entry
                reached = end
                break


@lru_cache(maxsize=8_192)
def _derived(word: str) -> Entry | None:
    """ "Mustardy", "anchovied" and "cheeseboard" hold what their first parts do."""
    entries = lexicon_of(packaged_catalogue()).entries
    stems = [word.removesuffix(ending) for ending in _ENDINGS if word.endswith(ending)]
    stems = [stem for stem in stems if len(stem) > 5]
    stems += [stem for stem in _STEMS if word.startswith(stem) and len(word) > len(stem) + 2]
    return next((entries[stem] for stem in stems if stem in entries), None)
