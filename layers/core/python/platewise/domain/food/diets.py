"""What each diet rules out of one dish. Rules over a whole day are the verifier's."""

from collections.abc import Set
from typing import Literal, get_args

from platewise.domain.food.foods import Group

Diet = Literal["omnivore", "vegetarian", "vegan", "pescatarian", "halal", "kosher", "keto", "paleo"]
DIETS: tuple[Diet, ...] = get_args(Diet)

KETO_NET_CARBS_A_DAY = 50.0
MEAT: frozenset[Group] = frozenset({"red_meat", "poultry", "pork"})

_SLAUGHTERED: frozenset[Group] = MEAT | {"gelatin"}
_NOT_VEGETARIAN: frozenset[Group] = _SLAUGHTERED | {"fish", "shellfish", "rennet"}

EXCLUDED: dict[Diet, frozenset[Group]] = {
    "omnivore": frozenset(),
    "vegetarian": _NOT_VEGETARIAN,
    "vegan": _NOT_VEGETARIAN | {"dairy", "egg", "honey"},
    "pescatarian": _SLAUGHTERED,
    "halal": frozenset({"pork", "alcohol", "gelatin", "rennet"}),
    "kosher": frozenset({"pork", "shellfish", "not_kosher", "gelatin", "rennet"}),
    "keto": frozenset(),
    "paleo": frozenset({"grain", "legume", "dairy", "refined"}),
}


def breach(diet: Diet, groups: Set[Group]) -> str | None:
    """What a dish made of these groups has that the diet forbids, or None."""
    if found := EXCLUDED[diet] & groups:
        return min(found).replace("_", " ")
    if diet == "kosher" and MEAT & groups:
        return next((f"meat with {other}" for other in ("dairy", "fish") if other in groups), None)
    return None
