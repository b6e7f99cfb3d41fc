"""Bring in a log from a file. A long one is put by in parts, which a run then adds in turn."""

import datetime as dt
from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import count

from platewise.domain.errors import InvalidError
from platewise.domain.model import Model
from platewise.domain.runs import RunRecord
from platewise.domain.text import listed
from platewise.domain.tracking.entries import MOST_EXERCISES, MOST_SETS, Entry, Performed
from platewise.domain.tracking.imports import ImportedLog
from platewise.formats.logs.cells import DateOrder
from platewise.formats.logs.export import log_csv
from platewise.formats.logs.reading import ReadEntry, ReadSet, read_log
from platewise.ports.store import Put
from platewise.services.context import Context
from platewise.services.people.log_days import days_between
from platewise.services.people.profiles import profile_of
from platewise.services.runs.lifecycle import RUNS, start_run
from platewise.services.tracking.log_merging import PARTS, Part, merge, part_key, size_of
from platewise.services.training.library import exercises_of, keep_exercises

_MOST_SKIPPED_SHOWN = 200
_ROWS_A_PART = 1_500
_BYTES_A_PART = 350_000  # so that it fits one item however little it compresses
_MOST_EXPORT_BYTES = 5 * 2**20  # of the 6 MB that a function can answer with
_KEPT_FOR = dt.timedelta(days=1)


class Begun(Model):
    run_id: str


def import_log(
    ctx: Context, user_id: str, data: bytes, order: DateOrder | None
) -> ImportedLog | Begun:
    profile, library, now = profile_of(ctx, user_id), exercises_of(ctx, user_id), ctx.clock.now()
    run_id = ctx.id_for_request()
    if ctx.store.get(user_id, RUNS, run_id):
        return Begun(run_id=run_id)
    reading = read_log(data, profile.units, library, profile.date_at(now), order)
    sets = [one for one in reading.found if isinstance(one, ReadSet)]
    new = {one.exercise.id: one.exercise for one in sets if one.exercise.id not in library}
    keep_exercises(ctx, user_id, new.values())
    names = [one.name for one in new.values()]
    shown = [*names[:8], f"{len(names) - 8} more"] if names[9:] else names
    result = ImportedLog(
        total=len(reading.found),
        skipped=reading.skipped[:_MOST_SKIPPED_SHOWN],
        skipped_not_shown=len(reading.skipped[_MOST_SKIPPED_SHOWN:]),
        notes=[*reading.notes, *[f"Kept under their own names: {listed(shown)}."] * bool(new)],
    )
    parts = list(_parts(_entries(reading.found, run_id, now)))
    if len(parts) < 2:
        return merge(ctx, user_id, next(iter(parts), []), result)
    for number, entries in enumerate(parts):
        part = Part(entries=entries, expires_at=now + _KEPT_FOR)
        ctx.store.commit(user_id, Put(PARTS, part_key(run_id, number), part))
    run = RunRecord(
        id=run_id, kind="import", step="import_log", imported=result, created_at=now, updated_at=now
    )
    start_run(ctx, user_id, run)
    return Begun(run_id=run_id)


def _entries(found: Iterable[ReadSet | ReadEntry], stem: str, now: dt.datetime) -> list[Entry]:
    """In order of date. An id begins with its date, which saves a record to find it by."""
    numbers, workouts, entries = count(), defaultdict[str, list[ReadSet]](list), list[Entry]()

    def add(date: dt.date, **fields: object) -> None:
        entries.append(
            Entry(**fields, id=f"{date}_{stem}-{next(numbers):06}", date=date, logged_at=now)
        )

    for one in found:
        if isinstance(one, ReadSet):
            workouts[one.workout].append(one)
        else:
            add(one.date, **one.fields)
    for sets in workouts.values():
        for at, lifts in enumerate(_in_entries(sets)):
            minutes = None if at else sets[0].minutes
            add(sets[0].date, kind="workout", name=sets[0].title, minutes=minutes, exercises=lifts)
    return sorted(entries, key=lambda entry: entry.date)


def _in_entries(sets: Iterable[ReadSet]) -> Iterator[list[Performed]]:
    """More than one only for a workout too long for an entry."""
    by_exercise = defaultdict[tuple[str, str], list[ReadSet]](list)
    for one in sets:
        by_exercise[one.exercise.id, one.exercise.name].append(one)
    for first in range(0, max(map(len, by_exercise.values())), MOST_SETS):
        lifts = [
            Performed(id=key, name=name, sets=[one.done for one in some[first : first + MOST_SETS]])
            for (key, name), some in by_exercise.items()
            if some[first:]
        ]
        yield from (lifts[at : at + MOST_EXERCISES] for at in range(0, len(lifts), MOST_EXERCISES))


def _parts(entries: list[Entry]) -> Iterator[list[Entry]]:
    """A day is kept in one part, since its repeats are told apart by counting them."""
    part, rows, size = list[Entry](), 0, 0
    for entry in entries:
        if (rows > _ROWS_A_PART or size > _BYTES_A_PART) and entry.date != part[-1].date:
            yield part
            part, rows, size = [], 0, 0
        part.append(entry)
        rows, size = rows + size_of(entry), size + len(entry.model_dump_json(exclude_none=True))
        if size > 2 * _BYTES_A_PART:
            raise InvalidError(
                "too_many_entries", f"The file has more for {entry.date} than a day can hold."
            )
    yield from [part] if part else []


def export_log(ctx: Context, user_id: str, first: dt.date | None, last: dt.date | None) -> str:
    profile_of(ctx, user_id)
    days = days_between(ctx, user_id, first or dt.date.min, last or dt.date.max).values()
    text = log_csv(entry for day in days for entry in day.entries)
    if len(text.encode()) > _MOST_EXPORT_BYTES:
        raise InvalidError("too_large", "That is over 5 MB. Export a year at a time.")
    return text
