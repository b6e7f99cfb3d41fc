"""Start the plan workflow from a command, wait a little for it, and say how it went."""

from dataclasses import replace

from platewise.domain.coaching import Focus
from platewise.domain.errors import InvalidError, UnavailableError
from platewise.domain.meals.edits.actions import ActionContext, ActionRequest
from platewise.domain.meals.instructions import ReviewInstruction
from platewise.domain.meals.plan import Plan
from platewise.domain.people.profile import Profile
from platewise.domain.runs import CANCEL, RETRY, Run
from platewise.services.chat.change_parts import Part, PlanEdited
from platewise.services.chat.command import Result
from platewise.services.chat.session import Session
from platewise.services.chat.wording import for_a_person
from platewise.services.context import Context
from platewise.services.runs.actions import start_action
from platewise.services.runs.lifecycle import RUNS, Outcome, await_run

WAIT_SECONDS = 5.0
NEXT_WEEK = "Plan next week"


def outcome_text(outcome: Outcome, profile: Profile) -> str:
    run, plan = outcome.run, outcome.plan
    if run.status == "running":
        return " ".join(filter(None, (run.message, "I'm still working on it: ask me in a moment.")))
    if run.question:
        return "\n".join(filter(None, (run.message, question_text(run))))
    if run.kind != "generate" or plan is None:
        return run.message or "Done."
    targets = f", at about {plan.targets.kcal:,} kcal and {plan.targets.protein} g of protein a day"
    made = f"Your week from {plan.first_planned_date:%A %-d %B} is planned"
    lines = [f"{made}{'' if profile.hides_numbers else targets}. The main meals are:"]
    for day in plan.days:
        if day.meals:
            main = max(day.meals, key=lambda m: (m.meal_slot == "dinner", m.totals.kcal))
            lines.append(f"- {day.date:%A}: {main.name}")
    return "\n".join([*lines, *(for_a_person(note.text) for note in plan.notes[:2])])


def question_text(run: Run) -> str:
    """A workflow's question has its choices numbered."""
    assert run.question
    numbered = [
        f"{number}. {option.label}"
        for number, option in enumerate(run.question.options, 1)
        if run.kind != "chat" and option.id not in (RETRY.id, CANCEL.id)
    ]
    return "\n".join((run.question.text, *numbered))


def focus_of(run: Run) -> Focus | None:
    """The meal that a run was aimed at."""
    aimed = run.review_instruction and run.review_instruction.target_ids.plan_meal_id
    changes = [c for c in run.changes if c.meal_id == aimed or len(run.changes) == 1]
    return Focus(date=changes[0].date, slot=changes[0].meal_slot) if changes else None


def keyed(session: Session, number: int = 0) -> Context:
    """A run that failed changed nothing, so the next attempt may start another."""
    ctx, key = session.ctx, session.key(number) if number else session.ctx.id_for_request()
    while session.attempt > 1 and (earlier := ctx.store.get(session.user_id, RUNS, key)):
        if earlier.value.status != "failed":
            break
        key += "0"
    return replace(ctx, request_id=key)


def awaited(session: Session, run_id: str, part: Part, focus: Focus) -> Result:
    """`part` is what the run changes, unless it ends with nothing done."""
    outcome = await_run(session.ctx, session.user_id, run_id, WAIT_SECONDS)
    run = outcome.run
    if run.error and run.status == "failed":
        kind = UnavailableError if run.error.cause == "fault" else InvalidError
        raise kind(run.error.code, run.message or run.error.detail)
    moved_on = outcome.plan and isinstance(part, PlanEdited) and outcome.plan.version > part.version
    if run.changes or moved_on or run.kind == "generate" or not run.finished:
        session.parts.append(part)
    return Result(outcome_text(outcome, session.profile), focus_of(run) or focus, (), run=run)


def act(
    session: Session,
    plan: Plan,
    context: ActionContext,
    instruction: ReviewInstruction | None = None,
    focus: Focus | None = None,
) -> Result:
    # Not validated, since an instruction stands in for the reason that a route would need.
    request = ActionRequest.model_construct(action_context=context)
    ctx = keyed(session, len(session.parts))
    run_id = start_action(ctx, session.user_id, plan.id, request, instruction)
    part = PlanEdited(plan_id=plan.id, version=plan.version)
    return awaited(session, run_id, part, focus or Focus())
