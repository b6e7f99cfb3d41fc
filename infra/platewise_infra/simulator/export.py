"""Stored runs as rows of tool_performance.csv."""

import datetime as dt
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import count
from typing import Any

from platewise.domain.text import spoken
from platewise_infra.cli.api import Api
from platewise_infra.simulator import traces
from platewise_infra.simulator.results.figures import listed_in
from platewise_infra.simulator.results.performance import QueryResult
from platewise_infra.simulator.results.queries import timestamp

Json = dict[str, Any]


def stored_runs(api: Api) -> list[Json]:
    """Oldest first. The account's export has what was asked for, which GET /runs leaves out."""
    runs: list[Json] = []
    cursor: Json = {}
    while True:
        part = api.request("GET", "/account/export", params=cursor).json()
        runs += [record["value"] for record in part["records"].get("run", ())]
        if not part["nextCursor"]:
            return sorted(runs, key=lambda run: dt.datetime.fromisoformat(run["createdAt"]))
        cursor = {"cursor": part["nextCursor"]}


def merged(earlier: Sequence[QueryResult], runs: Sequence[Json]) -> list[QueryResult]:
    """The earlier rows, with those from an export brought up to date, and then the new runs."""
    fresh = {family[0]["id"]: _result(family) for family in _families(runs)}
    rows = []
    for row in earlier:
        found = [fresh.pop(str(run_id), None) for run_id in listed_in(row, "runIds")]
        # The simulator's own verdict rests on checks that a stored run knows nothing of.
        newer = found[0] if found and "batch" not in row.state else None
        rows.append(replace(newer, test_id=row.test_id) if newer else row)
    ids = count(max((row.test_id for row in rows), default=0) + 1)
    return rows + [replace(row, test_id=next(ids)) for row in fresh.values()]


def _families(runs: Sequence[Json]) -> Iterator[list[Json]]:
    """Each run with the workflow runs that its steps started, since together they are one query."""
    # Runs stored before chat had steps have none of these fields.
    usual: Json = {"query": None, "plan": [], "steps": []}
    by_id = {run["id"]: usual | run for run in runs}
    started = {step["runId"] for run in by_id.values() for step in run["steps"]}
    for run in by_id.values():
        if run["id"] not in started:
            yield [run, *(by_id[s["runId"]] for s in run["steps"] if s["runId"] in by_id)]


def _result(family: list[Json]) -> QueryResult:
    run = family[0]
    action = run["edit"]["context"]["type"] if run["kind"] == "action" and run["edit"] else None
    steps = traces.steps_of(run, action)
    error = next(filter(None, map(traces.fault_of, family)), "")
    started = dt.datetime.fromisoformat(run["createdAt"])
    ended = max(dt.datetime.fromisoformat(member["updatedAt"]) for member in family)
    return QueryResult(
        test_id=0,
        query=_asked(run, action),
        succeeded=not error,
        started=timestamp(started),
        ended=timestamp(ended),
        seconds=round(max((ended - started).total_seconds(), 0), 3),
        plan=steps,
        tool=traces.last_tool(steps),
        retries=traces.retries_in(steps),
        error=traces.cut(error),
        state=traces.final_state(family),
    )


def _asked(run: Json, action: str | None) -> str:
    """The person's words or, where they only pressed a button, what it was for."""
    if run["generation"]:
        return f"Plan the week of {run['generation']['weekStartDate']}"
    if action:
        context = run["edit"]["context"]
        target = context["planMealId"] or context["planDayId"] or ""
        return str(run["edit"]["text"] or f"{spoken(action).capitalize()} {target}".strip())
    return str(run["query"] or "Fill the emptied meals")
