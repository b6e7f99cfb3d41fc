"""One turn of a chat run: the loop with its real tools, then the run and the memory stored."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace

from platewise.agents.general.loop import Turn, answered
from platewise.agents.general.planning import as_option, decide
from platewise.agents.general.tools import NeedsPersonError, Result, writes
from platewise.domain.coaching import Call, Focus, Memory, Tool, ToolStep
from platewise.domain.food.catalogue import Catalogue
from platewise.domain.runs import Answer, Run, RunRecord
from platewise.language.requests.intents import Setting
from platewise.ports.store import ANY, PRESENT, Check, Put, StaleWriteError
from platewise.services.chat.history import MEMORIES
from platewise.services.context import Context
from platewise.services.food.catalogue import catalogue_of
from platewise.services.general import (
    meals,
    person,
    planning,
    progress,
    shopping,
    tracking,
    training,
)
from platewise.services.general.desk import Desk
from platewise.services.people.profiles import PEOPLE, Person, person_of
from platewise.services.runs.lifecycle import RUNS

TOOLS: Mapping[Tool, Callable[[Desk], Result]] = {
    "get_meals": meals.get_meals,
    "get_recipe": meals.get_recipe,
    "get_nutrients": meals.get_nutrients,
    "check_food": meals.check_food,
    "suggest_meals": meals.suggest_meals,
    "make_plan": planning.make_plan,
    "change_plan": planning.change_plan,
    "get_shopping_list": shopping.get_shopping_list,
    "tick_item": shopping.tick_item,
    "get_pantry": shopping.get_pantry,
    "set_pantry": shopping.set_pantry,
    "get_targets": person.get_targets,
    "get_profile": person.get_profile,
    "update_profile": person.update_profile,
    "advise": person.advise,
    "reply": person.reply,
    "get_schedule": training.get_schedule,
    "get_workout": training.get_workout,
    "explain_exercise": training.explain_exercise,
    "move_workout": training.move_workout,
    "swap_exercise": training.swap_exercise,
    "log_food": tracking.log_food,
    "log_water": tracking.log_water,
    "log_weight": tracking.log_weight,
    "log_workout": tracking.log_workout,
    "repeat_log": tracking.repeat_log,
    "correct_entry": tracking.correct_entry,
    "delete_entry": tracking.delete_entry,
    "get_water": progress.get_water,
    "get_balance": progress.get_balance,
    "get_log": progress.get_log,
    "get_progress": progress.get_progress,
}
# Looking closer at an option leaves the others open.
_KEEP_OFFERS: tuple[Tool, ...] = ("get_recipe", "get_nutrients", "explain_exercise", "reply")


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

    @classmethod
    def recalled(cls, ctx: Context, user_id: str) -> "Conversation":
        person, memory = person_of(ctx, user_id).value, ctx.store.get(user_id, MEMORIES)
        today = person.profile.date_at(ctx.clock.now())
        found = memory.value if memory else Memory()
        if found.at and person.profile.date_at(found.at) != today:  # "dinner" is today's again
            found = found.but(focus=Focus())
        return cls(ctx, user_id, person, catalogue_of(ctx, user_id), found)

    @property
    def setting(self) -> Setting:
        return Setting(self.person.profile, self.catalogue, self.memory)

    def advance(self, run: RunRecord) -> RunRecord:
        def act(number: int, step: ToolStep) -> Result:
            deadline = self.ctx.deadline.within(planning.WAIT_SECONDS)
            ctx = replace(
                self.ctx, request_id=step.key or f"{run.id}{number:02x}", deadline=deadline
            )
            desk = Desk(
                ctx, self.user_id, self.person, self.catalogue, self.memory, step, run.created_at
            )
            try:
                result = TOOLS[step.tool](desk)
            except NeedsPersonError as need:
                self._remember(step, need.so_far or Result("", wrote=False))
                raise
            self._remember(step, result)
            return result

        run = Turn(run, self.ctx.limits, self.ctx.clock.now()).advance(act)
        asking = run if run.status == "waiting" else self.under_way
        self.memory = self.memory.but(open_run_id=asking and asking.id)
        return run

    def _remember(self, step: ToolStep, result: Result) -> None:
        memory, call = self.memory, Call(tool=step.tool, text=step.text[:200])
        kept = memory.offers if step.tool in _KEEP_OFFERS else ()
        kept = tuple(offer for offer in kept if not offer.on_yes)
        self._entry_ids += result.entry_ids or ()
        self.memory = memory.but(
            last=memory.last if step.tool == "reply" else call,
            last_write=call if writes(step.tool) and result.wrote else memory.last_write,
            focus=memory.focus if result.focus is None else result.focus,
            offers=kept if result.offers is None else result.offers,
            entry_ids=tuple(self._entry_ids) or memory.entry_ids,
            edited_plan_id=(result.run and result.run.plan_id) or memory.edited_plan_id,
        )
        self.quick_replies = result.quick_replies
        if result.run and not result.run.finished:
            self.under_way = result.run
        if result.run or (step.tool == "update_profile" and result.wrote):
            self.person = person_of(self.ctx, self.user_id).value

    def record(self, run: RunRecord | None) -> RunRecord | None:
        """Stores the memory and the run together, unless the account has gone meanwhile."""
        now = self.ctx.clock.now()
        run = run and run.but(updated_at=now)
        memory = Put(MEMORIES, "", self.memory.but(at=now), ANY)
        saved = [Put(RUNS, run.id, run, ANY)] if run else []
        try:
            self.ctx.store.commit(self.user_id, memory, *saved, Check(PEOPLE, "", PRESENT))
        except StaleWriteError:
            person_of(self.ctx, self.user_id)
            raise
        return run


def with_answer(ctx: Context, user_id: str, run: RunRecord, answer: Answer) -> RunRecord:
    """The waiting chat run, ready for `resume`."""

    def replan(text: str) -> tuple[Call, ...]:
        request = re.sub(r"(?i)^\W*(?:no\W+)?(?:just|only|instead)\W+", "", text)
        return decide(request, Conversation.recalled(ctx, user_id).setting)

    return answered(run, as_option(answer, run), replan)


def resume(ctx: Context, user_id: str, run: RunRecord) -> None:
    """Takes the rest of a chat run's steps, once its answer is stored."""
    conversation = Conversation.recalled(ctx, user_id)
    conversation.record(conversation.advance(run))
