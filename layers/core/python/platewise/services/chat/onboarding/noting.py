"""Putting what was heard on the onboarding record, and deciding which questions it settles."""

from dataclasses import dataclass, field
from typing import Any

from platewise.domain.errors import InvalidError
from platewise.domain.people.onboarding import STATE_OF, Ask, Onboarding, checked_answers
from platewise.domain.people.profile import ADULT_AGE, UNDERWEIGHT_BMI, Profile
from platewise.domain.people.targets import water_target_ml
from platewise.domain.text import spoken
from platewise.domain.validation import validated
from platewise.services.chat.onboarding.hearing import Fields, Heard

FIELDS_OF: dict[Ask, tuple[str, ...]] = {
    "fitness": ("fitness_level", "activity"),
    "body": ("goal", "age", "sex", "height_cm", "weight_kg"),
    "health": ("health", "medicines"),
    "kit": ("equipment", "injuries"),
    "diet": ("diet_type", "allergens", "avoid_ingredients"),
    "targets": (
        "calorie_target", "protein_target", "weekly_budget", "cooking_style", "extra_servings",
        "weeknight_minutes", "max_difficulty",
    ),
    "meals": ("meal_slots", "meal_times", "time_zone"),
    "workouts": ("workout_days", "workout_time", "workout_minutes"),
    "water": ("water_target_ml", "water_reminders"),
    "supplements": ("supplements", "supplement_interest"),
}  # fmt: skip
# What is said again of these adds to them: only a confirmed removal takes from the first three.
_ALWAYS_ADDED = ("allergens", "health", "medicines", "avoid_ingredients", "supplements")
_ADDED_IN_PASSING = ("equipment", "injuries")
_STAND_IN_BMI = 22


@dataclass
class Noted:
    state: Onboarding
    fields: Fields = field(default_factory=dict)  # as they now stand on the record
    problems: list[str] = field(default_factory=list)


def note(state: Onboarding, heard: Heard, ask: Ask | None) -> Noted:
    noted = Noted(state)
    for name, value in heard.fields.items():
        try:
            noted.fields |= checked_answers({name: _merged(state, name, value, ask)})
        except InvalidError:
            what = spoken(name).removesuffix(" ml").removesuffix(" kg").removesuffix(" cm")
            noted.problems.append(f"That {what} is outside what I can plan for, so I left it out.")
    state = _possible(state.knowing(noted.fields), noted)
    state = state.settling(*(a for a in STATE_OF if _settles(a, state, noted.fields, heard, ask)))
    for doubt in heard.doubts:
        state = state.doubting(doubt)
    noted.state = state.but(removing=tuple(dict.fromkeys(heard.denied)))
    return noted


def _merged(state: Onboarding, name: str, value: Any, ask: Ask | None) -> Any:
    if name in _ALWAYS_ADDED or (name in _ADDED_IN_PASSING and value and ask != "kit"):
        return [*state.listed(name), *value]
    return state.answers.get(name, {}) | value if name == "meal_times" else value


def _possible(state: Onboarding, noted: Noted) -> Onboarding:
    """Drops figures that cannot go together, so that the answers always make a profile."""
    answers = dict(state.answers)
    height = answers.get("height_cm", 0) / 100
    if state.hides_numbers:
        # Nobody with an eating disorder is asked to weigh themselves.
        answers.setdefault("goal", "maintain")
        if height:
            answers.setdefault("weight_kg", round(_STAND_IN_BMI * height**2, 1))
    if answers.get("age", ADULT_AGE) < ADULT_AGE and answers.get("goal") == "lose":
        answers["goal"] = noted.fields["goal"] = "maintain"
        noted.problems.append("You're still growing, so I won't aim for weight loss.")
    if 0 < (answers.get("goal_weight_kg") or 0) < UNDERWEIGHT_BMI * height**2:
        del answers["goal_weight_kg"]
        noted.fields.pop("goal_weight_kg", None)
        if not state.hides_numbers:
            noted.problems.append("That goal is under a healthy weight, so I won't aim for it.")
    if not state.but(answers=answers).missing_body:
        try:
            validated(Profile, answers)
        except InvalidError:
            for name in ("height_cm", "weight_kg"):
                del answers[name]
                noted.fields.pop(name, None)
            noted.problems.append("Those measurements can't both be right.")
            state = state.reopening("body")
    return state.but(answers=answers)


def _settles(which: Ask, state: Onboarding, said: Fields, heard: Heard, ask: Ask | None) -> bool:
    known, asked = state.answers, which == ask
    touched = any(name in said for name in FIELDS_OF[which])
    match which:
        case "fitness":
            # Someone who has moved on to other things is not held up for this.
            moved_on = asked and not touched and "fitness_level" in known and bool(said)
            return (touched and "activity" in known) or moved_on
        case "body":
            return not state.missing_body and (touched or state.hides_numbers)
        case "health":
            conditions = set(said.get("health", ())) - {"lactose_intolerance"}
            told = (asked or "weight_kg" in said) and bool(conditions or said.get("medicines"))
            # What diabetes allows depends on its medicines.
            untold = conditions == {"diabetes"} and not known.get("medicines")
            return heard.well or (told and not untold)
        case "kit":
            return touched and (asked or ("equipment" in known and "injuries" in known))
        case "diet":
            if "diet" in state.doubts and "allergens" not in said:
                return False
            return touched and "allergens" in known and (asked or "diet_type" in known)
        case "targets":
            # New numbers are shown with their reasons before they are accepted.
            return asked and touched and not {"calorie_target", "protein_target"} & said.keys()
        case "meals":
            return touched and (asked or "meal_slots" in said)
        case "workouts":
            return touched and "workout_days" in known
        case _:
            return touched and (asked or which == "water" or "supplement_interest" in said)


def has_no_water_target(state: Onboarding) -> bool:
    profile = state.profile()
    return profile is not None and water_target_ml(profile) is None
