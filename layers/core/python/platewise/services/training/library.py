"""The exercises that one person has: the packaged ones, and their own."""

from collections.abc import Collection, Mapping

from pydantic import Field

from platewise.data.exercises import packaged_exercises
from platewise.domain.errors import ConflictError, InvalidError, NotFoundError
from platewise.domain.model import Model
from platewise.domain.people.profile import Equipment
from platewise.domain.training.exercises import (
    Exercise,
    Muscle,
    Pattern,
    exercise_called,
    exercise_named,
    objection,
    own_exercise,
)
from platewise.domain.training.routine import Title
from platewise.ports.store import PRESENT, Check, Kind
from platewise.services.context import Context
from platewise.services.people.profiles import PEOPLE, profile_of
from platewise.services.records import Listing, Paging, change

MOST_OWN = 500


class OwnExercises(Model):
    by_id: dict[str, Exercise] = Field(default_factory=dict)


OWN_EXERCISES = Kind("OWN_EXERCISES", OwnExercises)


class NewExercise(Model):
    name: Title
    muscles: tuple[Muscle, ...] = Field(default=(), max_length=6, description="The main one first")
    equipment: tuple[Equipment, ...] | None = Field(default=None, max_length=4)
    hold: bool = Field(default=False, description="It is counted in seconds")


class ExerciseQuery(Paging):
    pattern: Pattern | None = None
    suitable: bool = Field(default=False, description="Only what fits your equipment and health")
    q: str = Field(default="", max_length=100, description="The best matches, on one page")
    like: Title | None = Field(default=None, description="What could replace this exercise")


def exercises_of(ctx: Context, user_id: str) -> Mapping[str, Exercise]:
    stored = ctx.store.get(user_id, OWN_EXERCISES)
    return {**packaged_exercises(), **stored.value.by_id} if stored else packaged_exercises()


def exercise_at(exercises: Mapping[str, Exercise], exercise_id: str) -> Exercise:
    """For an id in an address, where an unknown one is a 404."""
    try:
        return exercise_named(exercises, exercise_id)
    except InvalidError as error:
        raise NotFoundError("exercise_not_found", error.detail) from None


def keep_exercises(ctx: Context, user_id: str, new: Collection[Exercise]) -> None:
    def added(before: OwnExercises | None) -> OwnExercises:
        kept = {one.id: one for one in new} | (before.by_id if before else {})
        if len(kept) > MOST_OWN:
            raise InvalidError(
                "too_many_exercises", f"You can have {MOST_OWN} exercises of your own."
            )
        return OwnExercises(by_id=kept)

    if new:
        change(ctx, user_id, OWN_EXERCISES, "", added, Check(PEOPLE, "", PRESENT))


def add_exercise(ctx: Context, user_id: str, new: NewExercise) -> Exercise:
    profile_of(ctx, user_id)
    made = own_exercise(new.name, hold=new.hold).but(muscles=new.muscles)
    made = made if new.equipment is None else made.but(equipment=new.equipment)
    if (known := exercise_called(exercises_of(ctx, user_id), new.name)) and known != made:
        raise ConflictError("exercise_exists", f"That is in your library already, as {known.name}.")
    keep_exercises(ctx, user_id, [made])
    return made


def is_like(new: Exercise, old: Exercise) -> bool:
    same_muscle = new.muscles[:1] == old.muscles[:1]
    return new.pattern == old.pattern != "other" or same_muscle


def list_exercises(ctx: Context, user_id: str, query: ExerciseQuery) -> Listing[Exercise]:
    profile, library = (
        profile_of(ctx, user_id) if query.suitable else None,
        exercises_of(ctx, user_id),
    )
    old = exercise_named(library, query.like) if query.like else None
    found = [
        exercise
        for exercise in library.values()
        if query.pattern in (None, exercise.pattern)
        and not (profile and objection(exercise, profile))
        and not (old and (exercise == old or not is_like(exercise, old)))
    ]
    if wanted := query.q.casefold().replace("-", " ").split():
        meant = exercise_called(library, query.q)
        found = [one for one in found if one == meant or _has_words(one, wanted)]
        return Listing(
            items=sorted(found, key=lambda one: one != meant)[: query.limit], next_cursor=None
        )
    if old:
        found.sort(
            key=lambda one: (one.pattern != old.pattern, bool(one.start_kg) != bool(old.start_kg))
        )
        return Listing(items=found[: query.limit], next_cursor=None)
    rest = sorted((one for one in found if one.id > (query.cursor or "")), key=lambda one: one.id)
    page = rest[: query.limit]
    return Listing(items=page, next_cursor=page[-1].id if len(rest) > len(page) else None)


def _has_words(exercise: Exercise, wanted: list[str]) -> bool:
    names = " ".join((exercise.name.casefold(), *exercise.also)).replace("-", " ")
    return all(word.removesuffix("s") in names for word in wanted)
