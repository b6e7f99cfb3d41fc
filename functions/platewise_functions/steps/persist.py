"""Verifies and stores the proposed week."""

from platewise.services.runs.workflow.persist import persist
from platewise_functions.needs import Need
from platewise_functions.runtime import Handler, entry_point
from platewise_functions.settings import Settings
from platewise_functions.steps.handling import step_handler

NEEDS = Need.READ | Need.WRITE


def build(settings: Settings) -> Handler:
    return step_handler(settings, "persist", persist)


handler = entry_point(build)
