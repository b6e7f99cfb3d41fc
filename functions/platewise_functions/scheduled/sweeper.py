"""Resumes or fails the runs that stalled, ends questions that ran out, and finishes deletions."""

from platewise.services.runs.sweeper import sweep
from platewise_functions.needs import Need
from platewise_functions.runtime import Handler, entry_point
from platewise_functions.scheduled.handling import tick_handler
from platewise_functions.settings import Settings

NEEDS = Need.READ | Need.WRITE | Need.DUE_INDEX | Need.START_WORKFLOW | Need.ERASE


def build(settings: Settings) -> Handler:
    return tick_handler(settings, sweep)


handler = entry_point(build)
