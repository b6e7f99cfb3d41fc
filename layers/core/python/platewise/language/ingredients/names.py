"""From the words of a name to a food. Every word is either part of the name or harmless."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import groupby, pairwise
from typing import NamedTuple

from rapidfuzz import fuzz, process
from rapidfuzz.distance import OSA

from platewise.domain.food.catalogue import Catalogue
from platewise.domain.food.foods import Food
from platewise.language.ingredients import vocabulary as v
from platewise.language.ingredients.amounts import PIECES, SIZES
from platewise.language.ingredients.tokens import LineToken, tidy, tokenise

Words = tuple[str, ...]
_LONGEST_NAME = 8
_UNIT_LIKE = PIECES - {"leaf"}
# Where names tie, the one with these words is the closer.
_TELLING = {"canned": 4, "dried": 4, "ground": 3, "smoked": 3, "frozen": 2, "lowsodium": 2}
_TELLING |= dict.fromkeys((*v.COLOURS, "nonfat", "lowfat"), 3)


class Match(NamedTuple):
    """A food, and any others that so broad a name may mean."""

    food: Food
    others: tuple[Food, ...] = ()


def is_modifier(word: str) -> bool:
    return word in v.MODIFIERS or word.endswith("%")


def core_of(words: Iterable[str]) -> Words:
    return tuple(word for word in words if not is_modifier(word))


@lru_cache(maxsize=8_192)
def _spelt(name: str) -> tuple[Words, bool]:
    """A name's words, and whether they would be taken for more than a name ("half and half")."""
    tokens = tokenise(tidy(name))
    words = tuple(token.word for token in tokens)
    like_a_unit = any(a in _UNIT_LIKE and b != "of" for a, b in pairwise(words))  # "rib eye"
    return words, like_a_unit or any(t.value is not None or t.word in v.SEPARATORS for t in tokens)


def _may_shed(food: Food, word: str) -> bool:
    """Whether the food is still itself with this modifier, which is in none of its names."""
    aisle, groups = food.aisle, food.groups
    if word == "hot":
        return (
            "chocolate" not in food.kinds and "cocoa" not in food.kinds and food.id != "bell_pepper"
        )
    if word in v.COLOURS:
        if aisle in ("bakery", "dairy") or "chocolate" in food.kinds:
            return word in ("white", "yellow") and "chocolate" not in food.kinds
        if word in ("sweet", "spicy"):
            return (
                aisle in ("produce", "spices", "drinks", "meat", "frozen") or "pickle" in food.kinds
            )
        return "pasta" not in groups
    if word == "dried":
        return food.state == "dry" or aisle in ("nuts", "drinks") or "cheese" in groups
    if word in ("smoked", "cured"):
        return aisle in ("spices", "condiments") or bool({"processed_meat", "cheese"} & set(groups))
    if word in ("powdered", "instant"):
        return food.state == "dry"
    return word != "sweetened" or "refined" in groups


def _has_shape(food: Food, word: str) -> bool:
    """Whether the word is a piece of the food, unlike "crab sticks", "fig leaves"."""
    flesh = food.aisle in ("meat", "seafood") or "fish" in food.groups
    plant = food.aisle in ("produce", "spices", "frozen") and not {"fish", "shellfish"} & set(
        food.groups
    )
    if word in ("steak", "chop", "cutlet", "fillet"):
        return flesh or (word == "steak" and plant)
    if word in ("leaf", "top", "root", "heart", "head", "pod"):
        return (
            (plant and "fruit" not in food.groups)
            or "gelatin" in food.kinds
            or "vegetable" in food.groups
        )
    if word in ("stick", "ball"):
        return plant or food.per100g.fat > 75 or ("mozzarella" in food.kinds and word == "ball")
    return {
        "rib": flesh or plant,
        "loaf": food.aisle == "bakery",
        "square": food.aisle == "baking",
        "ring": "onion" not in food.kinds,
    }.get(word, True)


def _slip(typed: str, known: str) -> bool:
    """Whether one edit is of a kind that hardly ever makes another word, as "batter" is."""
    if [c for c, _ in groupby(typed)] == [c for c, _ in groupby(known)]:
        return True
    if typed[0] != known[0]:
        return False
    return sorted(typed) == sorted(known) or (len(known) >= 7 and typed[-1] == known[-1])


class FoodNames:
    """Of two foods with one name the later wins, and a person's own foods come last."""

    def __init__(self, catalogue: Catalogue) -> None:
        self.foods = catalogue.foods
        self._exact: dict[Words, Match] = {}
        self._by_core: dict[Words, list[tuple[frozenset[str], Match]]] = defaultdict(list)
        self._compounds: dict[str, set[Words]] = defaultdict(set)
        for name, ids in v.BROAD.items():
            if all(food_id in self.foods for food_id in ids):
                first, *others = (self.foods[food_id] for food_id in ids)
                self._add(name, Match(first, tuple(others)))
        for food in catalogue.vetted_foods:
            for name in food.names:
                self._add(name, Match(food))
        self._words = frozenset(word for core in self._by_core for word in core)
        self._spellings = sorted(self._words | {w for w in v.PLAIN if len(w) > 6})
        self._labels = {" ".join(words): match.food.id for words, match in self._exact.items()}

    def _add(self, name: str, match: Match) -> None:
        words, compound = _spelt(name)
        if compound:
            self._compounds[words[0]].add(words)
            words = ("_".join(words),)
        self._exact[words] = match
        if core := core_of(words):
            wanted = frozenset(w for w in words if is_modifier(w)) - SIZES - {"of"}
            self._by_core[core].insert(0, (wanted, match))

    def joined(self, tokens: list[LineToken]) -> list[LineToken]:
        """With each name that holds a number or a joining word as one token."""
        joined, at = [], 0
        while at < len(tokens):
            token, size = tokens[at], 1
            for name in self._compounds.get(token.word, ()):
                span = tokens[at : at + len(name)]
                if len(name) >= size and tuple(t.word for t in span) == name:
                    token, size = LineToken("_".join(name), token.start, span[-1].end), len(name)
            joined.append(token)
            at += size
        return joined

    def knows(self, word: str) -> bool:
        lists = (self._words, v.SHAPES, v.PARTS, v.PURPOSES, v.SEPARATORS, v.UNMEASURED)
        return is_modifier(word) or any(word in known for known in lists)

    def mended(self, word: str) -> str:
        if len(word) < 5 or self.knows(word):
            return word
        near = process.extract(word, self._spellings, scorer=OSA.distance, score_cutoff=1)
        return near[0][0] if len(near) == 1 and _slip(word, near[0][0]) else word

    def find(self, words: Sequence[str], hints: Iterable[str] = ()) -> Match | None:
        """The food that all these words name. `hints` are modifiers from elsewhere in the line."""
        hints = frozenset(hints)
        if not hints and (exact := self._exact.get(tuple(words))):
            return exact
        said = frozenset(word for word in words if is_modifier(word))
        core = core_of(words)
        if any(pair in v.DISHES for pair in pairwise(words)):
            return self._exact.get(tuple(words))
        best: tuple[Words, Match] | None = None
        closest = -1
        for name, rest in _readings(words, core):
            for wanted, match in self._by_core.get(name, ()):
                score = sum(_TELLING.get(word, 1) for word in wanted)
                # A shorter name wins only as a closer twin: fresh thyme, over "thyme leaves".
                if (
                    score > closest
                    and (best is None or best[0] == name or best[1].food.kinds == match.food.kinds)
                    and wanted <= said | hints
                    and all(_may_shed(match.food, word) for word in said - wanted - v.PLAIN)
                    and all(self._restates(match.food, word) for word in rest)
                ):
                    best, closest = (name, match), score
        return best[1] if best else self._exact.get(tuple(words))

    def _restates(self, food: Food, word: str) -> bool:
        """Whether the word only says what the food is: "penne pasta", "gruyere cheese"."""
        if word in v.SHAPES:
            return _has_shape(food, word)
        named = self._exact.get((word,))
        if named and word != "noodle" and not set(named.food.allergens) <= set(food.allergens):
            return word in food.groups and word in ("nut", "bread")
        if word in food.kinds[:2] or (word in food.groups and word not in ("egg", "honey")):
            return True
        return {
            "seed": food.aisle == "spices",
            "powder": food.aisle == "spices",
            "pepper": "chili" in food.kinds,
            "meat": food.aisle in ("meat", "seafood", "nuts") or "fish" in food.groups,
            "stewing": food.aisle == "meat",
            "meal": "cornmeal" in food.kinds,
            "noodle": "pasta" in food.groups,
            "wholewheat": "wheat" in food.allergens,
            "clove": "garlic" in food.kinds,
            "zest": "citrus" in food.groups,
            "peel": "citrus" in food.groups,
            "juice": "citrus" in food.groups and "warfarin_juice" in food.groups,
            "puree": food.aisle in ("produce", "frozen"),
            "liqueur": "alcohol" in food.groups,
        }.get(word, False)

    def suggestions(self, words: Sequence[str]) -> tuple[str, ...]:
        name = " ".join(core_of(words)[:_LONGEST_NAME])
        near = process.extract(
            name, self._labels.keys(), scorer=fuzz.token_sort_ratio, score_cutoff=60, limit=20
        )
        # Letters in common make no near food: ranch is nothing like spinach.
        telling = set(name.split()) - v.PURPOSES
        alike = (label for label, score, _ in near if score >= 80 or telling & {*label.split()})
        return tuple(dict.fromkeys(self._labels[label] for label in alike))[:3]


def _readings(words: Sequence[str], core: Words) -> Iterator[tuple[Words, Words]]:
    """Each run of the words that may be the name, longest first, with the words left over."""
    if len(core) > _LONGEST_NAME:
        return
    orders = [core]
    for link in ("of", "from"):
        if link in words:  # "loin of pork" is pork loin
            at = words.index(link)
            orders.append(core_of(words[at:]) + core_of(words[:at]))
    for size in range(len(core), 0, -1):
        for order in orders:
            for start in range(len(core) - size + 1):
                yield order[start : start + size], order[:start] + order[start + size :]


@lru_cache(maxsize=4)
def names_of(catalogue: Catalogue) -> FoodNames:
    return FoodNames(catalogue)
