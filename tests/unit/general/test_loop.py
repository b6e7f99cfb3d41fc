"""Every branch of the agent loop, with tools that fail on cue."""

import datetime as dt

from platewise.agents.general.loop import Turn, answered
from platewise.agents.general.tools import NeedsPersonError, NeedsStepsError, Result
from platewise.domain.coaching import Call
from platewise.domain.errors import InvalidError, UnavailableError
from platewise.domain.limits import Limits
from platewise.domain.runs import Answer, RunRecord

NOW = dt.datetime(2027, 1, 4, tzinfo=dt.UTC)
DOWN = UnavailableError("down", "The store is down.")


class Tools:
    """Each tool raises its scripted errors in turn, and then works."""

    def __init__(self, **errors):
        self.errors, self.calls = errors, []

    def __call__(self, number, step):
        self.calls.append(step.tool)
        if self.errors.get(step.tool):
            raise self.errors[step.tool].pop(0)
        return Result(" ".join((step.tool, *step.answers)))


def start(tools, *plan, **limits):
    calls = tuple(Call(tool=tool) for tool in plan)
    run = RunRecord(id="r", kind="chat", step="tools", plan=calls, created_at=NOW, updated_at=NOW)
    return Turn(run, Limits(**limits), NOW).advance(tools)


def go_on(run, tools, **answer):
    ready = answered(run.but(message=None), Answer(**answer), lambda text: [Call(tool=text)])
    return Turn(ready, Limits(), NOW).advance(tools)


def test_steps_run_in_order_and_are_recorded():
    run = start(Tools(), "log_food", "get_meals")
    assert (run.status, run.message) == ("succeeded", "log_food\nget_meals")
    assert [(s.agent, s.attempts) for s in run.steps] == [("tracker", 1), ("general", 1)]


def test_a_passing_fault_is_retried():
    (step,) = start(Tools(get_meals=[DOWN, DOWN]), "get_meals").steps
    assert (step.status, step.attempts, len(step.errors)) == ("succeeded", 3, 2)


def test_a_tool_that_fails_for_good_asks_for_its_result_and_the_plan_goes_on():
    tools = Tools(get_meals=[DOWN] * 9)
    run = start(tools, "get_meals", "get_water", max_retries=2)
    assert (run.status, run.question.kind) == ("waiting", "tool_failure")
    assert tools.calls == ["get_meals"] * 2
    run = go_on(run, tools, text="It is soup")
    assert [(s.status, s.result) for s in run.steps] == [
        ("answered", "It is soup"),
        ("succeeded", "get_water"),
    ]


def test_the_person_can_have_a_failed_step_tried_again_or_skipped():
    tools = Tools(get_meals=[DOWN] * 3)
    run = start(tools, "get_meals")
    assert go_on(run, tools, option_id="skip").steps[0].status == "skipped"
    (step,) = go_on(run, tools, option_id="retry").steps
    assert (step.status, step.attempts) == ("succeeded", 4)


def test_a_write_that_could_apply_twice_gets_one_attempt():
    tools = Tools(swap_exercise=[DOWN])
    run = start(tools, "swap_exercise")
    assert tools.calls == ["swap_exercise"]
    assert [option.id for option in run.question.options] == ["skip", "cancel"]


def test_a_tool_gets_the_answer_it_asked_for_and_earlier_steps_are_not_repeated():
    tools = Tools(log_food=[NeedsPersonError("How many calories?")])
    run = start(tools, "log_water", "log_food")
    assert run.message == "log_water\nHow many calories?"
    assert go_on(run, tools, result={"kcal": 300}).message == "log_food 300 kcal"
    assert tools.calls.count("log_water") == 1


def test_max_steps_is_checked_before_each_step():
    tools = Tools()
    run = start(tools, "get_meals", "get_water", "get_log", max_steps=2)
    assert (tools.calls, run.question.kind) == (["get_meals", "get_water"], "plan_failure")
    assert len(run.question.current_steps) == 3
    assert [call.tool for call in run.question.suggested_steps] == ["get_log"]
    assert go_on(run, tools, option_id="accept").message == "get_log"
    assert go_on(run, tools, text="get_pantry").message == "get_pantry"


def test_a_plan_that_cannot_work_is_offered_with_the_missing_step():
    tools = Tools(get_meals=[NeedsStepsError("No plan.", Call(tool="make_plan"))])
    run = go_on(start(tools, "get_meals"), tools, option_id="accept")
    assert (run.status, run.message) == ("succeeded", "make_plan\nget_meals")


def test_a_refusal_is_not_retried_and_stops_later_writes():
    refused = InvalidError("no", "Not allowed.")
    run = start(Tools(change_plan=[refused]), "change_plan", "get_meals")
    assert (run.status, run.error.code, run.message) == ("failed", "no", "Not allowed.\nget_meals")
    tools = Tools(change_plan=[refused])
    run = start(tools, "change_plan", "log_food")
    assert (tools.calls, run.question.kind) == (["change_plan"], "plan_failure")
