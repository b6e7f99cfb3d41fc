"""The dumbbells and plates that a person has, kept in the units that they were typed in."""

import re
from typing import Annotated, Any

from pydantic import BeforeValidator as Read
from pydantic import Field

from platewise.domain.model import Model
from platewise.domain.people import typed

_WEIGHT = re.compile(r"(\d{1,4}(?:[.,]\d+)?) ?(?:(kgs?|kilos?)|(lbs?|pounds?|#))?\.?")
_MOST_KG = 100


def figure_and_unit(value: Any) -> tuple[float, str]:
    """A bare number is in kilograms, as everywhere in the API."""
    if not (found := _WEIGHT.fullmatch(str(value).strip().lower())):
        raise ValueError(f"'{str(value)[:40]}' is not a weight such as 20 kg or 45 lb")
    return float(found[1].replace(",", ".")), "lb" if found[3] else "kg"


def in_kg(figure: float, unit: str) -> float:
    """To the gram, so that pounds read back as they were typed."""
    return round(figure * (typed.KG_A_POUND if unit == "lb" else 1), 3)


def load_kg(value: Any) -> Any:
    if isinstance(value, str):
        return in_kg(*figure_and_unit(value)) if value.strip() else None
    return value


def _one_weight(value: Any) -> str:
    figure, unit = figure_and_unit(value)
    if not 0.2 <= in_kg(figure, unit) <= _MOST_KG:
        raise ValueError(f"{figure:g} {unit} is not between 0.2 and {_MOST_KG} kg")
    return f"{figure:g} {unit}"


def _weights(value: Any) -> Any:
    """In "10, 15, 20 lb" the unit is for all."""
    if isinstance(value, str):
        unit = "lb" if re.search(r"(?i)lb|pound", value) else "kg"
        parts = re.split(r"[;\n]|,(?!\d{1,2} ?k)", value)
        value = [
            p if re.search("(?i)[a-z]", p) else f"{p.strip()} {unit}" for p in parts if p.strip()
        ]
    if not isinstance(value, list | tuple):
        return value or ()
    return sorted(set(map(_one_weight, value)), key=lambda one: (load_kg(one), one))


class Loads(Model):
    dumbbells: Annotated[tuple[str, ...], Field(max_length=80), Read(_weights)] = ()
    barbell_step: Annotated[str | None, Read(typed.optional(_one_weight))] = Field(
        default=None, description="The least that can be added to the bar, both sides together"
    )
