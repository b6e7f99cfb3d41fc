"""From the rows of a log's file to what each one records."""

import datetime as dt
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from functools import cache
from typing import Any, cast, get_args

from pydantic import ValidationError

from platewise.domain.errors import InvalidError
from platewise.domain.food.units import KM_A_MILE, Units
from platewise.domain.meals.plan import Totals
from platewise.domain.people import typed
from platewise.domain.people.schedule import SLOTS
from platewise.domain.people.weights_owned import in_kg
from platewise.domain.tracking.entries import MACROS, LogRequest
from platewise.domain.tracking.imports import Skipped
from platewise.domain.tracking.measurements import Measure, checked
from platewise.domain.tracking.nutrients import UNITS, Known
from platewise.domain.training.exercises import Exercise, exercise_called, own_exercise
from platewise.domain.training.loads import unit_of
from platewise.domain.training.sessions import LoggedSet
from platewise.formats.logs.cells import DateOrder, date_order, read_date, read_figure, read_seconds
from platewise.formats.logs.sheet import Sheet, read_sheets

Row = dict[str, str]

_SET_TYPES = {"w": "warmup", "d": "drop", "f": "failure"}
_KM = {"km": 1, "k": 1, "mi": KM_A_MILE, "mile": KM_A_MILE, "m": 0.001, "meter": 0.001}
_SPELT = {"µg": ("μg", "mcg", "ug")}
_LONGEST_HOLD_SECONDS = 300
_KCAL_A_KJ = 0.239
_LABELS = {"weightKg": "weight", "loadKg": "load", "distanceKm": "distance", "kcal": "calories"}


@dataclass(frozen=True)
class ReadSet:
    row: int
    date: dt.date
    workout: str  # what the sets of one workout share
    title: str | None
    minutes: int | None
    exercise: Exercise
    done: LoggedSet


@dataclass(frozen=True)
class ReadEntry:
    row: int
    date: dt.date
    fields: dict[str, Any]


@dataclass
class Reading:
    found: list[ReadSet | ReadEntry] = field(default_factory=list)
    skipped: list[Skipped] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)


def read_log(
    data: bytes,
    units: Units,
    library: Mapping[str, Exercise],
    today: dt.date,
    order: DateOrder | None,
) -> Reading:
    reading = Reading()
    for sheet in read_sheets(data):
        dates = order or date_order(row.get("date", "") for _, row in sheet.rows)
        reader = _Reader(sheet, units, library, today, dates)
        for number, row in sheet.rows:
            try:
                reading.found += list(reader.records(number, row))
            except ValidationError as error:
                name = str(next(iter(error.errors()[0]["loc"]), "figure"))
                reason = f"Its {_LABELS.get(name, name)} is out of range."
                reading.skipped.append(Skipped(row=number, reason=reason))
            except (ValueError, InvalidError) as error:
                reason = str(error).removeprefix("value: ").rstrip(".")
                reading.skipped.append(Skipped(row=number, reason=f"{reason}."))
        reading.notes += [note for note in reader.notes if note not in reading.notes]
    return reading


class _Reader:
    def __init__(
        self,
        sheet: Sheet,
        units: Units,
        library: Mapping[str, Exercise],
        today: dt.date,
        order: DateOrder | None,
    ) -> None:
        self._sheet, self._units, self._today = sheet, units, today
        self._date = cache(lambda cell: read_date(cell, order))
        self._library, self._exercises = dict(library), dict[str, Exercise]()
        self.notes: dict[str, None] = {}

    def records(self, number: int, row: Row) -> Iterator[ReadSet | ReadEntry]:
        if "fault" in row:
            raise ValueError(row["fault"])
        if row.get("set_type", "").lower() in ("rest timer", "note"):
            return  # Strong gives these a row, but they are no sets
        date = self._date(row.get("date", ""))
        if not dt.date(2000, 1, 1) <= date <= self._today + dt.timedelta(days=1):
            raise ValueError(
                f"{date} is {'in the future' if date > self._today else 'before 2000'}"
            )
        if row.get("exercise") and (sets := list(self._sets(number, date, row))):
            yield from sets
            return
        fields: dict[str, Any] = self._entry(row) | {"note": row.get("note", "")[:2000] or None}
        known = fields.pop("nutrients", None)
        fields = {name: one for name, one in LogRequest(**fields) if one is not None}
        if fields["kind"] == "food":
            totals = Totals(**{name: fields.get(name, 0) for name in ("kcal", *MACROS)})
            extra = {
                name: known.amounts[name]
                for name in ("fiber", "sodium")
                if known and name in known.amounts
            }
            fields |= {"totals": totals.but(**extra), "nutrients": known}
        yield ReadEntry(number, date, fields)

    def _figure(self, row: Row, name: str, *, large: bool = False) -> float | None:
        found = read_figure(row.get(name, ""), self._sheet.thousands if large else "")
        return found[0] if found else None

    def _kg(self, row: Row, name: str) -> float | None:
        cell = row.get(name, "")
        if re.search(r"(?i)\d ?st", cell):
            return float(typed.weight_kg(cell))
        if not (found := read_figure(cell)) or not found[0]:
            return None
        unit = found[1] or row.get("weight_unit") or row.get("unit") or self._sheet.units.get(name)
        if not unit:
            unit = unit_of(self._units)
            self.notes[f"The file names no unit of weight, so your own was used: {unit}."] = None
        if not (
            known := re.fullmatch(r"(?i)(k)(?:g|ilo\w*?)s?|lbs?\.?|pounds?|(st)(?:ones?)?", unit)
        ):
            raise ValueError(f"'{unit[:20]}' is not a unit of weight")
        return in_kg(found[0] * (14 if known[2] else 1), "kg" if known[1] else "lb")

    def _exercise(self, name: str, *, hold: bool) -> Exercise:
        if name not in self._exercises:
            new = own_exercise(name[:120], hold=hold)
            found = exercise_called(self._library, name[:120]) or self._library.setdefault(
                new.id, new
            )
            self._exercises[name] = found
        return self._exercises[name]

    def _sets(self, number: int, date: dt.date, row: Row) -> Iterator[ReadSet]:
        reps, seconds = self._figure(row, "reps"), read_seconds(row.get("seconds", ""), 1)
        load = self._kg(row, "load" if "load" in self._sheet.units else "weight")
        held = bool(
            seconds
            and not reps
            and seconds <= _LONGEST_HOLD_SECONDS
            and not self._figure(row, "distance")
        )
        if not (reps or held or (load and reps == 0 and not seconds)):
            return
        if reps and reps % 1:
            raise ValueError(f"{reps:g} is not a whole number of repetitions")
        kind = (
            _SET_TYPES.get(row.get("set_type", "")[:1].lower())
            if row.get("set_type") != "work"
            else None
        )
        done = LoggedSet(
            reps=round((seconds if held else reps) or 0),
            load_kg=load,
            type=kind,
            rpe=self._figure(row, "rpe") or None,
            note=row.get("note", "")[:500] or None,
        )
        title = (row.get("title") or row.get("name", ""))[:200] or None
        length = read_seconds(
            row.get("duration", ""), 1 if self._sheet.units.get("duration") == "sec" else 60
        )
        length = length or read_seconds(row.get("minutes", "") if row.get("kind") else "", 60)
        minutes = round(length / 60) if length and 60 <= length <= 86_400 else None
        exercise = self._exercise(row["exercise"], hold=held)
        if load and not row.get("kind"):  # apps log a weighted pull-up as a pull-up
            exercise = self._library.get(f"weighted_{exercise.id}", exercise)
        one = ReadSet(number, date, f"{row['date']} {title}", title, minutes, exercise, done)
        yield from [one] * min(30, int(self._figure(row, "sets") or 1))

    def _entry(self, row: Row) -> dict[str, Any]:
        if row.get("exercise") or row.get("kind") == "workout":
            return self._activity(row)
        if (kcal := self._figure(row, "kcal", large=True)) is not None:
            return self._food(row, kcal * (_KCAL_A_KJ if self._sheet.units["kcal"] == "kj" else 1))
        if ml := self._figure(row, "ml", large=True):
            return {"kind": "water", "ml": ml}
        measure = "_".join(row.get("measure", "").lower().split()).replace(
            "blood_glucose", "glucose"
        )
        measure = measure.removesuffix("_size")
        if measure in get_args(Measure):
            value, unit = checked(
                cast(Measure, measure), row.get("value", ""), row.get("unit") or None, self._units
            )
            return {"kind": "measurement", "measure": measure, "value": value, "unit": unit}
        if measure not in ("", "weight"):
            raise ValueError(f"Platewise does not track '{row['measure'][:40]}'")
        column = "value" if measure else "weight" if "weight" in self._sheet.units else "load"
        if kg := self._kg(row, column):
            return {"kind": "weight", "weight_kg": round(kg, 2)}
        raise ValueError("It has no weight, set or calories")

    def _activity(self, row: Row) -> dict[str, Any]:
        seconds = read_seconds(row.get("seconds", ""), 1) or read_seconds(
            row.get("minutes", ""), 60
        )
        km = None
        if far := self._figure(row, "distance"):
            unit = row.get("distance_unit") or self._sheet.units["distance"]
            if not unit:
                unit = "miles" if self._units == "us" else "km"
                self.notes[f"The file names no unit of distance, so your own was used: {unit}."] = (
                    None
                )
            if (size := _KM.get(unit.lower().rstrip("s."))) is None:
                raise ValueError(f"'{unit[:20]}' is not a unit of distance")
            km = round(far * size, 3)
        if not (seconds or km or row.get("kind")):
            raise ValueError("It has no repetitions, time or distance")
        name = (row.get("exercise") or row.get("name", ""))[:200] or None
        minutes = max(1, round(seconds / 60)) if seconds else None
        return {"kind": "workout", "name": name, "minutes": minutes, "distance_km": km}

    def _food(self, row: Row, kcal: float) -> dict[str, Any]:
        meal = "_".join(row.get("meal", "").lower().split()).removesuffix("s")
        # MyFitnessPal gives vitamins and minerals as shares of a daily value, with no unit.
        stated = (
            n for n, unit in UNITS.items() if self._sheet.units.get(n) in _SPELT.get(unit, (unit,))
        )
        amounts = {name: self._figure(row, name, large=True) for name in stated}
        known = {name: amount for name, amount in amounts.items() if amount is not None}
        return {
            "kind": "food",
            "name": (row.get("name") or ("" if row.get("kind") else row.get("meal", "")))[:200]
            or None,
            "meal_slot": meal if meal in SLOTS else None,
            "kcal": round(kcal, 1),
            **{name: self._figure(row, name) for name in MACROS},
            "partial": row.get("partial", "").lower() in ("yes", "true"),
            "nutrients": Known(amounts=known) if known else None,
        }
