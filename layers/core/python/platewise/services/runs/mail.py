"""Mail a scheduled week to those who ask for it.

A letter is written in the transaction that stores its plan, and marked as sent before it is sent.
So no mail goes twice, and one is lost only if sending breaks off with no answer.
"""

import datetime as dt
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import partial

from platewise.domain.errors import UnavailableError
from platewise.domain.model import Model
from platewise.formats.mail import week_mail
from platewise.ports.mail import Mailer, NotSentError
from platewise.ports.store import Delete, Kind, Put, StaleWriteError, Write
from platewise.services.context import Context
from platewise.services.due_records import Tally, work_through
from platewise.services.meals.gate import safe_plan
from platewise.services.people.profiles import PEOPLE
from platewise.services.people.unsubscribing import unsubscribe_link
from platewise.services.shopping.lists import get_shopping_list

_WORTH_SENDING = dt.timedelta(days=3)
_RETRY_AFTER = dt.timedelta(minutes=30)


class Letter(Model):
    """Keyed by its plan's id."""

    written_at: dt.datetime
    send_at: dt.datetime | None  # None once sent


LETTERS = Kind(
    "LETTER",
    Letter,
    due=lambda letter: letter.send_at,
    expires=lambda letter: letter.written_at + _WORTH_SENDING,
)


def mailing(ctx: Context, plan_id: str) -> Write:
    now = ctx.clock.now()
    return Put(LETTERS, plan_id, Letter(written_at=now, send_at=now))


def send_letters(ctx: Context, mailer: Mailer | None, now: dt.datetime, app_url: str) -> Tally:
    """With no mailer, the letters are dropped."""
    now = max(now, ctx.clock.now())
    return work_through(ctx, LETTERS, now, partial(_send, ctx, mailer, now, app_url))


def _send(
    ctx: Context, mailer: Mailer | None, now: dt.datetime, app_url: str, user_id: str, plan_id: str
) -> str | None:
    stored = ctx.store.get(user_id, LETTERS, plan_id)
    if stored is None or stored.value.send_at is None or stored.value.send_at > now:
        return None
    person = ctx.store.get(user_id, PEOPLE)
    plan = safe_plan(ctx, user_id, plan_id) if person else None
    if not (
        mailer
        and person
        and person.value.profile.email_plans
        and plan
        and plan.status == "active"
        and (address := mailer.address_of(user_id))
    ):
        ctx.store.commit(user_id, Delete(LETTERS, plan_id, stored.revision))
        return "dropped"
    shopping = get_shopping_list(ctx, user_id, plan_id)
    mail = week_mail(
        plan,
        shopping,
        hide_numbers=person.value.profile.hides_numbers,
        unsubscribe_url=unsubscribe_link(ctx, user_id, app_url),
    )
    sent = Put(LETTERS, plan_id, stored.value.but(send_at=None), stored.revision)
    unsent = Put(LETTERS, plan_id, stored.value.but(send_at=now + _RETRY_AFTER), sent.revision)
    with _undoing(ctx, user_id, UnavailableError, unsent):  # the mark may have been written
        ctx.store.commit(user_id, sent)
    with _undoing(ctx, user_id, NotSentError, unsent):
        mailer.send(address, mail)
    return "sent"


@contextmanager
def _undoing(ctx: Context, user_id: str, after: type[Exception], undo: Write) -> Iterator[None]:
    try:
        yield
    except after:
        with suppress(StaleWriteError):
            ctx.store.commit(user_id, undo)
        raise
