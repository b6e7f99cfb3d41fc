"""Weekly plans: a tick queues the users who are due, and a worker starts each one's run.

A user stays due until their run has started, so a lost tick or message is made good by the next
tick. The run's id comes from the week, so a repeated one starts nothing.
"""

import datetime as dt
from contextlib import suppress
from dataclasses import replace
from itertools import islice

from pydantic import AwareDatetime

from platewise.domain.errors import InvalidError, NotFoundError
from platewise.domain.model import Model
from platewise.domain.people import due
from platewise.ports.queue import BATCH, Queue
from platewise.ports.store import Check, Put
from platewise.services.context import Context
from platewise.services.meals.weeks import WEEKS
from platewise.services.people.next_plan_due import NEXT_WEEK, NextWeek
from platewise.services.people.profiles import PEOPLE
from platewise.services.records import each, retrying
from platewise.services.runs.generation import PlanRequest, first_free_day, generation_run
from platewise.services.runs.lifecycle import OPEN_QUESTIONS, RUNS, record_run

# With more than this waiting, a tick would mostly queue the same people again.
BACKLOG = 100


class DueUser(Model):
    user_id: str
    now: AwareDatetime


class Queued(Model):
    queued: int
    finished: bool  # if not, the rest are still due at the next tick


def queue_due_users(ctx: Context, queue: Queue, now: dt.datetime) -> Queued:
    if queue.waiting() > BACKLOG:
        return Queued(queued=0, finished=False)
    found = ctx.store.due(NEXT_WEEK, now)
    messages = (DueUser(user_id=user_id, now=now).model_dump_json() for user_id, _ in found)
    seen = queued = 0
    while batch := list(islice(messages, BATCH)):
        if not ctx.deadline.remaining:
            return Queued(queued=queued, finished=False)
        seen, queued = seen + len(batch), queued + queue.send(batch)
    return Queued(queued=queued, finished=queued == seen)


def plan_due_week(ctx: Context, message: DueUser) -> None:
    """Starts the week that is due, if it is still wanted, and makes the one after it due."""
    # A message may have spent weeks in the dead-letter queue.
    user_id, now = message.user_id, max(message.now, ctx.clock.now())

    def attempt() -> None:
        person, pending = ctx.store.get(user_id, PEOPLE), ctx.store.get(user_id, NEXT_WEEK)
        if person is None or pending is None or pending.value.due_at > now:
            return
        profile = person.value.profile
        week = max(due.latest_due_week(profile, user_id, now), pending.value.week_start)
        if due.mostly_ahead(profile, week, now) and not _is_seen_to(ctx, user_id, week):
            _start(ctx, user_id, week, now)
        week += due.WEEK
        following = NextWeek(week_start=week, due_at=due.due_at(profile, user_id, week))
        ctx.store.commit(
            user_id,
            Put(NEXT_WEEK, "", following, pending.revision),
            Check(PEOPLE, "", person.revision),
        )

    retrying(ctx, attempt)


def _is_seen_to(ctx: Context, user_id: str, week: dt.date) -> bool:
    asked = (one.value for one in each(ctx, user_id, OPEN_QUESTIONS, str(week), str(week)))
    return _has_plan(ctx, user_id, week) or any(one.of_a_new_week for one in asked)


def _has_plan(ctx: Context, user_id: str, week: dt.date) -> bool:
    """Whether a plan covers most of the week: a person may start one on any date."""
    first, last = week - due.UNDER_HALF_A_WEEK, week + due.UNDER_HALF_A_WEEK
    return bool(ctx.store.page(user_id, WEEKS, first=str(first), last=str(last), limit=1).items)


def _start(ctx: Context, user_id: str, week: dt.date, now: dt.datetime) -> None:
    ctx = replace(ctx, request_id=due.weekly_run_id(user_id, week))
    # Targets that only a clinician may set, or an account that has gone: no retry would help.
    with suppress(InvalidError, NotFoundError):
        if stored := ctx.store.get(user_id, RUNS, ctx.id_for_request()):
            run = stored.value
        else:
            request = PlanRequest(week_start_date=week).but(
                from_=first_free_day(ctx, user_id, week, week)
            )
            new = generation_run(ctx, user_id, request, scheduled_at=now)
            run = record_run(ctx, user_id, new, rate_limited=False)
        # Unlike a person's run, this one is not failed if it cannot start: the message comes again.
        if run.status == "running":
            ctx.workflows.start(user_id, run.id, run.attempt, run.step)
