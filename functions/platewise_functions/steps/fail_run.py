"""Asks the person, or fails the run, once a step has used up its attempts."""

from platewise.services.runs.workflow.finish import fail_run
from platewise_functions.needs import Need
from platewise_functions.runtime import Handler, entry_point
from platewise_functions.settings import Settings
from platewise_functions.steps.handling import step_handler

NEEDS = Need.READ | Need.WRITE


def build(settings: Settings) -> Handler:
    return step_handler(settings, None, fail_run)


handler = entry_point(build)
