"""Lambda, in this process: each handler is built on its first call, with its own settings."""

import json
import logging
import threading
import time
import traceback
import uuid
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from importlib import import_module
from typing import Any

from pydantic import ValidationError

from platewise_functions.settings import Settings
from platewise_infra.local import aws
from platewise_infra.local.description import Description, Names
from platewise_infra.local.errors import LocalError

logger = logging.getLogger(__name__)
logger.addHandler(logging.NullHandler())


def explain_settings(error: ValidationError) -> str:
    """Names each bad setting. It never shows a value, which could be a key."""
    return "\n".join(
        f"The setting {str(problem['loc'][0]).upper()} is not valid: {problem['msg']}."
        for problem in error.errors()
    )


@dataclass(frozen=True)
class LambdaContext:
    function_name: str
    invoked_function_arn: str
    deadline: float
    function_version: str = "$LATEST"
    memory_limit_in_mb: int = 1024
    log_group_name: str = "local"
    log_stream_name: str = "local"
    aws_request_id: str = field(default_factory=lambda: str(uuid.uuid4()))

    def get_remaining_time_in_millis(self) -> int:
        return max(0, int((self.deadline - time.monotonic()) * 1000))


class LocalFunctions:
    def __init__(self, specs: Description, names: Names, variables: Mapping[str, str]) -> None:
        self._specs = specs
        self._names = names
        self.variables = {name.upper(): value for name, value in variables.items()}
        self._handlers: dict[str, Callable[[Any, LambdaContext], Any]] = {}
        self._idle = threading.Condition()
        self._running = 0
        self._closed = False

    def settings(self, function: str | None = None) -> Settings:
        specs = self._specs.values() if function is None else [self._spec(function)]
        own = {name: value for spec in specs for name, value in spec["environment"].items()}
        try:
            return Settings.from_variables(own | self.variables)
        except ValidationError as error:
            raise LocalError(explain_settings(error)) from None

    def invoke(self, function: str, event: Any) -> Any:
        """The handler's answer, or its exception. Both ways, only JSON gets through."""
        deadline = time.monotonic() + self._spec(function)["timeout"]
        context = LambdaContext(function, self._names.function_arn(function), deadline)
        with self._idle:
            if self._closed:
                raise LocalError("The local stack has stopped.")
            self._running += 1
        try:
            answer = self._handler(function)(json.loads(json.dumps(event)), context)
            return json.loads(json.dumps(answer))
        except Exception as error:
            # The error's own text may quote a person's data, so it shows only when debugging.
            place = traceback.extract_tb(error.__traceback__)[-1]
            logger.error(
                "Function %s raised %s at %s:%s",
                *(function, type(error).__name__, place.filename, place.lineno),
                exc_info=logger.isEnabledFor(logging.DEBUG),
            )
            raise
        finally:
            with self._idle:
                self._running -= 1
                self._idle.notify_all()

    def close(self, wait_seconds: float = 2) -> None:
        """Refuse new calls, and give those under way a moment to end."""
        with self._idle:
            self._closed = True
            self._idle.wait_for(lambda: self._running == 0, wait_seconds)

    def _spec(self, function: str) -> Description:
        if function not in self._specs:
            raise LocalError(f"No function is named {function!r}: {', '.join(self._specs)}.")
        spec: Description = self._specs[function]
        return spec

    def _handler(self, function: str) -> Callable[[Any, LambdaContext], Any]:
        if function not in self._handlers:
            with aws.session_lock:
                if function not in self._handlers:
                    module = import_module(self._spec(function)["module"])
                    self._handlers[function] = module.build(self.settings(function))
                    if function == "coach":
                        from platewise_infra.local import planners  # few commands plan

                        planners.install()
        return self._handlers[function]
