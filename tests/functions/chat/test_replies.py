"""Replies are in the person's units and words."""

import re

import pytest

from tests.support.chatting import TRAINING, asks, command, everything, say
from tests.support.clock import THIS_WEEK
from tests.support.people import make_plan, sign_up
from tests.support.wording import assert_plain

METRIC = re.compile(r"\d ?(?:kg|ml|cm|litres?|L)\b")


def test_someone_in_us_units_reads_no_metric_ones(api):
    sign_up(api, units="us", goalWeightKg=70, **TRAINING)
    make_plan(api, THIS_WEEK, seed=1)
    for message, expected in {
        "I weighed 171 this morning": "171 lb",
        "drank 16 oz of water": "16 fl oz",
        "bench 3x8 at 135": "135 lb",
        "I have 2 lb of quinoa": "2 lb",
        "set my goal weight to 150": "150 lb",
        "what did I log today": "171 lb",
        "how much water have I had": "fl oz",
        "how is my weight going": "lb",
        "what are my PRs": "135 lb",
        "show my profile": "lb",
        "what's in my pantry": "2 lb",
        "what's tomorrow's workout": "",
        "what are my targets": "",
        "what's my schedule": "",
        "what do I need to buy": "oz",
        "recipe for shakshuka": "",
    }.items():
        reply = say(api, message)
        text = reply["response"] + (say(api, "yes")["response"] if asks(reply) == "confirm" else "")
        assert_plain(text)
        assert expected in text, message
        assert not METRIC.search(text), text


@pytest.mark.parametrize(
    "message",
    [
        "I weigh 9000 kg", "I drank 90 litres of water",
        "bench 3x8 at 90000", "squat 500 sets of 5", "I ate 90000 kcal", "my age is 400",
        "set max repeats to 99", "log 2 eggs for 31 February", "set my time zone to Narnia",
    ],
)  # fmt: skip
def test_a_refusal_is_plain_and_stores_nothing(user, message):
    before = everything(user)
    assert_plain(say(user, message)["response"])
    assert everything(user) == before


@pytest.mark.parametrize(
    ("fields", "name", "arguments"),
    [
        ({"age": 15}, "make_plan", {}),
        ({"health": ["kidney_disease"]}, "get_targets", {}),
        ({"dietType": "vegan", "allergens": ["legume", "fruit", "gluten"]}, "make_plan", {}),
        ({}, "log_water", {"ml": 250, "date": "2055-02-01"}),
        ({}, "move_workout", {"date": "2055-01-01", "to": "2055-03-02"}),
        ({}, "update_profile", {"mealSlots": ["snack"]}),
    ],
)
def test_a_services_refusal_names_no_field_or_route(api, fields, name, arguments):
    sign_up(api, **fields)
    assert_plain(command(api, name, **arguments)["response"])
