import datetime as dt

import pytest

from tests.support.clock import THIS_WEEK
from tests.support.people import make_plan, sign_up

WEEKDAYS = ("Mon", "Tue", "Wed", "Thu", "Fri", "Sat", "Sun")


@pytest.fixture
def plan(api, clock):
    """For all seven days of this week."""
    sign_up(api)
    return make_plan(api, THIS_WEEK, seed=1)


@pytest.fixture(params=range(7), ids=WEEKDAYS)
def today(request, clock):
    """Each day of the week in turn, before breakfast."""
    date = dt.date.fromisoformat(THIS_WEEK) + dt.timedelta(request.param)
    clock.set(date)
    return date
