"""Opens a run's question, and stores the task token with which its answer ends the wait."""

from functools import partial
from typing import Any

from platewise.services.runs.workflow.questions import open_question
from platewise_functions import wiring
from platewise_functions.needs import Need
from platewise_functions.runtime import Event, Handler, entry_point
from platewise_functions.settings import Settings
from platewise_functions.steps.handling import run_step

NEEDS = Need.READ | Need.WRITE


def build(settings: Settings) -> Handler:
    base = wiring.context(settings)

    def handle(event: Event, lambda_context: Any) -> Event:
        work = partial(open_question, token=event["taskToken"])
        return run_step(base, "ask_user", work, event, lambda_context)

    return handle


handler = entry_point(build)
