"""The foods that a recipe's title and steps name, though its list does not."""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache

from platewise.domain.food.catalogue import Catalogue
from platewise.domain.food.own_recipes import Mention
from platewise.domain.text import normalise

_LONGEST_NAME = 5
# Words for a whole kind of food, or for one that the table lacks, and foods that stand for them.
_STAND_INS = {
    "nut, praline, nougat": "peanuts, walnuts",
    "satay, groundnut": "peanuts",
    "marzipan, frangipane, amaretti": "almonds",
    "shellfish": "shrimp, mussels",
    "seafood": "shrimp, mussels, cod",
    "prawn, crab, lobster, crayfish": "shrimp",
    "fish": "cod",
    "cheese": "parmesan",
    "cream, ice cream, whipped cream, milk, yogurt": "whole milk",
    "custard, hollandaise": "whole milk, eggs",
    "egg wash, yolk, meringue, aioli, mayo": "eggs",
    "bread, toast, crouton, cracker, roll, bun": "all-purpose flour",
    "noodle, pasta, flour, tortilla": "all-purpose flour",
    "sesame": "sesame seeds",
    "soy, soya": "soy sauce",
    "mustard": "dijon mustard",
    "meat, beef, steak": "ground beef",
    "pork": "bacon",
    "chicken": "chicken breast",
}


def _set(text: str) -> frozenset[str]:
    return frozenset(map(normalise, text.split()))


# Also things that a cook does or makes, so these are foods only as in "serve with cream".
_KITCHEN_WORDS = _set(
    "cream toast roll bun wrap chop mince steak fillet meat squash mash dressing sauce curry salad "
    "broth stock crust dough batter pastry crumb chip crisp burger patty juice zest paste spread "
    "dip soup cake cookie biscuit loaf green seed fat custard meringue bread noodle pasta cracker "
    "tortilla caramel gravy pickle date jam syrup rocket muffin pancake waffle salsa pizza "
    "granola meatball"
)
_BROUGHT_IN = _set("with on over onto alongside some little dollop splash knob drizzle")
_FILLERS = _set(
    "a an of and or warm hot fresh crusty toasted chopped grated melted cooked steamed crushed "
    "whipped shredded sliced your favorite favourite few"
)
_DENIALS = _set("no without vegan mock faux")
_HARMLESS = _set("water ice salt")


@lru_cache(maxsize=4)
def _index(catalogue: Catalogue) -> dict[str, tuple[str, ...]]:
    index: dict[str, tuple[str, ...]] = {}
    for food in catalogue.foods.values():
        for name in food.names:
            index.setdefault(normalise(name), (food.id,))
    for phrases, names in _STAND_INS.items():
        ids = tuple(i for name in names.split(", ") for i in index.get(normalise(name), ()))
        for phrase in phrases.split(", "):
            index.setdefault(normalise(phrase), ids)
    for food in catalogue.foods.values():
        for kind in food.kinds:
            index.setdefault(normalise(kind), (food.id,))
    return index


@lru_cache(maxsize=4)
def _first_words(catalogue: Catalogue) -> frozenset[str]:
    return frozenset(phrase.partition(" ")[0] for phrase in _index(catalogue))


def _named(text: str, catalogue: Catalogue) -> Iterator[tuple[str, bool]]:
    """Each food's phrase, longest first, and whether the text brings it in as something new."""
    index, first_words = _index(catalogue), _first_words(catalogue)
    for sentence in re.split(r"[.;:!?()]", text):
        parts = " , ".join(map(normalise, sentence.split(","))).split()
        start, bringing = 0, False
        while start < len(parts):
            word = parts[start]
            sizes = range(_LONGEST_NAME, 0, -1) if word in first_words else ()
            spans = (" ".join(parts[start : start + size]) for size in sizes)
            phrase = next((span for span in spans if span in index), "")
            end = start + (len(phrase.split()) or 1)
            before, after = parts[start - 1] if start else "", "".join(parts[end : end + 1])
            if not phrase:
                bringing = word in _BROUGHT_IN or (bringing and (word in _FILLERS or word == ","))
            elif before not in _DENIALS and after != "free":
                # "Butter the dish" needs butter, even in a recipe that lists peanut butter.
                verb = phrase in ("butter", "flour") and after in ("the", "a", "an", "your")
                yield phrase, bringing or verb
            start = end


def mentions_in(
    prose: Iterable[str], doubtful: Iterable[str], listed: Iterable[str], catalogue: Catalogue
) -> tuple[Mention, ...]:
    """Foods in `prose` that are not one of the `listed` lines, and every food in `doubtful`."""
    known = f" {' | '.join(map(normalise, listed))} "
    phrases = [
        phrase
        for text in prose
        for phrase, new in _named(text, catalogue)
        if new or (phrase not in _KITCHEN_WORDS and f" {phrase} " not in known)
    ]
    phrases += [phrase for text in doubtful for phrase, _ in _named(text, catalogue)]
    return tuple(
        Mention(food_id=food_id, words=phrase)
        for phrase in dict.fromkeys(phrases)
        if phrase not in _HARMLESS
        for food_id in _index(catalogue)[phrase]
    )
