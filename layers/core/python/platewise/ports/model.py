"""A language model, behind one narrow call."""

from dataclasses import dataclass
from typing import Protocol, TypeVar

from pydantic import BaseModel

from platewise.ports.clock import Deadline

Reply = TypeVar("Reply", bound=BaseModel)


class ModelError(Exception):
    """No usable reply came, after any retries. The caller goes on with the built-in engine."""

    def __init__(self, code: str, detail: str) -> None:
        super().__init__(detail)
        self.code = code
        self.detail = detail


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
