import pytest

from tests.support.chatting import agreeing, entries, everything, say, stored_profile
from tests.support.people import ok

ROUTINE = "/api/v1/training/routine"
LIFTS = [
    {"name": "bench", "sets": 4, "repRange": [3, 5]},
    {"name": "Sled hop", "repRange": "10-12"},
]


def workouts(api, at=None):
    return ok(api.get("/api/v1/training/week", params={"at": at} if at else {}))["workouts"]


def routine(api):
    days = ok(api.get(ROUTINE))["days"]
    return {
        d["weekday"]: [(e["id"], e["sets"], e["repRange"]) for e in d["exercises"]] for d in days
    }


def test_a_routine_progresses_sets_the_training_days_and_can_be_dropped(lifter):
    programme = workouts(lifter)
    ok(
        lifter.put(
            ROUTINE, json={"days": [{"weekday": "Tuesday", "name": "Heavy", "exercises": LIFTS}]}
        )
    )
    assert stored_profile(lifter)["workoutDays"] == ["tuesday"]
    for date in ("2054-12-22", "2054-12-29"):
        done = [
            {"id": "bench press", "sets": 4, "reps": 5, "loadKg": 61.235},
            {"id": "Sled hop", "reps": 10},
        ]
        ok(
            lifter.post("/api/v1/log", json={"kind": "workout", "date": date, "exercises": done}),
            201,
        )
    ((bench, own),) = (workout["exercises"] for workout in workouts(lifter, "2055-01-05"))
    assert (bench["reps"], bench["loadKg"], bench["platesKg"]) == (3, 63.503, [20.412, 1.134])
    assert (own["id"], own["reps"]) == ("own_sled_hop", 11)

    assert lifter.delete(ROUTINE).status_code == 204
    assert [(w["date"], w["name"]) for w in workouts(lifter)] == [
        (w["date"], w["name"]) for w in programme
    ]


def test_a_sport_holds_its_day_beside_the_programme(lifter):
    agreeing(lifter, "I play football every Saturday, put it in my week")
    assert [(w["focus"], w["name"]) for w in workouts(lifter)][2:] == [
        ("full_body", "Full body"),
        ("sport", "Football"),
    ]
    ok(lifter.post("/api/v1/training/move", json={"date": "2055-01-02", "to": "2055-01-03"}))
    assert workouts(lifter)[-1]["date"] == "2055-01-03"


@pytest.mark.parametrize(
    ("day", "cause"),
    [
        ({"weekday": "monday"}, "needs exercises"),
        ({"weekday": "monday", "exercises": [{"id": "nonsense"}]}, "nonsense"),
        (
            {"weekday": "monday", "exercises": [{"name": "bench", "repRange": [8, 5]}]},
            "lower figure",
        ),
        ({"weekday": "monday", "exercises": [{"name": "bench"}, {"name": "bench press"}]}, "twice"),
    ],
)
def test_a_bad_routine_is_refused_with_its_cause(lifter, day, cause):
    assert cause in ok(lifter.put(ROUTINE, json={"days": [day]}), 422)["detail"]
    assert routine(lifter) == {}


def test_a_routine_is_typed_changed_and_undone_in_chat(lifter):
    before = everything(lifter)
    agreeing(lifter, "My routine: Monday push: bench 4x6-8, ohp 3x8. Thursday: squat 5x5")
    assert routine(lifter) == {
        "monday": [("barbell_bench_press", 4, [6, 8]), ("barbell_overhead_press", 3, [8, 8])],
        "thursday": [("barbell_back_squat", 5, [5, 5])],
    }
    agreeing(lifter, "add hammer curls 2x12 to Thursday")
    assert routine(lifter)["thursday"][-1] == ("hammer_curl", 2, [12, 12])
    for _ in range(2):
        say(lifter, "undo")
    assert everything(lifter) == before


def test_the_coach_knows_last_time_and_the_plates(lifter):
    agreeing(lifter, "on Monday I benched 3x6 at 135")
    assert "3 x 6 at 135 lb" in say(lifter, "what did I bench last time?")["response"]
    assert "45 and 25 lb on each side" in say(lifter, "what plates for 185?")["response"]


@pytest.mark.parametrize(
    ("message", "field", "value"),
    [
        (
            "my dumbbells are 10, 15 and 25 lb",
            "loads",
            {"dumbbells": ["10 lb", "15 lb", "25 lb"], "barbellStep": None},
        ),
        ("my smallest plates are 5s", "loads", {"dumbbells": [], "barbellStep": "10 lb"}),
        ("switch me to push pull legs", "programme", "push_pull_legs"),
        ("no programme, I just want to log my lifts", "programme", "none"),
    ],
)
def test_weights_and_the_split_are_set_in_words(lifter, message, field, value):
    agreeing(lifter, message)
    assert stored_profile(lifter)[field] == value


def test_a_typed_load_is_used_and_logs_no_set(lifter):
    agreeing(lifter, "Here's my routine. Thursday: bench 5x5 245, lateral raises 3x15 25")
    agreeing(lifter, "my squat working weight is 335 for 5")
    loads = {
        e["id"]: (e["reps"], e["loadKg"]) for w in workouts(lifter)[2:] for e in w["exercises"]
    }
    assert loads["dumbbell_lateral_raise"] == (15, 11.34)
    assert (loads["barbell_bench_press"][1], loads["barbell_back_squat"]) == (111.13, (5, 151.953))
    assert entries(lifter) == []


def test_a_run_is_logged_by_its_distance(lifter):
    agreeing(lifter, "ran 3 miles in 28 minutes")
    assert [(one["distanceKm"], one["minutes"]) for one in entries(lifter)] == [(4.828, 28)]
