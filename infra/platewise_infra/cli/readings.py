"""One line of text as each kind of `platewise interpret` reports it."""

import sys
from collections.abc import Callable
from typing import Any

from platewise.adapters.clock import SystemClock
from platewise.agents.onboarding import read_answer
from platewise.agents.review import ReviewCase, review
from platewise.agents.topics import TopicClassifier
from platewise.data import packaged_catalogue
from platewise.domain.coaching import Memory
from platewise.domain.meals.instructions import Wishes
from platewise.domain.meals.plan import Plan, Totals
from platewise.domain.people.onboarding import BODY_FIELDS
from platewise.domain.people.profile import Profile
from platewise.domain.people.targets import Targets
from platewise.language.classifier.scoring import packaged_classifier
from platewise.language.clause import Clause
from platewise.language.food.diet import read_diet
from platewise.language.food.wishes import read_wishes
from platewise.language.person.body import BodyFacts, read_body
from platewise.language.safety import screened
from platewise.language.text.utterance import Utterance
from platewise.ports.clock import Deadline
from platewise.ports.model import LanguageModel
from platewise.services.chat.reader import Reader, is_sure
from platewise.services.chat.scene import Scene

Reading = dict[str, Any]

_SECONDS_A_LINE = 60
_BODY_QUESTION = "What is your goal, and what are your age, sex, height and weight?"
_CLASSIFIER = TopicClassifier()
_ANYONE = Profile(age=35, sex="unspecified", height_cm=170, weight_kg=70, goal="maintain")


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
    return ReviewCase("swap_week", plan, _ANYONE, today, packaged_catalogue(), text)


def _command(text: str, model: LanguageModel | None) -> Reading:
    """By the built-in reader, as the first message of someone with a plain profile."""
    scene = Scene(_ANYONE, packaged_catalogue(), Memory(), SystemClock().now())
    calls = Reader(packaged_classifier(), scene).read(Utterance.of(text)) if text else ()
    return {
        "commands": [{"name": call.tool, "arguments": call.arguments} for call in calls],
        "sure": bool(calls) and is_sure(calls),
        "unread": [words for call in calls for words in call.unread],
    }


def _feedback(text: str, model: LanguageModel | None) -> Reading:
    clause = Clause(Utterance.of(text), packaged_classifier(), "change_plan")
    built_in = read_wishes(clause, packaged_catalogue().terms)
    wishes: Wishes = built_in.wishes
    question = built_in.question
    if model:
        reviewed = review(_case(text), model, _deadline())
        if reviewed.fallback:
            print(reviewed.fallback, file=sys.stderr)
        question, instruction = reviewed.question, reviewed.instruction
        if reviewed.proposal:
            question, instruction = None, reviewed.proposal.instruction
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
        read = read_answer(model, _deadline(), _BODY_QUESTION, text, BODY_FIELDS)
        facts = BodyFacts(**read, understood=True) if read else facts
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
    found = _CLASSIFIER.classify(Utterance.of(text), model, _deadline(), voice_mode=False)
    return {"topic": found.topic, "fallback": found.fallback}


def _safety(text: str, model: LanguageModel | None) -> Reading:
    screening = screened(text)
    referral = screening.referral
    return {
        "refer": referral is not None,
        "tier": referral.tier if referral else None,
        "ask": screening.doubt is not None,
    }


READERS: dict[str, Callable[[str, LanguageModel | None], Reading]] = {
    "command": _command,
    "feedback": _feedback,
    "diet": _diet,
    "body": _body,
    "topic": _topic,
    "safety": _safety,
}
