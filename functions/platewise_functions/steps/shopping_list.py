"""Builds the stored plan's shopping list."""

from platewise.services.runs.workflow.finish import build_shopping_list
from platewise_functions.needs import Need
from platewise_functions.runtime import Handler, entry_point
from platewise_functions.settings import Settings
from platewise_functions.steps.handling import step_handler

NEEDS = Need.READ | Need.WRITE


def build(settings: Settings) -> Handler:
    return step_handler(settings, "shopping_list", build_shopping_list)


handler = entry_point(build)
