"""A recipe as someone wrote it, before its lines are matched to foods."""

import hashlib
from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from platewise.domain.food.own_foods import Label
from platewise.domain.food.recipes import Course, Difficulty
from platewise.domain.model import Model
from platewise.domain.text import words

MAX_CHARACTERS = 40_000
MAX_LINE_GRAMS = 100_000
MAX_SERVINGS = 1_000
MAX_MINUTES = 100_000

Name = Annotated[str, Field(min_length=1, max_length=300)]
Lines = Annotated[
    tuple[Annotated[str, Field(max_length=1_000)], ...], Field(min_length=1, max_length=150)
]
Steps = Annotated[tuple[Annotated[str, Field(max_length=10_000)], ...], Field(max_length=150)]
Servings = Annotated[int, Field(ge=1, le=MAX_SERVINGS)]
Minutes = Annotated[int, Field(ge=0, le=MAX_MINUTES)]
Slots = Annotated[tuple[Course, ...], Field(max_length=4)]


class StatedNutrition(Model):
    """The publisher's own figures for one serving unless `basis` says otherwise."""

    kcal: float | None = Field(default=None, ge=0)
    protein: float | None = Field(default=None, ge=0)
    carbs: float | None = Field(default=None, ge=0)
    fat: float | None = Field(default=None, ge=0)
    basis: Literal["100g", "recipe"] | None = Field(
        default=None, exclude_if=lambda one: one is None
    )


class Resolution(Model):
    """What a person says that a line is: a food of the table or their own, and its weight."""

    food_id: str | None = Field(default=None, max_length=80)
    food: Label | None = None
    grams: float = Field(ge=0, le=MAX_LINE_GRAMS)

    @model_validator(mode="after")
    def _has_one_food(self) -> Self:
        if (self.food_id is None) == (self.food is None):
            raise ValueError("Give either foodId or food")
        return self


class WrittenRecipe(Model):
    name: Name
    lines: Lines
    steps: Steps = ()
    notes: tuple[str, ...] = ()  # its description, and any other prose
    servings: Servings | None = None
    minutes: Minutes | None = None
    categories: tuple[str, ...] = ()
    cuisine: str = ""
    source_url: str | None = None
    stated: StatedNutrition | None = None
    # The rest is the person's own word, which only Platewise's export carries.
    slots: Slots | None = None
    difficulty: Difficulty | None = None
    resolutions: dict[str, Resolution] = Field(default_factory=dict, max_length=150)  # by line
    origin: str | None = Field(default=None, pattern="^[0-9a-f]{16}$")  # its first fingerprint

    @model_validator(mode="after")
    def _is_of_a_recipes_length(self) -> Self:
        if sum(map(len, (*self.lines, *self.steps))) > MAX_CHARACTERS:
            raise ValueError(f"Its lines and steps are over {MAX_CHARACTERS:,} characters")
        if sum(map(len, self.notes)) > MAX_CHARACTERS:
            raise ValueError(f"Its description and notes are over {MAX_CHARACTERS:,} characters")
        return self

    @property
    def fingerprint(self) -> str:
        """The same for the same name and lines, whatever their case, spacing or file format."""
        parts = (words(self.name), *(line.casefold().split() for line in self.lines))
        text = "\n".join(map("".join, parts))
        return hashlib.sha256(text.encode()).hexdigest()[:16]


class Skipped(Model):
    name: str
    reason: str
