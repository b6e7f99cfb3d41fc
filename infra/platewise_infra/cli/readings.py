"""One line of text as each kind of `platewise interpret` reports it."""

import sys
from collections.abc import Callable
from typing import Any

from platewise.adapters.clock import SystemClock
from platewise.agents.classifier import Classifier
from platewise.agents.restating import restate
from platewise.agents.review import ReviewCase, review
from platewise.data import packaged_catalogue
from platewise.domain.meals.instructions import Wishes
from platewise.domain.meals.plan import Plan, Totals
from platewise.domain.people.profile import Profile
from platewise.domain.people.targets import Targets
from platewise.language.food.diet import read_diet
from platewise.language.food.feedback import read_feedback
from platewise.language.person.body import read_body
from platewise.language.safety import screen
from platewise.ports.clock import Deadline
from platewise.ports.model import LanguageModel

Reading = dict[str, Any]

_SECONDS_A_LINE = 60
_BODY_QUESTION = "What is your goal, and what are your age, sex, height and weight?"
_CLASSIFIER = Classifier()


def _deadline() -> Deadline:
    return Deadline.after(SystemClock(), _SECONDS_A_LINE)


def _case(text: str) -> ReviewCase:
    """The text as a reason to change a week with no meals, so that only the words count."""
    today = SystemClock().now().date()
    plan = Plan(
        id="", user_id="", week_start_date=today, status="draft", version=1, planned_by="builtin",
        targets=Targets(kcal=0, protein=0, carbs=0, fat=0, fiber=0, sodium=0), totals=Totals(),
        days=(), meal_slots=(), seed=0,
    )  # fmt: skip
    profile = Profile(age=35, sex="unspecified", height_cm=170, weight_kg=70, goal="maintain")
    return ReviewCase("swap_week", plan, profile, today, packaged_catalogue(), text)


def _feedback(text: str, model: LanguageModel | None) -> Reading:
    built_in = read_feedback(text, packaged_catalogue().terms)
    wishes: Wishes = built_in.wishes
    question = built_in.question
    if model:
        reviewed = review(_case(text), model, _deadline())
        if reviewed.fallback:
            print(reviewed.fallback, file=sys.stderr)
        question, instruction = reviewed.question, reviewed.instruction
        wishes = instruction.params if instruction else wishes.but(allergens=reviewed.allergens)
    params = wishes.model_dump(mode="json", by_alias=True)
    return params | {"understood": question is None, "question": question}


def _diet(text: str, model: LanguageModel | None) -> Reading:
    """As in onboarding, no model speaks for allergies."""
    facts = read_diet(text, packaged_catalogue().terms)
    return {
        "dietType": facts.diet_type,
        "allergens": facts.allergens,
        "avoidIngredients": facts.avoid_ingredients,
        "lactoseIntolerant": facts.lactose_intolerant,
        "understood": facts.understood,
        "question": facts.question,
    }


def _body(text: str, model: LanguageModel | None) -> Reading:
    facts = read_body(text)
    figures = (facts.goal, facts.age, facts.sex, facts.height_cm, facts.weight_kg)
    if model and text and not any(figures):
        facts = read_body(restate(model, _deadline(), _BODY_QUESTION, text) or text)
    return {
        "goal": facts.goal,
        "age": facts.age,
        "sex": facts.sex,
        "heightCm": facts.height_cm,
        "weightKg": facts.weight_kg,
        "understood": facts.understood,
        "question": facts.question,
    }


def _topic(text: str, model: LanguageModel | None) -> Reading:
    found = _CLASSIFIER.classify(text, model, _deadline(), voice_mode=False)
    return {"topic": found.topic, "fallback": found.fallback}


def _safety(text: str, model: LanguageModel | None) -> Reading:
    referral = screen(text)
    return {"refer": referral is not None, "tier": referral.tier if referral else None}


READERS: dict[str, Callable[[str, LanguageModel | None], Reading]] = {
    "feedback": _feedback,
    "diet": _diet,
    "body": _body,
    "topic": _topic,
    "safety": _safety,
}
