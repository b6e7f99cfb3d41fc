"""Read and write files, with errors that name them."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from platewise.domain.errors import InvalidError
from platewise.formats.text import decode
from platewise_infra.cli.errors import CommandError

_WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")


@contextmanager
def naming(name: Path | str) -> Iterator[None]:
    try:
        yield
    except InvalidError as error:
        raise CommandError(f"{name}: {error.detail}") from None
    except OSError as error:
        raise CommandError(f"Cannot use {name}: {error.strerror}.") from None


def text_of(data: bytes, name: Path | str) -> str:
    if data.startswith(_WORKBOOKS):
        raise CommandError(f"{name} is a workbook or an archive. Save it as CSV.")
    try:
        return decode(data)
    except ValueError:
        raise CommandError(f"{name} is not a text file.") from None


def read_text(path: Path) -> str:
    with naming(path):
        return text_of(path.read_bytes(), path)


def encoded(text: str) -> bytes:
    """JSON can carry a lone surrogate or a NUL, which a text file cannot."""
    return text.replace("\x00", "\ufffd").encode("utf-8", "replace")


def append(path: Path, data: bytes) -> None:
    with naming(path), path.open("ab") as file:
        file.write(data)
        file.flush()
        os.fsync(file.fileno())


def replace(path: Path, text: str) -> None:
    """All at once, so that an interruption leaves the old file or the new one."""
    draft = path.with_name(f".{path.name}.{os.getpid()}")
    with naming(path):
        path.parent.mkdir(parents=True, exist_ok=True)
        try:
            with draft.open("wb") as file:
                file.write(encoded(text))
                file.flush()
                os.fsync(file.fileno())
            draft.replace(path)
        finally:
            draft.unlink(missing_ok=True)
