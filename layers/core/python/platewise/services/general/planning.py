"""Tools that make and change plans, through the same workflow as the routes."""

import datetime as dt
import re
from dataclasses import replace

from platewise.agents.general.tools import Result
from platewise.domain.coaching import Call, Focus, Offer
from platewise.domain.errors import InvalidError, UnavailableError
from platewise.domain.meals.edits.actions import ActionContext, ActionRequest
from platewise.domain.meals.plan import Plan, meal_id
from platewise.domain.people.profile import Profile
from platewise.domain.people.schedule import week_start
from platewise.domain.runs import CANCEL, RETRY, Run
from platewise.language.food.feedback import Where, read_feedback
from platewise.language.food.names import dishes_named, foods_in
from platewise.language.requests import cues
from platewise.language.requests.absences import as_skip
from platewise.language.text.normaliser import PRONOUN
from platewise.language.values.exchanges import Side, read_exchange
from platewise.services.context import Context
from platewise.services.general.desk import Desk
from platewise.services.runs.actions import start_action
from platewise.services.runs.generation import PlanRequest, start_generation
from platewise.services.runs.lifecycle import RUNS, Outcome, await_run

WAIT_SECONDS = 5.0
_A_DISH = re.compile(
    r"\b(?:swap|change|replace|skip|lock|unlock) the (?!day)\w+(?: (?!(?:for|with|to)\b)\w+){0,4}$"
)
_ANEW = re.compile(r"\b(?:new|fresh|another|different|again|regenerate|re ?plan|redo)\b")


def outcome_text(outcome: Outcome, profile: Profile) -> str:
    run, plan = outcome.run, outcome.plan
    if run.status == "running":
        return " ".join(filter(None, (run.message, "I'm still working on it: ask me in a moment.")))
    if run.question:
        choices = [o for o in run.question.options if o.id not in (RETRY.id, CANCEL.id)]
        numbered = [f"{run.question.options.index(o) + 1}. {o.label}" for o in choices]
        return "\n".join(filter(None, (run.message, run.question.text, *numbered)))
    if run.kind != "generate" or plan is None:
        return run.message or "Done."
    targets = f", at about {plan.targets.kcal:,} kcal and {plan.targets.protein} g of protein a day"
    made = f"Your week from {plan.week_start_date:%A %-d %B} is planned"
    lines = [f"{made}{'' if profile.hides_numbers else targets}. The main meals are:"]
    for day in plan.days:
        if main := max(
            day.meals, key=lambda m: (m.meal_slot == "dinner", m.totals.kcal), default=None
        ):
            lines.append(f"- {day.date:%A}: {main.name}")
    return "\n".join([*lines, *(note.text for note in plan.notes[:2])])


def _keyed(desk: Desk) -> Context:
    """A run that failed changed nothing, so the next attempt may start another."""
    ctx, key = desk.ctx, desk.ctx.id_for_request()
    while desk.step.attempts > 1 and (earlier := ctx.store.get(desk.user_id, RUNS, key)):
        if earlier.value.status != "failed":
            break
        key += "0"
    return replace(ctx, request_id=key)


def _awaited(desk: Desk, run_id: str, focus: Focus, *quick_replies: str) -> Result:
    outcome = await_run(desk.ctx, desk.user_id, run_id, WAIT_SECONDS)
    run = outcome.run
    if run.error and run.status == "failed":
        kind = UnavailableError if run.error.cause == "fault" else InvalidError
        raise kind(run.error.code, run.message or run.error.detail)
    text = outcome_text(outcome, desk.profile)
    return Result(text, focus_of(run) or focus, (), run=run, quick_replies=quick_replies)


def focus_of(run: Run) -> Focus | None:
    """The meal that a run was aimed at."""
    aimed = run.review_instruction and run.review_instruction.target_ids.plan_meal_id
    changes = [c for c in run.changes if c.meal_id == aimed or len(run.changes) == 1]
    return Focus(date=changes[0].date, slot=changes[0].meal_slot) if changes else None


def make_plan(desk: Desk) -> Result:
    when, starts_on = desk.when, desk.profile.week_starts_on
    date = desk.step.about and desk.step.about.date
    date = date or when.date or (desk.week_meant() if when.span == "next_week" else desk.today)
    start = (
        date if when.date and re.search(r"start|from", desk.said) else week_start(date, starts_on)
    )
    existing = desk.plan_on(date)
    if existing is None or (existing.week_start_date != start and when.date):
        run_id = start_generation(_keyed(desk), desk.user_id, PlanRequest(week_start_date=start))
        return _awaited(desk, run_id, Focus(date=max(start, desk.today)), "What do I need to buy?")
    if desk.step.about:
        return Result("That week is planned.", wrote=False)
    if _ANEW.search(desk.said):
        return _act(desk, existing, ActionContext(type="swap_week"), None, Focus())
    again = Call(tool="make_plan", text=f"a new plan for {date}", key=desk.key(0))
    text = f"The week from {existing.week_start_date:%A %-d %B} is already planned. "
    return Result(
        text + "Shall I plan it again? Locked meals would stay.",
        offers=(Offer(label="Plan it again", call=again, on_yes=True),),
        quick_replies=("Yes", "No"),
        wrote=False,
    )


def _act(desk: Desk, plan: Plan, context: ActionContext, text: str | None, focus: Focus) -> Result:
    request = ActionRequest(action_context=context, reason_text=text)
    run_id = start_action(_keyed(desk), desk.user_id, plan.id, request)
    return _awaited(desk, run_id, focus, *(["Undo"] if context.type != "undo" else []))


def change_plan(desk: Desk) -> Result:
    about, said = desk.step.about, desk.said
    if about and about.recipe_id and about.date and about.slot:
        return _choose(desk, about.date, about.but(recipe_id=None), about.recipe_id)
    if cues.UNDO.occurs(said):
        request = ActionRequest(action_context=ActionContext(type="undo"))
        plan_id = desk.memory.edited_plan_id or desk.needed_plan(desk.week_meant()).id
        return _awaited(
            desk, start_action(_keyed(desk), desk.user_id, plan_id, request), desk.focus
        )
    if sides := read_exchange(desk.text):
        return _exchange(desk, sides[0])
    date, slot = desk.place_meant()
    text, where = _as_understood(desk)
    placed = desk.when.dates or desk.when.slots
    wide = where.whole_week or len(desk.when.dates) > 1 or len(desk.when.slots) > 1
    # "Swap the curry" names its own meal, whatever was talked of last.
    names_a_dish = _A_DISH.search(said)
    loose = not placed and not PRONOUN.occurs(said)
    if wide or (loose and names_a_dish and not cues.PLACE.occurs(said)):
        plan = desk.needed_plan(next(iter(desk.dates_meant()), desk.week_meant()))
        return _act(desk, plan, ActionContext(type="freeform"), text, Focus())
    if re.search(r"\b(?:whole|entire|the) day\b", said):
        slot = None
    plan, focus = desk.needed_plan(date or desk.week_meant()), Focus(date=date, slot=slot)
    context = _aimed_at(plan, focus)
    if date and context.plan_meal_id and (recipe_id := _recipe_wanted(desk)):
        return _choose(desk, date, focus, recipe_id)
    return _act(desk, plan, context, text, focus)


def _aimed_at(plan: Plan, focus: Focus) -> ActionContext:
    date, slot = focus.date, focus.slot
    day = next((day for day in plan.days if day.date == date), None)
    meal = meal_id(date, slot) if date and slot in plan.meal_slots and slot else None
    return ActionContext(type="freeform", plan_day_id=day and day.id, plan_meal_id=meal)


def _exchange(desk: Desk, first: Side) -> Result:
    """The Review agent finds both sides. Only "it" has to come from the conversation."""
    focus = Focus() if first.day or first.slot else desk.focus
    if not (first.day or first.slot or focus.date):
        ask = 'Which meal should move? Name both, as in "swap Monday and Tuesday dinner".'
        return Result(ask, wrote=False)
    plan = desk.needed_plan(focus.date or next(iter(desk.dates_meant()), desk.week_meant()))
    return _act(desk, plan, _aimed_at(plan, focus), desk.text, focus)


def _as_understood(desk: Desk) -> tuple[str, Where]:
    """The person's own words, unless the Review agent can only follow them once they are mended."""
    mended = re.sub(r"^(?:keep|pin)\b", "lock", desk.said)
    wordings = filter(None, (as_skip(desk.said), desk.text, mended))
    readings = ((t, read_feedback(t, desk.catalogue.terms)) for t in wordings)
    understood = ((text, found.where) for text, found in readings if found.understood)
    return next(understood, (desk.text, Where(whole_week=desk.when.span is not None)))


def _recipe_wanted(desk: Desk) -> str | None:
    """The recipe of "swap dinner for gallo pinto". A bare food is a wish, not a recipe."""
    found = re.search(r"^(?:swap|change|switch|replace) .*?\b(?:for|to|with) (.+)", desk.said)
    if not found or " ".join(foods_in(found[1], desk.catalogue)[:1]) == found[1]:
        return None
    names = ((dish.id, dish.name) for dish in desk.catalogue.dishes.values())
    return next(iter(dishes_named(found[1], names, whole=True)), None)


def _choose(desk: Desk, date: dt.date, focus: Focus, recipe_id: str) -> Result:
    assert focus.slot
    meal = meal_id(date, focus.slot)
    context = ActionContext(type="swap_meal", plan_meal_id=meal, recipe_id=recipe_id)
    return _act(desk, desk.needed_plan(date), context, None, focus)
