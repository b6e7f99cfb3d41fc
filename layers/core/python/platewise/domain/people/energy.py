"""The calorie target: Mifflin-St Jeor, a bounded deficit or surplus, and the floor."""

from platewise.domain.food.units import body_weight
from platewise.domain.people.health import NEVER_A_DEFICIT, NO_AUTOMATIC_DEFICIT, phrase
from platewise.domain.people.profile import ADULT_AGE, UNDERWEIGHT_BMI, Activity, Profile, Sex
from platewise.domain.text import listed, spoken

KCAL_A_KG = 7_700
_SEX_OFFSET: dict[Sex, int] = {"male": 5, "female": -161, "unspecified": -78}
_ACTIVITY: dict[Activity, float] = {
    "sedentary": 1.2,
    "light": 1.375,
    "moderate": 1.55,
    "active": 1.725,
    "very_active": 1.9,
}
_TRIMESTER_KCAL = {1: 0, 2: 340, 3: 450}
_BREASTFEEDING_KCAL = 400
_REFEEDING_BMI = 16


def calorie_floor(profile: Profile) -> int:
    return 1_200 if profile.sex == "female" else 1_500


def resting_kcal(profile: Profile) -> float:
    body = 10 * profile.weight_kg + 6.25 * profile.height_cm - 5 * profile.age
    return body + _SEX_OFFSET[profile.sex]


def formula_expenditure(profile: Profile) -> float:
    """Kcal a day to hold weight, with what pregnancy or breastfeeding adds."""
    kcal = resting_kcal(profile) * _ACTIVITY[profile.activity]
    if "pregnant" in profile.health:
        kcal += _TRIMESTER_KCAL[profile.trimester or 2]
    return kcal + (_BREASTFEEDING_KCAL if "breastfeeding" in profile.health else 0)


def deficit_bars(profile: Profile) -> list[str]:
    """Why this person gets no automatic deficit; empty if they may have one."""
    bars = [phrase(c) for c in profile.health if c in NO_AUTOMATIC_DEFICIT]
    if profile.age < ADULT_AGE:
        bars.append("being under 18")
    if profile.bmi < UNDERWEIGHT_BMI:
        bars.append("a BMI under 18.5")
    return bars


def calorie_target(profile: Profile, expenditure: float, *, measured: bool) -> tuple[int, str]:
    """The target and its reason."""
    if profile.calorie_target is None:
        kcal, reason = _for_goal(profile, expenditure)
        reason = f"{_basis(profile, expenditure, measured)}; {reason}"
    else:
        kcal, reason = _typed(profile, profile.calorie_target, expenditure)
    floor = calorie_floor(profile)
    if kcal < floor:
        kcal = floor
        reason += f", raised to {floor:,} kcal, the least that Platewise plans"
        if profile.goal == "lose" and expenditure <= floor:
            reason += ", so no deficit is offered"
    change = (kcal - expenditure) * 7 / KCAL_A_KG
    if abs(change) >= 0.05:
        pace = body_weight(abs(change), "us") if profile.units == "us" else f"{abs(change):.2f} kg"
        reason += f" (about {pace} {'gained' if change > 0 else 'lost'} a week)"
    return round(kcal), reason + "."


def _basis(profile: Profile, expenditure: float, measured: bool) -> str:
    if measured:
        return f"Your logged food and weight show that you use about {expenditure:,.0f} kcal a day"
    terms = ["Mifflin-St Jeor", f"{spoken(profile.activity)} activity"]
    if profile.sex == "unspecified":
        terms.append("midway between the female and male formulas")
    if "pregnant" in profile.health:
        assumed = "" if profile.trimester else " until you give yours"
        terms.append(f"trimester {profile.trimester or 2} of pregnancy{assumed}")
    if "breastfeeding" in profile.health:
        terms.append("breastfeeding")
    return f"You use about {expenditure:,.0f} kcal a day ({', '.join(terms)})"


def _typed(profile: Profile, kcal: int, expenditure: float) -> tuple[float, str]:
    barred = NEVER_A_DEFICIT.intersection(profile.health) or (
        profile.bmi < UNDERWEIGHT_BMI and profile.age >= ADULT_AGE
    )
    if barred and kcal < expenditure:
        why = listed(deficit_bars(profile))
        return expenditure, f"Your own target is raised to what you use, because of {why}"
    return kcal, f"You set {kcal:,} kcal yourself"


def _for_goal(profile: Profile, expenditure: float) -> tuple[float, str]:
    hold = "the target holds your weight steady"
    if profile.goal == "lose":
        if bars := deficit_bars(profile):
            return expenditure, f"no deficit is planned because of {listed(bars)}: ask a clinician"
        if profile.goal_weight_kg and profile.weight_kg <= profile.goal_weight_kg:
            return expenditure, f"you have reached your goal weight, so {hold}"
        deficit = min(0.2 * expenditure, 750, 0.01 * profile.weight_kg * KCAL_A_KG / 7)
        return expenditure - deficit, f"the target is {deficit:,.0f} kcal less"
    if profile.goal == "gain" and not profile.hides_numbers:
        if profile.bmi < _REFEEDING_BMI or "prolonged_fasting" in profile.health:
            return expenditure, "eating much more quickly is a risk for you: see a doctor first"
        surplus = min(0.1 * expenditure, 500)
        return expenditure + surplus, f"the target is {surplus:,.0f} kcal more"
    return expenditure, hold
