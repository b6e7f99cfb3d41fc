"""Tools for workouts and the day's schedule."""

import datetime as dt
import re

from platewise.agents.general.tools import NeedsPersonError, Result
from platewise.agents.tracker import mass
from platewise.data.exercises import packaged_exercises
from platewise.domain.coaching import Call, Focus, Offer
from platewise.domain.people.schedule import week_start
from platewise.domain.runs import ACCEPT, Option
from platewise.domain.text import listed, spoken
from platewise.domain.tracking.agenda import agenda
from platewise.domain.training.exercises import objection
from platewise.domain.training.programme import Prescribed, Workout
from platewise.language.values.lifts import find_exercise
from platewise.services.general.desk import WEEK, Desk, capital
from platewise.services.training import workouts as training

_NO_DAYS = "You have no workout days yet. Tell me some, such as “I train Monday and Thursday”."


def workouts(desk: Desk, first: dt.date, days: int = 1) -> dict[dt.date, Workout]:
    last = first + dt.timedelta(days - 1)
    return training.workouts_between(desk.ctx, desk.user_id, desk.profile, first, last)


def _prescription(desk: Desk, lift: Prescribed) -> str:
    reps = f"{lift.sets} x {lift.reps}{' seconds' * (lift.unit == 'seconds')}"
    load = f" at {mass(lift.load_kg, desk.profile)}" if lift.load_kg else ""
    return f"{reps}{' a side' * lift.per_side}{load}{' a hand' * bool(load and lift.load_per_hand)}"


def get_workout(desk: Desk) -> Result:
    if not desk.profile.workout_days:
        return Result(_NO_DAYS)
    when = desk.when
    if not when.date and (
        when.span or re.search(r"workouts|plan|schedule|programme|days", desk.said)
    ):
        start = week_start(desk.today, desk.profile.week_starts_on) + WEEK * (
            when.span == "next_week"
        )
        lines = [
            f"- {w.date:%A} at {w.time}, {w.name}: {', '.join(e.name for e in w.exercises)}"
            for w in workouts(desk, start, 7).values()
        ]
        return Result("\n".join([f"Your workouts from {start:%A %-d %B}:", *lines]), Focus(), ())
    date = when.date or desk.today
    workout = next(iter(workouts(desk, date, 8).values()), None)
    if workout is None:
        return Result(f"{capital(desk.day(date))} is a rest day.", Focus(date=date), ())
    rest = f"{capital(desk.day(date))} is a rest day. Next: " * (workout.date != date)
    lines = [
        f"{rest}{workout.name} {desk.on(workout.date)} at {workout.time}, {workout.minutes} min.",
        f"Warm up: {workout.warm_up.name}, {workout.warm_up.minutes} min.",
        *(f"{n}. {e.name}: {_prescription(desk, e)}" for n, e in enumerate(workout.exercises, 1)),
        f"Then: {workout.cardio.name}, {workout.cardio.minutes} min.",
    ]
    focus = Focus(date=workout.date)
    offers = (
        Offer(label=e.name, call=Call(tool="explain_exercise", about=focus.but(exercise_id=e.id)))
        for e in workout.exercises
    )
    return Result("\n".join(lines), focus, tuple(offers))


def _coming(desk: Desk, first: dt.date | None = None) -> dict[str, tuple[dt.date, Prescribed]]:
    """Each exercise of the next seven days, at its first turn."""
    week = reversed(workouts(desk, max(first or desk.today, desk.today), 7).values())
    return {lift.id: (workout.date, lift) for workout in week for lift in workout.exercises}


def explain_exercise(desk: Desk) -> Result:
    coming = _coming(desk, desk.focus.date)
    key = find_exercise(desk.text, coming, loaded=False) or desk.focus.exercise_id
    if key is None:
        raise NeedsPersonError("Which exercise do you mean?")
    exercise = packaged_exercises()[key]
    lines = [f"{exercise.name}: {exercise.cue.rstrip('.')}."]
    if key in coming:
        date, lift = coming[key]
        lines.append(f"{capital(desk.on(date))} it is {_prescription(desk, lift)}, resting "
                     f"{lift.rest_seconds} seconds. {lift.reason}")  # fmt: skip
    elif why := objection(exercise, desk.profile):
        lines.append(f"It isn't in your workouts, since it {why}.")
    return Result(" ".join(lines), Focus(exercise_id=key))


def swap_exercise(desk: Desk) -> Result:
    if not desk.profile.workout_days:
        return Result(_NO_DAYS, wrote=False)
    coming = _coming(desk)
    old, *new = re.split(r" (?:for|with|to|instead of) (?=\S)", desk.said, maxsplit=1)
    if new and ("instead of" in desk.said or "alternative" in old):
        old, new = new[0], [old]
    key = find_exercise(old, coming) or find_exercise(" ".join(desk.step.answers), coming)
    key = key or desk.focus.exercise_id
    if key and key not in coming:  # they may mean what stands in for it
        pattern = packaged_exercises()[key].pattern
        named = packaged_exercises()[key].name
        key = next((k for k, (_, lift) in coming.items() if lift.pattern == pattern), None)
        if key and ACCEPT not in desk.step.answers:
            question = f"{named} isn't in your workouts. Shall I swap {coming[key][1].name}?"
            raise NeedsPersonError(question, Option(id=ACCEPT, label="Yes, swap it"))
    if key is None:
        names = listed((lift.name for _, lift in coming.values()), "or")
        raise NeedsPersonError(f"Which of your exercises do you mean: {names}?")
    date, before = coming[key]
    usable = [k for k, e in packaged_exercises().items() if not objection(e, desk.profile)]
    wanted = find_exercise(new[0], usable) if new else None
    swap = training.Swap(exercise_id=key, replacement_id=wanted, date=date)
    week = training.swap_exercise(desk.ctx, desk.user_id, swap)
    lifts = [e for w in week.workouts if w.date == date for e in w.exercises]
    after = next((e for e in lifts if e.pattern == before.pattern and e.id != key), None)
    if after is None:
        return Result(f"{before.name} is out of your workouts.")
    text = f"{after.name} replaces {before.name} from now on: {_prescription(desk, after)}."
    return Result(f"{text} {after.cue}", Focus(date=date, exercise_id=after.id), ())


def move_workout(desk: Desk) -> Result:
    if not desk.profile.workout_days:
        return Result(_NO_DAYS, wrote=False)
    dates, coming = list(desk.when.dates), workouts(desk, desk.today, 7)
    if len(dates) > 1 and "instead of" in desk.said:
        dates.reverse()
    if len(dates) == 1 and dates[0] not in coming and not re.search(r"\S+day workout", desk.said):
        dates.insert(0, next((date for date in coming if date == desk.focus.date), min(coming)))
    source = dates[0] if dates else min(coming)
    if source not in coming:
        days = listed(f"{date:%A}" for date in coming)
        return Result(f"You have no workout {desk.on(source)}. Yours are on {days}.", wrote=False)
    if len(dates) < 2:
        raise NeedsPersonError(f"Which day shall I move {source:%A}'s workout to?")
    start, target = week_start(source, desk.profile.week_starts_on), dates[1]
    if target < start and desk.when.by_weekday:
        target += WEEK
    move = training.Move(date=source, to=target)
    week = training.move_workout(desk.ctx, desk.user_id, move)
    days = listed(f"{workout.date:%A}" for workout in week.workouts)
    text = f"{source:%A}'s workout is now {desk.on(target)}. That week you train on {days}."
    return Result(text, Focus(date=target), ())


def get_schedule(desk: Desk) -> Result:
    date, profile = desk.when.date or desk.today, desk.profile
    if "remind" in desk.said:
        times = listed(profile.water_reminders)
        return Result(
            f"Your water reminders are at {times}." if times else "You have no reminders."
        )
    if slot := desk.when.slot:
        text = f"{capital(spoken(slot))} is at {profile.time_of(slot)}."
        return Result(text, Focus(date=date, slot=slot), ())
    events = agenda(profile, date, desk.plan_on(date), workouts(desk, date).get(date))
    if not events:
        desk.needed_plan(date)
    lines = [f"- {event.start:%H:%M} {event.title}" for event in events] or ["Nothing is planned."]
    return Result("\n".join([f"{capital(desk.day(date))}:", *lines]), Focus(date=date), ())
