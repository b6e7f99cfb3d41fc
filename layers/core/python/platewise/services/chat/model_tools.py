"""The registry's commands as tools, as many as a model's context has room for."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import cache

from platewise.agents.prompts import dialogue_tokens, tool_tokens
from platewise.agents.tools import tool_of
from platewise.language.classifier.scoring import REMARK
from platewise.ports.model import Dialogue, ModelError, Tool
from platewise.services.chat.registry import registry
from platewise.services.chat.wording import capital

MORE_TOOLS = "more_tools"
# A model has its own words for these.
NOT_TOOLS = (REMARK, "decline")
_MOST_LISTED = 12  # each is paid for in every round


@cache
def _tool(name: str) -> Tool:
    kind = registry()[name]
    description = f"{capital(kind.does)}. {kind.hint}".strip()
    return tool_of(name, description, kind, without=kind.not_for_a_model)


def _more(names: Iterable[str]) -> Tool:
    wanted = {"type": "array", "items": {"type": "string", "enum": sorted(names)}}
    schema = {"type": "object", "properties": {"names": wanted}, "required": ["names"]}
    return Tool(MORE_TOOLS, "Get other tools, to call next.", schema)


def with_tools(dialogue: Dialogue, likeliest: Sequence[str], context: int, kept: int) -> Dialogue:
    """Earlier talk gives way to the likeliest tool. The last `kept` messages are this turn's."""
    names = [n for n in dict.fromkeys((*likeliest, *registry())) if n not in NOT_TOOLS]
    least = (_more(names), _tool(names[0]))
    while (
        len(dialogue.messages) > kept and dialogue_tokens(replace(dialogue, tools=least)) > context
    ):
        dialogue = replace(dialogue, messages=dialogue.messages[2:])
    room, chosen = context - dialogue_tokens(replace(dialogue, tools=least[:1])), list[Tool]()
    if room < 0:
        raise ModelError("too_long", "That is too long for the model's context.")
    for tool in map(_tool, names[:_MOST_LISTED]):
        if (size := tool_tokens(tool)) <= room:
            chosen.append(tool)
            room -= size
    return replace(dialogue, tools=(*chosen, _more({*names} - {tool.name for tool in chosen})))
