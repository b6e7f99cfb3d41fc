"""The pantry as it was set, and what is expected to be left of it."""

import datetime as dt

from pydantic import Field

from platewise.domain.errors import NotFoundError
from platewise.domain.food.units import held_amount
from platewise.domain.meals.carryover import Count, WeekUse
from platewise.domain.model import Model
from platewise.domain.tracking.entries import Date
from platewise.services.context import Context
from platewise.services.food.catalogue import catalogue_of
from platewise.services.food.pantry import add_count, pantry_of, stored_pantry
from platewise.services.meals.stock import LOOKS_BACK, Stock, Ticks, stock_after
from platewise.services.meals.weeks import active_weeks
from platewise.services.people.profiles import PEOPLE, local_catalogue, profile_of
from platewise.services.records import Listing, Paging


class Amount(Model):
    grams: float = Field(ge=0, le=1_000_000)
    week_of: Date | None = Field(
        default=None, description="The week that it is for, if a later one"
    )


class PantryItem(Model):
    food_id: str
    name: str
    grams: float


class Shelved(PantryItem):
    """`grams` is what there was as this week began."""

    display: str
    staple: bool
    set_grams: float | None  # None where it is what is left of packs that were ticked
    after_grams: float  # once this week's meals are cooked
    after: str | None


def list_pantry(ctx: Context, user_id: str, paging: Paging) -> Listing[PantryItem]:
    foods = local_catalogue(ctx, user_id).foods
    rest = [
        PantryItem(food_id=food_id, name=foods[food_id].label, grams=grams)
        for food_id, grams in sorted(pantry_of(ctx, user_id).items())
        if food_id in foods and food_id > (paging.cursor or "")
    ]
    page = rest[: paging.limit]
    return Listing(items=page, next_cursor=page[-1].food_id if len(rest) > len(page) else None)


def set_pantry(ctx: Context, user_id: str, food_id: str, amount: Amount) -> PantryItem:
    """Zero grams takes the food out."""
    food = local_catalogue(ctx, user_id).foods.get(food_id)
    if food is None:
        raise NotFoundError("food_not_found", "There is no food with that id.")
    person, now = ctx.store.get(user_id, PEOPLE), ctx.clock.now()
    today = person.value.profile.date_at(now) if person else now.date()
    later = max(amount.week_of or today, today)
    add_count(
        ctx, user_id, food_id, Count(grams=amount.grams, at=now, on=later, for_a_week=later > today)
    )
    return PantryItem(food_id=food_id, name=food.label, grams=amount.grams)


def list_stock(ctx: Context, user_id: str) -> Listing[Shelved]:
    profile = profile_of(ctx, user_id)
    foods = catalogue_of(ctx, user_id, profile).foods
    today = profile.date_at(ctx.clock.now())
    weeks = active_weeks(ctx, user_id, today - LOOKS_BACK, today)

    def stock_on(date: dt.date) -> Stock:
        gone = [week for week in weeks if week.end < date]
        return stock_after(ctx, user_id, gone, WeekUse(date, date), foods, today, Ticks())

    ends = max((week.end for week in weeks if week.end >= today), default=today)
    now, after = stock_on(today).grams, stock_on(ends + dt.timedelta(1)).grams
    as_set = stored_pantry(ctx, user_id).grams
    items = [
        Shelved(
            food_id=key,
            name=foods[key].label,
            grams=now.get(key, 0),
            display=held_amount(foods[key], now[key], profile.units) if key in now else "none",
            staple=foods[key].staple,
            set_grams=as_set.get(key),
            after_grams=after.get(key, 0),
            after=held_amount(foods[key], after[key], profile.units) if key in after else None,
        )
        for key in {*as_set, *now, *after} & foods.keys()
    ]
    return Listing(items=sorted(items, key=lambda item: item.name.casefold()), next_cursor=None)
