import datetime as dt
from itertools import pairwise
from typing import get_args

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from platewise.data.exercises import packaged_exercises
from platewise.domain.people.profile import Equipment, FitnessLevel, Goal, Injury, Programme
from platewise.domain.people.schedule import WEEKDAYS
from platewise.domain.training.programme import Trainee, programme
from platewise.domain.training.progression import Lift, Session, next_dose
from platewise.domain.training.split import usual_layout
from tests.support.people import profile

EXERCISES = packaged_exercises()
MONDAY = dt.date(2027, 1, 4)
LEGS = {"squat", "lunge", "hinge", "glutes", "calves"}
PUSH = {"push", "press", "chest", "shoulders", "triceps"}
PULL = {"row", "pull", "biceps"}


def week(start=MONDAY, lifts=None, **fields):
    person = profile(**{"workoutDays": "mon, wed, fri"} | fields)
    return programme(
        Trainee(person, EXERCISES, lifts or {}, {}), start, usual_layout(person, start)
    )


def used(found):
    return [EXERCISES[e.id] for workout in found.workouts for e in workout.exercises]


def some(kind, **size):
    return st.lists(st.sampled_from(get_args(kind) or kind), unique=True, **size)


@settings(max_examples=200)
@given(
    st.fixed_dictionaries(
        {
            "equipment": some(Equipment),
            "injuries": some(Injury),
            "workoutDays": some(WEEKDAYS, min_size=1),
            "workoutMinutes": st.integers(15, 120),
            "fitnessLevel": st.sampled_from(get_args(FitnessLevel)),
            "goal": st.sampled_from(get_args(Goal)),
            "programme": st.sampled_from(get_args(Programme)[:-1]),
            "age": st.sampled_from([16, 38, 70]),
        }
    )
)
def test_any_programme_keeps_to_equipment_injuries_time_and_rest(fields):
    this, following = week(**fields), week(MONDAY + dt.timedelta(7), **fields)
    assert len(this.workouts) == min(6, len(fields["workoutDays"]))
    bouts = {bout.name for w in this.workouts for bout in (w.warm_up, w.cardio)}
    for exercise in (*used(this), *(e for e in EXERCISES.values() if e.name in bouts)):
        assert set(exercise.equipment) <= set(fields["equipment"])
        assert not set(exercise.joints) & set(fields["injuries"])
    for workout in this.workouts:
        assert len({e.id for e in workout.exercises}) == len(workout.exercises) >= 2
        assert workout.minutes <= fields["workoutMinutes"]
        assert workout.cardio.minutes > 0
    for one, other in pairwise((*this.workouts, *following.workouts)):
        if (other.date - one.date).days < 2:
            for part in (LEGS, PUSH, PULL):
                assert not all(part & {e.pattern for e in w.exercises} for w in (one, other))


@pytest.mark.parametrize("equipment", [[], ["dumbbells"], list(get_args(Equipment))])
def test_a_week_covers_the_main_patterns(equipment):
    assert {e.pattern for e in used(week(equipment=equipment))} >= {
        "squat", "hinge", "push", "row", "core"
    }  # fmt: skip


def test_a_pattern_that_injuries_rule_out_is_a_note():
    notes = {note.code: note.text for note in week(injuries=["shoulder", "knee"]).notes}
    assert "pushing" in notes["pattern_not_covered"]


@pytest.mark.parametrize(
    ("fields", "code", "barred"),
    [
        ({"health": ["pregnant"]}, "pregnancy", {"lying", "fall", "strain"}),
        ({"health": ["warfarin"]}, "anticoagulant", {"fall"}),
        ({"health": ["heart_disease"]}, "heart", {"strain"}),
        ({"age": 70}, "older_adult", {"fall"}),
        ({"age": 15}, "minor", {"strain"}),
    ],
)
def test_a_group_at_risk_gets_its_caution_and_no_risky_exercise(fields, code, barred):
    found = week(fitnessLevel="advanced", equipment=list(get_args(Equipment)), **fields)
    assert code in {note.code for note in found.notes}
    assert not barred & {trait for e in used(found) for trait in e.traits}


def session(date, reps, load=40):
    return Session(entry_id=str(date), date=date, sets=[{"reps": reps, "loadKg": load}] * 3)


@pytest.mark.parametrize(
    ("reps", "days_later", "expected"),
    [
        ((8, 9), 2, (10, 40)),
        ((11, 12), 2, (12, 40)),
        ((12, 12), 2, (8, 42.5)),
        ((9, 6), 2, (8, 40)),
        ((6, 6), 2, (8, 35)),
        ((12, 12), 20, (8, 35)),
    ],
)
def test_repetitions_rise_first_and_load_drops_after_failures_or_a_layoff(
    reps, days_later, expected
):
    history = [session(MONDAY + dt.timedelta(2 * i), n) for i, n in enumerate(reps)]
    day = history[-1].date + dt.timedelta(days_later)
    dose = next_dose(EXERCISES["leg_press"], profile(), history, day)
    assert (dose.reps, dose.load_kg) == expected


def test_steady_training_gets_a_light_week_every_six_which_costs_no_progress():
    done, light, loads = [], [], []
    for number in range(20):
        lifts = {"leg_press": Lift.of(done)} if done else {}
        found = week(
            MONDAY + dt.timedelta(7 * number), lifts, equipment="machines", workoutDays="mon"
        )
        lift = found.workouts[0].exercises[0]
        done.append(session(found.workouts[0].date, lift.reps, lift.load_kg))
        light.append(number) if found.deload else loads.append(lift.load_kg)
    assert {later - earlier for earlier, later in pairwise(light)} == {6}
    assert loads == sorted(loads)
    assert loads[-1] > loads[0]
