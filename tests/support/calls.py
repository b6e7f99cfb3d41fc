"""Standing between the functions and AWS, to see or to spoil each call that they make."""

from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from unittest.mock import patch

from botocore.client import BaseClient

from platewise_infra.local.functions import LocalFunctions


@dataclass(frozen=True)
class Call:
    function: str
    service: str  # "lambda" for the invocation of the function itself
    operation: str
    arguments: dict


@contextmanager
def intercepted(stack, around):
    """Has `around(call, proceed)` make each invocation in the stack, and each call from one."""
    invoke, make_call = LocalFunctions.invoke, BaseClient._make_api_call
    # Its own, so that a step still running from an earlier test is not taken for one of these.
    caller = ContextVar("caller", default=None)

    def invoking(functions, name, event):
        if functions is not stack._functions:
            return invoke(functions, name, event)
        token = caller.set(name)
        try:
            call = Call(name, "lambda", "Invoke", event)
            return around(call, lambda: invoke(functions, name, event))
        finally:
            caller.reset(token)

    def calling(client, operation, arguments):
        if (function := caller.get()) is None:
            return make_call(client, operation, arguments)
        call = Call(function, client.meta.service_model.signing_name, operation, arguments)
        return around(call, lambda: make_call(client, operation, arguments))

    with (
        patch.object(LocalFunctions, "invoke", invoking),
        patch.object(BaseClient, "_make_api_call", calling),
    ):
        yield
