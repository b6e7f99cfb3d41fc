"""Add, correct and delete log entries."""

import datetime as dt
from collections.abc import Mapping
from typing import Any

from pydantic.alias_generators import to_camel

from platewise.domain.errors import ConflictError, InvalidError, NotFoundError
from platewise.domain.food.units import body_weight
from platewise.domain.model import Model
from platewise.domain.people.profile import Profile
from platewise.domain.runs import Referral
from platewise.domain.tracking.entries import ENTRIES_A_DAY, FOOD_SOURCES, DayLog, Entry, LogRequest
from platewise.domain.tracking.weight import JUMP
from platewise.domain.validation import validated
from platewise.language.safety import Screening, screened
from platewise.language.safety.readings import reading_referral
from platewise.language.safety.rules import referral_by_rules
from platewise.ports.store import (
    ABSENT,
    ANY,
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
from platewise.services.people.log_days import DAYS, days_between
from platewise.services.people.profiles import PEOPLE, profile_of
from platewise.services.records import retrying
from platewise.services.runs.disclosures import note_disclosures
from platewise.services.tracking.log_entries import entry_for
from platewise.services.training.lifts import lift_writes

# Correcting only these keeps an entry's figures, even if its plan has changed since.
_LABELS = frozenset({"date", "note", "name", "partial", "again"})


class Place(Model):
    """The day on which to find an entry, keyed by the entry's id."""

    date: dt.date


PLACES = Kind("LOG_PLACE", Place)


class Logged(Entry):
    message: str | None = None
    referral: Referral | None = None


def add_entry(
    ctx: Context, user_id: str, request: LogRequest, entry_id: str | None = None
) -> Logged:
    """Once for each id. A caller that logs several things in one request gives an id for each."""
    profile = profile_of(ctx, user_id)
    entry = entry_for(ctx, user_id, profile, request, entry_id or ctx.id_for_request())

    def attempt() -> Entry:
        if earlier := find_entry(ctx, user_id, entry.id):
            return earlier
        write_entry(ctx, user_id, None, entry)
        return entry

    return heard(ctx, user_id, profile, retrying(ctx, attempt))


def get_entry(ctx: Context, user_id: str, entry_id: str) -> Entry:
    if entry := find_entry(ctx, user_id, entry_id):
        return entry
    raise NotFoundError("entry_not_found", "You have no log entry with that id.")


def correct_entry(ctx: Context, user_id: str, entry_id: str, changes: Mapping[str, Any]) -> Logged:
    """Changes the fields given, and works the figures out again. A null clears a field."""
    profile = profile_of(ctx, user_id)

    def attempt() -> Entry:
        old = get_entry(ctx, user_id, entry_id)
        new = corrected(ctx, user_id, profile, old, changes)
        write_entry(ctx, user_id, old, new)
        return new

    return heard(ctx, user_id, profile, retrying(ctx, attempt))


def corrected(
    ctx: Context, user_id: str, profile: Profile, old: Entry, changes: Mapping[str, Any]
) -> Entry:
    """The entry as a correction would leave it."""
    given = {to_camel(k) if k in LogRequest.model_fields else k: v for k, v in changes.items()}
    if given.get("kind", old.kind) != old.kind:
        raise InvalidError("invalid_field", "kind: cannot change. Delete it and log anew.")
    merged = _kept(old, given) | given
    request = validated(LogRequest, {k: v for k, v in merged.items() if v is not None})
    request = request.but(date=request.date or old.date)
    if given.keys() <= _LABELS:
        return old.but(**{name: getattr(request, name) for name in given})
    return entry_for(ctx, user_id, profile, request, old.id).but(logged_at=old.logged_at)


def _kept(old: Entry, given: Mapping[str, Any]) -> dict[str, Any]:
    """The old entry's fields, without those that the correction takes the place of."""
    dropped: set[str] = set()
    sources = {name for name in FOOD_SOURCES if to_camel(name) in given} - {"meal_slot"}
    if old.source and sources - {old.source}:
        dropped |= {old.source, *FOOD_SOURCES[old.source]}
    if sources - {"kcal"}:
        dropped.add("name")
    if "grams" in given:
        dropped |= {"amount", "unit"}
    if "amount" in given:
        dropped.add("grams")
    if given.keys() & {"grams", "amount"} and old.food_id and "name" not in given:
        dropped.add("name")  # it may hold the old amount
    return {k: v for k, v in old.as_request().items() if k not in set(map(to_camel, dropped))}


def delete_entry(ctx: Context, user_id: str, entry_id: str) -> None:
    retrying(ctx, lambda: write_entry(ctx, user_id, get_entry(ctx, user_id, entry_id), None))


def replace_entry(ctx: Context, user_id: str, old: Entry | None, new: Entry | None) -> None:
    """Puts an entry back exactly as it was, figures and all."""
    retrying(ctx, lambda: write_entry(ctx, user_id, old, new))


def find_entry(ctx: Context, user_id: str, entry_id: str) -> Entry | None:
    place = ctx.store.get(user_id, PLACES, entry_id)
    # An imported entry has no place until it is changed, and its id begins with its date.
    day = (
        ctx.store.get(user_id, DAYS, str(place.value.date) if place else entry_id[:10])
        if place or entry_id[10:11] == "_"
        else None
    )
    entries = day.value.entries if day else ()
    return next((entry for entry in entries if entry.id == entry_id), None)


def write_entry(ctx: Context, user_id: str, old: Entry | None, new: Entry | None) -> None:
    """One transaction for the day, the entry's place and the lifts. Raises StaleWriteError."""
    writes: list[Write] = [Check(PEOPLE, "", PRESENT)]
    for date in {entry.date for entry in (old, new) if entry}:
        stored = ctx.store.get(user_id, DAYS, str(date))
        entries = list(stored.value.entries) if stored else []
        if old and old.date == date:
            if old not in entries:
                raise StaleWriteError
            entries.remove(old)
        if new and new.date == date:
            _admit(
                new,
                entries,
                corrected=bool(old and old.date == date and old.meal_id == new.meal_id),
            )
            entries = sorted([*entries, new], key=lambda entry: entry.logged_at)
        day, expect = DayLog(date=date, entries=tuple(entries)), revision_of(stored)
        writes.append(
            Put(DAYS, str(date), day, expect) if entries else Delete(DAYS, str(date), expect)
        )
    if new:
        writes.append(Put(PLACES, new.id, Place(date=new.date), ANY if old else ABSENT))
    elif old:
        writes.append(Delete(PLACES, old.id))
    try:
        ctx.store.commit(user_id, *writes, *lift_writes(ctx, user_id, old, new))
    except StaleWriteError:
        profile_of(ctx, user_id)  # a deleted account is no reason to try again
        raise


def _admit(new: Entry, others: list[Entry], *, corrected: bool) -> None:
    if len(others) >= ENTRIES_A_DAY:
        raise InvalidError("too_many_entries", f"A day holds at most {ENTRIES_A_DAY} entries.")
    twin = new.meal_id and any(entry.meal_id == new.meal_id for entry in others)
    if twin and not (new.again or corrected):
        raise ConflictError(
            "already_logged", "That meal is logged already. For a second helping, send again: true."
        )


def heard(ctx: Context, user_id: str, profile: Profile, entry: Entry) -> Logged:
    """The entry, with whatever its words call for."""
    text = ". ".join(filter(None, (entry.name, entry.note)))
    # A food's name alone is no sentence to score.
    screening = (
        screened(text, profile.health)
        if entry.note
        else Screening(referral_by_rules(text, profile.health) if text else None)
    )
    referral = screening.referral or _of_a_reading(entry)
    # A name such as "gluten-free bread" says nothing about the person, unless it is a red flag.
    disclosed = note_disclosures(ctx, user_id, text if screening.referral else entry.note or "")
    hidden = profile.hides_numbers or "eating_disorder" in disclosed.stored.conditions
    said = (
        screening.aside,
        disclosed.message,
        None if hidden else _query(ctx, user_id, profile, entry),
    )
    return Logged(**dict(entry), message=" ".join(filter(None, said)) or None, referral=referral)


def _of_a_reading(entry: Entry) -> Referral | None:
    if not entry.measure or entry.value is None:
        return None
    return reading_referral(entry.measure, entry.value, entry.unit or "", entry.note or "")


def _query(ctx: Context, user_id: str, profile: Profile, entry: Entry) -> str | None:
    if entry.weight_kg is None:
        return None
    days = days_between(ctx, user_id, entry.date - dt.timedelta(3), entry.date - dt.timedelta(1))
    last = next((day.weight_kg for day in reversed(days.values()) if day.weight_kg), None)
    if last and abs(entry.weight_kg - last) > JUMP * last:
        shown = body_weight(last, profile.units)
        return f"That is over 3% from your last reading, {shown}. If it is a slip, correct it."
    return None
