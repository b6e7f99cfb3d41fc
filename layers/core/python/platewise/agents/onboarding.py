"""A model's reading of an answer that the built-in readers did not understand."""

from collections.abc import Collection
from functools import cache
from typing import Annotated, Any

from pydantic import create_model

from platewise.agents.prompts import prompt
from platewise.agents.tools import filled_in, tool_of
from platewise.domain.model import Model
from platewise.domain.people.profile import Profile
from platewise.ports.clock import Deadline
from platewise.ports.model import LanguageModel, ModelError

_SECONDS = 6.0


@cache
def _answers(names: tuple[str, ...]) -> type[Model]:
    fields: dict[str, Any] = {
        name: (Annotated[field.annotation, None, *field.metadata] | None, None)
        for name, field in Profile.model_fields.items()
        if name in names
    }
    return create_model("Answers", __base__=Model, **fields)


def read_answer(
    model: LanguageModel, deadline: Deadline, question: str, message: str, names: Collection[str]
) -> dict[str, Any]:
    """Some of those profile fields, or none. They are shown before they are kept."""
    answers, asked = _answers(tuple(names)), {"question": question, "message": message}
    tool = tool_of("save_answers", "Save what the person said.", answers)
    try:
        read = filled_in(
            tool, answers, prompt("onboarding", asked), model, deadline.within(_SECONDS)
        )
    except ModelError:
        return {}
    return read.model_dump(mode="json", by_alias=False, exclude_none=True)
