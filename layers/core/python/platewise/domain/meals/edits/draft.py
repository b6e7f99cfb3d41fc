"""A plan while it is being edited, and what every edit needs to know."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Literal

from platewise.domain.errors import NotFoundError, PlatewiseError
from platewise.domain.food.catalogue import Catalogue
from platewise.domain.meals.assembly import Choice, Place, assemble, choices_of, gaps_of
from platewise.domain.meals.plan import Plan, meal_id
from platewise.domain.meals.verifier import Violation, verify, violations
from platewise.domain.people.profile import Profile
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

    def extra_servings(self, place: Place) -> float:
        current = self.choices.get(place)
        return current.extra_servings if current else self.profile.extra_servings.get(place[1], 0)

    def having(self, choices: Iterable[Choice]) -> "Draft":
        """With these in place of whatever their places hold."""
        merged = self.choices | {choice.place: choice for choice in choices}
        gaps = {place: why for place, why in gaps_of(self.plan).items() if place not in merged}
        return replace(self, plan=assemble(self.plan, self._relinked(merged), gaps))

    def without(self, places: Iterable[Place], why: Literal["skipped", "nothing_fits"]) -> "Draft":
        gaps = {**gaps_of(self.plan), **dict.fromkeys(places, why)}
        left = {place: choice for place, choice in self.choices.items() if place not in gaps}
        return replace(self, plan=assemble(self.plan, self._relinked(left), gaps))

    def violations(self) -> list[Violation]:
        return violations(self.plan, self.profile, self.catalogue)

    def verified(self) -> "Draft":
        verify(self.plan, self.profile, self.catalogue)
        return self

    def _relinked(self, choices: Mapping[Place, Choice]) -> list[Choice]:
        """Where a cooked meal has gone, its first leftover is cooked instead, for the others."""
        heirs: dict[tuple[Place, str], Place] = {}
        linked = []
        for choice in (choices[place] for place in self.places if place in choices):
            if was := choice.cooked_at:
                source = choices.get(was)
                if source is None or source.cooked_at or source.dish.key != choice.dish.key:
                    heir = heirs.setdefault((was, choice.dish.key), choice.place)
                    choice = replace(choice, cooked_at=None if heir == choice.place else heir)
            linked.append(choice)
        return linked
