"""The log as CSV that imports again: a row for each entry, or for each set."""

from collections.abc import Iterable, Iterator

from platewise.domain.tracking.entries import Entry
from platewise.domain.tracking.nutrients import UNITS
from platewise.formats.spreadsheet import to_csv

_NUTRIENTS = {name: unit for name, unit in UNITS.items() if name != "protein"}
_COLUMNS = {
    "date": "date", "kind": "kind", "name": "name", "meal_slot": "meal", "grams": "grams",
    "kcal": "kcal", "protein": "protein_g", "carbs": "carbs_g", "fat": "fat_g", "ml": "water_ml",
    "weight_kg": "weight_kg", "exercise": "exercise", "type": "set_type", "reps": "reps",
    "load_kg": "load_kg", "rpe": "rpe", "minutes": "minutes", "distance_km": "distance_km",
    "measure": "measure", "value": "value", "unit": "unit", "partial": "partial", "note": "note",
    **{name: f"{name}_{unit.replace('µ', 'mc')}" for name, unit in _NUTRIENTS.items()},
}  # fmt: skip


def _rows(entry: Entry) -> Iterator[dict[str, object]]:
    known = entry.known.amounts
    row = dict(entry) | {name: round(known[name], 2) for name in _NUTRIENTS if name in known}
    row |= {"partial": "yes" if entry.partial else None, "unit": entry.measure and entry.unit}
    if not entry.exercises:
        yield row
    for done in entry.exercises or ():
        for one in done.sets:
            yield (
                row | dict(one) | {"exercise": done.name or done.id, "note": one.note or entry.note}
            )


def log_csv(entries: Iterable[Entry]) -> str:
    rows = (row for entry in entries for row in _rows(entry))
    return to_csv([*_COLUMNS.values()], ([row.get(name) for name in _COLUMNS] for row in rows))
