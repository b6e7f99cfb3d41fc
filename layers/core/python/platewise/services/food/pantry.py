"""What a person already has at home."""

from pydantic import Field

from platewise.domain.errors import NotFoundError
from platewise.domain.model import Model
from platewise.ports.store import Kind
from platewise.services.context import Context
from platewise.services.food.catalogue import catalogue_of
from platewise.services.records import Listing, Paging, change


class Pantry(Model):
    grams: dict[str, float] = Field(default_factory=dict)


class PantryItem(Model):
    food_id: str
    name: str
    grams: float


PANTRY = Kind("PANTRY", Pantry)


def pantry_of(ctx: Context, user_id: str) -> dict[str, float]:
    stored = ctx.store.get(user_id, PANTRY)
    return stored.value.grams if stored else {}


def list_pantry(ctx: Context, user_id: str, paging: Paging) -> Listing[PantryItem]:
    foods = catalogue_of(ctx, user_id).foods
    rest = [
        PantryItem(food_id=food_id, name=foods[food_id].name, grams=grams)
        for food_id, grams in sorted(pantry_of(ctx, user_id).items())
        if food_id in foods and food_id > (paging.cursor or "")
    ]
    page = rest[: paging.limit]
    return Listing(items=page, next_cursor=page[-1].food_id if len(rest) > len(page) else None)


def set_pantry(ctx: Context, user_id: str, food_id: str, grams: float) -> PantryItem:
    """Zero grams takes the food out."""
    food = catalogue_of(ctx, user_id).foods.get(food_id)
    if food is None:
        raise NotFoundError("food_not_found", "There is no food with that id.")

    def stocked(pantry: Pantry | None) -> Pantry:
        held = (pantry.grams if pantry else {}) | {food_id: grams}
        return Pantry(grams={key: amount for key, amount in held.items() if amount > 0})

    change(ctx, user_id, PANTRY, "", stocked)
    return PantryItem(food_id=food_id, name=food.name, grams=grams)
