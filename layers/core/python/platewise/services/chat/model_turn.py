"""One message, taken by a model: it calls commands, sees their results, and may answer in words.

Its calls go through the executor like any others. So the most that it can do unasked is a write
that the built-in reader found too.
"""

import json
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

from platewise.agents.free_wording import fault_in, is_about_a_dose
from platewise.agents.prompts import masked, prompt
from platewise.domain.coaching import Call, ToolStep
from platewise.domain.errors import PlatewiseError
from platewise.domain.runs import Fallback, RunRecord, TokenUse
from platewise.language.classifier.scoring import REMARK
from platewise.language.classifier.splitting import MOST_CLAUSES
from platewise.language.person.supplements import find_banned
from platewise.language.text.utterance import Utterance
from platewise.ports.model import Dialogue, ModelError, Said, ToolCall
from platewise.services.chat.briefing import earlier_talk, facts
from platewise.services.chat.command import MissingFieldError, NeedsStepsError, PendingWrite, Write
from platewise.services.chat.model_tools import MORE_TOOLS, NOT_TOOLS, with_tools
from platewise.services.chat.reader import Reader, command_of
from platewise.services.chat.registry import command_named, registry, writes
from platewise.services.chat.turns import Conversation
from platewise.services.people.model_allowance import MeteredModel, model_for

_SECONDS = 14.0
_VOICE_SECONDS = 5.0
_REPLY_TOKENS = 350
_RESULT_CHARACTERS = 1_200
_PLAINLY = 0.97  # the classifier's confidence in a request that needs no model
_ONE_LINE = 16  # words
_SMALL_TALK = ("hello", "thanks", "bye", "yes", "no", "leave_it", "identity", "help")
_DISCLOSURE = "note_disclosures"
_NOTHING_WRITTEN = "Nothing has been logged or changed."
_NOT_RUN = "Not run, as another call was refused. Send it again."


def model_wanted(
    conversation: Conversation, message: Utterance, plan: Sequence[Call]
) -> MeteredModel | None:
    """None where the built-in reading is enough, or only our own words will do."""
    ctx, reader = conversation.ctx, conversation.reader
    if ctx.model is None or plan[0] in (offer.call for offer in conversation.memory.offers):
        return None
    if is_about_a_dose(message.text) or find_banned(message.text):
        return None
    # What follows a stop or a comma often amends what came before it.
    amended = writes(plan[0].tool) and not {".", ","}.isdisjoint(message.words[:-1])
    one_line = len(message.words) <= _ONE_LINE and len(plan) == 1 and not amended
    if one_line and _is_plain(plan[0], message, reader):
        return None
    return model_for(ctx, conversation.user_id)


def _is_plain(call: Call, message: Utterance, reader: Reader) -> bool:
    verdict = reader.verdict(message)
    if call.tool != _DISCLOSURE and verdict.commands.get(call.tool, 0) < _PLAINLY:
        return False
    if call.tool == REMARK:
        return (call.arguments or {}).get("kind") in _SMALL_TALK
    return call.sure and command_of(call).is_whole(reader.scene)


@dataclass
class ModelTurn:
    conversation: Conversation
    model: MeteredModel
    message: Utterance
    builtin: Sequence[Call]
    advance: Callable[[RunRecord], RunRecord]  # takes the steps that a run has not taken yet
    _said: list[Said] = field(default_factory=list)  # in this turn
    _wanted: list[str] = field(default_factory=list)  # tools that it asked for
    _twins: list[Call] = field(default_factory=list)  # the built-in writes not yet matched
    _closing: str = ""  # what the executor said last

    def take(self, run: RunRecord, *, voice_mode: bool) -> RunRecord:
        self._twins = [call for call in self.builtin if writes(call.tool)]
        self._said = [Said("user", masked(self.message.text))]
        run, words = self._rounds(run.but(plan=()), _VOICE_SECONDS if voice_mode else _SECONDS)
        if words or run.steps:
            run = self._finished(run, words)
        else:
            run = self.advance(run.but(plan=tuple(self.builtin)))
        return run.but(usage=TokenUse(**{n: getattr(self.model.usage, n) for n, _ in run.usage}))

    def _rounds(self, run: RunRecord, seconds: float) -> tuple[RunRecord, str]:
        ctx, session = self.conversation.ctx, self.conversation.session()
        deadline, earlier = ctx.deadline.within(seconds), earlier_talk(session)
        brief = prompt("general", facts(session))
        instructions = f"{brief.instructions}\n\n{brief.data}"
        theirs = (one.text for one in (*earlier, *self._said) if one.role == "user")
        typed, words = " ".join(theirs), ""
        try:
            for left in reversed(range(ctx.limits.max_steps)):
                dialogue = Dialogue(instructions, (*earlier, *self._said), (), _REPLY_TOKENS)
                context, kept = self.model.context_tokens, len(self._said)
                reply = self.model.converse(
                    with_tools(dialogue, self._likeliest(), context, kept), deadline
                )
                self._said.append(reply)
                given = " ".join([brief.data, typed, *(step.result or "" for step in run.steps)])
                fault = reply.text and fault_in(
                    reply.text, given, session.profile, session.catalogue
                )
                words = words if fault else reply.text or words
                if reply.calls:
                    run, goes_on = self._called(run, reply.calls, typed, is_last=not left)
                    if not goes_on:
                        break
                elif not fault:
                    break
                elif left:
                    self._said.append(
                        Said("user", f"[Not shown: it {fault}. Answer without that.]")
                    )
                else:
                    raise ModelError("unsafe_wording", f"The model's answer {fault}.")
            if not (words or run.steps):
                raise ModelError("bad_reply", "The model's reply could not be used.")
        except ModelError as error:
            if not self.model.usage.fallbacks:  # a reply came, and was of no use
                self.model.discard(error)
            return run.but(fallbacks=(Fallback(step="tools", reason=error.notice),)), ""
        return run, words

    def _likeliest(self) -> list[str]:
        verdict, last = (
            self.conversation.reader.verdict(self.message),
            self.conversation.memory.last,
        )
        read = (call.tool for call in self.builtin)
        ranked = list(verdict.commands)
        return [*self._wanted, *read, *ranked[:3], *([last.tool] if last else []), *ranked]

    def _called(
        self, run: RunRecord, asked: Sequence[ToolCall], typed: str, *, is_last: bool
    ) -> tuple[RunRecord, bool]:
        """The run with those calls taken, and whether the model has more to do."""
        read = [self._read(one, typed, is_last=is_last) for one in asked[:MOST_CLAUSES]]
        read += ["Too many calls at once."] * len(asked[MOST_CLAUSES:])
        refused = any(isinstance(one, str) for one in read) and not is_last
        calls = [] if refused else self._new(run, [one for one in read if isinstance(one, Call)])
        if calls:
            run = self._taking(run, calls)
        for one, call in zip(asked, read, strict=True):
            result = call if isinstance(call, str) else _result(call, run.steps)
            self._said.append(Said("tool", masked(result), answers=one.id))
        only_wrote = bool(calls) and any(writes(call.tool) for call in calls)
        asks_more = "?" in self.message.text and not self._said[-len(asked) - 1].text
        return run, run.status in ("running", "succeeded") and (asks_more or not only_wrote)

    def _read(self, asked: ToolCall, typed: str, *, is_last: bool) -> Call | str:
        """The call, or what to tell the model instead."""
        try:
            arguments = json.loads(asked.arguments or "{}")
        except (ValueError, RecursionError):
            arguments = None
        if not isinstance(arguments, dict):
            return "The arguments were not a JSON object."
        if asked.name == MORE_TOOLS:
            names = arguments.get("names")
            self._wanted = [n for n in registry() if isinstance(names, list) and n in names]
            return "They are listed now."
        if asked.name in NOT_TOOLS:
            return "There is no such tool."
        try:
            command = command_named(asked.name, arguments)
        except PlatewiseError as error:
            self._wanted = [asked.name] if asked.name in registry() else self._wanted
            return error.detail[:_RESULT_CHARACTERS]
        session = self.conversation.session()
        command = command.from_a_model({*map(float, re.findall(r"\d+(?:\.\d+)?", _digits(typed)))})
        if not is_last and (gap := command.gap(session)):
            return gap
        return command.call(sure=not isinstance(command, Write), by_model=True)

    def _new(self, run: RunRecord, calls: Sequence[Call]) -> list[Call]:
        """Without repeats, and with each write that the built-in reader found too made sure."""
        seen, new = [(one.tool, one.arguments) for one in run.plan], list[Call]()
        for call in calls:
            if (call.tool, call.arguments) not in seen:
                seen.append((call.tool, call.arguments))
                new.append(self._with_its_twin(call) if writes(call.tool) else call)
        return new

    def _with_its_twin(self, call: Call) -> Call:
        twins = [twin for twin in self._twins if twin.tool == call.tool]
        shown = self._preview(call) if twins else None
        for twin in twins:
            if shown and shown == self._preview(twin):
                self._twins.remove(twin)
                agreed = not (twin.unread or self.message.asks)
                return call.but(sure=twin.sure or agreed)
        if twins and call.tool != _DISCLOSURE:
            self._twins.remove(twins[0])
        return call

    def _preview(self, call: Call) -> str | None:
        command, session = command_of(call), self.conversation.session()
        assert isinstance(command, Write)
        session.about = call.about
        try:
            prepared = command.prepare(session)
        except (PlatewiseError, MissingFieldError, NeedsStepsError):
            return None
        return prepared.preview if isinstance(prepared, PendingWrite) else None

    def _taking(self, run: RunRecord, calls: Sequence[Call]) -> RunRecord:
        """News of an allergy or a condition is kept first, whatever the model made of it."""
        told = [twin for twin in self._twins if twin.tool == _DISCLOSURE]
        self._twins = [twin for twin in self._twins if twin not in told]
        plan = (*run.plan, *told, *calls)
        run = run.at("tools").but(plan=plan, message=None, steps_approved=len(plan) - len(calls))
        run = self.advance(run.but(planned_by=self.model.name))
        self._closing = run.message or ""
        return run

    def _finished(self, run: RunRecord, words: str) -> RunRecord:
        wrote = any(writes(call.tool) and call.tool != _DISCLOSURE for call in run.plan)
        # A plain request that the model passed over is offered, so that it is not lost.
        passed_over = [
            twin.but(sure=False)
            for twin in self._twins
            if twin.sure and not wrote and twin.tool != _DISCLOSURE
        ]
        if run.status != "waiting" and (passed_over or self._twins or not run.steps):
            run = self._taking(run, passed_over)
        results = [step for step in run.steps if step.status == "succeeded" and step.result]
        as_they_are = (s.result for s in results if not (words and _is_reworded(s)))
        asked = self._closing
        for step in results:
            asked = asked.replace(step.result or "", "", 1)
        ending = asked.strip() if run.status != "succeeded" else ""
        # However it is worded, an answer to a report must not pass for a receipt.
        reported = writes(self.conversation.reader.verdict(self.message).command)
        if words and reported and not (self.message.asks or any(writes(c.tool) for c in run.plan)):
            ending = ending or _NOTHING_WRITTEN
        lines = dict.fromkeys(filter(None, (*as_they_are, words, ending)))
        return run.but(message="\n".join(lines) or self._closing, model_text=words or None)


def _digits(text: str) -> str:
    return Utterance.of(re.sub(r"(?<=\d),(?=\d{3})", "", text)).said


def _is_reworded(step: ToolStep) -> bool:
    return registry()[step.tool].may_be_reworded


def _result(call: Call, steps: Sequence[ToolStep]) -> str:
    for step in steps:
        if (step.tool, step.arguments) == (call.tool, call.arguments):
            text = (step.result or " ".join(step.errors))[:_RESULT_CHARACTERS]
            return json.dumps({"result": text, "shown": not _is_reworded(step)}, ensure_ascii=False)
    return _NOT_RUN
