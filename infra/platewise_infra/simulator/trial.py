"""One query, from setting its scene to its verdict."""

import datetime as dt
from dataclasses import dataclass, field
from typing import Any

from platewise.ports.clock import Clock
from platewise_infra.cli.api import Api, ApiError
from platewise_infra.simulator import traces
from platewise_infra.simulator.checks import STATE, names_in, subject_of, unmet
from platewise_infra.simulator.policy import Followed, recent_runs, see_through
from platewise_infra.simulator.query import SimulatedQuery
from platewise_infra.simulator.results.performance import QueryResult
from platewise_infra.simulator.results.queries import timestamp
from platewise_infra.simulator.seeding import SetupError, dated, meal_meant, seed
from platewise_infra.simulator.state import State, changed

Json = dict[str, Any]
_WITHOUT_A_MEAL = ("swap_week", "undo", "freeform")


@dataclass
class Exchange:
    """What the API did with a query."""

    status: int
    body: Json
    followed: Followed = field(default_factory=Followed)

    @property
    def run(self) -> Json | None:
        runs = self.followed.runs
        own = (run for run in runs if run["kind"] in ("chat", "action"))
        return next(own, runs[0] if runs else None)

    @property
    def runs(self) -> list[Json]:
        return sorted(self.followed.runs, key=lambda run: run is not self.run)

    @property
    def reply(self) -> str:
        """All that the person was told, what came after any wait or question included."""
        said = [self.body.get(name) for name in ("response", "detail", "message")]
        said += [run["message"] for run in self.runs]
        kept: list[str] = []
        for text in filter(None, said):
            if not any(text in earlier for earlier in kept):
                kept.append(text)
        return "\n".join(kept)

    @property
    def understood(self) -> bool:
        return all(map(traces.understood, self.runs))


def attempt(
    api: Api, query: SimulatedQuery, clock: Clock, test_id: int, *, new_user: bool
) -> QueryResult:
    """Raises only if the API cannot be reached, or refuses the token."""
    started, since = clock.now(), clock.monotonic()
    try:
        before = scene_for(api, query, new_user=new_user)
        known = {run["id"] for run in recent_runs(api)}
        started, since = clock.now(), clock.monotonic()
        exchange = _exchange(api, query, before, known)
        seconds = clock.monotonic() - since
        after = State(api, before.meal_id)
        error, steps = verdict(query, exchange, before, after), _steps(query, exchange)
        state = traces.final_state(exchange.runs) | changed(before, after)
        state |= {"httpStatus": exchange.status, "reply": traces.cut(exchange.reply)}
    except (SetupError, ApiError) as problem:
        _stop_if_signed_out(problem)
        error = f"The user's data could not be set up or read: {problem}"
        steps, state, seconds = [], traces.final_state([]), clock.monotonic() - since
    return QueryResult(
        test_id=test_id,
        query=query.text,
        succeeded=error is None,
        started=timestamp(started),
        ended=timestamp(started + dt.timedelta(seconds=seconds)),
        seconds=round(seconds, 3),
        plan=steps,
        tool=traces.last_tool(steps),
        retries=traces.retries_in(steps),
        error=traces.cut(error),
        state={"area": query.counted_under} | state,
    )


def _stop_if_signed_out(problem: Exception) -> None:
    if isinstance(problem, ApiError) and problem.status in (401, 403):
        raise problem


def scene_for(api: Api, query: SimulatedQuery, *, new_user: bool) -> State:
    """Sets the user up, and reads what the query's checks will compare with."""
    if new_user:
        seed(api, query)
    for message in query.after:
        known = {run["id"] for run in recent_runs(api)}
        reply = api.call("POST", _chat_path(query), {"message": message})
        if not (reply["run"] and reply["run"]["status"] == "waiting"):  # the query may answer it
            see_through(api, known, ())
    before, names = State(api), _names(query)
    if query.action or {name.removeprefix("before.") for name in names} & {"meal", "day", "recipe"}:
        before.meal_id = meal_meant(before, query)
    earlier = (name.removeprefix("before.") for name in names if name.startswith("before."))
    for name in ("profile", "onboarding", "log", "today", *earlier):
        getattr(before, name)
    return before


def _names(query: SimulatedQuery) -> set[str]:
    return {name for check in query.expect for name in names_in(check)}


def _chat_path(query: SimulatedQuery) -> str:
    return "/chat/onboarding" if query.onboarding else "/chat"


def _request(query: SimulatedQuery, before: State) -> tuple[str, Json]:
    if query.log is not None:
        return "/log", dated(query.log, dt.date.fromisoformat(before.today["date"]))
    if query.action is None:
        return _chat_path(query), {"message": query.text}
    context: Json = {"type": query.action, "portionMultiplier": query.portion}
    if not before.plan or not (before.day or query.action in _WITHOUT_A_MEAL):
        raise SetupError(f"The user has no planned meal for {query.meal}.")
    if query.action == "swap_day":
        context["planDayId"] = before.day["id"]
    elif query.action not in _WITHOUT_A_MEAL:
        context["planMealId"] = before.meal_id
    body = {"actionContext": context, "reasonText": None if query.silent else query.text}
    return f"/plans/{before.plan['id']}/actions", body


def _exchange(api: Api, query: SimulatedQuery, before: State, known: set[str]) -> Exchange:
    path, body = _request(query, before)
    try:
        response = api.request("POST", path, json=body | query.request)
        exchange = Exchange(response.status_code, response.json())
    except ApiError as error:
        _stop_if_signed_out(error)
        exchange = Exchange(error.status, {"detail": str(error)} | error.body)
    # A message may have gone on with a run that was waiting for it.
    resumed = (exchange.body.get("run") or {}).get("id")
    exchange.followed = see_through(
        api, known - {resumed}, query.answers, checked=bool(query.expect)
    )
    return exchange


def _steps(query: SimulatedQuery, exchange: Exchange) -> list[Json]:
    if exchange.run and not query.onboarding:
        return traces.steps_of(exchange.run, query.action)
    tools = exchange.body.get("toolsUsed") or []
    if query.action or query.log is not None:
        tools = [query.action or f"log_{(query.log or {}).get('kind')}"]
    status = "succeeded" if exchange.status < 400 else "failed"
    return [{"tool": tool, "status": status, "attempts": 1} for tool in tools]


def verdict(query: SimulatedQuery, exchange: Exchange, before: State, after: State) -> str | None:
    """Why the query failed. A refusal or a failed run passes only if a check asks about it."""
    names = _names(query)
    expects_refusal = "status" in names and exchange.status >= 400
    if exchange.status >= 400 and not expects_refusal:
        code = exchange.body.get("code", "no code")
        return f"HTTP {exchange.status} ({code}): {exchange.body['detail']}"
    if exchange.followed.refusal:
        return f"An answer was refused: {exchange.followed.refusal}"
    expects_ending = "understood" in names or any("run.status" in c for c in query.expect)
    if not (expects_refusal or expects_ending):
        for run in exchange.runs:
            if fault := traces.fault_of(run):
                return fault
    seen = {
        "status": exchange.status,
        "body": exchange.body,
        "reply": exchange.reply,
        "run": exchange.run,
        "understood": exchange.understood,
        "questions": exchange.followed.questions,
        "before": {name: getattr(before, name) for name in STATE if f"before.{name}" in names},
        **{name: getattr(after, name) for name in STATE if name in names},
    }
    missed = {check: found for check in query.expect if (found := unmet(check, seen))}
    if not missed:
        return None
    return f"Unexpected {subject_of(next(iter(missed)))}: wanted {'; and '.join(missed.values())}"
