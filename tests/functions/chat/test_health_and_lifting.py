"""Readings, medicines and sets, as people with a condition or a barbell give them."""

import pytest

from tests.support.actions import act, by_id
from tests.support.chatting import agreeing, entries, say, stored_profile
from tests.support.clock import THIS_WEEK
from tests.support.people import make_plan, ok, sign_up


@pytest.fixture
def diabetic(api):
    sign_up(api, health=["diabetes", "sulfonylurea"], medicines=["gliclazide", "metformin"])
    return api


def sets(api):
    return [
        (one["id"], [(s["reps"], s.get("loadKg"), s.get("rpe")) for s in one["sets"]])
        for entry in entries(api)
        for one in entry["exercises"]
    ]


@pytest.mark.parametrize(
    "message",
    [
        "Is it safe for me to fast while I am taking gliclazide?",
        "I should like to keep a fast on Thursday. Is that safe for me?",
    ],
)
def test_fasting_on_a_sulfonylurea_is_warned_against(diabetic, message):
    assert "dangerously low" in say(diabetic, message)["response"]


def test_only_the_medicine_that_is_stopped_goes(diabetic):
    agreeing(
        diabetic, "She has told me to stop the gliclazide, but to carry on with the metformin."
    )
    assert stored_profile(diabetic)["medicines"] == ["metformin"]


def test_every_glucose_reading_is_kept_and_read_back(diabetic):
    agreeing(diabetic, "My sugar was 8.1 before breakfast and 11.4 two hours afterwards.")
    agreeing(diabetic, "It was 10.4 two hours after lunch.")
    assert [entry["value"] for entry in entries(diabetic)] == [8.1, 11.4, 10.4]
    assert "11.4" in say(diabetic, "What have my sugar readings been?")["response"]


def test_a_reading_that_is_referred_is_said_not_to_be_logged(diabetic):
    reply = say(diabetic, "I am feeling rather shaky and sweaty, and my meter says 3.6.")
    assert ("haven't logged" in reply["response"], entries(diabetic)) == (True, [])


def test_a_cuisine_goes_by_its_wider_name(user):
    agreeing(user, "I prefer South Asian food.")
    assert stored_profile(user)["cuisines"] == ["indian"]


def test_several_days_weights_are_each_logged_on_their_day(user):
    agreeing(user, "weights this week: Mon 78.3, Tue 78.0, today 77.6")
    logged = [(entry["date"][-2:], entry["weightKg"]) for entry in entries(user)]
    assert logged == [("28", 78.3), ("29", 78), ("30", 77.6)]


def test_sets_that_lead_a_list_are_for_each_exercise(user):
    agreeing(user, "I did two sets of ten of the quad squeeze, the chest press and the row.")
    assert [len(done) for _, done in sets(user)] == [2, 2, 2]


@pytest.mark.parametrize(
    ("message", "done"),
    [
        ("seated db press 30s 2x10 @8", [(10, 30, 8)] * 2),
        (
            "deadlift 205x3 rpe 9, then 2 back-off sets of 5 at 180",
            [(3, 205, 9), (5, 180, None), (5, 180, None)],
        ),
    ],
)
def test_effort_is_told_from_load_and_stays_with_its_set(user, message, done):
    agreeing(user, message)
    assert [found for _, found in sets(user)] == [done]


def test_a_routines_days_may_be_lettered(user):
    agreeing(user, "My routine: Monday Upper A: bench press 4x5. Tuesday Lower A: squat 4x5")
    days = ok(user.get("/api/v1/training/routine"))["days"]
    assert [len(day["exercises"]) for day in days] == [1, 1]


def test_a_capped_protein_target_says_what_is_used(api):
    sign_up(api, proteinTarget=240)
    assert "capped" in agreeing(api, "set my protein to 240 g")["response"]


def test_the_weeks_box_takes_one_persons_absence_off_several_dinners(api):
    sign_up(api, household=[{"name": "Rick"}])
    plan = make_plan(api, THIS_WEEK, seed=1)
    text = "Rick is out of town Thursday through Saturday"
    after = by_id(ok(act(api, plan, "freeform", text=text))["plan"])
    away = [key for key, meal in after.items() if meal["guests"] == -1]
    assert away == ["2054-12-31-dinner", "2055-01-01-dinner", "2055-01-02-dinner"]


def test_the_seconds_of_a_hold_are_kept(user):
    agreeing(user, "did 3x10 pushups and a 45s plank")
    assert sets(user)[-1] == ("plank", [(45, None, None)])


def test_sets_with_no_load_are_shown_with_the_planned_one(user):
    week = ok(user.get("/api/v1/training/week"))["workouts"][-1]["exercises"]
    lift = next(one for one in week if one["loadKg"])
    assert "planned one" in say(user, f"did {lift['name']} 2x10")["response"]
    say(user, "yes")
    assert sets(user) == [(lift["id"], [(10, lift["loadKg"], None)] * 2)]


@pytest.mark.parametrize(
    ("message", "minutes"),
    [
        ("ran 12.4k in 1:08", 68),
        ("ran 21k in 1:52:10", 112),
        ("ran 5k in 28:40", 29),
        ("log 5k run 27:40", 28),
        ("played soccer for 1 hour and half", 90),
    ],
)
def test_a_runs_time_is_in_hours_where_minutes_cannot_be(api, message, minutes):
    sign_up(api)
    agreeing(api, message)
    assert entries(api)[0]["minutes"] == minutes


def test_days_keep_their_own_workout_times(api):
    sign_up(api)
    agreeing(api, "I want to work out Tuesday and Thursday at 5:30pm and Saturday at 9am")
    week = ok(api.get("/api/v1/training/week"))["workouts"]
    assert [one["time"] for one in week] == ["17:30", "17:30", "09:00"]


def test_a_medicine_that_was_replaced_comes_off(api):
    sign_up(api, medicines=["lisinopril"])
    agreeing(api, "My doctor switched me from lisinopril to losartan")
    assert stored_profile(api)["medicines"] == ["losartan"]


def test_dumbbells_weights_are_kept_with_them(api):
    sign_up(api, units="us")
    agreeing(api, "I only have 10 lb dumbbells")
    assert stored_profile(api)["loads"]["dumbbells"] == ["10 lb"]


@pytest.mark.parametrize("food", ["grapefruit", "an apple"])
def test_no_food_is_cleared_against_a_medicine(api, food):
    sign_up(api, medicines=["amlodipine"])
    assert "pharmacist" in say(api, f"Is {food} alright with my tablets?")["response"]


GYM = {"workoutDays": ["wednesday", "saturday"], "equipment": ["dumbbells", "machines", "bench"]}


def test_a_day_with_no_equipment_leaves_the_others_and_the_profile(api):
    def kit_by_day():
        week = ok(api.get("/api/v1/training/week"))["workouts"]
        return [any(one["equipment"] for one in day["exercises"]) for day in week]

    sign_up(api, **GYM)
    agreeing(api, "No dumbbells at this hotel, give me something I can do in my room")
    assert (kit_by_day(), stored_profile(api)["equipment"]) == ([False, True], GYM["equipment"])
    ok(api.post("/api/v1/training/kit", json={"dates": ["2054-12-30"], "equipment": None}))
    assert kit_by_day() == [True, True]


def lifts_logged(api):
    done = (one for entry in entries(api) for one in entry["exercises"] or ())
    return {one["id"]: one["sets"][-1]["loadKg"] for one in done}


def test_a_correction_goes_to_the_lift_that_it_names(api):
    sign_up(api, **GYM, injuries=["knee"])
    for message in (
        "leg press 3x10 at 70kg",
        "dumbbell curl 3x8 at 12kg",
        "sorry leg press was 80 not 70",
        "that wasn't a dumbbell curl, it was dumbbell shoulder press",
    ):
        agreeing(api, message)
    assert lifts_logged(api) == {"shallow_leg_press": 80, "dumbbell_shoulder_press": 12}


def test_the_word_to_names_no_exercise(api):
    sign_up(api)
    agreeing(api, "bench: just the bar for 10 to warm up then 40kg 8, 8, 7")
    assert lifts_logged(api) == {"barbell_bench_press": 40}


def test_a_measurement_beside_a_weigh_in_is_kept(api):
    sign_up(api, weightKg=92)
    agreeing(api, "14 stone 7 this morning, waist 39.5")
    assert sorted(entry["kind"] for entry in entries(api)) == ["measurement", "weight"]


def test_one_lift_is_taken_off_and_a_skipped_one_is_never_logged(api):
    sign_up(api)
    agreeing(api, "dumbbell curl 2x12 at 8kg, barbell row 2x10 at 30kg. Skipped the shoulder press")
    assert entries(api)[0]["name"] is None
    agreeing(api, "I did not do the dumbbell curl, take that off")
    assert lifts_logged(api) == {"barbell_row": 30}
