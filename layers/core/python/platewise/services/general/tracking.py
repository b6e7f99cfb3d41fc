"""The tracker's tools that write to the log."""

import datetime as dt
import re
from collections.abc import Sequence
from dataclasses import replace

from platewise.agents import tracker
from platewise.agents.general.tools import NeedsPersonError, Result
from platewise.agents.tracker import Fields, described
from platewise.domain.errors import ConflictError, InvalidError
from platewise.domain.meals.plan import Meal
from platewise.domain.text import listed, spoken
from platewise.domain.tracking.agenda import meals_on
from platewise.domain.tracking.entries import Entry, LogRequest
from platewise.domain.validation import validated
from platewise.language.food.eaten import Item, read_eaten
from platewise.language.food.names import dishes_named, foods_in
from platewise.language.requests import cues
from platewise.language.text.normaliser import PRONOUN, form
from platewise.language.text.short_replies import read_reply
from platewise.language.values.dates import read_when
from platewise.language.values.measures import read_calories, read_drink, read_weight
from platewise.services.general.desk import Desk
from platewise.services.general.meals import objections
from platewise.services.general.progress import water_standing, what_is_left
from platewise.services.general.training import workouts
from platewise.services.people.log_days import day_log, days_between
from platewise.services.tracking import log

_MOST_ITEMS = 20
_NOT_COUNTED = "I noted it without figures, so the day won't be counted as fully logged."


def _add(desk: Desk, number: int, fields: Fields, date: dt.date) -> log.Logged:
    if date > desk.today:
        raise InvalidError("invalid_field", f"I can't log for {desk.day(date)} until it comes.")
    given = {name: value for name, value in fields.items() if value is not None}
    request = validated(LogRequest, given | {"date": date})
    return log.add_entry(desk.ctx, desk.user_id, request, desk.key(number))


def _logged(
    desk: Desk, entries: Sequence[Entry], *remarks: str | None, verb: str = "Logged"
) -> Result:
    date, kinds = entries[-1].date, {entry.kind for entry in entries}
    what = listed(described(entry, desk.profile) for entry in entries)
    lines = [f"{verb} {what} for {desk.day(date)}.", *dict.fromkeys(remarks)]
    lines += [what_is_left(desk, date)] if "food" in kinds else []
    lines += [water_standing(desk, date)] if kinds == {"water"} else []
    ids = tuple(entry.id for entry in entries)
    return Result(" ".join(filter(None, lines)), offers=(), entry_ids=ids, quick_replies=("Undo",))


def log_food(desk: Desk) -> Result:
    text, date = desk.step.text, desk.log_date
    items = read_eaten(text, desk.catalogue)[:_MOST_ITEMS]
    if [(item.planned, item.slot) for item in items] == [(True, None)] and desk.focus.food:
        items = read_eaten(desk.focus.food, desk.catalogue)
    if not items:
        raise InvalidError("not_understood", "Tell me what you ate, such as “I had 2 eggs”.")
    # Each usable answer is for the next food that is not known.
    answers = [(read_calories(a), read_reply(a) == "skip") for a in desk.step.answers]
    given = [kcal for kcal, unsure in answers if kcal is not None or unsure]
    requests, remarks, unknown = [], [], []
    if (whole := _dish(desk, text, date)) and not any(i.kcal or i.planned for i in items):
        requests, items = [whole], []
    for item in items:
        if item.planned:
            requests += _planned(desk, item, date)
        elif item.known:
            requests.append(tracker.food_fields(item))
            remarks += [tracker.assumption(item), _warning(desk, item)]
        elif len(items) > 1 and (dish := _dish(desk, item.name, date)):
            requests.append(dish)
        elif given or desk.hidden:
            kcal = given.pop(0) if given else None
            requests.append(
                tracker.food_fields(item) | {"kcal": kcal or 0, "partial": kcal is None}
            )
            remarks += [_NOT_COUNTED] if kcal is None and not desk.hidden else []
        else:
            requests.append({})  # its place is kept, so that the others keep their ids
            unknown.append(item.name)
    entries = []
    for number, fields in enumerate(requests):
        try:
            entries += [_add(desk, number, fields, date)] if fields else []
        except ConflictError as error:
            if error.code != "already_logged":
                raise
            remarks.append(f"Your {spoken(fields['meal_slot'])} was logged already.")
    result = _logged(desk, entries, *remarks) if entries else None
    if unknown:
        question = f"I don't know “{unknown[0][:60]}”: about how many calories was it?"
        raise NeedsPersonError(question, so_far=result)
    return result or Result(" ".join(filter(None, remarks)), wrote=False)


def _warning(desk: Desk, item: Item) -> str:
    broken = objections(desk, item.portion.food) if item.portion else []
    if not (allergies := [rule for rule in broken if rule.endswith("allergy")]):
        return ""
    return (
        f"Take care: that can set off {listed(allergies)}. "
        "With any swelling, wheeze or faintness, call emergency services."
    )


def _meal_fields(desk: Desk, meal: Meal, share: float | None) -> Fields:
    return {
        "kind": "food",
        "meal_id": meal.id,
        "meal_slot": meal.meal_slot,
        "portion_multiplier": share and share * meal.portion_multiplier,
        "again": bool(re.search(r"\b(?:again|another|seconds)\b", desk.said)),
    }


def _planned(desk: Desk, item: Item, date: dt.date) -> list[Fields]:
    slot = item.slot or desk.when.slot
    everything = re.search(r"everything|\ball\b|meals|(?:the|my) (?:meal )?plan", desk.said)
    if not slot and not everything:
        slot = desk.focus.slot if PRONOUN.occurs(desk.said) and desk.focus.date == date else None
        if slot is None:
            raise NeedsPersonError("Which meal was that: breakfast, lunch, dinner or a snack?")
    meals = [m for m in meals_on(desk.plan_on(date), date) if slot in (None, m.meal_slot)]
    if meals:
        return [_meal_fields(desk, meal, item.share) for meal in meals]
    kcal = next(filter(None, map(read_calories, desk.step.answers)), None)
    if kcal is None and not desk.hidden:
        missing = f"You have no {spoken(slot or 'meals')} planned for {desk.day(date)}"
        raise NeedsPersonError(f"{missing}: about how many calories did you have?")
    return [tracker.food_fields(item) | {"kcal": kcal or 0, "partial": kcal is None}]


def _dish(desk: Desk, text: str, date: dt.date) -> Fields | None:
    """A planned meal or a recipe that the text names. A plain food is neither."""
    items = read_eaten(text, desk.catalogue)
    plain = all(item.known for item in items)
    if re.search(r"\d|\bhalf\b", form(text)) or (plain and len(items) == 1):
        return None
    meals = {meal.id: meal for meal in meals_on(desk.plan_on(date), date)}
    names = [(meal.id, meal.name) for meal in meals.values()]
    definite = bool(re.search(r"\b(?:the|my)\b", form(text)))
    if found := dishes_named(text, names, whole=not definite):
        return _meal_fields(desk, meals[found[0]], None)
    names = [(dish.id, dish.name) for dish in desk.catalogue.dishes.values()]
    if definite and not plain and (found := dishes_named(text, names, whole=True)):
        return {"kind": "food", "recipe_id": found[0], "meal_slot": desk.when.slot}
    return None


def log_water(desk: Desk) -> Result:
    drink = read_drink(desk.text, desk.profile.units)
    if drink is None:
        raise NeedsPersonError("How much water? Such as “2 glasses” or “500 ml”.")
    return _logged(
        desk, [_add(desk, 0, {"kind": "water", "ml": drink[0]}, desk.log_date)], drink[1]
    )


def log_weight(desk: Desk) -> Result:
    if desk.hidden:
        return Result("Thanks for telling me. I leave the scales out of it. How are you feeling?",
                      wrote=False)  # fmt: skip
    found = read_weight(desk.text, desk.profile.weight_kg)
    if found is None and not desk.step.answers:
        raise NeedsPersonError("What did the scale say? Such as “78.4 kg” or “173 lb”.")
    if found is None or not 25 <= found[0] <= 400:
        raise InvalidError("not_understood", "I need the reading itself, such as “78.4 kg”.")
    entry = _add(desk, 0, {"kind": "weight", "weight_kg": found[0]}, desk.log_date)
    as_said = tracker.mass(found[0], desk.profile, pounds=found[1])
    same = as_said == described(entry, desk.profile)
    return _logged(desk, [entry], entry.message, verb="Logged" if same else f"Logged {as_said} as")


def log_workout(desk: Desk) -> Result:
    date = desk.log_date
    week = workouts(desk, date, 7)
    planned = [lift.id for workout in week.values() for lift in workout.exercises]
    fields, remark = tracker.workout_fields(desk.text, planned, desk.profile)
    if not (fields["name"] or fields["exercises"]):
        remark = "Tell me your sets, such as “squat 3x8 at 40”, and I'll adjust the next ones."
    return _logged(desk, [_add(desk, 0, fields, date)], remark)


def _recent(desk: Desk) -> tuple[list[Entry], list[Entry]]:
    """What the last message logged; and the entries of the day named, or of the last two days."""
    named = read_when(desk.step.text, desk.today, past=True).date
    first = min(named or desk.today, desk.today - dt.timedelta(7))
    days = days_between(desk.ctx, desk.user_id, first, desk.today)
    entries = sorted((e for day in days.values() for e in day.entries), key=lambda e: e.logged_at)
    last = [entry for entry in entries if entry.id in desk.memory.entry_ids]
    return last, [
        e for e in entries if e.date == named or (not named and (desk.today - e.date).days < 2)
    ]


def repeat_log(desk: Desk) -> Result:
    before, _, after = desk.said.partition(" as ")
    source = read_when(after or before, desk.today, past=True)
    slot = read_when(before, desk.today).slot if after else None
    if source.date and source.date != desk.today:
        kind = "workout" if re.search("workout|training", desk.said) else "food"
        kind = "water" if "water" in desk.said else "weight" if "weigh" in desk.said else kind
        only = source.slot or slot
        entries = day_log(desk.ctx, desk.user_id, source.date).entries
        entries = tuple(e for e in entries if e.kind == kind and only in (None, e.meal_slot))
        missing = f"You have no {spoken(only or kind)} logged for {desk.day(source.date)} to copy."
    else:
        entries, missing = tuple(_recent(desk)[0]), "I have nothing just logged to repeat."
    if not entries:
        return Result(missing, wrote=False)
    copies = []
    for number, entry in enumerate(entries[:_MOST_ITEMS]):
        fields = entry.model_dump(include=set(LogRequest.model_fields), by_alias=False)
        if entry.kind == "food" and entry.source != "kcal":
            # By its figures, which stay true even if the plan that it came from has changed.
            kept = ("food_id", "grams") if entry.food_id else ("kcal", "protein", "carbs", "fat")
            fields = {name: fields[name] for name in ("kind", "name", "meal_slot", *kept)}
        copies.append(
            _add(desk, number, fields | ({"meal_slot": slot} if slot else {}), desk.today)
        )
    return _logged(desk, copies)


def correct_entry(desk: Desk) -> Result:
    last, lately = _recent(desk)
    meant = tracker.entries_meant(desk.text, last) or tracker.entries_meant(desk.text, lately)
    entries = meant or last or lately[-1:]
    if not entries:
        return Result("I found no recent entry to correct.", wrote=False)
    text = desk.step.answers[-1] if desk.step.answers else desk.step.text
    changes = tracker.correction(text, entries[-1], desk.profile, desk.catalogue, desk.today)
    if not changes:
        was = described(entries[-1], desk.profile)
        raise NeedsPersonError(f"What should {was} be? Give me the amount and the food.")
    if str(changes.get("date", "")) > str(desk.today):
        raise InvalidError("invalid_field", "I can't log for a day that hasn't come.")
    entries = entries if changes.keys() <= {"date", "meal_slot"} else entries[-1:]
    fixed = [log.correct_entry(desk.ctx, desk.user_id, entry.id, changes) for entry in entries]
    return replace(_logged(desk, fixed, verb="Corrected it to"), entry_ids=None, quick_replies=())


def delete_entry(desk: Desk) -> Result:
    last, lately = _recent(desk)
    meant = tracker.entries_meant(desk.text, last) or tracker.entries_meant(desk.text, lately)
    meant = [entry for entry in meant if entry.date == meant[-1].date]
    other = re.search(r"water|weigh|workout|\bthe (?!last|entry|latest|log)", desk.said)
    other_words = cues.THE_LATEST.pattern.sub("", desk.said).strip()
    named = other or other_words or desk.when.slots or foods_in(desk.text, desk.catalogue)
    if not meant and not named:
        if re.search(r"everything|\ball\b|\bclear\b", desk.said):
            meant = [entry for entry in lately if entry.date == desk.when.date]
        elif re.search(r"\blast|latest|entry", desk.said):
            meant = (last or lately)[-1:]
        else:
            meant = last
    if not meant:
        return Result(
            "I found no such entry, so nothing is deleted. Which day and food?", wrote=False
        )
    for entry in meant:
        log.delete_entry(desk.ctx, desk.user_id, entry.id)
    what, date = listed(described(entry, desk.profile) for entry in meant), meant[-1].date
    left = what_is_left(desk, date) if any(entry.kind == "food" for entry in meant) else ""
    return Result(f"Deleted {what} from {desk.day(date)}. {left}".strip(), offers=())
