"""Stored things and refusals, as a reply words them."""

import datetime as dt
import re

from platewise.domain.errors import PlatewiseError
from platewise.domain.food.units import GRAMS_AN_OUNCE, Units, body_weight, drink, in_stones
from platewise.domain.meals.plan import Totals
from platewise.domain.people.profile import Profile
from platewise.domain.text import listed, normalise, spoken
from platewise.domain.tracking.entries import Entry, Performed
from platewise.domain.tracking.loggable import RECIPE, SAVED
from platewise.domain.tracking.measurements import reading_text
from platewise.domain.training.loads import load_text, unit_of
from platewise.domain.training.sessions import LoggedSet

NO_NUMBERS = "I keep figures out of it, and plan regular meals that keep you well fed."
OUT_OF_RANGE = "That figure is outside what I can store, so I've changed nothing."
_SET_TYPES = {"warmup": "warm-up", "drop": "drop set", "failure": "to failure"}


def capital(text: str) -> str:
    return text[:1].upper() + text[1:]


def counted(count: float, noun: str) -> str:
    return f"{count:g} {noun}" if count == 1 else f"{count:g} {noun}s"


def figures(totals: Totals, profile: Profile) -> str:
    """To go after a meal's name."""
    shown = f" ({totals.kcal:,.0f} kcal, {totals.protein:.0f} g protein)"
    return "" if profile.hides_numbers else shown


def described(entry: Entry, profile: Profile) -> str:
    """An entry in a few words."""
    if entry.kind == "water":
        return f"{drink(entry.ml or 0, profile.units)} of water"
    if entry.kind == "weight":
        shown = body_weight(entry.weight_kg or 0, profile.units)
        shown += f" ({in_stones(entry.weight_kg or 0)})" * (profile.region == "uk")
        return "your note" if profile.hides_numbers else shown
    if entry.kind == "workout":
        done = [sets_text(one, profile) for one in entry.exercises or ()]
        what = listed(filter(None, (entry.name, *done))) or "your workout"
        return f"{what} ({entry.minutes} min)" if entry.minutes else what
    if entry.measure and entry.value is not None:
        return reading_text(entry.measure, entry.value, entry.unit or "")
    name = entry.name or "food"
    if profile.hides_numbers or (entry.partial and not entry.kcal):
        return name
    kcal = f"{entry.kcal or 0:,.0f} kcal"
    if entry.grams and not (
        entry.saved_meal_id or (entry.food_id or "").startswith((RECIPE, SAVED))
    ):
        kcal = f"{eaten_weight(entry.grams, profile.units)}, {kcal}"
    elif not entry.nutrients and None not in (entry.protein, entry.carbs, entry.fat):
        kcal += f", {entry.protein:g} g protein, {entry.carbs:g} g carbs, {entry.fat:g} g fat"
    return kcal if normalise(name) == "food" else f"{name} ({kcal})"


def eaten_weight(grams: float, units: Units) -> str:
    return f"{round(grams / GRAMS_AN_OUNCE, 1):g} oz" if units == "us" else f"{grams:,.0f} g"


def sets_text(done: Performed, profile: Profile) -> str:
    def at(kg: float | None) -> str:
        return f" at {load_text(kg, unit_of(profile.units))}" if kg else ""

    def remark(one: LoggedSet) -> str:
        said = filter(None, (_SET_TYPES.get(one.type or ""), one.rpe and f"RPE {one.rpe:g}"))
        return f" ({text})" if (text := ", ".join(map(str, said))) else ""

    if len({(one.load_kg, remark(one)) for one in done.sets}) > 1:
        return f"{done.name} " + ", ".join(
            f"{one.reps}{at(one.load_kg)}{remark(one)}" for one in done.sets
        )
    reps = [one.reps for one in done.sets]
    sets = f"{len(reps)} x {reps[0]}" if len(set(reps)) == 1 else ", ".join(map(str, reps))
    return f"{done.name} {sets}{at(done.sets[-1].load_kg)}{remark(done.sets[-1])}"


def for_a_person(text: str) -> str:
    """A service's words for a program, without their field names, routes and ISO dates."""
    text = re.sub(r"[^.]*(?:/api/v1|: true\b)[^.]*\.", "", text).replace("`", "")
    text = text.replace("in mealSlots", "in Settings")
    text = re.sub(r"\b[a-z]+(?:[A-Z][a-z]+)+\b|\b[a-z]+(?:_[a-z]+)+\b", _as_words, text)
    return re.sub(r"\b20\d\d-[01]\d-[0-3]\d\b", _as_a_day, text).strip()


def _as_words(found: re.Match[str]) -> str:
    words = spoken(re.sub(r"(?=[A-Z])", " ", found[0])).lower()
    return re.sub(r" (?:kg|cm|ml|id)$", "", words)


def _as_a_day(found: re.Match[str]) -> str:
    try:
        return f"{dt.date.fromisoformat(found[0]):%A %-d %B}"
    except ValueError:
        return found[0]


def refusal(error: PlatewiseError) -> str:
    if re.match(r"[\w.]+: must\b", error.detail):  # pydantic's, in its units
        return OUT_OF_RANGE
    return capital(for_a_person(re.sub(r"^[a-z][\w.]*: ", "", error.detail)))


def on_a_12_hour_clock(text: str) -> str:
    def shown(time: re.Match[str]) -> str:
        return f"{int(time[1]) % 12 or 12}:{time[2]} {'am' if int(time[1]) < 12 else 'pm'}"

    return re.sub(r"(?<![\d:])([01]\d|2[0-3]):([0-5]\d)\b(?!:\d| ?[ap]m)", shown, text)
