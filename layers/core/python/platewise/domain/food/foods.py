"""A food as people buy it."""

import math
from typing import Literal, get_args

from pydantic import Field

from platewise.domain.model import Model

Allergen = Literal[
    "milk", "egg", "fish", "crustacean", "mollusc", "tree_nut", "peanut", "gluten", "wheat",
    "soy", "sesame", "celery", "mustard", "lupin", "sulphite",
]  # fmt: skip
Group = Literal[
    "red_meat", "poultry", "pork", "fish", "shellfish", "dairy", "egg", "honey", "gelatin",
    "rennet", "alcohol", "not_kosher", "grain", "legume", "refined", "liver", "mould_ripened",
    "raw_animal", "high_mercury", "warfarin_juice", "lactose", "vegetable", "fruit",
    "leafy_green", "berry", "citrus", "stone_fruit", "nightshade", "allium", "brassica",
    "mushroom", "bean", "nut", "seed", "herb", "cheese", "bread", "pasta", "rice", "spicy",
    "processed_meat",
]  # fmt: skip
# In the order of a walk through a shop.
Aisle = Literal[
    "produce", "meat", "seafood", "dairy", "chilled", "bakery", "frozen", "grains", "canned",
    "condiments", "nuts", "baking", "spices", "drinks",
]  # fmt: skip

Region = Literal["us", "uk"]

ALLERGENS: tuple[Allergen, ...] = get_args(Allergen)
GROUPS: tuple[Group, ...] = get_args(Group)
AISLES: tuple[Aisle, ...] = get_args(Aisle)

STAND_IN = "written_"  # starts the id of a food that is known only by a recipe's words
PERISHABLE_DAYS = 14
# Packs cover the amount, but for this share of one, which is the rounding of its weight.
PACK_SLACK = 1e-6


class Nutrients(Model):
    """Grams, but kcal, sodium in mg and vitamin K in µg. `carbs` includes fibre."""

    kcal: float = Field(ge=0)
    protein: float = Field(ge=0)
    carbs: float = Field(ge=0)
    fat: float = Field(ge=0)
    fiber: float = Field(ge=0)
    sodium: float = Field(ge=0)
    sugar: float | None = Field(default=None, ge=0)
    sat_fat: float | None = Field(default=None, ge=0)
    vitamin_k: float | None = Field(default=None, ge=0)

    @property
    def net_carbs(self) -> float:
        return max(0.0, self.carbs - self.fiber)


class Pack(Model):
    grams: float = Field(gt=0)
    unit: str
    size: str = ""
    metric: str = ""
    price: float = Field(ge=0)

    def needed_for(self, grams: float) -> int:
        return max(1, math.ceil(grams / self.grams - PACK_SLACK)) if grams > 0 else 0


class Food(Model):
    """The fields are described in docs/reference/catalogue.md."""

    id: str
    name: str
    uk: str | None = None
    aliases: tuple[str, ...] = ()
    words: tuple[str, ...] = ()
    aisle: Aisle
    ndb: str | None = None
    source: str | None = None
    state: Literal["raw", "dry", "drained", "ready"]
    per100g: Nutrients = Field(alias="per100g")
    measures: dict[str, float] = Field(default_factory=dict)
    count: tuple[str, str] | None = None
    liquid: bool = False
    allergens: tuple[Allergen, ...] = ()
    groups: tuple[Group, ...] = ()
    kinds: tuple[str, ...] = ()
    contains: tuple[str, ...] = ()
    pack: Pack
    price_basis: str
    keeps_days: int = Field(ge=0)
    freezes: bool = False
    staple: bool = False
    region: Region = "us"  # of `pack`
    local_name: str | None = None

    @property
    def label(self) -> str:
        """What the person's shops call it. Rules go by `names`, which are the same everywhere."""
        return self.local_name or self.name

    @property
    def names(self) -> tuple[str, ...]:
        """Every full name of exactly this food."""
        return (self.name, *([self.uk] if self.uk else []), *self.aliases)

    @property
    def perishable(self) -> bool:
        return self.keeps_days <= PERISHABLE_DAYS and not self.staple

    def cost_of(self, grams: float) -> float:
        return grams * self.pack.price / self.pack.grams

    def priced_at(self, pack_price: float) -> "Food":
        return self.but(pack=self.pack.but(price=pack_price), price_basis="your own price")
