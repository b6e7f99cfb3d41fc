import datetime as dt

import pytest

from platewise.data import packaged_catalogue
from platewise.domain.people.onboarding import Onboarding
from platewise.language.classifier.scoring import packaged_classifier
from platewise.language.text.utterance import Utterance
from platewise.language.values.times import read_days
from platewise.services.chat.onboarding.hearing import Hearing
from platewise.services.chat.onboarding.interview import Interview
from platewise.services.chat.onboarding.questions import question_for

BODY = "38, female, 165 cm, 86 kg, want to lose weight"
ANSWERS = ["1", BODY, "none", "none", "1", "looks good", "1", "3", "yes", "no"]


def talk(*messages, state=None, model=None):
    interview = Interview(Hearing(packaged_classifier(), packaged_catalogue()), ask_a_model=model)
    state, said = state or Onboarding(started_at=dt.datetime(2027, 1, 1, tzinfo=dt.UTC)), ""
    for message in messages:
        turn = interview.reply(state, Utterance.of(message))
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
    state, _ = talk("beginner, desk job, and I'm allergic to sesame")
    denied, _ = talk("actually I'm not allergic to sesame", state=state)
    assert talk("no", state=denied)[0].answers["allergens"] == ["sesame"]
    assert talk("yes", state=denied)[0].answers["allergens"] == []


def test_going_back_replaces_an_answer():
    state, _ = talk(*ANSWERS[:3], "dumbbells", "back", "bands")
    assert (state.answers["equipment"], state.ask) == (["bands"], "diet")


def test_a_side_question_is_answered_and_the_question_asked_again():
    state, said = talk("1", "Why do you need my age?")
    assert state.ask == "body"
    assert "size of your meals" in said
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


def test_what_a_model_reads_is_kept_only_on_a_yes():
    def model(*_):
        return {"fitness_level": "beginner", "activity": "sedentary"}

    state, said = talk("Anfängerin", model=model)
    assert (state.answers, "I take that as: " in said) == ({}, True)
    assert talk("yes", state=state)[0].answers == model()
    refused = talk("no", state=state)[0]
    assert (refused.answers, refused.proposed, refused.ask) == ({}, {}, "fitness")


def test_a_model_never_speaks_for_safety():
    state, _ = talk(*ANSWERS[:4], "qwzx", model=lambda *_: {"allergens": []})
    assert (state.proposed, state.ask) == ({}, "diet")


@pytest.mark.parametrize("answer", ["none", "No dietary restrictions or allergies", "no allergies"])
def test_having_no_allergies_can_be_said_in_many_ways(answer):
    state, _ = talk(*ANSWERS[:4], answer)
    assert (state.answers["allergens"], state.ask) == ([], "targets")


def test_a_night_shift_keeps_its_meal_times():
    said = "night shift: breakfast at 6pm, lunch at midnight, dinner at 6am"
    times = talk(*ANSWERS[:6], said)[0].answers["meal_times"]
    assert times == {"breakfast": "18:00", "lunch": "00:00", "dinner": "06:00"}


def news(done, message):
    """What a message changes on the record, after that many questions."""
    before, _ = talk(*ANSWERS[:done])
    after, said = talk(message, state=before)
    return {k: v for k, v in after.answers.items() if v != before.answers.get(k)}, after, said


@pytest.mark.parametrize(
    ("message", "allergens"),
    [
        ("veggie and peanut allergy", ["peanut"]),
        ("allergic to soy. wait no sorry not soy, sesame", ["sesame"]),
        ("allergic to eggs, I mean milk", ["milk"]),
        ("allergic to soy, no wait, sesame too", ["soy", "sesame"]),
        ("vegan, no allergies, i live on tofu", []),
        ("I have no diet or allergies. I only dislike bananas.", []),
        ("My friend is allergic to eggs and milk. I'm allergic to sesame", ["sesame"]),
        ("cat and peanut allergy", ["peanut"]),
    ],
)
def test_whose_allergies_are_stored(message, allergens):
    assert news(4, message)[1].answers["allergens"] == allergens


def test_a_vegetarian_may_leave_out_eggs():
    changed, _, _ = news(4, "pure veg, no eggs but dairy is fine")
    assert changed == {"diet_type": "vegetarian", "avoid_ingredients": ["egg"]}


@pytest.mark.parametrize(("answer", "allergens"), [("yes", ["milk"]), ("I'd just rather not", [])])
def test_a_food_that_may_be_an_allergy_is_asked_about(answer, allergens):
    changed, state, said = news(4, "no gluten issues its dairy that wrecks me")
    assert "allergens" not in changed
    assert "allergic to dairy" in said
    assert talk(answer, state=state)[0].answers["allergens"] == allergens


@pytest.mark.parametrize("done", [2, 5, 7])
@pytest.mark.parametrize(
    ("message", "kg"), [("change my weight from 86 to 82 kg", 82), ("actually I weigh 158", 71.7)]
)
def test_a_late_correction_changes_nothing_else(done, message, kg):
    changed, state, _ = news(done, message)
    assert changed == {"weight_kg": kg}
    assert state.ask == talk(*ANSWERS[:done])[0].ask


@pytest.mark.parametrize(
    ("done", "message", "named", "ask"),
    [
        (7, "I work nights every other week", "those hours", "workouts"),
        (2, "PCOS and low iron", "PCOS and low iron", "kit"),
    ],
)
def test_what_cannot_be_stored_is_named(done, message, named, ask):
    changed, state, said = news(done, message)
    assert not any(changed.values())
    assert named in said
    assert state.ask == ask


@pytest.mark.parametrize(
    ("message", "stored"),
    [
        ("I don't have an oven", {"kitchen": ["hob", "microwave", "blender", "freezer"]}),
        ("I'd like mostly Indian food in general", {"cuisines": ["indian"]}),
    ],
)
def test_a_kitchen_or_a_cuisine_is_taken_when_it_is_volunteered(message, stored):
    changed, state, said = news(5, message)
    assert {name: list(changed[name]) for name in stored} == stored
    assert "can't" not in said
    assert state.ask == "meals"


def test_times_in_a_row_go_to_the_meals_in_order():
    changed, _, _ = news(6, "Five small meals. 8, 10:30, 1, 3:30 and 6")
    assert len(changed["meal_slots"]) == 5
    assert sorted(changed["meal_times"].values()) == ["08:00", "10:30", "13:00", "15:30", "18:00"]


def test_a_skipped_meal_is_left_out():
    changed, _, _ = news(6, "I skip breakfast, lunch at 1 and dinner at 8")
    assert changed["meal_slots"] == ["lunch", "dinner"]
    assert changed["meal_times"] == {"lunch": "13:00", "dinner": "20:00"}


def test_a_day_that_is_ruled_out_gets_no_workout():
    days = news(7, "Not Mondays. Any other 3 days")[0]["workout_days"]
    assert len(days) == 3
    assert "monday" not in days


def test_children_are_counted():
    members = news(5, "I cook for me and my 2 kids")[0]["household"]
    assert [(one["child"], one["slots"]) for one in members] == [(True, ["dinner"])] * 2


def test_a_childs_allergy_is_the_childs():
    answers = news(4, "my daughter has an egg allergy")[1].answers
    assert (answers["allergens"], answers["household"][0]["allergens"]) == ([], ["egg"])


def test_a_rate_of_loss_is_no_goal_weight():
    changed, _, _ = news(1, "38, female, 165 cm, 86 kg, and I want to lose half a kilo a week")
    assert (changed["goal"], changed.get("goal_weight_kg")) == ("lose", None)


def test_pounds_and_feet_are_read_back_and_used_for_water():
    state, said = talk("1", "38, female, 5'6, 158 lbs, want to lose weight")
    assert "5 ft 6 in, 158 lb" in said
    assert "fl oz" in talk(*ANSWERS[2:8], state=state)[1]
    assert talk("1", "38, female, 5'6, 70 kg, lose weight", "none")[0].profile().units == "metric"


def test_facts_given_early_are_kept():
    early = "Beginner, desk job. I'm vegetarian and I have a bad knee"
    state, _ = talk(early, BODY, "none", "dumbbells", "no allergies")
    kept = {name: state.answers[name] for name in ("diet_type", "injuries", "equipment")}
    assert kept == {"diet_type": "vegetarian", "injuries": ["knee"], "equipment": ["dumbbells"]}


def test_a_medicine_given_as_a_reason_is_not_denied():
    state, _ = talk("1", BODY, "I take warfarin", *ANSWERS[3:9], "I don't take any with warfarin")
    assert state.ask is None


@pytest.mark.parametrize(
    ("asked", "unit"),
    [("How much protein do I need?", " g a day"), ("How much water should I drink?", "litres"),
     ("How many calories should I eat?", "kcal a day")],
)  # fmt: skip
def test_a_side_question_on_a_target_gets_its_figure(asked, unit):
    assert unit in news(3, asked)[2]


def test_nothing_else_keeps_a_persons_own_allergy_and_nobody_elses():
    early = "beginner, desk job, allergic to sesame"
    assert talk(early, *ANSWERS[1:4], "no")[0].answers["allergens"] == ["sesame"]
    assert talk(*ANSWERS[:4], "no")[0].answers["allergens"] == []


def test_a_bare_number_in_a_later_answer_is_no_age():
    changed, _, _ = news(7, "Just Sunday at 11")
    assert changed == {"workout_days": ["sunday"], "workout_time": "11:00"}


def test_every_meal_can_be_moved_at_once():
    times = news(6, "the usual, but everything an hour later")[0]["meal_times"]
    assert (times["breakfast"], times["dinner"]) == ("08:30", "20:00")


@pytest.mark.parametrize(
    ("answered", "messages", "stored"),
    [
        (1, ["lose 10 kg. 42, female", "165 cm, 80 kg"], {"goal_weight_kg": 70}),
        (4, ["no allergies, no cabbage"], {"avoid_ingredients": ["cabbage"]}),
        (4, ["No allergies. Not keen on curry"], {"avoid_ingredients": ["curry"]}),
        (4, ["No allergies. I can't stand goat meat"], {"avoid_ingredients": ["goat"]}),
        (4, ["I don't eat much meat. No allergies"], {"diet_type": "omnivore"}),
        (4, ["was vegan, now vegetarian. No allergies"], {"diet_type": "vegetarian"}),
        (4, ["Dairy tears my stomach up", "lactose intolerant"],
         {"allergens": [], "health": ["lactose_intolerance"]}),
        (5, ["Fine. CHF 220 weekly"], {"weekly_budget": 220, "health": []}),
        (5, ["Good. 1200 pesos for the week"], {"weekly_budget": 1200, "calorie_target": None}),
        (5, ["Fine. I cook for the family", "4"], {"extra_servings": {"dinner": 3}}),
        (6, ["Breakfast 7, lunch 12, fika 15, dinner 18. Freiburg"],
         {"meal_slots": ["breakfast", "lunch", "dinner", "snack"], "time_zone": "Europe/Berlin"}),
        (6, ["usual but dinner at 8. Little Snoring", "Norwich"], {"time_zone": "Europe/London"}),
        (7, ["Mon Wed at 20:00. No wait, Tue Thu"], {"workout_days": ["tuesday", "thursday"]}),
        (6, ["just dinner, at 6. London"], {"meal_slots": ["breakfast", "lunch", "dinner"]}),
        (7, ["Tues and Thurs after work at 5:30, and Saturday morning at 9"],
         {"workout_days": ["tuesday", "thursday", "saturday"], "workout_time": "17:30"}),
        (7, ["Tuesday and Thursday at 8pm once they're in bed, 20 mins max"],
         {"workout_days": ["tuesday", "thursday"]}),
        (7, ["MWF, evenings, 45.", "50 minutes"], {"workout_minutes": 50}),
        (7, ["MWF, evenings, 45.", "no"], {"workout_days": ["monday", "wednesday", "friday"]}),
        (8, ["ill try 1.5 and yeah remind me"], {"water_target_ml": 1500}),
        (8, ["ok. remind me at 10, 2 and 4"], {"water_target_ml": None}),
        (9, ["no but suggest away"], {"supplement_interest": True}),
    ],
)  # fmt: skip
def test_an_answer_is_stored_whole_or_its_missing_part_is_asked_for(answered, messages, stored):
    before, _ = talk(*ANSWERS[:answered])
    state, _ = talk(*messages, state=before)
    assert {name: state.answers.get(name) for name in stored} == stored
    assert state.ask != before.ask


@pytest.mark.parametrize("then", ["actually not Friday, Saturday", "make the Fri a Sat"])
def test_a_workout_day_can_be_taken_back_in_the_same_breath(then):
    said = Utterance.of(f"Mon, Wed, Fri at 6pm, {then}").said
    assert read_days(said) == ("monday", "wednesday", "saturday")


def test_figures_alone_do_not_change_a_goal():
    state, _ = talk("1", "just maintain my weight", "I am 44, female, 165 cm, 68 kg")
    assert state.answers["goal"] == "maintain"


def test_centimetres_with_stones_cook_in_grams():
    state, _ = talk("1", "24, male, 180 cm, 12 stone 4, want to build muscle")
    assert state.answers.get("units", "metric") == "metric"
    assert state.answers["weight_kg"] == pytest.approx(78, abs=0.1)


def test_figures_alone_give_no_goal():
    assert "goal" not in talk("1", "I'm 66, male, 5 foot 10, 218 pounds")[0].answers


def test_lifting_days_are_told_from_running_days():
    kit = "Full gym, no injuries. I lift Mon, Wed, Fri for an hour and run on Tuesday and Saturday"
    days = talk("1", BODY, "none", kit)[0].answers["workout_days"]
    assert list(days) == ["monday", "wednesday", "friday"]


def test_a_family_that_is_named_in_passing_keeps_its_names():
    family = "There's four of us: me, my husband Rob, Alfie who's 7 and my daughter Maisie who's 13"
    state, said = talk("1", BODY, "none", "none", f"No special diet. {family}")
    assert [name in said for name in ("Rob", "Alfie", "Maisie")] == [True] * 3
    assert not any(state.answers["extra_servings"].values())


def test_time_for_exercise_is_no_cooking_time():
    state, _ = talk(*ANSWERS[:5], "3 days a week, half an hour. Mostly I just want to walk.")
    assert "weeknight_minutes" not in state.answers


def test_gf_before_a_food_is_no_girlfriend():
    state, _ = talk("1", BODY, "none", "I can't have oats, even the GF ones. Not keen on olives")
    assert not state.answers.get("household")
