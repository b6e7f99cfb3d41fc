"""Measurements of the body besides its weight. They are recorded, and never interpreted."""

import re
from typing import Literal

from platewise.domain.errors import InvalidError
from platewise.domain.food.units import Units
from platewise.domain.text import listed, spoken

Measure = Literal["waist", "body_fat", "blood_pressure", "glucose"]

# Each unit, with the least and the most that a reading could be.
_UNITS: dict[Measure, dict[str, tuple[float, float]]] = {
    "waist": {"cm": (40, 250), "in": (16, 100)},
    "body_fat": {"%": (2, 75)},
    "blood_pressure": {"mmHg": (30, 300)},
    "glucose": {"mmol/L": (0.5, 45), "mg/dL": (10, 800)},
}
_SPELT = {"inch": "in", "inches": "in", '"': "in", "percent": "%", "mmol": "mmol/l", "mg": "mg/dl"}
# Under these a bare figure is in inches, or in mmol/L.
_MOST_INCHES, _MOST_MMOL = 58, 34


def usual_unit(measure: Measure, value: float, units: Units) -> str:
    if measure == "waist":
        return "in" if value < (70 if units == "us" else _MOST_INCHES) else "cm"
    if measure == "glucose":
        return "mmol/L" if value < _MOST_MMOL else "mg/dL"
    return next(iter(_UNITS[measure]))


def figures_of(value: float | str) -> list[float]:
    """Two for a blood pressure."""
    return [float(part.replace(",", ".")) for part in str(value).split("/")]


def checked(
    measure: Measure, value: float | str, unit: str | None, units: Units
) -> tuple[float | str, str]:
    """The value and its unit as they are stored."""
    pair, text = measure == "blood_pressure", str(value).replace(" ", "")
    if not re.fullmatch(r"\d{2,3}/\d{2,3}" if pair else r"\d{1,4}(?:[.,]\d{1,20})?", text):
        example = 'two figures, such as "128/82"' if pair else "a number"
        raise InvalidError("invalid_field", f"value: {spoken(measure)} is {example}.")
    figures, known = figures_of(text), _UNITS[measure]
    given = (unit or usual_unit(measure, figures[0], units)).lower().replace(" ", "")
    name = next((one for one in known if one.lower() == _SPELT.get(given, given)), None)
    if name is None:
        raise InvalidError(
            "unknown_unit", f"unit: give {spoken(measure)} in {listed(known, 'or')}."
        )
    least, most = known[name]
    if not all(least <= one <= most for one in figures) or (pair and figures[0] <= figures[1]):
        raise InvalidError(
            "invalid_field", f"value: {text} {name} cannot be a {spoken(measure)} reading."
        )
    return text if pair else round(figures[0], 2), name


def reading_text(measure: Measure, value: float | str, unit: str) -> str:
    figure = value if isinstance(value, str) else f"{value:g}"
    return f"{spoken(measure)} {figure}{' ' * (unit != '%')}{unit}"
