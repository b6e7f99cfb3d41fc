"""From the words that people use for allergies and dislikes to the foods that they mean.

The declared allergens match by tag alone, so an egg allergy keeps eggplant. Other words match
whole words of a food's name and what it is made of.
"""

from collections import defaultdict
from collections.abc import Iterable
from difflib import get_close_matches
from functools import cached_property

from platewise.domain.food.everyday import OTHER_FOODS, PACKAGING, US_NAMES, word_table
from platewise.domain.food.foods import ALLERGENS, GROUPS, Food
from platewise.domain.text import normalise, spoken, words

# Words that stand for an allergen or a group of foods.
_SYNONYMS: dict[str, tuple[str, ...]] = word_table(
    {
        ("peanut", "tree_nut"): "nut",
        ("crustacean", "mollusc"): "shellfish",
        ("fish", "crustacean", "mollusc"): "seafood",
        ("milk",): "dairy, casein",
        ("egg",): "hen's egg, chicken egg, albumen",
        ("tree_nut",): "tree nut",
        ("gluten",): "coeliac, celiac, coeliac disease, celiac disease",
        ("lactose",): "lactose intolerance, lactose intolerant",
        ("meat",): "meat, all meat",
        ("red meat",): "alpha gal, mammal meat",
        ("poultry",): "white meat",
        ("liver",): "offal, organ meat",
    }
)
# An allergy to one of these is an allergy to its whole family; a dislike is not.
_FAMILIES: dict[str, tuple[str, ...]] = word_table(
    {
        ("tree_nut",): "almond, walnut, cashew, pecan, pistachio, hazelnut, macadamia, pine nut,"
        "brazil nut, cashew nut, macadamia nut, pecan nut, pistachio nut, filbert, almond milk,"
        "marzipan, praline, nutella",
        ("crustacean",): "shrimp, prawn, crab, lobster, crayfish, crawfish, langoustine, krill",
        ("mollusc",): "mussel, clam, oyster, scallop, squid, calamari, octopus, snail, cockle,"
        "whelk, cuttlefish, abalone",
        ("fish",): "salmon, tuna, cod, haddock, anchovy, sardine, mackerel, trout, white fish,"
        "pollock, tilapia, bass, sea bass, seabass, halibut, hake, herring, kipper, plaice, carp,"
        "catfish, monkfish, swordfish, snapper, flounder, eel, oily fish, finned fish",
        ("milk",): "cheese, whey, butter, cream, yogurt, ghee, ice cream",
        ("egg",): "egg white, egg yolk",
        ("gluten",): "barley, rye, malt",
        ("wheat",): "spelt, semolina, durum, flour, wheat flour",
        ("soy",): "tofu, edamame, tempeh, soy milk, soy sauce",
        ("sesame",): "tahini, sesame oil",
        ("peanut",): "peanut butter, peanut oil",
        ("celery",): "celeriac",
        ("mustard",): "mustard seed",
        ("lupin",): "lupini, lupini bean",
    }
)
_PADDING = frozenset({"allergy", "allergic", "to", "free", "no", "severe", "intolerance"})
# Peanut butter is not butter, nor are butter beans.
_NOT_BY_NAME = frozenset({"butter", "cream", "meat", "fruit", "seed", "water"})
# The leaf and the seed are disliked apart, but an allergy is to the plant.
_SAME_PLANT = {"cilantro": ("coriander",)}
_PLAIN_NAMES = frozenset(US_NAMES.values())
_GROUPS = frozenset(map(spoken, GROUPS))


class FoodTerms:
    def __init__(self, foods: Iterable[Food]) -> None:
        self._foods = {food.id: food for food in foods}
        self._is: dict[str, set[str]] = defaultdict(set)
        self._contains: dict[str, set[str]] = defaultdict(set)
        self._in_name: dict[str, set[str]] = defaultdict(set)
        self._named: dict[str, Food] = {}
        self._kinds = {normalise(kind) for food in self._foods.values() for kind in food.kinds}
        for food in self._foods.values():
            self._index(food)

    def _index(self, food: Food) -> None:
        meat = ["meat"] if {"red_meat", "poultry"} & set(food.groups) else []
        for term in (*food.kinds, *food.groups, *food.allergens, *food.names, *meat):
            self._is[normalise(term)].add(food.id)
        for term in food.contains:
            self._contains[normalise(term)].add(food.id)
        for name in (food.id, *food.names):
            self._named.setdefault(normalise(name), food)
        for name in (food.name, food.uk or ""):
            parts = normalise(name).split()
            for start in range(len(parts)):
                for end in range(start + 1, len(parts) + 1):
                    self._in_name[" ".join(parts[start:end])].add(food.id)

    def food_named(self, name: str) -> Food | None:
        return self._named.get(normalise(name))

    @cached_property
    def vocabulary(self) -> frozenset[str]:
        """Every normalised phrase that names a food or a group of foods."""
        tables = (self._is, self._named, self._contains, _SYNONYMS, _FAMILIES, US_NAMES)
        return OTHER_FOODS.union(_GROUPS, _PLAIN_NAMES, map(spoken, ALLERGENS), *tables)

    def name(self, word: str) -> str | None:
        """The singular US name of the food or group that `word` means, if it means one."""
        if words(word) == ["peppers"]:  # only the plural tells the vegetable from the spice
            return "bell pepper"
        key = normalise(word)
        if key in US_NAMES or key in _PLAIN_NAMES:
            return US_NAMES.get(key, key)
        food = self._named.get(key)
        if food and key not in self._kinds and key not in _SYNONYMS and key not in _GROUPS:
            plain = " ".join(w for w in normalise(food.name).split() if w not in PACKAGING)
            kind = normalise(food.kinds[0]) if food.kinds else plain
            # "Courgette" is zucchini, but "cherry tomatoes" are not every tomato.
            if plain == kind or (key == normalise(food.uk or "") and plain in self.vocabulary):
                return plain
        return key if key in self.vocabulary else None

    def allergy(self, word: str) -> tuple[str, ...]:
        """The terms to store for an allergy to `word`; none if the word is not understood."""
        bare = " ".join(part for part in words(word) if normalise(part) not in _PADDING)
        name = self.name(word) or self.name(bare)
        if name is None:
            return ()
        if name in _FAMILIES:
            return _FAMILIES[name]
        food = self._named.get(name)
        if food and name not in _SYNONYMS and name not in ALLERGENS:
            # Smoked salmon is salmon, and so fish; whole milk is milk.
            for kind in map(normalise, food.kinds):
                if family := _FAMILIES.get(kind) or ((kind,) if kind in ALLERGENS else ()):
                    return family
        return self.dislike(name)

    def dislike(self, word: str) -> tuple[str, ...]:
        """The terms that `word` stands for, in singular US names; none if it names no food."""
        name = self.name(word)
        return _SYNONYMS.get(name, (name,)) if name else ()

    def allergenic(self, term: str) -> frozenset[str]:
        """Ids of the foods that someone with this stored allergy must not have, traces included."""
        if term in ALLERGENS:
            return frozenset(f.id for f in self._foods.values() if term in f.allergens)
        keys = {normalise(term), *_SAME_PLANT.get(term, ())}
        food = self._named.get(normalise(term))
        if food and not food.contains and food.kinds:
            keys.add(normalise(food.kinds[0]))
        indexes = (self._is, self._contains, self._in_name)
        if term == "lactose":  # lactose-free milk has the word in its name
            return frozenset(self._is.get(term, ()))
        return frozenset(i for key in keys for index in indexes for i in index.get(key, ()))

    def disliked(self, word: str) -> frozenset[str]:
        """Ids of the foods that plainly are `word`: olives, but not olive oil."""
        found: set[str] = set()
        for term in self.dislike(word):
            key = normalise(term)
            found |= self._is.get(key, set())
            if term not in (*ALLERGENS, "lactose") and key not in _NOT_BY_NAME:
                found |= {i for i in self._in_name.get(key, ()) if not self._foods[i].staple}
        named = (self.food_named(word), self.food_named(self.name(word) or word))
        found.update(food.id for food in named if food)
        return frozenset(found)

    def suggestions(self, word: str) -> list[str]:
        return get_close_matches(normalise(word), sorted(self.vocabulary), n=3, cutoff=0.6)
