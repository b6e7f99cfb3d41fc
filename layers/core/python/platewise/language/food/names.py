"""The foods that a clause mentions, and the dishes that a name could mean."""

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache

from rapidfuzz import fuzz

from platewise.data import packaged_catalogue
from platewise.domain.food.catalogue import Catalogue
from platewise.domain.food.everyday import US_NAMES
from platewise.domain.food.recipes import Dish
from platewise.domain.text import normalise
from platewise.language.food.portions import EVERYDAY_NAMES

_LONGEST = 4
_NOT_FOODS = frozenset(
    {"water", "protein", "fat", "salt", "date", "sugar", "meal", "snack", "roll",
     "stock", "green", "refined", "seed", "spicy", "shake", "bar", "caffeine", "tap water", "ice"}
)  # fmt: skip
_PLAIN = frozenset(
    """a an and the of with in on for my our me i it is that this those these to some s recipe dish
    thing one today tonight tomorrow yesterday breakfast lunch dinner snack planned bowl plate
    portion serving leftover half homemade nice good simple easy quick proper own your big small
    sort kind type
    monday tuesday wednesday thursday friday saturday sunday meal same usual""".split()  # noqa: SIM905
)
_SAME = {"veg": "vegetable", "veggie": "vegetable", "dhal": "dal", "daal": "dal", "dahl": "dal",
         "omelette": "omelet", "lasagne": "lasagna", "stirfry": "stir fry",
         "spag": "spaghetti", "bol": "bolognese", "bog": "bolognese", "spud": "potato",
         "spagbol": "spaghetti bolognese", "sarnie": "sandwich", "butty": "sandwich"}  # fmt: skip
_SAME_WORD = 84  # of 100: one slip in a word of seven letters


@lru_cache(maxsize=64)
def foods_in(said: str, catalogue: Catalogue) -> tuple[str, ...]:
    """Each name of a food, longest first where they overlap."""
    words, found, at = normalise(said.replace(",", " and ")).split(), [], 0
    while at < len(words):
        names = (" ".join(words[at : at + size]) for size in range(_LONGEST, 0, -1))
        known = (n for n in names if n in catalogue.terms.vocabulary or n in EVERYDAY_NAMES)
        name = next(known, "")
        found += [name] if name and name not in _NOT_FOODS else []
        at += len(name.split()) or 1
    return tuple(found)


def is_food_name(words: Sequence[str]) -> bool:
    name = normalise(" ".join(words))
    known = name in packaged_catalogue().terms.vocabulary or name in EVERYDAY_NAMES
    return known and name not in _NOT_FOODS and all(word.isalpha() for word in words)


@lru_cache(maxsize=4_096)
def dish_words(text: str) -> frozenset[str]:
    """The words of a name that could tell one dish from another."""
    words = normalise(re.sub(r"\d+(?:\.\d+)?", "", text)).split()
    return frozenset(" ".join(_SAME.get(w) or US_NAMES.get(w, w) for w in words).split()) - _PLAIN


def _shared(wanted: frozenset[str], has: frozenset[str]) -> int:
    return sum(
        word in has or any(fuzz.ratio(word, other) >= _SAME_WORD for other in has)
        for word in wanted
    )


def dishes_named(name: str, names: Iterable[tuple[str, str]], *, whole: bool = False) -> list[str]:
    """Of (key, name) pairs, the keys whose names hold all the words given, closest first.

    With `whole`, the words must also be most of the name.
    """
    wanted, fits = dish_words(name), []
    for key, other in names if wanted else ():
        has = dish_words(other)
        if _shared(wanted, has) == len(wanted) and not (whole and len(wanted) < 0.66 * len(has)):
            fits.append((not wanted <= has, len(has), key))
    return [key for *_, key in sorted(fits, key=lambda fit: fit[:2])]


def recipes_named(name: str, catalogue: Catalogue, *, whole: bool = False) -> list[Dish]:
    names = ((dish.id, dish.name) for dish in catalogue.dishes.values())
    return [catalogue.dishes[key] for key in dishes_named(name, names, whole=whole)]


def recipes_near(name: str, dishes: Iterable[Dish]) -> list[Dish]:
    """Those that share a word with a name that none of them has, the most alike first."""
    wanted = dish_words(name)
    scored = [(_shared(wanted, dish_words(dish.name)), dish) for dish in dishes]
    ranked = sorted(scored, key=lambda pair: (-pair[0], len(pair[1].name)))
    return [dish for score, dish in ranked if score]


def is_a_food(name: str, catalogue: Catalogue) -> bool:
    """Whether it names only an ingredient, as "salmon" does and "salmon curry" does not."""
    foods = foods_in(name, catalogue)
    return len(foods) == 1 and dish_words(name) <= dish_words(foods[0]) | {"something"}
