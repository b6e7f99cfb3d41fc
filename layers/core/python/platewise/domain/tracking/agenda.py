"""What happens when on a day: meals, cooking, a workout and water."""

import datetime as dt
from typing import Literal
from zoneinfo import ZoneInfo

from platewise.domain.food.units import drink
from platewise.domain.meals.plan import Meal, Plan
from platewise.domain.meals.prep import to_thaw
from platewise.domain.model import Model
from platewise.domain.people.profile import Profile
from platewise.domain.people.targets import water_target_ml
from platewise.domain.text import spoken
from platewise.domain.training.loads import load_text, unit_of
from platewise.domain.training.programme import Prescribed, Workout

_MOST_ML_AN_HOUR = 1_000


class Event(Model):
    id: str  # from its date and place, so that a swap or a new time keeps it
    kind: Literal["meal", "cooking", "workout", "water"]
    title: str
    detail: str = ""
    start: dt.datetime
    minutes: int


def moment(profile: Profile, date: dt.date, clock_time: str) -> dt.datetime:
    """A time on the person's day, which for a night worker runs past midnight."""
    date += dt.timedelta(days=clock_time < profile.day_starts_at)
    zone = ZoneInfo(profile.time_zone)
    return shifted(dt.datetime.combine(date, dt.time.fromisoformat(clock_time), zone), 0)


def shifted(start: dt.datetime, minutes: int) -> dt.datetime:
    """By real minutes. Going through UTC also moves a time that the clocks skip."""
    return (start.astimezone(dt.UTC) + dt.timedelta(minutes=minutes)).astimezone(start.tzinfo)


def water_for(profile: Profile, workout: Workout | None) -> int | None:
    return water_target_ml(profile, workout.minutes / 60 if workout else 0)


def meals_on(plan: Plan | None, date: dt.date) -> tuple[Meal, ...]:
    return next((day.meals for day in plan.days if day.date == date), ()) if plan else ()


def agenda(
    profile: Profile, date: dt.date, plan: Plan | None, workout: Workout | None
) -> tuple[Event, ...]:
    events = _water(profile, date, water_for(profile, workout))
    if plan:
        for meal in meals_on(plan, date):
            events += _meal(profile, date, plan, meal)
        events += [
            Event(
                id=f"{one.meal_id}-thawing",
                kind="cooking",
                title=f"Move {one.name} from the freezer to the fridge",
                detail=f"For tomorrow's {spoken(one.meal_slot)}.",
                start=shifted(moment(profile, date, profile.time_of("dinner", date)), 30),
                minutes=5,
            )
            for one in to_thaw(plan, date)
        ]
    if workout:
        lines = [
            *[f"Warm-up: {workout.warm_up.name}, {workout.warm_up.minutes} min"]
            * bool(workout.exercises),
            *(_line(lift, unit_of(profile.units)) for lift in workout.exercises),
            *[f"{workout.cardio.name}, {workout.cardio.minutes} min"]
            * bool(workout.cardio.minutes),
        ]
        events.append(
            Event(
                id=f"{date}-workout",
                kind="workout",
                title=f"Workout: {workout.name}",
                detail="\n".join(lines),
                start=moment(profile, date, workout.time),
                minutes=workout.minutes,
            )
        )
    return tuple(sorted(events, key=lambda event: event.start.timestamp()))


def _line(lift: Prescribed, unit: str) -> str:
    line = f"{lift.name}: {lift.sets} × {lift.reps}{' s' if lift.unit == 'seconds' else ''}"
    return (
        line
        + " a side" * lift.per_side
        + (f" at {load_text(lift.load_kg, unit)}" if lift.load_kg else "")
    )


def _meal(profile: Profile, date: dt.date, plan: Plan, meal: Meal) -> list[Event]:
    start = moment(profile, date, profile.time_of(meal.meal_slot, date))
    detail = f"Your portion: {meal.portion_multiplier:g}" + ", from leftovers" * bool(
        meal.leftover_of
    )
    if not profile.hides_numbers:
        detail += f". {meal.totals.kcal:.0f} kcal, {meal.totals.protein:.0f} g of protein"
    eating = Event(
        id=meal.id,
        kind="meal",
        title=f"{spoken(meal.meal_slot).capitalize()}: {meal.name}",
        detail=f"{detail}.",
        start=start,
        minutes=10 if "snack" in meal.meal_slot else 30,
    )
    overnight = "overnight" in plan.recipes[meal.variant or meal.recipe_id].tags
    if meal.leftover_of or (meal.no_cook and meal.minutes <= 5 and not overnight):
        return [eating]
    cooking = Event(
        id=f"{meal.id}-cooking",
        kind="cooking",
        title=f"{'Prepare' if meal.no_cook else 'Cook'} {meal.name}" + " ahead" * overnight,
        detail=f"Servings to make: {plan.servings_cooked(meal):g}.",
        start=shifted(start, -11 * 60 if overnight else -meal.minutes),
        minutes=max(1, meal.minutes),
    )
    return [cooking, eating]


def _water(profile: Profile, date: dt.date, target: int | None) -> list[Event]:
    if target is None:
        return []
    starts = sorted(moment(profile, date, time) for time in profile.water_reminders)
    hour = dt.timedelta(hours=1)
    crowd = max((sum(a <= b < a + hour for b in starts) for a in starts), default=1)
    ml = 10 * int(min(target / max(1, len(starts)), 500, _MOST_ML_AN_HOUR / crowd) / 10)
    title = f"Drink {drink(ml, profile.units)}"
    return [
        Event(id=f"{date}-water-{i}", kind="water", title=title, start=at, minutes=5)
        for i, at in enumerate(starts, 1)
    ]
