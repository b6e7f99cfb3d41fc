"""A person's own recipe as it is shown."""

from collections.abc import Iterable, Mapping
from typing import Literal, Self

from pydantic import Field

from platewise.domain.food.cards import IngredientLine, RecipeCard
from platewise.domain.food.diets import Diet
from platewise.domain.food.foods import ALLERGENS, Allergen, Food, Nutrients
from platewise.domain.food.lines import Line
from platewise.domain.food.own_recipes import Mention, Remark, Worked
from platewise.domain.food.recipes import Appliance, Course, Difficulty, Dish, Home, Tag
from platewise.domain.food.units import Units
from platewise.domain.food.written import StatedNutrition
from platewise.domain.model import Model

_INCOMPLETE = "Some lines are not understood, so it may have other allergens too."


class FoodName(Model):
    food_id: str
    name: str


def food_names(ids: Iterable[str], table: Mapping[str, Food]) -> tuple[FoodName, ...]:
    return tuple(FoodName(food_id=i, name=table[i].name) for i in ids if i in table)


class Reading(Model):
    """How the line at the same place in `lines` was read."""

    status: Literal["matched", "resolved", "unmatched", "heading"]
    food_id: str | None
    name: str | None
    grams: float | None
    problem: str | None
    suggestions: tuple[FoodName, ...]
    assumed: str | None = Field(default=None, description="What was taken for granted")
    unvetted: bool = Field(default=False, description="It may hide an allergen or any other food")

    @classmethod
    def of(cls, line: Line, worked: Worked) -> Self:
        food, understood = worked.table.get(line.food_id or ""), worked.understands(line)
        status: Literal["matched", "resolved", "unmatched", "heading"] = "matched"
        if line.kind != "ingredient":
            status = "heading"
        elif not understood:
            status = "unmatched"
        elif line.text in worked.own.written.resolutions:
            status = "resolved"
        return cls(
            status=status,
            assumed=line.assumed,
            unvetted=line.unvetted,
            food_id=food.id if food else None,
            name=food.name if food else None,
            grams=line.grams and round(line.grams, 2),
            problem=None if understood else line.problem or "Its food is no longer in the table.",
            suggestions=() if understood else food_names(line.suggestions, worked.table),
        )


def _allergens_by_words(worked: Worked) -> dict[str, tuple[Allergen, ...]]:
    held: dict[str, set[Allergen]] = {}
    for mention in worked.own.mentions:
        food = worked.table.get(mention.food_id)
        held.setdefault(mention.words, set()).update(food.allergens if food else ())
    return {words: tuple(a for a in ALLERGENS if a in found) for words, found in held.items()}


class OwnRecipeCard(Model):
    """A recipe's fields and more. A serving's figures are null until all of it is known."""

    id: str
    name: str
    cuisine: str
    meal_slots: tuple[Course, ...]
    servings: float | None
    difficulty: Difficulty
    minutes: int
    keeps_days: int
    tags: tuple[Tag, ...]
    portion_step: float
    base_kcal: float | None
    base_protein: float | None
    per_serving: Nutrients | None
    cost: float | None
    diet_tags: tuple[Diet, ...]
    allergens: tuple[Allergen, ...]
    allergen_advice: str
    steps: tuple[str, ...]
    ingredients: tuple[IngredientLine, ...]
    may_contain: tuple[str, ...]
    not_safe: tuple[str, ...] = ()
    needs: tuple[Appliance, ...] = ()
    familiar_in: tuple[Home, ...] = ()
    kid_friendly: bool = False

    own: Literal[True] = True
    lines: tuple[str, ...]
    readings: tuple[Reading, ...]
    unmatched: tuple[str, ...]
    plannable: bool
    why_not: tuple[Remark, ...]
    warnings: tuple[Remark, ...]
    mentions: tuple[Mention, ...]
    implied: dict[str, tuple[Allergen, ...]] = Field(
        default_factory=dict, description="By a mention's words"
    )
    other_foods: tuple[str, ...] = ()
    notes: tuple[str, ...] = ()
    not_in_it: tuple[str, ...]
    stated: StatedNutrition | None
    source_url: str | None
    servings_assumed: bool = False

    @classmethod
    def of(cls, worked: Worked, units: Units = "metric", servings: float | None = None) -> Self:
        own, written = worked.own, worked.own.written
        dish = Dish.of(worked.draft, worked.table)
        shown = dict(RecipeCard.of(dish, units, servings if worked.servings else None))
        if worked.serving is None:
            shown |= dict.fromkeys(("base_kcal", "base_protein", "per_serving", "cost"))
        if not worked.servings:
            shown["servings"] = None
        if worked.obstacles:
            shown["diet_tags"] = ()
        if worked.unmatched or worked.draft.unknown_lines:
            shown["allergen_advice"] = _INCOMPLETE
        return cls(
            **shown,
            lines=written.lines,
            readings=tuple(Reading.of(line, worked) for line in own.readings),
            unmatched=worked.unmatched,
            plannable=not worked.obstacles,
            why_not=worked.obstacles,
            warnings=tuple(worked.warnings()),
            mentions=own.mentions,
            implied=_allergens_by_words(worked),
            other_foods=own.other_foods,
            notes=written.notes,
            not_in_it=own.not_in_it,
            stated=written.stated,
            source_url=written.source_url,
            servings_assumed=bool(worked.servings and not written.servings),
        )
