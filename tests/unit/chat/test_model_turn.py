"""What a model chooses and says is used only where the guards allow it."""

from types import SimpleNamespace

import pytest

from platewise.agents.rewording import fault_in
from platewise.data import packaged_catalogue
from platewise.domain.runs import RunRecord
from platewise.language.text.utterance import Utterance
from platewise.services.chat.model_turn import ModelTurn
from tests.support.people import profile
from tests.support.reading import WEDNESDAY, calls, reader, sure_writes
from tests.support.scripted_models import Scripted, soon

GIVEN = "Dinner today at 19:00 is Lentil stew (1,440 kcal, 22 g protein)."


def planned(text, *steps):
    model = Scripted({"steps": [{"tool": tool, "words": words} for tool, words in steps]})
    model.usage = SimpleNamespace(fallbacks=0)
    run = RunRecord(
        id="r",
        kind="chat",
        step="tools",
        plan=calls(text),
        created_at=WEDNESDAY,
        updated_at=WEDNESDAY,
    )
    turn = ModelTurn(reader(), SimpleNamespace(deadline=soon()), model, 30)
    return turn.planned(run, Utterance.of(text))


def tools(run):
    return [call.tool for call in run.plan]


def test_a_model_may_find_a_request_that_the_built_in_reader_missed():
    assert tools(planned("grub this eve?", ("get_meals", "grub this eve"))) == ["get_meals"]
    assert tools(planned("inhaled a croissant", ("log_food", "a croissant"))) == ["log_food"]


@pytest.mark.parametrize(
    ("text", "step"),
    [
        ("should I eat a banana?", ("log_food", "a banana")),
        ("I'm going to have 2 eggs", ("log_food", "2 eggs")),
        ("what is for dinner", ("log_food", "I ate 900 kcal")),
        ("lovely weather", ("delete_entry", "lovely weather")),
    ],
)
def test_a_write_that_only_the_model_found_is_never_sure(text, step):
    run = planned(text, step)
    assert sure_writes(run.plan) == []
    assert "900" not in str(run.plan)


def test_a_write_that_both_found_is_sure_and_has_the_messages_own_values():
    run = planned("I ate 2 eggs", ("log_food", "I ate 20 eggs"))
    assert (run.plan, sure_writes(run.plan)) == (calls("I ate 2 eggs"), ["log_food"])


def test_a_plan_that_leaves_out_a_sure_write_is_thrown_out():
    run = planned("I ate 2 eggs", ("get_meals", "I ate 2 eggs"))
    assert (tools(run), len(run.fallbacks)) == (["log_food"], 1)


def test_a_write_chosen_twice_is_not_done_twice():
    run = planned("I ate 2 eggs", ("log_food", "I ate 2 eggs"), ("log_food", "2 eggs"))
    assert tools(run) == ["log_food"]


@pytest.mark.parametrize(
    ("reply", "fault"),
    [
        ("It's lentil stew: 1440 calories and 22 g of protein.", None),
        ("It's lentil stew, at 500 kcal.", "figure that no tool gave"),
        ("It's lentil stew, at twenty-two kcal.", "figure that no tool gave"),
        ("Stew at 19:00. Top it with peanut butter.", "do not eat"),
        ("Stew at 19:00, with some ephedra.", "supplement"),
        ("Stew at 19:00. I've logged it.", "change that was not made"),
    ],
)
def test_wording_may_add_no_figure_allergen_supplement_or_claim(reply, fault):
    found = fault_in(reply, GIVEN, profile(allergens=["peanut"]), packaged_catalogue())
    assert found is None if fault is None else fault in found
