"""`tool_performance.csv`: one row for each time that a query was run."""

import json
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any

from platewise.formats.spreadsheet import to_csv
from platewise_infra.simulator.results import cells
from platewise_infra.simulator.results.queries import query_id
from platewise_infra.simulator.results.sheet import SheetRow, read_sheet

FILE_NAME = "tool_performance.csv"
COLUMNS = (
    "Test_Id", "Query_Id", "Query_Text", "Plan_Used", "Result_Status", "Start_Datetime",
    "End_Datetime", "Elapsed_Time", "Plan_Step_Count", "Tool_Name", "Retry_Count",
    "Error_Message", "Final_State",
)  # fmt: skip
_NEEDED = frozenset(COLUMNS) - {"Query_Id", "Start_Datetime", "End_Datetime", "Plan_Step_Count"}
_STATUSES = {"success": True, "succeeded": True, "failure": False, "failed": False}


@dataclass(frozen=True)
class QueryResult:
    """The times stay as they are written: every figure comes from `seconds`."""

    test_id: int
    query: str
    succeeded: bool
    started: str
    ended: str
    seconds: float
    plan: list[Any] = field(default_factory=list)
    tool: str = ""
    retries: int = 0
    error: str = ""
    state: dict[str, Any] = field(default_factory=dict)


def results_csv(results: Iterable[QueryResult], *, header: bool = True) -> str:
    text = to_csv(COLUMNS, map(_cells, results))
    return text if header else text.partition("\n")[2]


def _cells(result: QueryResult) -> tuple[object, ...]:
    return (
        result.test_id,
        query_id(result.query),
        result.query,
        json.dumps(result.plan),
        "success" if result.succeeded else "failure",
        result.started,
        result.ended,
        f"{result.seconds:.3f}",
        len(result.plan),
        result.tool,
        result.retries,
        result.error,
        json.dumps(result.state),
    )


def read_results(text: str) -> list[QueryResult]:
    lines = read_sheet(text, COLUMNS, _NEEDED)
    return list(map(_result, lines, cells.seconds(lines, "Elapsed_Time")))


def _result(line: SheetRow, seconds: float) -> QueryResult:
    if (succeeded := _STATUSES.get(line["Result_Status"].lower())) is None:
        raise line.wrong("Result_Status", "success or failure")
    return QueryResult(
        test_id=cells.whole(line, "Test_Id"),
        query=line["Query_Text"],
        succeeded=succeeded,
        started=line["Start_Datetime"],
        ended=line["End_Datetime"],
        seconds=seconds,
        plan=_json(line, "Plan_Used", list, "a JSON array"),
        tool=line["Tool_Name"],
        retries=cells.whole(line, "Retry_Count"),
        error=line["Error_Message"],
        state=_json(line, "Final_State", dict, "a JSON object"),
    )


def _json(line: SheetRow, column: str, kind: type, wanted: str) -> Any:
    try:
        value = json.loads(line[column]) if line[column] else kind()
    except (ValueError, RecursionError):
        value = None
    if not isinstance(value, kind):
        raise line.wrong(column, wanted)
    return value
