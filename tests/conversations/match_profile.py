"""Labels for settings, and for entries added to or removed from a list setting."""

import datetime as dt
from zoneinfo import ZoneInfo

from tests.conversations.changes import LIST_SETTINGS
from tests.conversations.names import same_food, same_term, terms_of
from tests.conversations.scene import MEAL_TIMES, NOW
from tests.conversations.turn import Match, combined

# What rounding between units can cost.
_TOLERANCES = {"heightCm": 1.3, "weightKg": 0.5, "goalWeightKg": 0.5, "waterTargetMl": 60}


def same_value(name, label, stored):
    if label == "*":
        return True
    if label is None or stored is None:
        return label == stored
    if name == "timeZone":
        return _offsets(label) == _offsets(stored)
    if isinstance(label, list):
        return sorted(label) == sorted(stored)
    if isinstance(stored, list):  # only a count was given
        return len(stored) == label
    if isinstance(label, int | float):
        return abs(label - stored) <= _TOLERANCES.get(name, 0.01)
    return label == stored


def _offsets(zone):
    """Two names for the same clock are one answer."""
    days = (NOW + dt.timedelta(days) for days in range(0, 365, 7))
    return [day.astimezone(ZoneInfo(zone)).utcoffset() for day in days]


def _setting(name, label, turn):
    old, new = turn.before.profile.get(name), turn.after.profile.get(name)
    found = [change for change in turn.changed("setting") if change.key == name]
    if isinstance(label, dict):
        unset = MEAL_TIMES if name == "mealTimes" else dict.fromkeys(MEAL_TIMES, 0)
        old, new = unset | old, unset | new
        wrong = [slot for slot in new if not same_value(name, (old | label)[slot], new[slot])]
        if wrong:
            return Match("missing", found if all(old[s] == new[s] for s in wrong) else [])
    elif not same_value(name, label, new) or (label == "*" and not found):
        return Match("missing")
    return Match("met" if found else "already", found)


def settings(effect, turn):
    def one(name, label):
        if name not in LIST_SETTINGS:
            return _setting(name, label, turn)
        if label == "*":
            found = [change for change in turn.changed("list") if change.key[0] == name]
            return Match("met" if found else "missing", found)
        dropped = [entry for entry in turn.before.profile[name] if entry not in label]
        return list_entries({"adds": {name: label}, "removes": {name: dropped}}, turn)

    return combined([one(name, label) for name, label in effect["profile"].items()])


def _is_entry(name, label, stored_name, stored):
    if "lactose" in label and "lactose" in stored:  # a condition, or an allergen
        return True
    if name != stored_name:
        return False
    if name in ("medicines", "supplements", "favourites"):  # kept in free words, or as ids
        return label == "*" or label.lower() in stored.lower() or same_food(label, stored)
    return label == "*" or same_term(label, stored)


def list_entries(effect, turn):
    def one(kind, name, label):
        if found := [c for c in turn.changed("list", kind) if _is_entry(name, label, *c.key)]:
            return Match("met", found)
        held = any(_is_entry(name, label, name, entry) for entry in turn.after.profile[name])
        already = (held and label != "*") if kind == "adds" else not held
        return Match("already" if already else "missing")

    return combined(
        [
            one(kind, name, label)
            for kind in ("adds", "removes")
            for name, labels in effect.get(kind, {}).items()
            for label in terms_of(labels)
        ]
    )
