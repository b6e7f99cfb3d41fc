"""What programs can call, as a set of lines: Python names, routes, fields and flags.

At a release: python -m tests.released.interface >> tests/released/interface.txt, then sort -u it.
"""

import inspect
import pkgutil
from importlib import import_module

import typer
from pydantic import BaseModel

from platewise import domain
from platewise_functions.web.reference import openapi
from platewise_infra.cli.main import app

OUTSIDE_THE_DOMAIN = (
    "platewise.services.chat:AgentOrchestrator",
    "platewise.language.safety:screen",
    "platewise.language.health:read_health",
    "platewise.language.ingredients.lines:read_line",
    "platewise_infra.local.stack:LocalStack",
    "platewise_infra.cli.connection:connect",
)


def _described(path, value):
    yield path
    if inspect.isfunction(value):
        for place, parameter in enumerate(inspect.signature(value).parameters.values()):
            by_name = parameter.kind is parameter.KEYWORD_ONLY
            optional = parameter.default is not parameter.empty
            yield f"{path}({'*' if by_name else place} {parameter.name})"
            yield from [f"{path}({parameter.name}=)"] * optional
    elif inspect.isclass(value):
        is_model = issubclass(value, BaseModel)
        yield from (f"{path}.{name}" for name in inspect.get_annotations(value) if name[0] != "_")
        for name, member in vars(value).items():
            ours = not (is_model and name.startswith("model_"))
            if ours and (name[0] != "_" or (name == "__init__" and not is_model)):
                yield from _described(f"{path}.{name}", member)


def _python():
    for found in pkgutil.walk_packages(domain.__path__, f"{domain.__name__}."):
        module = import_module(found.name)
        source = inspect.getsource(module)
        for name, value in vars(module).items():
            defined = any(
                f"\n{start}" in source
                for start in (f"def {name}(", f"class {name}", f"{name} =", f"{name}:")
            )
            defined |= f" import {name} as {name}\n" in source  # moved, and still offered here
            if defined and name[0] != "_":
                yield from _described(f"{found.name}:{name}", value)
    for path in OUTSIDE_THE_DOMAIN:
        module, name = path.split(":")
        yield from _described(path, getattr(import_module(module), name))


def _fields(schema, schemas, at, within=()):
    """Each field by its path. A schema's own fields are listed in full only near the top."""
    if reference := schema.get("$ref"):
        if reference not in within and at.count(".") < 3:
            yield from _fields(schemas[reference.split("/")[-1]], schemas, at, (*within, reference))
        return
    for inner in (*schema.get("anyOf", ()), *filter(None, [schema.get("items")])):
        yield from _fields(inner, schemas, at, within)
    for name, inner in schema.get("properties", {}).items():
        yield f"{at}.{name}"
        yield from _fields(inner, schemas, f"{at}.{name}", within)


def _routes():
    document = openapi()
    for path, operations in document["paths"].items():
        for method, operation in operations.items():
            route = f"{method.upper()} {path}"
            yield route
            yield from (f"{route} ?{one['name']}" for one in operation.get("parameters", ()))
            answers = operation["responses"]
            bodies = {
                "request": operation.get("requestBody", {}),
                "response": answers.get("200") or answers.get("201") or {},
            }
            for side, body in bodies.items():
                schema = body.get("content", {}).get("application/json", {}).get("schema", {})
                yield from _fields(schema, document["components"]["schemas"], f"{route} {side}")


def _flags(command, path):
    yield path
    for parameter in command.params:
        yield from (f"{path} {flag}" for flag in parameter.opts)
    for name, inner in getattr(command, "commands", {}).items():
        yield from _flags(inner, f"{path} {name}")


def interface():
    return {*_python(), *_routes(), *_flags(typer.main.get_command(app), "platewise")}


if __name__ == "__main__":
    print("\n".join(sorted(interface())))
