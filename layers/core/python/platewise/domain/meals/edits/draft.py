"""A plan while it is being edited, and what every edit needs to know."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

from platewise.domain.errors import NotFoundError, PlatewiseError
from platewise.domain.food.catalogue import Catalogue
from platewise.domain.meals.assembly import Choice, Gap, Place, assemble, choices_of, gaps_of
from platewise.domain.meals.past import Past
from platewise.domain.meals.plan import Plan, meal_id
from platewise.domain.meals.shopping import ShoppingList, in_whole_packs, shopping_list, with_ticks
from platewise.domain.meals.verifier import Violation, verify, violations
from platewise.domain.people.energy import calorie_floor
from platewise.domain.people.profile import Profile
from platewise.domain.people.targets import Targets
from platewise.domain.text import spoken


class UnmetWishError(PlatewiseError):
    """A wish cannot be kept. That is an answer, not a failure: the plan stays as it is."""

    def __init__(self, why: str) -> None:
        super().__init__("wish_not_kept", why)


@dataclass(frozen=True)
class Draft:
    plan: Plan
    profile: Profile
    catalogue: Catalogue
    pantry: Mapping[str, float] = field(default_factory=dict)
    # By meal id, the recipes lately swapped out of it, oldest first.
    turned_down: Mapping[str, Sequence[str]] = field(default_factory=dict)
    bought: Mapping[str, float] = field(default_factory=dict)  # the list's ticks
    cupboard: frozenset[str] = frozenset()  # staples that are at home, or that earlier weeks used
    past: Past = field(default_factory=Past)
    named: frozenset[Place] = frozenset()  # by the action in hand, which may change them if over

    @cached_property
    def shopping(self) -> ShoppingList:
        """At the person's own prices."""
        foods = {i: self.catalogue.foods.get(i, food) for i, food in self.plan.foods.items()}
        repriced = {i: food.but(pack=foods[i].pack) for i, food in self.plan.foods.items()}
        whole = shopping_list(self.plan.but(foods=repriced), self.pantry, cupboard=self.cupboard)
        return with_ticks(whole, self.bought, self.profile.units, foods)

    @cached_property
    def on_hand(self) -> dict[str, float]:
        """The pantry, and the packs that have been bought for this week."""
        grams, foods = dict(self.pantry), self.catalogue.foods
        for food_id in self.bought.keys() & foods.keys():
            packs = in_whole_packs(foods[food_id], self.bought[food_id])
            grams[food_id] = grams.get(food_id, 0) + packs
        return grams

    @property
    def budget(self) -> float | None:
        return self.plan.wishes.budget or self.profile.weekly_budget

    @cached_property
    def choices(self) -> dict[Place, Choice]:
        return {choice.place: choice for choice in choices_of(self.plan)}

    @property
    def places(self) -> list[Place]:
        """In eating order, empty ones included."""
        return [(day.day_index, slot) for day in self.plan.days for slot in self.plan.meal_slots]

    def on_days(self, days: Iterable[int]) -> set[Place]:
        return {(day, slot) for day in days for slot in self.plan.meal_slots}

    def id_of(self, place: Place) -> str:
        return meal_id(self.plan.days[place[0]].date, place[1])

    def name_of(self, place: Place) -> str:
        return f"{self.plan.days[place[0]].date:%A}'s {spoken(place[1])}"

    def place_of(self, plan_meal_id: str | None) -> Place:
        for place in self.places:
            if self.id_of(place) == plan_meal_id:
                return place
        raise NotFoundError("meal_not_found", "This plan has no meal with that id.")

    def day_of(self, plan_day_id: str | None) -> int:
        for day in self.plan.days:
            if day.id == plan_day_id:
                return day.day_index
        raise NotFoundError("day_not_found", "This plan has no day with that id.")

    def is_locked(self, place: Place) -> bool:
        return place in self.choices and self.choices[place].locked

    def is_fixed(self, place: Place) -> bool:
        return place in self.choices and self.choices[place].fixed

    def floor_on(self, day: int) -> float:
        """For its planned meals."""
        return calorie_floor(self.profile) - self.plan.days[day].reserved

    def aim_on(self, day: int) -> Targets:
        return self.plan.aim_on(self.plan.days[day])

    def is_over(self, place: Place) -> bool:
        return self.id_of(place) in self.past.over

    def is_kept(self, place: Place) -> bool:
        """Whether it has happened, and the action in hand does not name it."""
        return self.is_over(place) and place not in self.named

    def is_cooked_already(self, place: Place) -> bool:
        """Whether it is a leftover that is waiting in the fridge."""
        source = self.choices[place].cooked_at if place in self.choices else None
        return source is not None and self.is_kept(source)

    def keeps_its_portion(self, place: Place) -> bool:
        settled = self.is_cooked_already(place) or self.is_fixed(place)
        return self.is_locked(place) or self.is_kept(place) or (settled and place not in self.named)

    def naming(self, places: Iterable[Place]) -> "Draft":
        return replace(self, named=self.named.union(places))

    def extra_servings(self, place: Place) -> float:
        current = self.choices.get(place)
        return current.extra_servings if current else self.wanted_by_others(place)

    def wanted_by_others(self, place: Place) -> float:
        guests = self.plan.guests.get(self.id_of(place), 0)
        return max(0, self.usually_at(place) + guests)

    def usually_at(self, place: Place) -> float:
        """The servings of those at home, on that day of the week."""
        return self.profile.servings_for_others(place[1], self.plan.days[place[0]].date)

    def having(self, choices: Iterable[Choice]) -> "Draft":
        """With these in place of whatever their places hold."""
        merged = self.choices | {choice.place: self._still_picked(choice) for choice in choices}
        gaps = {place: why for place, why in gaps_of(self.plan).items() if place not in merged}
        return replace(self, plan=assemble(self.plan, self._relinked(merged), gaps))

    def without(self, places: Iterable[Place], why: Gap) -> "Draft":
        gaps = {**gaps_of(self.plan), **dict.fromkeys(places, why)}
        left = {place: choice for place, choice in self.choices.items() if place not in gaps}
        return replace(self, plan=assemble(self.plan, self._relinked(left), gaps))

    def violations(self) -> list[Violation]:
        return violations(self.plan, self.profile, self.catalogue, self.past)

    def verified(self) -> "Draft":
        verify(self.plan, self.profile, self.catalogue, self.past)
        return self

    def _still_picked(self, choice: Choice) -> Choice:
        old = self.choices.get(choice.place)
        same = old is not None and old.picked and old.dish.id == choice.dish.id
        return replace(choice, picked=True) if same else choice

    def _is_left_for(self, choice: Choice, source: Choice, linked: Sequence[Choice]) -> bool:
        """A batch that has been cooked feeds the meals that it was cooked for, and no more."""
        old = self.choices.get(choice.place)
        if not self.is_kept(source.place) or (old and old.cooked_at == source.place):
            return True
        batch = self.plan.cooked.get(self.id_of(source.place))
        fed = (source, choice, *(one for one in linked if one.cooked_at == source.place))
        return (
            batch is not None and sum(c.portion + c.extra_servings for c in fed) <= batch.servings
        )

    def _relinked(self, choices: Mapping[Place, Choice]) -> list[Choice]:
        """Where a cooked meal has gone, its first leftover is cooked instead, for the others."""
        heirs: dict[tuple[Place, str], Place] = {}
        linked: list[Choice] = []
        for choice in (choices[place] for place in self.places if place in choices):
            if was := choice.cooked_at:
                source = choices.get(was)
                gone = source is None or source.cooked_at or source.dish.key != choice.dish.key
                if gone or (source and not self._is_left_for(choice, source, linked)):
                    heir = heirs.setdefault((was, choice.dish.key), choice.place)
                    choice = replace(choice, cooked_at=None if heir == choice.place else heir)
            linked.append(choice)
        return linked
