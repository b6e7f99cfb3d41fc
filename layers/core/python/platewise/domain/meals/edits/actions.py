"""What a person can do to a plan."""

from typing import Annotated, Literal, Self

from pydantic import Field, model_validator
from pydantic.alias_generators import to_camel

from platewise.domain.limits import MESSAGE_CHARACTERS
from platewise.domain.model import Model
from platewise.domain.people.routine import MOST_RESERVED_KCAL

ActionType = Literal[
    "swap_meal", "modify_meal", "swap_day", "swap_week", "lock_meal", "unlock_meal", "skip_meal",
    "exchange", "undo", "freeform", "refit", "lift_wish", "eat_out", "set_guests", "refit_day",
]  # fmt: skip

_ON_A_MEAL = ("swap_meal", "modify_meal", "lock_meal", "unlock_meal", "skip_meal", "set_guests")
_ON_SEVERAL = ("lock_meal", "unlock_meal", "skip_meal", "eat_out", "set_guests")
_NEEDING_NO_REASON = (
    *_ON_SEVERAL,
    "exchange",
    "undo",
    "refit",
    "lift_wish",
    "set_guests",
    "refit_day",
)


class ActionContext(Model):
    type: ActionType
    plan_day_id: str | None = Field(default=None, max_length=80)
    plan_meal_id: str | None = Field(default=None, max_length=80)
    recipe_id: str | None = Field(default=None, max_length=200)
    portion_multiplier: float | None = None
    with_id: str | None = Field(default=None, max_length=80)  # an exchange's other meal or day
    wish: str | None = Field(
        default=None, max_length=80, description="A food, a diet, budget or all"
    )
    # More meals to lock, unlock, skip or eat out in the same change.
    also_meal_ids: tuple[Annotated[str, Field(max_length=80)], ...] = Field(
        default=(), max_length=42
    )
    kcal: float | None = Field(
        default=None, ge=0, le=MOST_RESERVED_KCAL, description="To reserve for a meal or day out"
    )
    servings: float | None = Field(default=None, ge=0, le=40, description="For the guests")
    absent: float | None = Field(
        default=None, ge=0, le=40, description="With set_guests: servings of those who are away"
    )

    @model_validator(mode="after")
    def _names_its_target(self) -> Self:
        if self.type in _ON_A_MEAL and not self.plan_meal_id:
            raise ValueError(f"{self.type} needs planMealId")
        if self.type == "swap_day" and not (self.plan_day_id or self.plan_meal_id):
            raise ValueError("swap_day needs planDayId")
        if self.type == "eat_out" and not (self.plan_day_id or self.plan_meal_id):
            raise ValueError("eat_out needs planMealId or planDayId")
        if self.kcal is not None and self.type != "eat_out":
            raise ValueError("kcal goes only with eat_out")
        if (self.servings is None) == (self.type == "set_guests"):
            raise ValueError("set_guests needs servings, which goes with no other type")
        if self.absent is not None and self.type != "set_guests":
            raise ValueError("absent goes only with set_guests")
        if self.type == "exchange" and not (
            self.with_id and (self.plan_meal_id or self.plan_day_id)
        ):
            raise ValueError("exchange needs planMealId or planDayId, and withId")
        if self.with_id is not None and self.type != "exchange":
            raise ValueError("withId goes only with exchange")
        if bool(self.wish) != (self.type == "lift_wish"):
            raise ValueError("lift_wish needs wish, which goes with no other type")
        if self.also_meal_ids and self.type not in _ON_SEVERAL:
            raise ValueError(
                "alsoMealIds goes only with lock_meal, unlock_meal, skip_meal, eat_out or "
                "set_guests"
            )
        for name in ("recipe_id", "portion_multiplier"):
            if getattr(self, name) is not None and self.type not in ("swap_meal", "modify_meal"):
                raise ValueError(f"{to_camel(name)} goes only with swap_meal or modify_meal")
        return self

    @property
    def is_choice(self) -> bool:
        """Whether it says exactly what to do, so that neither agent has anything to decide."""
        chosen = self.recipe_id is not None or self.portion_multiplier is not None
        return chosen or self.type in _NEEDING_NO_REASON


class ActionRequest(Model):
    action_context: ActionContext
    reason_text: str | None = Field(default=None, max_length=MESSAGE_CHARACTERS)
    expected_version: int | None = None

    @property
    def text(self) -> str:
        return (self.reason_text or "").strip()

    @model_validator(mode="after")
    def _says_what_to_do(self) -> Self:
        context = self.action_context
        if context.type == "freeform" and not self.text:
            raise ValueError("freeform needs reasonText")
        if context.type == "modify_meal" and not (self.text or context.is_choice):
            raise ValueError("modify_meal needs portionMultiplier or reasonText")
        return self
