"""Start a run that changes a plan."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from itertools import islice

from pydantic import Field

from platewise.domain.errors import InvalidError, PlatewiseError, TooLargeError
from platewise.domain.meals.edits.actions import ActionContext, ActionRequest
from platewise.domain.meals.edits.alternatives import Candidate, alternatives
from platewise.domain.meals.edits.changes import changes_between
from platewise.domain.meals.edits.clearing import cleared
from platewise.domain.meals.edits.direct import dish_with_id
from platewise.domain.meals.edits.draft import Draft
from platewise.domain.meals.instructions import ReviewInstruction
from platewise.domain.runs import Edit, Referral, RunRecord, Step
from platewise.domain.text import mentions
from platewise.language.safety import Screening, screened
from platewise.services.context import Context
from platewise.services.meals.gate import gated_plan
from platewise.services.meals.stored_plans import PLANS, stored_plan
from platewise.services.meals.versions import check_version, draft_of
from platewise.services.people.profiles import PEOPLE
from platewise.services.records import Listing, Paging, retrying
from platewise.services.request_store import read_ahead, reading_once
from platewise.services.runs.direct import choose, take_directly
from platewise.services.runs.disclosures import Disclosed, note_disclosures
from platewise.services.runs.lifecycle import RECENT_RUNS, RUNS, execute, start_run, stored_run
from platewise.services.runs.plan_records import to_change
from platewise.services.runs.safeguards import make_plans_safe
from platewise.services.runs.workflow.steps import TOO_LARGE


class CandidateQuery(Paging):
    q: str = Field(default="", max_length=200, description="Words of any recipe, of any course")


def start_action(
    ctx: Context,
    user_id: str,
    plan_id: str,
    request: ActionRequest,
    instruction: ReviewInstruction | None = None,
) -> str:
    """Starts a change to a plan, and returns the run's id. `instruction` stands in for a reason."""
    run_id, now = ctx.id_for_request(), ctx.clock.now()
    ctx, store = reading_once(ctx)
    read_ahead(ctx, user_id, (RUNS, run_id), (RECENT_RUNS, ""), *to_change(plan_id))
    if ctx.request_id and (begun := ctx.store.get(user_id, RUNS, run_id)):
        execute(ctx, user_id, begun.value)
        return run_id
    # The plan as the person saw it, before anything that their text discloses is cleared from it.
    seen = ctx.store.get(user_id, PLANS, plan_id)
    with heard(ctx, user_id, request.text) as (referral, disclosed):
        before = (seen or stored_plan(ctx, user_id, plan_id)).value
        draft = draft_of(ctx, user_id, stored_plan(ctx, user_id, plan_id).value)
        if unsafe := cleared(draft) is not draft:
            make_plans_safe(ctx, user_id, [plan_id])
        touched = unsafe or disclosed.stated
        plan = stored_plan(ctx, user_id, plan_id).value if touched else before
        run = RunRecord(
            id=run_id,
            kind="action",
            step=first_step(request.action_context, request.text),
            plan_id=plan_id,
            edit=Edit(
                context=request.action_context,
                text=request.text,
                expected_version=None if touched else request.expected_version,
                disclosed=disclosed.stated,
                instruction=instruction,
            ),
            changes=changes_between(before, plan) if touched else (),
            message=disclosed.message,
            created_at=now,
            updated_at=now,
        ).referred(referral)
        if referral and referral.urgent:
            start_run(ctx, user_id, run.ended("succeeded"), rate_limited=False)
        else:
            check_version(before, request.expected_version)
            check_ids(draft, request.action_context)
            limited = not disclosed.is_new
            if run.step == "coach" and request.action_context.type != "refit":
                work = partial(take_directly, ctx, user_id, run, choose, rate_limited=limited)
                try:
                    retrying(ctx, partial(store.in_one_commit, user_id, work))
                except TooLargeError:
                    raise InvalidError(TOO_LARGE.code, TOO_LARGE.detail) from None
                execute(ctx, user_id, stored_run(ctx, user_id, run_id).value)  # if it is not done
            else:
                start_run(ctx, user_id, run, rate_limited=limited)
    return run_id


@contextmanager
def heard(ctx: Context, user_id: str, text: str) -> Iterator[tuple[Referral | None, Disclosed]]:
    """Screens a text and stores what it discloses. An error in the block then tells of both."""
    person = ctx.store.get(user_id, PEOPLE) if text else None
    screening = (
        screened(text, person.value.profile.health if person else ()) if text else Screening()
    )
    referral, disclosed = screening.referral, Disclosed()
    try:
        # An urgent referral does not wait for emptied slots to be refilled.
        urgent = referral is not None and referral.urgent
        disclosed = note_disclosures(ctx.for_request(0) if urgent else ctx, user_id, text)
        if screening.aside:
            message = " ".join(filter(None, (screening.aside, disclosed.message)))
            disclosed = replace(disclosed, message=message)
        yield referral, disclosed
    except PlatewiseError as error:
        said = (referral.text if referral else None, disclosed.message, error.detail)
        error.detail = " ".join(filter(None, said))
        raise


def first_step(context: ActionContext, text: str) -> Step:
    """A choice has nothing to review, though the reason for a chosen recipe may be remembered."""
    return "coach" if context.is_choice and not (text and context.recipe_id) else "review"


def check_ids(draft: Draft, context: ActionContext) -> None:
    day = None if context.plan_day_id is None else draft.day_of(context.plan_day_id)
    if context.plan_meal_id is not None and day not in (
        None,
        draft.place_of(context.plan_meal_id)[0],
    ):
        raise InvalidError("invalid_field", "planMealId is not a meal of planDayId.")
    for meal_id in context.also_meal_ids:
        draft.place_of(meal_id)
    if context.recipe_id is not None:
        dish_with_id(draft.catalogue, context.recipe_id)


def list_candidates(
    ctx: Context, user_id: str, plan_id: str, meal_id: str, paging: CandidateQuery
) -> Listing[Candidate]:
    gate, plan = gated_plan(ctx, user_id, plan_id)
    draft = gate.draft(plan)
    place, cursor = draft.place_of(meal_id), paging.cursor or "0"
    if not (cursor.isascii() and cursor.isdigit() and len(cursor) < 7):
        raise InvalidError("invalid_field", "cursor: use the nextCursor of an earlier page.")
    end = int(cursor) + paging.limit
    dishes = draft.catalogue.dishes.values()
    among = [d for d in dishes if mentions(paging.q, d.search_texts)] if paging.q.strip() else None
    found = list(islice(alternatives(draft, place, among), int(cursor), end + 1))
    more = len(found) > paging.limit
    return Listing(items=found[: paging.limit], next_cursor=str(end) if more else None)
