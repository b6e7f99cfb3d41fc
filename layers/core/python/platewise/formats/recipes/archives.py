"""The files inside ZIP and gzip archives, read in memory within a budget."""

import gzip
import io
import zipfile
import zlib
from collections.abc import Iterator
from dataclasses import dataclass

from platewise.domain.errors import InvalidError, TooLargeError
from platewise.domain.food.written import Skipped

# Tandoor nests a ZIP in a ZIP, and Paprika gzip in a ZIP; someone may zip either again.
MAX_DEPTH = 3
MAX_MEMBERS = 50_000
# No recipe file is this large, even with its photographs inside.
MAX_FILE_BYTES = 32 * 2**20
_NOT_RECIPES = (".jpg", ".jpeg", ".png", ".webp", ".gif", ".heic", ".avif", ".pdf", ".mp4", "/")
_DAMAGE = (zipfile.BadZipFile, OSError, EOFError, zlib.error, RuntimeError, ValueError)


def is_archive(data: bytes) -> bool:
    return data.startswith((b"PK\x03\x04", b"PK\x05\x06", b"\x1f\x8b"))


@dataclass
class Unpacker:
    limit: int
    _bytes: int = 0
    _members: int = 0

    def files(
        self, name: str, data: bytes, depth: int = 0
    ) -> Iterator[tuple[str, bytes] | Skipped]:
        """Each file that could be a recipe. A damaged one inside a sound archive is skipped."""
        if not is_archive(data):
            yield name, data
            return
        if depth == MAX_DEPTH:
            raise InvalidError("archive_too_deep", f"Archives are nested over {MAX_DEPTH} deep.")
        try:
            if data.startswith(b"PK"):
                yield from self._zipped(zipfile.ZipFile(io.BytesIO(data)), depth)
            else:
                yield from self.files(name, self._gunzipped(data), depth + 1)
        except _DAMAGE:
            if not depth:
                raise InvalidError("bad_archive", "The archive is damaged or cut short.") from None
            yield Skipped(name=name, reason="This archive is damaged.")

    def _zipped(
        self, archive: zipfile.ZipFile, depth: int
    ) -> Iterator[tuple[str, bytes] | Skipped]:
        self._members += len(archive.infolist())
        if self._members > MAX_MEMBERS:
            raise TooLargeError("archive_too_large", f"The archive has over {MAX_MEMBERS:,} files.")
        members = [member for member in archive.infolist() if _may_be_a_recipe(member.filename)]
        # zipfile never gives more than a member declares, so the sum can refuse it unread.
        self._spend(sum(member.file_size for member in members))
        for member in members:
            name = member.filename[-300:]
            if member.file_size > MAX_FILE_BYTES and not name.endswith((".zip", "recipes")):
                yield Skipped(name=name, reason="This file is too large to be a recipe.")
            elif member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                # The other methods cannot be unpacked a bounded piece at a time.
                yield Skipped(name=name, reason="Zip this file with the usual method, deflate.")
            else:
                try:
                    with archive.open(member) as file:
                        data = file.read(member.file_size)
                except _DAMAGE:
                    yield Skipped(name=name, reason="This file is damaged or has a password.")
                else:
                    yield from self.files(name, data, depth + 1)

    def _gunzipped(self, data: bytes) -> bytes:
        with gzip.open(io.BytesIO(data)) as file:
            unpacked = file.read(MAX_FILE_BYTES + 1)
        if len(unpacked) > MAX_FILE_BYTES:
            size = f"{MAX_FILE_BYTES // 2**20} MB"
            raise TooLargeError("archive_too_large", f"A gzip file unpacks to over {size}.")
        self._spend(len(unpacked))
        return unpacked

    def _spend(self, size: int) -> None:
        self._bytes += size
        if self._bytes > self.limit:
            size_mb = f"{self.limit // 2**20} MB"
            raise TooLargeError("archive_too_large", f"The archive unpacks to over {size_mb}.")


def _may_be_a_recipe(path: str) -> bool:
    hidden = any(part.startswith((".", "__MACOSX")) and part.strip(".") for part in path.split("/"))
    return not hidden and not path.lower().endswith(_NOT_RECIPES)
