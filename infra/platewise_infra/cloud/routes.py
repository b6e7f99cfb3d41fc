"""API Gateway's routes, read from the FastAPI routers so that the two cannot differ."""

import re

from fastapi import APIRouter
from starlette.routing import Route

PARAMETER = re.compile(r"\{(?P<name>\w+)(?::(?P<converter>\w+))?\}")


def gateway_routes(router: APIRouter) -> list[tuple[str, str]]:
    """Each (method, path) that a router answers."""
    found: set[tuple[str, str]] = set()
    for route in router.routes:
        if not isinstance(route, Route) or not route.methods:
            raise ValueError(f"{route!r} is not a plain HTTP route, so API Gateway cannot have it")
        found.update((method, gateway_path(route.path)) for method in route.methods)
    return sorted(found)


def gateway_path(path: str) -> str:
    segments = path.split("/")
    for position, segment in enumerate(segments):
        if parameter := PARAMETER.fullmatch(segment):
            greedy = parameter["converter"] == "path"
            if greedy and position != len(segments) - 1:
                raise ValueError(f"{path}: API Gateway takes a path parameter only at the end")
            segments[position] = f"{{{parameter['name']}{'+' if greedy else ''}}}"
        elif "{" in segment:
            raise ValueError(f"{path}: API Gateway takes a parameter only as a whole segment")
    return "/".join(segments)
