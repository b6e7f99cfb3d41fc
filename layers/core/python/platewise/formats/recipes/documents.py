"""Finds the recipes in a JSON document, wherever they sit and whoever wrote it."""

from collections.abc import Iterator
from typing import Any

from platewise.formats.recipes import apps, mealie_backup, schema_org
from platewise.formats.recipes.fields import Found

_READERS = (
    (apps.is_mealie, apps.read_mealie),
    (schema_org.is_recipe, schema_org.read),
    (apps.is_tandoor, apps.read_tandoor),
    (apps.is_paprika, apps.read_paprika),
)


def recipes_in(document: Any) -> Iterator[Found]:
    """Looks through lists, `@graph`, `mainEntity` and any other wrapper."""
    pending = [document]
    while pending:
        node = pending.pop()
        if isinstance(node, list):
            pending += reversed(node)
        elif isinstance(node, dict) and node:
            if mealie_backup.is_backup(node):
                yield from mealie_backup.read_backup(node)
            elif read := next((read for fits, read in _READERS if fits(node)), None):
                yield read(node)
            else:
                pending += reversed(node.values())
