"""Figures of a profile that can be moved by a difference, as in "200 more calories"."""

from typing import Literal

from platewise.domain.people.profile import Profile
from platewise.domain.people.targets import Assessment, water_target_ml

Movable = Literal[
    "calorie_target", "protein_target", "water_target_ml", "weekly_budget", "workout_minutes",
]  # fmt: skip


def moved(name: str, by: float, profile: Profile, assessment: Assessment) -> float | None:
    """From the figure in force, which may be a worked-out one. None if there is none."""
    targets = assessment.targets
    now = {
        "calorie_target": targets and targets.kcal,
        "protein_target": targets and targets.protein,
        "water_target_ml": water_target_ml(profile),
    }.get(name, getattr(profile, name))
    return round(now + by, 2 if name == "weekly_budget" else None) if now else None
