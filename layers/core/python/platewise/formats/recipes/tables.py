"""A CSV of recipes: one to a row, or one ingredient to a row."""

import csv
import io
import re
from collections.abc import Iterator

from platewise.domain.errors import InvalidError
from platewise.domain.food.written import Skipped
from platewise.domain.text import normalise, words
from platewise.formats.recipes import fields
from platewise.formats.recipes.fields import Found

Row = dict[str, str]

_HEADERS = {
    "name": "name, title, recipe, recipe name, recipe title, dish",
    "lines": "ingredient, ingredient list, ingredient line, line, recipe ingredient",
    "amount": "amount, quantity, qty",
    "unit": "unit, measure",
    "steps": "step, instruction, direction, method, recipe instruction, preparation",
    "servings": "serving, serve, yield, portion, recipe yield",
    "total": "minute, time, total time, total minute",
    "prep": "prep, prep time",
    "cook": "cook, cook time, cooking time",
    "categories": "category, course, meal, meal slot, slot, tag, meal type",
    "cuisine": "cuisine",
    "url": "url, source, source url, link",
    "kcal": "kcal, calory, calorie, energy",
    "protein": "protein",
    "carbs": "carb, carbohydrate",
    "fat": "fat",
}
_COLUMN = {h.replace(" ", ""): key for key, text in _HEADERS.items() for h in text.split(", ")}
# Spreadsheets put titles and blank rows above the header.
_HEADER_WITHIN = 12
_OTHER = ""  # the key of a row's cells under any other heading, such as notes


def _column(cell: str) -> str:
    return _COLUMN.get(normalise(re.sub(r"\(.*\)|\d", "", cell[:80])).replace(" ", ""), "")


def read_table(text: str) -> list[Found] | None:
    """None if the text has no header with a name and an ingredients column."""
    lines = list(io.StringIO(text, newline=""))
    for index, line in enumerate(lines[:_HEADER_WITHIN]):
        for delimiter in ",;\t|":
            header = [_column(cell) for cell in line.split(delimiter)]
            if {"name", "lines"} <= set(header):
                return list(_recipes(header, lines[index + 1 :], delimiter))
            if index == 0 and len(set(header) - {""}) > 2 and not re.search(r"\d", line):
                missing = "ingredients" if "name" in header else "name"
                raise InvalidError("bad_csv", f"The CSV has no {missing} column.")
    return None


def _recipes(header: list[str], lines: list[str], delimiter: str) -> Iterator[Found]:
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=True)
    # A sheet that was sorted has one recipe's rows apart.
    rows: dict[str, list[Row]] = {}
    name = ""
    try:
        for cells in reader:
            if any(map(str.strip, cells)) and [_column(cell) for cell in cells] != header:
                row = _row(header, cells)
                if not _is_furniture(row):
                    name = _key(row["name"]) or ("" if _is_whole(row) else name)
                    rows.setdefault(name, []).append(row)
    except csv.Error as error:
        where = f"{reader.line_num} lines below the header"
        raise InvalidError("bad_csv", f"The CSV is broken {where}: {error}.") from None
    for own in rows.values():
        if any(row["extra"] for row in own):
            yield Skipped(
                name=own[0]["name"][:300], reason="Its row has more cells than the header."
            )
        elif len(own) > 1 and all(map(_is_whole, own)):
            yield from (_recipe([row]) for row in own)
        else:
            yield _recipe(own)


def _key(name: str) -> str:
    return " ".join(words(name)) or name


def _is_furniture(row: Row) -> bool:
    """A sheet's totals, or the units under its header."""
    listed = re.search(r"[^\W\d]", re.sub(r"^[(\[].*[)\]]$", "", row["lines"]))
    return not listed and not row["steps"] and _key(row["name"]) in ("", "total", "totals", "sum")


def _is_whole(row: Row) -> bool:
    return bool(row["servings"] or row["steps"]) and len(_items(row["lines"])) > 1


def _row(header: list[str], cells: list[str]) -> Row:
    row = dict.fromkeys(_HEADERS, "") | {"extra": "".join(cells[len(header) :]).strip()}
    for key, cell in zip(header, cells, strict=False):
        # An apostrophe is how a spreadsheet keeps a cell from being a formula.
        text = re.sub(r"^'(?=[=+@-])", "", cell.strip())
        row[key] = "\n".join(filter(None, (row.get(key), text)))
    return row


def _items(cell: str) -> list[str]:
    """A cell's list, by its plainest separator. A comma parts it only before an amount."""
    if re.fullmatch(r"""\[\s*["'].*["']\s*\]""", cell, re.DOTALL):
        return re.split(r"""["']\s*,\s*["']""", cell.strip("[] \n")[1:-1])
    separator = next((s for s in ("\n", "|", ";") if s in cell), None)
    return cell.split(separator) if separator else re.split(r", (?=[\d¼½¾⅓⅔⅛])", cell)


def _recipe(rows: list[Row]) -> Found:
    get = {key: next((row[key] for row in rows if row[key]), "") for key in _HEADERS}
    lines = [
        fields.line_of(row["amount"], row["unit"], item)
        for row in rows
        for item in _items(row["lines"])
    ]
    steps = dict.fromkeys(row["steps"] for row in rows)
    return fields.recipe(
        get["name"],
        fields.lines_of(lines),
        steps=fields.steps_of(part for text in steps for part in text.split("|")),
        notes=fields.notes_in(
            [row[_OTHER] for row in rows if re.search(r"[^\W\d]", row.get(_OTHER, ""))]
        ),
        servings=fields.servings_of(get["servings"]),
        minutes=fields.total_minutes(get["total"], get["prep"], get["cook"]),
        categories=fields.names_of(_items(get["categories"])),
        cuisine=fields.one_line(get["cuisine"])[:60],
        url=get["url"],
        stated=fields.stated(get["kcal"], get["protein"], get["carbs"], get["fat"]),
    )
