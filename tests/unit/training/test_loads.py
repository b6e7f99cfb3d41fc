import datetime as dt
from itertools import product

import pytest

from platewise.data.exercises import packaged_exercises
from platewise.domain.people.weights_owned import Loads, load_kg
from platewise.domain.training.exercises import exercise_called
from platewise.domain.training.loads import load_text
from platewise.domain.training.programme import Trainee, programme
from platewise.domain.training.progression import next_dose
from platewise.domain.training.sessions import Session
from platewise.domain.training.split import usual_layout
from platewise.domain.training.volume import WEEKLY_SETS
from tests.support.lifters import FIRST_MONDAY, KITS, LEVELS, lifter, simulate
from tests.support.people import profile

LIBRARY = packaged_exercises()
DAY = dt.date(2027, 1, 22)


def dose(key, *sessions, **fields):
    history = [
        Session(entry_id=str(n), date=DAY - dt.timedelta(len(sessions) - n), sets=sets)
        for n, sets in enumerate(sessions)
    ]
    found = next_dose(LIBRARY[key], profile(fitnessLevel="intermediate", **fields), history, DAY)
    return found.reps, found.load_kg


def sets(count, reps, load, **more):
    return [{"reps": reps, "loadKg": load, **more}] * count


def week(**fields):
    person = profile(equipment=KITS["gym"], **fields)
    return programme(
        Trainee(person, LIBRARY, {}, {}), FIRST_MONDAY, usual_layout(person, FIRST_MONDAY)
    )


@pytest.mark.parametrize(("level", "kit"), list(product(LEVELS, KITS)))
def test_every_load_can_be_made_and_no_rise_is_too_large(level, kit):
    _, rises, faults = simulate(lifter(level, kit, 0), seed=0, weeks=14)
    assert (faults, rises > 0) == ([], True)


@pytest.mark.parametrize(
    "extra",
    [
        sets(1, 0, 100),
        sets(1, 1, 100),
        sets(1, 3, 100, type="failure"),
        sets(4, 10, 30),
        sets(4, 5, 50, type="warmup"),
    ],
)
def test_only_working_sets_set_the_next_load(extra):
    assert dose("barbell_bench_press", sets(3, 6, 60) + extra) == (7, 60)


def test_a_large_step_waits_for_more_repetitions():
    rack = {"units": "us", "loads": {"dumbbells": "10, 20 lb"}}
    assert dose("dumbbell_curl", *[sets(3, 12, "10 lb")] * 2, **rack) == (13, load_kg("10 lb"))
    assert dose("dumbbell_curl", *[sets(3, 20, "10 lb")] * 2, **rack) == (8, load_kg("20 lb"))
    assert dose("dumbbell_curl", *[sets(3, 20, "20 lb")] * 2, **rack) == (20, load_kg("20 lb"))


def test_less_help_is_the_next_step_of_an_assisted_lift():
    assert dose("assisted_pull_up_machine", *[sets(3, 15, 30)] * 2)[1] == 27.5


@pytest.mark.parametrize("typed", ["135 lb", "2.5 lb", "46.25 lb", "61.25 kg", "13.2 lb"])
def test_a_load_reads_back_as_it_was_typed(typed):
    assert load_text(load_kg(typed), typed[-2:]) == typed


def test_weights_are_read_as_people_list_them():
    assert Loads(dumbbells="20, 5,10 lbs").dumbbells == ("5 lb", "10 lb", "20 lb")
    with pytest.raises(ValueError, match="not a weight"):
        Loads(dumbbells=["heavy"])


@pytest.mark.parametrize(
    ("level", "days", "focuses"),
    [
        (1, "mon, wed, fri", {"full_body"}),
        (2, "mon, tue, thu, fri", {"upper", "lower"}),
        (3, "mon, tue, wed, thu, fri, sat", {"push", "pull", "legs"}),
    ],
)
def test_each_muscle_gets_its_weekly_sets(level, days, focuses):
    found, (low, high) = (
        week(fitnessLevel=LEVELS[level - 1], workoutDays=days, workoutMinutes=75),
        WEEKLY_SETS[level],
    )
    assert {workout.focus for workout in found.workouts} == focuses
    assert {muscle: n for muscle, n in found.weekly_sets.items() if not low <= n <= high} == {}


def test_a_sore_shoulder_leaves_an_advanced_lifter_real_work():
    found = week(
        fitnessLevel="advanced",
        injuries=["shoulder"],
        workoutDays="mon, tue, thu, fri",
        workoutMinutes=60,
    )
    for workout in found.workouts:
        assert sum(lift.sets for lift in workout.exercises if lift.load_kg) >= 12
        assert all(LIBRARY[lift.id].level for lift in workout.exercises)
        assert workout.cardio.minutes <= 10


def test_a_split_that_the_days_cannot_hold_is_named():
    found = week(programme="push_pull_legs", workoutDays="mon, thu")
    assert "split_changed" in {note.code for note in found.notes}


def test_each_name_finds_its_own_exercise():
    assert len(LIBRARY) >= 250
    wrong = [e.id for e in LIBRARY.values() if exercise_called(LIBRARY, e.name) is not e]
    assert wrong == []
    assert exercise_called(LIBRARY, "Romanian Deadlift (Barbell)").id == "barbell_romanian_deadlift"
