"""The new values in a correction, before it is known which entry they are for."""

import re

from pydantic import Field

from platewise.domain.food.units import Units
from platewise.domain.model import Model
from platewise.domain.people.weights_owned import in_kg
from platewise.domain.training.progression import LoggedSet
from platewise.language.food.eaten import read_share
from platewise.language.text.normaliser import N
from platewise.language.values.dates import TIME_WORDS
from platewise.language.values.measures import CALORIES, KG, LB, calories_of, count_of
from platewise.language.values.sets import read_sets

_WRONG = re.compile(
    rf"\b(?:not|instead of|rather than|wasnt|werent|from|put|typed|said|logged|wrote) "
    rf"(?:as |it as )?{N}(?: st(?:one)? \d+| (?!it|but|to|i\b)[a-z]+)?|"
    r"\b(?:not|instead of|rather than) (?:an? |the )?(?!it|but)[a-z]+"
)
_MEASURE = (
    r"(?:(?:small|large|big) )?(?:g|grams?|kg|kilos|oz|ounces?|lbs?|pounds|ml|l|litres?|"
    r"min\w*|reps?|sets?|km|miles?|st(?:one)?(?: \d+)?|"
    r"(?:cup|slice|bowl|plate|piece|scoop|handful|tbsp|tsp|\w+spoon|pint|mug|can|tin|"
    r"pot|bottle|portion|serving)s?|glass(?:es)?)\b"
)
_AMOUNT = re.compile(rf"\b(?P<figure>{N}|an?(?= {_MEASURE}))(?: (?P<unit>{_MEASURE}))?")


class Amendment(Model):
    food: str | None = Field(default=None, max_length=200, description="With its amount")
    figure: float | None = Field(default=None, ge=0, le=1e6)
    unit: str | None = Field(default=None, max_length=30)
    kcal: float | None = Field(default=None, ge=0, le=15_000)
    share: float | None = Field(default=None, gt=0, le=5, description="Of what was logged")
    sets: tuple[LoggedSet, ...] = Field(default=(), max_length=30)
    last_set_only: bool = False

    @property
    def amount(self) -> str:
        return f"{self.figure:g} {self.unit or ''}".strip() if self.figure is not None else ""

    def load_kg(self, units: Units) -> float:
        pounds = re.fullmatch(LB, self.unit or "") or (units == "us" and not self.unit)
        return in_kg(self.figure or 0, "lb" if pounds else "kg")

    @property
    def is_a_load(self) -> bool:
        return bool(re.fullmatch(f"{KG}|{LB}", self.unit or ""))


def without_the_wrong(said: str) -> str:
    """Less the figure or the food that is being corrected: "3 eggs, not 2"."""
    right = " ".join(_WRONG.sub("", TIME_WORDS.pattern.sub("", said)).split())
    return right if re.search(r"\d", right) or not re.search(r"\d", said) else said


def read_amendment(said: str, food: str | None, units: Units) -> Amendment:
    right = without_the_wrong(said)
    stated, amounts = CALORIES.search(right), list(_AMOUNT.finditer(CALORIES.sub("", right)))
    counted = re.search(r"\b(?:was|only|just|had|it|to|meant?) 1\b|^1\b", right)  # else a pronoun
    amounts = [one for one in amounts if one[0] not in ("1", "0")] or (amounts if counted else [])
    amount = amounts[-1] if amounts else None
    grid = re.search(r"\d x \d|\d sets? of \d|\d , \d+ , \d|\d (?:\w+ )?for \d", right)
    shared = not (amount and amount["unit"] and "portion" not in amount["unit"])
    return Amendment(
        food=food,
        figure=count_of(amount["figure"]) if amount else None,
        unit=amount["unit"] if amount else None,
        kcal=calories_of(stated) if stated else None,
        share=read_share(right) if shared else None,
        sets=read_sets(right, pounds=units == "us") if grid else (),
        last_set_only=bool(re.search(r"\b(?:last|final) set\b", said)),
    )
