"""Vitamins and minerals: what is known of them in some food, and how much a person needs."""

from collections import defaultdict
from collections.abc import Iterable, Mapping

from pydantic import Field

from platewise.domain.model import Model
from platewise.domain.people.profile import Profile
from platewise.domain.people.targets import Targets

UNITS = {
    "protein": "g", "fiber": "g", "sodium": "mg", "iron": "mg", "calcium": "mg", "potassium": "mg",
    "magnesium": "mg", "zinc": "mg", "folate": "µg", "vitamin_a": "µg", "vitamin_c": "mg",
    "vitamin_d": "µg", "vitamin_b12": "µg",
}  # fmt: skip
MICRONUTRIENTS = tuple(UNITS)[3:]
NUTRIENTS = ("kcal", "protein", "carbs", "fat", "fiber", "sodium", *MICRONUTRIENTS)

# The National Academies' RDA, or AI for potassium: up to each age, for females and males.
_BY_AGE: dict[str, dict[int, tuple[float, float]]] = {
    "iron": {13: (8, 8), 18: (15, 11), 50: (18, 8), 120: (8, 8)},
    "calcium": {18: (1300, 1300), 50: (1000, 1000), 70: (1200, 1000), 120: (1200, 1200)},
    "potassium": {13: (2300, 2500), 18: (2300, 3000), 120: (2600, 3400)},
    "magnesium": {13: (240, 240), 18: (360, 410), 30: (310, 400), 120: (320, 420)},
    "zinc": {13: (8, 8), 18: (9, 11), 120: (8, 11)},
    "folate": {13: (300, 300), 120: (400, 400)},
    "vitamin_a": {13: (600, 600), 120: (700, 900)},
    "vitamin_c": {13: (45, 45), 18: (65, 75), 120: (75, 90)},
    "vitamin_d": {70: (15, 15), 120: (20, 20)},
    "vitamin_b12": {13: (1.8, 1.8), 120: (2.4, 2.4)},
}
# Up to each age: in pregnancy, and when breastfeeding.
_FOR_A_BABY: dict[str, dict[int, tuple[float, float]]] = {
    "iron": {18: (27, 10), 120: (27, 9)},
    "potassium": {18: (2600, 2500), 120: (2900, 2800)},
    "magnesium": {18: (400, 360), 30: (350, 310), 120: (360, 320)},
    "zinc": {18: (12, 13), 120: (11, 12)},
    "folate": {120: (600, 500)},
    "vitamin_a": {18: (750, 1200), 120: (770, 1300)},
    "vitamin_c": {18: (80, 115), 120: (85, 120)},
    "vitamin_b12": {120: (2.6, 2.8)},
}


class Known(Model):
    """Amounts by nutrient. One that is left out is unknown."""

    amounts: dict[str, float] = Field(default_factory=dict)
    # Where an amount is only for part of the food: that part's share of the calories.
    shares: dict[str, float] = Field(default_factory=dict)

    @classmethod
    def of(cls, parts: Iterable[tuple[float, "Known"]]) -> "Known":
        """The sum of parts, each with its calories."""
        amounts, covered, whole = (
            defaultdict[str, float](float),
            defaultdict[str, float](float),
            0.0,
        )
        for kcal, part in parts:
            whole += (weight := max(kcal, 0.01))
            for name, amount in part.amounts.items():
                amounts[name] += amount
                covered[name] += weight * part.shares.get(name, 1)
        shares = {name: round(kcal / whole, 3) for name, kcal in covered.items()}
        return cls(
            amounts={name: round(amount, 3) for name, amount in amounts.items()},
            shares={name: share for name, share in shares.items() if share < 1},
        )

    @classmethod
    def in_grams(cls, per100g: Mapping[str, float], grams: float) -> "Known":
        return cls(amounts={n: round(per100g[n] * grams / 100, 3) for n in UNITS if n in per100g})


class Intake(Model):
    nutrient: str
    unit: str
    per_day: float | None  # in the food whose figures are known, so the least that it can be
    reference: float | None  # for sodium, a limit
    coverage: float  # the share of the calories whose figure is known


def reference_intake(nutrient: str, profile: Profile) -> float:
    """With sex unspecified, the higher of the two."""

    def at_their_age(table: Mapping[int, tuple[float, float]]) -> tuple[float, float]:
        return next(pair for age, pair in table.items() if profile.age <= age)

    states = [state in profile.health for state in ("pregnant", "breastfeeding")]
    if any(states) and nutrient in _FOR_A_BABY:
        pair = at_their_age(_FOR_A_BABY[nutrient])
        return max(amount for amount, applies in zip(pair, states, strict=True) if applies)
    female, male = at_their_age(_BY_AGE[nutrient])
    return {"female": female, "male": male}.get(profile.sex, max(female, male))


def intakes(eaten: Known, days: int, profile: Profile, targets: Targets | None) -> list[Intake]:
    return [
        Intake(
            nutrient=name,
            unit=unit,
            per_day=round(eaten.amounts[name] / days, 1) if name in eaten.amounts else None,
            reference=reference_intake(name, profile)
            if name in _BY_AGE
            else getattr(targets, name, None),
            coverage=round(eaten.shares.get(name, 1), 2) if name in eaten.amounts else 0,
        )
        for name, unit in UNITS.items()
    ]
