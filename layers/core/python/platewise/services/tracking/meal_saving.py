"""Make a saved meal from foods or from log entries."""

from collections.abc import Sequence
from typing import Annotated, Any, Self

from pydantic import BeforeValidator as Read
from pydantic import Field, StringConstraints, model_validator

from platewise.domain.errors import InvalidError
from platewise.domain.meals.plan import Totals
from platewise.domain.model import Model
from platewise.domain.tracking.entries import Entry, LogRequest, Name
from platewise.domain.tracking.nutrients import Known
from platewise.services.context import Context
from platewise.services.people.profiles import profile_of
from platewise.services.tracking.log import get_entry
from platewise.services.tracking.log_entries import entry_for
from platewise.services.tracking.saved_meals import SavedItem, SavedMeal, replace_saved_meal

_MOST_ITEMS = 20
_MOST_KCAL = 15_000


def _of_food(item: Any) -> Any:
    return {"kind": "food"} | item if isinstance(item, dict) else item


class NewMeal(Model):
    name: Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=80)]
    items: tuple[Annotated[LogRequest, Read(_of_food)], ...] = Field(
        default=(), max_length=_MOST_ITEMS, description="Each as for POST /log"
    )
    entry_ids: tuple[Name, ...] = Field(default=(), max_length=_MOST_ITEMS)

    @model_validator(mode="after")
    def _has_food(self) -> Self:
        if not (self.items or self.entry_ids):
            raise ValueError("a saved meal needs items or entryIds")
        return self


def meal_of(meal_id: str, name: str, entries: Sequence[Entry]) -> SavedMeal:
    if any(entry.kind != "food" for entry in entries):
        raise InvalidError("invalid_field", "items: a saved meal holds only food.")
    totals = Totals.added(entry.totals for entry in entries if entry.totals)
    if totals.kcal > _MOST_KCAL:
        raise InvalidError("invalid_field", "That is more than one entry can hold.")
    return SavedMeal(
        id=meal_id,
        name=name,
        items=[
            SavedItem(name=(e.name or "food")[:80], grams=e.grams, kcal=e.kcal or 0)
            for e in entries
        ],
        totals=totals,
        nutrients=Known.of((entry.kcal or 0, entry.known) for entry in entries),
    )


def save_meal(ctx: Context, user_id: str, new: NewMeal) -> SavedMeal:
    profile, meal_id = profile_of(ctx, user_id), ctx.id_for_request()
    entries = [get_entry(ctx, user_id, entry_id) for entry_id in new.entry_ids]
    entries += [entry_for(ctx, user_id, profile, item, meal_id) for item in new.items]
    meal = meal_of(meal_id, new.name, entries)
    replace_saved_meal(ctx, user_id, None, meal)
    return meal
