"""What the steps share when they change a plan. Nothing here needs the planner or a model."""

from dataclasses import dataclass, replace

from platewise.domain.errors import ConflictError
from platewise.domain.meals.edits.changes import changes_between
from platewise.domain.meals.edits.clearing import cleared
from platewise.domain.meals.edits.direct import chosen, restored
from platewise.domain.meals.edits.draft import Draft
from platewise.domain.meals.edits.exchange import exchange_text, exchanged
from platewise.domain.meals.edits.occasions import eaten_out, places_of, with_guests
from platewise.domain.meals.edits.rest_of_day import refit_text, rest_refitted
from platewise.domain.meals.edits.standing import lifted, wishes_changed
from platewise.domain.meals.edits.summary import summary, undone
from platewise.domain.meals.past import Past
from platewise.domain.meals.plan import Plan
from platewise.domain.runs import RunRecord
from platewise.ports.store import Put, Stored, revision_of
from platewise.services.context import Context
from platewise.services.meals.gate import Gate, noted
from platewise.services.meals.stored_plans import stored_plan
from platewise.services.meals.versions import (
    PROPOSALS,
    Proposal,
    check_version,
    history_of,
    version_to_restore,
)
from platewise.services.people.profiles import Person
from platewise.services.runs.workflow.steps import StepOutcome


@dataclass(frozen=True)
class WorkingPlan:
    """The plan that a run works on, and the records that it was read from."""

    draft: Draft
    person: Stored[Person]
    stored: Stored[Plan] | None = None  # None for a new week


def load_working_plan(ctx: Context, user_id: str, run: RunRecord) -> WorkingPlan:
    """The stored plan or the run's own suggestion, less anything that has become unsafe."""
    gate = Gate.of(ctx, user_id)
    person = gate.person
    stored = stored_plan(ctx, user_id, run.plan_id) if run.plan_id else None
    plan = stored.value if stored else None
    if plan and run.edit:
        check_version(plan, run.edit.expected_version)
    if run.edit and run.edit.of_suggestion:
        proposal = ctx.store.get(user_id, PROPOSALS, run.id)
        if proposal and proposal.value.plan_revision == revision_of(stored):
            plan = proposal.value.plan
    if plan is None:
        raise ConflictError("suggestion_gone", "The suggested week is gone. Please plan it again.")
    past = gate.past_of(stored.value) if stored else Past()
    draft = gate.draft(plan, run.overrides.on(person.value.profile), past)
    turned_down = history_of(ctx, user_id, plan.id).turned_down
    return WorkingPlan(cleared(replace(draft, turned_down=turned_down)), person, stored)


def proposing(
    ctx: Context,
    run: RunRecord,
    working: WorkingPlan,
    draft: Draft,
    message: str | None,
    *,
    undoes: bool = False,
) -> StepOutcome:
    """Hands a plan to Persist, with notes against the person's own preferences."""
    proposal = Proposal(
        plan=noted(replace(draft, profile=working.person.value.profile)),
        plan_revision=revision_of(working.stored),
        profile_revision=working.person.revision,
        made_at=ctx.clock.now(),
        changes=changes_between(working.stored.value, draft.plan) if working.stored else (),
        message=message,
        undoes=undoes,
        eaten=tuple(working.draft.past.eaten),
    )
    return StepOutcome(run.at("persist"), [Put(PROPOSALS, run.id, proposal)])


def apply_choice(ctx: Context, user_id: str, run: RunRecord, working: WorkingPlan) -> StepOutcome:
    assert run.edit is not None
    context, draft = run.edit.context, working.draft
    if context.type == "undo":
        version = version_to_restore(ctx, user_id, draft.plan.id)
        named = history_of(ctx, user_id, draft.plan.id).named.get(version.version, ())
        earlier = restored(draft.naming(map(draft.place_of, named)), version)
        return proposing(ctx, run, working, earlier, undone(draft, earlier), undoes=True)
    if context.wish:
        edited = lifted(draft, context.wish)
        return proposing(ctx, run, working, edited, wishes_changed(draft, edited))
    if context.type == "exchange":
        edited = exchanged(draft, context)
        return proposing(ctx, run, working, edited, exchange_text(draft, edited, context))
    if context.type == "refit_day":
        edited = rest_refitted(draft)
        return proposing(ctx, run, working, edited, refit_text(draft, edited))
    if context.type in ("eat_out", "set_guests"):
        edited = (eaten_out if context.type == "eat_out" else with_guests)(draft, context)
        message = summary(draft, edited, places_of(draft, context))
        return proposing(ctx, run, working, edited, message)
    edited = chosen(draft, context)
    meal_ids = (context.plan_meal_id, *context.also_meal_ids)
    message = summary(draft, edited, [draft.place_of(meal_id) for meal_id in meal_ids])
    return proposing(ctx, run, working, edited, message)
