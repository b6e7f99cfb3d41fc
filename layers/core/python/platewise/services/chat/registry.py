"""Every command, for the reader, the executor, a model's tool list and `GET /commands`."""

import pkgutil
from collections.abc import Mapping
from functools import cache
from importlib import import_module
from typing import Any

from pydantic import Field
from pydantic.alias_generators import to_camel

from platewise.domain.errors import InvalidError, NotFoundError
from platewise.domain.model import Model
from platewise.domain.text import listed
from platewise.domain.validation import validated
from platewise.language.classifier.scoring import REMARK
from platewise.services.chat import commands
from platewise.services.chat.command import Command, Write
from platewise.services.records import Listing, Paging


class CommandInfo(Model):
    name: str
    description: str
    writes: bool
    arguments_schema: dict[str, Any] = Field(serialization_alias="schema")


@cache
def registry() -> Mapping[str, type[Command]]:
    found = pkgutil.walk_packages(commands.__path__, f"{commands.__name__}.")
    classes = (
        value
        for module in found
        for value in vars(import_module(module.name)).values()
        if isinstance(value, type) and issubclass(value, Command) and "name" in vars(value)
    )
    return {command.name: command for command in sorted(classes, key=lambda one: one.name)}


def writes(name: str) -> bool:
    return issubclass(registry()[name], Write)


def as_context(name: str | None) -> str | None:
    """A command's feature and name, which is how the classifier is told what came before."""
    return f"{registry()[name].__module__.split('.')[-2]} {name}" if name else None


def command_named(name: str, arguments: Any) -> Command:
    """As a program sends it."""
    if (kind := registry().get(name)) is None:
        raise NotFoundError("command_not_found", "There is no command with that name.")
    if name == REMARK:  # its offers would be run unchecked
        arguments = {key: value for key, value in arguments.items() if key != "nearest"}
    command = validated(kind, arguments)
    if missing := [to_camel(field) for field in kind.required if not getattr(command, field)]:
        raise InvalidError("invalid_field", f"{listed(missing)} is required.")
    return command


def list_commands(paging: Paging) -> Listing[CommandInfo]:
    rest = [kind for name, kind in registry().items() if name > (paging.cursor or "")]
    page = [_info(kind) for kind in rest[: paging.limit]]
    return Listing(items=page, next_cursor=page[-1].name if len(rest) > len(page) else None)


def _info(kind: type[Command]) -> CommandInfo:
    schema = kind.model_json_schema()
    schema |= {"required": list(map(to_camel, kind.required))} if kind.required else {}
    description = f"{kind.does[0].upper()}{kind.does[1:]}."
    return CommandInfo(
        name=kind.name, description=description, writes=writes(kind.name), arguments_schema=schema
    )
