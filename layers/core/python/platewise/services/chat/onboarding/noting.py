"""Putting what was heard on the onboarding record, and deciding which questions it settles."""

from dataclasses import dataclass, field

from platewise.domain.errors import InvalidError
from platewise.domain.people.onboarding import STATE_OF, Ask, Onboarding, checked_answers
from platewise.domain.people.profile import ADULT_AGE, UNDERWEIGHT_BMI, Profile
from platewise.domain.people.targets import water_target_ml
from platewise.domain.validation import validated
from platewise.language.person.statement import Fields
from platewise.services.chat.onboarding.hearing import Heard
from platewise.services.chat.profile_wording import LABELS

FIELDS_OF: dict[Ask, tuple[str, ...]] = {
    "fitness": ("fitness_level", "activity"),
    "body": ("goal", "age", "sex", "height_cm", "weight_kg"),
    "health": ("health", "medicines"),
    "kit": ("equipment", "injuries"),
    "diet": ("diet_type", "allergens", "avoid_ingredients"),
    "targets": (
        "calorie_target", "protein_target", "weekly_budget", "cooking_style", "extra_servings",
        "weeknight_minutes", "max_difficulty", "kitchen", "cuisines", "taste", "kid_friendly",
        "household", "routine", "cook_days", "limits", "day_targets",
    ),
    "meals": ("meal_slots", "meal_times", "time_zone"),
    "workouts": ("workout_days", "workout_time", "workout_minutes"),
    "water": ("water_target_ml", "water_reminders"),
    "supplements": ("supplements", "supplement_interest"),
}  # fmt: skip
_STAND_IN_BMI = 22


@dataclass
class Noted:
    state: Onboarding
    fields: Fields = field(default_factory=dict)  # as they now stand on the record
    problems: list[str] = field(default_factory=list)


def note(state: Onboarding, heard: Heard, ask: Ask | None) -> Noted:
    noted, precautions, fields = Noted(state), heard.precautions, dict(heard.fields)
    # Only a confirmed removal takes from these.
    for name, value in precautions.fields.items():
        held = fields.get(name, state.listed(name)) if isinstance(value, list) else None
        fields[name] = value if held is None else [*held, *value]
    for name, value in fields.items():
        try:
            noted.fields |= checked_answers({name: value})
        except InvalidError:
            noted.problems.append(
                f"I can't plan with that for your {LABELS[name]}, so I left it out."
            )
    after = _possible(state.knowing(noted.fields), noted)
    news = {k: v for k, v in noted.fields.items() if v != state.answers.get(k)}
    after = after.settling(
        *(a for a in STATE_OF if _answers(a, after, noted.fields, news, heard) and a == ask),
        *(a for a in STATE_OF if _covers(a, after, noted.fields, heard) and a != ask),
    )
    for doubt in precautions.doubts:
        after = after.doubting(doubt)
    unsure = precautions.unsure_foods or state.unsure_foods
    noted.state = after.but(
        goal_words="" if "weight_kg" in after.answers else heard.goal_words or state.goal_words,
        removing=tuple(dict.fromkeys(precautions.denied)),
        unsure_foods=unsure if "diet" in after.doubts else (),
    )
    return noted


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
    if not state.but(answers=answers).missing_body and "routine" in answers:
        try:
            validated(
                Profile, answers | {"height_cm": 170, "weight_kg": 70, "goal_weight_kg": None}
            )
        except InvalidError:
            del answers["routine"]
            noted.fields.pop("routine", None)
            noted.problems.append("That would leave a day with no meals, so I've set no routine.")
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


def _answers(which: Ask, state: Onboarding, said: Fields, news: Fields, heard: Heard) -> bool:
    """Whether the open question is answered well enough to go on."""
    known, touched = state.answers, any(name in said for name in FIELDS_OF[which])
    match which:
        case "fitness":
            # Someone who has moved on to other things is not held up for this.
            moved_on = not touched and "fitness_level" in known and bool(said)
            return (touched and "activity" in known) or moved_on
        case "body":
            return not state.missing_body and (touched or state.hides_numbers)
        case "health":
            return _screened(state, said, heard, asked=True)
        case "diet":
            cleared = "diet" not in state.doubts or "allergens" in said
            return touched and "allergens" in known and cleared
        case "targets":
            # New numbers are shown with their reasons before they are accepted.
            wanted = {"calories", "protein"} & {*heard.valueless}
            return touched and not wanted and not {"calorie_target", "protein_target"} & news.keys()
        case "kit" | "supplements":
            return touched or bool(heard.valueless)
        case "workouts":
            return touched and "workout_days" in known
        case _:
            return touched


def _covers(which: Ask, state: Onboarding, said: Fields, heard: Heard) -> bool:
    """Whether a question that is not open has been answered in full, and need not be asked."""
    known = state.answers
    if which == "body":
        return not state.missing_body and (
            state.hides_numbers or bool(said.keys() & FIELDS_OF[which])
        )
    if which == "health":
        return _screened(state, said, heard, asked=False)
    if which == "diet":  # one allergy, told in passing, may not be the only one
        return heard.precautions.fields.get("allergens") == [] and "diet_type" in known
    needed = {"meals": ("meal_slots", "time_zone")}.get(which, FIELDS_OF[which][:2])
    whole = all(name in known for name in needed) and bool(said.keys() & needed)
    return whole and which != "targets"


def _screened(state: Onboarding, said: Fields, heard: Heard, *, asked: bool) -> bool:
    conditions = set(heard.precautions.fields.get("health", ()))
    conditions -= set() if asked and "diet_type" not in said else {"lactose_intolerance"}
    told = asked and bool(conditions or said.get("medicines"))
    # What diabetes allows depends on its medicines.
    untold = conditions == {"diabetes"} and not state.answers.get("medicines")
    return (heard.precautions.well and not (untold and heard.precautions.other_conditions)) or (
        told and not untold
    )


def has_no_water_target(state: Onboarding) -> bool:
    profile = state.profile()
    return profile is not None and water_target_ml(profile) is None
