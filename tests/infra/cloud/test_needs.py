"""Each function declares all that its code can reach, whether or not a test goes that way."""

import ast
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from typing import get_args

import pytest

from platewise_functions import manifest
from platewise_functions.needs import Need

# The ports' methods, as `port.method`, and the functions that load a layer.
USES = {
    "store.get": Need.READ,
    "store.get_many": Need.READ,
    "store.page": Need.READ,
    "store.everything": Need.READ,
    "store.commit": Need.WRITE,
    "store.erase": Need.ERASE,
    "store.due": Need.DUE_INDEX,
    "workflows.start": Need.START_WORKFLOW,
    "workflows.resume": Need.ANSWER_WORKFLOW,
    "mailer.send": Need.MAIL,
    "packaged_classifier": Need.READER,
    "model_for": Need.MODEL,
}
NOT_FOLLOWED = {
    # Every HTTP function has these, and they run only for a POST, which is a write already.
    ("platewise_functions.http.app", "once"),
    ("platewise_functions.http.app", "_replayed"),
    ("platewise_functions.snapshots", "prepare"),  # it goes by the needs itself
}
# The orchestrator picks by the mode, and the onboarding function has only the one.
NOT_FOR = {
    "platewise_functions.api.onboarding": {
        ("platewise.services.chat.conversation", "answer"),
        ("platewise.services.chat.conversation", "perform"),
    }
}
FUNCTIONS = [one for group in get_args(manifest.Group) for one in manifest.functions(group)]


@cache
def definitions(module):
    """A module's own top-level definitions, and where each name that it imports is from."""
    tree = ast.parse(Path(find_spec(module).origin).read_text())
    own, imported = {}, {}
    for node in tree.body:
        targets = getattr(node, "targets", None) or [getattr(node, "target", None)]
        for name in (getattr(node, "name", None), *(getattr(one, "id", None) for one in targets)):
            own[name] = node
    for node in ast.walk(tree):
        if isinstance(node, ast.ImportFrom) and node.module.startswith("platewise"):
            imported |= {one.asname or one.name: (node.module, one.name) for one in node.names}
    return own, imported


def as_module(place):
    module = ".".join(place)
    return module if find_spec(place[0]).submodule_search_locations and find_spec(module) else None


@cache
def mentioned(module, name):
    """The needs that one definition uses itself, and the definitions that it names."""
    own, imported = definitions(module)
    if name not in own:
        return Need.NOTHING, (imported[name],) if name in imported else ()
    needs, named = USES.get(name, Need.NOTHING), []
    for node in ast.walk(own[name]):
        if isinstance(node, ast.Name):
            named.append((module, node.id))
        elif isinstance(node, ast.Attribute):
            holder = getattr(node.value, "attr", None) or getattr(node.value, "id", "")
            needs |= USES.get(f"{holder}.{node.attr}", Need.NOTHING)
            if holder in imported and (inner := as_module(imported[holder])):
                named.append((inner, node.attr))
    return needs, tuple(named)


def reached(module):
    """Each need that a function's code can come to, with one way there."""
    found, ways = {}, {(module, name): (name,) for name in definitions(module)[0] if name}
    waiting = list(ways)
    for place in waiting:
        needs, named = mentioned(*place)
        for need in needs:
            found.setdefault(need, ways[place])
        for other in named:
            if other not in ways and other not in NOT_FOLLOWED | NOT_FOR.get(module, set()):
                ways[other] = (*ways[place], other[1])
                waiting.append(other)
    return found


@pytest.mark.parametrize("function", FUNCTIONS, ids=lambda function: function.name)
def test_a_function_declares_every_need_that_its_code_reaches(function):
    found = reached(function.module)
    missing = [
        f"{n.name}: {' > '.join(way)}" for n, way in found.items() if n not in function.needs
    ]
    assert not missing, "\n".join(missing)


def test_it_follows_a_log_note_to_the_workflow():
    way = reached("platewise_functions.api.tracking")[Need.START_WORKFLOW]
    assert {"note_disclosures", "make_plans_safe"} <= set(way)
