"""One turn of a chat run: its steps taken, then the run, its change and the memory stored."""

from contextlib import suppress
from dataclasses import dataclass, field, replace

from platewise.domain.coaching import Call, Focus, Memory, ToolStep
from platewise.domain.errors import InvalidError
from platewise.domain.food.catalogue import Catalogue
from platewise.domain.runs import Answer, Run, RunRecord
from platewise.language.classifier.scoring import REMARK, packaged_classifier
from platewise.language.text.utterance import Utterance
from platewise.language.values.dates import read_when
from platewise.ports.store import ANY, PRESENT, Check, Put, StaleWriteError
from platewise.ports.store import Write as StoreWrite
from platewise.services.chat.change_parts import Part
from platewise.services.chat.changes import CHANGES, ChatChange
from platewise.services.chat.command import MissingFieldError, PendingWrite, Query, Result, Write
from platewise.services.chat.commands.talk.reply import Reply
from platewise.services.chat.executor import Executor
from platewise.services.chat.history import MEMORIES
from platewise.services.chat.questions import answered
from platewise.services.chat.reader import Reader, command_of
from platewise.services.chat.registry import as_context, writes
from platewise.services.chat.session import Session
from platewise.services.chat.wording import on_a_12_hour_clock
from platewise.services.chat.workflow_runs import WAIT_SECONDS
from platewise.services.context import Context
from platewise.services.food.catalogue import catalogue_of
from platewise.services.people.profiles import PEOPLE, Person, person_of
from platewise.services.request_store import reading_once
from platewise.services.runs.lifecycle import RUNS

# Looking closer at an option leaves the others open.
_KEEP_OFFERS = ("get_recipe", "get_nutrients", "explain_exercise", REMARK)
_UNDO_LEVELS = 10


@dataclass
class Conversation:
    """The person and the memory, kept up to date from step to step."""

    ctx: Context
    user_id: str
    person: Person
    catalogue: Catalogue
    memory: Memory
    quick_replies: tuple[str, ...] = ()
    under_way: Run | None = None  # a workflow that is running, or has a question
    _entry_ids: list[str] = field(default_factory=list)
    _written: list[tuple[str, list[Part]]] = field(default_factory=list)
    _change: ChatChange | None = None
    _focus_before: Focus | None = None  # of the latest step

    @classmethod
    def recalled(cls, ctx: Context, user_id: str) -> "Conversation":
        person, memory = person_of(ctx, user_id).value, ctx.store.get(user_id, MEMORIES)
        today = person.profile.date_at(ctx.clock.now())
        found = memory.value if memory else Memory()
        if found.at and person.profile.date_at(found.at) != today:  # "dinner" is today's again
            found = found.but(focus=Focus())
        if any(offer.call.arguments is None for offer in found.offers):
            found = found.but(offers=())
        return cls(ctx, user_id, person, catalogue_of(ctx, user_id, person.profile), found)

    def session(self, ctx: Context | None = None) -> Session:
        ctx, person = ctx or self.ctx, self.person
        now = ctx.clock.now()
        return Session(person.profile, self.catalogue, self.memory, now, ctx, self.user_id, person)

    @property
    def reader(self) -> Reader:
        last = self.memory.last
        return Reader(
            packaged_classifier().after(as_context(last.tool if last else None)), self.session()
        )

    def advance(self, run: RunRecord) -> RunRecord:
        run = self._with_arguments(run)
        to_come = (call.tool for call in run.plan[max(len(run.steps) - 1, 0) :])
        if any(writes(name) and name != "undo" for name in to_come):
            self.memory = self.memory.but(changed_nothing=True)
        executor = Executor(run, self.ctx.limits, self.ctx.clock.now())
        run = executor.advance(lambda number, step: self._prepare(run, number, step))
        if run.status == "waiting" and run.steps and run.steps[-1].status == "waiting":
            # "It" must mean the same when the answer comes, whatever is talked of meanwhile.
            step = run.steps[-1].but(about=run.steps[-1].about or self._focus_before)
            run = run.but(steps=(*run.steps[:-1], step))
        asking = run if run.status == "waiting" else self.under_way
        if run.status == "waiting":
            self.memory = self.memory.but(
                offers=tuple(o for o in self.memory.offers if not o.on_yes)
            )
        open_run_id = self.memory.open_run_id if self.memory.open_run_id != run.id else None
        self.memory = self.memory.but(
            open_run_id=asking.id if asking else open_run_id,
            just_asked=bool(asking),
            replies_since_asked=0 if asking else self.memory.replies_since_asked + 1,
        )
        if self.person.profile.units == "us" and run.message:
            run = run.but(message=on_a_12_hour_clock(run.message))
        return run.but(change_id=self._keep_change(run))

    def _with_arguments(self, run: RunRecord) -> RunRecord:
        """Steps that were stored with only their text are read now, and were agreed to."""

        def read(call: Call) -> dict[str, object]:
            if call.arguments is not None:
                return {}
            text = call.text or (f"{call.about.date}" if call.about and call.about.date else "")
            if call.tool == "make_plan" and not call.text:
                text = f"plan the week from {text}"
            found = self.reader.read_as(call.tool, Utterance.of(text), sure=True)
            found = found or Reply(kind="unclear").call()
            return {name: getattr(found, name) for name in ("tool", "arguments", "sure", "unread")}

        taken = len(run.steps)
        steps = (s.but(**read(s)) if s.status == "waiting" else s for s in run.steps)
        plan = (*run.plan[:taken], *(call.but(**read(call)) for call in run.plan[taken:]))
        return run.but(plan=plan, steps=tuple(steps))

    def _prepare(self, run: RunRecord, number: int, step: ToolStep) -> PendingWrite | Result:
        self._focus_before = self.memory.focus
        deadline = self.ctx.deadline.within(WAIT_SECONDS)
        key = step.key or f"{run.id}{number:02x}"
        session = self.session(replace(self.ctx, request_id=key, deadline=deadline))
        session.about, session.attempt, command = step.about, step.attempts, command_of(step)
        if isinstance(command, Query):
            return self._remembered(step, command.answer(session))
        assert isinstance(command, Write)
        if command.agent == "tracker" and not self._entry_ids and command.name.startswith("log"):
            self.memory = self.memory.but(entry_ids=())  # "that" is now this, logged or not
        prepared = command.prepare(session)
        if isinstance(prepared, Result):
            return self._remembered(step, prepared)
        self.memory = self.memory.but(focus=prepared.focus or self.memory.focus)

        def apply() -> Result:
            try:
                return self._remembered(step, prepared.apply())
            except MissingFieldError as need:
                self._remembered(step, need.so_far or Result(""))
                raise
            finally:
                self.person = session.person
                self.memory = self.memory.but(change_ids=session.memory.change_ids)
                if session.parts or session.memory.change_ids != before:
                    self.memory = self.memory.but(changed_nothing=False)
                self._written += [(prepared.preview, session.parts)] if session.parts else []

        before = self.memory.change_ids
        return replace(prepared, apply=apply)

    def _remembered(self, step: ToolStep, result: Result) -> Result:
        memory = self.memory
        call = Call(tool=step.tool, arguments=step.arguments, text=step.text[:200])
        kept = memory.offers if step.tool in _KEEP_OFFERS else ()
        kept = tuple(offer for offer in kept if not offer.on_yes)
        self._entry_ids += result.entry_ids or ()
        self.memory = memory.but(
            last=memory.last if step.tool == REMARK else call,
            focus=result.focus or self._spoken_of(step) or memory.focus,
            offers=kept if result.offers is None else result.offers,
            entry_ids=tuple(self._entry_ids) or memory.entry_ids,
            changed_nothing=memory.changed_nothing or _was_not_followed(step),
        )
        self.quick_replies = result.quick_replies
        if result.run and not result.run.finished:
            self.under_way = result.run
        if result.run:  # planning a week may adapt the targets
            self.person = person_of(self.ctx, self.user_id).value
        return result

    def _spoken_of(self, step: ToolStep) -> Focus | None:
        """A coming day that a remark or a refused request names is what "that" then means."""
        if step.tool not in (REMARK, "decline", "change_plan"):
            return None
        today = self.person.profile.date_at(self.ctx.clock.now())
        when = read_when(Utterance.of(step.text).said, today)
        coming = len(when.dates) == 1 and when.dates[0] >= today
        return Focus(date=when.date, slot=when.meal or "dinner") if coming else None

    def _keep_change(self, run: RunRecord) -> str | None:
        if not self._written:
            return None
        self._change = ChatChange(
            id=f"{run.id}{len(run.answers):02x}",
            at=self.ctx.clock.now(),
            summary=", and ".join(dict.fromkeys(summary for summary, _ in self._written)),
            parts=tuple(part for _, parts in self._written for part in parts),
        )
        change_ids = (*dict.fromkeys((*self.memory.change_ids, self._change.id)),)[-_UNDO_LEVELS:]
        self.memory = self.memory.but(change_ids=change_ids)
        return self._change.id

    def record(self, run: RunRecord | None, *also: StoreWrite) -> RunRecord | None:
        """Stores the memory, the run and its change together, unless the account has gone."""
        now = self.ctx.clock.now()
        run = run and run.but(updated_at=now)
        saved: list[StoreWrite] = [Put(MEMORIES, "", self.memory.but(at=now), ANY)]
        saved += [Put(RUNS, run.id, run, ANY)] if run else []
        saved += [Put(CHANGES, self._change.id, self._change)] if self._change else []
        reading_once(self.ctx)[1].with_the_next_commit()
        try:
            self.ctx.store.commit(self.user_id, *saved, *also, Check(PEOPLE, "", PRESENT))
        except StaleWriteError:
            person_of(self.ctx, self.user_id)
            raise
        return run


def _was_not_followed(step: ToolStep) -> bool:
    """After this, "undo" may be meant for what the person wrongly thinks was done."""
    kind = (step.arguments or {}).get("kind")
    return step.tool == "decline" or kind in ("unclear", "out_of_range", "intention", "story")


def with_answer(ctx: Context, user_id: str, run: RunRecord, answer: Answer) -> RunRecord:
    """The waiting chat run, ready for `resume`."""
    return answered(run, answer, Conversation.recalled(ctx, user_id).reader)


def resume(ctx: Context, user_id: str, run: RunRecord) -> Conversation:
    """Takes the rest of a chat run's steps, once its answer is stored."""
    conversation = Conversation.recalled(ctx, user_id)
    unread = [one.answers for one in run.steps if one.arguments is None and one.status == "waiting"]
    run = conversation.advance(run)
    # A step that was stored with only its text has to ask again, to learn what its answer was for.
    if unread and unread[0] and run.question and run.steps[-1].needs:
        conversation, given = Conversation.recalled(ctx, user_id), Answer(text=unread[0][-1])
        with suppress(InvalidError):
            run = conversation.advance(answered(run.but(message=None), given, conversation.reader))
    conversation.record(run)
    return conversation
