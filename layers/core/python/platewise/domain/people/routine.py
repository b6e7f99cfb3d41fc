"""What is different about some days of a person's week, and the limits that hold on all."""

from collections.abc import Sequence
from typing import Annotated, Any, Literal, Self, get_args

from pydantic import BeforeValidator as Read
from pydantic import Field, model_validator

from platewise.domain.model import Model
from platewise.domain.people import fields
from platewise.domain.people.fields import ClockTime, Days, Flag, SlotName, Word
from platewise.domain.people.schedule import WEEKDAYS, Slot, Weekday
from platewise.domain.people.typed import choice, number, optional

RoutineKind = Literal["out", "skip", "fixed", "cook"]
MOST_RESERVED_KCAL = 4_000

_kind = choice(get_args(RoutineKind), {"out": "takeaway, takeout, eat out, away"})
Kcal = Annotated[int | None, Field(ge=0, le=MOST_RESERVED_KCAL), Read(optional(fields.kcal))]


class RoutineEntry(Model):
    """The fields are described in docs/reference/profile.md."""

    days: Annotated[Days, Field(min_length=1)] = WEEKDAYS
    slot: SlotName | None = None  # None is the whole day
    kind: Annotated[RoutineKind, Read(_kind)]
    recipe_id: Word | None = None
    kcal: Kcal = None
    time: ClockTime | None = None
    minutes: Annotated[int | None, Field(ge=0, le=240), Read(optional(fields.minutes))] = None
    same_dish: Flag = False

    @model_validator(mode="after")
    def _is_whole(self) -> Self:
        if self.kind == "fixed" and not self.recipe_id:
            raise ValueError("a fixed meal needs recipeId")
        if self.recipe_id and self.kind != "fixed":
            raise ValueError("recipeId goes only with a fixed meal")
        if self.slot is None and (self.kind in ("skip", "fixed") or self.time or self.same_dish):
            raise ValueError("it needs a slot, unless it is a day out or a day's cooking time")
        return self

    @property
    def is_left_to_them(self) -> bool:
        """A meal that is "out" every day is one that the person sees to themselves."""
        return self.kind == "out" and bool(self.slot) and len(self.days) == len(WEEKDAYS)

    def covers(self, day: Weekday, slot: Slot) -> bool:
        return day in self.days and self.slot in (None, slot)


def settling(routine: Sequence[RoutineEntry], day: Weekday, slot: Slot) -> RoutineEntry | None:
    """The entry that says what is eaten there, if any does. A later one overrules an earlier."""
    covering = (entry for entry in reversed(routine) if entry.covers(day, slot))
    return next((entry for entry in covering if entry.kind != "cook" or entry.same_dish), None)


def _target_days(value: Any) -> Any:
    one = value[0] if isinstance(value, list | tuple) and len(value) == 1 else value
    word = str(one).strip().lower().removesuffix("s").removesuffix(" day")
    if word in ("training", "rest"):
        return word
    if not (days := fields.weekdays(value)):
        raise ValueError('must be weekdays, "training" or "rest"')
    return days


class DayTarget(Model):
    days: Annotated[tuple[Weekday, ...] | Literal["training", "rest"], Read(_target_days)]
    kcal: Annotated[int | None, Field(ge=1, le=6000), Read(optional(fields.kcal))] = None
    carbs: Annotated[int | None, Field(ge=0, le=1000), Read(optional(fields.grams))] = None

    @model_validator(mode="after")
    def _sets_something(self) -> Self:
        if self.kcal is None and self.carbs is None:
            raise ValueError("it needs kcal or carbs")
        return self


class EatingLimits(Model):
    """Sodium and saturated fat are for a day."""

    sodium: Annotated[
        int | None, Field(ge=500, le=10_000), Read(optional(number("mg", thousands=True)))
    ] = None
    sat_fat: Annotated[float | None, Field(ge=3, le=200), Read(optional(fields.grams))] = None
    carbs_per_meal: Annotated[float | None, Field(ge=5, le=400), Read(optional(fields.grams))] = (
        None
    )
    kcal_per_meal: Annotated[int | None, Field(ge=100, le=3000), Read(optional(fields.kcal))] = None

    @property
    def a_day(self) -> dict[str, float]:
        """By the nutrient's name, as is `a_meal`."""
        return {n: most for n, most in (("sodium", self.sodium), ("sat_fat", self.sat_fat)) if most}

    @property
    def a_meal(self) -> dict[str, float]:
        pairs = (("carbs", self.carbs_per_meal), ("kcal", self.kcal_per_meal))
        return {name: most for name, most in pairs if most}


_AMOUNTS = {
    "sodium": "{:,.0f} mg of sodium",
    "sat_fat": "{:.0f} g of saturated fat",
    "carbs": "{:.0f} g of carbohydrate",
    "kcal": "{:,.0f} kcal",
}


def amount_of(nutrient: str, amount: float) -> str:
    return _AMOUNTS[nutrient].format(amount)


def limits_in_words(limits: EatingLimits) -> list[str]:
    spans = (("a day", limits.a_day), ("a meal", limits.a_meal))
    return [f"{amount_of(*limit)} {span}" for span, some in spans for limit in some.items()]
