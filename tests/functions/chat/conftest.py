import pytest

from platewise.services.chat import conversation, turns, workflow_runs
from tests.support.chatting import TRAINING
from tests.support.clock import THIS_WEEK
from tests.support.people import make_plan, sign_up


@pytest.fixture(autouse=True)
def patient(monkeypatch, clock):
    """Chat waits for its workflows, however busy the machine is."""
    for module in (conversation, turns, workflow_runs):
        monkeypatch.setattr(module, "WAIT_SECONDS", 20.0)


@pytest.fixture
def user(api):
    sign_up(api, allergens=["peanut"], **TRAINING)
    return api


@pytest.fixture
def plan(user):
    """This week's, for `user`."""
    return make_plan(user, THIS_WEEK, seed=1)
