"""Firing the schedules. A tick concerns every user, so these tests have stacks of their own."""

from contextlib import contextmanager
from email import message_from_bytes, policy

from platewise_functions.wiring import context
from platewise_infra.local.stack import LocalStack
from tests.support.people import ok

# Far enough on to be after any real clock. The week starts on a Monday.
WEEK = "2058-01-07"
FRIDAY_NIGHT, SATURDAY_NIGHT = "2058-01-04T23:59:59Z", "2058-01-05T23:00:00Z"


@contextmanager
def own_stack(*arguments, **options):
    with LocalStack(*arguments, **options) as stack:
        yield stack, context(stack.settings())


def tick(stack, now=SATURDAY_NIGHT):
    return ok(stack.client(None).post("/local/tick", json={"now": now}))


def plans(api):
    return ok(api.get("/api/v1/plans"))["items"]


def weeks(api):
    return sorted(plan["weekStartDate"] for plan in plans(api))


def runs(api):
    return ok(api.get("/api/v1/runs"))["items"]


def mails(stack, api):
    to = f"{api.user_id}@localhost"
    letters = [file.read_bytes() for file in sorted(stack.mail_folder.glob("*.eml"))]
    # Parsing is slow, and the fault tests fill the folder with other users' mail.
    found = [message_from_bytes(x, policy=policy.default) for x in letters if to.encode() in x]
    return [mail for mail in found if mail["To"] == to]
