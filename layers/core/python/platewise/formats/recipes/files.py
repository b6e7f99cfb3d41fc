"""From a file's bytes to its recipes. The content, not the name, says what the format is."""

import json
import re
from collections.abc import Iterable, Iterator
from itertools import islice

from platewise.domain.errors import InvalidError, TooLargeError
from platewise.domain.food.written import Skipped
from platewise.domain.limits import IMPORT_UNPACKED_BYTES
from platewise.formats.recipes.archives import Unpacker, is_archive
from platewise.formats.recipes.documents import recipes_in
from platewise.formats.recipes.fields import Found
from platewise.formats.recipes.pages import read_page
from platewise.formats.recipes.pasted import read_pasted
from platewise.formats.recipes.tables import read_table
from platewise.formats.text import decode

_PAGE = re.compile(r"<(?:!doctype|html|head|body|script)\b|\bitemscope\b", re.IGNORECASE)
_FENCE = re.compile(r"\A\s*```\w* *\n|\n```\Z")
_COMMENTS = re.compile(r"\A(?:(?://|#)[^\n]*\n){1,20}(?=[{\[]\s*[{\"])")
_LAST_COMMA = re.compile(r",(?=[ \t]*\n\s{0,200}[}\]])")
_MOST_RECIPES = 20_000
_MOST_LINES = 100_000
_NO_RECIPE = (
    "No recipe was found. Platewise reads a recipe's web page; JSON with a schema.org Recipe; a "
    "Mealie, Tandoor, Paprika or Nextcloud export; a CSV with name and ingredients columns; or "
    "text with a name, its ingredients one to a line, and steps."
)


def read_recipes(data: bytes, unpacked_limit: int = IMPORT_UNPACKED_BYTES) -> list[Found]:
    """Every recipe in a file, or why it is skipped. Raises if the file as a whole is no use."""
    found = _counted(_in_archive(data, unpacked_limit) if is_archive(data) else _in_file(data))
    if not found:
        why = _NO_RECIPE if data.strip() else "The file is empty."
        if not is_archive(data) and _text(data) is None:
            why = f"The file is not plain text: it has binary data in it. {why}"
        raise InvalidError("no_recipe", why)
    return found


def _counted(found: Iterable[Found]) -> list[Found]:
    taken = list(islice(found, _MOST_RECIPES + 1))
    if len(taken) > _MOST_RECIPES:
        raise TooLargeError("too_many_recipes", f"The file has over {_MOST_RECIPES:,} recipes.")
    return taken


def _in_archive(data: bytes, limit: int) -> Iterator[Found]:
    for entry in Unpacker(limit).files("", data):
        if isinstance(entry, Skipped):
            yield entry
            continue
        name, content = entry
        try:
            yield from _in_file(content)
        except InvalidError as error:
            yield Skipped(name=name, reason=error.detail)


def _text(data: bytes) -> str | None:
    try:
        return _COMMENTS.sub("", _FENCE.sub("", decode(data).rstrip()))
    except ValueError:
        return None


def _in_file(data: bytes) -> list[Found]:
    if (text := _text(data)) is None:
        return []
    try:
        if re.match(r'\s*(?:\{|\[\s*(?:[{\["]|\]$))', text):
            return _counted(_in_json(text))
        if _PAGE.search(text[:4096]) or text.lstrip().startswith("<"):
            return read_page(text)
    except RecursionError:
        raise InvalidError("too_deep", "The file is nested too deeply.") from None
    if text.count("\n") > _MOST_LINES:
        raise TooLargeError("too_many_lines", f"The text has over {_MOST_LINES:,} lines.")
    table = read_table(text)
    return read_pasted(text) if table is None else table


def _in_json(text: str) -> Iterator[Found]:
    rows = text.strip().split("\n")
    if len(rows) == 1 or not all(row.startswith('{"') for row in rows if row):
        yield from recipes_in(list(_json_values(_LAST_COMMA.sub("", text))))
        return
    for number, row in enumerate(rows, start=1):  # JSON Lines, where one can be broken alone
        try:
            yield from recipes_in(list(_json_values(row)))
        except InvalidError:
            yield Skipped(name=f"Line {number}", reason="This line's JSON is broken.")


def _json_values(text: str) -> Iterator[object]:
    """One document, or several in a row as in JSON Lines."""
    decoder, start = json.JSONDecoder(strict=False), re.compile(r"\S")
    position = 0
    while found := start.search(text, position):
        try:
            value, position = decoder.raw_decode(text, found.start())
        except json.JSONDecodeError as error:
            where = f"line {error.lineno}, column {error.colno}"
            raise InvalidError("bad_json", f"The JSON is broken at {where}: {error.msg}.") from None
        except ValueError:
            raise InvalidError("bad_json", "The JSON has a number that is too long.") from None
        yield value
