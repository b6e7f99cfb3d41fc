"""Proposes a week, or a change to one."""

from platewise.services.runs.workflow.coach import coach
from platewise_functions.needs import Need
from platewise_functions.runtime import Handler, entry_point
from platewise_functions.settings import Settings
from platewise_functions.steps.handling import step_handler

NEEDS = Need.READ | Need.WRITE | Need.PLANNER | Need.MODEL


def build(settings: Settings) -> Handler:
    return step_handler(settings, "coach", coach)


handler = entry_point(build)
