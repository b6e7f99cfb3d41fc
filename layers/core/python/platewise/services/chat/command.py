"""What a command is, and how one reports back."""

from collections.abc import Callable, Collection
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, ClassVar, Literal, Self

from platewise.domain.coaching import Call, Focus, Offer
from platewise.domain.model import Model
from platewise.domain.runs import Run
from platewise.language.classifier.scoring import Topic
from platewise.language.clause import Clause
from platewise.language.values.spans import SpanKind

if TYPE_CHECKING:
    from platewise.services.chat.scene import Scene
    from platewise.services.chat.session import Session


@dataclass(frozen=True)
class Result:
    """The reply, and what to remember of it."""

    text: str
    focus: Focus | None = None
    offers: tuple[Offer, ...] | None = None  # None leaves earlier ones open
    entry_ids: tuple[str, ...] | None = None
    run: Run | None = None  # a workflow's
    quick_replies: tuple[str, ...] = ()


@dataclass(frozen=True)
class PendingWrite:
    """A write that is worked out and not yet done. Only the executor applies one."""

    preview: str  # exactly what would change, to follow "Shall I"
    apply: Callable[[], Result]
    caution: str | None = None  # why to ask, however sure the reading is
    focus: Focus | None = None  # what "it" is while the question is open


class MissingFieldError(Exception):
    """The command cannot go on without the person. It runs again with their answer."""

    def __init__(self, field: str, question: str, so_far: Result | None = None) -> None:
        super().__init__(question)
        self.field, self.question, self.so_far = field, question, so_far


class NeedsStepsError(Exception):
    """The plan cannot work as it is, and would with another step first."""

    def __init__(self, reason: str, first: Call) -> None:
        super().__init__(reason)
        self.reason, self.first = reason, first


class Command(Model):
    """Its fields are its arguments. Whose data it works on is never one of them."""

    name: ClassVar[str]
    does: ClassVar[str]  # to follow "I can"
    topic: ClassVar[Topic | None]  # None where its examples are of many topics
    agent: ClassVar[Literal["general", "tracker"]] = "general"
    # Chat asks for one of these when it is missing; a program that leaves one out gets a 422.
    required: ClassVar[tuple[str, ...]] = ()
    # A model may reword its reply. Recipes, lists and safety advice reach the person as they are.
    may_be_reworded: ClassVar[bool] = False

    hint: ClassVar[str] = ""  # for a model, after `does`
    not_for_a_model: ClassVar[tuple[str, ...]] = ()  # arguments, as "key" or "outer.key"

    @classmethod
    def read(cls, clause: Clause, scene: "Scene") -> "Command | None":
        """From a clause's values. None if it cannot be this command after all."""
        return cls()

    @classmethod
    def topic_of(cls, tag: str) -> Topic | None:
        return cls.topic

    def gap(self, scene: "Scene") -> str | None:
        """What a model could fill in, told to the model."""
        return None

    def is_whole(self, scene: "Scene") -> bool:
        """Whether a model could add nothing to a sure reading."""
        return self.gap(scene) is None

    def from_a_model(self, typed: Collection[float]) -> Self:
        """Without what a model may not decide. `typed` has the figures that the person gave."""
        return self

    def answered(self, field: str, answer: Clause, scene: "Scene") -> Self | None:
        """With the answer to its question filled in. None if it does not read as that answer."""
        merged = self.following(answer, scene)
        return merged if getattr(merged, field) != getattr(self, field) else None

    def following(self, clause: Clause, scene: "Scene") -> Self:
        """The same request with the values of "and tomorrow?" in place of its own."""
        other = self.read(clause, scene)
        if not isinstance(other, type(self)):
            return self
        given = other.model_dump(exclude_defaults=True, by_alias=False)
        return self.but(**{name: getattr(other, name) for name in given})

    def validated(self) -> Self:
        """Raises ValidationError for a value out of range, which `but` lets through."""
        self.model_validate(self.call().arguments)
        return self

    def call(self, **details: Any) -> Call:
        arguments = self.model_dump(mode="json", exclude_defaults=True)
        return Call(tool=self.name, arguments=arguments, **details)


class Query(Command):
    def answer(self, session: "Session") -> Result:
        raise NotImplementedError


class Write(Command):
    # The kinds of span that its reading accounts for. Any other in a clause makes it ask first.
    reads: ClassVar[frozenset[SpanKind]] = frozenset({"date", "number", "food"})
    # Whether it has the same effect however often it is sent. One that has not gets one attempt.
    repeatable: ClassVar[bool] = True

    def accounts_for(self, kind: SpanKind) -> bool:
        return kind in self.reads

    def prepare(self, session: "Session") -> PendingWrite | Result:
        """Stores nothing. A Result says why there is nothing to write."""
        raise NotImplementedError
