"""A question belongs to a week, and a week is never asked the same thing twice."""

import datetime as dt

from platewise.domain.runs import RunRecord
from platewise.ports.store import Delete, Put, Write
from platewise.services.context import Context
from platewise.services.meals.gate import safe_plan
from platewise.services.records import each
from platewise.services.runs.lifecycle import OPEN_QUESTIONS, RUNS, OpenQuestion, saving
from platewise.services.runs.workflow.steps import StepOutcome

_OVERTAKEN = "A later request for the same week has taken its place."


def open_question(ctx: Context, user_id: str, run: RunRecord, *, token: str) -> StepOutcome:
    assert run.pause is not None
    assert run.question is not None
    assert run.question.expires_at is not None
    if run.generation:
        week = run.generation.week_start_date
    else:
        week = safe_plan(ctx, user_id, str(run.plan_id)).week_start_date
    named = f"Week of {week:%-d %B}. "
    question = run.question.but(
        week_start_date=week, text=named + run.question.text.removeprefix(named)
    )
    run = run.but(status="waiting", question=question, pause=run.pause.but(token=token))
    entry = OpenQuestion(
        run_id=run.id, of_a_new_week=bool(run.generation), expires_at=question.expires_at
    )
    return StepOutcome(
        run, [Put(OPEN_QUESTIONS, f"{week}#{run.id}", entry), *overtaking(ctx, user_id, run, week)]
    )


def overtaking(ctx: Context, user_id: str, run: RunRecord, week: dt.date) -> list[Write]:
    """Ends the week's other runs that wait on the same thing: a new week, or the same change."""
    writes: list[Write] = []
    for entry in each(ctx, user_id, OPEN_QUESTIONS, str(week), str(week)):
        stored = ctx.store.get(user_id, RUNS, entry.value.run_id)
        if stored is None or stored.key == run.id:
            continue
        other = stored.value
        waits = other.status == "waiting"
        if waits and _asks_for(other) == _asks_for(run):
            writes.append(saving(ctx, stored, other.ended("cancelled", _OVERTAKEN)))
        elif not other.finished:
            continue
        writes.append(Delete(OPEN_QUESTIONS, entry.key))
    return writes


def _asks_for(run: RunRecord) -> object:
    if run.generation or run.edit is None:
        return run.kind
    budget = run.review_instruction and run.review_instruction.params.budget
    return (
        "budget" if budget else (run.plan_id, run.edit.context, run.edit.text, run.edit.instruction)
    )
