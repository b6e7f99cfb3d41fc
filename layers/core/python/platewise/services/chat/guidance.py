"""The specialists' short answers to questions on their topics."""

import re
from collections.abc import Callable, Collection
from dataclasses import dataclass

from platewise.domain.people import supplements
from platewise.domain.people.onboarding import Specialist
from platewise.domain.people.profile import Profile
from platewise.domain.people.targets import SODIUM_LIMIT_MG
from platewise.domain.text import listed
from platewise.language.classifier.scoring import Verdict
from platewise.language.person.supplements import find_banned, find_supplements
from platewise.services.chat.wording import NO_NUMBERS

_TOO_EARLY = "I work that out once I know about your body and your health."
_UNKNOWN = "I have no reliable guidance on that. A doctor, dietitian or pharmacist can advise you."
_SURE_OF_THE_SUBJECT = 0.55
_DIETS = {
    "keto": "Keto keeps carbohydrate under 50 g a day. It isn't needed for good results, and is "
    "unsafe in pregnancy and with some diabetes medicines.",
    "paleo": "Paleo leaves out grains, pulses, dairy and refined sugar.",
    "veg pesc": "Pescatarians eat fish but no meat, vegetarians eat neither, and vegans also leave "
    "out dairy, eggs and honey.",
    "halal kosher": "I plan with compatible ingredients, but can't vouch for certification: check "
    "the label.",
}


@dataclass(frozen=True)
class Advice:
    specialist: Specialist
    text: str


@dataclass(frozen=True)
class _Subject:
    specialist: Specialist
    text: str | Callable[[Profile], str]
    on_numbers: bool = False


ADDED_POTASSIUM = re.compile(
    r"(?i)salt substitute|\b(?:no|lo|nu-?)salt\b|lite salt|potassium (?:pill|tablet|suppl|chlor|"
    r"salt)"
)
FASTING = re.compile(
    r"(?i)\b(?:to|a|i) fast\b(?! food)|\bfasting\b(?! (?:sugar|glucose|blood))|ramadan"
)
_NO_FASTING = frozenset({"insulin", "sulfonylurea", "sglt2", "pregnant"})
_POTASSIUM = (
    "Ask your doctor or pharmacist first. Potassium pills and most salt substitutes can raise "
    "blood potassium dangerously with kidney disease, or with some heart and blood pressure "
    "medicines, such as ACE inhibitors."
)


def _not_fasting(conditions: Collection[str]) -> str:
    risk = "isn't advised in pregnancy"
    if {"insulin", "sulfonylurea"} & {*conditions}:
        risk = "can make your blood sugar dangerously low with your medicine"
    elif "sglt2" in conditions:
        risk = "can cause ketoacidosis with your medicine"
    return f"Fasting {risk}. Please talk to your doctor or nurse before you fast."


def _worth_taking(profile: Profile) -> str:
    return " ".join(
        ["Most people need few supplements or none.", *supplements.suggestions(profile)]
    )


def _sodium(profile: Profile) -> str:
    if most := profile.limits.sodium:
        return f"Your plans keep under your own limit of {most:,} mg of sodium a day."
    return f"Plans aim for under {SODIUM_LIMIT_MG:,} mg of sodium a day."


# By the tags of the examples for `advise`.
SUBJECTS = {
    "supplement": _Subject("supplement", _UNKNOWN),
    "supplements_needed": _Subject("supplement", _worth_taking),
    "why_asked": _Subject("workout", "Your body sets the size of your meals, your health and "
        "allergies what is safe in them, and your city puts your days on your own clock."),
    "privacy": _Subject("workout", "What you tell me is kept with your account and used for your "
        "plans. You can clear this chat, or delete everything."),
    "levels": _Subject("workout", "A beginner has trained steadily for under six months, an "
        "intermediate for up to a few years, and advanced is beyond that. Sedentary is mostly "
        "sitting, light adds walks or a workout or two, moderate is three to five workouts or a "
        "job on your feet, and very active is hard physical work most days. If in doubt, go "
        "lower."),
    "around_training": _Subject("diet", "Have a meal two to three hours before training, or a "
        "light snack an hour before, and a meal with protein within a few hours after."),
    "protein_sources": _Subject("diet", "Your plan spreads protein over the day, from the foods "
        "that your diet and allergies allow. Each recipe shows how much it has."),
    "diets": _Subject("diet", _UNKNOWN),
    "salt": _Subject("diet", _sodium),
    "rate": _Subject("diet", "Up to 1% of your weight a week is a steady loss, and muscle comes "
        "more slowly still.", True),
    "plateau": _Subject("diet", "Water can hide a change for a week or two, so go by the trend. "
        "If you log your food and weight for three weeks, I measure what you really use and "
        "adjust your target.", True),
    "lose_fat": _Subject("diet", "Fat can't be lost from one chosen place. Keep to your planned "
        "meals, strength workouts and regular sleep, and judge by the trend over weeks.", True),
    "build_muscle": _Subject("workout", "Train each muscle twice a week, add reps or load when "
        "you can, and reach your protein target.", True),
    "leftovers": _Subject("diet", "With leftovers you cook once and eat twice; batch cooking "
        "means as few cooks as possible. Chill food within two hours, and keep it three days at "
        "most, or one for rice."),
    "cooking": _Subject("diet", "I can't answer general cooking questions. Each of my recipes "
        "has its own steps and times."),
    "meal_timing": _Subject("scheduler", "When you eat matters much less than what you eat, so "
        "pick regular times that you can keep. With diabetes medicines or in pregnancy, don't "
        "fast.", True),
    "training_time": _Subject("scheduler", "The best time to train is the one that you can keep "
        "to."),
    "joints": _Subject("workout", "I pick exercises that spare a sore joint. Mild discomfort that "
        "settles in a day is fine; swelling, locking or giving way means stop and see a doctor or "
        "physio."),
    "soreness": _Subject("workout", "Soreness for a day or two is normal. Leave 48 hours before "
        "you train the same muscles."),
    "frequency": _Subject("workout", "Two or three strength workouts a week are plenty to start, "
        "with about 150 minutes of brisk walking or the like."),
    "sets_reps": _Subject("workout", "Start with one to three sets of 8 to 12, stopping two or "
        "three short of failure. Add reps first, then a little load."),
    "cardio": _Subject("workout", "Aim for 150 minutes a week at a pace where you can still talk, "
        "alongside two days of strength work."),
    "warm_up": _Subject("workout", "Warm up with five minutes of easy movement, then a light set "
        "of your first exercise."),
    "eating_out": _Subject("diet", "I have no menus, and cannot tell what is in a restaurant's "
        "food, so tell its staff of any allergy. Something grilled with vegetables, and sauce on "
        "the side, is usually the lighter choice. Say “I'm eating out tomorrow night” and I'll "
        "keep room for it, and tell me afterwards what you had."),
    "no_gym": _Subject("workout", "You need no gym: I build workouts from whatever you have, even "
        "nothing."),
    "sleep": _Subject("scheduler", "Most adults do best on seven to nine hours, at regular times."),
    "motivation": _Subject("workout", "Make the next step small: one planned meal, or ten minutes "
        "of a workout."),
    "other": _Subject("diet", _UNKNOWN),
}  # fmt: skip
# These have a specialist to answer them, but are no sign of a message's topic.
OF_NO_TOPIC = (
    "why_asked",
    "privacy",
    "sleep",
    "motivation",
    "other",
    "plateau",
    "lose_fat",
    "rate",
)


def subject_of(verdict: Verdict) -> str:
    """ "other" unless one subject stands out: no answer is better than one about another thing."""
    tag = verdict.tag("advise")
    sure = verdict.labels[f"advise {tag}"] >= _SURE_OF_THE_SUBJECT * verdict.commands["advise"]
    return tag if sure else "other"


def advice(
    subject: str, question: str, profile: Profile | None, *, hide_numbers: bool = False
) -> Advice:
    """`profile` is None until health and medicines are known."""
    if banned := find_banned(question):
        return Advice("supplement", supplements.refusal(banned))
    if ADDED_POTASSIUM.search(question):
        return Advice("supplement", _POTASSIUM)
    if FASTING.search(question) and profile and (why := _NO_FASTING.intersection(profile.health)):
        return Advice("diet", _not_fasting(why))
    if mentions := find_supplements(question):
        said = (supplements.advice(mention.supplement, profile) for mention in mentions[:3])
        return Advice("supplement", " ".join(dict.fromkeys(said)))
    known = SUBJECTS.get(subject, SUBJECTS["other"])
    named = [
        text for stems, text in _DIETS.items() if any(s in question.lower() for s in stems.split())
    ]
    if subject == "diets" and named:
        return Advice("diet", " ".join(named))
    if known.on_numbers and (hide_numbers or (profile and profile.hides_numbers)):
        return Advice(known.specialist, NO_NUMBERS)
    if isinstance(known.text, str):
        return Advice(known.specialist, known.text)
    return Advice(known.specialist, known.text(profile) if profile else _TOO_EARLY)


def wondered_about(text: str) -> str:
    """The supplements that an answer names without taking them: "curious about creatine"."""
    return ", ".join(m.supplement.name for m in find_supplements(text, asked=True) if not m.taken)


def supplement_warnings(text: str, profile: Profile) -> list[str]:
    """Doses in a message that are over their limits."""
    doses = ((m.supplement, m.dose) for m in find_supplements(text, asked=True) if m.dose)
    return [w for s, dose in doses if dose and (w := supplements.over_limit(s, *dose, profile))]


def supplement_review(profile: Profile) -> list[str]:
    """Cautions on what a person takes and, if they want them, suggestions."""
    taken = [m.supplement for m in find_supplements(", ".join(profile.supplements))]
    if taken and "warfarin" in profile.health:
        names = listed(supplement.name for supplement in taken)
        return [f"Many supplements change how warfarin works, so tell your clinic about {names}."]
    cautions = [warning for s in taken if (warning := supplements.caution(s, profile))]
    return cautions + (supplements.suggestions(profile) if profile.supplement_interest else [])
