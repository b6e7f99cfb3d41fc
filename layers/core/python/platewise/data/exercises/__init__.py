"""The packaged exercises, read once for each process."""

import csv
from collections.abc import Mapping
from functools import cache
from pathlib import Path

from platewise.domain.text import words
from platewise.domain.training.exercises import Exercise


@cache
def packaged_exercises() -> Mapping[str, Exercise]:
    """By id, in the file's order: within a pattern, the first that suits is preferred."""
    with Path(__file__).with_name("exercises.csv").open(encoding="utf-8", newline="") as file:
        exercises = [
            Exercise.model_validate(
                row
                | {name: row[name].split() for name in ("equipment", "joints", "traits", "muscles")}
                | {"also": [name.strip() for name in row["also"].split(";") if name.strip()]}
                | {"id": "_".join(words(row["name"])), "start_kg": row["start_kg"] or None}
            )
            for row in csv.DictReader(file)
        ]
    return {exercise.id: exercise for exercise in exercises}
