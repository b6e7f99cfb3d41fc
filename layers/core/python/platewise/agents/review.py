"""The Review agent: from an action and its reason to an instruction. It never plans food."""

from dataclasses import dataclass, replace
from typing import Any, get_args

from platewise.agents.prompts import CONTEXT_TOKENS, prompt, tokens_needed, tool_tokens
from platewise.agents.review_additions import (
    ChangeMeals,
    has_unread_words,
    is_quoted,
    preview,
    with_additions,
)
from platewise.agents.review_choices import find_choice, is_no_change
from platewise.agents.review_target import ReviewCase, Spot, Target, Unclear, find_target
from platewise.agents.tools import filled_in, tool_of
from platewise.domain.meals.edits.actions import ActionContext
from platewise.domain.meals.instructions import Edit, ReviewInstruction
from platewise.domain.runs import Option, Proposal, Referral, Tier
from platewise.domain.text import listed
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
_TOOL = tool_of("change_meals", "Report what the comment asks for.", ChangeMeals)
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
    proposal: Proposal | None = None  # what the question asks a yes for


def review(case: ReviewCase, model: LanguageModel | None, deadline: Deadline) -> Review:
    """Raises NotFoundError for an id that is not in the plan."""
    text = case.text.strip()
    referral = screen(text, case.profile.health) if text else None
    clause = Clause(Utterance.of(text), packaged_classifier(), "change_plan")
    known, allergies = _built_in(case, clause)
    if text and not allergies.unclear and (chosen := _chosen(case, clause, known)):
        return replace(chosen, allergens=known.wishes.allergens, referral=referral)
    own = replace(
        _conclude(case, known, allergies.unclear),
        allergens=known.wishes.allergens,
        lasting=known.lasting,
        referral=referral,
    )
    urgent = referral is not None and referral.tier in _NOT_FOR_A_MODEL
    if not (model and text) or urgent or (own.instruction and not has_unread_words(text, case)):
        return own
    try:
        reading = filled_in(_TOOL, ChangeMeals, _prompt(case), model, deadline)
    except ModelError as error:
        return replace(own, fallback=error.notice)
    flag = reading.red_flag if reading.red_flag and is_quoted(reading.red_flag, case) else None
    own = replace(
        own, engine=model.name, referral=_more_urgent(referral, flag.tier if flag else None)
    )
    fuller = with_additions(case, known, reading)
    spot = dict(enumerate(case.spots, start=1)).get(reading.meal or 0)
    unclear = allergies.unclear and fuller.wishes.allergens == known.wishes.allergens
    instruction = _conclude(case, fuller, unclear, spot).instruction
    if instruction is None or instruction == own.instruction:
        return own
    return replace(
        own,
        instruction=None,
        question=f"Shall I {preview(_place(case, instruction), fuller)}?",
        proposal=Proposal(
            instruction=instruction, lasting=fuller.lasting, otherwise=own.instruction
        ),
    )


def _place(case: ReviewCase, instruction: ReviewInstruction) -> str:
    ids = instruction.target_ids
    named = [s.label for s in case.spots if s.id in (ids.plan_meal_id, *ids.plan_meal_ids)]
    days = [f"{day.date:%A}" for day in case.plan.days if day.id == ids.plan_day_id]
    return listed(named or days or ["the week"])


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


def _conclude(
    case: ReviewCase, feedback: Feedback, allergy_unclear: bool, spot: Spot | None = None
) -> Review:
    target = find_target(case, case.places, feedback)
    if allergy_unclear:
        return Review(question=_WHICH_ALLERGY)
    if spot and target.assumed:
        target = Target.of(spot)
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
    if tokens_needed(asked) + tool_tokens(_TOOL) > CONTEXT_TOKENS:
        return prompt("review", data | {"plan": []}, _REPLY_TOKENS)
    return asked
