"""Foods and recipes as they are shown."""

import re
from typing import Self

from pydantic import Field

from platewise.domain.food.diets import Diet
from platewise.domain.food.foods import ALLERGENS, Aisle, Allergen, Food, Group, Nutrients, Pack
from platewise.domain.food.recipes import Appliance, Course, Difficulty, Dish, Home, Tag
from platewise.domain.food.units import Units, kitchen_amount, with_name
from platewise.domain.model import Model

LABEL_ADVICE = "Allergens are those of the listed ingredients. Brands vary, so check labels."


class FoodCard(Model):
    id: str
    name: str
    uk_name: str
    ndb_no: str | None
    source: str
    state: str
    per100g: Nutrients = Field(alias="per100g")
    measures: dict[str, float]
    allergens: tuple[Allergen, ...]
    groups: tuple[Group, ...]
    aisle: Aisle
    staple: bool
    pack: Pack
    price_basis: str
    keeps_days: int

    @classmethod
    def of(cls, food: Food) -> Self:
        same = {name: getattr(food, name) for name in cls.model_fields if hasattr(food, name)}
        source = food.source or "USDA Standard Reference 28"
        names = {"name": food.label, "uk_name": food.local_name or food.uk or food.name}
        return cls(**same | names | {"ndb_no": food.ndb, "source": source})


class IngredientLine(Model):
    food_id: str
    name: str
    grams: float
    display: str
    amount: str
    note: str


class RecipeCard(Model):
    """`grams` are for all the servings; `base_kcal`, `base_protein` and `cost` are for one."""

    id: str
    name: str
    cuisine: str
    meal_slots: tuple[Course, ...]
    servings: float
    difficulty: Difficulty
    minutes: int
    keeps_days: int
    tags: tuple[Tag, ...]
    portion_step: float
    base_kcal: float
    base_protein: float
    per_serving: Nutrients
    cost: float
    diet_tags: tuple[Diet, ...]
    allergens: tuple[Allergen, ...]
    allergen_advice: str = LABEL_ADVICE
    steps: tuple[str, ...]
    ingredients: tuple[IngredientLine, ...]
    may_contain: tuple[str, ...] = ()  # foods with no weight, by name
    not_safe: tuple[str, ...] = Field(default=(), description="Why it is not safe for this user")
    needs: tuple[Appliance, ...] = ()
    familiar_in: tuple[Home, ...] = ()
    kid_friendly: bool = False

    @classmethod
    def of(cls, dish: Dish, units: Units = "metric", servings: float | None = None) -> Self:
        recipe = dish.recipe
        servings = servings or recipe.servings
        nutrients = Nutrients(**{name: round(value, 1) for name, value in dish.nutrients})
        lines = (
            _line(food, grams * servings, ingredient.note, units)
            for (food, grams), ingredient in zip(dish.amounts, recipe.ingredients, strict=True)
        )
        return cls(
            id=recipe.id,
            name=recipe.name,
            cuisine=recipe.cuisine,
            meal_slots=recipe.slots,
            servings=servings,
            difficulty=recipe.difficulty,
            minutes=recipe.minutes,
            keeps_days=recipe.keeps_days,
            tags=recipe.tags,
            needs=recipe.needs,
            familiar_in=recipe.familiar_in,
            kid_friendly=recipe.kid_friendly,
            portion_step=recipe.portion_step,
            base_kcal=nutrients.kcal,
            base_protein=nutrients.protein,
            per_serving=nutrients,
            cost=round(dish.cost, 2),
            diet_tags=dish.diets,
            allergens=tuple(allergen for allergen in ALLERGENS if allergen in dish.allergens),
            steps=recipe.steps,
            ingredients=tuple(lines),
            may_contain=tuple(food.label for food in dish.unweighed),
        )


def _line(food: Food, grams: float, note: str, units: Units) -> IngredientLine:
    amount = kitchen_amount(food, grams, units)
    # "240 g drained canned beans" has said it already.
    how = re.sub(r"^(well )?drained( and |, |$)", "", note) if amount.endswith("drained") else note
    return IngredientLine(
        food_id=food.id,
        name=food.label,
        grams=round(grams, 2),
        display=with_name(amount, food) + (f", {how}" if how else ""),
        amount=amount,
        note=note,
    )
