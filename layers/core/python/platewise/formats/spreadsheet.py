"""CSV that is safe to open in a spreadsheet."""

import csv
import io
from collections.abc import Iterable, Sequence

FORMULA_STARTS = ("=", "+", "-", "@")


def _inert(cell: object) -> object:
    """A leading apostrophe keeps text from being run as a formula."""
    risky = isinstance(cell, str) and (
        cell.lstrip().startswith(FORMULA_STARTS) or cell.startswith(("\t", "\r"))
    )
    return f"'{cell}" if risky else cell


def to_csv(header: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    out = io.StringIO()
    writer = csv.writer(out)
    writer.writerow(header)
    writer.writerows(map(_inert, row) for row in rows)
    return out.getvalue()
