"""Writes the API's description, and from it the choices that the web app offers (`make web`)."""

import json
import sys
from pathlib import Path
from typing import Any

from platewise_functions.web.reference import openapi

_SCHEMAS = ("ProfileView", "FoodCard")


def _choices(node: dict[str, Any]) -> list[str] | None:
    inner = (_choices(one) for one in (*node.get("anyOf", ()), node.get("items")) if one)
    return node.get("enum") or next(filter(None, inner), None)


def main(folder: Path) -> None:
    description = openapi()
    schemas = description["components"]["schemas"]
    fields = (pair for name in _SCHEMAS for pair in schemas[name]["properties"].items())
    choices = {name: found for name, field in fields if (found := _choices(field))}
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "openapi.json").write_text(json.dumps(description), encoding="utf-8")
    (folder / "choices.json").write_text(json.dumps(choices, indent=2) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
