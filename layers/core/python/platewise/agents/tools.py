"""Typed commands as a model's tools."""

from collections.abc import Collection
from typing import Any, TypeVar

from pydantic import BaseModel, ValidationError

from platewise.ports.clock import Deadline
from platewise.ports.model import Dialogue, LanguageModel, ModelError, Prompt, Said, Tool

Arguments = TypeVar("Arguments", bound=BaseModel)
_FEW_CHOICES = 5


def tool_of(
    name: str, description: str, arguments: type[BaseModel], without: Collection[str] = ()
) -> Tool:
    """With the few keywords that every provider takes. The type checks the rest on the way in.

    `without` has fields to leave out, as "key" or "outer.key".
    """
    root = arguments.model_json_schema()
    top = {key: value for key, value in root.items() if key != "description"}

    listed: list[Any] = []

    def plain(node: dict[str, Any], path: str) -> dict[str, Any]:
        told = {"description": node["description"]} if "description" in node else {}
        if "$ref" in node:
            inner = root["$defs"][node["$ref"].rpartition("/")[2]]
            return plain({k: v for k, v in inner.items() if k != "description"}, path) | told
        if options := [one for one in node.get("anyOf", ()) if one.get("type") != "null"]:
            return plain(options[0], path) | told
        made = {key: node[key] for key in ("type", "enum") if key in node} | told
        if len(choices := made.get("enum", ())) > _FEW_CHOICES and choices in listed:
            del made["enum"]  # a long list is worth its tokens only once
        listed.append(choices)
        if node.get("type") == "array":
            made["items"] = plain(node.get("items") or node["prefixItems"][0], path)
        if names := node.get("propertyNames", {}).get("enum"):
            made["properties"] = dict.fromkeys(names, plain(node["additionalProperties"], path))
        if "properties" in node:
            fields = ((key, field) for key, field in node["properties"].items())
            made["properties"] = {
                key: plain(field, f"{path}{key}.")
                for key, field in fields
                if f"{path}{key}" not in without
            }
            made |= {"required": node["required"]} if "required" in node else {}
        return made

    return Tool(name, description, plain(top, ""))


def filled_in(
    tool: Tool, arguments: type[Arguments], asked: Prompt, model: LanguageModel, deadline: Deadline
) -> Arguments:
    """What a model passes to the only tool that it is given. Raises ModelError."""
    dialogue = Dialogue(asked.instructions, (Said("user", asked.data),), (tool,), asked.max_tokens)
    for call in model.converse(dialogue, deadline).calls:
        if call.name == tool.name:
            try:
                return arguments.model_validate_json(call.arguments)
            except ValidationError:
                break
    raise ModelError("bad_reply", "The model's reply could not be used.")
