"""The foods and dishes that a request mentions."""

import re
from collections.abc import Iterable
from functools import lru_cache

from platewise.domain.food.catalogue import Catalogue
from platewise.domain.text import normalise
from platewise.language.food.portions import EVERYDAY_NAMES
from platewise.language.text.normaliser import form

_LONGEST = 4
_NOT_FOODS = frozenset(
    {"water", "protein", "fat", "salt", "date", "sugar", "meal", "snack", "roll",
     "stock", "green", "refined", "seed", "spicy", "shake", "bar", "caffeine"}
)  # fmt: skip
_PLAIN = frozenset(
    """a an and the of with in on for my me i it is that this to how do make cook recipe what whats
    ate had have show give get prepare you some today tonight tomorrow yesterday breakfast lunch
    dinner snack ingredient step need instruction many much calorie protein are there long doe take
    can want like instead swap replace change let please just log planned about tell we when am
    having eating monday tuesday wednesday thursday friday saturday sunday bowl plate portion
    serving leftover half add favourite save as macro carb fat kcal nutrition ha put id
    be""".split()  # noqa: SIM905
)


@lru_cache(maxsize=64)
def foods_in(text: str, catalogue: Catalogue) -> tuple[str, ...]:
    """Each name of a food, longest first where they overlap."""
    words, found, at = normalise(form(text)).split(), [], 0
    while at < len(words):
        names = (" ".join(words[at : at + size]) for size in range(_LONGEST, 0, -1))
        known = (n for n in names if n in catalogue.terms.vocabulary or n in EVERYDAY_NAMES)
        name = next(known, "")
        found += [name] if name and name not in _NOT_FOODS else []
        at += len(name.split()) or 1
    return tuple(found)


def dish_words(text: str) -> frozenset[str]:
    """The words of a request, or of a name, that could tell one dish from another."""
    said = re.sub(r"\d+(?:\.\d+)?", "", text)
    return frozenset(normalise(said).split()) - _PLAIN


def dishes_named(text: str, names: Iterable[tuple[str, str]], *, whole: bool = False) -> list[str]:
    """Of (key, name) pairs, the keys whose names hold all the words given, closest first.

    With `whole`, the words must also be most of the name.
    """
    wanted = dish_words(form(text))
    fits = [(len(has), key) for key, name in names if wanted <= (has := dish_words(name))]
    least = 0.66 if whole else 0
    close = sorted(fits, key=lambda fit: fit[0])
    return [key for size, key in close if wanted and len(wanted) >= least * size]
