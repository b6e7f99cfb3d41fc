"""The dishes that a slot may take, easing preferences no further than it must."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from platewise.domain.food.recipes import DIFFICULTIES, Dish
from platewise.domain.meals.candidates import Rule, allowed
from platewise.domain.people.schedule import Slot
from platewise.domain.text import listed, spoken


@dataclass(frozen=True)
class Doubt:
    """Why a result is only a suggestion, and what the person would be agreeing to."""

    problem: str
    relaxation: str


@dataclass(frozen=True)
class Pool:
    dishes: list[Dish]  # empty only if hard rules leave nothing
    eased: tuple[Rule, ...] = ()

    @property
    def blocked_by(self) -> str:
        return listed(rule.text for rule in self.eased)

    @property
    def allowing(self) -> str:
        """As it reads after "allow"."""
        level = self.dishes[0].recipe.difficulty
        return listed(
            f"{level} recipes" if r.kind == "difficulty" else r.subject for r in self.eased
        )


def pool_of(dishes: Iterable[Dish], rules: Sequence[Rule]) -> Pool:
    """Of the smallest sets of preferences that could give way, the one that frees most dishes."""
    soft = [rule for rule in rules if not rule.hard]
    groups: dict[tuple[tuple[Rule, ...], int], list[Dish]] = defaultdict(list)
    for dish in allowed(dishes, [rule for rule in rules if rule.hard]):
        broken = tuple(rule for rule in soft if not rule.allows(dish))
        too_hard = any(rule.kind == "difficulty" for rule in broken)
        groups[broken, too_hard * DIFFICULTIES.index(dish.recipe.difficulty)].append(dish)
    if not groups:
        return Pool([])

    def harm(key: tuple[tuple[Rule, ...], int]) -> tuple[int, int, bool, int]:
        # A dislike can be put up with, but a missing oven cannot.
        lacking = sum(rule.kind == "kitchen" for rule in key[0])
        return lacking, len(key[0]), key[1] > 1, -len(groups[key])

    least = min(groups, key=harm)
    return Pool(groups[least], least[0])


def doubt_about(pools: Mapping[Slot, Pool], *, other: bool = False) -> Doubt | None:
    """What was eased, if anything. `other` is for a swap, whose own recipe did fit."""
    slots: dict[tuple[str, str], list[str]] = defaultdict(list)
    for slot, pool in pools.items():
        if pool.eased:
            slots[pool.blocked_by, pool.allowing].append(spoken(slot))
    if not slots:
        return None
    none = "No other" if other else "No"
    return Doubt(
        " ".join(
            f"{none} {listed(at, 'or')} recipe fits {rules} as well as the rest of your profile."
            for (rules, _), at in slots.items()
        ),
        "Allow " + "; ".join(f"{what} at {listed(at)}" for (_, what), at in slots.items()),
    )
