"""What a person has said that they have at home."""

import datetime as dt
from collections.abc import Sequence

from pydantic import Field

from platewise.domain.meals.carryover import Count
from platewise.domain.model import Model
from platewise.ports.store import Kind
from platewise.services.context import Context
from platewise.services.records import change

_COUNTS_KEPT = 4
_UNDATED = dt.datetime.min.replace(tzinfo=dt.UTC)


class Pantry(Model):
    grams: dict[str, float] = Field(default_factory=dict)  # as last set
    counts: dict[str, tuple[Count, ...]] = Field(default_factory=dict)  # oldest first

    def counts_of(self, food_id: str) -> tuple[Count, ...]:
        """The first release stored no dates, so its amounts count from the earliest week."""
        grams = self.grams.get(food_id)
        undated = (Count(grams=grams, at=_UNDATED, on=dt.date.min),) if grams else ()
        return self.counts.get(food_id, undated)


PANTRY = Kind("PANTRY", Pantry)


def stored_pantry(ctx: Context, user_id: str) -> Pantry:
    stored = ctx.store.get(user_id, PANTRY)
    return stored.value if stored else Pantry()


def pantry_of(ctx: Context, user_id: str) -> dict[str, float]:
    return stored_pantry(ctx, user_id).grams


def add_count(ctx: Context, user_id: str, food_id: str, count: Count) -> None:
    """It takes the place of any that were set for its own day or a later one."""

    def counted(pantry: Pantry | None) -> Pantry:
        pantry = pantry or Pantry()
        earlier = (one for one in pantry.counts_of(food_id) if one.on < count.on)
        return _with_counts(pantry, food_id, [*earlier, count][-_COUNTS_KEPT:])

    change(ctx, user_id, PANTRY, "", counted)


def restore_counts(ctx: Context, user_id: str, food_id: str, counts: Sequence[Count]) -> None:
    change(ctx, user_id, PANTRY, "", lambda was: _with_counts(was or Pantry(), food_id, counts))


def _with_counts(pantry: Pantry, food_id: str, counts: Sequence[Count]) -> Pantry:
    held = pantry.grams | {food_id: counts[-1].grams if counts else 0}
    return Pantry(
        grams={key: amount for key, amount in held.items() if amount > 0},
        counts=pantry.counts | {food_id: tuple(counts)},
    )
