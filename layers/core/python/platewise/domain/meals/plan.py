"""A week of meals, as it is stored and as it is shown."""

import datetime as dt
from collections.abc import Iterable, Iterator
from typing import Literal, Self

from pydantic import Field

from platewise.domain.errors import NotFoundError
from platewise.domain.food.foods import Food
from platewise.domain.food.recipes import Dish, Recipe
from platewise.domain.model import Model
from platewise.domain.people.routine import RoutineEntry
from platewise.domain.people.schedule import Slot
from platewise.domain.people.targets import Targets

Status = Literal["active", "draft", "archived"]
# A slot is `not_planned` before the day from which its week was planned.
GapReason = Literal["skipped", "nothing_fits", "not_planned", "out"]

MIN_PORTION = 0.5
MAX_PORTION = 2.5
PORTION_STEP = 0.25
# A day is on target within this share of its calories, with this share of its protein.
KCAL_TOLERANCE = 0.03
PROTEIN_SHARE_NEEDED = 0.95


class Totals(Model):
    kcal: float = 0
    protein: float = 0
    carbs: float = 0
    fat: float = 0
    fiber: float = 0
    sodium: float = 0
    cost: float = 0

    @classmethod
    def _rounded(cls, values: dict[str, float]) -> Self:
        return cls(**{k: round(v, 2 if k == "cost" else 1) for k, v in values.items()})

    @classmethod
    def of(cls, dish: Dish, portion: float, servings: float) -> Self:
        """The nutrients of the user's own portion, and the cost of all servings."""
        names = (name for name in cls.model_fields if name != "cost")
        eaten = {name: getattr(dish.nutrients, name) * portion for name in names}
        return cls._rounded(eaten | {"cost": dish.cost * servings})

    @classmethod
    def added(cls, parts: Iterable["Totals"]) -> Self:
        rows = list(parts)
        return cls._rounded({k: sum(getattr(row, k) for row in rows) for k in cls.model_fields})


class Note(Model):
    code: str
    text: str


class Meal(Model):
    id: str
    meal_slot: Slot
    recipe_id: str
    name: str
    portion_multiplier: float
    servings: float
    leftover_of: str | None = None
    locked: bool = False
    totals: Totals
    minutes: int
    no_cook: bool
    modified: bool = False  # an ingredient was left out or replaced for this meal
    # For a modified meal or an own recipe: the key of that form in the plan's own recipes.
    variant: str | None = None
    picked: bool = False  # the person chose it, so it need not be a recipe for this course
    fixed: bool = False  # by the routine: only a change that names it moves it
    frozen: bool = False  # a leftover that would not keep so long in the fridge
    guests: float = 0  # of `servings`; negative where people at home are away

    @property
    def dish_key(self) -> str:
        return self.variant or self.recipe_id


class EmptySlot(Model):
    """A slot with no meal. It keeps the meal's id, so that it can be filled again."""

    id: str
    meal_slot: Slot
    reason: GapReason
    # What the rest of the day is planned around. With None, it need only reach the floor.
    kcal: float | None = None


class Day(Model):
    id: str
    day_index: int
    date: dt.date
    totals: Totals
    meals: tuple[Meal, ...]
    empty_slots: tuple[EmptySlot, ...] = ()
    targets: Targets | None = None  # always there as it is shown

    @property
    def reserved(self) -> float:
        """Calories, for the meals that are eaten out."""
        return sum(gap.kcal or 0 for gap in self.empty_slots)

    @property
    def holes(self) -> list[EmptySlot]:
        """The empty slots that the day's other meals do not make up for."""
        return [gap for gap in self.empty_slots if gap.kcal is None]

    @property
    def is_planned(self) -> bool:
        return bool(self.meals) or any(gap.reason != "not_planned" for gap in self.empty_slots)


class WeekWishes(Model):
    """What holds for one week, through every later change to it."""

    avoid_ingredients: tuple[str, ...] = ()
    diet_type: str | None = None
    budget: float | None = None
    ordinary_protein: bool = False  # 0.8 g a kg, to save money


class Batch(Model):
    """What was cooked at a meal that has gone by, whatever has since become of its leftovers."""

    dish_key: str
    servings: float


class WeeklyPlan(Model):
    id: str
    user_id: str
    week_start_date: dt.date
    status: Status
    version: int
    targets: Targets
    totals: Totals
    planned_by: str
    notes: tuple[Note, ...] = ()
    days: tuple[Day, ...]
    meal_slots: tuple[Slot, ...]
    seed: int
    wishes: WeekWishes = WeekWishes()
    can_undo: bool | None = None  # always there as it is shown

    @property
    def planned_days(self) -> list[Day]:
        return [day for day in self.days if day.is_planned]

    @property
    def first_planned_date(self) -> dt.date:
        return next((day.date for day in self.planned_days), self.week_start_date)

    def meals(self) -> Iterator[tuple[Day, Meal]]:
        return ((day, meal) for day in self.days for meal in day.meals)

    def find(self, meal_id: str) -> tuple[Day, Meal]:
        for day, meal in self.meals():
            if meal.id == meal_id:
                return day, meal
        raise NotFoundError("meal_not_found", "This plan has no meal with that id.")

    def servings_cooked(self, meal: Meal) -> float:
        """Servings made at this meal: its own and its leftovers'."""
        return meal.servings + sum(m.servings for _, m in self.meals() if m.leftover_of == meal.id)


class Plan(WeeklyPlan):
    """With its own recipes and foods, so that it reads the same after the catalogue changes."""

    recipes: dict[str, Recipe] = Field(default_factory=dict)
    foods: dict[str, Food] = Field(default_factory=dict)
    cooked: dict[str, Batch] = Field(default_factory=dict)  # by meal id
    # By day id: the targets of days that had gone by when the plan's were changed.
    earlier_targets: dict[str, Targets] = Field(default_factory=dict)
    day_targets: dict[str, Targets] = Field(default_factory=dict)  # by day id, where they differ
    guests: dict[str, float] = Field(default_factory=dict)  # servings, by meal id
    routine: tuple[RoutineEntry, ...] = ()  # that it was planned by
    usual_slots: tuple[Slot, ...] = ()  # the profile's then, whatever this week was given

    def batch_at(self, meal: Meal) -> Batch | None:
        batch = self.cooked.get(meal.id)
        return batch if batch and batch.dish_key == meal.dish_key and not meal.leftover_of else None

    def servings_cooked(self, meal: Meal) -> float:
        batch = self.batch_at(meal)
        return max(super().servings_cooked(meal), batch.servings if batch else 0)

    def targets_on(self, day: Day) -> Targets:
        return self.earlier_targets.get(day.id) or self.day_targets.get(day.id, self.targets)

    def aim_on(self, day: Day) -> Targets:
        return less(self.targets_on(day), day.reserved)

    def dish(self, meal: Meal) -> Dish:
        return Dish.of(self.recipes[meal.variant or meal.recipe_id], self.foods, meal.variant)

    def shown(self) -> WeeklyPlan:
        fields = {name: getattr(self, name) for name in WeeklyPlan.model_fields}
        fields["days"] = tuple(day.but(targets=self.targets_on(day)) for day in self.days)
        fields["can_undo"] = self.version > 1 if self.can_undo is None else self.can_undo
        return WeeklyPlan(**fields)


def less(targets: Targets, reserved: float) -> Targets:
    """What is left for the planned meals. A meal out is taken to bring its share of the rest."""
    if not reserved:
        return targets
    share = max(0.0, 1 - reserved / targets.kcal)
    return Targets(**{name: max(1, round(share * value)) for name, value in targets})


def meal_id(date: dt.date, slot: Slot) -> str:
    """A meal's id is its place in the week, so no edit changes it."""
    return f"{date.isoformat()}-{slot}"
