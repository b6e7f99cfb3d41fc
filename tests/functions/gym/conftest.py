import pytest

from tests.support.lifters import KITS
from tests.support.people import sign_up


@pytest.fixture
def lifter(api):
    sign_up(
        api,
        units="us",
        fitnessLevel="intermediate",
        equipment=KITS["gym"],
        workoutDays=["monday", "wednesday", "friday"],
    )
    return api
