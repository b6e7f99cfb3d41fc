"""A plan's shopping list and its ticks."""

from collections.abc import Mapping, Sequence
from contextlib import suppress

from pydantic import Field

from platewise.domain.errors import NotFoundError
from platewise.domain.meals.shopping import ShoppingItem, ShoppingList, shopping_list, with_ticks
from platewise.domain.model import Model
from platewise.ports.store import PRESENT, Check, Kind, Put, StaleWriteError, revision_of
from platewise.services.context import Context
from platewise.services.food.pantry import PANTRY
from platewise.services.meals.plans import PLANS, stored_plan
from platewise.services.people.profiles import person_of
from platewise.services.records import change


class BuiltList(Model):
    shopping: ShoppingList
    # The plan's version and the revisions of the profile and pantry that it was built from.
    built_from: tuple[int, str, str]


class Ticks(Model):
    grams: dict[str, float] = Field(default_factory=dict)


LISTS = Kind("LIST", BuiltList)
TICKS = Kind("TICKS", Ticks)


def get_shopping_list(ctx: Context, user_id: str, plan_id: str) -> ShoppingList:
    """The list for the plan as it is now, built again if anything that it rests on has changed."""
    stored = stored_plan(ctx, user_id, plan_id)
    person, pantry = person_of(ctx, user_id), ctx.store.get(user_id, PANTRY)
    plan, profile = stored.value, person.value.profile
    sources = (plan.version, person.revision, revision_of(pantry))
    built = ctx.store.get(user_id, LISTS, plan_id)
    if built and built.value.built_from == sources:
        shopping = built.value.shopping
    else:
        prices = profile.prices
        foods = {i: f.priced_at(prices[i]) if i in prices else f for i, f in plan.foods.items()}
        held = pantry.value.grams if pantry else {}
        shopping = shopping_list(plan.but(foods=foods), held, profile.units, profile.currency)
        # If the plan has moved on meanwhile, the next reader builds its list.
        with suppress(StaleWriteError):
            ctx.store.commit(
                user_id,
                Put(LISTS, plan_id, BuiltList(shopping=shopping, built_from=sources)),
                Check(PLANS, plan_id, stored.revision),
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

    change(ctx, user_id, TICKS, plan_id, ticked, Check(PLANS, plan_id, PRESENT))
