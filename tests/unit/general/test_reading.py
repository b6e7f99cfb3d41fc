"""From words to tools, foods, sets and profile fields, with no model."""

import datetime as dt
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from platewise.agents.general.planning import decide
from platewise.agents.general.tools import writes
from platewise.data import packaged_catalogue
from platewise.domain.coaching import Call, Memory
from platewise.language.food.eaten import read_eaten
from platewise.language.person.settings import read_settings
from platewise.language.requests.intents import Setting
from platewise.language.values.dates import read_when
from platewise.language.values.lifts import read_lifts
from platewise.language.values.measures import read_drink, read_weight
from tests.support.people import profile

CATALOGUE = packaged_catalogue()
PROFILE = profile(allergens=["peanut"], health=["hypertension"], injuries=["knee"])
SETTING = Setting(PROFILE, CATALOGUE, Memory())
ROWS = Path(__file__).with_name("requests.txt").read_text().splitlines()[1:]
REQUESTS = [
    (message, tools.split())
    for tools, messages in (row.split(": ", 1) for row in ROWS)
    for message in messages.split(" | ")
]


@pytest.mark.parametrize(("message", "tools"), REQUESTS)
def test_a_message_goes_to_its_tools(message, tools):
    assert [call.tool for call in decide(message, SETTING)] == tools


@given(
    st.sampled_from(["should I have {}?", "what if I had {}", "I'm going to have {}",
                     "I might have {} later", "I didn't have {}", "my son had {}", "is {} ok"]),
    st.sampled_from(["2 eggs", "a 550 kcal burrito", "2 glasses of water", "my planned lunch",
                     "a banana and 500 ml of water", "pizza, 900 calories"]),
)  # fmt: skip
def test_a_question_or_an_intention_never_writes(frame, thing):
    assert not any(writes(call.tool) for call in decide(frame.format(thing), SETTING))


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("2 eggs and a slice of toast", [("egg", 100), ("white_bread", 29)]),
        ("140 g of rice", [("white_rice", 50)]),
        ("140 g of dry rice", [("white_rice", 140)]),
        ("a 550 kcal chicken and rice bowl", [550]),
        ("burger and fries, about 900 calories", [900]),
        ("an apple and a 550 kcal burrito", [("apple", 182), 550]),
        ("2 cookies at 120 calories each", [240]),
        ("a chicken sandwich", [None]),
    ],
)
def test_foods_are_read_with_their_amounts(text, expected):
    items = read_eaten(f"I had {text}", CATALOGUE)
    assert [
        (i.portion.food.id, i.portion.grams) if i.portion else i.kcal for i in items
    ] == expected


@pytest.mark.parametrize(
    ("text", "exercise", "reps", "load"),
    [
        ("bench 3x8 at 60", "barbell_bench_press", [8, 8, 8], 60),
        ("deadlifted 225 lb for 5", "barbell_deadlift", [5], 102.1),
        ("overhead press 40 kg 8, 8, 6", "barbell_overhead_press", [8, 8, 6], 40),
        ("2 sets of 10 push ups", "push_up", [10, 10], None),
    ],
)
def test_sets_are_read(text, exercise, reps, load):
    (done,) = read_lifts(text)
    assert (done.exercise_id, [one.reps for one in done.sets]) == (exercise, reps)
    assert done.sets[0].load_kg == load


def test_water_and_weight_are_read_in_any_unit():
    drinks = ("2 glasses", "half a litre", "two 330ml bottles", "16 fl oz")
    assert [read_drink(text)[0] for text in drinks] == [500, 500, 660, 473]
    weights = ("172 lb", "12st 4", "172", "78", "down from 80 to 78 kg")
    assert [round(read_weight(text, 80)[0]) for text in weights] == [78] * 5


def test_a_weekday_is_ahead_for_plans_and_behind_for_logs():
    wednesday = dt.date(2027, 1, 6)
    assert read_when("on Monday", wednesday).date == dt.date(2027, 1, 11)
    assert read_when("on Monday", wednesday, past=True).date == dt.date(2027, 1, 4)
    assert read_when("30 December", wednesday).date == dt.date(2026, 12, 30)


@pytest.mark.parametrize(
    ("text", "fields"),
    [
        ("move dinner to 8", {"meal_times": {"dinner": "20:00"}}),
        ("set my calorie target to 1900", {"calorie_target": 1900}),
        ("I'm not allergic to peanuts anymore", {"allergens": []}),
        ("I no longer have high blood pressure", {"health": []}),
        ("my knee is better now", {"injuries": []}),
        ("I don't eat breakfast", {"meal_slots": ["lunch", "dinner", "snack"]}),
        ("start my week on Sunday", {"week_starts_on": "sunday"}),
        ("set max repeats to 3", {"max_repeats": "3"}),
        ("I had 150 g of protein", {}),
    ],
)
def test_profile_changes_are_read(text, fields):
    assert read_settings(text, PROFILE, CATALOGUE.terms) == fields


@pytest.mark.parametrize(
    "message",
    ["my goal is to bench 100 kg", "I can do 20 pushups", "a banana has 105 calories",
     "I spilled a glass of water", "I have 500 calories left", "I have a question about eggs"],
)  # fmt: skip
def test_a_remark_with_a_figure_or_a_food_does_not_write(message):
    assert not any(writes(call.tool) for call in decide(message, SETTING))


@pytest.mark.parametrize(
    ("message", "tool"),
    [
        ("change that to 700", "correct_entry"),
        ("sorry, that was yesterday", "correct_entry"),
        ("that was a mistake", "delete_entry"),
        ("that was delicious", "reply"),
        ("actually what's for dinner", "get_meals"),
        ("actually I also had 2 eggs", "log_food"),
        ("oops I drank 500ml of water", "log_water"),
        ("make it quick tonight", "change_plan"),
        ("remove mushrooms from dinner", "change_plan"),
        ("remove the banana from breakfast", "delete_entry"),
    ],
)
def test_what_follows_an_entry_changes_it_only_if_it_is_about_it(message, tool):
    memory = Memory(last=Call(tool="log_food", text="I had a banana"))
    assert [call.tool for call in decide(message, Setting(PROFILE, CATALOGUE, memory))] == [tool]


def test_training_on_a_day_too_keeps_the_other_days():
    person = profile(workoutDays=["monday"])
    found = read_settings("I want to train on Saturdays too", person, CATALOGUE.terms)
    assert found == {"workout_days": ["monday", "saturday"]}
