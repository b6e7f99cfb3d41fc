"""The Review step: turns an action and its reason into an instruction, or asks."""

from collections.abc import Sequence

from platewise.agents.review import Review, ReviewCase, review
from platewise.domain.errors import InvalidError
from platewise.domain.meals.instructions import ReviewInstruction, Wishes
from platewise.domain.runs import CANCEL, NO, RETRY, YES, Option, Pause, RunRecord
from platewise.domain.text import listed, normalise
from platewise.services.context import Context
from platewise.services.people.profiles import PEOPLE, Person, person_of
from platewise.services.records import change
from platewise.services.runs.disclosures import Facts, store_facts
from platewise.services.runs.workflow.editing import load_working_plan
from platewise.services.runs.workflow.steps import (
    TAKE_SUGGESTION,
    StepOutcome,
    asking,
    metered,
    model_of,
)

WITHOUT_REASON = Option(id="swap_anyway", label="Swap it, with no particular wish")
_MOST_AVOIDED = 200


def review_action(ctx: Context, user_id: str, run: RunRecord) -> StepOutcome:
    assert run.edit is not None
    if run.edit.instruction:
        return StepOutcome(run.but(review_instruction=run.edit.instruction).at("coach"))
    edit, draft = run.edit, load_working_plan(ctx, user_id, run).draft
    case = ReviewCase(
        type=edit.context.type,
        plan=draft.plan,
        profile=draft.profile,
        today=draft.profile.date_at(ctx.clock.now()),
        catalogue=draft.catalogue,
        text=edit.text,
        plan_day_id=edit.context.plan_day_id,
        plan_meal_id=edit.context.plan_meal_id,
    )
    # No model sees a text that raised a referral.
    model = None if run.referral else model_of(ctx, user_id, run)
    found = review(case, model, ctx.deadline)
    run = metered(run, model, found.fallback).referred(run.referral or found.referral)
    run = _with_allergens(ctx, user_id, run, found.allergens)
    if run.referral and run.referral.urgent:
        return StepOutcome(run.ended("cancelled" if edit.of_suggestion else "succeeded"))
    if found.refusal:
        return StepOutcome(run.ended("succeeded", found.refusal))
    if found.choice:
        assert run.edit is not None
        return StepOutcome(run.but(edit=run.edit.but(context=found.choice)).at("coach"))
    if found.proposal and not edit.context.is_choice:
        run = _remembering(ctx, user_id, run, found.lasting)
        run = asking(ctx, run, "confirm", found.question or "", (YES, NO))
        return StepOutcome(run.but(pause=Pause(step="review", proposal=found.proposal)))
    if _only_told_us(run, found):
        run = run.but(review_instruction=found.instruction)
        if edit.of_suggestion:  # so plan again, with what is now known
            return StepOutcome(run.but(edit=None if run.generation else edit).at("coach"))
        return StepOutcome(run.ended("succeeded"))
    if found.instruction:
        return adopt(ctx, user_id, run, found.instruction, found.lasting)
    if edit.context.is_choice:
        return StepOutcome(run.at("coach"))
    return _ask(ctx, _remembering(ctx, user_id, run, found.lasting), found)


def adopt(
    ctx: Context,
    user_id: str,
    run: RunRecord,
    instruction: ReviewInstruction,
    lasting: Sequence[str],
) -> StepOutcome:
    """Hands an instruction to the Coach, whether the agent or the person wrote it."""
    run = _with_allergens(ctx, user_id, run, instruction.params.allergens)
    run = _remembering(ctx, user_id, run, lasting)
    return StepOutcome(run.but(review_instruction=instruction).at("coach"))


def _with_allergens(ctx: Context, user_id: str, run: RunRecord, terms: Sequence[str]) -> RunRecord:
    assert run.edit is not None
    if not terms or set(terms) <= set(person_of(ctx, user_id).value.profile.house_allergens):
        return run
    disclosed = store_facts(ctx, user_id, Facts(allergens=tuple(terms)))
    return run.but(edit=run.edit.but(disclosed=True, expected_version=None)).saying(
        disclosed.message
    )


def _remembering(ctx: Context, user_id: str, run: RunRecord, foods: Sequence[str]) -> RunRecord:
    def remembered(_: Person | None) -> Person:
        person = person_of(ctx, user_id).value
        known = person.profile.avoid_ingredients
        new = [food[:80] for food in foods if normalise(food) not in map(normalise, known)]
        avoided = (*known, *new)[:_MOST_AVOIDED]
        return person.but(profile=person.profile.but(avoid_ingredients=avoided))

    if not foods:
        return run
    change(ctx, user_id, PEOPLE, "", remembered)
    return run.saying(f"From now on, new meals will leave out {listed(foods)}.")


def _only_told_us(run: RunRecord, found: Review) -> bool:
    """Whether the text only gave news, such as an allergy, that has been acted on already."""
    assert run.edit is not None
    context, instruction = run.edit.context, found.instruction
    if not (run.edit.disclosed or run.referral) or context.is_choice:
        return False
    if instruction is None:
        # An allergy that was only partly understood is still asked about.
        return context.type == "freeform" and "allergic" not in (found.question or "")
    wishes = instruction.params
    others = tuple(food for food in wishes.avoid_ingredients if food not in wishes.allergens)
    if wishes.but(allergens=(), avoid_ingredients=others, remember=False) != Wishes():
        return False
    replaced = {change.meal_id for change in run.changes if change.kind == "swapped"}
    if instruction.target_level == "meal" and context.type != "modify_meal":
        return instruction.target_ids.plan_meal_id in replaced
    return context.type in ("freeform", "modify_meal")


def _ask(ctx: Context, run: RunRecord, found: Review) -> StepOutcome:
    assert run.edit is not None
    question = found.question or "What would you like changed?"
    if len(run.answers) >= ctx.limits.max_steps:
        raise InvalidError("not_understood", f"That was still not understood. {question}")
    plain = [WITHOUT_REASON] if run.edit.context.type.startswith("swap") else []
    if run.edit.of_suggestion:
        plain = [TAKE_SUGGESTION]
    # The same words are read the same way a second time, unless a model had failed.
    retry = [RETRY] if found.fallback else []
    options = [*(found.options or plain), *retry, CANCEL]
    return StepOutcome(asking(ctx, run, "tool_failure", question, options))
