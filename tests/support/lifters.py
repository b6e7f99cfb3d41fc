"""Simulated lifters who follow their programme, and sometimes fail or miss a week."""

import datetime as dt
import random
from collections import defaultdict

from platewise.data.exercises import packaged_exercises
from platewise.domain.people.typed import KG_A_POUND
from platewise.domain.people.weights_owned import load_kg
from platewise.domain.training.programme import Trainee, prescribed, programme
from platewise.domain.training.sessions import Lift, LoggedSet, Session
from platewise.domain.training.split import usual_layout
from tests.support.people import profile

LEVELS = ("beginner", "intermediate", "advanced")
KITS = {
    "dumbbells": ["dumbbells", "bench"],
    "barbell": ["barbell", "bench", "pull_up_bar"],
    "gym": ["dumbbells", "barbell", "bench", "machines", "kettlebell", "pull_up_bar"],
}
FIRST_MONDAY = dt.date(2027, 1, 4)
_DAYS = ("mon, thu", "mon, wed, fri", "mon, tue, thu, fri", "mon, tue, wed, fri, sat")
_RACKS = {
    "us": (
        "5, 10, 15, 25, 40 lb",
        "10, 20, 30, 40, 50, 60 lb",
        "5, 7.5, 10, 12.5, 15, 17.5, 20 lb",
    ),
    "metric": (
        "2, 4, 8, 12, 20 kg",
        "5, 7.5, 10, 12.5, 15, 20, 25 kg",
        "4, 6, 8, 10, 12, 14, 16 kg",
    ),
}
_STEPS = {"us": ("5 lb", "10 lb", "2.5 lb"), "metric": ("2.5 kg", "5 kg", "1 kg")}


def lifter(level, kit, seed):
    chance = random.Random(f"{level} {kit} {seed}")
    units = chance.choice(("us", "metric"))
    loads = {"dumbbells": chance.choice(_RACKS[units]), "barbellStep": chance.choice(_STEPS[units])}
    return profile(
        fitnessLevel=level,
        equipment=KITS[kit],
        units=units,
        loads=loads,
        sex=chance.choice(("male", "female")),
        goal=chance.choice(("lose", "maintain", "gain")),
        workoutDays=chance.choice(_DAYS),
        workoutMinutes=chance.choice((45, 60, 75)),
    )


def _can_be_made(lift, person):
    """Worked out here from what the person said, and not by the product's ladders."""
    kg, size = lift.load_kg, KG_A_POUND if person.units == "us" else 1
    if "dumbbells" in lift.equipment:
        return any(abs(kg - load_kg(one)) < 0.002 for one in person.loads.dumbbells)
    steps = (
        (kg - lift.bar.bar_kg) / load_kg(person.loads.barbell_step) if lift.bar else 2 * kg / size
    )
    plates_add_up = not lift.bar or abs(lift.bar.bar_kg + 2 * sum(lift.plates_kg) - kg) < 0.05
    return steps > -0.01 and abs(steps - round(steps)) < 0.05 and plates_add_up


def _one_step(lift, person, kg):
    if "dumbbells" in lift.equipment:
        return (
            min(
                (one for one in map(load_kg, person.loads.dumbbells) if one > kg + 0.01), default=kg
            )
            - kg
        )
    usual = (10 if "kettlebell" in lift.equipment else 5) * KG_A_POUND
    usual = usual if person.units == "us" else 4 if "kettlebell" in lift.equipment else 2.5
    return load_kg(person.loads.barbell_step) if lift.bar else usual


def simulate(person, seed, weeks=24):
    """How many loads were set and how many rose, and each that breaks a rule."""
    chance, library = random.Random(seed), packaged_exercises()
    history, last, faults, loads, rises = defaultdict(list), {}, [], 0, 0
    lifts, away = {}, 0
    for start in (FIRST_MONDAY + dt.timedelta(weeks=n) for n in range(weeks)):
        away = max(0, away - 1) or chance.choices((0, 1, 3), (20, 2, 1))[0]
        layout = {} if away else usual_layout(person, start)
        trainee = Trainee(person, library, lifts, {})
        for workout in programme(trainee, start, layout).workouts:
            date = workout.date
            for one in workout.exercises:
                # As on the day, with the week's earlier workouts logged.
                lift = prescribed(trainee, library[one.id], date, one.sets, light=workout.deload)
                kg, before = lift.load_kg, last.get(lift.id)
                reps = max(2, lift.reps + chance.choices((-4, 0, 2), (1, 5, 4))[0])
                sets = [LoggedSet(reps=reps, load_kg=kg)] * lift.sets
                if kg:
                    loads, last[lift.id] = loads + 1, kg
                    rises += bool(before and kg > before)
                    most = before and max(0.1 * before, _one_step(lift, person, before)) + 0.01
                    if not _can_be_made(lift, person) or (before and kg - before > most):
                        faults.append((date, lift.id, before, kg))
                    if chance.random() < 0.1:
                        sets = [LoggedSet(reps=10, load_kg=kg / 2, type="warmup"), *sets]
                        sets.append(LoggedSet(reps=chance.choice((0, 1)), load_kg=1.5 * kg))
                history[lift.id].append(Session(entry_id=str(date), date=date, sets=sets))
                lifts[lift.id] = Lift.of(history[lift.id][-13:])
    return loads, rises, faults
