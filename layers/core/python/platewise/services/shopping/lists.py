"""A plan's shopping list and its ticks."""

from collections.abc import Mapping, Sequence
from contextlib import suppress

from pydantic import Field

from platewise.domain.errors import NotFoundError
from platewise.domain.meals.shopping import ShoppingItem, ShoppingList, shopping_list, with_ticks
from platewise.domain.model import Model
from platewise.ports.store import Kind, Put, StaleWriteError, revision_of
from platewise.services.context import Context
from platewise.services.food.pantry import PANTRY
from platewise.services.meals.gate import gated_plan, plan_exists
from platewise.services.records import change


class BuiltList(Model):
    shopping: ShoppingList
    # The plan's version and the revisions of the gate and the pantry that it was built from.
    built_from: tuple[int, str, str]


class Ticks(Model):
    grams: dict[str, float] = Field(default_factory=dict)


LISTS = Kind("LIST", BuiltList)
TICKS = Kind("TICKS", Ticks)


def get_shopping_list(ctx: Context, user_id: str, plan_id: str) -> ShoppingList:
    """The list for the plan as it is now, built again if anything that it rests on has changed."""
    gate, plan = gated_plan(ctx, user_id, plan_id)
    profile, pantry = gate.person.value.profile, ctx.store.get(user_id, PANTRY)
    sources = (plan.version, gate.revision, revision_of(pantry))
    built = ctx.store.get(user_id, LISTS, plan_id)
    if built and built.value.built_from == sources:
        shopping = built.value.shopping
    else:
        prices = profile.prices
        foods = {i: f.priced_at(prices[i]) if i in prices else f for i, f in plan.foods.items()}
        held = pantry.value.grams if pantry else {}
        shopping = shopping_list(plan.but(foods=foods), held, profile.units, profile.currency)
        with suppress(StaleWriteError):  # the account has gone
            ctx.store.commit(
                user_id,
                Put(LISTS, plan_id, BuiltList(shopping=shopping, built_from=sources)),
                plan_exists(plan_id),
            )
    return with_ticks(shopping, ticks_of(ctx, user_id, plan_id), profile.units)


def tick_item(
    ctx: Context, user_id: str, plan_id: str, item_id: str, checked: bool
) -> ShoppingItem:
    items = get_shopping_list(ctx, user_id, plan_id).items
    item = next((item for item in items if item.id == item_id), None)
    if item is None:
        raise NotFoundError("item_not_found", "This shopping list has no item with that id.")
    tick_items(ctx, user_id, plan_id, [item], checked)
    return item.but(checked=checked, still_to_buy_grams=0, still_to_buy=None)


def tick_items(
    ctx: Context, user_id: str, plan_id: str, items: Sequence[ShoppingItem], checked: bool
) -> None:
    set_ticks(ctx, user_id, plan_id, {i.food_id: i.buy_grams if checked else None for i in items})


def ticks_of(ctx: Context, user_id: str, plan_id: str) -> dict[str, float]:
    stored = ctx.store.get(user_id, TICKS, plan_id)
    return stored.value.grams if stored else {}


def set_ticks(ctx: Context, user_id: str, plan_id: str, bought: Mapping[str, float | None]) -> None:
    """The grams bought of each food; None takes its tick away."""

    def ticked(ticks: Ticks | None) -> Ticks:
        grams = {**(ticks.grams if ticks else {}), **bought}
        return Ticks(grams={food: amount for food, amount in grams.items() if amount is not None})

    change(ctx, user_id, TICKS, plan_id, ticked, plan_exists(plan_id))
