"""A model names the commands that a message asks for, and quotes the words for each."""

from collections.abc import Mapping
from functools import cache
from typing import Any, Literal

from pydantic import BaseModel, create_model

from platewise.agents.prompts import prompt
from platewise.domain.coaching import Call
from platewise.language.classifier.splitting import MOST_CLAUSES
from platewise.ports.clock import Deadline
from platewise.ports.model import LanguageModel


class Chosen(BaseModel):
    tool: str
    words: str


class ToolChoice(BaseModel):
    steps: list[Chosen]


@cache
def _among(names: tuple[str, ...]) -> type[ToolChoice]:
    named: Any = Literal[names]
    one: Any = create_model("Chosen", __base__=Chosen, tool=(named, ...))
    return create_model("ToolChoice", __base__=ToolChoice, steps=(list[one], ...))


def choose_commands(
    text: str, tools: Mapping[str, str], last: Call | None, model: LanguageModel, deadline: Deadline
) -> list[Chosen]:
    """`tools` says what each command does. Raises ModelError if there is no usable reply."""
    data = {
        "tools": dict(tools),
        "previous": last and {"tool": last.tool, "words": last.text[:200]},
        "message": text,
    }
    reply = model.ask(prompt("general", data, 300), _among(tuple(tools)), deadline)
    return reply.steps[:MOST_CLAUSES]
