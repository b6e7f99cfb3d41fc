import pytest

from platewise_infra.local.description import packaged
from tests.support.samples import EVENTS, prepared

FUNCTIONS = sorted(packaged()["functions"])
NEXT_STEP = {
    "review": "coach",
    "coach": "persist",
    "persist": "shopping_list",
    "fail_run": "ask_user",
    "ask_user": "ask_user",
}


def test_each_function_has_a_sample_event():
    assert sorted(path.stem for path in EVENTS.glob("*.json")) == FUNCTIONS


@pytest.mark.parametrize("name", FUNCTIONS)
def test_a_function_handles_its_sample_event(stack, ctx, api, name):
    event = prepared(stack, ctx, api, name)
    answer = stack.invoke(name, event)
    if "routeKey" in event:
        assert answer["statusCode"] in (200, 201), answer["body"]
    else:
        assert answer["next"] == NEXT_STEP.get(name, "done")
