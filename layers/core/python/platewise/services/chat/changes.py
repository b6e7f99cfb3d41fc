"""What one reply wrote, kept so that it can be taken back."""

import datetime as dt
from collections.abc import Sequence
from dataclasses import replace

from platewise.domain.errors import ConflictError, NotFoundError
from platewise.domain.model import Model
from platewise.ports.store import PRESENT, Check, Kind, Put
from platewise.services.chat.change_parts import Part, PlanMade
from platewise.services.context import Context
from platewise.services.people.profiles import PEOPLE

KEPT = dt.timedelta(days=30)


class ChatChange(Model):
    id: str
    at: dt.datetime
    summary: str  # such as "log 2 eggs (143 kcal) for today"
    parts: tuple[Part, ...]
    undone: bool = False


CHANGES = Kind("CHANGE", ChatChange, expires=lambda change: change.at + KEPT)


_SUBJECTS = {
    "profile": "that setting", "entry": "that entry", "pantry": "that part of your pantry",
    "ticks": "that part of your list", "training": "your training", "plan": "that week's plan",
    "new_plan": "that week's plan",
}  # fmt: skip


def change_with_id(ctx: Context, user_id: str, change_id: str) -> ChatChange:
    if stored := ctx.store.get(user_id, CHANGES, change_id):
        return stored.value
    raise NotFoundError(
        "change_not_found", f"I have no such change. Each can be undone for {KEPT.days} days."
    )


def standing_parts(ctx: Context, user_id: str, change: ChatChange) -> list[Part]:
    """What is left to take back, last first. Refuses if any of it has been changed again."""
    standing: list[Part] = []
    for part in () if change.undone else reversed(change.parts):
        found = part.standing(ctx, user_id)
        if found == "overtaken" and not _is_overtaken_by(standing, part):
            raise ConflictError(
                "changed_since",
                f"I can't undo “{change.summary}”, because {_SUBJECTS[part.kind]} has changed "
                "since. Undo the later change first, or tell me how it should be.",
            )
        standing += [] if found == "gone" else [part]
    return standing


def _is_overtaken_by(later: Sequence[Part], part: Part) -> bool:
    """A later part of the same change is no obstacle, since it is taken back first."""

    def subject(one: Part) -> object:
        kind = "plan" if isinstance(one, PlanMade) else one.kind
        entry = getattr(one, "after", None) or getattr(one, "before", None)
        keys = (getattr(one, name, None) for name in ("plan_id", "food_id"))
        return kind, *keys, getattr(entry, "id", None)

    return any(subject(other) == subject(part) for other in later)


def take_back(ctx: Context, user_id: str, change: ChatChange, parts: Sequence[Part]) -> None:
    for number, part in enumerate(parts):
        part.revert(replace(ctx, request_id=f"{ctx.id_for_request()}{number:02x}"), user_id)
    ctx.store.commit(
        user_id, Put(CHANGES, change.id, change.but(undone=True)), Check(PEOPLE, "", PRESENT)
    )
