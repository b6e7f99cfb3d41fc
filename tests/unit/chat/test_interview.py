import datetime as dt

import pytest

from platewise.data import packaged_catalogue
from platewise.domain.people.onboarding import Onboarding
from platewise.services.chat.onboarding.interview import Interview
from platewise.services.chat.onboarding.questions import question_for

BODY = "38, female, 165 cm, 86 kg, want to lose weight"
ANSWERS = ["1", BODY, "none", "none", "1", "looks good", "1", "3", "yes", "no"]


def talk(*messages, state=None, restate=None):
    interview = Interview(packaged_catalogue().terms, restate=restate)
    state, said = state or Onboarding(started_at=dt.datetime(2027, 1, 1, tzinfo=dt.UTC)), ""
    for message in messages:
        turn = interview.reply(state, message)
        state = turn.state
        said = " ".join([*turn.lines, question_for(state).text])
    return state, said


def test_a_cooperative_person_is_done_in_ten_messages():
    assert talk(*ANSWERS)[0].ask is None


@pytest.mark.parametrize(
    "before",
    [ANSWERS[:n] for n in range(10)]
    + [
        ["beginner"],
        ["1", "lose weight, 38 years old, 165 cm, 86 kg"],
        ["1", BODY, "I have diabetes"],
        ["1", BODY, "I have blorp syndrome"],
        ["I have dumbbells", *ANSWERS[:3]],
        ["I have a bad knee", *ANSWERS[:3]],
        [*ANSWERS[:4], "vegan"],
        [*ANSWERS[:4], "allergic to xqzwv"],
        ["1", BODY, "kidney disease", "none", "1"],
        ["1", BODY, "back"],
    ],
    ids=lambda before: f"{len(before)} {before[-1:]}",
)
def test_every_quick_reply_is_understood(before):
    state, _ = talk(*before)
    assert question_for(state).options
    for option in question_for(state).options:
        after, said = talk(option, state=state)
        assert after.misses == 0, (option, said)
        assert (after.answers, after.ask) != (state.answers, state.ask), (option, said)


def test_everything_at_once_leaves_only_the_targets_to_accept():
    everything = (
        "I'm a 45 year old man, 178 cm, 140 kg, want to lose weight. Beginner, sedentary. "
        "No medical conditions or medications. No equipment and no injuries. Halal, no allergies. "
        "Breakfast at 8, lunch at 1pm and dinner at 8pm, New York time. I can train Tuesday and "
        "Thursday at 7pm. 3 litres of water, no reminders. No supplements."
    )
    state, _ = talk(everything)
    assert state.completed_states == (1, 2, 3, 4, 6, 7, 8, 9)
    assert talk("sounds good", state=state)[0].ask is None


def test_a_correction_changes_the_number_that_it_names():
    state, _ = talk("1", BODY, "sorry, 68 not 86")
    assert (state.answers["weight_kg"], state.answers["age"], state.ask) == (68, 38, "health")


@pytest.mark.parametrize(("done", "ask"), [(2, "health"), (4, "diet")])
def test_health_and_allergies_are_never_assumed(done, ask):
    state, _ = talk(*ANSWERS[:done], "skip", "yes", "looks good", "qwerty", "no equipment")
    assert state.ask == ask
    assert "send a number" in talk("skip", "skip", state=state)[1]


def test_nobody_is_stuck_on_an_optional_question():
    assert talk("asdf", "qwer", "zxcv")[0].ask == "body"


def test_an_allergy_that_was_not_understood_is_not_stored_as_none():
    state, _ = talk(*ANSWERS[:4], "allergic to xqzwv", "no")
    assert state.ask == "diet"
    assert "allergens" not in state.answers


def test_an_allergy_counts_anywhere_and_goes_only_with_a_yes():
    state, _ = talk("beginner, desk job, and my son is allergic to sesame")
    denied, _ = talk("actually I'm not allergic to sesame", state=state)
    assert talk("no", state=denied)[0].answers["allergens"] == ["sesame"]
    assert talk("yes", state=denied)[0].answers["allergens"] == []


def test_going_back_replaces_an_answer():
    state, _ = talk(*ANSWERS[:3], "dumbbells", "back", "bands")
    assert (state.answers["equipment"], state.ask) == (["bands"], "diet")


def test_a_side_question_is_answered_and_the_question_asked_again():
    state, said = talk("1", "Why do you need my age?")
    assert state.ask == "body"
    assert "energy" in said
    assert "What's your goal" in said


def test_with_an_eating_disorder_no_reply_has_calories_or_weight():
    messages = [
        "1",
        "I had anorexia",
        "29, female, 170 cm",
        "none",
        "none",
        "1",
        "how many calories?",
    ]
    for count in range(2, len(messages) + 1):
        state, said = talk(*messages[:count])
        assert not any(word in said for word in ("kcal", "calorie", "weigh", "kg")), said
    assert state.ask == "targets"


@pytest.mark.parametrize(
    ("health", "message", "expected"),
    [
        ("none", "How much creatine should I take?", "3 to 5 g"),
        ("kidney disease", "How much creatine should I take?", "check with a doctor"),
        ("I take warfarin", "Is fish oil safe?", "ask your clinic"),
        ("none", "How much clenbuterol should I take?", "won't recommend or dose"),
        ("none", "I take 10,000 IU of vitamin D", "limit of 4,000 IU"),
    ],
)
def test_supplement_rules(health, message, expected):
    assert expected in talk("1", BODY, health, message)[1]


def test_a_model_may_reword_an_answer_but_not_speak_for_safety():
    state, _ = talk("Anfängerin", restate=lambda *_: "beginner, sedentary, no allergies")
    assert state.answers == {"fitness_level": "beginner", "activity": "sedentary"}


@pytest.mark.parametrize("answer", ["none", "No dietary restrictions or allergies", "no allergies"])
def test_having_no_allergies_can_be_said_in_many_ways(answer):
    state, _ = talk(*ANSWERS[:4], answer)
    assert (state.answers["allergens"], state.ask) == ([], "targets")


def test_a_night_shift_keeps_its_meal_times():
    said = "night shift: breakfast at 6pm, lunch at midnight, dinner at 6am"
    times = talk(*ANSWERS[:6], said)[0].answers["meal_times"]
    assert times == {"breakfast": "18:00", "lunch": "00:00", "dinner": "06:00"}
