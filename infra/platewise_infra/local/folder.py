"""The data folder: who holds it, its signing key, and where its server listens."""

import json
import os
import secrets
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from platewise_infra.local.errors import FolderInUseError, LocalError

KEY_BYTES = 32


def create_private(path: Path) -> None:
    """Make sure that a file exists and that only its owner can read it."""
    # An existing file is not opened: closing it would drop this process's locks on it.
    if not path.exists():
        os.close(os.open(path, os.O_CREAT | os.O_WRONLY, 0o600))
    path.chmod(0o600)


class DataFolder:
    def __init__(self, path: Path | str) -> None:
        self.path = Path(path).expanduser().absolute()
        self.journal = self.path / "journal.sqlite"
        self._note = self.path / "server.json"

    @contextmanager
    def held(self) -> Iterator[None]:
        """Hold the folder against every other stack."""
        with closing(self._lock()):
            self._note.unlink(missing_ok=True)  # left by a server that was killed
            try:
                yield
            finally:
                self._note.unlink(missing_ok=True)

    def _lock(self) -> sqlite3.Connection:
        # SQLite's lock works on every system, and goes when its process does, however it ends.
        connection = None
        try:
            self.path.mkdir(mode=0o700, parents=True, exist_ok=True)
            create_private(self.path / "lock")
            connection = sqlite3.connect(self.path / "lock", timeout=0.2, check_same_thread=False)
            connection.execute("PRAGMA journal_mode = OFF")
            connection.execute("BEGIN EXCLUSIVE")
        except FileExistsError:
            raise LocalError(f"The data folder {self.path} is a file, not a folder.") from None
        except OSError as error:
            raise LocalError(f"Cannot use {self.path} for data: {error.strerror}.") from None
        except sqlite3.Error as error:
            if connection is not None:
                connection.close()
            if error.sqlite_errorcode != sqlite3.SQLITE_BUSY:
                raise LocalError(f"Cannot lock the data folder {self.path}: {error}.") from None
            url = self.server_url()
            holder = f"the server at {url}" if url else "another platewise command"
            raise FolderInUseError(
                f"The data folder {self.path} is in use by {holder}. "
                "Stop that, or choose another folder with --data-dir."
            ) from None
        return connection

    def signing_key(self) -> bytes:
        path = self.path / "signing.key"
        create_private(path)
        if len(path.read_bytes()) != KEY_BYTES:
            path.write_bytes(secrets.token_bytes(KEY_BYTES))
        return path.read_bytes()

    def note_port(self, port: int) -> None:
        """Tell other commands where the server that holds this folder listens."""
        self._note.write_text(json.dumps({"port": port, "pid": os.getpid()}), encoding="utf-8")

    def server_url(self) -> str | None:
        """Where the holder listens, if it is a server. Only true while the folder is held."""
        try:
            return f"http://127.0.0.1:{int(json.loads(self._note.read_bytes())['port'])}"
        except (OSError, ValueError, LookupError, TypeError):
            return None
