"""The sentence encoder's files: where they are kept, checking them, and fetching them once.

It imports nothing heavy, so that a function without the encoder's layers can name the reader.
"""

import hashlib
import os
import threading
import time
from importlib.util import find_spec
from pathlib import Path
from typing import Literal

REPOSITORY = "Xenova/all-MiniLM-L6-v2"
MODEL, TOKENIZER = "onnx/model_quantized.onnx", "tokenizer.json"
CHECKSUMS = {
    MODEL: "afdb6f1a0e45b715d0bb9b11772f032c399babd23bfc31fed1c170afc848bdb1",
    TOKENIZER: "da0e79933b9ed51798a3ae27893d3c5fa4a201126cef75586296df9b4d2c62a0",
}
FOLDER_VARIABLE = "PLATEWISE_MODEL_DIR"
# A deployment sets this to "encoder". Its functions then may not fall back, which is what lets
# one function answer for the others.
READER_VARIABLE = "PLATEWISE_READER"

_ANSWER_SECONDS = 6.0
_DOWNLOAD_SECONDS = 600.0
_HUB_SETTINGS = {
    "HF_HUB_DISABLE_PROGRESS_BARS": "1",
    "HF_HUB_DISABLE_XET": "1",  # its native threads are not safe to abandon at exit
    "HF_HUB_VERBOSITY": "error",
}


class NoEncoderError(OSError):
    """The encoder's files cannot be had; the message says why."""


class StillFetchingError(NoEncoderError):
    """Not yet, but the download goes on."""


def encoder_folder() -> Path:
    if chosen := os.environ.get(FOLDER_VARIABLE):
        return Path(chosen).expanduser()
    cache = os.environ.get("XDG_CACHE_HOME") or os.path.expanduser("~/.cache")
    return Path(cache, "platewise", "encoder")


def _fault(folder: Path, name: str) -> str | None:
    try:
        with (folder / name).open("rb") as file:
            digest = hashlib.file_digest(file, "sha256").hexdigest()
    except OSError as error:
        return f"Cannot read {folder / name}: {error.strerror}."
    if digest != CHECKSUMS[name]:
        return f"{folder / name} is not the file that the reader was trained with."
    return None


def _checked(folder: Path) -> dict[str, Path]:
    for name in CHECKSUMS:
        if fault := _fault(folder, name):
            raise NoEncoderError(fault)
    return {name: folder / name for name in CHECKSUMS}


def _is_whole(folder: Path) -> bool:
    return not any(_fault(folder, name) for name in CHECKSUMS)


def needs_fetching() -> bool:
    return not os.environ.get(FOLDER_VARIABLE) and not _is_whole(encoder_folder())


class _Download(threading.Thread):
    """In a thread, since no time-out covers a name look-up or the hub client's own retries."""

    def __init__(self, folder: Path, insist: bool) -> None:
        super().__init__(name="encoder-download", daemon=True)
        self._folder, self._insist = folder, insist
        self._began = time.monotonic()
        self._answered = threading.Event()
        self._failure: str | None = None

    def run(self) -> None:
        try:
            self._fetch()
        except Exception as error:  # noqa: BLE001 - the client's errors share no base
            self._failure = type(error).__name__
        finally:
            self._answered.set()

    def _fetch(self) -> None:
        os.environ["HF_HUB_DISABLE_TELEMETRY"] = "1"
        for setting, value in _HUB_SETTINGS.items():
            os.environ.setdefault(setting, value)
        from huggingface_hub import get_hf_file_metadata, hf_hub_download, hf_hub_url

        if not self._insist:
            # One try, where a download would retry for half a minute with no network.
            get_hf_file_metadata(hf_hub_url(REPOSITORY, TOKENIZER), token=False)
        self._answered.set()
        for name in CHECKSUMS:
            if _fault(self._folder, name):
                hf_hub_download(
                    REPOSITORY, name, local_dir=self._folder, force_download=True, token=False
                )

    def wait(self, seconds: float) -> None:
        """Counted from the download's start, so that callers do not each wait in turn."""
        if self._answered.wait(self._left(min(seconds, _ANSWER_SECONDS))):
            self.join(self._left(seconds))
        if self.is_alive():
            raise StillFetchingError(f"The hub has not sent {REPOSITORY} in time.")
        if self._failure:
            raise NoEncoderError(f"Cannot fetch {REPOSITORY} from the hub ({self._failure}).")

    def _left(self, seconds: float) -> float:
        return max(0.0, self._began + seconds - time.monotonic())


_starting = threading.Lock()
_download: _Download | None = None


def encoder_files(patience: float = _DOWNLOAD_SECONDS, *, insist: bool = False) -> dict[str, Path]:
    """The checked files, or NoEncoderError. A process tries at most one download.

    Nothing is fetched if `PLATEWISE_MODEL_DIR` is set. `insist` waits for a slow hub and retries.
    """
    global _download
    folder = encoder_folder()
    if os.environ.get(FOLDER_VARIABLE):
        return _checked(folder)
    with _starting:
        if _download is None:
            try:
                return _checked(folder)
            except NoEncoderError:
                _download = _Download(folder, insist)
                _download.start()
    _download.wait(patience)
    return _checked(folder)


def is_promised() -> bool:
    return os.environ.get(READER_VARIABLE) == "encoder"


class _Outcome:
    """Whether this process has an encoder, once it has tried to load one."""

    loaded: bool | None = None


outcome = _Outcome()


def reader_in_use() -> Literal["encoder", "ngrams"]:
    """What would read a line now. It neither fetches nor loads the encoder."""
    if is_promised():
        return "encoder"
    usable = outcome.loaded
    if usable is None:
        usable = find_spec("onnxruntime") is not None and _is_whole(encoder_folder())
    return "encoder" if usable else "ngrams"
