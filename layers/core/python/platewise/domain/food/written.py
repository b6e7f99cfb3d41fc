"""A recipe as someone wrote it, before its lines are matched to foods."""

from typing import Annotated

from pydantic import Field

from platewise.domain.model import Model


class StatedNutrition(Model):
    """The publisher's own figures for one serving."""

    kcal: float | None = Field(default=None, ge=0)
    protein: float | None = Field(default=None, ge=0)
    carbs: float | None = Field(default=None, ge=0)
    fat: float | None = Field(default=None, ge=0)


class WrittenRecipe(Model):
    name: str = Field(min_length=1, max_length=300)
    lines: tuple[Annotated[str, Field(max_length=1_000)], ...] = Field(min_length=1, max_length=150)
    steps: tuple[Annotated[str, Field(max_length=10_000)], ...] = Field(default=(), max_length=150)
    servings: int | None = Field(default=None, ge=1, le=1_000)
    minutes: int | None = Field(default=None, ge=0, le=100_000)
    categories: tuple[str, ...] = ()
    cuisine: str = ""
    source_url: str | None = None
    stated: StatedNutrition | None = None


class Skipped(Model):
    name: str
    reason: str
