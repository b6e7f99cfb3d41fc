"""A batch of queries, taken up from wherever it stopped."""

import hashlib
import random
import secrets
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace

import httpx

from platewise.ports.clock import Clock
from platewise_infra.cli.api import Api, ApiError
from platewise_infra.cli.errors import CommandError
from platewise_infra.simulator.folder import ResultsFolder
from platewise_infra.simulator.pace import Pace
from platewise_infra.simulator.query import SimulatedQuery
from platewise_infra.simulator.results.performance import QueryResult
from platewise_infra.simulator.state import State
from platewise_infra.simulator.trial import attempt


@dataclass(frozen=True)
class Users:
    """Who puts the queries: a new user for each, or else the one who is signed in."""

    one_for_each: bool = True
    keep: bool = False


class Batch:
    """Each row says which batch it is of and where in it, so no other state can fall behind."""

    def __init__(
        self, queries: Sequence[SimulatedQuery], count: int | None, folder: ResultsFolder
    ) -> None:
        self.queries, self.count, self.folder = queries, count or len(queries), folder
        written = "\n".join(query.model_dump_json(exclude_defaults=True) for query in queries)
        self._key = hashlib.sha256(written.encode()).hexdigest()[:12]
        self.done = self._done_before()

    def _done_before(self) -> list[QueryResult]:
        """The rows of the last batch of these queries, if it was cut short."""
        rows = sorted(self.folder.results, key=lambda result: result.test_id)
        rows = [row for row in rows if row.state.get("batch") == self._key]
        last = rows[-1].state if rows else {}
        position, count = last.get("position"), last.get("of")
        if not (isinstance(position, int) and isinstance(count, int)):
            return []
        return rows[-position:] if 0 < position < min(count, self.count) else []

    def run(self, api: Api, users: Users, pace: Pace, clock: Clock) -> Iterator[QueryResult]:
        """Each result, once it is on disk."""
        self.folder.open()
        rng, paced = random.Random(), pace.uses_model
        first = self.done[-1].state["position"] + 1 if self.done else 1
        for position in range(first, self.count + 1):
            query = self.queries[(position - 1) % len(self.queries)]
            with _user(api, users) as (name, is_new):
                result = attempt(api, query, clock, self.folder.next_test_id, new_user=is_new)
            place = {"batch": self._key, "position": position, "of": self.count}
            result = replace(result, state=result.state | place | ({"user": name} if name else {}))
            self.folder.add(result)
            self.done.append(result)
            yield result
            # Another process's stack has settings of its own, which show only in its runs.
            paced = paced or "modelCalls" in result.state
            if paced and position < self.count:
                for pause in pace.pauses_after(position, rng):
                    clock.sleep(pause)


@contextmanager
def _user(api: Api, users: Users) -> Iterator[tuple[str | None, bool]]:
    """The name of the user that was made for a query, if any, and whether they need seeding."""
    if not users.one_for_each:
        yield None, State(api).onboarding is None
        return
    name = f"simulated-{secrets.token_hex(6)}"
    try:
        response = api.http.post("/local/token", json={"user": name})
    except httpx.RequestError as error:
        raise CommandError(f"No answer from {api.http.base_url}: {error}") from None
    if not response.is_success:
        raise ApiError(response)
    api.http.headers["authorization"] = f"Bearer {response.json()['accessToken']}"
    yield (name if users.keep else None), True
    if not users.keep:
        api.call("DELETE", "/account")  # so that a long batch does not grow in memory
