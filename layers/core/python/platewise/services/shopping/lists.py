"""A plan's shopping list, its ticks, and the person's own lines on it."""

import zlib
from collections.abc import Callable, Mapping
from contextlib import suppress

from pydantic import ConfigDict, Field

from platewise.domain.errors import InvalidError, NotFoundError
from platewise.domain.food.foods import Food
from platewise.domain.meals.shopping import (
    PRICE_NOTES,
    OwnLine,
    ShoppingItem,
    ShoppingList,
    shopping_list,
    with_ticks,
)
from platewise.domain.model import Model
from platewise.domain.people.profile import Profile
from platewise.ports.store import Kind, Put, StaleWriteError
from platewise.services.context import Context
from platewise.services.food.catalogue import at_prices
from platewise.services.meals.gate import gated_plan, plan_exists, safe_plan
from platewise.services.meals.stock import TICKS, Ticks, stock_for
from platewise.services.people.profiles import local_catalogue
from platewise.services.records import change, each

OWN = "own-"  # starts the id of each line of the person's own
OWN_LINES = 200
_ONE_LINE = r"^[^\x00-\x1f\x7f]*$"


class BuiltList(Model):
    shopping: ShoppingList
    # The plan's version, the gate's revision, and a checksum of what was at home.
    built_from: tuple[int, str, str]


class Tick(Model):
    checked: bool
    packs: int | None = Field(
        default=None,
        ge=0,
        le=10_000,
        description="As the list showed them; by default, as it does now",
    )


class NewLine(Model):
    model_config = ConfigDict(str_strip_whitespace=True)

    name: str = Field(min_length=1, max_length=120, pattern=_ONE_LINE)
    amount: str | float | None = Field(default=None, description="In any words")
    id: str | None = Field(
        default=None,
        pattern=rf"^{OWN}[\w-]{{1,60}}$",
        description="For a line that was made offline",
    )

    @property
    def line(self) -> OwnLine:
        amount = f"{self.amount:g}" if isinstance(self.amount, float) else self.amount or ""
        if len(amount) > 60:
            raise InvalidError("invalid_field", "amount: must have at most 60 characters.")
        return OwnLine(name=self.name, amount=" ".join(amount.split()) or None)


LISTS = Kind("LIST", BuiltList)


def get_shopping_list(ctx: Context, user_id: str, plan_id: str) -> ShoppingList:
    """The list for the plan as it is now, built again if anything that it rests on has changed."""
    gate, plan = gated_plan(ctx, user_id, plan_id)
    profile = gate.person.value.profile
    local = at_prices(gate.library.with_foods, profile).foods
    copies = {key: _as_sold(food, local, profile) for key, food in plan.foods.items()}
    foods = {**local, **copies}
    stock = stock_for(ctx, user_id, plan, foods, gate.today)
    meals = [meal.id for _, meal in plan.meals()]  # which the gate may have thinned
    checksum = zlib.crc32(repr((stock.grams, sorted(stock.cupboard), meals)).encode())
    sources = (plan.version, gate.revision, f"{checksum:08x}")
    built = ctx.store.get(user_id, LISTS, plan_id)
    if built and built.value.built_from == sources:
        shopping = built.value.shopping
    else:
        terms = gate.library.with_foods.terms
        barred = {food for term in profile.house_allergens for food in terms.allergenic(term)}
        shopping = shopping_list(
            plan.but(foods=copies),
            stock.grams,
            profile.units,
            profile.currency,
            stock.cupboard,
            barred,
        ).but(price_note=PRICE_NOTES[profile.region])
        with suppress(StaleWriteError):  # the account has gone
            kept = Put(LISTS, plan_id, BuiltList(shopping=shopping, built_from=sources))
            ctx.store.commit(user_id, kept, plan_exists(plan_id))
    ticked = with_ticks(shopping, stock.ticks.grams, profile.units, foods)
    own = [line.as_item(key) for key, line in {**stock.wanted, **stock.ticks.own}.items()]
    groceries = sum(not item.staple for item in ticked.items)
    return ticked.but(items=(*ticked.items[:groceries], *own, *ticked.items[groceries:]))


def _as_sold(copy: Food, local: Mapping[str, Food], profile: Profile) -> Food:
    """A plan keeps the prices that it was made at, unless the person has set one or moved."""
    now = local.get(copy.id, copy)
    if now.region != copy.region:
        return copy.but(pack=now.pack, region=now.region, local_name=now.local_name)
    return copy.priced_at(profile.prices[copy.id]) if copy.id in profile.prices else copy


def tick_item(ctx: Context, user_id: str, plan_id: str, item_id: str, tick: Tick) -> ShoppingItem:
    items = {item.id: item for item in get_shopping_list(ctx, user_id, plan_id).items}
    item = items.get(item_id)
    if item and item.own:
        line = OwnLine.of(item).but(checked=tick.checked)
        set_lines(ctx, user_id, plan_id, {item_id: line})
        return line.as_item(item_id)
    food = local_catalogue(ctx, user_id).foods.get(item_id) if tick.packs else None
    if item is None and food is None:
        raise NotFoundError("item_not_found", "This shopping list has no item with that id.")
    if item is None:  # it left the list while the tick was on its way, and was bought all the same
        assert food
        gone = OwnLine(name=food.label, checked=tick.checked).as_item(item_id)
        item = gone.but(own=False, food_id=item_id, aisle=food.aisle, pack_grams=food.pack.grams)
    grams = item.pack_grams * (item.packs if tick.packs is None else tick.packs)
    bought = {item_id: grams if tick.checked else None}
    set_ticks(ctx, user_id, plan_id, bought, at_least=item.checked or item_id not in items)
    now = get_shopping_list(ctx, user_id, plan_id).items
    return next((one for one in now if one.id == item_id), item)


def set_ticks(
    ctx: Context,
    user_id: str,
    plan_id: str,
    bought: Mapping[str, float | None],
    *,
    at_least: bool = False,
) -> None:
    """The grams bought of each food; None takes its tick away. With `at_least`, none is lowered."""

    def ticked(ticks: Ticks) -> Ticks:
        grams, at = dict(ticks.grams), dict(ticks.ticked_at)
        for food_id, amount in bought.items():
            if amount is None:
                grams.pop(food_id, None)
                at.pop(food_id, None)
            elif not (at_least and grams.get(food_id, -1) >= amount):
                grams[food_id], at[food_id] = amount, ctx.clock.now()
        return ticks.but(grams=grams, ticked_at=at)

    _change(ctx, user_id, plan_id, ticked)


def add_line(ctx: Context, user_id: str, plan_id: str, new: NewLine) -> ShoppingItem:
    safe_plan(ctx, user_id, plan_id)
    item_id, line = new.id or OWN + ctx.id_for_request(), new.line

    def added(ticks: Ticks) -> Ticks:
        return _with_lines(ticks, {item_id: ticks.own.get(item_id, line)})

    return _change(ctx, user_id, plan_id, added).own[item_id].as_item(item_id)


def remove_line(ctx: Context, user_id: str, plan_id: str, item_id: str) -> None:
    items = get_shopping_list(ctx, user_id, plan_id).items
    item = next((item for item in items if item.id == item_id), None)
    if item is None:
        raise NotFoundError("item_not_found", "This shopping list has no item with that id.")
    if not item.own:
        text = f"A meal needs {item.name}. Put it in your pantry, or swap that meal."
        raise InvalidError("item_in_use", text)
    set_lines(ctx, user_id, plan_id, {item_id: None})


def set_lines(
    ctx: Context, user_id: str, plan_id: str, lines: Mapping[str, OwnLine | None]
) -> None:
    """A line that was carried over from an earlier list leaves that one."""
    _change(ctx, user_id, plan_id, lambda ticks: _with_lines(ticks, lines))
    for other in each(ctx, user_id, TICKS):
        if other.key != plan_id and lines.keys() & other.value.own.keys():
            _change(ctx, user_id, other.key, lambda ticks: _with_lines(ticks, dict.fromkeys(lines)))


def _with_lines(ticks: Ticks, lines: Mapping[str, OwnLine | None]) -> Ticks:
    own = {key: line for key, line in {**ticks.own, **lines}.items() if line}
    if len(own) > max(OWN_LINES, len(ticks.own)):
        raise InvalidError("too_many_lines", f"A list holds {OWN_LINES} lines of your own.")
    return ticks.but(own=own)


def _change(ctx: Context, user_id: str, plan_id: str, changed: Callable[[Ticks], Ticks]) -> Ticks:
    return change(
        ctx, user_id, TICKS, plan_id, lambda t: changed(t or Ticks()), plan_exists(plan_id)
    )
