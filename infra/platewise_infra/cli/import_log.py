"""`platewise import-log`: history from other apps."""

import io
import json
import sys
import time
import zipfile
from collections.abc import Iterator
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from platewise_infra.cli.errors import CommandError
from platewise_infra.cli.options import DEFAULT_USER, DataDir, Token, Url, User
from platewise_infra.cli.terminal import printable, stdout

if TYPE_CHECKING:
    from platewise_infra.cli.api import Api

Json = dict[str, Any]


class Dates(StrEnum):
    day_first = "day_first"
    month_first = "month_first"


def import_log(
    files: Annotated[
        list[Path], typer.Argument(metavar="FILE...", help="CSV files, or zips of them.")
    ],
    dates: Annotated[Dates | None, typer.Option(help="For dates such as 03/04/2026.")] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print the result as JSON.")] = False,
    user: User = DEFAULT_USER,
    data_dir: DataDir = None,
    url: Url = None,
    token: Token = None,
) -> None:
    """Import history from Strong, Hevy, MyFitnessPal, Cronometer or a CSV of weights."""
    from platewise_infra.cli.connection import connect

    results, failures = dict[Path, Json](), list[str]()
    with connect(user, data_dir, url, token) as api:
        for path in files:
            try:
                results[path] = _send(api, _content(path), dates)
            except (CommandError, OSError) as error:
                failures.append(f"{path}: {getattr(error, 'strerror', None) or error}")
    if as_json:
        lists = {
            name: [one for r in results.values() for one in r[name]]
            for name in ("skipped", "notes")
        }
        counts = {
            name: sum(r[name] for r in results.values()) for name in ("added", "alreadyThere")
        }
        print(json.dumps(counts | lists, indent=2), file=stdout())
    for path, result in () if as_json else results.items():
        print(*map(printable, _summary(path, result)), sep="\n", file=stdout())
    if failures:
        raise CommandError("\n".join(failures))


def _content(path: Path) -> bytes:
    """Zipped if it is too large to send as it is."""
    from platewise.domain.limits import IMPORT_BODY_BYTES
    from platewise.formats.logs.sheet import MOST_UNPACKED_BYTES

    if path.stat().st_size > MOST_UNPACKED_BYTES:
        raise CommandError(f"The file is over {MOST_UNPACKED_BYTES // 2**20} MB. Split it.")
    if len(data := path.read_bytes()) <= IMPORT_BODY_BYTES or data.startswith(b"PK"):
        return data
    with zipfile.ZipFile(packed := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("log.csv", data)
    return packed.getvalue()


def _send(api: "Api", data: bytes, dates: Dates | None) -> Json:
    query, headers = {"dates": dates.value} if dates else {}, {"prefer": "respond-async"}
    answer: Json = api.request(
        "POST", "/log/import", content=data, params=query, headers=headers
    ).json()
    if (run := answer.get("run")) is None:
        return answer
    while run["status"] == "running":
        so_far = run["imported"]
        print(
            f"\r{so_far['added'] + so_far['alreadyThere']:,} of {so_far['total']:,}",
            end="",
            file=sys.stderr,
        )
        time.sleep(0.5)
        run = api.call("GET", f"/runs/{run['id']}")
    print(file=sys.stderr)
    if run["error"]:
        raise CommandError(run["error"]["detail"])
    return dict(run["imported"])


def _summary(path: Path, result: Json) -> Iterator[str]:
    skipped = len(result["skipped"]) + result["skippedNotShown"]
    added, there = result["added"], result["alreadyThere"]
    yield f"{path}: {added} added, {there} there already, {skipped} skipped."
    yield from (f"  {note}" for note in result["notes"])
    yield from (f"  Row {one['row']}: {one['reason']}" for one in result["skipped"])
