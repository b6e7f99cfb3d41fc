"""Takes a chat run's steps until it ends or needs the person. Every write passes through here."""

import datetime as dt
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

from platewise.domain.coaching import Call, ToolStep
from platewise.domain.errors import PlatewiseError, UnavailableError
from platewise.domain.limits import QUESTION_LIFETIME, Limits
from platewise.domain.runs import (
    ACCEPT,
    CANCEL,
    NO,
    RETRY,
    YES,
    Option,
    Question,
    QuestionKind,
    RunError,
    RunRecord,
)
from platewise.domain.text import listed
from platewise.services.chat.command import (
    MissingFieldError,
    NeedsStepsError,
    PendingWrite,
    Result,
    Write,
)
from platewise.services.chat.registry import registry, writes
from platewise.services.chat.wording import counted, refusal

SKIP = Option(id="skip", label="Skip that step")
APPROVE = Option(id=ACCEPT, label="Go ahead")
STOP = CANCEL.but(label="Cancel")
_MOST_ANSWERS = 20
_AN_OFFER = re.compile(r"\s*Shall I [^?]*\?$")
_LOOKS_AT_THE_RESULT = "check_food"  # and may ask a question of its own

# Answers the step with this number, or works out its write.
Prepare = Callable[[int, ToolStep], PendingWrite | Result]


def confirmation(step: ToolStep, write: PendingWrite) -> str | None:
    """What to ask before a write. None if it is sure, or is exactly what was agreed to."""
    # A step that was stored with only its text asked in words of its own.
    asked_itself = not (step.shown or step.needs or step.unread)
    agreed = step.confirmed and (step.shown == write.preview or asked_itself)
    if agreed or (step.sure and not (step.unread or step.shown or write.caution)):
        return None
    unread = listed(f"“{words[:40]}”" for words in step.unread[:3])
    doubt = unread and f"I'm not sure about {unread}."
    return " ".join(filter(None, (doubt, write.caution, f"Shall I {write.preview}?")))


@dataclass
class Executor:
    """For a run's progress between one message from the person and the next."""

    run: RunRecord
    limits: Limits
    now: dt.datetime
    lines: list[str] = field(default_factory=list)
    _put_off: list[Call] = field(default_factory=list)
    _offering: bool = False  # the last line ends on a question for a yes

    def advance(self, prepare: Prepare) -> RunRecord:
        """The run, ended or waiting, with this turn's reply as its message."""
        while self.run.status == "running":
            steps = self.run.steps
            resuming = bool(steps) and steps[-1].status == "waiting"
            number = len(steps) - resuming
            if number == len(self.run.plan):
                self.run = self.run.ended("failed" if self.run.error else "succeeded")
            elif number - self.run.steps_approved >= self.limits.max_steps:
                most = counted(self.limits.max_steps, "step")
                reason = f"I take {most} at a time, and there is more to do."
                self._propose(reason, self.run.plan[number:])
            else:
                call = self.run.plan[number]
                fresh = ToolStep(**dict(call), agent=registry()[call.tool].agent)
                self._take(number, steps[-1] if resuming else fresh, prepare)
        said = "\n".join(filter(None, (self.run.message, *self.lines)))
        return self.run.but(message=said or "Done.")

    def _take(self, number: int, step: ToolStep, prepare: Prepare) -> None:
        once, rest = _gets_one_attempt(step), self.run.plan[number + 1 :]
        for _ in range(1 if once else self.limits.max_retries):
            step = step.but(attempts=step.attempts + 1)
            try:
                self._attempt(number, step, prepare(number, step))
            except UnavailableError as error:
                step = step.but(errors=(*step.errors, error.detail))
                continue
            except MissingFieldError as need:
                if need.so_far or not self._puts_off(number):
                    step = step.but(needs=need.field, errors=(*step.errors, need.question))
                    self._record(number, step)
                    self.lines += [need.so_far.text] if need.so_far else []
                    self._ask("tool_failure", need.question, STOP)
            except NeedsStepsError as need:
                self._record(number, step.but(status="skipped", errors=(*step.errors, need.reason)))
                self._propose(need.reason, (need.first, *self.run.plan[number:]))
            except PlatewiseError as error:  # a refusal, which another attempt would not change
                reason = refusal(error)
                self._record(number, step.but(status="failed", errors=(*step.errors, reason)))
                self.run = self.run.but(
                    error=RunError(code=error.code, detail=reason, cause="refused")
                )
                if any(writes(call.tool) for call in rest):
                    self._propose(reason, rest)
                else:
                    self.lines.append(reason)
            return
        self._record(number, step.but(status="failed"))
        self._give_up(step)

    def _attempt(self, number: int, step: ToolStep, prepared: PendingWrite | Result) -> None:
        if isinstance(prepared, Result):
            self._succeed(number, step, prepared)
        elif (question := confirmation(step, prepared)) is None:
            self._succeed(number, step, prepared.apply())
        elif not self._puts_off(number):
            self._record(number, step.but(shown=prepared.preview, confirmed=False, needs=None))
            self._ask("confirm", question, YES, NO)

    def _puts_off(self, number: int) -> bool:
        """A step that must ask goes last, so that the question holds up no other request."""
        plan = self.run.plan
        if number < len(self.run.steps) or all(c in self._put_off for c in plan[number + 1 :]):
            return False
        if plan[number] in self._put_off or plan[-1].tool == _LOOKS_AT_THE_RESULT:
            return False
        self._put_off.append(plan[number])
        self.run = self.run.but(plan=(*plan[:number], *plan[number + 1 :], plan[number]))
        return True

    def _succeed(self, number: int, step: ToolStep, result: Result) -> None:
        step = step.but(status="succeeded", result=result.text)
        if work := result.run:
            step = step.but(run_id=work.id)
            self.run = self.run.but(
                plan_id=work.plan_id,
                changes=(*self.run.changes, *work.changes),
                review_instruction=work.review_instruction,
                referral=work.referral or self.run.referral,
            )
        self._record(number, step)
        self._drop_the_offer()
        self.lines.append(result.text)
        self._offering = any(offer.on_yes for offer in result.offers or ())

    def _drop_the_offer(self) -> None:
        """A yes can answer only the last question of a reply."""
        if self._offering:
            self.lines[-1], self._offering = _AN_OFFER.sub("", self.lines[-1]), False

    def _give_up(self, step: ToolStep) -> None:
        failed = f"I couldn't {registry()[step.tool].does} just now."
        if _gets_one_attempt(step):
            text = f"{failed} It may have gone through, so I won't send it twice. Please check."
            self._ask("tool_failure", f"{text} What do you see?", SKIP, STOP)
        else:
            known = "have done it another way" if writes(step.tool) else "know the answer"
            text = f"{failed} If you {known}, tell me and I'll go on. Or shall I try again?"
            self._ask("tool_failure", text, RETRY, SKIP, STOP)

    def _record(self, number: int, step: ToolStep) -> None:
        self.run = self.run.but(steps=(*self.run.steps[:number], step))

    def _propose(self, reason: str, suggested: Sequence[Call]) -> None:
        text = f"{reason} Shall I {_outline(suggested)}?"
        self._ask("plan_failure", text, APPROVE, STOP, suggested=suggested)

    def _ask(
        self, kind: QuestionKind, text: str, *options: Option, suggested: Sequence[Call] = ()
    ) -> None:
        self._drop_the_offer()
        if len(self.run.answers) >= _MOST_ANSWERS:
            self.lines.append("I'm still stuck, so I've stopped. Please ask in other words.")
            self.run = self.run.ended("cancelled")
            return
        question = Question(
            kind=kind,
            text=text,
            options=options,
            expires_at=self.now + QUESTION_LIFETIME,
            current_steps=self.run.plan if suggested else (),
            suggested_steps=tuple(suggested),
        )
        if not suggested and (waiting := self.run.plan[len(self.run.steps) :]):
            self.lines.append(f"One question first, and then I'll {_outline(waiting)}.")
        self.lines.append(text)
        self.run = self.run.but(status="waiting", step="ask_user", question=question)


def _gets_one_attempt(step: ToolStep) -> bool:
    kind = registry()[step.tool]
    return issubclass(kind, Write) and not kind.repeatable


def _outline(calls: Sequence[Call]) -> str:
    def one(call: Call) -> str:
        quoted = call.text[:60].strip(" ,.?!")
        return registry()[call.tool].does + (f" (“{quoted}”)" if quoted else "")

    return ", then ".join(map(one, calls))
