"""What every function shares: its entry point and its log."""

import gc
import os
import sys
import traceback
from collections.abc import Callable
from functools import cache
from typing import Any

from aws_lambda_powertools import Logger

from platewise_functions.settings import Settings

Event = dict[str, Any]
Handler = Callable[[Event, Any], Any]

# The services' own loggers, `platewise.*`, write through this one.
logger = Logger(service="platewise")


def entry_point(build: Callable[[Settings], Handler]) -> Handler:
    """A handler built from the environment: now if Lambda is starting it, else when called."""

    @cache
    def built() -> Handler:
        settings = Settings.from_variables(os.environ)
        logger.setLevel(settings.log_level.upper())
        handler = build(settings)
        if os.environ.get("AWS_LAMBDA_INITIALIZATION_TYPE") == "snap-start":
            from platewise_functions import snapshots

            snapshots.prepare(sys.modules[build.__module__].NEEDS)
        # What there is by now lasts as long as the process, so no collection need look at it.
        gc.freeze()
        gc.enable()
        return handler

    if os.environ.get("_HANDLER") == f"{build.__module__}.handler":
        return built()
    return lambda event, lambda_context: built()(event, lambda_context)


def log_failure(error: BaseException, **fields: str) -> None:
    """Logs where it failed and as what, but not its message, which may quote the user's data."""
    frames = [f"{f.filename}:{f.lineno}" for f in traceback.extract_tb(error.__traceback__)]
    kinds = [type(cause).__name__ for cause in (error, error.__cause__) if cause]
    logger.error("Unexpected failure", extra={"errors": kinds, "frames": frames[-8:], **fields})
