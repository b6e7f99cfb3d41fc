"""The nearest food to a name that the table lacks: a plainer one of its own, or the USDA's."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from platewise.domain.food.foods import Food, Nutrients
from platewise.domain.food.stand_ins import StandIn
from platewise.domain.tracking.loggable import Loggable
from platewise.language.food.amounts import portion_named
from platewise.language.food.finder import terms_of
from platewise.language.food.loggables import common_finder, usda_finder
from platewise.language.ingredients import vocabulary as v
from platewise.language.ingredients.names import FoodNames, core_of

# What comes before one of these makes another food of it: cashew milk, anchovy paste.
_MADE_OF_SOMETHING = frozenset(
    """milk butter flour cream sauce paste powder seed fat bone jam cake pie water salt pepper leaf
    sugar meal egg steak juice""".split()  # noqa: SIM905
)
_TOO_BROAD = v.PARTS | v.SHAPES | {"spice", "seasoning", "mix", "mixture", "meat", "double"}
_MEASURES = ("cup", "tbsp", "tsp", "slice", "piece", "can", "packet", "bunch", "head", "stick")
_A_CUP_GRAMS = 200
_MUCH_OF_ITS_NAME = 0.3


@dataclass(frozen=True)
class Near:
    food: Food
    stand_in: StandIn | None = None


def near_food(words: Sequence[str], written: str, names: FoodNames) -> Near | None:
    """`words` are the name's, as the line reader has them."""
    core = core_of(words)
    telling = [word for word in words if word in core or word in v.CURES | v.COLOURS | {"mashed"}]
    if _TOO_BROAD.issuperset(core):
        return None
    plainer = _plainer(words, names)
    for terms in (terms_of(written), terms_of(" ".join(telling))):
        exact = (one for one in common_finder().exactly(terms) if one.source != "catalogue")
        # An everyday food is as it is eaten, and a recipe weighs rice dry and meat raw.
        swells = (
            plainer and plainer.aisle in ("grains", "meat", "seafood") and "cooked" not in words
        )
        if (found := next(exact, None)) and not swells:
            return _standing_in(written, found)
    if plainer:
        return Near(plainer)
    found = _in_the_usda(telling) or _in_the_usda(core) or _by_its_ending(core)
    return _standing_in(written, found) if found else None


def _plainer(words: Sequence[str], names: FoodNames) -> Food | None:
    """Without a brand, a variety or an adjective: "buttercup squash" is a squash."""
    spans = ((a, b) for a in range(len(words)) for b in range(len(words), a, -1))
    for start, stop in sorted(spans, key=lambda span: (len(words) - span[1], span[0]))[1:]:
        kept, before, after = words[start:stop], words[:start], core_of(words[stop:])
        if not core_of(kept) or not (match := names.find(kept)):
            continue
        is_changed = (
            "dried" in before and match.food.aisle in ("produce", "frozen")
        ) or "from" in before
        of_another = (
            len(core_of(kept)) == 1
            and kept[-1] in _MADE_OF_SOMETHING
            and any(map(is_a_food, before))
        )
        of_another |= (
            kept[-1] in ("steak", "pepper") and len(core_of(kept)) == 1 and bool(core_of(before))
        )
        if not (
            is_changed
            or of_another
            or any(is_a_food(w) or w in _MADE_OF_SOMETHING | v.PURPOSES for w in after)
        ):
            return match.food
    return None


def is_a_food(word: str) -> bool:
    return word not in v.MODIFIERS | v.SHAPES and bool(common_finder().exactly(terms_of(word)))


def _in_the_usda(words: Sequence[str]) -> Loggable | None:
    found = usda_finder().find(" ".join(words), 12) if words else []
    kind = terms_of(" ".join(words))[-1:]

    def is_of_its_kind(food: Loggable) -> bool:
        """ "Salad greens" are no "Salad dressing, green"."""
        return any(terms_of(part)[-1:] == kind for part in food.name.split(",")[:2])

    named = (m.food for m in found if m.asked > 0.99 and m.named > _MUCH_OF_ITS_NAME)
    near = [food for food in named if is_of_its_kind(food) and not _TOO_BROAD.issuperset(words)]
    # The reference table has foods as they are bought.
    return min(
        near[:5],
        key=lambda food: (bool(re.search(r"(?<!un)cooked", food.name)), food.id[:2] != "sr"),
        default=None,
    )


def _by_its_ending(core: Sequence[str]) -> Loggable | None:
    endings = (common_finder().exactly(terms_of(" ".join(core[at:]))) for at in range(1, len(core)))
    plain = (food for found in endings for food in found if food.name not in _MADE_OF_SOMETHING)
    return (
        next(plain, None)
        if core[-1:] not in [(word,) for word in _MADE_OF_SOMETHING - {"sauce"}]
        else None
    )


def _standing_in(written: str, like: Loggable) -> Near:
    figures = {
        name: round(like.per100g.get(name, 0), 2)
        for name in ("kcal", "protein", "carbs", "fat", "fiber", "sodium")
    }
    stand_in = StandIn(name=written, like=like.name, per100g=Nutrients(**figures))
    measures = {unit: grams for unit in _MEASURES if (grams := portion_named(like, unit))}
    if not measures.keys() & {"cup", "tbsp", "tsp"}:
        measures["cup"] = 240 if like.drink else _A_CUP_GRAMS
    if each := portion_named(like, "each") or portion_named(like, "medium"):
        measures["each"] = each
    return Near(stand_in.as_food(measures), stand_in)
