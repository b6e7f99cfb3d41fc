"""From words to commands and their arguments, with no model."""

from itertools import product
from pathlib import Path

import pytest

from platewise.domain.coaching import Call
from platewise.language.food.eaten import read_item
from platewise.language.food.helpings import Larder
from platewise.services.chat.registry import writes
from tests.support.people import profile
from tests.support.reading import calls, sure_writes

PROFILE = profile(allergens=["peanut"], health=["hypertension"], injuries=["knee"])
ROWS = Path(__file__).with_name("requests.txt").read_text().splitlines()[1:]
REQUESTS = [
    (message, tools.split())
    for tools, messages in (row.split(": ", 1) for row in ROWS)
    for message in messages.split(" | ")
]
FRAMES = ["should I have {}?", "what if I had {}", "I'm going to have {}", "I might have {} later",
          "I didn't have {}", "my son had {}", "is {} ok"]  # fmt: skip
THINGS = ["2 eggs", "a 550 kcal burrito", "2 glasses of water", "my planned lunch",
          "a banana and 500 ml of water", "pizza, 900 calories"]  # fmt: skip
both_readers = pytest.mark.parametrize("offline", [False, True], ids=["encoder", "offline"])


def tools(message, *arguments, **options):
    return [call.tool for call in calls(message, PROFILE, *arguments, **options)]


@pytest.mark.parametrize(("message", "expected"), REQUESTS)
def test_a_message_goes_to_its_commands(message, expected):
    assert tools(message) == expected


def test_the_offline_reader_is_mostly_right_and_never_sure_of_a_wrong_write():
    found = [(message, calls(message, PROFILE, offline=True), right) for message, right in REQUESTS]
    assert [m for m, read, right in found if set(sure_writes(read)) - set(right)] == []
    hits = sum([call.tool for call in read] == right for _, read, right in found)
    assert hits >= 0.85 * len(found)


@both_readers
def test_a_question_an_intention_or_hearsay_never_writes_unasked(offline):
    messages = (frame.format(thing) for frame, thing in product(FRAMES, THINGS))
    assert [m for m in messages if sure_writes(calls(m, PROFILE, offline=offline))] == []


@both_readers
@pytest.mark.parametrize(
    "message",
    ["can I swap lunch?", "can I move dinner to 8?", "I have less energy today",
     "got held up for 3 hrs", "one scoop with water", "would it be silly to eat 1300 calories?",
     "I always want something light in the evening"],
)  # fmt: skip
def test_what_may_be_no_order_is_not_carried_out_unasked(message, offline):
    assert sure_writes(calls(message, PROFILE, offline=offline)) == []


@pytest.mark.parametrize("setting", ["calorie", "protein", "water"])
def test_one_number_sets_one_thing(setting):
    (call,) = calls(f"set my {setting} target to 200", PROFILE)
    assert len(call.arguments) == 1


def test_a_question_an_intention_or_hearsay_is_not_read_as_a_report():
    messages = (frame.format(thing) for frame, thing in product(FRAMES, THINGS))
    assert [m for m in messages if any(tool.startswith("log_") for tool in tools(m))] == []


@pytest.mark.parametrize(
    "message",
    ["my goal is to bench 100 kg", "I can do 20 pushups", "a banana has 105 calories",
     "I spilled a glass of water", "I have 500 calories left", "I have a question about eggs",
     "I'm not skipping lunch", "my son won't be home for dinner", "I'll be home for dinner",
     "I'm going to have pizza", "tomorrow I'll have 3 eggs", "I didn't drink any water today",
     "I haven't had lunch yet", "I ate no carbs today"],
)  # fmt: skip
def test_a_remark_with_a_figure_a_food_or_a_meal_does_not_write(message):
    assert not any(map(writes, tools(message)))


@pytest.mark.parametrize(
    ("text", "action", "date", "slot"),
    [
        ("I'm skipping my snack tomorrow", "skip", "2027-01-07", "snack"),
        ("I won't be home for dinner on Sunday", "skip", "2027-01-10", "dinner"),
        ("On Friday we're out for lunch", "out", "2027-01-08", "lunch"),
    ],
)
def test_ones_own_absence_frees_a_meal(text, action, date, slot):
    (call,) = calls(text)
    assert call.arguments == {"action": action, "meals": [{"date": date, "slot": slot}]}


@pytest.mark.parametrize(
    "text", ["swap dinner on Friday", "swap Friday's dinner", "switch dinner for Friday"]
)
def test_one_meal_that_is_named_is_replaced_and_changes_places_with_none(text):
    (call,) = calls(text)
    assert call.arguments == {"meals": [{"date": "2027-01-08", "slot": "dinner"}]}


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("2 eggs and a slice of toast", [("eggs", 100), ("toast", 30)]),
        ("a 550 kcal chicken and rice bowl", [550]),
        ("burger and fries, about 900 calories", [900]),
        ("an apple and a 550 kcal burrito", [("apple", 170), 550]),
        ("2 cookies at 120 calories each", [240]),
        ("a plate of zorblax", [None]),
        ("1 scoop whey in water and an apple", [("whey", 30), ("apple", 170)]),
    ],
)
def test_foods_are_read_with_their_amounts(text, expected):
    def amount(item):
        found = ((one.food.name, one.grams) for one in Larder().read(item["name"]))
        return item.get("kcal") or next(found, None)

    (call,) = calls(f"I had {text}")
    assert [amount(item) for item in call.arguments["items"]] == expected


@pytest.mark.parametrize(
    ("message", "words"),
    [
        ("log 2 eggs for 31 February", "31 february"),
        ("plan next week, max 3 different recipes", "3 different recipes"),
        ("I did my workout 47", "47"),
    ],
)
def test_a_write_with_words_left_unread_is_not_sure_and_names_them(message, words):
    call = calls(message)[0]
    assert writes(call.tool)
    assert (call.sure, words in call.unread) == (False, True)


@both_readers
@pytest.mark.parametrize("message", ["xkcd qwrt", "the", "🙃", "banana Tuesday 7", "?"])
def test_what_is_not_understood_falls_through_to_no_write(message, offline):
    found = calls(message, offline=offline)
    assert found
    assert sure_writes(found) == []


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
    last = Call(tool="log_food", arguments={"items": [{"name": "a banana"}]}, text="I had a banana")
    # Straight after an entry, undoing it is deleting it.
    assert [name.replace("undo", "delete_entry") for name in tools(message, last)] == [tool]


@pytest.mark.parametrize(
    ("text", "name", "expected"),
    [
        ("I drank two big glasses of water, call it a litre", "ml", 1000),
        ("I drank 2 bottles of water, 50cl each", "ml", 1000),
        ("last nights dinner was a bowl of chili", "date", "2027-01-05"),
        ("make my goal 90 oz", "waterTargetMl", 2660),
    ],
)
def test_a_figure_goes_with_its_unit_and_a_meal_with_its_day(text, name, expected):
    assert calls(text)[0].arguments[name] == expected


def test_food_made_with_water_is_no_drink():
    assert read_item("a bowl of porridge made with water", Larder()).ml is None
