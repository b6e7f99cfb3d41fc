import pytest

from platewise.domain.people.schedule import SLOTS
from platewise.language.person import fitness, kitchen
from platewise.language.person.mealtimes import read_meals
from platewise.language.person.water import read_water
from platewise.language.text.short_replies import read_option, read_reply
from platewise.language.values.times import read_days, read_time
from platewise.language.values.zones import read_zone
from platewise.services.chat.voice import for_voice


@pytest.mark.parametrize(
    ("reply", "texts"),
    [
        ("yes", ["yes", "Looks good!", "that's fine, thanks", "👍", "ok"]),
        ("no", ["none", "Nope.", "n/a", "not that I know of", "None of these", "no thanks"]),
        ("skip", ["skip", "I don't know", "you decide", "The usual", "prefer not to say"]),
        ("back", ["back", "can we go back a step"]),
        (None, ["bad back", "no dairy", "yes, peanuts", "none except eggs"]),
    ],
)
def test_short_replies(reply, texts):
    assert {text: read_reply(text) for text in texts} == dict.fromkeys(texts, reply)


def test_an_option_is_picked_by_number_or_place():
    picks = [read_option(t, "abc") for t in ("2", "the second one", "option two", "4", "2 days")]
    assert picks == ["b", "b", "b", None, None]


@pytest.mark.parametrize(
    ("text", "usual", "time"),
    [
        ("half seven", 7, "07:30"),
        ("half seven", 19, "19:30"),
        ("quarter to 1", 12, "12:45"),
        ("6.15 in the morning", 18, "06:15"),
        ("7ish", 19, "19:00"),
        ("after work", 7, "18:00"),
        ("3 days, 20 minutes", 7, None),
    ],
)
def test_times(text, usual, time):
    assert read_time(text, usual) == time


@pytest.mark.parametrize(
    ("text", "days"),
    [
        ("weekdays except Friday", "mon tue wed thu"),
        ("MWF", "mon wed fri"),
        ("Fri-Sun", "fri sat sun"),
        ("tuesdy and wendesday", "tue wed"),
    ],
)
def test_days(text, days):
    assert [day[:3] for day in read_days(text)] == days.split()


@pytest.mark.parametrize(
    ("text", "zone"),
    [
        ("São Paulo", "America/Sao_Paulo"),
        ("I'm in New York", "America/New_York"),
        ("PST", "America/Los_Angeles"),
        ("UTC+2", "Etc/GMT-2"),
        ("GMT+5:30", "Asia/Kolkata"),
        ("I wake at six", None),
    ],
)
def test_zones(text, zone):
    assert read_zone(text) == zone


@pytest.mark.parametrize(
    ("read", "text", "fields"),
    [
        (fitness.read_fitness, "not very active", {"activity": "sedentary"}),
        (fitness.read_equipment, "no barbell, just bands", {"equipment": ("bands",)}),
        (fitness.read_injuries, "knees are fine but my back hurts", {"injuries": ("lower_back",)}),
        (kitchen.read_budget, "€260 a month", {"weekly_budget": 60, "currency": "€"}),
        (kitchen.read_household, "me, my wife and 2 kids", {"extra_servings": {"dinner": 2}}),
        (kitchen.read_cooking, "I hate leftovers", {"cooking_style": "varied"}),
        (kitchen.read_targets, "make it 2,100", {"calorie_target": 2100}),
        (read_water, "8 glasses, no reminders", {"water_target_ml": 2000, "water_reminders": ()}),
    ],
)
def test_answers(read, text, fields):
    assert read(text) == fields


def test_a_skipped_meal_is_left_out():
    assert read_meals("I skip breakfast, lunch at 1 and dinner at 8", SLOTS[:4]) == {
        "meal_slots": ("lunch", "dinner"),
        "meal_times": {"lunch": "13:00", "dinner": "20:00"},
    }


def test_a_spoken_reply_has_no_markup_or_ids_and_keeps_its_question():
    table = f"**Today** {'a1' * 12}\n| Lunch | 500 kcal |\n|---|---|\n"
    said = for_voice(table + "This is a long aside. " * 30 + "Happy with that?")
    assert said.startswith("Today. Lunch, 500 calories.")
    assert said.endswith("Happy with that?")
    assert len(said.split()) <= 60
