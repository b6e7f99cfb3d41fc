"""The shopping list: what a plan's meals use, less the pantry, in whole packs."""

import datetime as dt
from collections import defaultdict
from collections.abc import Collection, Mapping
from typing import Literal

from platewise.domain.food.foods import AISLES, Aisle, Food, Region
from platewise.domain.food.units import Units, held_amount, shop_amount, weight
from platewise.domain.meals.plan import Plan, WeeklyPlan
from platewise.domain.model import Model

PRICE_NOTE = "Prices are US estimates, except those that you have set."
PRICE_NOTES: dict[Region, str] = {
    "us": PRICE_NOTE,
    "uk": "Prices are UK averages from the Office for National Statistics, or else estimates, "
    "except those that you have set.",
}
FROM_THE_TAP = "water"


class ShoppingItem(Model):
    id: str
    food_id: str | None  # None on a line of the person's own
    name: str
    aisle: Aisle | Literal["other"]
    grams: float
    buy_grams: float
    display: str
    cost: float  # of `buy_grams`
    packs: int
    pack_cost: float  # of the whole packs
    staple: bool
    checked: bool = False
    # What a change to the plan has added beyond the packs that were ticked.
    still_to_buy_grams: float = 0
    still_to_buy: str | None = None
    advice: str | None = None
    recipes: tuple[str, ...]
    own: bool = False
    pack_grams: float = 0
    at_home: str | None = None  # what the pantry and earlier weeks leave of it
    in_cupboard: bool = False  # a staple that is known to be at home, so is not costed
    left_to_pay: float = 0


class ShoppingList(Model):
    plan_id: str
    plan_version: int
    week_start_date: dt.date
    checkout_cost: float
    currency: str
    price_note: str = PRICE_NOTE
    items: tuple[ShoppingItem, ...]
    staples_cost: float = 0
    total_cost: float = 0
    left_to_pay: float = 0  # of `checkout_cost`
    bought_spare: tuple[str, ...] = ()  # names of foods that were ticked, and that no meal now uses


class OwnLine(Model):
    name: str
    amount: str | None = None
    checked: bool = False

    @classmethod
    def of(cls, item: "ShoppingItem") -> "OwnLine":
        return cls(name=item.name, amount=item.display or None, checked=item.checked)

    def as_item(self, item_id: str) -> ShoppingItem:
        return ShoppingItem(
            id=item_id,
            food_id=None,
            name=self.name,
            aisle="other",
            grams=0,
            buy_grams=0,
            display=self.amount or "",
            cost=0,
            packs=0,
            pack_cost=0,
            staple=False,
            checked=self.checked,
            recipes=(),
            own=True,
        )


def grams_used(plan: Plan) -> dict[str, float]:
    """By food id. A batch that has been cooked counts whole, even if its leftovers were dropped."""
    grams: dict[str, float] = defaultdict(float)
    for _, meal in plan.meals():
        servings = meal.servings
        if plan.batch_at(meal):
            servings += plan.servings_cooked(meal) - WeeklyPlan.servings_cooked(plan, meal)
        for food, serving_grams in plan.dish(meal).amounts:
            grams[food.id] += serving_grams * servings
    grams.pop(FROM_THE_TAP, None)
    return dict(grams)


def shopping_list(
    plan: Plan,
    pantry: Mapping[str, float] | None = None,
    units: Units = "metric",
    currency: str = "$",
    cupboard: Collection[str] = (),
    barred: Collection[str] = (),
) -> ShoppingList:
    """`cupboard` has the ids of staples that are at home, in whatever amount.

    `barred` foods are left off: a past meal may hold one that the person can no longer eat.
    """
    cooked_on: dict[str, set[int]] = defaultdict(set)
    recipes: dict[str, dict[str, None]] = defaultdict(dict)
    for day, meal in plan.meals():
        for ingredient in plan.recipes[meal.dish_key].ingredients:
            recipes[ingredient.food_id][meal.name] = None
            if not meal.leftover_of:
                cooked_on[ingredient.food_id].add(day.day_index)

    items = []
    for food_id, used in grams_used(plan).items():
        if food_id in barred:
            continue
        food, held = plan.foods[food_id], (pantry or {}).get(food_id, 0)
        buy = round(max(0.0, round(used, 1) - held), 1)
        packs = food.pack.needed_for(buy)
        in_cupboard = food.staple and food_id in cupboard
        items.append(
            ShoppingItem(
                id=food_id,
                food_id=food_id,
                name=food.label,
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
                pack_grams=food.pack.grams,
                at_home=held_amount(food, held, units) if _worth_saying(food, held, used) else None,
                in_cupboard=in_cupboard,
                left_to_pay=0 if in_cupboard else round(packs * food.pack.price, 2),
            )
        )
    items.sort(key=lambda i: (i.staple, AISLES.index(plan.foods[i.id].aisle), i.name.casefold()))
    checkout = round(sum(item.pack_cost for item in items if not item.staple), 2)
    staples = round(sum(item.left_to_pay for item in items if item.staple), 2)
    return ShoppingList(
        plan_id=plan.id,
        plan_version=plan.version,
        week_start_date=plan.week_start_date,
        checkout_cost=checkout,
        currency=currency,
        items=tuple(items),
        staples_cost=staples,
        total_cost=round(checkout + staples, 2),
        left_to_pay=checkout,
    )


def _worth_saying(food: Food, held: float, used: float) -> bool:
    """The end of an onion is not."""
    return held >= min(used, max(used / 10, food.measures.get("each", 0)))


def _keeping_advice(food: Food, cooked_on: set[int], plan: Plan) -> str | None:
    """For a food that, bought on the first planned day, would not last until it is cooked."""
    shopped = (plan.first_planned_date - plan.week_start_date).days
    late = [day for day in cooked_on if day - shopped > food.keeps_days]
    if not late or not food.perishable:
        return None
    day = f"{plan.days[min(late)].date:%A}"
    if len(late) == len(cooked_on):
        return f"freeze until {day}" if food.freezes else f"buy nearer {day}"
    return f"freeze some for {day}" if food.freezes else f"buy some nearer {day}"


def in_whole_packs(food: Food, grams: float) -> float:
    """What a tick stands for. The first release stored the grams that were needed."""
    return food.pack.needed_for(grams) * food.pack.grams


def with_ticks(
    shopping: ShoppingList,
    ticks: Mapping[str, float],
    units: Units,
    foods: Mapping[str, Food] | None = None,
) -> ShoppingList:
    """Marks what was bought. `ticks` are grams by food, so they outlive any change to the plan.

    Without `foods` there are no packs to go by, and a shortfall is a weight.
    """

    def ticked(item: ShoppingItem) -> ShoppingItem:
        if item.id not in ticks:
            return item
        food = (foods or {}).get(item.id)
        bought = in_whole_packs(food, ticks[item.id]) if food else ticks[item.id]
        short = round(max(0.0, item.buy_grams - bought), 1)
        packs = food.pack.needed_for(short) if food else 0
        more = shop_amount(food, short, units) if food else f"{weight(short, units)} more"
        spare = food and item.packs and food.pack.needed_for(bought) > item.packs
        return item.but(
            checked=True,
            advice=f"you bought {shop_amount(food, bought, units)}"
            if food and spare
            else item.advice,
            still_to_buy_grams=short,
            still_to_buy=more if short else None,
            left_to_pay=round(item.pack_cost * packs / item.packs, 2) if packs else 0,
        )

    items = tuple(map(ticked, shopping.items))
    unused = (ticks.keys() - {item.id for item in items}) & (foods or {}).keys()
    return shopping.but(
        items=items,
        left_to_pay=round(sum(item.left_to_pay for item in items if not item.staple), 2),
        bought_spare=tuple(sorted((foods or {})[food_id].label for food_id in unused)),
    )
