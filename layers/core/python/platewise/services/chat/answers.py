"""Answer a run's question. The answer is checked and recorded before the run goes on."""

from contextlib import suppress
from typing import TYPE_CHECKING

from platewise.domain.errors import ConflictError, InvalidError, UnavailableError
from platewise.domain.runs import (
    ACCEPT,
    CANCEL,
    NO,
    RETRY,
    YES,
    Answer,
    Answered,
    Question,
    RunRecord,
)
from platewise.domain.text import listed, words
from platewise.language.text.short_replies import read_reply
from platewise.ports.store import StaleWriteError
from platewise.services.context import Context
from platewise.services.records import retrying
from platewise.services.runs.actions import heard
from platewise.services.runs.lifecycle import EXPIRED, execute, has_expired, saving, stored_run
from platewise.services.runs.workflow.answers import continued
from platewise.services.runs.workflow.steps import StepOutcome

if TYPE_CHECKING:
    from platewise.services.chat.turns import Conversation

_GIVING_UP = ("stop", "never mind", "nevermind", "forget it", "cancel", "cancel it", "cancel that")
_RETRYING = (RETRY.id, RETRY.label.lower())
# Programs written before there was a `confirm` answer one with these.
_AS_YES_OR_NO = {ACCEPT: YES.id, CANCEL.id: NO.id, "skip": NO.id}


def answer_run(ctx: Context, user_id: str, run_id: str, answer: Answer) -> "Conversation | None":
    """A refused answer raises, and leaves the question open. A chat run gives its conversation."""
    answer_id, text = ctx.id_for_request(), (answer.text or "").strip()
    with heard(ctx, user_id, text) as (referral, disclosed):

        def attempt() -> tuple[RunRecord, RunRecord] | None:
            stored = stored_run(ctx, user_id, run_id)
            asked = stored.value
            if any(earlier.id == answer_id for earlier in asked.answers):
                return None
            question = _open_question(ctx, asked)
            reply = _with_option_named(answer, question, asked.kind)
            record = Answered(
                **dict(reply),
                id=answer_id,
                kind=question.kind,
                question=question.text,
                at=ctx.clock.now(),
            )
            run = asked.but(answers=(*asked.answers, record))
            if run.kind == "chat":  # its message is its latest reply, and no more
                run = run.but(message=None, change_id=None, model_text=None)
            run = run.saying(disclosed.message).referred(referral)
            if referral and referral.urgent:
                progress = StepOutcome(run.ended("cancelled"))
            else:
                _check_option(reply, question, run.kind)
                progress = _continued(ctx, user_id, run, reply, disclosed.stated)
            ctx.store.commit(user_id, saving(ctx, stored, progress.run), *progress.writes)
            return asked, progress.run

        moved = retrying(ctx, attempt)
    if moved and moved[1].step == "tools":
        from platewise.services.chat.turns import resume

        return resume(ctx, user_id, moved[1])
    if moved and moved[0].pause:
        _wake(ctx, user_id, moved[1], moved[0].pause.token)
    return None


def _continued(
    ctx: Context, user_id: str, run: RunRecord, reply: Answer, disclosed: bool
) -> StepOutcome:
    """What an answer does, for each kind of run."""
    if reply.option_id == CANCEL.id:
        return StepOutcome(run.ended("cancelled", "Cancelled."))
    if run.kind == "chat":
        # Only an answer to a chat needs the general agent, which is slow to load.
        from platewise.services.chat.turns import with_answer

        return StepOutcome(with_answer(ctx, user_id, run, reply))
    return continued(ctx, user_id, run, reply, disclosed)


def _open_question(ctx: Context, run: RunRecord) -> Question:
    if has_expired(run, ctx.clock.now()):
        raise ConflictError("question_expired", EXPIRED)
    if run.status != "waiting" or run.question is None:
        raise ConflictError("no_question", f"This run has no open question: it is {run.status}.")
    return run.question


def _with_option_named(answer: Answer, question: Question, kind: str) -> Answer:
    """Text such as "2", "yes" or an option's label picks that option."""
    said = " ".join(words(answer.text or ""))
    if question.kind == "confirm" and answer.option_id in _AS_YES_OR_NO:
        return answer.but(option_id=_AS_YES_OR_NO[answer.option_id])
    if answer.option_id or not said:
        return answer
    for number, option in enumerate(question.options, start=1):
        names = (
            # Where a step asks for an amount, its only option is to cancel.
            *((str(number), f"option {number}") if len(question.options) > 1 else ()),
            *(" ".join(words(n)) for n in (option.id, option.label)),
        )
        if said in names:
            return answer.but(option_id=option.id)
    if said in _RETRYING and question.kind == "tool_failure" and kind != "chat":
        return answer.but(option_id=RETRY.id)
    reply = "no" if said in _GIVING_UP else read_reply(said)
    if reply == "yes" and question.kind != "tool_failure":
        return answer.but(option_id=question.options[0].id)
    refused = NO if question.kind == "confirm" else CANCEL
    return answer.but(option_id=refused.id) if reply == "no" else answer


def _check_option(answer: Answer, question: Question, kind: str) -> None:
    ids = [option.id for option in question.options]
    # A step that failed can always be retried, though that is offered only where it may help.
    retries = answer.option_id == RETRY.id and question.kind == "tool_failure" and kind != "chat"
    if answer.option_id and answer.option_id not in ids and not retries:
        raise InvalidError("unknown_option", f"optionId must be {listed(ids, 'or')}.")


def _wake(ctx: Context, user_id: str, run: RunRecord, token: str | None) -> None:
    """Ends the execution's wait or, if it has been lost, starts another from the record."""
    with suppress(UnavailableError):
        if token and ctx.workflows.resume(token, user_id, run.id, run.step):
            return
    stored = stored_run(ctx, user_id, run.id)
    if stored.value.status == "running":
        write = saving(ctx, stored, stored.value.but(attempt=stored.value.attempt + 1))
        with suppress(StaleWriteError):  # then an execution is moving it on after all
            ctx.store.commit(user_id, write)
            execute(ctx, user_id, write.value)
