"""What was understood, in a coach's words: after each answer, and as a summary at the end."""

from pydantic.alias_generators import to_camel

from platewise.domain.people.profile import Profile
from platewise.domain.people.targets import assess, water_target_ml
from platewise.domain.text import listed, spoken
from platewise.services.chat.limits import LIMITS
from platewise.services.chat.onboarding.hearing import Heard
from platewise.services.chat.profile_wording import LABELS, Values, shown, value_text
from platewise.services.chat.replies import SummaryLine
from platewise.services.chat.wording import capital

_GOALS = {"lose": "aiming to lose weight", "maintain": "maintaining", "gain": "aiming to gain"}
# How a field's value is said, and what is said when it has none.
_PHRASES = {
    "meal_slots": ("{}", ""),
    "meal_times": ("{}", ""),
    "fitness_level": ("{}", ""),
    "activity": ("{}", ""),
    "age": ("{} years old", ""),
    "sex": ("{}", ""),
    "height_cm": ("{}", ""),
    "weight_kg": ("{}", ""),
    "goal": ("{}", ""),
    "goal_weight_kg": ("heading for {}", ""),
    "health": ("{}", "no conditions that change your plan"),
    "trimester": ("trimester {}", ""),
    "medicines": ("taking {}", ""),
    "equipment": ("{}", "no equipment"),
    "loads": ("{}", ""),
    "injuries": ("going easy on your {}", "no injuries"),
    "diet_type": ("{}", ""),
    "allergens": ("strictly no {} (allergy)", "no food allergies"),
    "avoid_ingredients": ("leaving out {}", ""),
    "calorie_target": ("{} a day", ""),
    "protein_target": ("{} of protein", ""),
    "cooking_style": ("{}", ""),
    "cuisines": ("{} food", ""),
    "cuisines_only": ("no other cuisine", ""),
    "taste": ("{} food", ""),
    "kid_friendly": ("dinners that children eat", ""),
    "kitchen": ("a kitchen with {}", "nothing to cook on"),
    "weeknight_minutes": ("{} to cook on weeknights", ""),
    "max_difficulty": ("{} recipes", ""),
    "max_repeats": ("the same dish at most {}", ""),
    "household": ("cooking for {}", ""),
    "extra_servings": ("{}", "cooking just for you"),
    "routine": ("{}", ""),
    "cook_days": ("cooking {}", ""),
    "day_targets": ("{}", ""),
    "limits": ("{}", ""),
    "region": ("{}", ""),
    "weekly_budget": ("{} a week for food", "no budget"),
    "time_zone": ("{}", ""),
    "workout_days": ("workouts on {}", "no workouts for now"),
    "workout_time": ("training at {}", ""),
    "workout_times": ("training at {}", ""),
    "workout_minutes": ("{} a session", ""),
    "water_target_ml": ("{} of water a day", ""),
    "water_reminders": ("water reminders at {}", "no water reminders"),
    "supplements": ("taking {}", "no supplements"),
    "supplement_interest": ("open to supplements", ""),
}
_UNRECOGNISED = {
    "injury": "I can only work around a knee, hip, ankle, lower back, shoulder, elbow, wrist or "
    "neck, so leave out any exercise that hurts.",
    "dislike": "I didn't recognise a food to leave out there.",
    "supplements": "I don't know that supplement, so I haven't stored it.",
    "budget": "For a budget I need an amount, which you can give me at any time.",
    "calories": "To change the calories, give me a number.",
    "protein": "To change the protein, give me a number of grams.",
}
# These are in a summary even when there is nothing to them, since a gap is worth seeing.
_ALWAYS_SUMMED_UP = ("health", "equipment", "injuries", "allergens", "workout_days", "meal_slots",
                     "time_zone", "diet_type", "fitness_level", "activity")  # fmt: skip


def _phrase(name: str, value: object, answers: Values) -> str:
    some, none = _PHRASES[name]
    if name == "goal":
        return _GOALS[str(value)]
    if name == "extra_servings" and not value and answers.get("household"):
        return ""
    if value == "unspecified":
        return "sex not given"
    return some.format(value_text(name, value, answers)) if value else none


def read_back(fields: Values, answers: Values) -> str:
    """`fields` as one list of phrases. `answers` is all that is known, these fields included."""
    fields = shown(fields, answers)
    names = [
        n for n in _PHRASES if n in fields and (n != "meal_times" or "meal_slots" not in fields)
    ]
    parts = list(dict.fromkeys(filter(None, (_phrase(n, fields[n], answers) for n in names))))
    return ("; " if any(", " in part for part in parts) else ", ").join(parts)


def not_stored(heard: Heard) -> list[str]:
    """What was understood and has no place on the record."""
    lines, precautions = [], heard.precautions
    if limits := [LIMITS[fact][0] for fact in heard.unstorable]:
        lines.append(f"I can't {', or '.join(limits)}, so I've left that out.")
    lines += [_UNRECOGNISED[fact] for fact in heard.valueless]
    if others := precautions.other_conditions:
        names = listed(one.upper() if len(one) < 5 and one != "gout" else one for one in others)
        lines.append(
            f"I have no rules for {names}, so I don't store or plan for that: "
            "your doctor's advice comes first."
        )
    if theirs := precautions.of_visitors:
        names = listed(map(spoken, theirs))
        lines.append(f"I haven't stored the allergy to {names}, as it's nobody's at home.")
    return lines


def summary(profile: Profile, answers: Values) -> tuple[SummaryLine, ...]:
    """The stored profile, as far as onboarding asked about it."""
    targets = assess(profile).targets
    values = dict(profile) | {
        "calorie_target": targets and targets.kcal,
        "protein_target": targets and targets.protein,
        "water_target_ml": water_target_ml(profile),
    }
    told = {*answers, "calorie_target", "protein_target", "water_target_ml"} - {"meal_times"}
    told -= set() if profile.workout_days else {"workout_time", "workout_minutes"}
    return tuple(
        SummaryLine(
            field=to_camel(name), label=capital(label), text=value_text(name, values[name], values)
        )
        for name, label in shown(LABELS, values).items()
        if name in _ALWAYS_SUMMED_UP or (name in told and values[name])
    )
