"""What the planner is asked for: a new week, or a change to one."""

import datetime as dt
from collections.abc import Mapping, Sequence, Set
from dataclasses import dataclass, field

from platewise.domain.food.recipes import Dish
from platewise.domain.meals.assembly import Choice, Place
from platewise.domain.meals.plan import less
from platewise.domain.people.profile import Profile
from platewise.domain.people.schedule import Slot
from platewise.domain.people.targets import Targets


@dataclass(frozen=True)
class Lean:
    """What to favour in the free places. A weight of 1 is a clear wish, and 0 is none."""

    cost: float = 0.0  # cheaper
    protein: float = 0.0  # more protein
    carbs: float = 0.0  # fewer carbohydrates
    minutes: float = 0.0  # quicker
    bonus: Mapping[str, float] = field(default_factory=dict)  # by `Dish.key`; negative to shun
    paid: float = 0  # against new packs alone, whatever a dish costs


@dataclass(frozen=True)
class Request:
    profile: Profile
    targets: Targets
    week_start: dt.date
    # The keys are the plan's slots, in the order in which they are eaten.
    candidates: Mapping[Slot, Sequence[Dish]]
    seed: int = 0
    pantry: Mapping[str, float] = field(default_factory=dict)  # grams by food id
    last_dinners: frozenset[str] = frozenset()  # recipe ids

    # The week to start from. A locked choice keeps its dish and portion, whatever else is asked.
    current: Sequence[Choice] = ()
    # Places whose dish and portion may change; None is all. A place with no current choice is
    # always free. A leftover outside these keeps its dish, and is cooked afresh if it must be.
    free: Set[Place] | None = None
    # Further places whose portion alone may change.
    resizable: Set[Place] = frozenset()
    # Places left empty. Such a day need only reach the calorie floor.
    gaps: Set[Place] = frozenset()
    # The only dishes that a free place may take: leave its current dish out to force a swap.
    # With none, or none given for the place, it takes any candidate of its slot.
    offered: Mapping[Place, Sequence[Dish]] = field(default_factory=dict)
    # Keep the current dish of a free place unless it is not offered there, or a rule, the repeat
    # limit or the day's targets need a swap.
    keep: bool = False
    lean: Lean = Lean()
    # Calories to aim at on particular days, by day index. Never taken below the floor.
    day_kcal: Mapping[int, float] = field(default_factory=dict)

    cupboard: Set[str] = frozenset()  # ids of the staples that need not be bought
    first_day: int = 0  # of a new week: those before it stay empty
    over: Set[Place] = frozenset()  # too late to cook more at, so no new leftovers come from them

    # Of `gaps`, those that their day is planned around, with the calories eaten elsewhere.
    reserved: Mapping[Place, float] = field(default_factory=dict)
    day_targets: Mapping[int, Targets] = field(default_factory=dict)  # where they differ
    guests: Mapping[Place, float] = field(default_factory=dict)  # servings

    def reserved_on(self, day: int) -> float:
        return sum(kcal for place, kcal in self.reserved.items() if place[0] == day)

    def aim_on(self, day: int) -> Targets:
        return less(self.day_targets.get(day, self.targets), self.reserved_on(day))
