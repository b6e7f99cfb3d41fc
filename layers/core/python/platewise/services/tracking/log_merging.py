"""Add imported entries to the log, leaving out what it has already."""

import datetime as dt
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Iterator, Sequence
from functools import partial
from itertools import groupby

from platewise.domain.errors import NotFoundError
from platewise.domain.model import Model
from platewise.domain.runs import RunRecord
from platewise.domain.tracking.entries import ENTRIES_A_DAY, DayLog, Entry
from platewise.domain.tracking.imports import ImportedLog
from platewise.domain.training.sessions import LoggedSet
from platewise.ports.store import (
    PRESENT,
    Check,
    Delete,
    Kind,
    Put,
    StaleWriteError,
    Write,
    revision_of,
)
from platewise.services.context import Context
from platewise.services.people.log_days import DAYS
from platewise.services.people.profiles import PEOPLE, profile_of
from platewise.services.records import each, retrying
from platewise.services.runs.workflow.steps import StepOutcome
from platewise.services.training.lifts import adding_lifts

_WRITES = 98  # in a transaction, besides the profile's check and the lifts' summary


class Part(Model):
    entries: tuple[Entry, ...]
    expires_at: dt.datetime


PARTS = Kind("IMPORT_PART", Part, expires=lambda part: part.expires_at)


def part_key(run_id: str, number: int) -> str:
    return f"{run_id}#{number:04}"


def size_of(entry: Entry) -> int:
    return sum(len(done.sets) for done in entry.exercises or ()) or 1


def import_part(ctx: Context, user_id: str, run: RunRecord) -> StepOutcome:
    """The workflow's step, which is taken once for each part."""
    assert run.imported
    parts = ctx.store.page(user_id, PARTS, first=f"{run.id}#", last=f"{run.id}#", limit=2).items
    if not parts:
        raise NotFoundError("import_expired", "The import was cut off. Import the file again.")
    run = run.but(imported=merge(ctx, user_id, parts[0].value.entries, run.imported))
    return StepOutcome(run if parts[1:] else run.ended("succeeded"), [Delete(PARTS, parts[0].key)])


def merge(ctx: Context, user_id: str, entries: Sequence[Entry], result: ImportedLog) -> ImportedLog:
    """`entries` are in order of date."""
    for batch in _batches(entries):
        added, full = retrying(ctx, partial(_add, ctx, user_id, batch))
        there = sum(map(size_of, batch)) - added - sum(full.values())
        left = (
            f"{n} rows of {date} were left out: a day holds {ENTRIES_A_DAY}."
            for date, n in full.items()
        )
        result = result.but(
            added=result.added + added,
            already_there=result.already_there + there,
            total=result.total - sum(full.values()),
            notes=(*result.notes, *left)[:50],
        )
    return result


def _batches(entries: Iterable[Entry]) -> Iterator[list[Entry]]:
    batch, writes = list[Entry](), 0
    for _, group in groupby(entries, lambda entry: entry.date):
        day = list(group)
        needs = 1 + sum(len(entry.exercises or ()) for entry in day)
        if batch and writes + needs > _WRITES:
            yield batch
            batch, writes = [], 0
        batch, writes = batch + day, writes + needs
    yield from [batch] if batch else []


def _add(ctx: Context, user_id: str, batch: list[Entry]) -> tuple[int, dict[dt.date, int]]:
    """How many rows were added, and how many of each day did not fit."""
    held = {
        s.value.date: s for s in each(ctx, user_id, DAYS, str(batch[0].date), str(batch[-1].date))
    }
    writes, added, full = list[Write](), list[Entry](), defaultdict[dt.date, int](int)
    for date, group in groupby(batch, lambda entry: entry.date):
        stored = held.get(date)
        old, new = stored.value.entries if stored else (), list[Entry]()
        for entry in _not_among(group, old):
            lifts = sum(len(one.exercises or ()) for one in (*new, entry))
            if len(old) + len(new) < ENTRIES_A_DAY and lifts < _WRITES:
                new.append(entry)
            else:
                full[date] += size_of(entry)
        if new:
            writes.append(
                Put(DAYS, str(date), DayLog(date=date, entries=(*old, *new)), revision_of(stored))
            )
            added += new
    try:
        if writes:
            ctx.store.commit(
                user_id, Check(PEOPLE, "", PRESENT), *writes, *adding_lifts(ctx, user_id, added)
            )
    except StaleWriteError:
        profile_of(ctx, user_id)  # a deleted account is no reason to try again
        raise
    return sum(map(size_of, added)), full


def _not_among(entries: Iterable[Entry], old: Iterable[Entry]) -> Iterator[Entry]:
    """By what they say and how often, since a spreadsheet changes times and rounds figures."""
    held = Counter(mark for entry in old for mark in _marks(entry))

    def is_new(mark: Hashable) -> bool:
        held[mark] -= 1
        return held[mark] < 0

    for entry in entries:
        if not entry.exercises:
            yield from [entry] if is_new(next(_marks(entry))) else []
            continue
        lifts = [
            done.but(sets=tuple(one for one in done.sets if is_new(_of_a_set(done.id, one))))
            for done in entry.exercises
        ]
        if kept := tuple(done for done in lifts if done.sets):
            yield entry.but(exercises=kept)


def _of_a_set(exercise_id: str, done: LoggedSet) -> Hashable:
    return exercise_id, done.reps, round(done.load_kg or 0, 1)


def _marks(entry: Entry) -> Iterator[Hashable]:
    if entry.exercises:
        yield from (_of_a_set(done.id, one) for done in entry.exercises for one in done.sets)
        return
    figures = (
        entry.kcal,
        entry.ml,
        entry.minutes,
        10 * (entry.weight_kg or 0),
        10 * (entry.distance_km or 0),
    )
    said = (entry.kind, (entry.name or "").casefold().strip(), entry.measure, entry.value)
    yield *said, *(int((figure or 0) + 0.5) for figure in figures)
