"""`platewise import`: recipes from files and web pages."""

import json
import sys
import time
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from platewise_infra.cli.errors import CommandError
from platewise_infra.cli.options import DEFAULT_USER, DataDir, Token, Url, User
from platewise_infra.cli.terminal import printable, stdout

if TYPE_CHECKING:
    from platewise.formats.recipes.fields import Found
    from platewise_infra.cli.api import Api

Json = dict[str, Any]

# Small enough for every recipe of a batch to come back in its answer.
_BATCH_RECIPES = 100
_BATCH_BYTES = 500_000
_PAGE_BYTES = 32 * 2**20
_PAGE_SECONDS = 30


def import_recipes(
    files: Annotated[
        list[str],
        typer.Argument(metavar="FILE...", help="Files, web addresses, or - for standard input."),
    ],
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Show, and store nothing.")] = False,
    as_json: Annotated[bool, typer.Option("--json", help="Print the result as JSON.")] = False,
    user: User = DEFAULT_USER,
    data_dir: DataDir = None,
    url: Url = None,
    token: Token = None,
) -> None:
    """Import recipes from web pages, other apps' exports, CSV or text."""
    found, failures = _read_all(files)
    unread = [{"name": name, "reason": reason} for name, reason in failures]
    if found:
        if dry_run:
            from platewise.services.recipes.recipe_import import preview

            result = preview(found).model_dump(mode="json")
        else:
            from platewise_infra.cli.connection import connect

            with connect(user, data_dir, url, token) as api:
                result = _send(api, found)
        if as_json:
            result["skipped"] += unread
            print(json.dumps(result, indent=2), file=stdout())
        else:
            print(*map(printable, _summary(result, dry_run)), sep="\n", file=stdout())
    if failures:
        raise CommandError("\n".join(f"{name}: {reason}" for name, reason in failures))


def _read_all(sources: Sequence[str]) -> tuple[list["Found"], list[tuple[str, str]]]:
    from platewise.domain.errors import PlatewiseError
    from platewise.formats.recipes.files import read_recipes

    found, failures = [], []
    for source in sources:
        try:
            found += read_recipes(_content(source))
        except (PlatewiseError, CommandError) as error:
            failures.append((source, str(error)))
        except OSError as error:
            failures.append((source, f"{error.strerror or error}."))
    return found, failures


def _content(source: str) -> bytes:
    from platewise.domain.limits import IMPORT_UNPACKED_BYTES

    if source.lower().startswith(("http://", "https://")):
        return _fetched(source)
    if source == "-":
        return sys.stdin.buffer.read()
    path = Path(source)
    if path.is_dir():
        raise CommandError("This is a folder. Name the files in it, or zip it.")
    if path.stat().st_size > IMPORT_UNPACKED_BYTES:
        raise CommandError(f"The file is over {IMPORT_UNPACKED_BYTES // 2**20} MB.")
    return path.read_bytes()


def _fetched(address: str) -> bytes:
    """Fetched here, with no token: the server never opens an address that it is given."""
    import httpx

    body, ends = bytearray(), time.monotonic() + _PAGE_SECONDS
    try:
        proxied = httpx.URL(address).host not in ("localhost", "127.0.0.1", "::1")
        headers = {"user-agent": "Platewise recipe import"}
        with httpx.stream(
            "GET", address, headers=headers, follow_redirects=True, timeout=15, trust_env=proxied
        ) as response:
            if not response.is_success:
                advice = "Save the page from your browser, and import that file."
                raise CommandError(f"The site answered {response.status_code}. {advice}")
            for chunk in response.iter_bytes():
                body += chunk
                if len(body) > _PAGE_BYTES or time.monotonic() > ends:
                    raise CommandError("The page is too large or too slow to fetch.")
    except (httpx.HTTPError, httpx.InvalidURL) as error:
        raise CommandError(f"The page could not be fetched: {error}") from None
    return bytes(body)


def _send(api: "Api", found: Sequence["Found"]) -> Json:
    """Sends the recipes as read here, so that photographs and file sizes do not matter."""
    from platewise.domain.food.written import Skipped
    from platewise.formats.recipes.export import as_schema_org

    skipped = [entry.model_dump() for entry in found if isinstance(entry, Skipped)]
    nodes = (json.dumps(as_schema_org(e)) for e in found if not isinstance(e, Skipped))
    recipes: dict[str, Json] = {}
    added = not_shown = 0
    for batch in _batches(nodes):
        answer = api.request("POST", "/recipes/import", content=f"[{','.join(batch)}]").json()
        recipes |= {recipe["id"]: recipe for recipe in answer["recipes"]}
        skipped += answer["skipped"]
        added, not_shown = added + answer["added"], not_shown + answer["notShown"]
    return {
        "recipes": [*recipes.values()],
        "skipped": skipped,
        "added": added,
        "notShown": not_shown,
    }


def _batches(nodes: Iterator[str]) -> Iterator[list[str]]:
    batch: list[str] = []
    for node in nodes:
        batch.append(node)
        if len(batch) == _BATCH_RECIPES or sum(map(len, batch)) > _BATCH_BYTES:
            yield batch
            batch = []
    if batch:
        yield batch


def _summary(result: Json, dry_run: bool) -> Iterator[str]:
    recipes = result["recipes"]
    for recipe in recipes:
        meals = ", ".join(recipe["mealSlots"])
        yield f"{recipe['name']}: {meals if recipe['plannable'] else 'not plannable yet'}"
        if recipe["allergens"]:
            yield f"  Allergens: {', '.join(recipe['allergens']).replace('_', ' ')}"
        yield from (f"  {remark['text']}" for remark in (*recipe["whyNot"], *recipe["warnings"]))
        for line, reading in zip(recipe["lines"], recipe["readings"], strict=True):
            if reading["status"] == "unmatched":
                yield f"  ? {line} ({reading['problem']})"
    yield from (f"Skipped {entry['name']}: {entry['reason']}" for entry in result["skipped"])
    ready = sum(recipe["plannable"] for recipe in recipes)
    stored = "Nothing was stored" if dry_run else f"{result['added']} new"
    yield ""
    yield f"{len(recipes)} read, {ready} plannable, {len(result['skipped'])} skipped. {stored}."
