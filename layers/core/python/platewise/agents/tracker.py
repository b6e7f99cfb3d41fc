"""The tracker: turns what a person reports into log requests, and says what was logged."""

import datetime as dt
import re
from collections.abc import Collection, Sequence
from typing import Any

from platewise.agents.general.tools import NeedsPersonError
from platewise.data.exercises import packaged_exercises
from platewise.domain.errors import InvalidError
from platewise.domain.food.catalogue import Catalogue
from platewise.domain.people.profile import Profile
from platewise.domain.people.typed import KG_A_POUND
from platewise.domain.text import listed, normalise, spoken
from platewise.domain.tracking.entries import Entry, Performed
from platewise.domain.training.progression import LoggedSet
from platewise.language.food.eaten import Item
from platewise.language.food.names import dish_words
from platewise.language.food.portions import in_digits, read_portion
from platewise.language.text.normaliser import N, form
from platewise.language.values.dates import TIME_WORDS, read_when, slots_in
from platewise.language.values.lifts import (
    find_activity,
    find_exercise,
    read_lifts,
    read_sets,
)
from platewise.language.values.measures import read_drink, read_weight, stated_calories
from platewise.language.values.times import read_minutes

Fields = dict[str, Any]
_CORRECTING = re.compile(
    r"^.*\b(?:was|were|meant?|be|been|to|make (?:that|it)|more like|had|ate|drank|did)\b|"
    r"^(?:make|change|update) (?:the|my)\b|"
    r"\b(?:actually|sorry|oops|wait|no|whoops|correction|only|just|about|around|really)\b|,"
)
_AN_AMOUNT = re.compile(
    rf"(?:{N} ?)?(?:(?:small|large|big) ?)?(?:g|grams?|kg|oz|ounces?|lbs?|ml|l|litres?|(?:cup|"
    r"slice|bowl|plate|piece|scoop|handful|tbsp|tsp|\w+spoon|pint|mug|can|tin|pot)s?|glass(?:es)?)?"
)
_ONLY_SETS = re.compile(
    r"(?=.*(?:reps|sets|\d x \d))"
    r"(?:(?:i|just|did|log|of|at|with|x|sets?|reps|kg|lbs?|[\d.]+)(?: |$))+"
)
_KIND_WORDS = {
    "water": r"water|glass\w*|ml|litres?",
    "weight": r"weigh\w*|kg|lbs?|stone|scales?",
    "workout": r"workout|training|session|sets?|reps|run|walk|\d+ x \d+",
}


def food_fields(item: Item) -> Fields:
    """The request for an item that is known, and is not a planned meal."""
    if item.ml:
        return {"kind": "water", "ml": item.ml}
    named = {"kind": "food", "meal_slot": item.slot, "name": _name(item)}
    if item.portion:
        return named | {"food_id": item.portion.food.id, "grams": item.portion.grams}
    return named | {"kcal": item.kcal, **dict(item.macros)}


def _name(item: Item) -> str:
    return re.sub(r"^(?:an?|some|the|my) (?!few|couple)", "", item.name)[:200] or "food"


def assumption(item: Item) -> str:
    """What was taken for granted about an item, if anything."""
    portion = item.portion
    if portion is None:
        return item.note
    if portion.assumed:
        grams = f"{portion.eaten_grams:.0f} g{' cooked' * portion.cooked}"
        return f"I assumed {grams} for the {portion.food.name}."
    return f"I took the {portion.food.name} as cooked weight." if portion.cooked else ""


def workout_fields(text: str, planned: Collection[str], profile: Profile) -> tuple[Fields, str]:
    """The request for a workout, and a remark on what could not be kept."""
    activity = find_activity(text)
    try:
        lifts = read_lifts(text, planned, pounds=profile.units == "us")
    except ValueError:
        raise InvalidError("invalid_field", "Those reps or that load can't be right.") from None
    done = [lift for lift in lifts if lift.exercise_id and lift.sets]
    others = [lift.said for lift in lifts if not lift.exercise_id]
    if lifts and not done and not others:
        raise NeedsPersonError("How many sets and reps, and at what load? Such as 3x8 at 60.")
    if _ONLY_SETS.fullmatch(form(text)):
        raise NeedsPersonError("Which exercise was that?")
    timed = any("hold" in packaged_exercises()[str(lift.exercise_id)].traits for lift in done)
    distance = re.search(rf"\b{N} (?:k|km|miles?|laps|lengths)\b", form(text))
    name = " ".join(filter(None, (distance and distance[0], activity))) or ", ".join(others)
    fields = {
        "kind": "workout",
        "name": name[:200] or None,
        "minutes": None if timed else read_minutes(text),
        "exercises": [{"id": lift.exercise_id, "sets": lift.sets} for lift in done] or None,
    }
    unknown = "Part of that is not in my exercise list, so it won't shape your next workout."
    return fields, unknown * bool(others)


def entries_meant(text: str, entries: Sequence[Entry]) -> list[Entry]:
    """Those that a text names by food, exercise, meal or kind; none if it names none of them."""
    said, wanted = form(text), dish_words(form(text))
    exercise = find_exercise(text, [one.id for e in entries for one in e.exercises or ()])
    scores = [
        len(wanted & dish_words(f"{entry.name or ''} {spoken(entry.food_id or '')}") - {"g"})
        + any(one.id == exercise for one in entry.exercises or ())
        for entry in entries
    ]
    if any(scores):
        return [e for e, score in zip(entries, scores, strict=True) if score == max(scores)][-1:]
    if slots := slots_in(said):
        return [entry for entry in entries if entry.meal_slot in slots]
    kinds = [kind for kind, words in _KIND_WORDS.items() if re.search(rf"\b(?:{words})\b", said)]
    return [entry for entry in entries if entry.kind in kinds][-1:]


def correction(
    text: str, entry: Entry, profile: Profile, catalogue: Catalogue, today: dt.date
) -> Fields:
    """The changes that "actually that was 3 eggs" makes to an entry. Empty if not understood."""
    said = re.sub(r"\bnot \S+(?: [a-z]+)? ,|(?:, )?\b(?:not|instead of) .*", "", form(text))
    right = " ".join(_CORRECTING.sub("", TIME_WORDS.pattern.sub("", said)).split())
    if not right:
        when = read_when(said, today, past=True)
        moved = {"date": when.date and str(when.date)}
        moved |= {"meal_slot": when.slot} if entry.kind == "food" and not entry.meal_id else {}
        return {name: value for name, value in moved.items() if value}
    if entry.kind == "water":
        return {"ml": drink[0]} if (drink := read_drink(right, profile.units)) else {}
    if entry.kind == "weight":
        weight = read_weight(right, entry.weight_kg or profile.weight_kg)
        return {"weight_kg": weight[0]} if weight else {}
    if entry.kind == "workout":
        return _corrected_sets(text, right, entry, profile)
    return _corrected_food(in_digits(right), entry, catalogue)


def _corrected_food(right: str, entry: Entry, catalogue: Catalogue) -> Fields:
    bare = re.fullmatch(rf"({N})(?: (?:of )?(it|them|that)| portions?| servings?)?", right)
    if stated := stated_calories(right):
        return {"kcal": stated[0], "partial": None}
    if bare and entry.source == "kcal":
        figure = float(bare[1])
        return {"kcal": figure if figure > 10 else figure * (entry.kcal or 0), "partial": None}
    if bare and not entry.food_id:
        return {"portion_multiplier": float(bare[1]) * (entry.portion_multiplier or 1)}
    if bare and bare[2] and float(bare[1]) < 1:  # "half of it"
        name = f"part of {entry.name}"[:200]
        return {"grams": float(bare[1]) * (entry.grams or 0), "name": name}
    was = re.sub(rf"^(?:{N} )?", "", in_digits(entry.name or ""))
    food = re.sub(r"^(?:g|grams?|oz|ml|cups?|slices?|bowls?|glass(?:es)?)(?: of)? ", "", was)
    amount = [f"{right} of {food}"] if _AN_AMOUNT.fullmatch(right) else []
    for phrase in [f"{bare[1]} {was}"] if bare else [right, *amount]:
        if portion := read_portion(phrase, catalogue):
            return {"food_id": portion.food.id, "grams": portion.grams, "name": phrase}
    return {}


def _corrected_sets(text: str, right: str, entry: Entry, profile: Profile) -> Fields:
    if not entry.exercises or "min" in right:
        return {"minutes": minutes} if (minutes := read_minutes(right)) else {}
    named = find_exercise(text, [one.id for one in entry.exercises])
    old = next((one for one in entry.exercises if one.id == named), entry.exercises[-1])
    load, pounds = old.sets[-1].load_kg, profile.units == "us"
    alone = re.fullmatch(rf"(?:at |@ )?({N})(?: (kgs?|kilos|lbs?|pounds|reps|sets))?", right)
    figure, unit = (float(alone[1]), alone[2] or "") if alone else (0, "")
    try:
        if alone and unit in ("", "reps") and re.search(r"\b(?:last|final) set\b", form(text)):
            sets = (*old.sets[:-1], LoggedSet(reps=int(figure), load_kg=load))
        elif unit == "sets":
            sets = old.sets[-1:] * min(int(figure), 31)
        elif alone and (unit == "reps" or not (unit or (load and figure > 20))):
            sets = tuple(LoggedSet(reps=int(figure), load_kg=one.load_kg) for one in old.sets)
        elif alone:
            load = read_sets(f"1 x 1 at {figure:g} {unit}", pounds=pounds)[0].load_kg
            sets = tuple(one.but(load_kg=load) for one in old.sets)
        else:
            sets = tuple(s.but(load_kg=s.load_kg or load) for s in read_sets(right, pounds=pounds))
    except ValueError:
        return {}
    exercises = [one.but(sets=sets) if one is old else one for one in entry.exercises]
    return {"exercises": [one.model_dump() for one in exercises]} if sets else {}


def mass(kg: float, profile: Profile, *, pounds: bool = False) -> str:
    if pounds or profile.units == "us":
        return f"{round(kg / KG_A_POUND, 1):g} lb"
    return f"{round(kg, 1):g} kg"


def described(entry: Entry, profile: Profile) -> str:
    """An entry in a few words."""
    if entry.kind == "water":
        return f"{entry.ml or 0:,.0f} ml of water"
    if entry.kind == "weight":
        return "your note" if profile.hides_numbers else mass(entry.weight_kg or 0, profile)
    if entry.kind == "workout":
        done = [_performed(one, profile) for one in entry.exercises or ()]
        what = listed(filter(None, (entry.name, *done))) or "your workout"
        return f"{what} ({entry.minutes} min)" if entry.minutes else what
    name = entry.name or "food"
    if profile.hides_numbers or (entry.partial and not entry.kcal):
        return name
    kcal = f"{entry.kcal or 0:,.0f} kcal"
    return kcal if normalise(name) == "food" else f"{name} ({kcal})"


def _performed(done: Performed, profile: Profile) -> str:
    reps = [one.reps for one in done.sets]
    sets = f"{len(reps)} x {reps[0]}" if len(set(reps)) == 1 else ", ".join(map(str, reps))
    load = done.sets[-1].load_kg
    return f"{done.name} {sets}" + (f" at {mass(load, profile)}" if load else "")
