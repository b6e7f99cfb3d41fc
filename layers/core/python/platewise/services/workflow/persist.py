"""The Persist step: verifies the Coach's proposal and stores it in one transaction."""

from platewise.domain.errors import ConflictError
from platewise.domain.limits import PERSIST_CONFLICTS
from platewise.domain.meals.verifier import verify
from platewise.domain.runs import RunRecord
from platewise.ports.store import Check, Delete, Put, Write, revision_of
from platewise.services.catalogue import catalogue_of
from platewise.services.context import Context
from platewise.services.plans import PLANS, WEEKS, Week
from platewise.services.profiles import PEOPLE, person_of
from platewise.services.workflow.steps import PROPOSALS, Progress


def persist(ctx: Context, user_id: str, run: RunRecord) -> Progress:
    person, proposed = person_of(ctx, user_id), ctx.store.get(user_id, PROPOSALS, run.id)
    if proposed is None or proposed.value.profile_revision != person.revision:
        return _back_to_coach(run)
    plan = proposed.value.plan
    before = ctx.store.get(user_id, PLANS, plan.id)
    if revision_of(before) != proposed.value.plan_revision:
        return _back_to_coach(run)
    verify(plan, person.value.profile, catalogue_of(ctx, user_id))

    # The check on the profile catches an allergy added, or an account deleted, since it was read.
    writes: list[Write] = [Check(PEOPLE, "", person.revision), Delete(PROPOSALS, run.id)]
    if before is None:
        key = plan.week_start_date.isoformat()
        found = ctx.store.get(user_id, WEEKS, key)
        week = found.value if found else Week()
        week = Week(active_plan_id=week.active_plan_id or plan.id, plans_made=week.plans_made + 1)
        plan = plan.but(status="active" if week.active_plan_id == plan.id else "draft")
        writes.append(Put(WEEKS, key, week, revision_of(found)))
    writes.append(Put(PLANS, plan.id, plan, revision_of(before)))
    return Progress(run.but(step="shopping_list", plan_id=plan.id, applied=True), writes)


def _back_to_coach(run: RunRecord) -> Progress:
    if run.conflicts >= PERSIST_CONFLICTS:
        raise ConflictError(
            "plan_changed", "Your plan or profile kept changing meanwhile. Please try again."
        )
    return Progress(run.but(step="coach", conflicts=run.conflicts + 1))
