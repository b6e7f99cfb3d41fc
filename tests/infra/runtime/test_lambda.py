"""The built layers and code, under Lambda's own runtime client and outside the checkout."""

import datetime as dt
import json
import re
import shutil
from dataclasses import replace
from importlib.util import cache_from_source
from pathlib import Path

import pytest

from platewise.adapters.clock import SystemClock
from platewise.data import read_catalogue, read_prepared
from platewise.language.classifier.encoder import available_encoder
from platewise_functions.needs import Need
from platewise_infra.cloud import CHECKOUT
from tests.support.lambda_runtime import FunctionError, LambdaHost, entries
from tests.support.model_server import ModelServer
from tests.support.plausible_model import plausible
from tests.support.samples import check_answer, prepared

pytestmark = pytest.mark.xdist_group("lambda")

ENTRIES = entries()
LIST_IMPORTS = {"PYTHONPROFILEIMPORTTIME": "1"}
SNAP_START = {"AWS_LAMBDA_INITIALIZATION_TYPE": "snap-start"}
# The functions whose sample event cannot be answered without making a plan, or asking a model.
PLANNING = {"coach"}
ASKING = {"chat", "coach", "review"}


@pytest.fixture(scope="module")
def host(stack, tmp_path_factory):
    folder = tmp_path_factory.mktemp("lambda")
    with LambdaHost(stack, folder) as running:
        for probe in Path(__file__).parent.glob("*_probe.py"):
            shutil.copy(probe, running.runtime)
        yield running
    shutil.rmtree(folder)


@pytest.fixture(autouse=True)
def real_clock(monkeypatch):
    """The functions run in processes of their own, which have that one."""
    monkeypatch.setattr(SystemClock, "now", lambda _: dt.datetime.now(dt.UTC))


@pytest.fixture
def model():
    with ModelServer(plausible) as server:
        yield server


@pytest.fixture
def encoder():
    return available_encoder() or pytest.skip("The sentence encoder has not been fetched")


def imported(log):
    """The modules that a log lists, and the packages that they are in."""
    modules = set(re.findall(r"^import time: .*\| +([\w.]+)$", log, re.MULTILINE))
    return modules | {module.partition(".")[0] for module in modules}


@pytest.mark.parametrize("name", ENTRIES)
def test_a_function_answers_from_its_own_layers_and_loads_only_what_it_uses(
    host, model, stack, ctx, api, name
):
    entry, event = ENTRIES[name], prepared(stack, ctx, api, name)
    variables = model.variables if Need.MODEL in entry.needs else {}
    with host.start(entry, variables | LIST_IMPORTS) as function:
        at_start = imported(function.log)
        check_answer(name, event, function.invoke(event))
    loaded = imported(function.log)

    assert "platewise_functions.runtime" in at_start
    assert not at_start & {"icalendar", "boto3", "onnxruntime"}
    assert model.requests or name not in ASKING
    # At the start, so that importing it takes nothing from the first call's deadline.
    assert ("openai" in at_start) == ("openai" in loaded) == (Need.MODEL in entry.needs)
    if Need.READER not in entry.needs:
        assert ("numpy._core" in loaded) == (name in PLANNING)
    assert "huggingface_hub" not in loaded
    assert ("fastapi" in loaded) == bool(entry.router)
    assert "Model fallback" not in function.log


def test_a_function_cannot_reach_a_layer_that_it_is_not_given(host):
    coach = ENTRIES["coach"]
    without = replace(coach, needs=coach.needs & ~Need.PLANNER)
    with pytest.raises(FunctionError, match="No module named 'numpy'"), host.start(without):
        pass


@pytest.mark.parametrize("variables", [{}, SNAP_START], ids=["on demand", "from a snapshot"])
def test_the_pruned_layer_encodes_a_line_as_the_whole_packages_do(host, stack, encoder, variables):
    words = ["swap", "tomorrow's", "dinner", "for", "something", "lighter"]
    with host.start(
        ENTRIES["chat"], variables | LIST_IMPORTS, handler="encoder_probe.handler"
    ) as function:
        answer = function.invoke({"words": words})
    assert answer["sentence"] == pytest.approx(encoder.encode(words).sentence.tolist(), abs=1e-6)
    assert answer["peakMb"] < stack.description["functions"]["chat"]["memory"] / 2
    if variables:
        assert "onnxruntime" in imported(function.log_at_snapshot)


@pytest.mark.usefixtures("encoder")
def test_the_site_names_the_deployed_reader_without_its_layers(host, stack, ctx, api):
    with host.start(ENTRIES["site"]) as function:
        answer = function.invoke(prepared(stack, ctx, api, "site"))
    assert json.loads(answer["body"]) == {"status": "ok", "reader": "encoder"}


@pytest.mark.usefixtures("encoder")
def test_the_largest_function_is_well_within_lambdas_size(host):
    """x86 wheels are larger than arm64's, and a deployment's own build checks its size again."""
    assert sum(host.bundles.sizes().values()) < 225 * 2**20


def test_a_bad_setting_fails_the_start_and_not_the_first_request(host):
    with (
        pytest.raises(FunctionError, match=r"(?s)init/error.*max_steps"),
        host.start(ENTRIES["persist"], {"MAX_STEPS": "none"}),
    ):
        pass


def test_the_api_reference_is_made_with_neither_numpy_nor_openai(host, stack, ctx, api):
    event = json.loads(
        json.dumps(prepared(stack, ctx, api, "site")).replace("/health", "/openapi.json")
    )
    with host.start(ENTRIES["site"]) as function:
        answer = function.invoke(event)
    assert json.loads(answer["body"]) == api.get("/openapi.json").json()


@pytest.mark.parametrize("name", ["plan_generation", "chat", "coach"])
def test_a_snapshot_is_ready_for_work_and_holds_no_seed_or_deadline(
    host, model, stack, ctx, api, name
):
    entry, event = ENTRIES[name], prepared(stack, ctx, api, name)
    variables = SNAP_START | LIST_IMPORTS | (model.variables if name in ASKING else {})
    with host.start(entry, variables, handler="snapshot_probe.handler") as function:
        assert not model.requests
        report = function.invoke(event)

    # With a deadline from before the snapshot, none would have waited for an answer.
    check_answer(name, event, report["answer"])
    assert bool(model.requests) == (name in ASKING)
    assert report["reseeded"]
    assert report["collecting"]
    before = imported(function.log_at_snapshot)
    assert ("openai" in before) == (name in ASKING)
    assert not [m for m in imported(function.log) - before if m.startswith("platewise")]


def test_every_module_of_every_bundle_is_compiled(host):
    for bundle in vars(host.bundles).values():
        sources = list(bundle.rglob("*.py"))
        assert sources
        assert not [file for file in sources if not Path(cache_from_source(file)).is_file()]


@pytest.mark.parametrize(
    ("bundle", "root", "folder"),
    [("code", "functions", ""), ("core", "layers/core/python", "python")],
)
def test_the_bundles_carry_every_data_file(host, bundle, root, folder):
    files = (CHECKOUT / root).glob("*/**/*")
    data = [file for file in files if file.is_file() and file.suffix not in (".py", ".pyc")]
    assert data
    for file in data:
        copy = getattr(host.bundles, bundle) / folder / file.relative_to(CHECKOUT / root)
        assert copy.read_bytes() == file.read_bytes()


def test_the_prepared_catalogue_is_the_same_as_its_files(host):
    root = host.bundles.core / "python/platewise/data"
    quick, whole = read_prepared(root), read_catalogue(root)
    assert list(quick.foods.items()) == list(whole.foods.items())
    assert [d.recipe for d in quick.dishes.values()] == [d.recipe for d in whole.dishes.values()]
