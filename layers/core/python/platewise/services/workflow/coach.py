"""The Coach step: proposes a week."""

import datetime as dt
from dataclasses import replace

from platewise.domain.errors import InvalidError
from platewise.domain.food.catalogue import Catalogue
from platewise.domain.meals.assembly import Choice, assemble, blank_plan, choices_of
from platewise.domain.meals.candidates import candidates, rules_for
from platewise.domain.meals.notes import notes_for
from platewise.domain.meals.plan import Plan
from platewise.domain.meals.planner.request import Request
from platewise.domain.meals.planner.search import plan_week
from platewise.domain.meals.verifier import violations
from platewise.domain.people.profile import Profile
from platewise.domain.runs import RunRecord
from platewise.ports.store import ABSENT, Put
from platewise.services.catalogue import catalogue_of
from platewise.services.context import Context
from platewise.services.pantry import pantry_of
from platewise.services.plans import active_plan_on
from platewise.services.profiles import person_of
from platewise.services.workflow.steps import PROPOSALS, Progress, Proposal


def coach(ctx: Context, user_id: str, run: RunRecord) -> Progress:
    assert run.generation is not None
    start, seed = run.generation.week_start_date, run.generation.seed
    person = person_of(ctx, user_id)
    profile, targets = person.value.profile, person.value.targets()
    catalogue, pantry = catalogue_of(ctx, user_id, profile), pantry_of(ctx, user_id)
    slots = profile.slots_in_order
    last_week = active_plan_on(ctx, user_id, start - dt.timedelta(days=1))
    request = Request(
        profile=profile,
        targets=targets,
        week_start=start,
        candidates=candidates(catalogue, rules_for(profile, catalogue), slots),
        seed=seed,
        pantry=pantry,
        last_dinners=_dinners(last_week),
        current=_locked(active_plan_on(ctx, user_id, start), start, profile, catalogue),
    )
    blank = blank_plan(run.id, user_id, start, targets, slots, seed)
    for attempt in range(ctx.limits.max_steps):
        plan = assemble(blank, plan_week(replace(request, seed=seed + attempt)))
        if not (faults := violations(plan, profile, catalogue)):
            break
    else:
        raise InvalidError("no_safe_plan", f"{faults[0].text} Add a meal to mealSlots.")
    proposal = Proposal(
        plan=plan.but(notes=notes_for(plan, profile, catalogue, pantry)),
        plan_revision=ABSENT,
        profile_revision=person.revision,
        made_at=ctx.clock.now(),
    )
    return Progress(run.but(step="persist"), [Put(PROPOSALS, run.id, proposal)])


def _dinners(plan: Plan | None) -> frozenset[str]:
    meals = plan.meals() if plan else ()
    return frozenset(meal.recipe_id for _, meal in meals if meal.meal_slot == "dinner")


def _locked(
    active: Plan | None, start: dt.date, profile: Profile, catalogue: Catalogue
) -> tuple[Choice, ...]:
    """The locked meals of the week's active plan that the person may still eat."""
    if active is None or active.week_start_date != start:
        return ()
    unsafe = {fault.meal_id for fault in violations(active, profile, catalogue)}
    return tuple(
        replace(choice, cooked_at=None)
        for choice, (_, meal) in zip(choices_of(active), active.meals(), strict=True)
        if meal.locked and meal.id not in unsafe and meal.meal_slot in profile.meal_slots
    )
