"""A kitchen that is kept apart from Platewise: it buys what the list says, and cooks the plan."""

import datetime as dt
import random
from collections import Counter

from platewise.data import packaged_catalogue
from tests.support.actions import act, read, shopping, tick
from tests.support.clock import THIS_WEEK
from tests.support.people import meals, ok, sign_up

FOODS = packaged_catalogue().foods
ROUNDING = 2  # grams, over a month of amounts that are each given to a tenth


class Kitchen:
    def __init__(self, api):
        self.api, self.shelf, self.pots = api, Counter(), {}

    def shop(self, plan):
        coming = self._needed(read(self.api, plan))
        for item in shopping(self.api, plan)["items"]:
            short = item["stillToBuyGrams"] if item["checked"] else item["buyGrams"]
            if not short:
                continue
            food = FOODS[item["id"]]
            self.shelf[food.id] += food.pack.needed_for(short) * food.pack.grams
            spare = self.shelf[food.id] - coming[food.id]
            assert spare < food.pack.grams + ROUNDING, f"{food.id} was bought twice"
            tick(self.api, plan, food.id)

    def eat(self, plan, date):
        for meal in meals(read(self.api, plan)):
            if meal["id"].startswith(str(date)):
                if not meal["leftoverOf"]:
                    self._cook(plan, meal)
                pot = meal["leftoverOf"] or meal["id"]
                self.pots[pot][meal["recipeId"]] -= meal["servings"]
                assert self.pots[pot][meal["recipeId"]] > -0.01, f"{meal['id']} was never cooked"
                entry = {"kind": "food", "date": str(date), "mealId": meal["id"]}
                ok(self.api.post("/api/v1/log", json=entry), 201)

    def clear_out(self):
        self.shelf = Counter({i: g for i, g in self.shelf.items() if not FOODS[i].perishable})

    def _card(self, plan, meal):
        return ok(self.api.get(f"/api/v1/plans/{plan['id']}/meals/{meal['id']}"))

    def _cook(self, plan, meal):
        card = self._card(plan, meal)
        self.pots[meal["id"]] = Counter({meal["recipeId"]: card["servings"]})
        for one in card["ingredients"]:
            if one["foodId"] != "water":
                self.shelf[one["foodId"]] -= one["grams"]
                assert self.shelf[one["foodId"]] > -ROUNDING, f"{one['foodId']} was never bought"

    def _needed(self, plan):
        grams, dishes = Counter(), packaged_catalogue().dishes
        for meal in meals(plan):
            if (meal["leftoverOf"] or meal["id"]) not in self.pots:
                for food, amount in dishes[meal["recipeId"]].amounts:
                    grams[food.id] += amount * meal["servings"]
        return grams


def edit(api, plan, date, rng):
    coming = [meal["id"] for meal in meals(read(api, plan)) if meal["id"] > str(date)]
    kind, meal, text = rng.choice(
        [
            ("swap_meal", rng.choice(coming), None),
            ("swap_meal", rng.choice(coming), "something cheaper"),
            ("skip_meal", rng.choice(coming), None),
            ("swap_week", None, None),
            ("freeform", None, "no chicken this week"),
        ]
    )
    return act(api, plan, kind, meal, text).json().get("run", {}).get("changes")


def test_everything_cooked_was_bought_first_and_nothing_is_bought_twice(api, clock):
    sign_up(api, extraServings={"dinner": 1})
    rng, kitchen, changed = random.Random(1), Kitchen(api), 0
    first = dt.date.fromisoformat(THIS_WEEK) + dt.timedelta(2)
    for date in (first + dt.timedelta(day) for day in range(26)):
        clock.set(date)
        if date == first or date.weekday() == 0:
            kitchen.clear_out()
            plan = ok(api.post("/api/v1/plans", json={"from": "today", "seed": 1}), 201)["plan"]
            kitchen.shop(plan)
        elif date.weekday() in (1, 3, 4):
            changed += bool(edit(api, plan, date, rng))
            kitchen.shop(plan)
        kitchen.eat(plan, date)
    assert changed >= 6
