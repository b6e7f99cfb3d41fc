import copy
from contextlib import suppress

import pytest

from platewise_infra.local.description import packaged
from tests.support.policies import under_policies
from tests.support.samples import EVENTS, check_answer, prepared
from tests.support.ticks import own_stack

FUNCTIONS = sorted(packaged()["functions"])


def test_each_function_has_a_sample_event():
    assert sorted(path.stem for path in EVENTS.glob("*.json")) == FUNCTIONS


@pytest.mark.parametrize("name", FUNCTIONS)
def test_a_function_handles_its_sample_event_under_its_own_policy(stack, ctx, api, name):
    event = prepared(stack, ctx, api, name)
    with under_policies(stack) as denied:
        answer = stack.invoke(name, event)
    assert denied == []
    check_answer(name, event, answer)


@pytest.mark.parametrize(
    ("name", "action"),
    [
        ("profile", "dynamodb:GetItem"),
        ("persist", "dynamodb:ConditionCheckItem"),
        ("plan_generation", "states:StartExecution"),
        ("sweeper", "dynamodb:Query"),
        ("weekly_tick", "sqs:SendMessage"),
    ],
)
def test_a_sample_is_refused_when_a_grant_is_taken_away(name, action):
    with own_stack() as (stack, ctx):
        event = prepared(stack, ctx, stack.client("sam"), name)
        for statement in stack.description["functions"][name]["policy"]:
            granted = statement["Action"]
            granted = granted if isinstance(granted, list) else [granted]
            statement["Action"] = [kept for kept in granted if kept != action]
        with under_policies(stack) as denied, suppress(Exception):
            stack.invoke(name, event)
    assert set(denied) == {(name, action)}


@pytest.mark.parametrize(
    ("name", "variable"), [("plan_generation", "STATE_MACHINE_ARN"), ("shopping", "TABLE_NAME")]
)
def test_a_sample_fails_when_a_variable_is_taken_away(name, variable):
    description = copy.deepcopy(packaged())
    del description["functions"][name]["environment"][variable]
    with own_stack(description=description) as (stack, ctx):
        event = prepared(stack, ctx, stack.client("sam"), name)
        assert stack.invoke(name, event)["statusCode"] == 503
