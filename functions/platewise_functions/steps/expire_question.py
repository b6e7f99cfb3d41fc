"""Ends a run whose question was not answered in time."""

from platewise.services.runs.workflow.finish import expire_question
from platewise_functions.needs import Need
from platewise_functions.runtime import Handler, entry_point
from platewise_functions.settings import Settings
from platewise_functions.steps.handling import step_handler

NEEDS = Need.READ | Need.WRITE


def build(settings: Settings) -> Handler:
    return step_handler(settings, "ask_user", expire_question)


handler = entry_point(build)
