import pytest

from platewise.data import packaged_catalogue
from platewise.language.classifier.scoring import packaged_classifier
from platewise.language.clause import Clause
from platewise.language.person.kitchen import read_budget
from platewise.language.person.profile_edits import read_profile_edit, unused_figures
from platewise.language.person.statement import ListEdit
from platewise.language.text.short_replies import read_option, read_reply
from platewise.language.text.utterance import Utterance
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
    assert read_time(Utterance.of(text).said, usual) == time


@pytest.mark.parametrize(
    ("text", "days"),
    [
        ("weekdays except Friday", "mon tue wed thu"),
        ("M/W/F", "mon wed fri"),
        ("every day but Monday and Friday", "tue wed thu sat sun"),
        ("MWF", "mon wed fri"),
        ("Fri-Sun", "fri sat sun"),
        ("tuesdy and wendesday", "tue wed"),
    ],
)
def test_days(text, days):
    assert [day[:3] for day in read_days(Utterance.of(text).said)] == days.split()


@pytest.mark.parametrize(
    ("text", "zone"),
    [
        ("São Paulo", "America/Sao_Paulo"),
        ("I'm in New York", "America/New_York"),
        ("Omaha", "America/Chicago"),
        ("PST", "America/Los_Angeles"),
        ("UTC+2", "Etc/GMT-2"),
        ("GMT+5:30", "Asia/Kolkata"),
        ("I wake at six", None),
    ],
)
def test_zones(text, zone):
    assert read_zone(text) == zone


def edit_of(text, fact):
    clause = Clause(Utterance.of(text), packaged_classifier(), "update_profile")
    return clause, read_profile_edit(clause, [fact], {"weight_kg": 80}, packaged_catalogue())


@pytest.mark.parametrize(
    ("fact", "text", "fields"),
    [
        ("activity_sedentary", "not very active", {"activity": "sedentary"}),
        ("equipment", "no barbell, just bands", {"equipment": ListEdit(("bands",))}),
        ("equipment_none", "just my living room floor lol", {"equipment": ()}),
        ("injury", "knees are fine but my back hurts", {"injuries": ListEdit(("lower_back",))}),
        ("calories", "make it 2,150", {"calorie_target": 2150}),
        ("calories", "from 1800 to 2000", {"calorie_target": 2000}),
        ("water", "8 glasses", {"water_target_ml": 2000}),
        ("weight", "make it 170", {"weight_kg": 77.1}),
        ("units", "I don't understand pounds, use kilos", {"units": "metric"}),
    ],
)
def test_the_value_of_a_fact(fact, text, fields):
    assert edit_of(text, fact)[1].fields == fields


def test_a_budget_is_by_the_week():
    assert read_budget("€260 a month") == {"weekly_budget": 60, "currency": "€"}


@pytest.mark.parametrize(
    ("text", "unused"), [("budget from 90 to 60", []), ("budget $60 or maybe 75", ["75"])]
)
def test_a_number_that_changes_nothing_is_found(text, unused):
    assert unused_figures(*edit_of(text, "budget")) == unused


def test_a_spoken_reply_has_no_markup_or_ids_and_keeps_its_question():
    table = f"**Today** {'a1' * 12}\n| Lunch | 500 kcal |\n|---|---|\n"
    said = for_voice(table + "This is a long aside. " * 30 + "Happy with that?")
    assert said.startswith("Today. Lunch, 500 calories.")
    assert said.endswith("Happy with that?")
    assert len(said.split()) <= 60
