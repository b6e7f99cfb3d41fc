"""A request as arrays: the week's places, the pool of dishes, and what may go where."""

import datetime as dt
from collections.abc import Sequence
from operator import attrgetter

import numpy as np
from numpy.typing import NDArray

from platewise.domain.food.recipes import Dish
from platewise.domain.meals.assembly import Choice, Place
from platewise.domain.meals.liking import is_chosen_cuisine, is_familiar
from platewise.domain.meals.notes import WEEKEND
from platewise.domain.meals.plan import MAX_PORTION, MIN_PORTION, PORTION_STEP
from platewise.domain.meals.planner import weights
from platewise.domain.meals.planner.request import Request
from platewise.domain.people.appetite import shares
from platewise.domain.people.energy import calorie_floor
from platewise.domain.people.schedule import DAYS_A_WEEK, course_of, weekday_of
from platewise.domain.text import normalise

Floats = NDArray[np.floating]
Ints = NDArray[np.integer]
Flags = NDArray[np.bool_]

# A size is an index into these.
PORTIONS = np.arange(MIN_PORTION, MAX_PORTION + PORTION_STEP, PORTION_STEP)
NUTRIENTS = ("kcal", "protein", "carbs", "fat", "fiber", "sodium", "vitamin_k", "sat_fat")
NOTHING = 0  # the row of every dish table that stands for an empty place

# More candidates than this for a slot add time and no quality.
_MOST_CANDIDATES = 260
_USUAL_KCAL_A_DOLLAR = 200


class Grid:
    """Places are numbered in eating order through the week, and dishes from 1."""

    def __init__(self, request: Request, rng: np.random.Generator) -> None:
        self.request, self.profile = request, request.profile
        self.slots = tuple(request.candidates)
        self.places: list[Place] = [(d, s) for d in range(DAYS_A_WEEK) for s in self.slots]
        self.day = np.array([day for day, _ in self.places])
        self.course = np.array([course_of(slot) for _, slot in self.places])
        self.main = (self.course == "lunch") | (self.course == "dinner")
        self.dates = [request.week_start + dt.timedelta(days=day) for day, _ in self.places]
        self.weekday = np.array([weekday_of(date) not in WEEKEND for date in self.dates])
        self._children = any(map(self.profile.feeds_children, self.slots))
        self.comfort = weights.COMFORT_WHEN_KEEPING if request.keep else 1.0
        self._favourites = {normalise(word) for word in self.profile.favourites}

        given = {c.place: c for c in request.current if c.place not in request.gaps}
        self.current = [given.get(place) for place in self.places]
        lists = self._lists(rng)
        self.free = np.array([bool(dishes) for dishes in lists])
        self._pool(lists)
        self._sizes()
        self._days()

    def is_favourite(self, dish: Dish) -> bool:
        """A person brings in a recipe because they want to eat it."""
        wanted = self._favourites
        named = bool(wanted) and (normalise(dish.id) in wanted or normalise(dish.name) in wanted)
        return named or dish.is_own

    def column(self, values: Sequence[float]) -> Floats:
        """A value for each dish of the pool, with a zero for NOTHING."""
        return np.array([0.0, *values])

    def _lists(self, rng: np.random.Generator) -> list[Sequence[Dish]]:
        """The dishes that each place may change to: none where it is not free."""
        request = self.request
        usual = self._trimmed(rng)

        def is_free(place: Place, choice: Choice | None) -> bool:
            if choice is None:
                return place not in request.gaps
            in_scope = not choice.fixed if request.free is None else place in request.free
            return in_scope and not choice.locked

        return [
            (request.offered.get(place) or usual[place[1]]) if is_free(place, choice) else ()
            for place, choice in zip(self.places, self.current, strict=True)
        ]

    def _trimmed(self, rng: np.random.Generator) -> dict[str, Sequence[Dish]]:
        """A seeded sample of a very long list, leaning to protein, which is the hard target."""
        request = self.request
        wanted = {c.dish.key for c in request.current}
        wanted |= {key for key, bonus in request.lean.bonus.items() if bonus > 0}
        rank: dict[Dish, float] = {}
        usual: dict[str, Sequence[Dish]] = {}
        for slot, dishes in request.candidates.items():
            usual[slot] = dishes
            if len(dishes) > _MOST_CANDIDATES:
                for dish, luck in zip(dishes, rng.random(len(dishes)).tolist(), strict=True):
                    if dish not in rank:
                        protein = 4 * dish.nutrients.protein / max(dish.nutrients.kcal, 1)
                        must = dish.key in wanted or self.is_favourite(dish)
                        rank[dish] = luck + protein / 2 + self._liking(dish) + 3 * must
                usual[slot] = sorted(dishes, key=rank.__getitem__)[-_MOST_CANDIDATES:]
        return usual

    def _liking(self, dish: Dish) -> float:
        profile = self.profile
        known = profile.taste == "familiar" and is_familiar(dish, profile)
        for_children = self._children and dish.recipe.kid_friendly
        at_home = any(not food.staple and food.id in self.request.pantry for food in dish.foods)
        liked = (known + for_children + is_chosen_cuisine(dish, profile)) / 2 + at_home
        liked += profile.cooks_ahead * (dish.freezes or dish.no_cook) / 2
        if most := profile.limits.sodium:
            salt = dish.nutrients.sodium / max(dish.nutrients.kcal, 1) * self.request.targets.kcal
            liked -= min(1, max(0, salt / most - 1))
        if profile.weekly_budget or self.request.lean.cost:
            return liked + min(2, dish.nutrients.kcal / max(dish.cost, 0.01) / _USUAL_KCAL_A_DOLLAR)
        return liked

    def _pool(self, lists: list[Sequence[Dish]]) -> None:
        distinct = {id(dishes): dishes for dishes in lists}
        by_key = {choice.dish.key: choice.dish for choice in self.current if choice}
        by_key |= {dish.key: dish for dishes in distinct.values() for dish in dishes}
        # A plan holds one copy of each recipe, so that of a meal which stays wins.
        by_key |= {
            c.dish.key: c.dish for c, free in zip(self.current, self.free, strict=True)
            if c and not free
        }  # fmt: skip
        self.dishes = list(by_key.values())
        row = {key: index for index, key in enumerate(by_key, start=1)}
        rows = {name: [row[dish.key] for dish in dishes] for name, dishes in distinct.items()}
        self.start = np.array([row[c.dish.key] if c else NOTHING for c in self.current])
        self.allowed = np.zeros((len(self.places), len(row) + 1), dtype=bool)
        for place, dishes in enumerate(lists):
            self.allowed[place, rows[id(dishes)] or self.start[place]] = True
        read = attrgetter(*NUTRIENTS)
        facts = np.array([[0.0] * len(NUTRIENTS), *(read(d.nutrients) for d in self.dishes)], float)
        self.nutrients = np.nan_to_num(facts)
        self.kcal = self.nutrients[:, 0]
        self.empty = ~self.free & (self.start == NOTHING)

    def _sizes(self) -> None:
        request, profile = self.request, self.profile
        portions = np.array([choice.portion if choice else 1.0 for choice in self.current])
        self.start_size = np.abs(portions[:, None] - PORTIONS).argmin(axis=1)
        self.resizable = self.free | [
            choice is not None and not choice.locked and choice.place in request.resizable
            for choice in self.current
        ]
        self.extra = np.array(
            [
                choice.extra_servings
                if choice and not free
                else max(
                    0, profile.servings_for_others(place[1], date) + request.guests.get(place, 0)
                )
                for place, date, choice, free in zip(
                    self.places, self.dates, self.current, self.free, strict=True
                )
            ]
        )
        self.step = np.array([PORTION_STEP, *(dish.recipe.portion_step for dish in self.dishes)])
        self.on_step = PORTIONS % self.step[:, None] == 0
        for name, most in profile.limits.a_meal.items():
            amounts = self.nutrients[:, NUTRIENTS.index(name), None] * PORTIONS
            self.on_step &= np.maximum(amounts, amounts.round(1)) <= most

    def _days(self) -> None:
        request, days = self.request, range(DAYS_A_WEEK)
        self.aims = [request.aim_on(day) for day in days]
        self.floor = np.array([calorie_floor(self.profile) - request.reserved_on(d) for d in days])
        kcal = [request.day_kcal.get(day, self.aims[day].kcal) for day in days]
        self.day_kcal = np.maximum(kcal, np.maximum(self.floor, 1.0))
        at_home = np.array([place not in request.reserved for place in self.places])
        self.day_has_gap = (self.empty & at_home).reshape(DAYS_A_WEEK, -1).any(axis=1)
        appetite = np.tile([*shares(self.profile, self.slots).values()], DAYS_A_WEEK)
        whole = np.bincount(self.day, appetite * at_home)[self.day]
        self.meal_kcal = self.day_kcal[self.day] * appetite / np.maximum(whole, appetite)
