"""What follows from the places that share a dish: where it is cooked, and how it repeats."""

import math
from collections import Counter
from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from platewise.domain.food.recipes import MAX_KEEPS_DAYS
from platewise.domain.meals.batches import days_kept, repeats_needed
from platewise.domain.meals.planner import weights
from platewise.domain.meals.planner.basket import Basket
from platewise.domain.meals.planner.grid import NOTHING, Flags, Floats, Grid, Ints
from platewise.domain.people.schedule import weekday_of

# How long a meal may take at no cost. A weekday dinner has the person's own limit.
_WEEKDAY_MINUTES = {"breakfast": 15, "lunch": 20, "snack": 15}
_WEEKEND_MINUTES = {"breakfast": 35, "lunch": 45, "snack": 30}
_WEEKEND_DINNER = 90


class Cooking:
    def __init__(self, grid: Grid, basket: Basket) -> None:
        profile = grid.profile
        self._grid = grid
        self._day: list[int] = grid.day.tolist()
        self._main: list[bool] = grid.main.tolist()
        self._dinner: list[bool] = (grid.course == "dinner").tolist()
        self.keeps: Ints = np.array([0, *(days_kept(dish, profile) for dish in grid.dishes)])
        self.cook_day: Flags = np.array([weekday_of(d) in profile.cook_days for d in grid.dates])
        self.needs_cooking = grid.column([not dish.no_cook for dish in grid.dishes]) > 0
        minutes = grid.column([dish.recipe.minutes for dish in grid.dishes])
        self._too_long = minutes > self._minutes_allowed()[:, None]
        self._off_day = self.needs_cooking & (grid.main & ~self.cook_day)[:, None]
        self.cook_cost = self._cook_costs(basket, minutes)
        # An edit does not turn a meal outside its scope into a leftover.
        self._stays_cooked = {
            place
            for place, choice in enumerate(grid.current)
            if choice and not choice.cooked_at and not grid.free[place]
        }
        self._over = {n for n, place in enumerate(grid.places) if place in grid.request.over}
        self._free: list[bool] = grid.free.tolist()
        self._limit_repeats()

        # How many lunches and dinners one dish is expected to fill, and how many need cooking.
        batch = min(profile.max_repeats, MAX_KEEPS_DAYS + 1)
        self.run = {"varied": 1, "leftovers": min(2, batch), "batch": batch}[profile.cooking_style]
        self.most_cooks = math.ceil((grid.main & ~grid.empty).sum() / self.run) + 1
        if profile.cooks_ahead:
            self.run = max(self.run, min(profile.max_repeats, repeats_needed(profile) + 1))
        # Who cooks ahead expects to eat the same thing again.
        self._again = weights.SAME_DINNER_NEXT_DAY / (10 if profile.cooks_ahead else 1)

    def sources(self, places: Sequence[int], keeps: int) -> list[int]:
        """For each of a dish's places, in order, the place at which it is cooked."""
        day, sources, cooked = self._day, [], -1
        for place in places:
            fresh = cooked >= 0 and keeps > 0 and day[place] - day[cooked] <= keeps
            too_late = cooked in self._over and self._free[place]
            if not fresh or too_late or place in self._stays_cooked:
                cooked = place
            sources.append(cooked)
        return sources

    def rota(self, dish: int, places: Sequence[int]) -> tuple[float, int]:
        """The cost of eating a dish at just these places, and its cooked lunches and dinners."""
        if dish == NOTHING:
            return 0.0, 0
        cooked = set(self.sources(places, self.keeps.item(dish)))
        cost = sum(self.cook_cost.item(place, dish) for place in cooked)
        cooks = sum(self._main[place] for place in cooked) if self.needs_cooking[dish] else 0
        if len(places) > 1:
            cost += self._sameness(places)
        for limit in (self.max_uses.item(dish), self.fair_uses.item(dish)):
            cost += weights.REPEAT * max(0, len(places) - limit)
        return cost, cooks

    def rota_of_any(self, places: Sequence[int]) -> Floats:
        """The cooking part of `rota`, for every dish at once."""
        cooked = np.array(
            [np.equal(self.sources(places, keeps), places) for keeps in range(self.keeps.max() + 1)]
        )
        cost: Floats = (cooked[self.keeps] * self.cook_cost[list(places)].T).sum(axis=1)
        return cost

    def faulty(self, dishes: Ints) -> Flags:
        """The places whose dish repeats too often, or that add to too much or too slow cooking."""
        cooked = np.zeros(len(dishes), dtype=bool)
        for dish in set(dishes.tolist()):
            places = np.flatnonzero(dishes == dish).tolist()
            cooked[self.sources(places, self.keeps.item(dish))] = True
        faulty: Flags = np.bincount(dishes)[dishes] > self.max_uses[dishes]
        faulty |= cooked & (self._too_long | self._off_day)[np.arange(len(dishes)), dishes]
        cooks = cooked & self._grid.main & self.needs_cooking[dishes]
        return faulty | cooks if cooks.sum() > self.most_cooks else faulty

    def _sameness(self, places: Sequence[int]) -> float:
        day = self._day
        dinners = [day[place] for place in places if self._dinner[place]]
        mains = sum(self._main[place] for place in places)
        return (
            weights.TWICE_IN_A_DAY * (len(places) - len({day[place] for place in places}))
            + self._again * sum(b - a == 1 for a, b in pairwise(dinners))
            + weights.SAME_DINNER_LATER * self._grid.comfort * max(0, len(dinners) - 1)
            + weights.MAIN_AGAIN * self._grid.comfort * max(0, mains - self.run)
        )

    def _minutes_allowed(self) -> Floats:
        grid, profile = self._grid, self._grid.profile
        dated = zip(grid.places, grid.dates, strict=True)
        own = np.array([profile.minutes_at(weekday_of(on), s) for (_, s), on in dated], dtype=float)
        usual = np.where(grid.weekday & grid.main, profile.weeknight_minutes, np.inf)
        return np.where(np.isnan(own), usual, own)

    def _cook_costs(self, basket: Basket, minutes: Floats) -> Floats:
        """Of making a dish afresh, by place and dish."""
        grid, profile = self._grid, self._grid.profile
        limit = profile.weeknight_minutes
        weekday = np.array([min(limit, _WEEKDAY_MINUTES.get(c, limit)) for c in grid.course])
        weekend = np.array(
            [_WEEKEND_MINUTES.get(c, max(limit, _WEEKEND_DINNER)) for c in grid.course]
        )
        over = np.maximum(minutes - np.where(grid.weekday, weekday, weekend)[:, None], 0)

        over *= np.where(grid.main, 1, 2)[:, None]  # a morning has no time to spare

        small = np.where(grid.course == "snack", weights.COOK_SNACK, weights.COOK_BREAKFAST)
        effort = np.where(grid.main, weights.COOK[profile.cooking_style], small)
        at_work = weights.COOK_WEEKDAY_LUNCH * (grid.weekday & (grid.course == "lunch"))
        cold = weights.NO_COOK_SHARE * effort * grid.main
        work = np.where(self.needs_cooking, (effort + at_work)[:, None], cold[:, None])

        harm = np.where(basket.freezes, weights.LATE_FOOD_THAT_FREEZES, weights.LATE_FOOD)
        spoiled = (
            np.arange(grid.day.max() + 1)[:, None] - grid.request.first_day > basket.keeps_days
        )
        late = (spoiled * harm)[:, basket.food].sum(axis=2)[grid.day]
        bother = work + weights.MINUTE_OVER * over + late
        cost: Floats = grid.comfort * bother + weights.WEEKNIGHT_OVER_LIMIT * self._too_long
        cost += weights.NOT_A_COOK_DAY * self._off_day
        return cost + weights.LEAN_A_MINUTE * grid.request.lean.minutes * minutes

    def _limit_repeats(self) -> None:
        """Where a pool is too small for the limit, a second one spreads the repeats over it."""
        grid = self._grid
        stay = [c.dish for c, free in zip(grid.current, grid.free, strict=True) if c and not free]
        recipes, keys = Counter(d.id for d in stay), Counter(d.key for d in stay)
        # A variant is a use of the recipe that it was made from.
        variants = grid.column([recipes[dish.id] - keys[dish.key] for dish in grid.dishes])
        self.max_uses = grid.profile.max_repeats - variants
        # A fixed meal is outside the limit, and enough of its dish for one week.
        fixed = [c is not None and c.fixed for c in grid.current] & ~grid.free
        count = np.bincount(grid.start[fixed], minlength=len(self.max_uses))
        self.max_uses = np.where(count, count, self.max_uses)
        share = (grid.allowed / grid.allowed.sum(axis=1, keepdims=True))[grid.free].sum(axis=0)
        self.fair_uses = np.maximum(self.max_uses, np.ceil(share - 1e-9)) + 1
