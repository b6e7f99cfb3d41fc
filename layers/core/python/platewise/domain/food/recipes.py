"""A recipe is foods in grams. A dish is a recipe with all that follows from its foods."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Literal, Self, get_args

from pydantic import Field, model_validator

from platewise.domain.food.diets import DIETS, Diet, breach
from platewise.domain.food.foods import Allergen, Food, Group, Nutrients
from platewise.domain.model import Model

Course = Literal["breakfast", "lunch", "dinner", "snack"]
Difficulty = Literal["easy", "medium", "hard"]
Tag = Literal["no_cook", "portable", "freezable", "overnight", "niche"]
Appliance = Literal["hob", "oven", "microwave", "blender", "freezer", "air_fryer", "slow_cooker"]
Home = Literal["us", "uk", "in"]  # where a list of common meals was drawn up

DIFFICULTIES: tuple[Difficulty, ...] = get_args(Difficulty)
APPLIANCES: tuple[Appliance, ...] = get_args(Appliance)
MAX_KEEPS_DAYS = 3
_MINUTES_TO_THROW_TOGETHER = 10

# A keto dish leaves room for three others under the day's 50 g.
_KETO_NET_CARBS = 15.0
_KETO_ENERGY_SHARE = 0.14
_KETO_TRIVIAL_CARBS = 5.0


class Ingredient(Model):
    food_id: str
    grams: float = Field(gt=0)
    note: str = ""

    @model_validator(mode="before")
    @classmethod
    def _from_row(cls, value: Any) -> Any:
        if isinstance(value, list) and len(value) <= 3:
            return dict(zip(("food_id", "grams", "note"), value, strict=False))
        return value


class Recipe(Model):
    """The fields are described in docs/reference/catalogue.md."""

    id: str
    name: str
    cuisine: str = ""
    slots: tuple[Course, ...] = Field(min_length=1)
    servings: int = Field(ge=1)
    difficulty: Difficulty
    minutes: int = Field(ge=0)
    keeps_days: int = Field(ge=0, le=MAX_KEEPS_DAYS)
    tags: tuple[Tag, ...] = ()
    needs: tuple[Appliance, ...] = ()
    familiar_in: tuple[Home, ...] = ()
    kid_friendly: bool = False
    portion_step: float = 0.25
    ingredients: tuple[Ingredient, ...] = Field(min_length=1)
    steps: tuple[str, ...]
    makes: tuple[str, ...] = ()
    similar: dict[str, str] = Field(default_factory=dict)
    # Foods with no weight (an alternative, a garnish): every rule counts them, and none is bought.
    may_contain: tuple[str, ...] = ()
    # Of an own recipe: foods that it names and the table lacks, and lines that may hide any food.
    other_foods: tuple[str, ...] = ()
    unknown_lines: tuple[str, ...] = ()
    # Changes with each edit of an own recipe, so that a plan can hold two of its forms together.
    edition: str = ""

    @classmethod
    def holding(cls, food_ids: Iterable[str], **fields: Any) -> "Recipe":
        """Nothing to cook from: it is only for holding some foods against a person's rules."""
        blank: dict[str, Any] = {"id": "", "name": "", "servings": 1, "ingredients": ()}
        return cls.model_construct(**blank | fields, may_contain=tuple(food_ids))

    @property
    def edition_key(self) -> str | None:
        return f"{self.id}@{self.edition}" if self.edition else None


def nutrients_of(amounts: Iterable[tuple[Food, float]]) -> Nutrients:
    """The sum for grams of foods. An unknown minor nutrient adds nothing."""
    sums = dict.fromkeys(Nutrients.model_fields, 0.0)
    for food, grams in amounts:
        for name, value in vars(food.per100g).items():
            sums[name] += (value or 0.0) * grams / 100
    return Nutrients(**sums)


@dataclass(frozen=True, eq=False)
class Dish:
    recipe: Recipe
    amounts: tuple[tuple[Food, float], ...]  # grams in one serving
    # Tells this form of a recipe from its others: an edition, or a change made for one meal.
    variant: str | None = None
    unweighed: tuple[Food, ...] = ()

    @classmethod
    def of(cls, recipe: Recipe, foods: Mapping[str, Food], variant: str | None = None) -> Self:
        amounts = tuple((foods[i.food_id], i.grams / recipe.servings) for i in recipe.ingredients)
        unweighed = tuple(foods[i] for i in recipe.may_contain)
        return cls(recipe, amounts, variant or recipe.edition_key, unweighed)

    @property
    def id(self) -> str:
        return self.recipe.id

    @property
    def key(self) -> str:
        return self.variant or self.recipe.id

    @property
    def modified(self) -> bool:
        """Whether an ingredient was left out or replaced for one meal."""
        return self.variant not in (None, self.recipe.edition_key)

    @property
    def name(self) -> str:
        return self.recipe.name

    @property
    def search_texts(self) -> list[str]:
        return [self.name, self.recipe.cuisine, *(food.name for food in self.foods)]

    @property
    def is_own(self) -> bool:
        return bool(self.recipe.edition)

    @property
    def is_main(self) -> bool:
        return "lunch" in self.recipe.slots or "dinner" in self.recipe.slots

    @property
    def no_cook(self) -> bool:
        return "no_cook" in self.recipe.tags

    @property
    def freezes(self) -> bool:
        return "freezable" in self.recipe.tags

    @property
    def made_fresh(self) -> bool:
        """Too quick to be worth making ahead: nobody eats a leftover smoothie or toastie."""
        recipe = self.recipe
        quick = recipe.minutes <= _MINUTES_TO_THROW_TOGETHER and "overnight" not in recipe.tags
        on_bread = "bread" in self.groups and recipe.minutes <= 2 * _MINUTES_TO_THROW_TOGETHER
        return (quick and not self.is_main) or (on_bread and recipe.keeps_days < MAX_KEEPS_DAYS)

    @cached_property
    def foods(self) -> tuple[Food, ...]:
        """All that may be in it. `amounts` has those that are weighed and bought."""
        return (*(food for food, _ in self.amounts), *self.unweighed)

    @cached_property
    def nutrients(self) -> Nutrients:
        """In one serving."""
        return nutrients_of(self.amounts)

    @cached_property
    def cost(self) -> float:
        """Of the grams in one serving, not of whole packs."""
        return sum(food.cost_of(grams) for food, grams in self.amounts)

    @cached_property
    def allergens(self) -> frozenset[Allergen]:
        return frozenset(allergen for food in self.foods for allergen in food.allergens)

    @cached_property
    def groups(self) -> frozenset[Group]:
        return frozenset(group for food in self.foods for group in food.groups)

    @cached_property
    def diets(self) -> tuple[Diet, ...]:
        return tuple(
            diet
            for diet in DIETS
            if (self._low_carb() if diet == "keto" else breach(diet, self.groups) is None)
            and (diet == "omnivore" or not self.recipe.unknown_lines)
        )

    @cached_property
    def main_protein(self) -> str:
        """What gives most of the protein, as a diner would name it: "chicken", "fish", "bean"."""
        food, _ = max(self.amounts, key=lambda amount: amount[0].per100g.protein * amount[1])
        for group in ("pork", "fish", "shellfish", "dairy", "egg", "bean"):
            if group in food.groups:
                return group
        if "soy" in food.allergens and "grain" not in food.groups:
            return "soy"
        return food.kinds[0] if food.kinds else food.id

    def _low_carb(self) -> bool:
        net = self.nutrients.net_carbs
        share_limit = self.nutrients.kcal * _KETO_ENERGY_SHARE / 4
        return net <= min(_KETO_NET_CARBS, max(_KETO_TRIVIAL_CARBS, share_limit))
