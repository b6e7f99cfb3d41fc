"""From the words that people use for allergies and dislikes to the foods that they mean.

The declared allergens match by tag alone, so an egg allergy keeps eggplant. Other words match
whole words of a food's name and what it is made of.
"""

from collections import defaultdict
from collections.abc import Iterable
from difflib import get_close_matches

from platewise.domain.food.foods import ALLERGENS, GROUPS, Food
from platewise.domain.text import normalise, spoken


def _table(meanings: dict[tuple[str, ...], str]) -> dict[str, tuple[str, ...]]:
    return {normalise(w): terms for terms, text in meanings.items() for w in text.split(",")}


# Other words for an allergen or a group of foods.
_SYNONYMS = _table(
    {
        ("peanut", "tree_nut"): "nut, all nuts, mixed nuts, any nuts",
        ("crustacean", "mollusc"): "shellfish, shell fish",
        ("fish", "crustacean", "mollusc"): "seafood, sea food",
        ("milk",): "dairy, dairy product, cow's milk, cow milk, milk protein, milk product, casein",
        ("egg",): "hen's egg, chicken egg, albumen",
        ("peanut",): "groundnut, ground nut, monkey nut, arachis, pea nut",
        ("tree_nut",): "tree nut, treenut",
        ("gluten",): "coeliac, celiac, coeliac disease, celiac disease",
        ("soy",): "soya, soybean, soy bean, soya bean",
        ("sesame",): "sesame seed",
        ("mollusc",): "mollusk",
        ("crustacean",): "crustacea",
        ("lupin",): "lupine",
        ("sulphite",): "sulfite, sulphur dioxide, sulfur dioxide, metabisulfite, metabisulphite",
        ("lactose",): "lactose intolerance, lactose intolerant",
        ("meat",): "meat, all meat",
        ("red meat",): "alpha gal, mammal meat",
        ("legume",): "pulse",
        ("leafy green",): "green, leafy vegetable, salad leaves",
        ("spicy",): "spicy food, hot food, hot spice",
        ("citrus",): "citrus fruit",
        ("vegetable",): "veg, veggie",
        ("liver",): "offal, organ meat",
        ("gelatin",): "gelatine",
        ("corn",): "maize, sweetcorn, sweet corn",
        ("kiwi",): "kiwifruit, kiwi fruit",
    }
)
# An allergy to one of these is an allergy to its whole family; a dislike is not.
_FAMILIES = _table(
    {
        ("tree_nut",): "almond, walnut, cashew, pecan, pistachio, hazelnut, macadamia, pine nut,"
        "brazil nut, cashew nut, macadamia nut, pecan nut, pistachio nut, filbert, almond milk",
        ("crustacean",): "shrimp, prawn, crab, lobster, crayfish, crawfish, langoustine, krill",
        ("mollusc",): "mussel, clam, oyster, scallop, squid, calamari, octopus, snail, cockle",
        ("fish",): "salmon, tuna, cod, haddock, anchovy, sardine, mackerel, trout, white fish",
        ("milk",): "cheese, whey, butter, cream, yogurt, ghee",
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


class FoodTerms:
    def __init__(self, foods: Iterable[Food]) -> None:
        self._foods = {food.id: food for food in foods}
        self._is: dict[str, set[str]] = defaultdict(set)
        self._contains: dict[str, set[str]] = defaultdict(set)
        self._in_name: dict[str, set[str]] = defaultdict(set)
        self._named: dict[str, Food] = {}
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

    def allergy(self, word: str) -> tuple[str, ...]:
        """The terms to store for an allergy to `word`; none if the word is not understood."""
        key = normalise(word)
        bare = " ".join(part for part in key.split() if part not in _PADDING)
        for form in (key, bare):
            if terms := _FAMILIES.get(form) or self.dislike(form):
                return terms
        return ()

    def dislike(self, word: str) -> tuple[str, ...]:
        """The terms that `word` stands for, in singular US names; none if it names no food."""
        key = normalise(word)
        if key in _SYNONYMS:
            return _SYNONYMS[key]
        if key in ALLERGENS or key in map(spoken, GROUPS) or key in self._contains:
            return (key,)
        food = self._named.get(key)
        if food and not any(key == normalise(k) for f in self._ids(key) for k in f.kinds):
            kinds = [normalise(kind) for kind in food.kinds]
            name = normalise(food.name)
            # "Courgette" is zucchini, but "cherry tomatoes" are not every tomato.
            return (key,) if key in self._in_name and name not in kinds else (name,)
        return (key,) if key in self._is or key in self._in_name else ()

    def _ids(self, key: str) -> list[Food]:
        return [self._foods[food_id] for food_id in self._is.get(key, ())]

    def allergenic(self, term: str) -> frozenset[str]:
        """Ids of the foods that someone with this stored allergy must not have, traces included."""
        if term in ALLERGENS:
            return frozenset(f.id for f in self._foods.values() if term in f.allergens)
        keys = {normalise(term)}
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
        if food := self.food_named(word):
            found.add(food.id)
        return frozenset(found)

    def suggestions(self, word: str) -> list[str]:
        known = sorted({*_SYNONYMS, *_FAMILIES, *map(spoken, ALLERGENS), *self._is})
        return get_close_matches(normalise(word), known, n=3, cutoff=0.6)
