"""Each exercise's history, and the summary that lets reads leave it alone."""

import datetime as dt
from collections import defaultdict
from collections.abc import Iterable

from pydantic import Field

from platewise.domain.model import Model
from platewise.domain.tracking.entries import Entry
from platewise.domain.training.sessions import SESSIONS_KEPT, Lift, Session
from platewise.ports.store import Delete, Kind, Put, Write, revision_of
from platewise.services.context import Context
from platewise.services.records import each


class Lifts(Model):
    by_exercise: dict[str, Lift] = Field(default_factory=dict)


LIFTS = Kind("LIFTS", Lifts)
SESSIONS = Kind("LIFT_SESSION", Session)


def lifts_of(ctx: Context, user_id: str) -> dict[str, Lift]:
    stored = ctx.store.get(user_id, LIFTS)
    return stored.value.by_exercise if stored else {}


def lifts_by(ctx: Context, user_id: str, today: dt.date) -> dict[str, Lift]:
    """Without any best that is dated later."""
    lifts = lifts_of(ctx, user_id)
    for key in [key for key, lift in lifts.items() if lift.best.date > today]:
        done = [one.value for one in each(ctx, user_id, SESSIONS, f"{key}#", f"{key}#{today}")]
        lifts = {other: lift for other, lift in lifts.items() if other != key}
        lifts |= {key: Lift.of(done)} if done else {}
    return lifts


def _sessions(entry: Entry | None) -> dict[str, Session]:
    if entry is None:
        return {}
    done = entry.exercises or ()
    return {e.id: Session(entry_id=entry.id, date=entry.date, sets=e.sets) for e in done}


def _key(exercise_id: str, session: Session) -> str:
    return f"{exercise_id}#{session.date}#{session.entry_id}"


def adding_lifts(ctx: Context, user_id: str, entries: Iterable[Entry]) -> list[Write]:
    """As `lift_writes`, for many new entries at once."""
    added = defaultdict[str, list[Session]](list)
    for exercise_id, session in (pair for entry in entries for pair in _sessions(entry).items()):
        added[exercise_id].append(session)
    if not added:
        return []
    stored = ctx.store.get(user_id, LIFTS)
    lifts = dict(stored.value.by_exercise) if stored else {}
    for key, sessions in added.items():
        known = [lifts[key].best, *lifts[key].recent] if key in lifts else []
        lifts[key] = Lift.of([*known, *sessions])
    writes = [Put(SESSIONS, _key(key, one), one) for key, some in added.items() for one in some]
    return [*writes, Put(LIFTS, "", Lifts(by_exercise=lifts), revision_of(stored))]


def lift_writes(ctx: Context, user_id: str, old: Entry | None, new: Entry | None) -> list[Write]:
    """What keeps the summary right when one entry takes the place of another."""
    removed, added = _sessions(old), _sessions(new)
    if removed == added:
        return []
    stored = ctx.store.get(user_id, LIFTS)
    lifts = dict(stored.value.by_exercise) if stored else {}
    writes: dict[str, Write] = {}
    for exercise_id in removed | added:
        lift = lifts.pop(exercise_id, None)
        known = [lift.best, *lift.recent] if lift else []
        if gone := removed.get(exercise_id):
            writes[_key(exercise_id, gone)] = Delete(SESSIONS, _key(exercise_id, gone))
            prefix = f"{exercise_id}#"
            if lift and lift.best.entry_id == gone.entry_id:
                # Only losing a best needs the whole history, and of this exercise alone.
                known = [s.value for s in each(ctx, user_id, SESSIONS, prefix, prefix)]
            else:
                newest = ctx.store.page(
                    user_id,
                    SESSIONS,
                    first=prefix,
                    last=prefix,
                    limit=SESSIONS_KEPT + 1,
                    backwards=True,
                )
                known += [s.value for s in newest.items]
            known = [session for session in known if session.entry_id != gone.entry_id]
        if session := added.get(exercise_id):
            writes[_key(exercise_id, session)] = Put(SESSIONS, _key(exercise_id, session), session)
            known.append(session)
        if known:
            lifts[exercise_id] = Lift.of(known)
    return [*writes.values(), Put(LIFTS, "", Lifts(by_exercise=lifts), revision_of(stored))]
