"""Which dishes a swap offers the planner, so that any pick tends to keep the wish."""

import math
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from platewise.domain.food.recipes import Dish
from platewise.domain.meals.assembly import Choice, Place
from platewise.domain.meals.batches import is_cooked_off_day
from platewise.domain.meals.candidates import allowed, for_slot, rules_for
from platewise.domain.meals.edits.balance import portion_for, usual_kcal
from platewise.domain.meals.edits.draft import Draft
from platewise.domain.meals.edits.pools import Pool, pool_of
from platewise.domain.meals.edits.standing import standing_rules
from platewise.domain.meals.edits.till import Till
from platewise.domain.meals.edits.wishes import (
    COST,
    HEARTIER,
    LIGHTER,
    MINUTES,
    Measure,
    has_all,
    kcal_of,
    measures_of,
    rules_of,
    wanted_foods,
)
from platewise.domain.meals.instructions import Level, Wishes
from platewise.domain.people.schedule import DAYS_A_WEEK, Slot

# A swapped meal is of a similar size within this share of its calories.
SIMILAR = 0.15
# "Lighter" and "more filling" aim this far from what there is.
_SHIFT = {"meal": 0.25, "day": 0.12, "week": 0.12}
# Gains worth a swap, from the one hoped for to the least that counts.
_GAINS = (0.2, 0.08, 0.02)
_ENOUGH = {"meal": 3, "day": 8, "week": 20}


@dataclass(frozen=True)
class Swap:
    draft: Draft
    level: Level
    places: Sequence[Place]  # unlocked
    wishes: Wishes
    batch: bool = False  # the places share a pot, and get one dish between them again
    dearer_dish: bool = False  # may be one, if it uses up what is on the list

    @property
    def is_one_dish(self) -> bool:
        return self.level == "meal" or self.batch

    @cached_property
    def measures(self) -> list[Measure]:
        return measures_of(self.wishes)

    @property
    def dish_measures(self) -> list[Measure]:
        return [m for m in self.measures if not (m is COST and self.dearer_dish)]

    @property
    def scale(self) -> float:
        """The calories aimed at, as a share of those there now."""
        sign = {"lower": -1, "higher": 1, None: 0}[self.wishes.calorie_direction]
        return 1 + sign * _SHIFT[self.level]

    @cached_property
    def pools(self) -> dict[Slot, Pool]:
        """For each slot, what the profile allows. One meal's own recipe is no alternative."""
        draft = self.draft
        own = draft.choices.get(self.places[0]) if self.level == "meal" else None
        dishes = [d for d in draft.catalogue.dishes.values() if not own or d.id != own.dish.id]
        return {
            slot: pool_of(for_slot(dishes, slot), rules_for(draft.profile, draft.catalogue, slot))
            for slot in draft.plan.meal_slots
        }

    @cached_property
    def fitting(self) -> dict[Slot, list[Dish]]:
        catalogue = self.draft.catalogue
        rules = rules_of(self.wishes, catalogue)
        rules += standing_rules(self.draft.plan.wishes, catalogue, self.wishes)
        return {slot: allowed(pool.dishes, rules) for slot, pool in self.pools.items()}

    def sized(self, place: Place, dish: Dish) -> Choice:
        """The dish at the portion nearest to what the place should hold."""
        kcal = self.scale * usual_kcal(self.draft, place)
        portion = portion_for(dish, kcal, self.draft.profile.limits)
        return Choice(*place, dish, portion, extra_servings=self.draft.extra_servings(place))

    def homes(self) -> dict[Place, list[str]]:
        """Where each food that was asked for goes: in a meal of its own, a dinner if it can."""
        words, homes = wanted_foods(self.wishes), dict[Place, list[str]]()
        for word in words:
            has = has_all([word], self.draft.catalogue)
            able = [place for place in self.places if any(map(has, self.fitting[place[1]]))]
            # Late in the week, which is the least likely to have gone by.
            home = min(
                reversed(able or self.places),
                key=lambda place: (place in homes, place[1] != "dinner", place[1] != "lunch"),
            )
            homes.setdefault(home, []).append(word)
        return homes

    def offered(self, attempt: int) -> dict[Place, list[Dish]]:
        """A place with nothing to offer is left out, and keeps its meal."""
        homes = self.homes()
        found = {place: self._offer(place, homes.get(place, []), attempt) for place in self.places}
        return {place: dishes for place, dishes in found.items() if dishes}

    def _offer(self, place: Place, wanted: Sequence[str], attempt: int) -> list[Dish]:
        draft, current = self.draft, self.draft.choices.get(place)
        has = has_all(wanted, draft.catalogue)
        dishes = [
            dish
            for dish in self.fitting[place[1]]
            if has(dish) and not (current and dish.id == current.dish.id)
        ]
        if not self.batch and self.level == "meal" and draft.profile.cooks_ahead:
            dishes = _if_any(dishes, lambda dish: self._suits_the_cook_days(place, dish))
        if current and self.is_one_dish and COST in self.measures:
            ranked = self.thriftiest(dishes)
            dishes = ranked[: max(_ENOUGH["meal"], len(ranked) // (1 + attempt))]
        if current and self.measures:
            dishes = self._better(replace(current, cooked_at=None), dishes, attempt)
        if self.level == "meal":
            aim = self.scale * usual_kcal(draft, place)
            dishes = _if_any(
                dishes, lambda d: abs(kcal_of([self.sized(place, d)]) - aim) <= SIMILAR * aim
            )
        dishes = self._fresh(place, dishes)
        # Over several meals, the cheapest or quickest may be the one that is there.
        thrifty = not self.is_one_dish and {COST, MINUTES}.intersection(self.measures)
        if current and thrifty and current.dish.id in {d.id for d in self.fitting[place[1]]}:
            return [*dishes, *[current.dish] * has(current.dish)]
        return dishes

    def _suits_the_cook_days(self, place: Place, dish: Dish) -> bool:
        draft = self.draft
        return not is_cooked_off_day(
            Choice(*place, dish, 1), draft.profile, draft.plan.week_start_date
        )

    @cached_property
    def _till(self) -> Till:
        return Till(self.draft)

    def thriftiest(self, dishes: list[Dish]) -> list[Dish]:
        """Those that lower what is left to pay, the most first."""
        saved = {d: self._till.saving([self.sized(p, d) for p in self.places]) for d in dishes}
        return sorted((dish for dish in dishes if saved[dish] > 0), key=lambda d: -saved[d])

    def _better(self, current: Choice, dishes: list[Dish], attempt: int) -> list[Dish]:
        """Those that gain most on the wish that they serve worst; fewer with each attempt."""
        sized = {dish: self.sized(current.place, dish) for dish in dishes}
        measures = self.dish_measures
        if self.level != "meal":
            # Over a day the portions even out, so compare dishes calorie for calorie.
            kcal = kcal_of([current])
            sized = {d: replace(current, dish=d, portion=kcal / d.nutrients.kcal) for d in dishes}
            measures = [measure for measure in measures if measure not in (LIGHTER, HEARTIER)]
        if not measures:
            return dishes
        gain = {d: min(m.gain([current], [sized[d]]) for m in measures) for d in dishes}
        ranked = sorted(dishes, key=lambda dish: -gain[dish])
        enough = _ENOUGH[self.level]
        if not self.is_one_dish:
            improving = sum(gain[dish] >= _GAINS[-1] for dish in dishes)
            return ranked[: max(enough, improving) // (1 + attempt) + 1]
        for least in _GAINS[attempt:-1]:
            if len(good := [dish for dish in ranked if gain[dish] >= least]) >= enough:
                return good
        return [dish for dish in ranked if gain[dish] >= _GAINS[-1]]

    def _fresh(self, place: Place, dishes: list[Dish]) -> list[Dish]:
        """Without what is being swapped out, is used up or was turned down, while enough remain."""
        draft, limit = self.draft, self.draft.profile.max_repeats
        least = math.ceil(2 * DAYS_A_WEEK / limit) if self.level == "week" else 1
        going = {c.dish.id for c in draft.choices.values() if c.place in self.places}
        uses = Counter(c.dish.id for c in draft.choices.values() if c.place not in self.places)
        shunned = [{key for key, count in uses.items() if count >= limit}]
        if self.level != "week" or not self.measures:
            shunned.append(going)
            shunned += [{key} for key in reversed(draft.turned_down.get(draft.id_of(place), ()))]
        for keys in shunned:
            rest = [dish for dish in dishes if dish.id not in keys]
            dishes = rest if len(rest) >= least else dishes
        return dishes


def _if_any(dishes: list[Dish], wanted: Callable[[Dish], bool]) -> list[Dish]:
    return [dish for dish in dishes if wanted(dish)] or dishes
