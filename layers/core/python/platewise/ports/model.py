"""A language model, behind one narrow call."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Protocol, TypeVar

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


class LanguageModel(Protocol):
    @property
    def name(self) -> str: ...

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

    def ask(
        self, prompt: Prompt, reply: type[Reply], deadline: Deadline, meter: Meter | None = None
    ) -> Reply: ...
