import pytest

from platewise_infra.local.description import packaged
from tests.support.samples import EVENTS, check_answer, prepared

FUNCTIONS = sorted(packaged()["functions"])


def test_each_function_has_a_sample_event():
    assert sorted(path.stem for path in EVENTS.glob("*.json")) == FUNCTIONS


@pytest.mark.parametrize("name", FUNCTIONS)
def test_a_function_handles_its_sample_event(stack, ctx, api, name):
    event = prepared(stack, ctx, api, name)
    check_answer(name, event, stack.invoke(name, event))
