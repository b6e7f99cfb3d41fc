"""What a person wants changed, as the Review agent hands it to the Coach."""

from typing import Literal

from pydantic import Field

from platewise.domain.model import Model

Level = Literal["week", "day", "meal"]
Edit = Literal["swap_meal", "swap_day", "swap_week", "modify_meal"]


class Substitution(Model):
    from_: str = Field(alias="from")
    to: str


class Wishes(Model):
    """Foods are singular US names; allergens are terms as a profile stores them."""

    prefer_cheaper: bool = False
    prefer_higher_protein: bool = False
    make_healthier: bool = False
    prefer_lower_carb: bool = False
    prefer_quicker: bool = False
    keep_calories_similar: bool = True
    calorie_direction: Literal["lower", "higher"] | None = None
    avoid_ingredients: tuple[str, ...] = ()
    substitutions: tuple[Substitution, ...] = ()
    allergens: tuple[str, ...] = ()
    remember: bool = False  # the dislike is lasting, not just for this meal
    include_ingredients: tuple[str, ...] = ()  # "something with salmon"
    diet_type: str | None = None  # "make it vegetarian", for this change only
    max_minutes: int | None = None
    portion_multiplier: float | None = None
    budget: float | None = Field(default=None, gt=0, le=1e7)  # for the week's checkout


class TargetIds(Model):
    weekly_plan_id: str
    plan_day_id: str | None = None
    plan_meal_id: str | None = None
    plan_meal_ids: tuple[str, ...] = ()  # narrows the week to these meals: "all dinners"


class ReviewInstruction(Model):
    target_level: Level
    action: Edit
    target_ids: TargetIds
    params: Wishes
