"""A log's CSV as rows of known columns, whichever app wrote it."""

import csv
import io
import re
import zipfile
import zlib
from dataclasses import dataclass
from itertools import islice

from platewise.domain.errors import InvalidError
from platewise.domain.text import words
from platewise.formats.spreadsheet import FORMULA_STARTS
from platewise.formats.text import decode

MOST_ROWS = 100_000
MOST_UNPACKED_BYTES = 40 * 2**20

_HEADERS = {
    "date": "date, day, start time, datetime, date time, timestamp, time of measurement, logged on",
    "kind": "kind",
    "title": "title, workout name",
    "exercise": "exercise, exercise title, exercise name",
    "set_type": "set type, set order",
    "weight": "weight, body weight, bodyweight, my weight, weigh in, mass, body mass",
    "load": "load, pounds, kilograms, lbs, lb, kg, kgs",
    "weight_unit": "weight unit",
    "sets": "sets",
    "reps": "reps, reps per set",
    "rpe": "rpe",
    "distance": "distance",
    "distance_unit": "distance unit",
    "seconds": "seconds, duration seconds",
    "minutes": "minutes, exercise minutes",
    "duration": "duration, workout duration",
    "note": "note, notes, exercise notes, comment, comments",
    "name": "name, food, food name",
    "meal": "meal, group",
    "kcal": "calories, energy, kcal",
    "protein": "protein",
    "carbs": "carbs, carbohydrates, carbohydrate",
    "fat": "fat",
    "ml": "water ml",
    "measure": "measure, metric",
    "value": "value, amount",
    "unit": "unit, units",
    "partial": "partial",
    "vitamin_b12": "b12, vitamin b12",
    **{name.replace(" ", "_"): name for name in (
        "fiber", "sodium", "iron", "calcium", "potassium", "magnesium", "zinc", "folate",
        "vitamin a", "vitamin c", "vitamin d",
    )},
}  # fmt: skip
_COLUMN = {name: key for key, names in _HEADERS.items() for name in names.split(", ")}
_UNIT = re.compile(
    r"(?:^| )(?:in )?(kgs?|lbs?|pounds|st|km|miles|mi|meters|m|g|mg|μg|mcg|ug|iu|kcal|kj|sec)$"
)
_SAYS_SOMETHING = {"weight", "load", "exercise", "kcal", "measure"}
_HEADER_WITHIN = 12  # spreadsheets put titles and blank rows above it
_A_WEIGH_IN = re.compile(
    r'"?\d+[-/.]\w+[-/.]\d+[^,;\t]*[,;\t] ?"?\d[\d., ]*(?:kg|lbs?)?"?[,;\t\s]*'
)


@dataclass(frozen=True)
class Sheet:
    units: dict[str, str]  # by column: what its heading names, or ""
    rows: list[tuple[int, dict[str, str]]]  # each with its number as a spreadsheet shows it
    thousands: str


def _column(cell: str) -> tuple[str, str]:
    whole = " ".join(words(cell[:80]))
    unit = found[1] if (found := _UNIT.search(whole)) else ""
    bare = (whole, _UNIT.sub("", whole), " ".join(words(re.sub(r"\(.*", "", cell[:80]))))
    return next((_COLUMN[name] for name in bare if name in _COLUMN), ""), unit


def read_sheets(data: bytes) -> list[Sheet]:
    """One, or those of a zip."""
    if not data.startswith(b"PK\x03\x04"):
        return [_sheet(data)]
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as packed:
            names = [
                one
                for one in packed.infolist()
                if re.fullmatch(r"(?i)(?!__MACOSX).*\.csv", one.filename)
            ]
            if not names:
                raise InvalidError(
                    "bad_csv", "This is a workbook or a zip with no CSV. Save it as CSV."
                )
            if sum(one.file_size for one in names) > MOST_UNPACKED_BYTES or len(names) > 20:
                raise InvalidError("too_large", "The zip holds over 40 MB, or over 20 files.")
            return [_sheet(packed.read(one)) for one in names]
    except (zipfile.BadZipFile, zlib.error, RuntimeError, NotImplementedError, EOFError):
        raise InvalidError("bad_csv", "The zip is damaged, or has a password.") from None


def _sheet(data: bytes) -> Sheet:
    try:
        text = decode(data)
    except ValueError:
        raise InvalidError("bad_csv", "This is not a text file. Save it as CSV.") from None
    if text.count("\n") > MOST_ROWS:
        raise InvalidError("too_large", f"The file has over {MOST_ROWS:,} rows. Split it.")
    lines = list(islice(io.StringIO(text), _HEADER_WITHIN))
    for at, line in enumerate(lines):
        for delimiter in ";\t,|":
            header = [_column(cell.strip(' "\n')) for cell in line.split(delimiter)[:300]]
            names = {name for name, _ in header}
            if "date" in names and names & _SAYS_SOMETHING:
                return _under(header, text[sum(map(len, lines[: at + 1])) :], delimiter, at + 2)
    if first := next((line for line in lines if line.strip()), ""):
        if _A_WEIGH_IN.fullmatch(first[:80]):
            delimiter = next(mark for mark in ";\t," if mark in first)
            return _under([("date", ""), ("weight", "")], text, delimiter, 1)
        need = "a date column, and one for weight, exercise or calories"
        raise InvalidError("bad_csv", f"This is not a log that Platewise knows. It needs {need}.")
    raise InvalidError("bad_csv", "The file is empty.")


def _under(header: list[tuple[str, str]], text: str, delimiter: str, first: int) -> Sheet:
    places = {name: at for at, (name, _) in reversed(list(enumerate(header))) if name}
    rows, reader = [], csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True)
    try:
        for number, cells in enumerate(reader, first):
            row = {name: _plain(cells[at]) for name, at in places.items() if at < len(cells)}
            if any(map(str.strip, cells[len(header) :])):
                row["fault"] = "It has more cells than the header"
            elif any(
                cell.count("\n") > 2 and cell.count(delimiter) > 2 * len(header) for cell in cells
            ):
                raise csv.Error("a quotation mark is never closed")
            if (
                any(row.values())
                and _COLUMN.get(row.get("date", "").lower().replace("_", " ")) != "date"
            ):
                rows.append((number, row))
    except csv.Error as error:
        where = f"row {rows[-1][0] + 1 if rows else first}"
        raise InvalidError("bad_csv", f"The CSV is broken near {where}: {error}.") from None
    figures = (
        row.get(name, "") for _, row in rows for name in ("kcal", "protein", "fat", "weight")
    )
    marks = {found[1] for cell in figures if (found := re.search(r"([.,])\d\d?$", cell))}
    thousands = "." if marks == {","} or (not marks and delimiter == ";") else ","
    return Sheet({name: header[at][1] for name, at in places.items()}, rows, thousands)


def _plain(cell: str) -> str:
    """Without the apostrophe that keeps a spreadsheet from running it."""
    is_guarded = cell.startswith("'") and cell[1:].lstrip().startswith(FORMULA_STARTS)
    return cell[is_guarded:].strip()
