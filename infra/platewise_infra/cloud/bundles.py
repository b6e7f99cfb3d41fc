"""The functions' code and layers, built from locked wheels with no Docker, and cached by content.

`python -m platewise_infra.cloud.bundles` builds them for Lambda and prints their sizes. With
`--this-machine` it builds those that the tests run.
"""

import argparse
import hashlib
import os
import platform
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, fields
from pathlib import Path
from typing import Self

from uv import find_uv_bin

from platewise.data import prepare_catalogue
from platewise.domain.errors import InvalidError
from platewise.language.classifier.encoder_source import CHECKSUMS, NoEncoderError, encoder_files
from platewise_functions.needs import Need
from platewise_infra.cloud import CHECKOUT
from platewise_infra.encoder_setup import REMEDY

# boto3 is here although Lambda has one, so that the version deployed is the version tested.
COMMON = (
    "aws-lambda-powertools",
    "boto3",
    "charset-normalizer",
    "fastapi",
    "icalendar",
    "mangum",
    "pydantic",
    "rapidfuzz",
    "tzdata",
)
_LEFT_OUT = (
    "bin",  # scripts name this machine's Python, and nothing in Lambda runs them
    "numpy/**/tests",
    "pydantic/v1",  # if it is there, FastAPI loads it only to see that no model is of that kind
)
# Without their dependencies, which serve downloading and converting models, not running one.
ENCODER = ("onnxruntime", "tokenizers")
ENCODER_FOLDER = "encoder"  # of the model's files, in their layer
_NOT_FOR_INFERENCE = (
    "onnxruntime/capi/libonnxruntime.*",  # for C programs: the Python module has its own copy
    "onnxruntime/backend",
    "onnxruntime/datasets",
    "onnxruntime/quantization",
    "onnxruntime/tools",
    "onnxruntime/transformers",
)
# For a function and all its layers together, unzipped: nine tenths of what Lambda allows.
LIMIT_BYTES = 225 * 2**20


class BundleError(Exception):
    """A bundle cannot be built; the message says why."""


@dataclass(frozen=True)
class BundleTarget:
    """Where a bundle will run: a platform as uv names it, and a Python version."""

    platform: str
    python: str

    @classmethod
    def this_machine(cls) -> Self:
        processor = platform.machine().replace("arm64", "aarch64")
        system = "apple-darwin" if sys.platform == "darwin" else "manylinux_2_28"
        return cls(f"{processor}-{system}", "{}.{}".format(*sys.version_info))


LAMBDA = BundleTarget("aarch64-manylinux_2_28", "3.13")


@dataclass(frozen=True)
class Bundles:
    """Six folders. Lambda unpacks `code` at /var/task, and each layer's `python` in /opt."""

    code: Path
    core: Path
    common: Path
    numpy: Path
    encoder: Path
    openai: Path

    @classmethod
    def empty(cls, folder: Path) -> Self:
        """Enough to synthesise a template that will be read, not deployed."""
        folders = {field.name: folder / field.name for field in fields(cls)}
        for name, path in folders.items():
            path.mkdir(parents=True)
            (path / name).touch()
        return cls(**folders)

    def layers(self, needs: Need) -> dict[str, Path]:
        """By name, the layers of a function with these needs."""
        return (
            {"Common": self.common, "Core": self.core}
            | ({"NumPy": self.numpy} if needs & (Need.PLANNER | Need.READER) else {})
            | ({"Encoder": self.encoder} if Need.READER in needs else {})
            | ({"OpenAI": self.openai} if Need.MODEL in needs else {})
        )

    def sizes(self) -> dict[str, int]:
        return {
            name: sum(file.stat().st_size for file in _files(folder))
            for name, folder in vars(self).items()
        }

    def check_size(self, limit: int = LIMIT_BYTES) -> None:
        """Of all together, since the largest function has every layer."""
        sizes = self.sizes()
        if sum(sizes.values()) > limit:
            listed = ", ".join(f"{name} {size:,}" for name, size in sizes.items())
            raise BundleError(f"The bundles pass the limit of {limit:,} bytes: {listed}")


def build_bundles(
    target: BundleTarget = LAMBDA,
    cache: Path = CHECKOUT / "build" / "lambda",
    *,
    for_tests: bool = False,
) -> Bundles:
    """Only bundles `for_tests` may lack the encoder's model."""
    try:
        model = encoder_files(insist=not for_tests)
    except NoEncoderError as error:
        if not for_tests:
            raise BundleError(
                f"A deployment needs the sentence encoder. {error} {REMEDY}"
            ) from None
        model = {}
    builder = Builder(target, cache, CHECKOUT / "requirements.lock")
    core = CHECKOUT / "layers/core/python/platewise"
    bundles = Bundles(
        code=builder.source("code", CHECKOUT / "functions/platewise_functions", layer=False),
        core=builder.source("core", core, layer=True, prepare=_prepare_core),
        common=builder.wheels("common", COMMON),
        numpy=builder.wheels("numpy", ["numpy"], beside=COMMON),
        encoder=builder.encoder(model),
        openai=builder.wheels("openai", ["openai"], beside=COMMON),
    )
    bundles.check_size()
    return bundles


def _prepare_core(package: Path) -> None:
    try:
        prepare_catalogue(package / "data")
    except InvalidError as error:
        raise BundleError(error.detail) from None


class Builder:
    def __init__(self, target: BundleTarget, cache: Path, lock: Path) -> None:
        self._target = target
        self._cache = cache / f"{target.platform}-python{target.python}"
        self._lock = lock
        self._python = find_python(target.python)

    def source(
        self,
        name: str,
        package: Path,
        *,
        layer: bool,
        prepare: Callable[[Path], None] | None = None,
    ) -> Path:
        """One of the project's own packages, with its data. `prepare` may add to the copy."""
        files = {
            file.relative_to(package.parent): file.read_bytes()
            for file in _files(package)
            if "__pycache__" not in file.relative_to(package).parts
        }

        def copy(site: Path) -> None:
            for path, content in files.items():
                (site / path).parent.mkdir(parents=True, exist_ok=True)
                (site / path).write_bytes(content)
            if prepare:
                prepare(site / package.name)

        inputs = [part for path, content in files.items() for part in (bytes(path), content)]
        return self._cached(name, inputs, copy, layer=layer)

    def wheels(self, name: str, packages: Iterable[str], beside: Iterable[str] = ()) -> Path:
        """A layer of packages and all that they need, less what a layer of `beside` has."""

        def install(site: Path) -> None:
            self._install(site, self._pins(packages) - self._pins(beside))

        inputs = [self._lock.read_bytes(), repr((sorted(packages), sorted(beside))).encode()]
        return self._cached(name, inputs, install, layer=True)

    def encoder(self, model: Mapping[str, Path]) -> Path:
        """A layer of the model's checked files, and of just what runs it."""

        def install(site: Path) -> None:
            self._install(site, self._pins(ENCODER, "--no-deps"), _NOT_FOR_INFERENCE)
            for name, file in model.items():
                copy = site.parent / ENCODER_FOLDER / name
                copy.parent.mkdir(parents=True, exist_ok=True)
                shutil.copyfile(file, copy)

        inputs = [self._lock.read_bytes(), *(CHECKSUMS[name].encode() for name in model)]
        return self._cached("encoder", inputs, install, layer=True)

    def _install(self, site: Path, pins: set[str], left_out: Iterable[str] = ()) -> None:
        self._pip("install", "--no-deps", "--link-mode=copy", "--target", str(site), *sorted(pins))
        for pattern in (".lock", *_LEFT_OUT, *left_out):
            for path in list(site.glob(pattern)):
                if path.is_dir():
                    shutil.rmtree(path)
                else:
                    path.unlink()

    def _pins(self, packages: Iterable[str], *flags: str) -> set[str]:
        if not packages:
            return set()
        # The lock is found by its folder, since uv splits a constraint's path at spaces.
        options = (*flags, "--no-header", "--no-annotate", "--constraint", self._lock.name)
        pins = set(self._pip("compile", *options, "-", stdin="\n".join(packages)).split())
        if unlocked := sorted(pins - set(self._lock.read_text(encoding="utf-8").split())):
            raise BundleError(f"Not in {self._lock.name}: {', '.join(unlocked)}. Run `make lock`.")
        return pins

    def _pip(self, command: str, *arguments: str, stdin: str = "") -> str:
        target = [
            f"--python={self._python}",
            f"--python-version={self._target.python}",
            f"--python-platform={self._target.platform}",
            "--only-binary=:all:",
        ]
        return _run([find_uv_bin(), "pip", command, *target, *arguments], stdin, self._lock.parent)

    def _cached(
        self, name: str, inputs: list[bytes], fill: Callable[[Path], None], *, layer: bool
    ) -> Path:
        digest = hashlib.sha256()
        for part in (Path(__file__).read_bytes(), *inputs):
            digest.update(hashlib.sha256(part).digest())
        bundle = self._cache / f"{name}-{digest.hexdigest()[:16]}"
        if bundle.exists():
            return bundle

        self._cache.mkdir(parents=True, exist_ok=True)
        for outdated in self._cache.glob(f"{name}-*"):
            shutil.rmtree(outdated)
        # Built aside and then renamed, so that an interrupted build is never taken for a whole one.
        with tempfile.TemporaryDirectory(dir=self._cache) as scratch:
            root = Path(scratch).resolve() / name
            site = root / "python" if layer else root
            site.mkdir(parents=True)
            fill(site)
            self._compile(root, "/opt" if layer else "/var/task")
            root.rename(bundle)
        return bundle

    def _compile(self, root: Path, mounted_at: str) -> None:
        """Lambda cannot write .pyc files, so without these every cold start would compile."""
        # Zipping resets the files' times, which would make ordinary .pyc files look stale.
        options = ["-qf", "-j0", "--invalidation-mode=unchecked-hash"]
        paths = ["-s", str(root), "-p", mounted_at, str(root)]
        _run([self._python, "-I", "-m", "compileall", *options, *paths])


def find_python(version: str) -> str:
    """An interpreter of that version, of any processor: byte code depends only on the version."""
    if version == BundleTarget.this_machine().python:
        return sys.executable
    command = [find_uv_bin(), "python", "find", "--no-project", version]
    # pyenv's shims refuse to start a version that is installed but not selected.
    for extra in ({}, {"PYENV_VERSION": version}):
        found = subprocess.run(command, capture_output=True, text=True, env=os.environ | extra)
        if found.returncode == 0:
            return found.stdout.strip()
    raise BundleError(
        f"The bundles' .pyc files must be compiled by Python {version}, and none was found. "
        f"Install it, for example with `.venv/bin/uv python install {version}`."
    )


def _run(command: list[str], stdin: str = "", folder: Path | None = None) -> str:
    done = subprocess.run(command, input=stdin, capture_output=True, text=True, cwd=folder)
    if done.returncode != 0:
        raise BundleError(f"`{' '.join(command)}` failed:\n{done.stdout}{done.stderr}")
    return done.stdout


def _files(folder: Path) -> list[Path]:
    return sorted(path for path in folder.rglob("*") if path.is_file())


def main() -> None:
    parser = argparse.ArgumentParser(description="Build the functions' code and layers.")
    parser.add_argument("--this-machine", action="store_true", help="not for Lambda's processor")
    for_tests = parser.parse_args().this_machine
    try:
        bundles = build_bundles(
            BundleTarget.this_machine() if for_tests else LAMBDA, for_tests=for_tests
        )
    except BundleError as error:
        sys.exit(str(error))
    for name, size in bundles.sizes().items():
        print(f"{name:8}{size / 2**20:6.1f} MiB  {getattr(bundles, name)}")
    print(
        f"{'all':8}{sum(bundles.sizes().values()) / 2**20:6.1f} MiB  of {LIMIT_BYTES / 2**20:.0f}"
    )


if __name__ == "__main__":
    main()
