"""Share a week's sets among its workouts, so that each muscle gets enough and none too many."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from platewise.domain.training.exercises import Exercise

# Weekly working sets for each major muscle, by level.
WEEKLY_SETS = {1: (6, 10), 2: (10, 16), 3: (12, 20)}
MAJOR = ("chest", "back", "quads", "hamstrings", "shoulders", "glutes", "biceps", "triceps")
_HELPING = 0.5  # what a set counts for a muscle that only helps
_MINOR_SETS = 4
_FIRST_MOVEMENTS = 4
_LEAST_SETS = 2
# By the sets that an exercise has: a third set is better than another exercise.
_DEPTH = (-0.4, 0.6, 0.5, -0.1)


@dataclass
class Place:
    """An exercise that a workout may hold. With no sets, it is left out."""

    exercise: Exercise
    most: int
    set_seconds: int
    rest_seconds: int
    sets: int = 0

    def seconds(self, sets: int) -> int:
        # The last rest is the half minute that it takes to change over.
        return sets and sets * self.set_seconds + (sets - 1) * self.rest_seconds + 30


def shares(exercise: Exercise) -> Iterator[tuple[str, float]]:
    return ((muscle, _HELPING if at else 1) for at, muscle in enumerate(exercise.muscles))


def share_out(days: Sequence[Sequence[Place]], level: int, seconds: int, most_lifts: int) -> None:
    """Sets each place's `sets`. A day's places come in order of importance."""
    low, high = WEEKLY_SETS[level]
    volume: dict[str, float] = dict.fromkeys(MAJOR, 0.0)

    def add(place: Place, sets: int) -> None:
        place.sets += sets
        for muscle, share in shares(place.exercise):
            volume[muscle] = volume.get(muscle, 0) + sets * share

    def is_too_much(place: Place, sets: int) -> bool:
        return any(volume.get(m, 0) + sets * share > high for m, share in shares(place.exercise))

    def worth(place: Place) -> float:
        """Of one more set: most for the muscle that is furthest short."""
        gains = (
            share * _need(volume[muscle], low, high) * (0.6 if muscle in MAJOR[-2:] else 1)
            for muscle, share in shares(place.exercise)
            if muscle in MAJOR
        )
        main = next(iter(place.exercise.muscles), "")
        if main not in MAJOR:
            return (
                (2.5 if main == "core" else 1.5) * (volume.get(main, 0) < _MINOR_SETS) * bool(main)
            )
        return next(gains) + 0.3 * sum(gains)

    # A short workout gives up sets before it gives up one of its first movements.
    for sets in range(_LEAST_SETS):
        for at in range(_FIRST_MOVEMENTS):
            for day in (day for day in days if day[at:] and day[at].sets == sets):
                spare = is_too_much(day[at], _LEAST_SETS - sets) and at > 1 and not sets
                if not spare and _fits(day, day[at], 1, seconds):
                    add(day[at], 1)
    while True:
        moves = []
        for day in days:
            spare_seconds = seconds - sum(one.seconds(one.sets) for one in day)
            has_room = sum(bool(one.sets) for one in day) < most_lifts
            for at, place in enumerate(day):
                sets = 1 if place.sets else _LEAST_SETS
                takes = place.seconds(place.sets + sets) - place.seconds(place.sets)
                fits = place.sets + sets <= place.most and takes <= spare_seconds
                if fits and (place.sets or has_room) and (gain := worth(place)):
                    moves.append((gain - 0.02 * at + _DEPTH[place.sets], place, sets))
        moves.sort(key=lambda move: -move[0])
        if (best := next((m for m in moves if not is_too_much(m[1], m[2])), None)) is None:
            return
        add(*best[1:])


def _need(sets: float, low: int, high: int) -> float:
    return 2 + 2 * (1 - sets / low) if sets < low else float(sets < (low + high) / 2)


def _fits(day: Sequence[Place], place: Place, more: int, seconds: int) -> bool:
    return sum(one.seconds(one.sets + more * (one is place)) for one in day) <= seconds


def weekly_sets(done: Sequence[tuple[Exercise, int]]) -> dict[str, float]:
    halves: Counter[str] = Counter()
    for exercise, sets in done:
        halves.update({muscle: round(2 * sets * share) for muscle, share in shares(exercise)})
    return {muscle: halves[muscle] / 2 for muscle in MAJOR}
