"""Anything that can be logged by its weight or by a portion."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal

from platewise.domain.meals.plan import Totals
from platewise.domain.tracking.nutrients import Known

Source = Literal["saved_meal", "own", "catalogue", "recipe", "usda", "estimate"]
Form = Literal["eaten", "raw", "dry"]

RECIPE, SAVED = "recipe-", "saved-"  # how their ids start


@dataclass(frozen=True, eq=False, slots=True)
class Loggable:
    id: str
    name: str  # it says so if the food is raw or dry
    source: Source
    per100g: Mapping[str, float]  # a nutrient that is unknown is left out
    portions: Mapping[str, float]  # grams, by what one is called
    usual: float  # grams, when no amount is given
    names: tuple[str, ...]  # that find it
    form: Form = "eaten"
    plainness: float = 0  # which of several that fit comes first
    drink: bool = False
    shares: Mapping[str, float] | None = None  # as `Known` has them

    @property
    def is_weighed(self) -> bool:
        """A dish's weight on the plate is not known, so it is logged by the serving."""
        return self.source not in ("recipe", "saved_meal")

    def totals(self, grams: float) -> Totals:
        amounts = {name: self.per100g.get(name, 0) * grams / 100 for name in Totals.model_fields}
        return Totals.added([Totals(**amounts)])

    def known(self, grams: float) -> Known:
        return Known.in_grams(self.per100g, grams).but(shares=dict(self.shares or {}))
