"""The web app's files, read once, and how one is sent."""

import gzip
import hashlib
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path

from fastapi import Request, Response

_FOLDER = Path(__file__).with_name("static")
_TYPES = {
    ".css": "text/css; charset=utf-8",
    ".html": "text/html; charset=utf-8",
    ".js": "text/javascript; charset=utf-8",
    ".json": "application/json",
    ".svg": "image/svg+xml",
}


@dataclass(frozen=True)
class Asset:
    name: str
    body: bytes

    @cached_property
    def digest(self) -> str:
        return hashlib.sha256(self.body).hexdigest()[:12]

    @cached_property
    def gzipped(self) -> bytes:
        return gzip.compress(self.body, mtime=0)

    def filled(self, **values: str) -> "Asset":
        """With each `__NAME__` replaced. The caller escapes the values."""
        body = self.body
        for name, value in values.items():
            body = body.replace(f"__{name.upper()}__".encode(), value.encode())
        return Asset(self.name, body)

    def response(self, request: Request, headers: Mapping[str, str]) -> Response:
        # Weak, because the plain and the compressed body share it.
        tag = f'"{self.digest}"'
        sent = {"cache-control": "no-cache", "etag": f"W/{tag}", "vary": "accept-encoding"}
        sent |= headers
        if tag in request.headers.get("if-none-match", ""):
            return Response(status_code=304, headers=sent)
        body = self.body
        if _takes_gzip(request.headers.get("accept-encoding", "")):
            body, sent["content-encoding"] = self.gzipped, "gzip"
        return Response(body, headers=sent, media_type=_TYPES[Path(self.name).suffix])


def _takes_gzip(accepted: str) -> bool:
    codings = (part.partition(";q=") for part in accepted.lower().replace(" ", "").split(","))
    return any(name == "gzip" and (not q or q.strip("0.")) for name, _, q in codings)


@cache
def assets() -> dict[str, Asset]:
    """By path. A request can only name a key here, so it never reaches the file system."""
    files = sorted(file for file in _FOLDER.rglob("*") if file.suffix in _TYPES)
    names = {file.relative_to(_FOLDER).as_posix(): file for file in files}
    return {name: Asset(name, file.read_bytes()) for name, file in names.items()}


@cache
def version() -> str:
    """Changes with any file, so that addresses that hold it can be cached for good."""
    listing = "".join(f"{asset.name} {asset.digest}\n" for asset in assets().values())
    return hashlib.sha256(listing.encode()).hexdigest()[:10]
