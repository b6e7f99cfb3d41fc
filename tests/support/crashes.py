"""A function that dies part way through a request."""

from contextlib import contextmanager, suppress

from botocore.exceptions import ClientError

from tests.support.calls import intercepted

_WRITES = ("TransactWriteItems", "PutItem", "DeleteItem")


@contextmanager
def dying(stack, function, *, after_writes=1):
    """Once it has made that many writes, no call of its own gets through."""
    written = 0

    def around(call, proceed):
        nonlocal written
        if call.function != function or call.service == "lambda":
            return proceed()
        if written >= after_writes:
            raise ClientError({"Error": {"Code": "AccessDeniedException"}}, call.operation)
        answer = proceed()
        written += call.operation in _WRITES
        return answer

    with intercepted(stack, around), suppress(ClientError):
        yield
