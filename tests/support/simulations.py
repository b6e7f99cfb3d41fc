"""Running the simulator inside a test's own process."""

from platewise.adapters.clock import SystemClock
from platewise_functions.settings import UserSettings
from platewise_infra.cli.api import Api
from platewise_infra.simulator.batch import Batch, Users
from platewise_infra.simulator.folder import ResultsFolder
from platewise_infra.simulator.pace import Pace
from platewise_infra.simulator.query import SimulatedQuery


class SleeplessClock(SystemClock):
    def __init__(self):
        self.slept = []

    def sleep(self, seconds):
        self.slept.append(seconds)


def simulating(stack, out, queries, count=None, *, clock=None, user=None):
    """The results, one by one. A query may be given as its fields."""
    queries = [
        q if isinstance(q, SimulatedQuery) else SimulatedQuery.model_validate(q) for q in queries
    ]
    pace = Pace.of(UserSettings(**dict(stack.settings())))
    users = Users(one_for_each=user is None)
    batch = Batch(queries, count, ResultsFolder(out))
    return batch.run(Api(user or stack.client(None)), users, pace, clock or SleeplessClock())
