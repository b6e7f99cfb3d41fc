"""Onboarding by chat or by form, from registering to the first plan."""

import datetime as dt
from contextlib import suppress
from functools import partial
from typing import Any

from pydantic import Field
from pydantic.alias_generators import to_camel

from platewise.agents.restating import restate
from platewise.domain.errors import ConflictError, InvalidError
from platewise.domain.model import Model
from platewise.domain.people.access import AgentType, check_access, not_registered
from platewise.domain.people.allergies import understood_allergens
from platewise.domain.people.onboarding import (
    AGENT_OF,
    STATE_OF,
    TOTAL_STATES,
    Ask,
    Onboarding,
    checked_answers,
)
from platewise.domain.people.profile import Profile
from platewise.domain.people.targets import assess
from platewise.domain.runs import Referral, Run
from platewise.domain.text import listed
from platewise.domain.validation import validated
from platewise.language.safety import screen
from platewise.ports.store import ABSENT, Put, StaleWriteError, Stored
from platewise.services.chat import guidance as knowledge
from platewise.services.chat.onboarding.hearing import Heard
from platewise.services.chat.onboarding.interview import WELCOME, Interview, Turn, skipping_water
from platewise.services.chat.onboarding.noting import note
from platewise.services.chat.onboarding.questions import question_for, why_no_targets
from platewise.services.chat.onboarding.readback import label, shown
from platewise.services.chat.replies import OnboardingReply, Progress
from platewise.services.context import Context
from platewise.services.food.catalogue import catalogue_of
from platewise.services.people.model_allowance import model_for
from platewise.services.people.profiles import ONBOARDING, ProfileRequest, put_profile
from platewise.services.records import retrying
from platewise.services.runs.generation import PlanRequest, start_generation
from platewise.services.runs.lifecycle import await_run

_AWAY = dt.timedelta(hours=6)
_PLAN_WAIT_SECONDS = 15.0
_SAFETY_FIELDS: dict[Ask, str] = {"health": "health", "diet": "allergens"}
_PLAN_NEWS = {
    "succeeded": "Your first week of meals is ready, with its shopping list.",
    "running": "I'm planning your first week now.",
    "waiting": "I have one question before I can finish your first week.",
}


class OnboardingView(Model):
    progress: Progress
    answers: dict[str, Any]
    run: Run | None = None
    message: str | None = None
    referral: Referral | None = None


class Step(Model):
    step: int = Field(ge=1, le=TOTAL_STATES)
    data: dict[str, Any] = Field(default_factory=dict, description="Profile fields")
    confirm_removals: bool = False


def progress_of(state: Onboarding) -> Progress:
    question = question_for(state)
    fresh = not (state.answers or state.updated_at or state.completed_at)
    return Progress(
        current_state=state.current_state,
        total_states=TOTAL_STATES,
        completed_states=state.completed_states,
        is_complete=state.completed_at is not None,
        prompt=f"{WELCOME}\n{question.text}" if fresh else question.text,
        quick_replies=question.options,
    )


def register(ctx: Context, user_id: str) -> OnboardingView:
    with suppress(StaleWriteError):  # registered already
        first = Onboarding(started_at=ctx.clock.now())
        ctx.store.commit(user_id, Put(ONBOARDING, "", first, ABSENT))
    return get_onboarding(ctx, user_id)


def get_onboarding(ctx: Context, user_id: str) -> OnboardingView:
    return _view(_stored(ctx, user_id).value)


def converse(
    ctx: Context,
    user_id: str,
    stored: Stored[Onboarding],
    message: str,
    topic: str,
    agent: AgentType | None,
) -> OnboardingReply:
    """Takes a message as the answer to the question that was open in `stored`, and to no other."""
    before, model = stored.value, model_for(ctx, user_id)
    helper = partial(restate, model, ctx.deadline) if model else None
    interview = Interview(catalogue_of(ctx, user_id).terms, topic, helper)
    retried = ctx.request_id is not None and ctx.request_id == before.request_id
    turn = Turn(before) if retried else interview.reply(before, message)
    try:
        turn.state = _save(ctx, user_id, stored, turn.state)
    except StaleWriteError:
        turn = overhear(ctx, user_id, message)
    if before.updated_at and ctx.clock.now() - before.updated_at > _AWAY:
        turn.lines.insert(0, "Welcome back.")
    state, run, closing = _finished(ctx, user_id, turn.state)
    question = question_for(state)
    tools = ["save_answers"] * bool(turn.understood) + ["start_plan"] * bool(run)
    return OnboardingReply(
        response="\n".join(filter(None, (" ".join(turn.lines), closing or question.text))),
        agent_type=agent or turn.specialist or AGENT_OF[before.current_state],
        tools_used=tuple(tools),
        quick_replies=question.options,
        run=run,
        progress=progress_of(state),
        understood=_camel(shown(turn.understood, state.answers)),
    )


def overhear(ctx: Context, user_id: str, message: str, *, only_safety: bool = False) -> Turn:
    """Keeps what is plainly stated in a message that cannot count as an answer."""

    def attempt() -> Turn:
        stored = _stored(ctx, user_id)
        state = stored.value
        if state.completed_at:
            return Turn(state)
        turn = Interview(catalogue_of(ctx, user_id).terms).overhear(state, message)
        if only_safety:
            kept = {k: v for k, v in turn.understood.items() if k in _SAFETY_FIELDS.values() and v}
            noted = note(state, Heard(kept), None).state
            turn = Turn(noted.but(answered=state.answered), understood=kept)
        if turn.state != state:
            turn.state = _save(ctx, user_id, stored, turn.state)
        return turn

    return retrying(ctx, attempt)


def submit_step(ctx: Context, user_id: str, step: Step) -> OnboardingView:
    data = {k: v for k, v in step.data.items() if v is not None}
    confirmed = data.pop("confirmRemovals", None) is True or step.confirm_removals
    fields = checked_answers(data)
    if "allergens" in fields:
        terms = catalogue_of(ctx, user_id).terms
        fields["allergens"] = list(understood_allergens(fields["allergens"], terms))

    def attempt() -> Onboarding:
        stored = _stored(ctx, user_id)
        state = check_access(user_id, stored.value, None, onboarding_mode=True)
        return _save(ctx, user_id, stored, _with_form(state, step.step, fields, confirmed))

    state, run, closing = _finished(ctx, user_id, retrying(ctx, attempt))
    typed = (*fields.get("medicines", ()), *fields.get("supplements", ()))
    return _view(state).but(run=run, message=closing, referral=screen(". ".join(typed)))


def _with_form(state: Onboarding, step: int, fields: dict[str, Any], confirmed: bool) -> Onboarding:
    after = state.knowing(fields).but(misses=0, removing=())
    names = _SAFETY_FIELDS.values()
    lost = [term for n in names for term in state.listed(n) if term not in after.listed(n)]
    if lost and not confirmed:
        raise ConflictError(
            "removal_needs_confirmation",
            f"This would remove {listed(map(label, lost))} from your allergens and health. "
            "If you mean that, send it again with confirmRemovals: true.",
        )
    if step == 2 or not after.missing_body:
        validated(Profile, after.answers)  # names what is missing or impossible
    if step == 5 and after.profile() is None:
        raise InvalidError("health_screen_first", "Finish step 2, with health, before the targets.")
    # Allergies and health count as answered only when their field is sent, if only as [].
    asks = [ask for ask, n in STATE_OF.items() if n == step and ask not in _SAFETY_FIELDS]
    asks += [ask for ask, name in _SAFETY_FIELDS.items() if name in fields]
    return skipping_water(Turn(after.settling(*asks))).state


def _stored(ctx: Context, user_id: str) -> Stored[Onboarding]:
    if stored := ctx.store.get(user_id, ONBOARDING):
        return stored
    raise not_registered(user_id)


def _save(ctx: Context, user_id: str, stored: Stored[Onboarding], state: Onboarding) -> Onboarding:
    state = state.but(updated_at=ctx.clock.now(), request_id=ctx.request_id)
    if state.ask is None and state.first_run_id is None:
        # Whoever finishes, and however often, the first plan's run has this one id.
        state = state.but(first_run_id=ctx.id_for_request())
    ctx.store.commit(user_id, Put(ONBOARDING, "", state, stored.revision))
    return state


def _finished(
    ctx: Context, user_id: str, state: Onboarding
) -> tuple[Onboarding, Run | None, str | None]:
    """Once nothing is left to ask: saves the profile, starts the first plan and says so."""
    if state.ask or state.completed_at:
        return state, None, None
    profile = put_profile(ctx, user_id, validated(ProfileRequest, state.answers))
    lines, run = [*knowledge.supplement_review(profile), "You're all set."], None
    if assess(profile).targets is None:
        lines.append(
            f"I haven't made a meal plan: {why_no_targets(profile)}. "
            "Add their calorie and protein targets to your profile and I'll plan your week."
        )
    else:
        once = ctx.for_request(ctx.deadline.remaining, state.first_run_id)
        run_id = start_generation(once, user_id, PlanRequest())
        run = await_run(ctx, user_id, run_id, _PLAN_WAIT_SECONDS).run
        lines.append(_PLAN_NEWS.get(run.status) or f"I couldn't plan your week. {run.message}")
    lines.append("What I say is general guidance, not medical advice.")
    return state.but(completed_at=ctx.clock.now()), run, " ".join(lines)


def _view(state: Onboarding) -> OnboardingView:
    answers = {} if state.completed_at else shown(state.answers, state.answers)
    return OnboardingView(progress=progress_of(state), answers=_camel(answers))


def _camel(fields: dict[str, Any]) -> dict[str, Any]:
    return {to_camel(name): value for name, value in fields.items()}
