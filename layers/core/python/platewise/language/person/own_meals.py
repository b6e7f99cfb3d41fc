"""Meals that a person eats, but does not want planned."""

import re

from platewise.domain.people.routine import RoutineEntry
from platewise.domain.people.schedule import SLOTS, WEEKDAYS, Slot
from platewise.language.person.mealtimes import read_meals
from platewise.language.person.routines import adding, days_in
from platewise.language.person.statement import Fields, ListEdit, Statement, list_edit

_MAIN: tuple[Slot, ...] = SLOTS[:3]
_NAMES: dict[Slot, str] = {
    "breakfast": r"breakfast|brekk|mornings?\b",
    "lunch": r"lunch",
    "dinner": r"dinner|\bteas?\b|supper|evening meal",
    "snack": r"snack",
}
_THEIRS = re.compile(
    r"\b(?:own|myself|sorts?|sorted|handle|covered|provide[ds]?|leave|take care|fend|"
    r"dont|no need|not|stop|no|skip|without|grab|buy|canteen|cafeteria|(?:at|from) work)\b"
)
_OURS = re.compile(r"\b(?:only|just)\b|\b(?:plan\w*|need|want|help)\b")
_JUST_DINNER = re.compile(
    r"(?:just|only) (?:dinner|tea)s? (?:, )?at \d(?!.*\b(?:usual|rest|else|omad))"
)
_ONE_MEAL_A_DAY = re.compile(
    r"\b(?:omad|fast\w*|1 (?:\w+ )?meal|once a day|(?:only|just) (?:ever )?(?:eat|have)|"
    r"(?:eat|have) (?:only|just)|(?:dont|never) (?:eat|have|do)|skip\w*)\b"
)


def read_planned_meals(statement: Statement) -> Fields:
    """To ask for dinners alone is not to ask for a day's calories in one meal."""
    fields, said = read_meals(statement), statement.said
    held = [slot for slot in SLOTS if slot in (statement.listed("meal_slots") or SLOTS[:4])]
    slots = fields.get("meal_slots", held)
    slots = slots.applied(held) if isinstance(slots, ListEdit) else slots
    if (
        statement.likeliest("meals_own", "meals", "meals_add", "meals_drop", "meal_times")
        == "meals_own"
    ):
        own = _left_to_them(said) if statement.asked or statement.chances["meals_own"] > 0.9 else []
    elif "meal_slots" in fields and len(slots) == 1 and not _ONE_MEAL_A_DAY.search(said):
        own = [slot for slot in _MAIN if slot not in slots]
    elif len(statement.expected) > 1 and _JUST_DINNER.match(said) and len(_named(said)) == 1:
        own = ["breakfast", "lunch"]
    else:
        return fields | _planned_again(statement, fields)
    if not own:
        return fields
    statement.guess()
    days = days_in(said, statement) or WEEKDAYS
    entries = [RoutineEntry(days=days, slot=slot, kind="out") for slot in own]
    # Whoever wants one meal planned wants no snack planned beside it.
    lone = len({*_MAIN} - {*own}) == 1 and "snack" not in said and days == WEEKDAYS
    eaten = (slot for slot in SLOTS if slot in (*own, *held) and (slot in _MAIN or not lone))
    return fields | {"meal_slots": tuple(eaten)} | adding(entries, statement)


def _named(said: str) -> list[Slot]:
    return [slot for slot, words in _NAMES.items() if re.search(words, said)]


def _left_to_them(said: str) -> list[Slot]:
    theirs, ours, plain = list[Slot](), list[Slot](), list[Slot]()
    for part in re.split(
        r" (?:[.]|but|so|because|, (?!(?:and )?(?:lunch|dinner|snack)s?(?: ,| and|$))) ", said
    ):
        kept = re.search(r"\b(?:only|just) (?!dont|leave|stop|grab|sort (?:my|our) own)", part)
        mine = _THEIRS.search(part) and not (kept and not re.search(r"own|myself|grab", part))
        (theirs if mine else ours if _OURS.search(part) else plain).extend(_named(part))
    if re.search(r"\b(?:only|just)\b", said) and ours:
        return [slot for slot in _NAMES if slot in (*theirs, *_MAIN) and slot not in ours]
    return [slot for slot in dict.fromkeys(theirs or plain) if slot not in ours]


def _planned_again(statement: Statement, fields: Fields) -> Fields:
    asked = _named(statement.said) if statement.likeliest("meals_add") else []
    held = ((raw, RoutineEntry.model_validate(raw)) for raw in statement.known.get("routine", ()))
    own = [raw for raw, one in held if one.is_left_to_them and one.slot in asked]
    return list_edit("routine", remove=own) if own and "meal_times" not in fields else {}
