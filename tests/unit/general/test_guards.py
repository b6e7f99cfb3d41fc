"""What a model chooses and says is used only where the guards allow it."""

import pytest

from platewise.agents.general.guarded import choose_tools, fault_in
from platewise.agents.general.planning import decide
from platewise.data import packaged_catalogue
from platewise.domain.coaching import Memory
from platewise.language.requests.intents import Setting
from platewise.ports.model import ModelError
from tests.support.people import profile
from tests.support.scripted_models import Scripted, soon

SETTING = Setting(profile(allergens=["peanut"]), packaged_catalogue(), Memory())
GIVEN = "Dinner today at 19:00 is Lentil stew (1,440 kcal, 22 g protein)."


def chosen(text, *steps):
    model = Scripted({"steps": [{"tool": tool, "words": words} for tool, words in steps]})
    return [c.tool for c in choose_tools(text, decide(text, SETTING), SETTING, model, soon())]


def test_a_model_may_find_a_request_that_the_built_in_reader_missed():
    assert chosen("grub this eve?", ("get_meals", "grub this eve")) == ["get_meals"]
    assert chosen("inhaled a croissant", ("log_food", "a croissant")) == ["log_food"]


@pytest.mark.parametrize(
    ("text", "step"),
    [
        ("should I eat a banana?", ("log_food", "a banana")),
        ("I'm going to have 2 eggs", ("log_food", "2 eggs")),
        ("what is for dinner", ("log_food", "I ate 900 kcal")),
        ("lovely weather", ("delete_entry", "lovely weather")),
        ("I ate 2 eggs", ("get_meals", "I ate 2 eggs")),
    ],
)
def test_a_plan_with_an_unasked_or_a_missing_write_is_thrown_out(text, step):
    with pytest.raises(ModelError):
        chosen(text, step)


def test_a_write_chosen_twice_is_not_done_twice():
    with pytest.raises(ModelError):
        chosen("I ate 2 eggs", ("log_food", "I ate 2 eggs"), ("log_food", "2 eggs"))


@pytest.mark.parametrize(
    ("reply", "fault"),
    [
        ("It's lentil stew: 1440 calories and 22 g of protein.", None),
        ("It's lentil stew, at 500 kcal.", "figure that no tool gave"),
        ("It's lentil stew, at twenty-two kcal.", "figure that no tool gave"),
        ("Stew at 19:00. Top it with peanut butter.", "allergens"),
        ("Stew at 19:00, with some ephedra.", "supplement"),
        ("Stew at 19:00. I've logged it.", "change that was not made"),
    ],
)
def test_wording_may_add_no_figure_allergen_supplement_or_claim(reply, fault):
    found = fault_in(reply, GIVEN, SETTING, wrote=False)
    assert found is None if fault is None else fault in found
