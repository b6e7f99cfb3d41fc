"""Numbers and flags, in the spellings that spreadsheets give them."""

import math
import re
from collections.abc import Sequence

from platewise_infra.simulator.results.sheet import SheetRow

_YES = frozenset({"1", "true", "yes", "y", "t", "wahr", "vrai", "verdadero"})
_NO = frozenset({"0", "false", "no", "n", "f", "falsch", "faux", "falso"})
_SPACERS = re.compile(r"(?<=\d)[\s'’](?=\d{3}\b)")
_WHOLE = re.compile(r"(\d{1,15}|[1-9]\d{0,2}(?:[.,]\d{3}){1,4})(?:[.,]0+)?")
_NUMBER = re.compile(r"(?:\d+[.,]?\d*|[.,]\d+)(?:e[+-]?\d{1,3})?")
_GROUPED = re.compile(r"[1-9]\d{0,2}([.,])\d{3}(?:\1\d{3})*(?:(?!\1)[.,]\d+)?")
_EITHER_WAY = re.compile(r"[1-9]\d{0,2}[.,]\d{3}")
_UNIT = re.compile(r"\s*(?:s|secs?|seconds?)$")


def _bare(cell: str) -> str:
    """An apostrophe, or ="...", is how a number is stored as text."""
    cell = re.sub(r'^="(.*)"$', r"\1", cell).lstrip("'+")
    return _SPACERS.sub("", cell).strip().lower()


def flag(line: SheetRow, column: str) -> bool:
    word = re.sub(r"(?<=\d)(?:[.,]0+)?(?:e\+?0+)?$", "", _bare(line[column]))
    if word not in _YES | _NO:
        raise line.wrong(column, "1 or 0")
    return word in _YES


def whole(line: SheetRow, column: str) -> int:
    cell = _bare(line[column])
    if re.fullmatch(r"[1-9]\d{0,2}[.,]000", cell):  # one, or a thousand
        raise line.wrong(column, "a whole number with no point or comma")
    if not (found := _WHOLE.fullmatch(cell)):
        raise line.wrong(column, "a whole number, 0 or more")
    return int(re.sub(r"\D", "", found[1]))


def seconds(lines: Sequence[SheetRow], column: str) -> list[float]:
    """A whole column, since "1,234" can only be read beside the others."""
    cells = [_UNIT.sub("", _bare(line[column])) for line in lines]
    marks = {_decimal_mark(cell) for cell in cells if not _EITHER_WAY.fullmatch(cell)} - {""}
    marks = marks or {_decimal_mark(cell) for cell in cells} - {""}
    values = []
    for line, cell in zip(lines, cells, strict=True):
        mark = _decimal_mark(cell)
        if _EITHER_WAY.fullmatch(cell) and marks != {mark}:
            raise line.wrong(column, "written with the other rows' decimal mark, and no grouping")
        if (grouped := _GROUPED.fullmatch(cell)) and grouped[1] != mark:
            cell = cell.replace(grouped[1], "")
        if not _NUMBER.fullmatch(cell) or math.isinf(value := float(cell.replace(",", "."))):
            raise line.wrong(column, "a number of seconds, 0 or more")
        values.append(value)
    return values


def _decimal_mark(cell: str) -> str:
    """The last point or comma, unless it is repeated and so groups thousands."""
    marks = re.findall(r"[.,]", cell)
    return marks[-1] if marks and marks.count(marks[-1]) == 1 else ""
