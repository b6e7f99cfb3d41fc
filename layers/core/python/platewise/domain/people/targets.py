"""Daily targets, each with its reason."""

import math
from dataclasses import dataclass

from platewise.domain.food.diets import KETO_NET_CARBS_A_DAY
from platewise.domain.food.units import GRAMS_A_POUND
from platewise.domain.model import Model
from platewise.domain.people import energy
from platewise.domain.people.contradictions import contradictions
from platewise.domain.people.health import NO_HIGH_PROTEIN, NO_LOW_CARB, phrase
from platewise.domain.people.profile import ADULT_AGE, UNDERWEIGHT_BMI, Profile
from platewise.domain.text import listed

SODIUM_LIMIT_MG = 2_300
FAT_SHARE = (0.20, 0.35)
_MAX_CARB_SHARE = 0.65
_PROTEIN_SHARE = (0.10, 0.35)
_MAX_PROTEIN_A_KG = 2.2
# Above this counts as high protein for those who must not have it.
_MODEST_PROTEIN_A_KG = 1.3
_ORDINARY_PROTEIN_A_KG = 0.8
# Meals come in steps, so they cannot all lie at their limit.
_OF_A_MEAL_LIMIT = 0.85


class Targets(Model):
    kcal: int
    protein: int
    carbs: int
    fat: int
    fiber: int
    sodium: int


@dataclass(frozen=True)
class Ranges:
    """Where a day should lie: fat and carbohydrate as shares of its energy, protein in grams."""

    fat: tuple[float, float]
    carbs: tuple[float, float]
    max_protein: float
    # Whether `max_protein` is a medical limit, and not just more than is of use.
    protein_limited: bool


@dataclass(frozen=True)
class Assessment:
    targets: Targets | None  # None until a clinician's numbers are given
    reasons: dict[str, str]
    advice: tuple[str, ...]
    queries: tuple[str, ...] = ()  # of settings that pull against each other


def reference_weight(profile: Profile) -> float:
    """Actual weight up to a BMI of 25, plus 40% of the rest."""
    lean = min(profile.weight_kg, profile.weight_at_bmi(25))
    return lean + 0.4 * (profile.weight_kg - lean)


def clinician_only(profile: Profile) -> str | None:
    """Why Platewise sets no numbers of its own for this person, if so."""
    if profile.age < ADULT_AGE:
        return "Needs differ while you are under 18"
    if "kidney_disease" in profile.health:
        return "Needs differ with each stage of kidney disease"
    return None


def assess(profile: Profile, measured_expenditure: float | None = None) -> Assessment:
    advice = tuple(_advice(profile))
    why = clinician_only(profile)
    if why and not (profile.calorie_target and profile.protein_target):
        reason = f"{why}, so ask your clinician for calorieTarget and proteinTarget."
        return Assessment(None, {"kcal": reason, "protein": reason}, advice)

    measured = None if energy.deficit_bars(profile) else measured_expenditure
    expenditure = measured or energy.formula_expenditure(profile)
    kcal, kcal_reason = energy.calorie_target(profile, expenditure, measured=bool(measured))
    protein, protein_reason = _protein(profile, kcal)
    fat, carbs, fat_reason, carbs_reason = _fat_and_carbs(profile, kcal, protein)
    fiber = round(14 * kcal / 1000)
    reasons = {
        "kcal": kcal_reason,
        "protein": protein_reason,
        "carbs": carbs_reason,
        "fat": fat_reason,
        "fiber": "Fibre is 14 g for every 1,000 kcal.",
        "sodium": "Sodium stays under "
        + ("your own limit." if profile.limits.sodium else "the US limit for adults."),
    }
    if profile.hides_numbers:
        reasons = dict.fromkeys(reasons, "Your meals are planned to keep you well fed.")
    sodium = profile.limits.sodium or SODIUM_LIMIT_MG
    targets = Targets(kcal=kcal, protein=protein, carbs=carbs, fat=fat, fiber=fiber, sodium=sodium)
    return Assessment(targets, reasons, advice, tuple(contradictions(profile, expenditure)))


def ranges(profile: Profile, targets: Targets) -> Ranges:
    limited = bool(NO_HIGH_PROTEIN.intersection(profile.health))
    if not limited:
        by_weight = _MAX_PROTEIN_A_KG * reference_weight(profile)
        most = max(min(by_weight, _PROTEIN_SHARE[1] * targets.kcal / 4), 1.1 * targets.protein)
    elif profile.protein_target:
        most = 1.1 * targets.protein
    else:
        most = max(_MODEST_PROTEIN_A_KG * reference_weight(profile), 1.2 * targets.protein)
    if profile.diet == "keto":
        return Ranges((FAT_SHARE[0], 1.0), (0.0, 1.0), most, limited)
    floor = _carb_floor(profile, targets.kcal, targets.protein)
    fat = FAT_SHARE
    if (room := _OF_A_MEAL_LIMIT * 4 * carb_ceiling(profile) / targets.kcal) < floor:
        floor, fat = room, (FAT_SHARE[0], FAT_SHARE[1] + floor - room)
    return Ranges(fat, (floor, _MAX_CARB_SHARE), most, limited)


def carb_ceiling(profile: Profile) -> float:
    """The grams that a day can hold under a limit for each meal."""
    return _OF_A_MEAL_LIMIT * (profile.limits.carbs_per_meal or math.inf) * len(profile.meal_slots)


def ordinary_protein(profile: Profile, targets: Targets) -> Targets:
    """With no more protein than an adult needs, which is cheaper to meet."""
    needed = _ORDINARY_PROTEIN_A_KG * reference_weight(profile)
    grams = min(targets.protein, round(max(needed, _PROTEIN_SHARE[0] * targets.kcal / 4)))
    fat, carbs, _, _ = _fat_and_carbs(profile, targets.kcal, grams)
    return targets.but(protein=grams, fat=fat, carbs=carbs)


def water_target_ml(profile: Profile, training_hours: float = 0) -> int | None:
    """Drinks for a day; None where a clinician must say how much."""
    if {"heart_failure", "kidney_disease", "fluid_restriction"}.intersection(profile.health):
        return None
    if profile.water_target_ml:
        return profile.water_target_ml
    ml = min(3_500.0, max(1_600.0, 30 * reference_weight(profile))) + 500 * training_hours
    ml += 300 * ("pregnant" in profile.health) + 700 * ("breastfeeding" in profile.health)
    return 50 * round(ml / 50)


def _protein(profile: Profile, kcal: int) -> tuple[int, str]:
    weight = reference_weight(profile)
    unit, a_kg = ("lb", 1000 / GRAMS_A_POUND) if profile.units == "us" else ("kg", 1)
    bars = listed(phrase(c) for c in profile.health if c in NO_HIGH_PROTEIN)
    if profile.protein_target:
        grams, reason = float(profile.protein_target), "You set your protein target yourself"
    else:
        rate, purpose = _protein_rate(profile, bars)
        base = "your weight" if weight == profile.weight_kg else "reference weight"
        grams = rate * weight
        each = f"{round(rate / a_kg, 2)} g for each {unit}"
        reason = f"Protein is {each} of {base} ({weight * a_kg:.0f} {unit}), {purpose}"
        if grams < (least := _PROTEIN_SHARE[0] * kcal / 4):
            grams, reason = least, f"{reason}, raised to 10% of your energy"
    rate = _MODEST_PROTEIN_A_KG if "pregnant" in profile.health else _MAX_PROTEIN_A_KG
    cap, label = min(
        (rate * weight, f"{round(rate / a_kg, 2)} g a {unit}"),
        (_PROTEIN_SHARE[1] * kcal / 4, "35% of your energy"),
    )
    if grams > cap:
        return int(cap), f"{reason}, capped at {label}."
    return round(grams), reason + "."


def _protein_rate(profile: Profile, bars: str) -> tuple[float, str]:
    if bars:
        rate = 1.1 if NO_HIGH_PROTEIN.intersection(profile.health) == {"pregnant"} else 0.8
        return rate, f"and no higher because of {bars}"
    if "glp1" in profile.health:
        return 1.2, "to keep your muscle on a GLP-1 medicine"
    if profile.goal == "gain":
        return 1.8, "to build muscle"
    if profile.activity == "sedentary" and not profile.workout_days:
        return 1.2, "which is enough without training"
    return 1.6, "to keep your muscle"


def _carb_floor(profile: Profile, kcal: int, protein: int) -> float:
    if profile.diet == "paleo" and not NO_LOW_CARB.intersection(profile.health):
        return 0.0
    return 0.35 if 4 * protein / kcal > 0.25 else 0.45


def _fat_and_carbs(profile: Profile, kcal: int, protein: int) -> tuple[int, int, str, str]:
    rest = kcal - 4 * protein
    if profile.diet == "keto":
        carbs = round(KETO_NET_CARBS_A_DAY)
        return (
            round((rest - 4 * carbs) / 9),
            carbs,
            "On keto, fat gives the energy that protein and carbohydrate do not.",
            f"Keto allows at most {carbs} g of net carbohydrate (fibre aside) a day.",
        )
    low, high = FAT_SHARE
    high = max(low, min(high, rest / kcal - _carb_floor(profile, kcal, protein)))
    fat_kcal = kcal * (low + high) / 2
    if (most := carb_ceiling(profile)) < (rest - fat_kcal) / 4:
        return (
            round((rest - 4 * most) / 9),
            round(most),
            "Fat gives the energy that protein and carbohydrate do not.",
            f"Carbohydrate keeps within your limit of {profile.limits.carbs_per_meal:g} g a meal.",
        )
    return (
        round(fat_kcal / 9),
        round((rest - fat_kcal) / 4),
        f"Fat is the middle of its range for you, {low:.0%} to {high:.0%} of energy.",
        "Carbohydrate is the energy that protein and fat leave.",
    )


def _advice(profile: Profile) -> list[str]:
    advice = []
    if profile.diet != profile.diet_type:
        bars = listed(phrase(c) for c in profile.health if c in NO_LOW_CARB)
        advice.append(f"Keto is not safe with {bars}, so your meals have ordinary carbohydrate.")
    if profile.hides_numbers:
        advice.append("A doctor, or Beat (UK) or ANAD (US), can support you alongside these meals.")
    elif profile.bmi < UNDERWEIGHT_BMI and profile.age >= ADULT_AGE:
        advice.append("Your weight is low for your height, so a check-up is a good idea.")
    if "pregnant" in profile.health:
        advice.append(
            "Foods to avoid in pregnancy are left out. Buy pasteurised dairy, cook eggs until "
            "firm, and go through your diet with your midwife or doctor."
        )
    if "glp1" in profile.health:
        advice.append("On a GLP-1 medicine, small meals are easiest. Eat the protein first.")
    if profile.limits.carbs_per_meal and {"insulin", "sulfonylurea", "sglt2"} & {*profile.health}:
        advice.append("With your medicine, agree any limit on carbohydrate with your clinician.")
    if "warfarin" in profile.health:
        advice.append("Tell your warfarin clinic before you change how you eat.")
    return advice
