"""Onboarding by chat or by form, from registering to the first plan."""

import datetime as dt
from contextlib import suppress
from functools import partial
from typing import Any

from pydantic import Field
from pydantic.alias_generators import to_camel

from platewise.agents.onboarding import read_answer
from platewise.domain.errors import ConflictError, InvalidError
from platewise.domain.meals.profile_checks import refuse_unknown_ids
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
from platewise.domain.runs import Referral, Run
from platewise.domain.text import listed
from platewise.domain.validation import validated
from platewise.language.classifier.scoring import packaged_classifier
from platewise.language.person.members import members_of
from platewise.language.safety.rules import referral_by_rules
from platewise.language.text.utterance import Utterance
from platewise.ports.store import ABSENT, Put, StaleWriteError, Stored
from platewise.services.chat.onboarding.closing import closed
from platewise.services.chat.onboarding.hearing import Heard, Hearing
from platewise.services.chat.onboarding.interview import Interview, skipping_water
from platewise.services.chat.onboarding.noting import note
from platewise.services.chat.onboarding.precautions import Precautions
from platewise.services.chat.onboarding.questions import question_for
from platewise.services.chat.onboarding.steering import WELCOME, InterviewTurn
from platewise.services.chat.onboarding.tastes import taste_choices
from platewise.services.chat.profile_wording import shown, term_label
from platewise.services.chat.replies import (
    AllergyChip,
    OnboardingProgress,
    OnboardingReply,
    SummaryLine,
)
from platewise.services.chat.wording import capital
from platewise.services.context import Context
from platewise.services.food.catalogue import catalogue_of
from platewise.services.people.erasure import refuse_while_erasing
from platewise.services.people.model_allowance import model_for
from platewise.services.people.profiles import ONBOARDING, PEOPLE
from platewise.services.records import retrying

_AWAY = dt.timedelta(hours=6)
_SAFETY_FIELDS: dict[Ask, str] = {"health": "health", "diet": "allergens"}


class OnboardingView(Model):
    progress: OnboardingProgress
    answers: dict[str, Any]
    run: Run | None = None
    message: str | None = None
    referral: Referral | None = None
    summary: tuple[SummaryLine, ...] = ()  # in the view that completes onboarding
    closing_lines: tuple[str, ...] = ()  # its message, less the summary and any question


class OnboardingStep(Model):
    step: int = Field(ge=1, le=TOTAL_STATES)
    data: dict[str, Any] = Field(default_factory=dict, description="Profile fields")
    confirm_removals: bool = False
    keep_open: bool = Field(default=False, description="Store the fields, and answer no question")


def progress_of(state: Onboarding) -> OnboardingProgress:
    question = question_for(state)
    fresh = not (state.answers or state.updated_at or state.completed_at)
    return OnboardingProgress(
        current_state=state.current_state,
        total_states=TOTAL_STATES,
        completed_states=state.completed_states,
        is_complete=state.completed_at is not None,
        prompt=f"{WELCOME}\n{question.text}" if fresh else question.text,
        quick_replies=question.options,
        allergy_chips=tuple(
            AllergyChip(id=term, label=capital(term_label(term)))
            for term in state.listed("allergens")
        ),
        taste_choices=taste_choices(state),
    )


def register(ctx: Context, user_id: str) -> OnboardingView:
    refuse_while_erasing(ctx, user_id)
    with suppress(StaleWriteError):  # registered already
        first = Onboarding(started_at=ctx.clock.now())
        ctx.store.commit(user_id, Put(ONBOARDING, "", first, ABSENT))
    return get_onboarding(ctx, user_id)


def get_onboarding(ctx: Context, user_id: str) -> OnboardingView:
    state = _stored(ctx, user_id).value
    if state.completed_at and (person := ctx.store.get(user_id, PEOPLE)):
        state = state.knowing({"allergens": person.value.profile.allergens})
    return _view(state)


def converse(
    ctx: Context,
    user_id: str,
    stored: Stored[Onboarding],
    message: Utterance,
    topic: str,
    agent: AgentType | None,
) -> OnboardingReply:
    """Takes a message as the answer to the question that was open in `stored`, and to no other."""
    before, model = stored.value, model_for(ctx, user_id)
    helper = partial(read_answer, model, ctx.deadline) if model else None
    interview = Interview(_hearing(ctx, user_id), topic, helper)
    retried = ctx.request_id is not None and ctx.request_id == before.request_id
    turn = InterviewTurn(before) if retried else interview.reply(before, message)
    try:
        turn.state = _save(ctx, user_id, stored, turn.state)
    except StaleWriteError:
        turn = overhear(ctx, user_id, message)
    if before.updated_at and ctx.clock.now() - before.updated_at > _AWAY:
        turn.lines.insert(0, "Welcome back.")
    closing = closed(ctx, user_id, turn.state)
    state = closing.state
    question, progress = question_for(state), progress_of(state)
    tools = ["save_answers"] * bool(turn.understood) + ["start_plan"] * bool(closing.run)
    said = " ".join(turn.lines)
    return OnboardingReply(
        response="\n".join(filter(None, (said, closing.text or question.text))),
        agent_type=agent or turn.specialist or AGENT_OF[before.current_state],
        tools_used=tuple(tools),
        quick_replies=closing.quick_replies or question.options,
        run=closing.run,
        progress=progress,
        understood=_camel(shown(turn.understood, state.answers)),
        allergy_chips=progress.allergy_chips,
        summary=closing.summary,
        closing_lines=(*filter(None, [said]), *closing.words) if closing.words else (),
    )


def _hearing(ctx: Context, user_id: str) -> Hearing:
    return Hearing(packaged_classifier(), catalogue_of(ctx, user_id))


def overhear(
    ctx: Context, user_id: str, message: Utterance, *, only_safety: bool = False
) -> InterviewTurn:
    """Keeps what is plainly stated in a message that cannot count as an answer."""

    def attempt() -> InterviewTurn:
        stored = _stored(ctx, user_id)
        state = stored.value
        if state.completed_at:
            return InterviewTurn(state)
        turn = Interview(_hearing(ctx, user_id)).overhear(state, message)
        if only_safety:
            kept = {k: v for k, v in turn.understood.items() if k in _SAFETY_FIELDS.values() and v}
            theirs = {k: v for k, v in turn.understood.items() if k == "household"}
            noted = note(state, Heard(theirs, Precautions(kept)), None).state
            turn = InterviewTurn(noted.but(answered=state.answered), understood=kept)
        if turn.state != state:
            turn.state = _save(ctx, user_id, stored, turn.state)
        return turn

    return retrying(ctx, attempt)


def add_condition(ctx: Context, user_id: str, condition: str) -> Onboarding:
    """Answers no question."""

    def attempt() -> Onboarding:
        stored = _stored(ctx, user_id)
        heard = Heard({}, Precautions({"health": [condition]}))
        noted = note(stored.value, heard, None).state.but(answered=stored.value.answered)
        return _save(ctx, user_id, stored, noted)

    return retrying(ctx, attempt)


def submit_step(ctx: Context, user_id: str, step: OnboardingStep) -> OnboardingView:
    data = {k: v for k, v in step.data.items() if v is not None}
    confirmed = data.pop("confirmRemovals", None) is True or step.confirm_removals
    fields = checked_answers(data)
    for eater in (one for one in (fields, *fields.get("household", ())) if "allergens" in one):
        terms = catalogue_of(ctx, user_id).terms
        eater["allergens"] = list(understood_allergens(eater["allergens"], terms))

    if fields.keys() & {"favourites", "disliked_recipes", "cuisines"}:
        refuse_unknown_ids(fields, {}, catalogue_of(ctx, user_id))

    def attempt() -> Onboarding:
        stored = _stored(ctx, user_id)
        state = check_access(user_id, stored.value, None, onboarding_mode=True)
        return _save(ctx, user_id, stored, _with_form(state, step, fields, confirmed))

    closing = closed(ctx, user_id, retrying(ctx, attempt))
    typed = (*fields.get("medicines", ()), *fields.get("supplements", ()))
    return _view(closing.state).but(
        run=closing.run,
        message=closing.text,
        summary=closing.summary,
        closing_lines=closing.words,
        referral=referral_by_rules(". ".join(typed)),
    )


def _with_form(
    state: Onboarding, form: OnboardingStep, fields: dict[str, Any], confirmed: bool
) -> Onboarding:
    step, after = form.step, state.knowing(fields).but(misses=0, removing=(), proposed={})
    names = _SAFETY_FIELDS.values()
    lost = [term for n in names for term in state.listed(n) if term not in after.listed(n)]
    theirs = [{a for m in members_of(one.answers) for a in m.allergens} for one in (state, after)]
    lost += sorted(theirs[0] - theirs[1])
    if lost and not confirmed:
        raise ConflictError(
            "removal_needs_confirmation",
            f"This would remove {listed(map(term_label, lost))} from your allergens and health. "
            "If you mean that, send it again with confirmRemovals: true.",
        )
    if (step == 2 and not form.keep_open) or not after.missing_body:
        validated(Profile, after.answers)  # names what is missing or impossible
    if form.keep_open:
        waiting = tuple(term for term in state.removing if term not in lost)
        return after.but(misses=state.misses, removing=waiting)
    if step == 5 and after.profile() is None:
        raise InvalidError("health_screen_first", "Finish step 2, with health, before the targets.")
    # Allergies and health count as answered only when their field is sent, if only as [].
    asks = [ask for ask, n in STATE_OF.items() if n == step and ask not in _SAFETY_FIELDS]
    asks += [ask for ask, name in _SAFETY_FIELDS.items() if name in fields]
    return skipping_water(InterviewTurn(after.settling(*asks))).state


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


def _view(state: Onboarding) -> OnboardingView:
    answers = {} if state.completed_at else shown(state.answers, state.answers)
    return OnboardingView(progress=progress_of(state), answers=_camel(answers))


def _camel(fields: dict[str, Any]) -> dict[str, Any]:
    return {to_camel(name): value for name, value in fields.items()}
