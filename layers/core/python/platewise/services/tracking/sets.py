"""Add, correct and delete one set at a time, so that two devices lose none of each other's."""

import datetime as dt
import hashlib
from collections.abc import Iterator, Mapping
from contextlib import suppress
from typing import Any

from pydantic import Field

from platewise.domain.errors import InvalidError, NotFoundError
from platewise.domain.model import Model
from platewise.domain.runs import Referral
from platewise.domain.tracking.entries import (
    MOST_EXERCISES,
    MOST_SETS,
    Date,
    Entry,
    Name,
    Performed,
)
from platewise.domain.training.exercises import exercise_named
from platewise.domain.training.sessions import LoadKg, LoggedSet, SetType
from platewise.domain.validation import validated
from platewise.services.context import Context
from platewise.services.people.log_days import day_log
from platewise.services.people.profiles import profile_of
from platewise.services.records import Listing, retrying
from platewise.services.tracking.log import find_entry, heard, write_entry
from platewise.services.training.library import exercises_of


class SetFigures(Model):
    reps: int = Field(ge=0, le=1000, description="Seconds, for a hold")
    load_kg: LoadKg = Field(default=None, description='Or as typed: "45 lb"')
    type: SetType = "work"
    rpe: float | None = Field(default=None, ge=1, le=10)
    note: str | None = Field(default=None, max_length=500)
    number: int | None = Field(default=None, ge=1, le=30, description="Which planned set it is")


class NewSet(SetFigures):
    exercise_id: Name
    date: Date | None = None
    key: str | None = Field(
        default=None, pattern=r"^[\w-]{1,64}$", description="Sent twice, it is added once"
    )


class RecordedSet(SetFigures):
    id: str
    date: dt.date
    exercise_id: str
    name: str
    entry_id: str
    message: str | None = None
    referral: Referral | None = None


def _with_ids(entry: Entry) -> Entry:
    """Sets that were logged together have none stored until one of them is changed."""
    stem = f"{entry.date}_{hashlib.sha256(entry.id.encode()).hexdigest()[:8]}"

    def named(done: Performed, at: int) -> Performed:
        ids = (f"{stem}-{at}-{n}" for n in range(len(done.sets)))
        sets = (
            one if (one.id or "").startswith(str(entry.date)) else one.but(id=key)
            for one, key in zip(done.sets, ids, strict=True)
        )
        return done.but(sets=tuple(sets))

    return entry.but(
        exercises=tuple(named(one, at) for at, one in enumerate(entry.exercises or ()))
    )


def _recorded(entry: Entry) -> Iterator[RecordedSet]:
    for done in _with_ids(entry).exercises or ():
        where = {"date": entry.date, "exercise_id": done.id, "entry_id": entry.id}
        for one in done.sets:
            figures = dict(one) | {"type": one.type or "work"}
            yield RecordedSet(**figures, **where, name=done.name or done.id)


def _workouts(ctx: Context, user_id: str, date: dt.date) -> list[Entry]:
    return [entry for entry in day_log(ctx, user_id, date).of_kind("workout") if entry.exercises]


def list_sets(ctx: Context, user_id: str, date: dt.date | None) -> Listing[RecordedSet]:
    day = date or profile_of(ctx, user_id).date_at(ctx.clock.now())
    found = [one for entry in _workouts(ctx, user_id, day) for one in _recorded(entry)]
    return Listing(items=found, next_cursor=None)


def add_set(ctx: Context, user_id: str, new: NewSet) -> RecordedSet:
    date = new.date or profile_of(ctx, user_id).date_at(ctx.clock.now())
    exercise = exercise_named(exercises_of(ctx, user_id), new.exercise_id)
    set_id = f"{date}_{new.key or ctx.id_for_request()}"
    done = LoggedSet(id=set_id, **new.model_dump(include={*SetFigures.model_fields}))

    def attempt() -> Entry:
        entries = _workouts(ctx, user_id, date)
        if earlier := next((e for e in entries for one in _recorded(e) if one.id == set_id), None):
            return earlier
        old = next(iter(entries), None)
        entry = _with_ids(old) if old else _first_entry(ctx, user_id, date, set_id)
        lifts = {one.id: one for one in entry.exercises or ()}
        sets = (*(lifts[exercise.id].sets if exercise.id in lifts else ()), done)
        if len(sets) > MOST_SETS or len({*lifts, exercise.id}) > MOST_EXERCISES:
            most = f"A workout holds {MOST_EXERCISES} exercises, of {MOST_SETS} sets each."
            raise InvalidError("too_many_sets", most)
        lifts[exercise.id] = Performed(id=exercise.id, name=exercise.name, sets=sets)
        write_entry(ctx, user_id, old, entry := entry.but(exercises=tuple(lifts.values())))
        return entry

    return _answer(ctx, user_id, retrying(ctx, attempt), set_id, new.note)


def _first_entry(ctx: Context, user_id: str, date: dt.date, set_id: str) -> Entry:
    """Two devices that both begin the day's workout pick one id, so the second tries again."""
    profile_of(ctx, user_id)
    taken = find_entry(ctx, user_id, f"{date}_sets")
    elsewhere = taken and not (taken.date == date and taken.exercises)
    entry_id = set_id if elsewhere else f"{date}_sets"
    return Entry(kind="workout", id=entry_id, date=date, logged_at=ctx.clock.now())


def correct_set(ctx: Context, user_id: str, set_id: str, changes: Mapping[str, Any]) -> RecordedSet:
    def attempt() -> Entry:
        entry, old = _holding(ctx, user_id, set_id)
        kept = old.model_dump(include={*SetFigures.model_fields})
        given = {"loadKg" if key == "load_kg" else key: value for key, value in changes.items()}
        figures = validated(SetFigures, {k: v for k, v in (kept | given).items() if v is not None})
        new = _replacing(entry, set_id, LoggedSet(id=set_id, **dict(figures)))
        write_entry(ctx, user_id, entry, new)
        return new

    return _answer(ctx, user_id, retrying(ctx, attempt), set_id, changes.get("note"))


def delete_set(ctx: Context, user_id: str, set_id: str) -> None:
    def attempt() -> None:
        entry, _ = _holding(ctx, user_id, set_id)
        new = _replacing(entry, set_id, None)
        write_entry(ctx, user_id, entry, new if new.exercises or new.minutes or new.note else None)

    retrying(ctx, attempt)


def _holding(ctx: Context, user_id: str, set_id: str) -> tuple[Entry, RecordedSet]:
    with suppress(ValueError, StopIteration):
        entries = _workouts(ctx, user_id, dt.date.fromisoformat(set_id[:10]))
        return next((e, one) for e in entries for one in _recorded(e) if one.id == set_id)
    raise NotFoundError("set_not_found", "You have no set with that id.")


def _replacing(entry: Entry, set_id: str, new: LoggedSet | None) -> Entry:
    lifts = (
        done.but(sets=tuple(filter(None, (new if one.id == set_id else one for one in done.sets))))
        for done in _with_ids(entry).exercises or ()
    )
    return entry.but(exercises=tuple(done for done in lifts if done.sets))


def _answer(ctx: Context, user_id: str, entry: Entry, set_id: str, note: str | None) -> RecordedSet:
    found = next(one for one in _recorded(entry) if one.id == set_id)
    if not note:
        return found
    said = heard(ctx, user_id, profile_of(ctx, user_id), entry.but(name=None, note=note))
    return found.but(message=said.message, referral=said.referral)
