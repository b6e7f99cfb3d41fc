"""Queues the users whose next week is due."""

from platewise.adapters.sqs import SqsQueue
from platewise.services.runs.weekly_plans import queue_due_users
from platewise_functions.needs import Need
from platewise_functions.runtime import Handler, entry_point
from platewise_functions.scheduled.handling import tick_handler
from platewise_functions.settings import Settings

NEEDS = Need.DUE_INDEX | Need.FILL_QUEUE


def build(settings: Settings) -> Handler:
    queue = SqsQueue(settings.weekly_queue_url)
    return tick_handler(settings, lambda ctx, now: queue_due_users(ctx, queue, now).model_dump())


handler = entry_point(build)
