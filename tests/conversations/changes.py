"""The difference between two snapshots, as small changes that a label can account for."""

import datetime as dt
from dataclasses import dataclass, field
from typing import Any

LIST_SETTINGS = (
    "allergens", "avoidIngredients", "health", "medicines", "supplements", "equipment",
    "injuries", "favourites", "waterReminders",
)  # fmt: skip


@dataclass(frozen=True)
class Change:
    area: str  # setting, list, week, meal, log, pantry, tick or training
    kind: str
    key: Any
    before: Any = field(default=None, compare=False)
    after: Any = field(default=None, compare=False)

    @property
    def place(self):
        return self.area, self.key

    def __str__(self):
        key = "" if self.area == "log" else f" {self.key}"
        values = (self.before, self.after)
        shown = " -> ".join(_shown(self.area, value) for value in values)
        return f"{self.area} {self.kind}{key}" + (f": {shown}" if values != (None, None) else "")


def _shown(area, value):
    if value and area == "meal":
        return f"{value['name']} x{value['portionMultiplier']}"
    if value and area == "log":
        names = ("kind", "date", "name", "mealId", "kcal", "ml", "weightKg", "minutes")
        parts = [value.get(name) for name in names] + [sets_of(value) or None]
        return " ".join(str(part) for part in parts if part is not None)
    return str(value)


def sets_of(entry):
    lifts = entry.get("exercises") or ()
    return [(one["reps"], one.get("loadKg")) for lift in lifts for one in lift["sets"]]


def week_of(date):
    day = dt.date.fromisoformat(date[:10])
    return str(day - dt.timedelta(day.weekday()))


def changes_between(before, after, edits=()):
    """`edits` are the runs' own `changes`: the only trace of an edit to a week just planned."""
    return [
        *_profile(before.profile, after.profile),
        *_plans(before, after, edits),
        *_log(before.log, after.log),
        *(Change("pantry", "set", *found) for found in _differing(before.pantry, after.pantry)),
        *(
            Change("tick", "tick" if new else "untick", key)
            for key, old, new in _differing(before.ticks, after.ticks)
            if None not in (old, new)  # items come and go with the meals
        ),
        *(
            Change("training", "added" if old is None else "removed" if new is None else "lifts", d)
            for d, old, new in _differing(before.workouts, after.workouts)
        ),
    ]


def _differing(before, after):
    pairs = ((key, before.get(key), after.get(key)) for key in before | after)
    return [(key, old, new) for key, old, new in pairs if old != new]


def _profile(before, after):
    for name, old, new in _differing(before, after):
        if name in LIST_SETTINGS:
            yield from (Change("list", "adds", (name, one)) for one in new if one not in old)
            yield from (Change("list", "removes", (name, one)) for one in old if one not in new)
        elif not isinstance(new, list) or sorted(map(str, new)) != sorted(map(str, old)):
            yield Change("setting", "set", name, old, new)


def _plans(before, after, edits):
    old_meals = dict(before.meals)
    for week in after.plans.keys() - before.plans.keys():
        yield Change("week", "planned", week)
        fresh = {key: meal for key, meal in after.meals.items() if key not in before.meals}
        first = {e["mealId"]: e["before"] for e in reversed(edits) if e["mealId"] >= week}
        old_meals |= fresh | first
    for week in before.plans.keys() - after.plans.keys():
        yield Change("week", "removed", week)
    for key, old, new in _differing(old_meals, after.meals):
        if kind := _meal_change(old, new):
            yield Change("meal", kind, key, old, new)


def _meal_change(old, new):
    if new is None:
        return "skip"
    if old is None or (old["recipeId"], old["variant"]) != (new["recipeId"], new["variant"]):
        return "swap"
    if old["locked"] != new["locked"]:
        return "lock" if new["locked"] else "unlock"
    return "portion" if old["portionMultiplier"] != new["portionMultiplier"] else None


def _log(before, after):
    def content(entry):
        return entry and {k: v for k, v in entry.items() if k not in ("id", "loggedAt")}

    found = [one for one in _differing(before, after) if content(one[1]) != content(one[2])]
    # An entry that is deleted and put back has a new id, and is no change.
    gone = [content(old) for _, old, new in found if new is None]
    come = [content(new) for _, old, new in found if old is None]
    for key, old, new in found:
        if old and new:
            yield Change("log", "edited", key, old, new)
        elif content(old or new) not in (come if old else gone):
            yield Change("log", "removed" if old else "added", key, old, new)
