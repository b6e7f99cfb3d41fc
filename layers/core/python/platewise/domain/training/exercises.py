"""An exercise, and who may do it."""

from collections.abc import Mapping
from difflib import get_close_matches
from functools import lru_cache
from typing import Literal

from pydantic import Field

from platewise.domain.errors import InvalidError
from platewise.domain.model import Model
from platewise.domain.people.profile import ADULT_AGE, Equipment, Injury, Profile
from platewise.domain.text import listed, normalise, spoken, words

Pattern = Literal[
    "squat", "lunge", "hinge", "glutes", "calves", "core", "push", "press", "row", "pull",
    "shoulders", "biceps", "triceps", "balance", "cardio", "chest", "hamstrings", "other",
]  # fmt: skip
Trait = Literal["side", "each", "hold", "hard", "lying", "fall", "strain", "assisted", "light_bar"]
Muscle = Literal[
    "chest", "back", "shoulders", "biceps", "triceps", "quads", "hamstrings", "glutes", "calves",
    "core", "traps", "forearms", "lower_back", "adductors",
]  # fmt: skip

OWN = "own_"  # how the id of a person's own exercise starts
OLDER_AGE = 65
HEART = frozenset({"heart_disease", "heart_failure", "arrhythmia"})
BLOOD_THINNERS = frozenset({"warfarin", "anticoagulant"})
_LEVELS = {"beginner": 1, "intermediate": 2, "advanced": 3}
_TRAITS: dict[Trait, str] = {
    "lying": "is done lying down",
    "fall": "carries a risk of falling",
    "strain": "invites straining",
}


class Exercise(Model):
    """The fields are described in docs/reference/tracking.md."""

    id: str
    name: str
    pattern: Pattern
    level: int = Field(ge=0, le=3)
    equipment: tuple[Equipment, ...]
    joints: tuple[Injury, ...]
    traits: tuple[Trait, ...]
    start_kg: float | None
    cue: str
    muscles: tuple[Muscle, ...] = ()  # the main one first
    also: tuple[str, ...] = ()  # its everyday names


def level_of(profile: Profile) -> int:
    return _LEVELS[profile.fitness_level]


def barred_traits(profile: Profile) -> set[Trait]:
    health = set(profile.health)
    barred: set[Trait] = set()
    if "pregnant" in health:
        barred |= {"lying", "fall", "strain"}
    if health & BLOOD_THINNERS or profile.age >= OLDER_AGE:
        barred.add("fall")
    if health & HEART or "hypertension" in health or profile.age < ADULT_AGE:
        barred.add("strain")
    return barred


def objection(exercise: Exercise, profile: Profile) -> str | None:
    """Why this person cannot be given the exercise, if so."""
    if lacking := [item for item in exercise.equipment if item not in profile.equipment]:
        return f"needs equipment that you have not listed ({listed(map(spoken, lacking))})"
    if hurt := [joint for joint in exercise.joints if joint in profile.injuries]:
        return f"loads your {listed(map(spoken, hurt))}"
    if barred := sorted(barred_traits(profile).intersection(exercise.traits)):
        return f"{_TRAITS[barred[0]]}, which your age or health rules out"
    return None


def suitable(exercises: Mapping[str, Exercise], profile: Profile, pattern: str) -> list[Exercise]:
    """What the person can do of a pattern at their level, best first."""
    level = level_of(profile)
    found = [
        e
        for e in exercises.values()
        if e.pattern == pattern and e.level <= level and not objection(e, profile)
    ]
    # Weight can be added to a loaded lift; an unloaded one has to be hard enough as it is.
    return sorted(found, key=lambda e: grade(e, level))


def grade(exercise: Exercise, level: int) -> int:
    """Lower is a better fit."""
    if exercise.level and (exercise.start_kg or "pull_up_bar" in exercise.equipment):
        return 0
    return 1 + level - max(exercise.level, 2 if "bands" in exercise.equipment and level > 1 else 0)


@lru_cache(maxsize=4096)
def _spellings(name: str) -> tuple[str, str]:
    """So that "Press (Bench)" is "bench press", and "pushups" is "push-up"."""
    plain = normalise(name).split()
    return " ".join(sorted(plain)), "".join(words(name)).removesuffix("s")


def exercise_called(exercises: Mapping[str, Exercise], name: str) -> Exercise | None:
    """The one that has just this id, name or everyday name."""
    if name in exercises:
        return exercises[name]
    wanted = set(_spellings(name)) - {""}
    named = (e for e in exercises.values() if wanted.intersection(_spellings(e.name)))
    known = (
        e for e in exercises.values() for one in e.also if wanted.intersection(_spellings(one))
    )
    return next(named, None) or next(known, None)


def own_exercise(name: str, *, hold: bool = False) -> Exercise:
    """Its equipment is what its name says, so that its loads can be made."""
    said = set(normalise(name).split())
    kit: dict[Equipment, set[str]] = {
        "barbell": {"barbell", "bb"}, "dumbbells": {"dumbbell", "db"},
        "kettlebell": {"kettlebell", "kb"},
    }  # fmt: skip
    return Exercise(
        id=OWN + ("_".join(words(name)) or name.encode().hex())[:100],
        name=name[:1].upper() + name[1:],
        pattern="other",
        level=1,
        equipment=[item for item, names in kit.items() if said & names][:1],
        joints=(),
        traits=("hold",) * hold,
        start_kg=None,
        cue="One of your own",
    )


def exercise_named(exercises: Mapping[str, Exercise], name: str) -> Exercise:
    """By id or name, or by words that only one name has. A bare "squat" could be any."""
    found, key = exercise_called(exercises, name), normalise(name)
    if found and (
        " " in key or key == normalise(found.name) or key not in normalise(found.name).split()
    ):
        return found
    names = {normalise(e.name): e for e in exercises.values()}
    close = [known for known in names if key and set(key.split()) <= set(known.split())]
    if len(close) == 1:
        return names[close[0]]
    close = close[:4] or get_close_matches(key, names, n=3)
    hint = f" Did you mean {listed((names[c].id for c in close), 'or')}?" if close else ""
    raise InvalidError("unknown_exercise", f"'{name[:60]}' does not name one exercise.{hint}")
