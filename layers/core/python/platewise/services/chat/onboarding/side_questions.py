"""Answers to the questions that a person asks in the middle of onboarding."""

import re

from platewise.domain.people.onboarding import Onboarding, Specialist
from platewise.domain.people.profile import Profile
from platewise.domain.people.targets import assess, water_target_ml
from platewise.language.classifier.scoring import TextClassifier
from platewise.language.classifier.splitting import trimmed
from platewise.language.person.supplements import find_banned, find_supplements
from platewise.language.text.normaliser import KCAL, words_of
from platewise.services.chat import guidance
from platewise.services.chat.guidance import Advice
from platewise.services.chat.profile_wording import value_text
from platewise.services.chat.wording import NO_NUMBERS, for_a_person

_TOO_EARLY = "I work that out once I know about your body and your health."
_OFF_TOPIC = "I can't answer that one, but I can help with food and training."
_TARGETS = {"water": r"water|drink|hydrat\w+|fluids?", "protein": "protein", "carbs": r"carb\w*",
            "fat": "fat", "fiber": "fibre",
            "kcal": rf"{KCAL}|targets?|macros|eat|deficit"}  # fmt: skip
_ON_TARGETS = ("get_targets", "get_water", "get_balance", "get_nutrients", "update_profile")


def side_answer(question: str, state: Onboarding, classifier: TextClassifier, topic: str) -> Advice:
    words, profile = trimmed(words_of(question)), state.profile()
    verdict, said = classifier.read(words), " ".join(words)
    subject = guidance.subject_of(verdict)
    named = find_supplements(question) or find_banned(question)
    target = next((n for n, name in _TARGETS.items() if re.search(rf"\b(?:{name})\b", said)), None)
    an_amount = re.search(r"\bhow (?:much|many)\b", said) or verdict.command in _ON_TARGETS
    if target and an_amount and not named:
        specialist: Specialist = "scheduler" if target == "water" else "diet"
        hidden = state.hides_numbers and target != "water"
        text = NO_NUMBERS if hidden else _on_a_target(target, profile) if profile else _TOO_EARLY
        return Advice(specialist, text)
    if not named and topic == "general" and verdict.commands["advise"] < 0.1:
        return Advice(guidance.SUBJECTS["other"].specialist, _OFF_TOPIC)
    return guidance.advice(subject, question, profile, hide_numbers=state.hides_numbers)


def _on_a_target(name: str, profile: Profile) -> str:
    if name == "water":
        if (ml := water_target_ml(profile)) is None:
            return "With your health, how much to drink is for your doctor to say."
        amount = value_text("water_target_ml", round(ml, -2), dict(profile))
        return f"Aim for about {amount} of drinks a day, and a little more when you train."
    found = assess(profile)
    if found.targets is None:
        return "That figure should come from your doctor or dietitian, so I don't set one."
    amount = f"{getattr(found.targets, name):,} {'kcal' if name == 'kcal' else 'g'}"
    return f"Your target is {amount} a day. {for_a_person(found.reasons[name])}"
