"""The loads that a person's equipment can make, and the steps between them."""

from bisect import bisect_left, bisect_right
from dataclasses import dataclass
from functools import lru_cache

from platewise.domain.food.units import Units
from platewise.domain.model import Model
from platewise.domain.people.profile import Profile
from platewise.domain.people.typed import KG_A_POUND
from platewise.domain.people.weights_owned import Loads, figure_and_unit, in_kg, load_kg
from platewise.domain.training.exercises import Exercise

MOST_RISE = 0.1
_USUAL_RISE = 0.04
_SAME_KG = 0.03  # loads were once stored to two decimals
_MOST_KG = 600


@dataclass(frozen=True)
class _Gym:
    bar: float
    light_bar: float
    step: float
    plates: tuple[float, ...]
    dumbbells: tuple[float, ...]
    kettlebells: tuple[float, ...]


_USUAL = {
    "kg": _Gym(
        bar=20, light_bar=10, step=2.5, plates=(20, 15, 10, 5, 2.5, 1.25),
        dumbbells=(*range(1, 10), *range(10, 61, 2)), kettlebells=tuple(range(4, 49, 4)),
    ),
    "lb": _Gym(
        bar=45, light_bar=25, step=5, plates=(45, 25, 10, 5, 2.5),
        dumbbells=tuple(range(5, 126, 5)), kettlebells=(*range(10, 51, 5), 60, 70, 80),
    ),
}  # fmt: skip


class Bar(Model):
    bar_kg: float
    plates_kg: tuple[float, ...]  # the sizes, heaviest first

    def each_side(self, kg: float) -> tuple[float, ...]:
        """As near as the plates go without passing it."""
        left, plates = (kg - self.bar_kg) / 2, list[float]()
        for plate in self.plates_kg:
            count = max(0, int((left + _SAME_KG) // plate))
            plates += [plate] * count
            left -= count * plate
        return tuple(plates)


@dataclass(frozen=True)
class Ladder:
    rungs: tuple[float, ...]  # in kg, lightest first
    is_stated: bool = False  # by the person, and not assumed of their gym

    def nearest(self, kg: float) -> float:
        at = bisect_left(self.rungs, kg)
        return min(self.rungs[max(0, at - 1) : at + 1], key=lambda rung: abs(rung - kg))

    def at_most(self, kg: float) -> float:
        return self.rungs[max(0, bisect_right(self.rungs, kg + _SAME_KG) - 1)]

    def above(self, kg: float) -> float | None:
        """One step, or as many as are within the usual rise."""
        at = bisect_right(self.rungs, kg + _SAME_KG)
        return (
            max(self.rungs[at], self.at_most(kg * (1 + _USUAL_RISE))) if self.rungs[at:] else None
        )

    def below(self, kg: float) -> float:
        """About a tenth less, and at least one step if there is one."""
        return min(kg, self.nearest(0.9 * kg), self.at_most(kg - 3 * _SAME_KG))

    def eased(self, kg: float) -> float:
        """No further down than one rise can bring it back, and not by a great step."""
        within = self.rungs[bisect_left(self.rungs, kg / (1 + MOST_RISE)) :]
        step = self.at_most(kg - 3 * _SAME_KG)
        return min(kg, *within[:1], step if step >= 0.75 * kg else kg)


def unit_of(units: Units) -> str:
    return "lb" if units == "us" else "kg"


def load_text(kg: float, unit: str) -> str:
    figure = kg / KG_A_POUND if unit == "lb" else kg
    quarter = round(4 * figure) / 4
    return f"{quarter if abs(quarter - figure) < _SAME_KG else round(figure, 1):g} {unit}"


def bar_unit(profile: Profile) -> str:
    return _barbell_step(profile.loads, profile.units)[1]


def _barbell_step(loads: Loads | None, units: Units) -> tuple[float, str]:
    stated, unit = loads and loads.barbell_step, unit_of(units)
    return figure_and_unit(stated) if stated else (_USUAL[unit].step, unit)


def bar_of(profile: Profile, *, light: bool = False) -> Bar:
    step, unit = _barbell_step(profile.loads, profile.units)
    gym, least = _USUAL[unit], step / 2
    sizes = {least, *(plate for plate in gym.plates if round(plate / least, 6).is_integer())}
    return Bar(
        bar_kg=in_kg(gym.light_bar if light else gym.bar, unit),
        plates_kg=[in_kg(plate, unit) for plate in sorted(sizes, reverse=True)],
    )


@lru_cache(maxsize=32)
def _steps(first: float, step: float, unit: str) -> tuple[float, ...]:
    count = int((_MOST_KG - in_kg(first, unit)) / in_kg(step, unit))
    return tuple(in_kg(first + n * step, unit) for n in range(count))


def ladder_for(exercise: Exercise, profile: Profile) -> Ladder:
    loads, unit = profile.loads or Loads(), unit_of(profile.units)
    gym = _USUAL[unit]
    if "barbell" in exercise.equipment:
        step, unit = _barbell_step(loads, profile.units)
        bar = _USUAL[unit].light_bar if "light_bar" in exercise.traits else _USUAL[unit].bar
        return Ladder(_steps(bar, step, unit), bool(loads.barbell_step))
    if "dumbbells" in exercise.equipment and loads.dumbbells:
        return Ladder(tuple(map(load_kg, loads.dumbbells)), is_stated=True)
    if "dumbbells" in exercise.equipment or "kettlebell" in exercise.equipment:
        rack = gym.dumbbells if "dumbbells" in exercise.equipment else gym.kettlebells
        return Ladder(tuple(in_kg(one, unit) for one in rack))
    return Ladder(_steps(gym.step, gym.step, unit))


def makeable(kg: float, ladder: Ladder, profile: Profile) -> float:
    """A round figure that was lifted exists, whatever the usual gym has."""
    figure = kg / KG_A_POUND if profile.units == "us" else kg
    is_round = abs(2 * figure - round(2 * figure)) < 2 * _SAME_KG
    return kg if is_round and not ladder.is_stated else ladder.at_most(kg * 1.02)
