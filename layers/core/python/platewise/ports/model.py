"""A language model, behind two calls: a reply that fits a schema, and a turn with tools."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any, Literal, Protocol, TypeVar

from pydantic import BaseModel

from platewise.ports.clock import Deadline

Reply = TypeVar("Reply", bound=BaseModel)


class ModelError(Exception):
    """No usable reply came, after any retries. The caller goes on with the built-in engine.

    `detail` is a sentence of ours that is fit to show and to log: it never quotes the provider.
    """

    def __init__(self, code: str, detail: str) -> None:
        super().__init__(detail)
        self.code = code
        self.detail = detail

    @property
    def notice(self) -> str:
        """What to tell the person."""
        return f"{self.detail} The built-in engine took over."


@dataclass(frozen=True)
class Prompt:
    instructions: str  # ours, from a file in agents/prompts
    data: str  # JSON; the only place for a user's words
    max_tokens: int = 400


@dataclass(frozen=True)
class Tool:
    name: str
    description: str
    parameters: Mapping[str, Any]  # a JSON Schema


@dataclass(frozen=True)
class ToolCall:
    id: str
    name: str
    arguments: str  # as the model wrote them, which should be JSON
    signature: Any = None  # Gemini refuses a next round that does not give it back


@dataclass(frozen=True)
class Said:
    role: Literal["user", "assistant", "tool"]
    text: str
    calls: tuple[ToolCall, ...] = ()
    answers: str | None = None  # the id of the call that a tool's result is for


@dataclass(frozen=True)
class Dialogue:
    instructions: str
    messages: tuple[Said, ...]
    tools: tuple[Tool, ...]
    max_tokens: int = 400


class LanguageModel(Protocol):
    @property
    def name(self) -> str: ...

    def converse(self, dialogue: Dialogue, deadline: Deadline) -> Said:
        """Its next words or calls, by the deadline. Neither is to be trusted."""

    def ask(self, prompt: Prompt, reply: type[Reply], deadline: Deadline) -> Reply:
        """A reply that fits the schema, by the deadline. Its content is still not to be trusted."""


class AccountableModel(LanguageModel, Protocol):
    def discard(self, error: ModelError) -> None:
        """Counts as a fallback a reply that fitted its schema and was of no use."""


# Told the input and output tokens of each attempt, a failed one too.
Meter = Callable[[int, int], None]


class ModelProvider(Protocol):
    """The configured model, before any one user's limit. Agents get it as a LanguageModel."""

    @property
    def name(self) -> str: ...

    @property
    def context_tokens(self) -> int:
        """The most that a request and its reply may come to."""

    @property
    def is_hosted(self) -> bool:
        """Whether text may leave the machines of whoever runs Platewise."""

    def converse(
        self, dialogue: Dialogue, deadline: Deadline, meter: Meter | None = None
    ) -> Said: ...

    def ask(
        self, prompt: Prompt, reply: type[Reply], deadline: Deadline, meter: Meter | None = None
    ) -> Reply: ...
