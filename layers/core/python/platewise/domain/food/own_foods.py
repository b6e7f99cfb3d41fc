"""A food that a person adds from its label."""

import hashlib
from typing import Literal, Self

from pydantic import ConfigDict, Field, model_validator

from platewise.domain.food.foods import ALLERGENS, GROUPS, Aisle, Allergen, Food, Nutrients, Pack
from platewise.domain.model import Model
from platewise.domain.text import normalise

OWN = "own_"  # starts the id of each food and recipe that is a person's own

Source = Literal[
    "plants", "red_meat", "pork", "poultry", "fish", "shellfish", "dairy", "egg", "honey",
    "gelatin", "rennet", "alcohol",
]  # fmt: skip

# What follows from an allergen or a source, in allergens and groups. Not every fish is kosher.
_IMPLIES = {
    "milk": ("dairy", "lactose"),
    "dairy": ("milk", "lactose"),
    "fish": ("not_kosher",),
    "crustacean": ("shellfish",),
    "mollusc": ("shellfish",),
    "shellfish": ("crustacean", "mollusc"),
    "pork": ("red_meat",),
    "wheat": ("gluten", "grain"),
    "gluten": ("grain",),
    "soy": ("legume",),
    "peanut": ("legume", "nut"),
    "lupin": ("legume",),
    "tree_nut": ("nut",),
}
# What a food may hide if nobody says what it is made of. Only omnivore and keto allow all three.
_UNDECLARED = ("red_meat", "gelatin", "alcohol")


class LabelFigures(Model):
    """For 100 g. Sodium is in mg, and `carbs` includes fibre."""

    kcal: float = Field(ge=0, le=902)
    protein: float = Field(ge=0, le=100)
    carbs: float = Field(ge=0, le=100)
    fat: float = Field(ge=0, le=100)
    fiber: float = Field(default=0, ge=0, le=100)
    sodium: float = Field(default=0, ge=0, le=40_000)

    @model_validator(mode="after")
    def _could_be_a_food(self) -> Self:
        if self.protein + self.carbs + self.fat > 102:
            raise ValueError("Protein, carbs and fat come to over 100 g")
        if self.fiber > self.carbs:
            raise ValueError("Carbs include fibre: add the two if the label gives them apart")
        # Sweeteners give less than their carbohydrate would, and alcohol more.
        least = 4 * self.protein + 9 * self.fat
        if not 0.7 * least - 20 <= self.kcal <= 1.2 * (least + 4 * self.carbs) + 300:
            raise ValueError("The figures do not agree. Check that all are for 100 g, and not kJ")
        return self


class Label(Model):
    model_config = ConfigDict(str_strip_whitespace=True)

    name: str = Field(min_length=1, max_length=80, pattern=r"^[^\x00-\x1f\x7f]+$")
    per100g: LabelFigures = Field(alias="per100g")
    # Required, so that an empty list is something said and not something forgotten.
    allergens: tuple[Allergen, ...] = Field(max_length=len(ALLERGENS))
    made_of: tuple[Source, ...] = Field(default=(), max_length=12)
    aisle: Aisle = "condiments"
    pack_grams: float = Field(default=100, ge=1, le=100_000)
    pack_price: float = Field(default=0, ge=0, le=1e7)
    serving_grams: float | None = Field(default=None, gt=0, le=5_000)

    @property
    def id(self) -> str:
        """Other figures make another food, so that no stored plan's sums can change."""
        figures = (*(value for _, value in self.per100g), self.pack_grams, self.pack_price)
        text = f"{normalise(self.name)} {[float(figure) for figure in figures]}"
        return OWN + hashlib.sha256(text.encode()).hexdigest()[:12]

    def as_food(self) -> Food:
        said = {*self.allergens, *self.made_of}
        facts = said.union(*(_IMPLIES.get(word, ()) for word in said), ["refined"])
        facts.update(() if self.made_of else _UNDECLARED)
        return Food(
            id=self.id,
            name=self.name,
            aisle=self.aisle,
            source="Your own label",
            state="ready",
            per100g=Nutrients(**dict(self.per100g)),
            measures={"serving": self.serving_grams} if self.serving_grams else {},
            allergens=tuple(allergen for allergen in ALLERGENS if allergen in facts),
            groups=tuple(group for group in GROUPS if group in facts),
            pack=Pack(grams=self.pack_grams, unit="pack", price=self.pack_price),
            price_basis="your own price" if self.pack_price else "no price given",
            keeps_days=7,
        )
