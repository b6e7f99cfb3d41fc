"""A model's part in one message: it picks the commands, and words the reply."""

from dataclasses import dataclass

from platewise.agents.command_choice import choose_commands
from platewise.agents.rewording import reword
from platewise.domain.coaching import Call
from platewise.domain.runs import Fallback, RunRecord, TokenUse
from platewise.language.classifier.scoring import REMARK
from platewise.language.person.supplements import find_banned
from platewise.language.text.utterance import Utterance
from platewise.ports.model import ModelError
from platewise.services.chat.reader import Reader
from platewise.services.chat.registry import registry, writes
from platewise.services.context import Context
from platewise.services.people.model_allowance import MeteredModel, model_for

_SECONDS = 8.0
_VOICE_SECONDS = 3.0
_NEEDS_NO_MODEL = ("hello", "thanks", "bye", "yes", "no")


@dataclass(frozen=True)
class ModelTurn:
    reader: Reader
    ctx: Context
    model: MeteredModel
    seconds: float

    @classmethod
    def of(
        cls, reader: Reader, ctx: Context, user_id: str, plan: tuple[Call, ...], *, voice_mode: bool
    ) -> "ModelTurn | None":
        """None with no model, and for a pick, a greeting or news of an allergy or a condition."""
        first, offered = plan[0], (offer.call for offer in reader.scene.memory.offers)
        plain = first.tool == REMARK and (first.arguments or {}).get("kind") in _NEEDS_NO_MODEL
        if plain or first in offered or first.tool in ("note_disclosures", "undo"):
            return None
        model = model_for(ctx, user_id)
        return (
            cls(reader, ctx, model, _VOICE_SECONDS if voice_mode else _SECONDS) if model else None
        )

    def planned(self, run: RunRecord, message: Utterance) -> RunRecord:
        try:
            return run.but(plan=self._plan(run.plan, message), planned_by=self.model.name)
        except ModelError as error:
            return self._fell_back(run, error)

    def _plan(self, builtin: tuple[Call, ...], message: Utterance) -> tuple[Call, ...]:
        """A write that the built-in reader found too is as sure as it was. Any other is shown."""
        tools = {name: kind.does for name, kind in registry().items()}
        last, deadline = self.reader.scene.memory.last, self.ctx.deadline.within(self.seconds)
        unused, plan = [call for call in builtin if writes(call.tool)], list[Call]()
        for step in choose_commands(message.text, tools, last, self.model, deadline):
            quoted = Utterance.of(step.words)
            words = quoted if quoted.said and quoted.said in message.said else message
            if twin := next((call for call in unused if call.tool == step.tool), None):
                unused.remove(twin)
                plan.append(twin)
            elif call := self.reader.read_as(step.tool, words, sure=False):
                known = [(one.tool, one.arguments) for one in plan]
                plan += [] if (call.tool, call.arguments) in known else [call]
        advises = find_banned(message.text) and any(call.tool == "advise" for call in builtin)
        forgotten = any(call.sure for call in unused)
        if forgotten or not plan or (advises and all(call.tool != "advise" for call in plan)):
            raise ModelError("incomplete_plan", "The model left out part of the request.")
        return tuple(plan)

    def worded(self, run: RunRecord) -> RunRecord:
        scene = self.reader.scene
        plain = all(
            registry()[s.tool].may_be_reworded and s.status == "succeeded" for s in run.steps
        )
        if plain and run.status == "succeeded" and not (run.fallbacks or scene.hidden):
            results = [step.result or "" for step in run.steps]
            deadline = self.ctx.deadline.within(self.seconds)
            try:
                reply = reword(
                    run.query or "", results, scene.profile, scene.catalogue, self.model, deadline
                )
                run = run.but(message=reply)
            except ModelError as error:
                run = self._fell_back(run, error)
        usage = {name: getattr(self.model.usage, name) for name, _ in run.usage}
        return run.but(usage=TokenUse(**usage))

    def _fell_back(self, run: RunRecord, error: ModelError) -> RunRecord:
        if not self.model.usage.fallbacks:  # the reply came, and a guard threw it out
            self.model.discard(error)
        return run.but(fallbacks=(*run.fallbacks, Fallback(step="tools", reason=error.notice)))
