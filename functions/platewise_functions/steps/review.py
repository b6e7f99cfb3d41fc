"""Reads an action's reason."""

from platewise.services.runs.workflow.review import review_action
from platewise_functions.needs import Need
from platewise_functions.runtime import Handler, entry_point
from platewise_functions.settings import Settings
from platewise_functions.steps.handling import step_handler

NEEDS = Need.READ | Need.WRITE | Need.MODEL | Need.START_WORKFLOW | Need.READER


def build(settings: Settings) -> Handler:
    return step_handler(settings, "review", review_action)


handler = entry_point(build)
