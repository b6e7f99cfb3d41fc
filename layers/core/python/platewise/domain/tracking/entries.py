"""Log entries, as they are asked for and as they are kept."""

import datetime as dt
from typing import Annotated, Any, Literal, Self

from pydantic import BeforeValidator as Read
from pydantic import Field, model_validator
from pydantic.alias_generators import to_camel

from platewise.domain.limits import MESSAGE_CHARACTERS
from platewise.domain.meals.plan import Totals
from platewise.domain.model import Model
from platewise.domain.people import typed
from platewise.domain.people.profile import SlotName, WeightKg
from platewise.domain.text import listed
from platewise.domain.tracking.measurements import Measure
from platewise.domain.tracking.nutrients import Known
from platewise.domain.training.sessions import LoggedSet

EntryKind = Literal["food", "water", "weight", "workout", "measurement"]
Date = Annotated[dt.date, Field(ge=dt.date(2000, 1, 1), le=dt.date(2199, 12, 31))]
Name = Annotated[str, Field(min_length=1, max_length=200)]
Grams = Annotated[float, Field(ge=0, le=2_000), Read(typed.number("g|grams?"))]
Kcal = Annotated[
    float, Field(ge=0, le=15_000), Read(typed.number("k?cals?|calories", thousands=True))
]

ENTRIES_A_DAY = 200
MOST_EXERCISES, MOST_SETS = 20, 30  # in a workout, and of each
MACROS = ("protein", "carbs", "fat")
# The ways to say what was eaten, each with the fields that go with it.
FOOD_SOURCES = {
    "meal_id": ("plan_id", "portion_multiplier", "again"),
    "recipe_id": ("portion_multiplier",),
    "saved_meal_id": ("portion_multiplier",),
    "food_id": ("grams", "amount", "unit"),
    "kcal": MACROS,
    "meal_slot": ("plan_id", "portion_multiplier", "again"),
}
_FIELDS: dict[EntryKind, tuple[str, ...]] = {
    "food": ("name", "partial", "meal_slot"),
    "water": ("ml",),
    "weight": ("weight_kg",),
    "workout": ("name", "exercises", "minutes", "distance_km"),
    "measurement": ("measure", "value", "unit"),
}


class Performed(Model):
    """`sets` is a list, or a count with one `reps` and `loadKg` for all."""

    id: Name
    name: Name | None = None
    sets: tuple[LoggedSet, ...] = Field(min_length=1, max_length=MOST_SETS)

    @model_validator(mode="before")
    @classmethod
    def _from_a_count(cls, data: Any) -> Any:
        if not isinstance(data, dict):
            return data
        data = dict(data)
        for other in ("exerciseId", "exercise_id"):
            if other in data and "id" not in data:
                data["id"] = data.pop(other)
        if "name" in data:
            data.setdefault("id", data["name"])
        if type(count := data.get("sets", 1)) is int:
            if not 1 <= count <= 30:
                raise ValueError("sets must be from 1 to 30")
            one = {key: data.pop(key) for key in ("reps", "loadKg", "load_kg") if key in data}
            data["sets"] = [one] * count
        return data


class LogRequest(Model):
    """The fields are described in docs/reference/tracking.md."""

    kind: EntryKind
    date: Date | None = None
    note: str | None = Field(default=None, max_length=MESSAGE_CHARACTERS)
    name: Name | None = None
    weight_kg: WeightKg | None = None
    ml: Annotated[float, Field(gt=0, le=10_000), Read(typed.number("ml"))] | None = None
    kcal: Kcal | None = None
    protein: Grams | None = None
    carbs: Grams | None = None
    fat: Grams | None = None
    food_id: Name | None = None
    grams: float | None = Field(default=None, gt=0, le=5_000)
    amount: float | None = Field(default=None, gt=0, le=5_000)
    unit: Name | None = None
    recipe_id: Name | None = None
    plan_id: Name | None = None
    meal_id: Name | None = None
    meal_slot: SlotName | None = None
    portion_multiplier: float | None = Field(default=None, gt=0, le=20)
    again: bool = False
    partial: bool = False
    exercises: tuple[Performed, ...] | None = Field(default=None, max_length=MOST_EXERCISES)
    minutes: int | None = Field(default=None, ge=1, le=1_440)
    saved_meal_id: Name | None = None
    measure: Measure | None = None
    value: float | Annotated[str, Field(max_length=20)] | None = None
    distance_km: float | None = Field(default=None, gt=0, le=1_000)

    @property
    def source(self) -> str | None:
        return next((name for name in FOOD_SOURCES if getattr(self, name) is not None), None)

    @model_validator(mode="after")
    def _fits_its_kind(self) -> Self:
        allowed = {"kind", "date", "note", *_FIELDS[self.kind]}
        what = f"a {self.kind} entry"
        if self.kind == "food":
            if self.source is None:
                raise ValueError(f"{what} needs {listed(map(to_camel, FOOD_SOURCES), 'or')}")
            allowed |= {self.source, *FOOD_SOURCES[self.source]}
            what += f" given by {to_camel(self.source)}"
            by_measure = self.amount is not None or self.unit is not None
            if self.food_id and (self.grams is not None) == by_measure:
                raise ValueError(f"{what} needs either grams, or amount and unit")
        elif self.kind != "workout" and getattr(self, _FIELDS[self.kind][0]) is None:
            raise ValueError(f"{what} needs {to_camel(_FIELDS[self.kind][0])}")
        if self.kind == "measurement" and self.value is None:
            raise ValueError(f"{what} needs value")
        given = {name for name, value in self if value is not None and value is not False}
        if stray := sorted(given - allowed):
            raise ValueError(f"{what} does not take {listed(map(to_camel, stray), 'or')}")
        return self


class Entry(LogRequest):
    """What was asked for, with the figures that follow from it."""

    id: str
    date: Date
    logged_at: dt.datetime
    totals: Totals | None = None
    dish_id: str | None = None  # of a planned meal: the recipe that it then had
    nutrients: Known | None = None

    @model_validator(mode="after")
    def _fits_its_kind(self) -> Self:
        return self

    @property
    def known(self) -> Known:
        """Of an entry that was given by its figures, at most the protein."""
        protein = {} if self.protein is None else {"protein": self.protein}
        return self.nutrients or Known(amounts=protein)

    def as_request(self) -> dict[str, Any]:
        """The fields that would log this again."""
        names = {"kind", "date", "note", *_FIELDS[self.kind]}
        if self.source:
            names |= {self.source, *FOOD_SOURCES[self.source]}
        if self.amount is not None:
            names.discard("grams")
        return self.model_dump(mode="json", include=names, exclude_none=True)


class DayLog(Model):
    """One day's entries, oldest first. What was not logged is None, never zero."""

    date: dt.date
    entries: tuple[Entry, ...] = ()

    def of_kind(self, kind: EntryKind) -> list[Entry]:
        return [entry for entry in self.entries if entry.kind == kind]

    @property
    def eaten(self) -> Totals | None:
        parts = [entry.totals for entry in self.entries if entry.totals]
        return Totals.added(parts) if parts else None

    @property
    def water_ml(self) -> float | None:
        return sum(entry.ml or 0 for entry in self.entries) or None

    @property
    def weight_kg(self) -> float | None:
        """The last reading, since a second one usually puts the first right."""
        return next((e.weight_kg for e in reversed(self.entries) if e.weight_kg), None)

    @property
    def partial(self) -> bool:
        return any(entry.partial for entry in self.entries)
