"""The Review agent: from an action and its reason to an instruction. It never plans food."""

import logging
from dataclasses import dataclass, replace
from typing import Any, get_args

from platewise.agents.prompts import CONTEXT_TOKENS, prompt, tokens_needed
from platewise.agents.review_choices import find_choice, is_no_change
from platewise.agents.review_guards import Merged, ReasonReading, merge
from platewise.agents.review_target import ReviewCase, Target, Unclear, find_target
from platewise.domain.meals.edits.actions import ActionContext
from platewise.domain.meals.instructions import Edit, ReviewInstruction
from platewise.domain.runs import Option, Referral, Tier
from platewise.language.classifier.scoring import packaged_classifier
from platewise.language.clause import Clause
from platewise.language.food.allergies import Allergies, read_allergies
from platewise.language.food.feedback import Feedback
from platewise.language.food.wishes import read_wishes
from platewise.language.safety import screen
from platewise.language.safety import texts as safety_texts
from platewise.language.text.utterance import Utterance
from platewise.ports.clock import Deadline
from platewise.ports.model import LanguageModel, ModelError, Prompt

__all__ = ["Review", "ReviewCase", "review"]

logger = logging.getLogger(__name__)

BUILTIN = "builtin"
_SWAPS: dict[str, Edit] = {"meal": "swap_meal", "day": "swap_day", "week": "swap_week"}
_MOST_URGENT_FIRST: tuple[Tier, ...] = get_args(Tier)
_NOT_FOR_A_MODEL = ("emergency", "crisis")
# For a red flag that only the model saw: the words are ours, never the model's.
_REFERRALS: dict[Tier, str] = {
    "emergency": safety_texts.ATTACK,
    "crisis": safety_texts.CRISIS,
    "same_day": "Please pause training and have this checked today, by a doctor or at urgent care.",
    "soon": "Please talk to a doctor about this soon. It is more than a meal plan can help with.",
}
_REPLY_TOKENS = 250
_WHAT = "What would you like changed? For example: cheaper, quicker, more protein, or no mushrooms."
_NO_CHANGE = f"That doesn't read as a change to your meals, so ask it in chat. {_WHAT}"
_WHICH_ALLERGY = "Which food are you allergic to? Please give its plain name, such as peanut."


@dataclass(frozen=True)
class Review:
    """It has an instruction or a question; a choice needs neither."""

    instruction: ReviewInstruction | None = None
    question: str | None = None
    options: tuple[Option, ...] = ()  # meals, by id, that would answer the question
    choice: ActionContext | None = None  # a lock, a skip, a dish, an exchange or an undo
    refusal: str | None = None  # why nothing is done
    allergens: tuple[str, ...] = ()  # to be stored, even if there is a question
    lasting: tuple[str, ...] = ()  # avoided foods to remember
    referral: Referral | None = None
    engine: str = BUILTIN
    fallback: str | None = None  # why the model was not used, as a sentence for the person
    caught: tuple[str, ...] = ()  # the kinds of the model's claims that the guards threw out


def review(case: ReviewCase, model: LanguageModel | None, deadline: Deadline) -> Review:
    """Raises NotFoundError for an id that is not in the plan."""
    text = case.text.strip()
    referral = screen(text, case.profile.health) if text else None
    clause = Clause(Utterance.of(text), packaged_classifier(), "change_plan")
    known, allergies = _built_in(case, clause)
    if text and not allergies.unclear and (chosen := _chosen(case, clause, known)):
        return replace(chosen, allergens=known.wishes.allergens, referral=referral)
    merged, engine, fallback = Merged(known), BUILTIN, None
    urgent = referral is not None and referral.tier in _NOT_FOR_A_MODEL
    if model and text and not urgent:
        try:
            reading = model.ask(_prompt(case), ReasonReading, deadline)
        except ModelError as error:
            fallback = error.notice
        else:
            merged, engine = merge(case, known, allergies, reading), model.name
            if merged.caught:
                logger.info("Review guards", extra={"caught": list(merged.caught)})
    return replace(
        _conclude(case, merged, allergies.unclear and not merged.allergy_found),
        allergens=merged.feedback.wishes.allergens,
        lasting=merged.feedback.lasting,
        referral=_more_urgent(referral, merged.tier),
        engine=engine,
        fallback=fallback,
        caught=merged.caught,
    )


def _built_in(case: ReviewCase, clause: Clause) -> tuple[Feedback, Allergies]:
    if not clause.text:
        return Feedback(), Allergies()
    terms = case.catalogue.terms
    feedback, allergies = read_wishes(clause, terms), read_allergies(clause.text, terms)
    if case.type == "freeform" and is_no_change(clause, feedback):
        feedback = Feedback(understood=False, question=_NO_CHANGE)
    return feedback, allergies


def _chosen(case: ReviewCase, clause: Clause, feedback: Feedback) -> Review | None:
    """Where the words say exactly what to do, so that the Coach has nothing to decide."""
    found = find_choice(case, clause, feedback)
    if isinstance(found, Unclear):
        return _asking(found)
    if isinstance(found, str):
        return Review(refusal=found)
    return Review(choice=found) if found else None


def _asking(unclear: Unclear) -> Review:
    options = tuple(Option(id=spot.id, label=spot.label) for spot in unclear.choices)
    return Review(question=unclear.question, options=options)


def _conclude(case: ReviewCase, merged: Merged, allergy_unclear: bool) -> Review:
    feedback = merged.feedback
    target = find_target(case, case.places, feedback)
    if allergy_unclear:
        return Review(question=_WHICH_ALLERGY)
    if merged.spot and target.assumed:
        target = Target.of(merged.spot)
    if not feedback.understood:
        return Review(question=feedback.question or _WHAT)
    if isinstance(target, Unclear):
        return _asking(target)
    modify = case.type == "modify_meal" or (
        case.type == "freeform" and feedback.modify and target.level == "meal"
    )
    instruction = ReviewInstruction(
        target_level=target.level,
        action="modify_meal" if modify else _SWAPS[target.level],
        target_ids=target.ids(case.plan),
        params=feedback.wishes,
    )
    return Review(instruction=instruction)


def _more_urgent(referral: Referral | None, tier: Tier | None) -> Referral | None:
    rank = _MOST_URGENT_FIRST.index
    if tier and (referral is None or rank(tier) < rank(referral.tier)):
        return Referral(tier=tier, text=_REFERRALS[tier])
    return referral


def _prompt(case: ReviewCase) -> Prompt:
    """With only the meals that the action can be about, and none if they leave it no room."""
    profile = case.profile
    data: dict[str, Any] = {
        "action": case.type,
        "profile": {"goal": profile.goal, "dietType": profile.diet},
        "plan": [
            [number, spot.label, spot.meal.name]
            for number, spot in enumerate(case.spots, start=1)
            if spot.meal
            and case.plan_meal_id in (None, spot.id)
            and case.plan_day_id in (None, spot.day.id)
        ],
        "reason": case.text,
    }
    asked = prompt("review", data, _REPLY_TOKENS)
    if tokens_needed(asked) > CONTEXT_TOKENS:
        return prompt("review", data | {"plan": []}, _REPLY_TOKENS)
    return asked
