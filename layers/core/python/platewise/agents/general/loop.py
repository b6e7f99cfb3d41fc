"""Act, evaluate, record: takes a chat run's steps until it ends or needs the person."""

import datetime as dt
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

from platewise.agents.general.tools import SPECS, NeedsPersonError, NeedsStepsError, Result, writes
from platewise.domain.coaching import Call, ToolStep
from platewise.domain.errors import PlatewiseError, UnavailableError
from platewise.domain.limits import QUESTION_LIFETIME, Limits
from platewise.domain.runs import (
    ACCEPT,
    CANCEL,
    RETRY,
    Answer,
    Option,
    Question,
    QuestionKind,
    RunError,
    RunRecord,
)

SKIP = Option(id="skip", label="Skip that step")
APPROVE = Option(id=ACCEPT, label="Go ahead")
STOP = CANCEL.but(label="Cancel")
_MOST_ANSWERS = 20

# Runs the step with this number.
Act = Callable[[int, ToolStep], Result]


@dataclass
class Turn:
    """A run's progress between one message from the person and the next."""

    run: RunRecord
    limits: Limits
    now: dt.datetime
    lines: list[str] = field(default_factory=list)

    def advance(self, act: Act) -> RunRecord:
        """The run, ended or waiting, with this turn's reply as its message."""
        while self.run.status == "running":
            steps = self.run.steps
            resuming = bool(steps) and steps[-1].status == "waiting"
            number = len(steps) - resuming
            if number == len(self.run.plan):
                self._end()
            elif number - self.run.steps_approved >= self.limits.max_steps:
                most = self.limits.max_steps
                reason = (
                    f"I take {most} step{'s' * (most != 1)} at a time, and there is more to do."
                )
                self._propose(reason, self.run.plan[number:])
            else:
                call = self.run.plan[number]
                fresh = ToolStep(**dict(call), agent=SPECS[call.tool].agent)
                self._take(number, steps[-1] if resuming else fresh, act)
        said = "\n".join(filter(None, (self.run.message, *self.lines)))
        return self.run.but(message=said or "Done.")

    def _take(self, number: int, step: ToolStep, act: Act) -> None:
        spec, rest = SPECS[step.tool], self.run.plan[number + 1 :]
        for _ in range(1 if spec.effect == "once" else self.limits.max_retries):
            step = step.but(attempts=step.attempts + 1)
            try:
                result = act(number, step)
            except UnavailableError as error:
                step = step.but(errors=(*step.errors, error.detail))
                continue
            except NeedsPersonError as need:
                self._record(number, step.but(errors=(*step.errors, need.question)))
                self.lines += [need.so_far.text] if need.so_far else []
                self._ask("tool_failure", need.question, *need.options)
            except NeedsStepsError as need:
                self._record(number, step.but(status="skipped", errors=(*step.errors, need.reason)))
                self._propose(need.reason, (need.first, *self.run.plan[number:]))
            except PlatewiseError as error:  # a refusal, which another attempt would not change
                self._record(number, step.but(status="failed", errors=(*step.errors, error.detail)))
                refusal = RunError(code=error.code, detail=error.detail, cause="refused")
                self.run = self.run.but(error=refusal)
                if any(writes(call.tool) for call in rest):
                    self._propose(error.detail, rest)
                else:
                    self.lines.append(error.detail)
            else:
                self._succeed(number, step, result)
            return
        self._record(number, step.but(status="failed"))
        self._give_up(step)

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
        self.lines.append(result.text)

    def _give_up(self, step: ToolStep) -> None:
        spec = SPECS[step.tool]
        failed = f"I couldn't {spec.does} just now."
        if spec.effect == "once":
            text = f"{failed} It may have gone through, so I won't send it twice. Please check."
            self._ask("tool_failure", f"{text} What do you see?", SKIP)
        else:
            known = "have done it another way" if writes(step.tool) else "know the answer"
            text = f"{failed} If you {known}, tell me and I'll go on. Or shall I try again?"
            self._ask("tool_failure", text, RETRY, SKIP)

    def _record(self, number: int, step: ToolStep) -> None:
        self.run = self.run.but(steps=(*self.run.steps[:number], step))

    def _propose(self, reason: str, suggested: Sequence[Call]) -> None:
        text = (
            f"{reason}\nCurrent plan: {_outline(self.run.plan)}.\n"
            f"Suggested plan: {_outline(suggested)}.\nShall I go ahead, change it or cancel?"
        )
        self._ask("plan_failure", text, APPROVE, suggested=suggested)

    def _ask(
        self, kind: QuestionKind, text: str, *options: Option, suggested: Sequence[Call] = ()
    ) -> None:
        if len(self.run.answers) >= _MOST_ANSWERS:
            self.lines.append("I'm still stuck, so I've stopped. Please ask in other words.")
            self.run = self.run.ended("cancelled")
            return
        question = Question(
            kind=kind,
            text=text,
            options=(*options, STOP),
            expires_at=self.now + QUESTION_LIFETIME,
            current_steps=self.run.plan if suggested else (),
            suggested_steps=tuple(suggested),
        )
        self.lines.append(text)
        self.run = self.run.but(status="waiting", step="ask_user", question=question)

    def _end(self) -> None:
        self.run = self.run.ended("failed" if self.run.error else "succeeded")


def _outline(calls: Sequence[Call]) -> str:
    def one(call: Call) -> str:
        quoted = call.text[:60].strip(" .?!")
        return SPECS[call.tool].does + (f" (“{quoted}”)" if quoted else "")

    return "; then ".join(map(one, calls))


def answered(run: RunRecord, answer: Answer, replan: Callable[[str], Sequence[Call]]) -> RunRecord:
    """The waiting run, ready to go on from the person's answer."""
    assert run.question
    given = ", ".join(f"{value} {name}" for name, value in (answer.result or {}).items())
    said = answer.option_id or (answer.text or "").strip() or given[:500]
    taken = len(run.steps)
    if run.question.kind == "plan_failure":
        rest = run.question.suggested_steps if answer.option_id else replan(said)
        return run.at("tools").but(
            plan=(*run.plan[:taken], *rest), steps_approved=taken, error=None
        )
    step = run.steps[-1]
    if answer.option_id == SKIP.id:
        step, run = step.but(status="skipped"), run.saying("Skipped.")
    elif answer.option_id == RETRY.id:
        step = step.but(status="waiting")
    elif step.status == "failed":
        step = step.but(status="answered", answers=(*step.answers, said), result=said)
        run = run.saying(f"Thanks, I'll go by that: “{said[:200]}”.")
    else:
        step = step.but(answers=(*step.answers, said))
    return run.at("tools").but(steps=(*run.steps[:-1], step))
