"""Labels for new, corrected and deleted log entries, and for undo."""

from dataclasses import replace

from tests.conversations.changes import changes_between, sets_of
from tests.conversations.names import words
from tests.conversations.turn import Match, combined

AMOUNTS = {"food": "kcal", "water": "ml", "weight": "weightKg"}
# Pounds and stone are rounded on their way to kilograms.
WEIGHT_TOLERANCE_KG = 0.25
LOAD_TOLERANCE_KG = 0.6


def total(entries, kind):
    return sum(entry.get(AMOUNTS[kind]) or 0 for entry in entries)


def _entries(turn, kind):
    return [c for c in turn.changed("log") if (c.after or c.before)["kind"] == kind]


def _added(turn, kind, date):
    return [c for c in _entries(turn, kind) if c.kind == "added" and c.after["date"] == date]


def _is_planned(entry, slots):
    return bool(entry.get("mealId")) and entry["mealId"][11:] in slots


def food(effect, turn):
    def as_said(entry):
        # A planned meal in place of the food that was named may fit the range by chance.
        named = not entry.get("mealId") or words(entry["name"]) & words(turn.say)
        return named and not _is_planned(entry, effect.get("besides", ()))

    found = [c for c in _added(turn, "food", effect["date"]) if as_said(c.after)]
    (low, high), kcal = effect["food"], total((c.after for c in found), "food")
    if found and low <= kcal <= high:
        return Match("met", found)
    openly_partial = turn.asked_calories or any(c.after.get("partial") for c in found)
    return Match("missing", found if openly_partial and kcal < low else [])


def water(effect, turn):
    found, (low, high) = _added(turn, "water", effect["date"]), effect["water"]
    fits = found and low <= total((c.after for c in found), "water") <= high
    return Match("met", found) if fits else Match("missing")


def ate(effect, turn):
    def one(slot):
        found = [c for c in _added(turn, "food", effect["date"]) if _is_planned(c.after, [slot])]
        logged = any(
            e.get("mealId") == f"{effect['date']}-{slot}" for e in turn.before.log.values()
        )
        return Match("met" if found else "already" if logged else "missing", found[:1])

    return combined([one(slot) for slot in effect["ate"]])


def weight(effect, turn):
    for change in _added(turn, "weight", effect["date"]):
        if abs(change.after["weightKg"] - effect["weight"]) <= WEIGHT_TOLERANCE_KG:
            return Match("met", [change])
    return Match("missing")


def workout(effect, turn):
    def same(stored, label):
        return (
            stored[0] == label[0] and abs((stored[1] or 0) - (label[1] or 0)) <= LOAD_TOLERANCE_KG
        )

    found, label = _added(turn, "workout", effect["date"]), effect["workout"]
    sets = [one for change in found for one in sets_of(change.after)]
    minutes = [change.after["minutes"] for change in found if change.after.get("minutes")]
    remaining = iter(label.get("sets", sets))
    if not found or not all(any(same(one, wanted) for wanted in remaining) for one in sets):
        return Match("missing")
    if minutes and abs(sum(minutes) - label.get("minutes", sum(minutes))) > 1:
        return Match("missing")
    whole = len(sets) == len(label.get("sets", sets)) and (minutes or "minutes" not in label)
    return Match("met" if whole else "missing", found)


def _never_stored(turn, kind):
    """Whether the entry that the person has in mind is not in the log."""
    keys = {kind, "ate"} if kind == "food" else {kind}
    for earlier in reversed(turn.earlier):
        if any(change.after for change in _entries(earlier, kind)):
            break
        if all(any(keys & e.keys() for e in o.get("stores", ())) for o in earlier.expect):
            return True
    return not any(entry["kind"] == kind for entry in turn.before.log.values())


def _corrected_amounts(turn, kind, found):
    """The label's entry is a whole message, which the product may have logged item by item."""
    touched = {change.key for change in found if change.before}
    new = [change.after for change in found if change.after]
    messages = [{c.key for c in _entries(t, kind) if c.after} for t in turn.earlier]
    messages = [ids for ids in messages if ids]
    ids = set().union(*([ids for ids in messages if ids & touched] or messages[-1:]))
    rest = [turn.after.log[key] for key in ids - touched if key in turn.after.log]
    if kind == "weight":  # a day's last reading stands
        days = {entry["date"] for entry in turn.before.log.values() if entry["kind"] == kind}
        return [entry["weightKg"] for entry in new if touched or entry["date"] in days]
    return [total(new + rest, kind), *([total(new, kind)] if touched and new else [])]


def corrects(effect, turn):
    kind = effect["corrects"]
    found = _entries(turn, kind)
    if _never_stored(turn, kind):
        return Match("missing" if found else "met")
    if "to" in effect and kind in AMOUNTS:
        to = effect["to"]
        low, high = to if isinstance(to, list) else (to * 0.997, to * 1.003)
        fits = any(low <= amount <= high for amount in _corrected_amounts(turn, kind, found))
    else:
        fits = any(c.before for c in found) and any(c.after for c in found)
    return Match("met", found) if found and fits else Match("missing")


def deletes(effect, turn):
    if _never_stored(turn, effect["deletes"]):
        return Match("met")
    found = [change for change in _entries(turn, effect["deletes"]) if change.kind == "removed"]
    return Match("met" if found else "missing", found)


def _before_its_edit(turn):
    """A week that was planned only so that it could be edited stays when the edit is undone."""
    if not (turn.changed("week", "planned") and (edits := turn.changed("meal"))):
        return turn.before
    meals = turn.after.meals | {change.key: change.before for change in edits}
    return replace(turn.before, plans=turn.after.plans, meals=meals)


def undo(effect, turn):
    meant = [t for t in turn.earlier if t.changes or all("stores" in o for o in t.expect)]
    if not meant or not meant[-1].changes:
        return Match("met")
    target = _before_its_edit(meant[-1])
    taken_back = {change.place for change in changes_between(target, turn.before)}
    left = {change.place for change in changes_between(target, turn.after)}
    restored = [change for change in turn.changes if change.place not in left]
    return Match("missing" if taken_back & left else "met", restored)
