"""Adds one part of an imported log."""

from platewise.services.tracking.log_merging import import_part
from platewise_functions.needs import Need
from platewise_functions.runtime import Handler, entry_point
from platewise_functions.settings import Settings
from platewise_functions.steps.handling import step_handler

NEEDS = Need.READ | Need.WRITE


def build(settings: Settings) -> Handler:
    return step_handler(settings, "import_log", import_part)


handler = entry_point(build)
