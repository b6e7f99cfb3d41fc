import ast
import importlib.metadata
import subprocess
import sys
import zipfile
from typing import get_args

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from platewise_functions import manifest
from platewise_functions.needs import Need
from platewise_infra.cloud import CHECKOUT
from platewise_infra.cloud.bundles import (
    COMMON,
    ENCODER,
    Builder,
    BundleError,
    Bundles,
    BundleTarget,
    find_python,
)

UNCHECKED_HASH = b"\x01\x00\x00\x00"  # the flags in a .pyc file's header (PEP 552)
OURS_OR_LAMBDAS = ("platewise", "platewise_functions", "snapshot_restore_py")


def write_wheel(folder, name, version, requires=None):
    info = f"{name}-{version}.dist-info"
    metadata = f"Metadata-Version: 2.1\nName: {name}\nVersion: {version}\n"
    with zipfile.ZipFile(folder / f"{name}-{version}-py3-none-any.whl", "w") as wheel:
        wheel.writestr(f"{name}.py", f"VERSION = {version}\n")
        wheel.writestr(
            f"{info}/METADATA", metadata + (f"Requires-Dist: {requires}\n" * bool(requires))
        )
        wheel.writestr(f"{info}/WHEEL", "Wheel-Version: 1.0\nRoot-Is-Purelib: true\n")
        wheel.writestr(f"{info}/RECORD", "")


@pytest.fixture
def lock(tmp_path):
    path = tmp_path / "requirements.lock"
    path.write_text("base==1\nextra==1 ; python_version >= '3'\n")
    return path


@pytest.fixture
def builder(tmp_path, lock, monkeypatch):
    """A builder whose only packages are four made here."""
    write_wheel(tmp_path, "base", 1)
    write_wheel(tmp_path, "base", 2)
    write_wheel(tmp_path, "extra", 1, requires="base")
    write_wheel(tmp_path, "stray", 1)
    settings = tmp_path / "uv.toml"
    settings.write_text(f"no-index = true\nno-cache = true\nfind-links = ['{tmp_path}']\n")
    monkeypatch.setenv("UV_CONFIG_FILE", str(settings))
    return Builder(BundleTarget.this_machine(), tmp_path / "cache", lock)


def modules(layer):
    return {file.name: file.read_text().strip() for file in (layer / "python").glob("*.py")}


def test_a_layer_has_its_packages_dependencies_at_their_locked_versions(builder, lock):
    layer = builder.wheels("layer", ["extra"])
    assert modules(layer) == {"base.py": "VERSION = 1", "extra.py": "VERSION = 1"}
    lock.write_text("base==2\nextra==1\n")
    assert modules(builder.wheels("layer", ["extra"]))["base.py"] == "VERSION = 2"


def test_a_layer_leaves_out_what_the_layer_beside_it_has(builder):
    assert list(modules(builder.wheels("layer", ["extra"], beside=["base"]))) == ["extra.py"]


def test_a_package_that_is_not_locked_is_refused_and_leaves_nothing_behind(builder, tmp_path):
    with pytest.raises(BundleError, match=r"Not in requirements\.lock: stray==1"):
        builder.wheels("layer", ["stray"])
    assert not list((tmp_path / "cache").glob("*/*"))


def test_source_is_compiled_for_lambda_and_rebuilt_only_when_it_changes(builder, tmp_path):
    package = tmp_path / "package"
    (package / "__pycache__").mkdir(parents=True)
    (package / "__init__.py").write_text("")
    (package / "foods.toml").write_text("one")
    bundle = builder.source("core", package, layer=True)
    (compiled,) = bundle.rglob("*.pyc")
    assert compiled.read_bytes()[4:8] == UNCHECKED_HASH
    assert b"/opt/python/package/__init__.py" in compiled.read_bytes()

    built_at = compiled.stat().st_mtime_ns
    (package / "__pycache__" / "local.pyc").write_text("")
    assert builder.source("core", package, layer=True) == bundle
    assert compiled.stat().st_mtime_ns == built_at

    (package / "foods.toml").write_text("two")
    rebuilt = builder.source("core", package, layer=True)
    assert (rebuilt / "python/package/foods.toml").read_text() == "two"
    assert not bundle.exists()


def test_bundles_too_big_for_lambda_are_refused(tmp_path):
    bundles = Bundles.empty(tmp_path)
    (bundles.numpy / "big").write_bytes(bytes(60))
    (bundles.common / "big").write_bytes(bytes(60))
    bundles.check_size(120)
    with pytest.raises(BundleError, match="numpy 60"):
        bundles.check_size(119)


def test_a_missing_python_is_named():
    with pytest.raises(BundleError, match=r"compiled by Python 3\.99, and none was found"):
        find_python("3.99")


def test_the_layers_hold_all_that_the_functions_import_and_no_local_tools():
    shipped, waiting = set(), [*COMMON, "numpy", "openai"]
    while waiting:
        shipped.add(name := canonicalize_name(waiting.pop()))
        needs = map(Requirement, importlib.metadata.requires(name) or [])
        waiting += [n.name for n in needs if not n.marker or n.marker.evaluate({"extra": ""})]
    assert not shipped & {"moto", "aws-cdk-lib", "uvicorn"}
    # The hub's client is never imported on Lambda, where the model's folder is named.
    shipped |= {*ENCODER, "huggingface-hub"}

    providers = importlib.metadata.packages_distributions()
    for file in [*CHECKOUT.glob("functions/**/*.py"), *CHECKOUT.glob("layers/**/*.py")]:
        for module in run_time_imports(ast.parse(file.read_bytes())):
            if module not in {*sys.stdlib_module_names, *OURS_OR_LAMBDAS}:
                names = set(map(canonicalize_name, providers.get(module, [])))
                assert names & shipped, f"{file} imports {module}, which is in no layer"


@pytest.mark.parametrize(
    ("need", "package"),
    [(Need.PLANNER | Need.READER, "numpy"), (Need.READER, "onnxruntime"), (Need.MODEL, "openai")],
)
def test_a_function_loads_without_the_layers_that_it_is_not_given(need, package):
    entries = [entry for group in get_args(manifest.Group) for entry in manifest.functions(group)]
    # The API reference imports every `api` module, in a function that has none of these layers.
    light = [entry.module for entry in entries if not need & entry.needs or entry.group == "api"]
    program = f"import sys; sys.modules[{package!r}] = None; import {', '.join(light)}"
    done = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr


def run_time_imports(node):
    match node:
        case ast.If(test=ast.Name(id="TYPE_CHECKING")):
            return
        case ast.Import(names=names):
            yield from (alias.name.partition(".")[0] for alias in names)
        case ast.ImportFrom(module=module, level=0):
            yield module.partition(".")[0]
    for child in ast.iter_child_nodes(node):
        yield from run_time_imports(child)
