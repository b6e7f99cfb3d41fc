"""A CSV with known columns, as it comes back from a spreadsheet."""

import csv
import io
import re
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass

from platewise.domain.errors import InvalidError
from platewise.domain.text import listed, words

_DELIMITERS = ",;\t|"
# Spreadsheets put titles and blank rows above the header.
_HEADER_WITHIN = 20
_CELL_CHARACTERS = 16 * 1024 * 1024
# The apostrophe that kept a cell from being a formula.
_GUARD = re.compile(r"^'(?=\s*[=+@-]|[\t\n])")


@dataclass(frozen=True)
class SheetRow:
    """A row's cells by column, and the line of the file on which it begins."""

    number: int
    cells: dict[str, str]

    def __getitem__(self, column: str) -> str:
        return self.cells.get(column, "")

    def wrong(self, column: str, wanted: str) -> InvalidError:
        found = self[column]
        found = f'"{found[:60]}{"..." if found[60:] else ""}"' if found else "empty"
        return _error(self.number, f"{column} is {found}. It must be {wanted}.")


def _error(number: int, text: str) -> InvalidError:
    return InvalidError("bad_csv", f"Line {number}: {text}")


def _key(title: str) -> str:
    """The same for "Elapsed_Time" and "elapsed time"."""
    return "".join(words(title[:80]))


def _header(lines: Sequence[str], columns: Sequence[str]) -> tuple[int, str, list[str]] | None:
    """The line that names most of the columns: its index, delimiter and column for each cell."""
    known = {_key(column): column for column in columns}
    candidates = [
        (index, delimiter, [known.get(_key(cell), "") for cell in line.split(delimiter)])
        for index, line in enumerate(lines[:_HEADER_WITHIN])
        for delimiter in _DELIMITERS
    ]
    best = max(candidates, key=lambda found: sum(map(bool, found[2])), default=None)
    return best if best and any(best[2]) else None


def has_column(text: str, column: str) -> bool:
    return _header(text.split("\n", _HEADER_WITHIN), [column]) is not None


def read_sheet(text: str, columns: Sequence[str], needed: Collection[str]) -> list[SheetRow]:
    """The rows below the header. Other columns, blank rows and repeated headers are passed over."""
    lines = list(io.StringIO(text, newline=""))
    found = _header(lines, columns)
    if found is None:
        problem = "There is no header" if text.strip() else "It is empty"
        raise InvalidError("bad_csv", f"{problem}. Line 1 should be: {','.join(columns)}")
    index, delimiter, header = found
    if missing := [column for column in columns if column in needed and column not in header]:
        raise _error(index + 1, f"the header has no {listed(missing, 'or')} column.")
    if twice := [column for column in columns if header.count(column) > 1]:
        raise _error(index + 1, f"the header has {listed(twice)} more than once.")
    rows = []
    titles, *body = _records(lines, index, delimiter)
    width = max(place for place, title in enumerate(titles[1], start=1) if title)
    for number, cells in body:
        if not any(cells) or cells == titles[1]:
            continue
        if any(cells[width:]):
            advice = f'Put a cell that has "{delimiter}" in it between double quotes.'
            raise _error(number, f"there are more cells than the header has. {advice}")
        named = zip(header, [*cells, *[""] * len(header)], strict=False)
        rows.append(SheetRow(number, {name: _GUARD.sub("", cell) for name, cell in named if name}))
    return rows


def _records(lines: list[str], start: int, delimiter: str) -> Iterator[tuple[int, list[str]]]:
    csv.field_size_limit(max(csv.field_size_limit(), _CELL_CHARACTERS))
    reader = csv.reader(lines[start:], delimiter=delimiter, skipinitialspace=True, strict=True)
    number = start + 1
    try:
        for cells in reader:
            yield number, [cell.strip() for cell in cells]
            number = start + reader.line_num + 1
    except csv.Error as error:
        raise _error(number, f"a quoted cell is broken or cut short ({error}).") from None
