"""A model's help with an answer that the built-in readers did not understand."""

from pydantic import BaseModel

from platewise.agents.prompts import prompt
from platewise.ports.clock import Deadline
from platewise.ports.model import LanguageModel, ModelError

_SECONDS = 6.0
_LONGEST = 300


class Restated(BaseModel):
    answer: str


def restate(model: LanguageModel, deadline: Deadline, question: str, message: str) -> str | None:
    """The message as a plain English answer. It is only ever read, never shown."""
    asked = prompt("restate", {"question": question, "message": message}, 100)
    try:
        return model.ask(asked, Restated, deadline.within(_SECONDS)).answer[:_LONGEST] or None
    except ModelError:
        return None
