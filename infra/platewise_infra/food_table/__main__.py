"""Usage: python -m platewise_infra.food_table FOLDER. See docs/reference/tracking.md."""

import argparse
import csv
import gzip
import json
import re
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from platewise.data import read_foods
from platewise.data.eaten import USDA_TABLE
from platewise.data.micronutrients import MICRONUTRIENT_TABLE
from platewise.domain.tracking.nutrients import MICRONUTRIENTS, NUTRIENTS

_COLUMNS = {
    "kcal": "kcal", "protein": "protein_g", "carbs": "carb_g", "fat": "fat_g", "fiber": "fiber_g",
    "sodium": "sodium_mg", "iron": "iron_mg", "calcium": "calcium_mg", "potassium": "potassium_mg",
    "magnesium": "magnesium_mg", "zinc": "zinc_mg", "folate": "folate_dfe_ug",
    "vitamin_a": "vit_a_rae_ug", "vitamin_c": "vit_c_mg", "vitamin_d": "vit_d_ug",
    "vitamin_b12": "vit_b12_ug",
}  # fmt: skip
_USUAL = "Quantity not specified"
_NO_PORTION = re.compile(r"Guideline|cubic inch|surface inch|linear inch|yield|refuse|not eaten")
_UNSPECIFIED = re.compile(r",? \(?NFS\)?|, NS as to [^,]+|, any (?:size|cut)")
_ODD = re.compile(r"(?i)baby|infant|formula|toddler|alaska native|human milk|lamb, veal, and game")
_MOST_PORTIONS = 8


def _rows(path: Path) -> list[dict[str, str]]:
    with path.open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


def _figures(row: dict[str, str], names: tuple[str, ...]) -> list[float | None]:
    """A blank is unknown."""
    cells = (row[_COLUMNS[name]] for name in names)
    return [json.loads(f"{float(cell):g}") if cell else None for cell in cells]


def _portions(rows: list[dict[str, str]], key: str) -> dict[str, dict[str, float]]:
    found: dict[str, dict[str, float]] = defaultdict(dict)
    for row in sorted(rows, key=lambda row: int(row["seq"] or 0)):
        amount, grams = float(row.get("amount") or 1), float(row["grams"] or 0)
        if amount and grams and not _NO_PORTION.search(row["measure"]):
            label = _UNSPECIFIED.sub("", row["measure"].removeprefix("1 "))
            found[row[key]].setdefault(label[:40], round(grams / amount, 1))
    return found


def _foods(folder: Path, name: str, key: str, prefix: str, group: str) -> Iterator[list[Any]]:
    portions = _portions(_rows(folder / f"{name}_portions.csv"), key)
    for row in _rows(folder / f"{name}_foods.csv"):
        own = portions[row[key]]
        usual = own.pop(_USUAL, None)
        branded = bool(
            row.get("manufacturer")
            or re.search(r"[A-Z]{3}|\([A-Z]", _UNSPECIFIED.sub("", row["description"]))
        )
        yield [
            f"{prefix}-{row[key]}",
            _UNSPECIFIED.sub("", row["description"]),
            "odd" if _ODD.search(row[group]) else "brand" if branded else "",
            _figures(row, NUTRIENTS),
            usual,
            dict(list(own.items())[:_MOST_PORTIONS]),
        ]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    folder = parser.parse_args().folder
    foods = [
        *_foods(folder, "fndds", "fdc_id", "fndds", "wweia_category"),
        *_foods(folder, "usda", "ndb_no", "sr", "food_group"),
    ]
    USDA_TABLE.write_bytes(
        gzip.compress(json.dumps(foods, separators=(",", ":")).encode(), mtime=0)
    )
    used = {food.ndb for food in read_foods().values()}
    reference = (row for row in _rows(folder / "usda_foods.csv") if row["ndb_no"] in used)
    lines = (f'"{row["ndb_no"]}": {json.dumps(_figures(row, MICRONUTRIENTS))}' for row in reference)
    MICRONUTRIENT_TABLE.write_text("{\n" + ",\n".join(lines) + "\n}\n", encoding="utf-8")
    print(f"Wrote {len(foods):,} foods")


if __name__ == "__main__":
    main()
