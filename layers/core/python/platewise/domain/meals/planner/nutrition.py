"""What a day's nutrients cost: a sum of hinges, each zero until its limit is passed."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from platewise.domain.food.diets import KETO_NET_CARBS_A_DAY
from platewise.domain.meals.plan import KCAL_TOLERANCE, PROTEIN_SHARE_NEEDED
from platewise.domain.meals.planner import weights
from platewise.domain.meals.planner.grid import NUTRIENTS, Floats, Grid
from platewise.domain.people.day_targets import sets_carbs
from platewise.domain.people.schedule import weekday_of
from platewise.domain.people.targets import ranges

# Each limit is drawn in a little, so that the smallest real miss already costs something.
_KCAL_MARGIN = 0.006
_PROTEIN_MARGIN = 0.008
_RANGE_MARGIN = 0.006
_ROUNDING = 0.05  # of each figure of each meal, as it is stored
# Micrograms a day on warfarin: around the adequate intake, and the same in every week.
VITAMIN_K_BAND = (90.0, 160.0)
_NO_LIMIT = 1e12
# A slight miss costs so little that the aim has to lie inside the target.
_WELL_WITHIN = 0.06
_CARBS_TOLERANCE = 0.05  # on a day that has a figure of its own


class Hinge(NamedTuple):
    """Costs `weight` for each unit by which the mix of a day's nutrients is over `limit`."""

    mix: dict[str, float]
    limit: float | Floats  # one, or one for each day
    weight: float
    # How far past `limit` a day has really missed, and is worth repairing.
    margin: float = np.inf
    despite_gap: bool = False


def _hinges(grid: Grid) -> Iterator[Hinge]:
    profile, targets, aim = grid.profile, grid.request.targets, grid.day_kcal
    allowed = ranges(profile, targets)
    rounding = _ROUNDING * (len(grid.slots) + 1)
    per_kcal, per_protein = 100 / targets.kcal, 100 / targets.protein

    def daily(name: str) -> Floats:
        return np.array([getattr(day, name) for day in grid.aims], dtype=float)

    whole_day = aim + [grid.request.reserved_on(day) for day in range(len(aim))]
    band, margin = (KCAL_TOLERANCE - _KCAL_MARGIN) * whole_day, _KCAL_MARGIN * whole_day.min()
    for sign in (1, -1):
        yield Hinge({"kcal": sign}, sign * aim, weights.KCAL_OFF * per_kcal)
        yield Hinge({"kcal": sign}, sign * aim + band, weights.KCAL_MISSED * per_kcal, margin)
    floor = grid.floor + rounding
    yield Hinge({"kcal": -1}, -floor, weights.UNDER_FLOOR_A_KCAL, 0, despite_gap=True)

    protein = daily("protein") * np.minimum(1, aim / daily("kcal"))
    margin = _PROTEIN_MARGIN * targets.protein
    needed = PROTEIN_SHARE_NEEDED * protein + margin + rounding
    yield Hinge({"protein": -1}, -protein, weights.PROTEIN_SHORT * per_protein)
    yield Hinge({"protein": -1}, -needed, weights.PROTEIN_MISSED * per_protein, margin)
    if allowed.protein_limited:
        most = allowed.max_protein - margin - rounding
        weight = weights.PROTEIN_OVER_MEDICAL_LIMIT * per_protein
        yield Hinge({"protein": 1}, most, weight, margin, despite_gap=True)
    else:
        yield Hinge({"protein": 1}, allowed.max_protein, weights.PROTEIN_SURPLUS * per_protein)

    weight, margin = weights.OUT_OF_RANGE * per_kcal, _RANGE_MARGIN * targets.kcal - 9 * rounding
    own = np.array([sets_carbs(profile, weekday_of(d)) for d in grid.dates[:: len(grid.slots)]])
    usual = own * _NO_LIMIT
    for name, kcal_a_gram, (low, high) in (("fat", 9, allowed.fat), ("carbs", 4, allowed.carbs)):
        if low > 0:
            yield Hinge({name: -kcal_a_gram, "kcal": low + _RANGE_MARGIN}, usual, weight, margin)
        if high < 1:
            yield Hinge({name: kcal_a_gram, "kcal": _RANGE_MARGIN - high}, usual, weight, margin)
    for sign in (1, -1) if own.any() else ():
        grams = np.where(own, (sign + _CARBS_TOLERANCE) * daily("carbs"), _NO_LIMIT)
        yield Hinge({"carbs": sign}, grams, 4 * weight, 0.01 * targets.carbs)
    for name, most in profile.limits.a_day.items():
        wall = weights.OVER_OWN_LIMIT * 100 / most
        yield Hinge({name: 1}, most - rounding, wall, 0, despite_gap=True)
        share = (1 - _WELL_WITHIN) * daily("kcal") / whole_day
        yield Hinge({name: 1}, most * np.minimum(1, share), weights.NEAR_OWN_LIMIT * 100 / most)
    if profile.diet == "keto":
        most, weight = KETO_NET_CARBS_A_DAY - 2 * rounding, weights.OVER_KETO_A_GRAM
        yield Hinge({"carbs": 1, "fiber": -1}, most, weight, 0, despite_gap=True)

    comfort = grid.comfort * 100
    fibre, sodium = daily("fiber") * (1 + _WELL_WITHIN), daily("sodium") * (1 - _WELL_WITHIN)
    yield Hinge({"fiber": -1}, -fibre, comfort * weights.FIBRE_SHORT / targets.fiber)
    strict = 4 if {"hypertension", "heart_failure", "kidney_disease"} & set(profile.health) else 1
    weight = strict * comfort * weights.SODIUM_OVER / targets.sodium
    yield Hinge({"sodium": 1}, sodium, weight)
    if "warfarin" in profile.health:
        low, high = VITAMIN_K_BAND
        yield Hinge({"vitamin_k": -1}, -low, weights.VITAMIN_K_UNSTEADY * 100 / low)
        yield Hinge({"vitamin_k": 1}, high, weights.VITAMIN_K_UNSTEADY * 100 / high)


class Nutrition:
    """A day costs `max(0, portions @ load[dishes] - limit[day]).sum()`: weights are folded in."""

    def __init__(self, grid: Grid) -> None:
        hinges = list(_hinges(grid))
        weight = np.array([hinge.weight for hinge in hinges])
        mix = np.array([[hinge.mix.get(name, 0) for hinge in hinges] for name in NUTRIENTS])
        limit = np.stack([np.broadcast_to(h.limit, grid.day_kcal.shape) for h in hinges], axis=1)
        waived = grid.day_has_gap[:, None] & [not hinge.despite_gap for hinge in hinges]
        # A day on which nothing can move has no say, and its misses would swamp the others' costs.
        waived |= ~grid.resizable.reshape(len(waived), -1).any(axis=1)[:, None]
        self.load: Floats = (grid.nutrients @ mix * weight).astype(np.float32)
        self.limit: Floats = np.where(waived, _NO_LIMIT, limit * weight).astype(np.float32)
        self.missed_above: Floats = weight * [hinge.margin for hinge in hinges]
