"""Every function in this package, so that the stack and the API reference cannot miss one."""

import pkgutil
from dataclasses import dataclass
from importlib import import_module
from typing import Literal

from fastapi import APIRouter

from platewise_functions.needs import Need

Group = Literal["api", "steps", "scheduled", "web"]


@dataclass(frozen=True)
class Function:
    name: str
    group: Group
    module: str
    needs: Need
    router: APIRouter | None


def functions(group: Group) -> list[Function]:
    """The modules of a group that declare `NEEDS`, by name."""
    package = import_module(f"platewise_functions.{group}")
    names = sorted(found.name for found in pkgutil.iter_modules(package.__path__))
    modules = {name: import_module(f"{package.__name__}.{name}") for name in names}
    return [
        Function(name, group, module.__name__, module.NEEDS, getattr(module, "router", None))
        for name, module in modules.items()
        if hasattr(module, "NEEDS")
    ]
