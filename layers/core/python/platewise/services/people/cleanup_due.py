"""A note that a person's plans may hold meals that they can no longer eat."""

import datetime as dt

from platewise.domain.model import Model
from platewise.ports.store import Kind, Put
from platewise.services.context import Context


class Cleanup(Model):
    """Written with the change that calls for it, and deleted once the plans are whole again."""

    due_at: dt.datetime
    tries: int = 0


CLEANUPS = Kind("CLEANUP", Cleanup, due=lambda cleanup: cleanup.due_at)


def cleanup_due(ctx: Context) -> Put[Cleanup]:
    return Put(CLEANUPS, "", Cleanup(due_at=ctx.clock.now()))
