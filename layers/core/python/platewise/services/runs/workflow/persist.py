"""The Persist step: verifies the Coach's proposal and stores it in one transaction."""

from dataclasses import replace

from platewise.domain.errors import ConflictError
from platewise.domain.limits import PERSIST_CONFLICTS
from platewise.domain.meals.edits.changes import changes_between, rebased
from platewise.domain.meals.past import Past
from platewise.domain.meals.plan import Plan
from platewise.domain.runs import RunRecord
from platewise.ports.store import Check, Delete, Write
from platewise.services.context import Context
from platewise.services.food.catalogue import SHELF
from platewise.services.meals.gate import Gate
from platewise.services.meals.stored_plans import PLANS
from platewise.services.meals.versions import PROPOSALS, check_version, first_version, next_version
from platewise.services.meals.weeks import guarding, rivals_of, week_writes
from platewise.services.people.profiles import PEOPLE
from platewise.services.runs.mail import mailing
from platewise.services.runs.workflow.questions import overtaking
from platewise.services.runs.workflow.steps import StepOutcome


def persist(ctx: Context, user_id: str, run: RunRecord, *, as_draft: bool = False) -> StepOutcome:
    gate, proposed = Gate.of(ctx, user_id), ctx.store.get(user_id, PROPOSALS, run.id)
    person = gate.person
    if proposed is None:
        return _back_to_coach(run)
    proposal, profile = proposed.value, person.value.profile
    # A draft kept for an absent person need only be safe; anything else is made again.
    if proposal.profile_revision != person.revision and not as_draft:
        return _back_to_coach(run)
    before = ctx.store.get(user_id, PLANS, proposal.plan.id)
    # Of a new week nothing has been eaten, so all of it is verified.
    draft = gate.draft(proposal.plan, past=gate.past_of(before.value) if before else Past())
    draft = replace(draft, plan=proposal.plan)
    if before is None:
        writes = _new_plan(ctx, user_id, draft.verified().plan, as_draft)
        writes += overtaking(ctx, user_id, run, draft.plan.week_start_date)
        if run.scheduled_at and profile.email_plans and not as_draft:
            writes.append(mailing(ctx, proposal.plan.id))
    else:
        check_version(before.value, run.edit.expected_version if run.edit else None)
        changed = {change.meal_id for change in proposal.changes}
        if changed & draft.past.eaten.keys() - set(
            proposal.eaten
        ):  # logged since, or a day gone by
            return _back_to_coach(run)
        if before.revision == proposal.plan_revision:
            draft.verified()
        else:
            merged = rebased(proposal.changes, proposal.plan, before.value, profile.max_repeats)
            if proposal.undoes or not merged or (draft := replace(draft, plan=merged)).violations():
                return _back_to_coach(run)
        # A refill belongs to the clearing before it, and is not undone on its own.
        undoable = run.kind != "refill"
        writes = next_version(
            ctx, user_id, before, draft, undoes=proposal.undoes, undoable=undoable
        )
        run = run.but(changes=(*run.changes, *changes_between(before.value, draft.plan)))
    # These catch an allergy added, an own recipe changed or an account deleted since the reads.
    writes += [Check(PEOPLE, "", person.revision), Check(SHELF, "", gate.library.revision)]
    writes.append(Delete(PROPOSALS, run.id))
    run = run.but(plan_id=proposal.plan.id, applied=True).saying(proposal.message)
    return StepOutcome(run.at("shopping_list"), writes)


def _new_plan(ctx: Context, user_id: str, plan: Plan, as_draft: bool) -> list[Write]:
    guard = guarding(ctx, user_id)
    plan = plan.but(status="draft" if as_draft or rivals_of(ctx, user_id, plan) else "active")
    return [guard, *week_writes(ctx, user_id, plan, is_new=True), *first_version(plan)]


def _back_to_coach(run: RunRecord) -> StepOutcome:
    if run.conflicts >= PERSIST_CONFLICTS:
        raise ConflictError(
            "plan_changed", "Your plan or profile kept changing meanwhile. Please try again."
        )
    return StepOutcome(run.but(conflicts=run.conflicts + 1).at("coach"))
