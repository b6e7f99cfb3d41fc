"""A message or a command for the general agent: an answer to its open question, or a new run."""

from contextlib import suppress
from dataclasses import replace
from functools import partial

from platewise.domain.coaching import Call, Focus
from platewise.domain.errors import ConflictError, InvalidError, NotFoundError, UnavailableError
from platewise.domain.runs import Answer, Run, RunRecord
from platewise.language.classifier.scoring import REMARK
from platewise.language.text.utterance import Utterance
from platewise.ports.store import Put
from platewise.services.chat.answers import answer_run
from platewise.services.chat.command import Command
from platewise.services.chat.history import Exchange
from platewise.services.chat.model_turn import ModelTurn, model_wanted
from platewise.services.chat.questions import as_answer, as_unseen, is_grave
from platewise.services.chat.registry import writes
from platewise.services.chat.replies import AgentReply
from platewise.services.chat.turns import Conversation
from platewise.services.chat.unanswered import (
    amending,
    is_alike,
    is_outdated,
    passed_over,
    shown_step,
)
from platewise.services.chat.wording import refusal
from platewise.services.chat.workflow_runs import (
    WAIT_SECONDS,
    focus_of,
    outcome_text,
    question_text,
)
from platewise.services.context import Context
from platewise.services.request_store import reading_once
from platewise.services.runs.lifecycle import RUNS, await_run, get_run
from platewise.services.runs.workflow.steps import StepOutcome

# A remark of these kinds, while a question is open, was meant as its answer.
_MISSED_ANSWERS = ("unclear", "value", "unsure", "pick", "yes", "out_of_range", "follow_up")


def answer(
    ctx: Context,
    user_id: str,
    message: Utterance,
    voice_mode: bool,
    exchange: Exchange | None = None,
) -> AgentReply:
    ctx = replace(reading_once(ctx)[0], coach=_coach)
    if begun := _begun(ctx, user_id):
        return begun
    conversation = Conversation.recalled(ctx, user_id)
    reader, asked = conversation.reader, _open_question(conversation)
    plan = reader.read(message)
    if asked and is_outdated(conversation.memory):
        asked, conversation.memory = None, conversation.memory.but(open_run_id=None)
    if asked and conversation.memory.just_asked:
        plan = amending(asked, plan, message, reader)
    # A message that holds several requests is more than an answer.
    if asked and len(plan) == 1 and (found := as_answer(message, asked, reader)):
        return _answered(conversation, asked, found)
    if asked and all(_is_a_missed_answer(call) for call in plan):
        return _asked_again(conversation, asked, "I still need this answered, or cancelled.")
    run, advance = _new_run(ctx, message.text, plan), partial(_advanced, conversation)
    if model := model_wanted(conversation, message, plan):
        turn = ModelTurn(conversation, model, message, plan, advance)
        return _recorded(conversation, turn.take(run, voice_mode=voice_mode), exchange)
    shown, just_asked = shown_step(asked), conversation.memory.just_asked
    again = shown and any(c.tool == shown.tool and is_alike(c.text, shown.text) for c in plan)
    if again:  # the new words take its place, and a yes must not do it twice
        conversation.memory = conversation.memory.but(open_run_id=None)
    run = advance(run)
    if shown and just_asked and not (again or {REMARK, "undo"} & {call.tool for call in plan}):
        run = run.but(message=f"{run.message}\n{passed_over(shown, asked, conversation.memory)}")
    return _recorded(conversation, run, exchange)


def perform(ctx: Context, user_id: str, command: Command, exchange: Exchange) -> AgentReply:
    """A command that was sent as such. It is sure, and "it" stands for nothing in it."""
    ctx = replace(reading_once(ctx)[0], coach=_coach)
    if begun := _begun(ctx, user_id):
        return begun
    conversation = Conversation.recalled(ctx, user_id)
    earlier = conversation.memory.open_run_id
    run = _advanced(conversation, _new_run(ctx, None, (command.call(about=Focus()),)))
    if run.question and earlier and is_grave(run):
        conversation.memory = as_unseen(conversation.memory)
    reply = _recorded(conversation, run, exchange)
    if run.error and run.error.code.endswith("_not_found"):
        raise NotFoundError(run.error.code, run.error.detail)
    return reply


def note_answer(
    ctx: Context, user_id: str, asked: Run, given: Answer, resumed: Conversation | None
) -> None:
    """A chat's question that was answered at its route has its outcome in that chat too."""
    labels = (
        {option.id: option.label for option in asked.question.options} if asked.question else {}
    )
    with suppress(UnavailableError):  # the answer was acted on: an error would repeat it
        reply = _reply(get_run(ctx, user_id, asked.id), resumed)
        Exchange(ctx, user_id, given.text or labels.get(given.option_id or "")).keep(reply)


def _coach(ctx: Context, user_id: str, run: RunRecord) -> StepOutcome:
    from platewise.services.runs.workflow.coach import coach  # few messages need the planner

    return coach(ctx, user_id, run)


def _begun(ctx: Context, user_id: str) -> AgentReply | None:
    begun = ctx.store.get(user_id, RUNS, ctx.request_id) if ctx.request_id else None
    return _reply(begun.value.shown()) if begun else None


def _new_run(ctx: Context, query: str | None, plan: tuple[Call, ...]) -> RunRecord:
    now = ctx.clock.now()
    return RunRecord(
        id=ctx.id_for_request(),
        kind="chat",
        step="tools",
        query=query,
        plan=plan,
        planned_by="builtin",
        created_at=now,
        updated_at=now,
    )


def _advanced(conversation: Conversation, run: RunRecord) -> RunRecord:
    """A run that may write goes on record with its first write. One that only reads, at its end."""
    on_record = any(writes(step.tool) and step.status == "succeeded" for step in run.steps)
    if any(writes(call.tool) for call in run.plan) and not on_record:
        reading_once(conversation.ctx)[1].with_the_next_commit(Put(RUNS, run.id, run))
    return conversation.advance(run)


def _recorded(conversation: Conversation, run: RunRecord, exchange: Exchange | None) -> AgentReply:
    refused = run.error and run.error.code.endswith("_not_found") and run.query is None
    said = exchange.writes(_reply(run.shown(), conversation)) if exchange and not refused else []
    try:
        run = conversation.record(run, *said) or run
    except UnavailableError:  # the steps are done, and an error would have them sent again
        run = run.but(change_id=None)
    return _reply(run.shown(), conversation)


def _is_a_missed_answer(call: Call) -> bool:
    return call.tool == REMARK and (call.arguments or {}).get("kind") in _MISSED_ANSWERS


def _open_question(conversation: Conversation) -> Run | None:
    if run_id := conversation.memory.open_run_id:
        with suppress(NotFoundError):
            run = get_run(conversation.ctx, conversation.user_id, run_id)
            if run.question or not run.finished:
                return run if run.question else None
        conversation.memory = conversation.memory.but(open_run_id=None)
    return None


def _asked_again(conversation: Conversation, asked: Run, why: str) -> AgentReply:
    conversation.memory = conversation.memory.but(just_asked=True)
    conversation.record(None)
    text = why if asked.question and asked.question.text in why else f"{why} {question_text(asked)}"
    return _reply(asked).but(response=text, change_id=None, model_text=None)


def _answered(conversation: Conversation, asked: Run, found: Answer) -> AgentReply:
    ctx, user_id = conversation.ctx, conversation.user_id
    try:
        resumed = answer_run(ctx, user_id, asked.id, found)
    except (InvalidError, ConflictError) as error:
        now = get_run(ctx, user_id, asked.id)
        if now.question:
            return _asked_again(conversation, now, refusal(error))
        return _reply(now).but(response=refusal(error), change_id=None)
    outcome = await_run(ctx, user_id, asked.id, WAIT_SECONDS)
    run, memory = outcome.run, conversation.memory
    if run.kind == "chat":
        return _reply(run, resumed)
    conversation.memory = memory.but(
        open_run_id=None if run.finished else run.id,
        just_asked=True,
        focus=focus_of(run) or memory.focus,
    )
    conversation.record(None)
    made = (change_id for change_id in memory.change_ids if run.id.startswith(change_id[:-2]))
    return _reply(run).but(
        response=outcome_text(outcome, conversation.person.profile),
        tools_used=("make_plan" if run.kind == "generate" else "change_plan",),
        change_id=next(made, None) if run.status == "succeeded" else None,
    )


def _reply(run: Run, conversation: Conversation | None = None) -> AgentReply:
    """It carries a workflow that is still under way, or else the message's own run."""
    carried = run if run.question else (conversation and conversation.under_way) or run
    options = tuple(option.label for option in carried.question.options) if carried.question else ()
    # A workflow that has a question has stored nothing yet.
    change_id = (
        None if carried is not run and carried.question and len(run.steps) == 1 else run.change_id
    )
    quick_replies = conversation.quick_replies if conversation else ()
    if change_id:
        quick_replies = ("Undo", *quick_replies)
    return AgentReply(
        response=run.message or "I'm still working on that.",
        agent_type="general",
        tools_used=tuple(dict.fromkeys(step.tool for step in run.steps)),
        quick_replies=options or quick_replies,
        referral=run.referral,
        run=carried,
        change_id=change_id,
        model_text=run.model_text,
    )
