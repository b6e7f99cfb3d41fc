"""Every row of the executor's table and every branch of its loop, with scripted commands."""

import pytest

from platewise.domain.coaching import Call
from platewise.domain.errors import InvalidError, UnavailableError
from platewise.domain.limits import Limits
from platewise.domain.runs import Answer, RunRecord
from platewise.services.chat.cautions import jump, loosening
from platewise.services.chat.command import MissingFieldError, NeedsStepsError, PendingWrite, Result
from platewise.services.chat.executor import Executor
from platewise.services.chat.questions import answered
from platewise.services.chat.registry import writes
from tests.support.people import profile
from tests.support.reading import WEDNESDAY as NOW
from tests.support.reading import reader

DOWN = UnavailableError("down", "The store is down.")


class Tools:
    """Each command raises its scripted errors in turn, and then works."""

    def __init__(self, preview="do it", caution=None, **errors):
        self.preview, self.caution, self.errors = preview, caution, errors
        self.calls, self.applied = [], []

    def __call__(self, number, step):
        self.calls.append(step.tool)
        if self.errors.get(step.tool):
            raise self.errors[step.tool].pop(0)
        result = Result(" ".join((step.tool, *step.answers)))

        def apply():
            self.applied.append(step.tool)
            return result

        return PendingWrite(self.preview, apply, self.caution) if writes(step.tool) else result


def call(tool, **fields):
    return Call(tool=tool, arguments={}, **fields)


def start(tools, *plan, **limits):
    calls = tuple(call(one) if isinstance(one, str) else one for one in plan)
    run = RunRecord(id="r", kind="chat", step="tools", plan=calls, created_at=NOW, updated_at=NOW)
    return Executor(run, Limits(**limits), NOW).advance(tools)


def go_on(run, tools, **answer):
    ready = answered(run.but(message=None), Answer(**answer), reader())
    return Executor(ready, Limits(), NOW).advance(tools)


def test_a_read_is_answered_however_unsure():
    run = start(Tools(), call("get_meals", sure=False, unread=("7",)))
    assert (run.status, run.message) == ("succeeded", "get_meals")


def test_a_sure_write_is_done():
    tools = Tools()
    assert (start(tools, "log_water").status, tools.applied) == ("succeeded", ["log_water"])


@pytest.mark.parametrize(
    ("fields", "caution", "question"),
    [
        ({"sure": False}, None, "Shall I do it?"),
        ({"unread": ("7", "not")}, None, "I'm not sure about “7” and “not”. Shall I do it?"),
        ({}, "That is a lot.", "That is a lot. Shall I do it?"),
    ],
    ids=["unsure", "words left unread", "always asked"],
)
def test_any_other_write_is_shown_and_done_only_on_a_yes(fields, caution, question):
    tools = Tools(caution=caution)
    run = start(tools, call("log_water", **fields))
    assert (run.question.kind, run.question.text, run.message) == ("confirm", question, question)
    assert [option.id for option in run.question.options] == ["yes", "no"]
    assert (go_on(run, tools, option_id="no").steps[0].status, tools.applied) == ("skipped", [])
    assert (go_on(run, tools, option_id="yes").status, tools.applied) == (
        "succeeded",
        ["log_water"],
    )


def test_a_yes_holds_only_for_what_was_shown():
    tools = Tools("replace the soup", caution="That day has gone by.")
    run = start(tools, "change_plan")
    tools.preview, tools.caution = "replace the stew", None
    run = go_on(run, tools, option_id="yes")
    assert (run.question.text, tools.applied) == ("Shall I replace the stew?", [])
    assert go_on(run, tools, option_id="yes").status == "succeeded"


def test_trying_again_is_no_yes():
    tools = Tools(log_water=[DOWN] * 3)
    run = go_on(start(tools, call("log_water", sure=False)), tools, option_id="retry")
    assert (run.question.kind, tools.applied) == ("confirm", [])


def test_a_write_that_asks_goes_last_and_each_is_asked_about():
    tools, unsure = Tools(), [call(name, sure=False) for name in ("log_food", "log_weight")]
    run = start(tools, *unsure, "log_water")
    assert tools.applied == ["log_water"]
    run = go_on(run, tools, option_id="no")
    assert (run.question.kind, tools.applied) == ("confirm", ["log_water"])
    assert (go_on(run, tools, option_id="yes").status, len(tools.applied)) == ("succeeded", 2)


@pytest.mark.parametrize(
    ("before", "after", "asked"),
    [
        ({"allergens": ["egg"]}, {}, True),
        ({"health": ["insulin"]}, {}, True),
        ({"dietType": "vegan"}, {"dietType": "vegetarian"}, True),
        ({"dietType": "halal"}, {}, True),
        ({"dietType": "keto"}, {"dietType": "vegan"}, True),
        ({"dietType": "vegetarian"}, {"dietType": "vegan"}, False),
        ({}, {"allergens": ["egg"], "health": ["insulin"], "dietType": "halal"}, False),
        ({}, {"age": 86}, True),
        ({}, {"heightCm": 180}, True),
        ({}, {"weightKg": 60}, True),
        ({}, {"age": 39, "heightCm": 166, "weightKg": 75}, False),
    ],
)
def test_loosening_a_rule_or_a_jump_in_the_body_is_a_reason_to_ask(before, after, asked):
    pair = profile(**before), profile(**after)
    assert bool(loosening(*pair) or jump(*pair)) == asked


def test_a_question_is_not_asked_for_ever():
    tools = Tools(log_water=[MissingFieldError("ml", "How much?")])
    waiting = start(tools, "log_water")
    tired = waiting.at("tools").model_copy(update={"message": None, "answers": (None,) * 20})
    run = Executor(tired, Limits(), NOW).advance(Tools(caution="Sure?"))
    assert (run.status, run.question) == ("cancelled", None)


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
    tools = Tools(log_water=[MissingFieldError("ml", "How much?")])
    run = start(tools, "log_food", "log_water")
    assert (run.message, run.steps[-1].needs) == ("log_food\nHow much?", "ml")
    (_, step) = go_on(run, tools, result={"ml": 300}).steps
    assert (step.result, step.arguments) == ("log_water 300 ml", {"ml": 300})
    assert tools.calls.count("log_food") == 1


def test_max_steps_is_checked_before_each_step():
    tools = Tools()
    run = start(tools, "get_meals", "get_water", "get_log", max_steps=2)
    assert (tools.calls, run.question.kind) == (["get_meals", "get_water"], "plan_failure")
    assert len(run.question.current_steps) == 3
    assert [call.tool for call in run.question.suggested_steps] == ["get_log"]
    assert go_on(run, tools, option_id="accept").message == "get_log"
    assert go_on(run, tools, text="what is in my pantry?").message == "get_pantry"


def test_a_plan_that_cannot_work_is_offered_with_the_missing_step():
    tools = Tools(get_meals=[NeedsStepsError("No plan.", call("make_plan"))])
    run = go_on(start(tools, "get_meals"), tools, option_id="accept")
    assert (run.status, run.message) == ("succeeded", "make_plan\nget_meals")


def test_a_refusal_is_not_retried_and_stops_later_writes():
    refused = InvalidError("no", "Not allowed.")
    run = start(Tools(change_plan=[refused]), "change_plan", "get_meals")
    assert (run.status, run.error.code, run.message) == ("failed", "no", "Not allowed.\nget_meals")
    tools = Tools(change_plan=[refused])
    run = start(tools, "change_plan", "log_food")
    assert (tools.calls, run.question.kind) == (["change_plan"], "plan_failure")
