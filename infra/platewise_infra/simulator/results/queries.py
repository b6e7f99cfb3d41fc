"""`query_text.csv`: each query once."""

import datetime as dt
import unicodedata
import uuid
from collections.abc import Iterable
from dataclasses import dataclass, replace

from platewise.formats.spreadsheet import to_csv
from platewise_infra.simulator.results.cells import flag
from platewise_infra.simulator.results.sheet import read_sheet

FILE_NAME = "query_text.csv"
COLUMNS = ("Query_Id", "Query_Text", "Create_Datetime", "Update_Datetime", "Active_Flag")
# Changing this would part every earlier result from its query.
_QUERIES = uuid.UUID("6f1f4f0e-3d0b-4c53-a7c4-8e2b9a51d7e3")


def query_id(text: str) -> str:
    """The same for the same text, however it is spaced or its accents are composed."""
    return str(uuid.uuid5(_QUERIES, " ".join(unicodedata.normalize("NFC", text).split())))


def timestamp(moment: dt.datetime) -> str:
    return moment.astimezone(dt.UTC).isoformat(timespec="milliseconds")


@dataclass(frozen=True)
class ListedQuery:
    """The times stay as they are written: nothing is worked out from them."""

    text: str
    created: str
    updated: str
    active: bool = True


def read_queries(text: str) -> list[ListedQuery]:
    """With no Active_Flag column, every query is active."""
    found = []
    lines = read_sheet(text, COLUMNS, {"Query_Text"})
    flagged = any("Active_Flag" in line.cells for line in lines)
    for line in lines:
        if not line["Query_Text"]:
            raise line.wrong("Query_Text", "the query")
        active = flag(line, "Active_Flag") if flagged else True
        times = line["Create_Datetime"], line["Update_Datetime"]
        found.append(ListedQuery(line["Query_Text"], *times, active))
    return found


def with_uses(queries: Iterable[ListedQuery], uses: Iterable[tuple[str, str]]) -> list[ListedQuery]:
    """After each text was run at its time. A known query keeps its first time and its flag."""
    by_id = {query_id(query.text): query for query in queries}
    for text, at in uses:
        known = by_id.get(key := query_id(text), ListedQuery(text, at, at))
        by_id[key] = replace(known, created=known.created or at, updated=at)
    return list(by_id.values())


def queries_csv(queries: Iterable[ListedQuery]) -> str:
    rows = ((query_id(q.text), q.text, q.created, q.updated, int(q.active)) for q in queries)
    return to_csv(COLUMNS, rows)
