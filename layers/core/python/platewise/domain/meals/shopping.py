"""The shopping list: what a plan's meals use, less the pantry, in whole packs."""

import datetime as dt
from collections import defaultdict
from collections.abc import Mapping

from platewise.domain.food.foods import AISLES, Aisle, Food
from platewise.domain.food.units import Units, shop_amount, weight
from platewise.domain.meals.plan import Plan
from platewise.domain.model import Model

PRICE_NOTE = "Prices are US estimates, except those that you have set."
_FROM_THE_TAP = "water"


class ShoppingItem(Model):
    id: str
    food_id: str
    name: str
    aisle: Aisle
    grams: float
    buy_grams: float
    display: str
    cost: float  # of `buy_grams`
    packs: int
    pack_cost: float  # of the whole packs
    staple: bool
    checked: bool = False
    # What a change to the plan added after the item was ticked.
    still_to_buy_grams: float = 0
    still_to_buy: str | None = None
    advice: str | None = None
    recipes: tuple[str, ...]


class ShoppingList(Model):
    plan_id: str
    plan_version: int
    week_start_date: dt.date
    checkout_cost: float
    currency: str
    price_note: str = PRICE_NOTE
    items: tuple[ShoppingItem, ...]


def shopping_list(
    plan: Plan,
    pantry: Mapping[str, float] | None = None,
    units: Units = "metric",
    currency: str = "$",
) -> ShoppingList:
    grams: dict[str, float] = defaultdict(float)
    cooked_on: dict[str, set[int]] = defaultdict(set)
    recipes: dict[str, dict[str, None]] = defaultdict(dict)
    for day, meal in plan.meals():
        for food, serving_grams in plan.dish(meal).amounts:
            grams[food.id] += serving_grams * meal.servings
            recipes[food.id][meal.name] = None
            if not meal.leftover_of:
                cooked_on[food.id].add(day.day_index)
    grams.pop(_FROM_THE_TAP, None)

    items = []
    for food_id, used in grams.items():
        food = plan.foods[food_id]
        buy = round(max(0.0, used - (pantry or {}).get(food_id, 0)), 1)
        packs = food.pack.needed_for(buy)
        items.append(
            ShoppingItem(
                id=food_id,
                food_id=food_id,
                name=food.name,
                aisle=food.aisle,
                grams=round(used, 1),
                buy_grams=buy,
                display=shop_amount(food, buy, units) if packs else "in your pantry",
                cost=round(food.cost_of(buy), 2),
                packs=packs,
                pack_cost=round(packs * food.pack.price, 2),
                staple=food.staple,
                advice=_keeping_advice(food, cooked_on[food_id], plan) if packs else None,
                recipes=tuple(recipes[food_id]),
            )
        )
    items.sort(key=lambda item: (item.staple, AISLES.index(item.aisle), item.name.casefold()))
    return ShoppingList(
        plan_id=plan.id,
        plan_version=plan.version,
        week_start_date=plan.week_start_date,
        checkout_cost=round(sum(item.pack_cost for item in items if not item.staple), 2),
        currency=currency,
        items=tuple(items),
    )


def _keeping_advice(food: Food, cooked_on: set[int], plan: Plan) -> str | None:
    """For a food that, bought on the week's first day, would not last until it is cooked."""
    late = [day for day in cooked_on if day > food.keeps_days]
    if not late or not food.perishable:
        return None
    day = f"{plan.days[min(late)].date:%A}"
    if len(late) == len(cooked_on):
        return f"freeze until {day}" if food.freezes else f"buy nearer {day}"
    return f"freeze some for {day}" if food.freezes else f"buy some nearer {day}"


def with_ticks(shopping: ShoppingList, ticks: Mapping[str, float], units: Units) -> ShoppingList:
    """Marks what was bought. `ticks` are grams by food, so they outlive any change to the plan."""

    def ticked(item: ShoppingItem) -> ShoppingItem:
        if item.food_id not in ticks:
            return item
        extra = round(max(0.0, item.buy_grams - ticks[item.food_id]), 1)
        more = f"{weight(extra, units)} more" if extra >= 1 else None
        return item.but(checked=True, still_to_buy_grams=extra, still_to_buy=more)

    return shopping.but(items=tuple(map(ticked, shopping.items)))
