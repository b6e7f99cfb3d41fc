"""The Coach step: proposes a new week, or a change to one."""

import datetime as dt
from collections.abc import Sequence
from dataclasses import replace

from platewise.agents.coach import BUILTIN, coach_week
from platewise.domain.meals.assembly import (
    Choice,
    Gaps,
    Place,
    assemble,
    blank_plan,
    gaps_of,
    reserved_in,
)
from platewise.domain.meals.edits.changes import changes_between
from platewise.domain.meals.edits.clearing import cleared
from platewise.domain.meals.edits.draft import Draft, UnmetWishError
from platewise.domain.meals.edits.following import follow
from platewise.domain.meals.edits.pools import Doubt
from platewise.domain.meals.edits.refitting import refilled, refitted
from platewise.domain.meals.edits.summary import summary
from platewise.domain.meals.edits.swaps import Planner, request_from
from platewise.domain.meals.misfit import weeks_targets
from platewise.domain.meals.new_week import Alternative, new_week
from platewise.domain.meals.past import Past
from platewise.domain.meals.plan import Plan
from platewise.domain.meals.planner.request import Request
from platewise.domain.meals.routine import aiming_at, entry_at
from platewise.domain.people.schedule import DAYS_A_WEEK
from platewise.domain.runs import ACCEPT, CANCEL, RETRY, Option, RunRecord
from platewise.services.context import Context
from platewise.services.meals.gate import Gate
from platewise.services.meals.plans import active_plan_on
from platewise.services.meals.swapped_out import shunned
from platewise.services.runs.workflow.editing import (
    WorkingPlan,
    apply_choice,
    load_working_plan,
    proposing,
)
from platewise.services.runs.workflow.steps import (
    TAKE_SUGGESTION,
    StepOutcome,
    asking,
    metered,
    model_of,
)

_PLAN_AGAIN = Option(id=RETRY.id, label="Plan again, with my profile as it is now")


class _Coach:
    """The model has the first try. If that will not do, the built-in planner has the others."""

    def __init__(self, ctx: Context, user_id: str, run: RunRecord) -> None:
        self._ctx, self._run = ctx, run
        self._model = model_of(ctx, user_id, run)
        self._engines: list[tuple[set[tuple[Place, str]], str]] = []
        self._fallback: str | None = None

    def planner(self, seed: int) -> Planner:
        return Planner(self._plan, self._ctx.limits.max_steps, seed)

    def _plan(self, request: Request) -> Sequence[Choice]:
        model = None if self._engines else self._model
        coached = coach_week(request, model, self._ctx.deadline, self._run.review_instruction)
        self._engines.append(({(c.place, c.dish.key) for c in coached.choices}, coached.planned_by))
        self._fallback = self._fallback or coached.fallback
        return coached.choices

    def credited(self, draft: Draft | None) -> RunRecord:
        """The run, with the engine whose dishes are in `draft` and what the model cost."""
        dishes = {(c.place, c.dish.key) for c in draft.choices.values()} if draft else None
        engine = next((name for made, name in self._engines if made == dishes), BUILTIN)
        fallback = self._fallback
        if draft and self._engines and self._engines[0][1] != engine:
            fallback = "The model's picks did not pass the checks, so the built-in planner chose."
        return metered(self._run, self._model, fallback).but(planned_by=engine)


def coach(ctx: Context, user_id: str, run: RunRecord) -> StepOutcome:
    if run.generation and not run.edit:
        return _generate(ctx, user_id, run)
    working, agent = load_working_plan(ctx, user_id, run), _Coach(ctx, user_id, run)
    planner = agent.planner(working.draft.plan.seed + 100 * working.draft.plan.version)
    if run.edit and run.edit.of_suggestion:  # an allergy may have emptied slots since it was made
        working = replace(working, draft=refilled(working.draft, planner, None))
    try:
        if run.edit and run.edit.context.type == "refit":
            fitted = refitted(working.draft, planner, working.person.value.targets())
            week = f"The week from {fitted.plan.week_start_date:%-d %B}"
            message = f"{week} is refitted. {summary(working.draft, fitted)}".strip()
            return proposing(ctx, run.but(planned_by=BUILTIN), working, fitted, message)
        if run.edit and run.edit.context.is_choice:
            return apply_choice(ctx, user_id, run, working)
        if run.edit and run.review_instruction:
            sparing = run.edit.context.type == "freeform"
            edited = follow(working.draft, run.review_instruction, planner, sparing=sparing)
            run = agent.credited(edited.draft)
            return _proposed(ctx, run, working, edited.draft, edited.message, edited.doubt)
        return _refill(ctx, run, working, planner)
    except UnmetWishError as unmet:
        run = agent.credited(None).but(planned_by=None)
        if run.edit and run.edit.of_suggestion:
            return StepOutcome(
                asking(ctx, run, "plan_failure", unmet.detail, [TAKE_SUGGESTION, CANCEL])
            )
        return StepOutcome(run.ended("succeeded", unmet.detail))


def _refill(ctx: Context, run: RunRecord, working: WorkingPlan, planner: Planner) -> StepOutcome:
    filled = refilled(working.draft, planner, working.person.value.assessment().targets)
    if working.stored and not changes_between(working.stored.value, filled.plan):
        raise UnmetWishError("No empty slot could be filled.")
    message = summary(working.draft, filled)
    return proposing(ctx, run.but(planned_by=BUILTIN), working, filled, message)


def _generate(ctx: Context, user_id: str, run: RunRecord) -> StepOutcome:
    assert run.generation is not None
    start, seed = run.generation.week_start_date, run.generation.seed
    gate, agent = Gate.of(ctx, user_id), _Coach(ctx, user_id, run)
    person, first = gate.person, max(run.generation.planned_from or start, start)
    profile, targets = run.overrides.on(person.value.profile), person.value.targets()
    active, slots = active_plan_on(ctx, user_id, first), profile.slots_in_order
    plan = blank_plan(run.id, user_id, start, targets, slots, seed)
    if active and active.week_start_date == start:
        plan = plan.but(wishes=active.wishes, guests=active.guests)
    wishes = plan.wishes.but(
        budget=run.overrides.weekly_budget or plan.wishes.budget,
        ordinary_protein=run.overrides.ordinary_protein or plan.wishes.ordinary_protein,
    )
    plan = plan.but(wishes=wishes, usual_slots=person.value.profile.meal_slots)
    plan = aiming_at(plan, profile, weeks_targets(plan, profile, targets))
    first_day = (first - start).days
    # Empty, but with its days, so that what is at home is worked out for the right one.
    gaps: Gaps = {(day, slot): "skipped" for day in range(first_day, DAYS_A_WEEK) for slot in slots}
    blank = gate.draft(assemble(plan, (), gaps), profile, Past())
    # A week that is planned whole is as if begun on its first day.
    over = gate.past_of(plan).over if run.generation.planned_from else frozenset()
    request = request_from(replace(blank, past=Past(over=over)), seed)
    request = replace(
        request,
        lean=replace(request.lean, bonus=shunned(ctx, user_id, start, profile)),
        first_day=first_day,
        last_dinners=_dinners(active_plan_on(ctx, user_id, start - dt.timedelta(days=1))),
        current=_locked(active, blank),
        reserved=_meals_out(active, plan),
    )
    week = new_week(blank, request, agent.planner(seed), as_is=run.overrides.as_is)
    run = agent.credited(week.draft)
    return _proposed(
        ctx, run, WorkingPlan(blank, person), week.draft, None, week.doubt, week.alternatives
    )


def _proposed(
    ctx: Context,
    run: RunRecord,
    working: WorkingPlan,
    draft: Draft,
    message: str | None,
    doubt: Doubt | None,
    alternatives: Sequence[Alternative] = (),
) -> StepOutcome:
    """On to Persist or, with a doubt, to the person first."""
    draft = replace(draft, plan=draft.plan.but(planned_by=run.planned_by))
    progress = proposing(ctx, run, working, draft, message)
    if doubt is None:
        return progress
    options = [
        Option(id=ACCEPT, label=doubt.relaxation),
        *(Option(id=other.id, label=other.label) for other in alternatives),
        _PLAN_AGAIN,
        CANCEL,
    ]
    overrides = {other.id: other.overrides for other in alternatives}
    if run.edit:  # the answer may come after other changes, and is then applied to the newest
        run = run.but(edit=run.edit.but(expected_version=None))
    asked = asking(ctx, run, "plan_failure", doubt.problem, options, overrides)
    return replace(progress, run=asked)


def _dinners(plan: Plan | None) -> frozenset[str]:
    meals = plan.meals() if plan else ()
    return frozenset(meal.recipe_id for _, meal in meals if meal.meal_slot == "dinner")


def _meals_out(active: Plan | None, plan: Plan) -> dict[Place, float]:
    """Those that were arranged for this very week, which a new plan of it keeps."""
    if active is None or active.week_start_date != plan.week_start_date:
        return {}
    out = reserved_in(gaps_of(active))
    return {at: kcal for at, kcal in out.items() if not entry_at(active.routine, active, at)}


def _locked(active: Plan | None, blank: Draft) -> list[Choice]:
    """The locked meals of the week's active plan that the person may still eat."""
    if active is None or active.week_start_date != blank.plan.week_start_date:
        return []
    safe = cleared(replace(blank, plan=active))
    return [replace(choice, cooked_at=None) for choice in safe.choices.values() if choice.locked]
