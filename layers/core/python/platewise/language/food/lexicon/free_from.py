"""Words that take a food out: "no nuts", "instead of butter", "dairy-free", "vegan"."""

from collections.abc import Collection, Iterable, Iterator, Sequence

from platewise.domain.food.diets import EXCLUDED
from platewise.domain.food.foods import Food

_DENIALS = (
    ("no",), ("without",), ("minus",), ("zero",), ("instead", "of"), ("in", "place", "of"),
    ("rather", "than"), ("free", "of"), ("free", "from"), ("not",), ("hold", "the"),
    ("left", "out"), ("dont", "eat"), ("dont", "take"), ("dont", "use"), ("never", "use"),
)  # fmt: skip
# A denial reaches over these, and over other foods: "no milk, eggs or added sugar".
_BETWEEN = frozenset({"or", "nor", "any", "added", "a", "the", "real", "more"})
# After "no" these turn it round: "it is no good without butter".
_TWICE = frozenset({"not", "never", "cant", "dont", "wont", "isnt", "no", "nothing", "incomplete"})
_IF = frozenset({"if", "unless", "when", "or", "can", "could", "for"})
_ANIMAL = frozenset({*EXCLUDED["vegan"], "milk", "crustacean", "mollusc"})
_FLESH = EXCLUDED["vegetarian"]
_WHEAT = frozenset({"gluten", "wheat"})
_MILK = frozenset({"milk"})
# What each word promises to be without, as allergens and groups.
_ALONE: dict[str, Collection[str]] = {
    "vegan": _ANIMAL, "mock": _FLESH, "faux": _FLESH, "meatless": _FLESH, "vegetarian": _FLESH,
    "veggie": _FLESH, "veg": _FLESH, "eggless": {"egg"}, "flourless": _WHEAT, "gf": _WHEAT,
    "df": _MILK, "nondairy": _MILK, "halal": {"pork", "alcohol"},
}  # fmt: skip
_BEFORE_FREE: dict[str, Collection[str]] = {
    "dairy": _MILK, "milk": _MILK, "egg": {"egg"}, "gluten": _WHEAT, "wheat": {"wheat"},
    "grain": _WHEAT, "nut": {"peanut", "tree_nut"}, "peanut": {"peanut"}, "soy": {"soy"},
    "soya": {"soy"}, "sesame": {"sesame"}, "meat": _FLESH, "fish": {"fish"}, "alcohol": {"alcohol"},
}  # fmt: skip
_PAIRS: dict[tuple[str, str], Collection[str]] = {
    ("plant", "based"): _ANIMAL,
    ("non", "dairy"): _MILK,
    ("non", "veg"): (),
    **{(word, "free"): absent for word, absent in _BEFORE_FREE.items()},
}
# A promise stops at these: "vegan chili with cheese".
_NEW_THING = frozenset({",", "with", "and", "or", "on", "in", "over", "to", "but", "plus", "for"})
_REACH = 5


def is_denied(parts: Sequence[str], start: int, end: int, named: Collection[int]) -> bool:
    """`named` has the places of all the sentence's foods."""
    after = tuple(parts[end : end + 3])
    if after[:1] == ("free",) and after[1:2] != ("range",):
        return True
    if after[:1] in (("and",), (",",), ("or",)) and after[2:] == ("free",) and end + 1 in named:
        return True  # "nut- and dairy-free"
    if start and (parts[start - 1], parts[start]) == ("non", "dairy"):
        return True
    at = start
    # A comma continues a denial only in a list that "or" ends: not in "no nuts, butter is fine".
    listing = "or" in parts[start - 1 : start + 8]
    while at and (
        parts[at - 1] in _BETWEEN or at - 1 in named or (listing and parts[at - 1] == ",")
    ):
        at -= 1
    for denial in _DENIALS:
        if tuple(parts[max(0, at - len(denial)) : at]) == denial:
            earlier = parts[max(0, at - len(denial) - _REACH) : at - len(denial)]
            turned = denial == ("without",) and (_TWICE | {"or"}).intersection(earlier)
            return not turned and not (
                denial[0] in ("no", "not", "dont") and _IF.intersection(earlier)
            )
    return False


def promises(parts: Sequence[str]) -> Iterator[Collection[str]]:
    for at, word in enumerate(parts):
        pair = (parts[at - 1] if at else "", word)
        if pair in _PAIRS:
            yield _PAIRS[pair]
        elif word in _ALONE and pair[0] not in ("non", "not"):
            yield _ALONE[word]


def breaking(foods: Iterable[Food], promised: Iterable[Collection[str]]) -> set[str]:
    absent = {what for promise in promised for what in promise}
    return {food.id for food in foods if absent & {*food.allergens, *food.groups}}


def left_out(parts: Sequence[str], start: int, end: int, foods: Iterable[Food]) -> set[str]:
    """The ids of a phrase's foods that the words just before it rule out."""
    at = start
    while at > max(0, start - _REACH) and parts[at - 1] not in _NEW_THING:
        at -= 1
    return breaking(foods, promises(parts[at:start]))
