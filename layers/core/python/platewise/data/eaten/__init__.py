"""Foods as they are eaten: the USDA's, and everyday ones. They are read at first use."""

import gzip
import json
import re
import tomllib
from functools import cache
from pathlib import Path
from typing import Any

from platewise.domain.tracking.loggable import Form, Loggable
from platewise.domain.tracking.nutrients import NUTRIENTS

USDA_TABLE = Path(__file__).with_name("usda.json.gz")
EVERYDAY = "everyday-"

_PLAINNESS = {"fndds": 0.06, "sr": 0.0, "brand": -0.06, "odd": -0.3, "everyday": 0.2}
_UNCOOKED = re.compile(
    r"\b(?:uncooked|unprepared|dry|dehydrated|powder|unheated|mature seeds, raw)\b"
)
_READY = re.compile(r"(?<!un)(?:cooked|prepared)|dry.roasted|reconstituted|made with|dry heat|wine")
_RAW_FLESH = re.compile(
    r"(?:Beef|Pork|Chicken|Turkey|Lamb|Veal|Fish|Crustaceans|Mollusks|Game|Duck|Egg|Rice|Potato|"
    r"Sausage|Lentils|Quinoa|Barley).*\braw\b"
)


def _form(name: str) -> Form:
    if _UNCOOKED.search(name) and not _READY.search(name):
        return "dry"
    return "raw" if _RAW_FLESH.match(name) else "eaten"


def _from_usda(
    key: str,
    name: str,
    kind: str,
    figures: list[Any],
    usual: float | None,
    portions: dict[str, float],
) -> Loggable:
    helpings = (grams for grams in portions.values() if 20 <= grams <= 400)
    return Loggable(
        id=key,
        name=name,
        source="usda",
        per100g={n: one for n, one in zip(NUTRIENTS, figures, strict=True) if one is not None},
        portions=portions,
        usual=usual or next(helpings, 100),
        names=(name,),
        form=_form(name),
        plainness=_PLAINNESS[key.partition("-")[0]] + _PLAINNESS.get(kind, 0),
        drink=any("fl oz" in label for label in portions),
    )


def _everyday(key: str, row: dict[str, Any]) -> Loggable:
    name, others = row["name"], (one.strip() for one in row.get("also", "").split(","))
    estimated = dict(zip(NUTRIENTS, row.get("per100g", ()), strict=False))
    return Loggable(
        id=EVERYDAY + key,
        name=name,
        source="estimate" if estimated else "usda",
        per100g=estimated or _from_usda(*_usda_rows()[row["usda"]]).per100g,
        portions=row.get("portions", {}),
        usual=row["usual"],
        names=tuple(filter(None, (name, *others))),
        plainness=_PLAINNESS["everyday"],
        drink=row.get("drink", False),
    )


def everyday_rows() -> list[tuple[str, dict[str, Any]]]:
    paths = sorted(USDA_TABLE.with_name("everyday").glob("*.toml"))
    return [row for path in paths for row in tomllib.loads(path.read_text("utf-8")).items()]


@cache
def _usda_rows() -> dict[str, list[Any]]:
    return {row[0]: row for row in json.loads(gzip.decompress(USDA_TABLE.read_bytes()))}


@cache
def usda_foods() -> dict[str, Loggable]:
    return {key: _from_usda(*row) for key, row in _usda_rows().items()}


@cache
def everyday_foods() -> dict[str, Loggable]:
    return {EVERYDAY + key: _everyday(key, row) for key, row in everyday_rows()}


def food_as_eaten(food_id: str) -> Loggable | None:
    if food_id.startswith(EVERYDAY):
        return everyday_foods().get(food_id)
    row = _usda_rows().get(food_id) if food_id.startswith(("fndds-", "sr-")) else None
    return _from_usda(*row) if row else None
