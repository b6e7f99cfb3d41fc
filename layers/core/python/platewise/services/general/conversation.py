"""A message to the general agent: an answer to its open question, or a new run."""

from contextlib import suppress
from dataclasses import replace

from platewise.agents.general import guarded
from platewise.agents.general.planning import as_answer, decide, picked_offer
from platewise.agents.general.tools import writes
from platewise.domain.coaching import Call
from platewise.domain.errors import ConflictError, InvalidError, NotFoundError, UnavailableError
from platewise.domain.runs import Fallback, Run, RunRecord, TokenUse
from platewise.language.person.settings import read_settings
from platewise.language.requests.cues import SHOW
from platewise.language.requests.intents import Setting
from platewise.language.text.normaliser import asks, form
from platewise.language.text.short_replies import read_reply
from platewise.ports.model import ModelError
from platewise.ports.store import ABSENT, PRESENT, Check, Put, StaleWriteError
from platewise.services.chat.cached_store import ReadingOnce
from platewise.services.chat.replies import AgentReply
from platewise.services.context import Context
from platewise.services.general.planning import WAIT_SECONDS, focus_of, outcome_text
from platewise.services.general.turns import Conversation
from platewise.services.people.model_allowance import MeteredModel, model_for
from platewise.services.people.profiles import PEOPLE
from platewise.services.runs.disclosures import Disclosed, note_disclosures
from platewise.services.runs.lifecycle import RUNS, await_run, get_run

_MODEL_SECONDS = 8.0
_VOICE_MODEL_SECONDS = 3.0


def answer(ctx: Context, user_id: str, message: str, voice_mode: bool) -> AgentReply:
    ctx = replace(ctx, store=ReadingOnce(ctx.store))
    if ctx.request_id and (begun := ctx.store.get(user_id, RUNS, ctx.request_id)):
        return _reply(begun.value.shown())
    disclosed = note_disclosures(ctx, user_id, message)
    conversation = Conversation.recalled(ctx, user_id)
    if not disclosed.is_new and (reply := _answer_open_question(conversation, message)):
        return reply
    now, setting = ctx.clock.now(), conversation.setting
    plan = decide(message, setting)
    run = RunRecord(
        id=ctx.id_for_request(),
        kind="chat",
        step="tools",
        query=message,
        planned_by="builtin",
        created_at=now,
        updated_at=now,
    )
    plain = picked_offer(message, setting) or read_reply(message) or disclosed.stated
    model = None if plain else model_for(ctx, user_id)
    seconds = _VOICE_MODEL_SECONDS if voice_mode else _MODEL_SECONDS
    if model:
        try:
            plan = guarded.choose_tools(message, plan, setting, model, ctx.deadline.within(seconds))
            run = run.but(planned_by=model.name)
        except ModelError as error:
            run = _fell_back(run, model, error)
    run = _with_disclosure(run.but(plan=plan), disclosed, setting)
    if any(writes(call.tool) for call in run.plan):
        _register(ctx, user_id, run)
    run = conversation.advance(run)
    if model:
        run = _worded(conversation, run, model, seconds)
    with suppress(UnavailableError):  # the steps are done, and an error would have them sent again
        run = conversation.record(run) or run
    reply = _reply(run.shown(), conversation)
    return reply.but(tools_used=("note_disclosures",) * disclosed.stated + reply.tools_used)


def _with_disclosure(run: RunRecord, disclosed: Disclosed, setting: Setting) -> RunRecord:
    """News of an allergy or a condition is stored already, and may be all that was said."""
    if not disclosed.message:
        return run
    edits = any(call.tool == "update_profile" for call in run.plan)
    if edits and not disclosed.is_new:
        return run

    def still_needed(call: Call) -> bool:
        if call.tool == "update_profile":
            fields = read_settings(call.text, setting.profile, setting.catalogue.terms)
            held = setting.profile.model_dump(mode="json", by_alias=False)
            return any(held[name] != value for name, value in fields.items())
        shown = asks(call.text) or SHOW.occurs(form(call.text))
        return call.tool != "reply" and (writes(call.tool) or shown)

    return run.but(plan=tuple(filter(still_needed, run.plan)), message=disclosed.message)


def _register(ctx: Context, user_id: str, run: RunRecord) -> None:
    """A run that may write is on record before it does. One that only reads is stored once."""
    try:
        ctx.store.commit(user_id, Put(RUNS, run.id, run, ABSENT), Check(PEOPLE, "", PRESENT))
    except StaleWriteError:
        raise ConflictError("busy", "That message is being handled already.") from None


def _fell_back(run: RunRecord, model: MeteredModel, error: ModelError) -> RunRecord:
    if not model.usage.fallbacks:  # the reply came, and a guard threw it out
        model.discard(error)
    return run.but(fallbacks=(*run.fallbacks, Fallback(step="tools", reason=error.notice)))


def _worded(
    conversation: Conversation, run: RunRecord, model: MeteredModel, seconds: float
) -> RunRecord:
    setting, deadline = conversation.setting, conversation.ctx.deadline.within(seconds)
    if run.status == "succeeded" and not run.fallbacks and guarded.may_reword(run.steps, setting):
        try:
            reply = guarded.word_reply(run.query or "", run.steps, setting, model, deadline)
            run = run.but(message=reply)
        except ModelError as error:
            run = _fell_back(run, model, error)
    return run.but(usage=TokenUse(**{name: getattr(model.usage, name) for name, _ in run.usage}))


def _answer_open_question(conversation: Conversation, message: str) -> AgentReply | None:
    ctx, user_id, run_id = conversation.ctx, conversation.user_id, conversation.memory.open_run_id
    try:
        asked = get_run(ctx, user_id, run_id) if run_id else None
    except NotFoundError:
        return None
    found = asked and asked.question and as_answer(message, asked, conversation.setting)
    if not asked or not found:
        return None
    # It brings in the workflow's steps, which few chats need.
    from platewise.services.chat.answers import answer_run

    try:
        answer_run(ctx, user_id, asked.id, found)
    except (InvalidError, ConflictError) as error:
        return _reply(get_run(ctx, user_id, asked.id)).but(response=error.detail)
    outcome = await_run(ctx, user_id, asked.id, WAIT_SECONDS)
    run = outcome.run
    if run.kind == "chat":
        return _reply(run)
    conversation.memory = conversation.memory.but(
        open_run_id=None if run.finished else run.id,
        focus=focus_of(run) or conversation.memory.focus,
    )
    conversation.record(None)
    tool = "make_plan" if run.kind == "generate" else "change_plan"
    text = outcome_text(outcome, conversation.person.profile)
    return _reply(run).but(response=text, tools_used=(tool,))


def _reply(run: Run, conversation: Conversation | None = None) -> AgentReply:
    """It carries a workflow that is still under way, or else the message's own run."""
    carried = run if run.question else (conversation and conversation.under_way) or run
    options = tuple(option.label for option in carried.question.options) if carried.question else ()
    return AgentReply(
        response=run.message or "I'm still working on that.",
        agent_type="general",
        tools_used=tuple(dict.fromkeys(step.tool for step in run.steps)),
        quick_replies=options or (conversation.quick_replies if conversation else ()),
        referral=run.referral,
        run=carried,
    )
