"""How an answer moves a run of the plan workflow on."""

import re
from typing import Any

from pydantic.alias_generators import to_camel

from platewise.domain.errors import InvalidError, NotFoundError
from platewise.domain.meals.edits.actions import ActionContext
from platewise.domain.meals.edits.draft import UnmetWishError
from platewise.domain.meals.edits.following import scope_of
from platewise.domain.meals.instructions import ReviewInstruction, Wishes
from platewise.domain.meals.overrides import Overrides
from platewise.domain.people.allergies import understood_allergens
from platewise.domain.runs import ACCEPT, RETRY, YES, Answer, Edit, RunRecord
from platewise.domain.validation import field_names, validated
from platewise.language.food.allergies import read_allergies
from platewise.language.food.feedback import read_feedback
from platewise.language.text.digits import with_digits
from platewise.services.context import Context
from platewise.services.food.catalogue import catalogue_of
from platewise.services.runs.actions import check_ids
from platewise.services.runs.workflow.editing import WorkingPlan, apply_choice, load_working_plan
from platewise.services.runs.workflow.review import WITHOUT_REASON, adopt
from platewise.services.runs.workflow.steps import StepOutcome

# An amount that counts nothing else: "I can do 60", but not "under 30 minutes".
_MONEY = re.compile(
    r"(?<![\d.])\d{2,6}(?:\.\d\d?)?(?![\d:]| ?(?:min|g\b|gram|k?cal|%|meal|recipe))"
)
_FREEFORM = ActionContext(type="freeform")


def continued(
    ctx: Context, user_id: str, run: RunRecord, answer: Answer, disclosed: bool
) -> StepOutcome:
    assert run.pause is not None
    assert run.question is not None
    pause, option, text = run.pause, answer.option_id, (answer.text or "").strip()
    suggests = run.question.kind == "plan_failure"
    if answer.result:
        return _supplied(ctx, user_id, run, answer.result, suggests)
    if pause.proposal and option == YES.id:
        return adopt(ctx, user_id, run, pause.proposal.instruction, pause.proposal.lasting)
    if pause.proposal and option:
        if plain := pause.proposal.otherwise:
            return adopt(ctx, user_id, run, plain, ())
        return StepOutcome(run.ended("cancelled", "All right, I've left that as it was."))
    if option == ACCEPT:
        return StepOutcome(run.at("persist"))
    if option in pause.overrides:
        return _planned_again(run, pause.overrides[option])
    if option == RETRY.id:
        return _planned_again(run, Overrides()) if suggests else StepOutcome(run.at(pause.step))
    if option and run.edit:
        context = run.edit.context.but(plan_meal_id=option, plan_day_id=None)
        edit = (
            run.edit.but(text="") if option == WITHOUT_REASON.id else run.edit.but(context=context)
        )
        return StepOutcome(run.but(edit=edit).at("review"))
    if suggests and run.generation and (amounts := _MONEY.findall(with_digits(text))):
        return _planned_again(run, validated(Overrides, {"weeklyBudget": float(amounts[-1])}))
    asked = run.review_instruction
    if (
        suggests
        and asked
        and asked.params.budget
        and (amounts := _MONEY.findall(with_digits(text)))
    ):
        params = validated(Wishes, dict(asked.params) | {"budget": float(amounts[-1])})
        return StepOutcome(run.but(review_instruction=asked.but(params=params)).at("coach"))
    if suggests:
        context = run.edit.context if run.edit and not run.generation else _FREEFORM
        edit = Edit(context=context, text=text, of_suggestion=True, disclosed=disclosed)
        return StepOutcome(run.but(edit=edit).at("review"))
    if run.edit is None:
        raise InvalidError("cannot_answer", "There is no plan to change yet. Retry, or cancel.")
    edit = run.edit.but(text=_clarified(ctx, user_id, run.edit.text, text))
    if disclosed:  # clearing the plan has moved its version on
        edit = edit.but(disclosed=True, expected_version=None)
    return StepOutcome(run.but(edit=edit).at("review"))


def _planned_again(run: RunRecord, overrides: Overrides) -> StepOutcome:
    edit = None if run.generation else run.edit
    return StepOutcome(run.but(overrides=run.overrides.then(overrides), edit=edit).at("coach"))


def _clarified(ctx: Context, user_id: str, first: str, reply: str) -> str:
    """A reply adds to a reason that was understood, and replaces one that was not."""
    terms = catalogue_of(ctx, user_id).terms
    if read_allergies(first, terms).unclear:
        named = terms.allergy(reply) or read_allergies(f"I am allergic to {reply}", terms).allergens
        return f"I am allergic to {reply}" if named and "allerg" not in reply.lower() else reply
    return f"{first}. {reply}" if first and read_feedback(first, terms).understood else reply


def _supplied(
    ctx: Context, user_id: str, run: RunRecord, result: dict[str, Any], suggests: bool
) -> StepOutcome:
    """The person's own result for a step: preferences, a recipe or an instruction."""
    if suggests and result.keys() <= {*field_names(Overrides), *Overrides.model_fields}:
        return _planned_again(run, validated(Overrides, result))
    if not suggests and run.edit is None:
        raise InvalidError("cannot_answer", "There is no plan to change yet. Retry, or cancel.")
    edit = run.edit or Edit(context=_FREEFORM)
    run = run.but(edit=edit.but(of_suggestion=edit.of_suggestion or suggests))
    assert run.edit is not None
    working = load_working_plan(ctx, user_id, run)
    try:
        if result.keys() & {"recipeId", "recipe_id", "portionMultiplier", "portion_multiplier"}:
            context = _choice(run, result)
            check_ids(working.draft, context)
            return apply_choice(ctx, user_id, run.but(edit=run.edit.but(context=context)), working)
        instruction = _instruction(run, working, result)
    except (NotFoundError, UnmetWishError) as error:
        raise InvalidError(error.code, error.detail) from None
    lasting = instruction.params.avoid_ingredients if instruction.params.remember else ()
    return adopt(ctx, user_id, run, instruction, lasting)


def _choice(run: RunRecord, result: dict[str, Any]) -> ActionContext:
    assert run.edit is not None
    reviewed = run.review_instruction.target_ids.plan_meal_id if run.review_instruction else None
    given = result.keys() & {"planMealId", "plan_meal_id"}
    meal = {} if given else {"planMealId": run.edit.context.plan_meal_id or reviewed}
    return validated(ActionContext, {"type": "swap_meal"} | meal | result)


def _instruction(run: RunRecord, working: WorkingPlan, result: dict[str, Any]) -> ReviewInstruction:
    """What the result leaves out is taken from the action. Its `params` alone will do."""
    assert run.edit is not None
    context, draft = run.edit.context, working.draft
    if result.keys() <= {*field_names(Wishes), *Wishes.model_fields}:
        result = {"params": result}
    level = "meal" if context.plan_meal_id else "day" if context.plan_day_id else "week"
    level = {"swap_day": "day", "swap_week": "week"}.get(context.type, level)
    day = context.plan_day_id
    if context.plan_meal_id:
        day = draft.plan.days[draft.place_of(context.plan_meal_id)[0]].id
    ids = {"weeklyPlanId": draft.plan.id, "planDayId": day, "planMealId": context.plan_meal_id}
    action = "modify_meal" if context.type == "modify_meal" else f"swap_{level}"
    usual = {"targetLevel": level, "action": action, "targetIds": ids, "params": {}}
    given = {to_camel(name): value for name, value in result.items()}
    instruction = validated(ReviewInstruction, usual | given)
    if instruction.target_ids.weekly_plan_id != draft.plan.id:
        raise InvalidError("invalid_field", "targetIds.weeklyPlanId is not this run's plan.")
    scope_of(draft, instruction)  # refuses an id that the plan does not have
    allergens = understood_allergens(instruction.params.allergens, draft.catalogue.terms)
    return instruction.but(params=instruction.params.but(allergens=allergens))
