"""A food of an own recipe that the table lacks. Nothing is known of its allergens."""

import hashlib
from collections.abc import Mapping

from pydantic import Field

from platewise.domain.food.foods import STAND_IN, Food, Nutrients, Pack
from platewise.domain.model import Model

_NOTHING = Nutrients(kcal=0, protein=0, carbs=0, fat=0, fiber=0, sodium=0)
_PACK = Pack(grams=10, unit="loose", price=0.12)


class StandIn(Model):
    name: str  # as written
    like: str | None = None  # the USDA's or everyday food whose figures it takes
    per100g: Nutrients = Field(default=_NOTHING, alias="per100g")

    @property
    def id(self) -> str:
        """Other figures make another food, so that no stored plan's sums can change."""
        text = f"{self.name.casefold()} {[value for _, value in self.per100g]}"
        return STAND_IN + hashlib.sha256(text.encode()).hexdigest()[:12]

    def as_food(self, measures: Mapping[str, float] | None = None) -> Food:
        return Food(
            id=self.id,
            name=self.name,
            aisle="condiments",
            source=self.like or "Not known",
            state="ready",
            per100g=self.per100g,
            measures=dict(measures or {}),
            pack=_PACK,
            price_basis="a rough estimate",
            keeps_days=30,
        )
