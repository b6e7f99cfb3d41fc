"""Labels for changes to planned meals and weeks."""

import json
import re

from tests.conversations.changes import week_of
from tests.conversations.names import mentions, words
from tests.conversations.turn import Match

_CANNOT = re.compile(
    r"\b(?:no (?:other|such|recipe|dish|cheaper|quicker|unlocked)|nothing (?:for|else|cheaper)"
    r"|can't take a whole day"
    r"|already|has no|is locked|cost no less|(?:can't|couldn't|cannot|could not) find|fits? your"
    r"|(?:don't|do not) (?:have|know) (?:a|any) (?:recipe|dish))",
    re.IGNORECASE,
)
_DAYS_OF_A_NEW_WEEK = 3


def _in_scope(effect, meal_id):
    date, slot = meal_id[:10], meal_id[11:]
    return date in effect.get("dates", [date]) and slot in effect.get("slots", [slot])


def _scope(effect, turn):
    return {key for key in turn.before.meals | turn.after.meals if _in_scope(effect, key)}


def _aim(turn):
    """The dates and the slots that the product aimed at, as far as its runs show them."""
    instructions = [run["reviewInstruction"] for run in turn.runs if run.get("reviewInstruction")]
    shown = [one["targetIds"] for one in instructions] or [
        command.get("arguments") for command in turn.commands
    ]
    text = json.dumps(shown)
    slots = re.findall(r'["-](breakfast|lunch|dinner|snack)"', text)
    return set(re.findall(r"\d{4}-\d\d-\d\d", text)), set(slots), bool(instructions)


def _aimed_right(effect, turn):
    dates, slots, certain = _aim(turn)

    def fits(name, seen):
        if name not in effect:  # all days, or all of a day's meals
            return len(seen) != 1
        return seen == set(effect[name]) if seen else not certain

    return fits("dates", dates) and fits("slots", slots)


def _refused(effect, turn):
    wish = words(effect.get("with", ""))
    return (
        "change_plan" in turn.tools
        and _aimed_right(effect, turn)
        and _CANNOT.search(turn.text)
        and (not wish or wish & words(turn.text))
    )


def _swap(effect, turn, inside):
    found = [change for change in inside if change.kind == "swap"]
    exact = "dates" in effect and "slots" in effect
    if wish := effect.get("with"):
        having = [change for change in found if mentions(turn.dishes.get(change.key, ""), wish)]
        found = having if exact or not having else found
    done = {change.key for change in found}
    if exact:
        whole = all(key in done or turn.after.meals.get(key, {}).get("locked")
                    for key in _scope(effect, turn))  # fmt: skip
    else:
        whole = set(effect.get("dates", ())) <= {key[:10] for key in done}
    # The planner spares meals that fit the wish already, so a right aim is enough.
    spared = _aim(turn)[2] and _aimed_right(effect, turn)
    return Match("met" if found and (whole or spared) else "missing", found)


def _move(effect, turn, inside):
    found = [change for change in inside if change.kind in ("swap", "skip")]
    left = {change.before["recipeId"] for change in found if change.before}
    moved = any(change.after and change.after["recipeId"] in left for change in found)
    return Match("met", found) if moved else Match("missing")


def _portion(effect, turn, inside):
    found = [change for change in inside if change.kind == "portion"]
    return Match("met" if found else "missing", found)


def _skip_or_lock(effect, turn, inside):
    kind = effect["meals"]
    found = [change for change in inside if change.kind == kind]
    left = [meal for key, meal in turn.after.meals.items() if _in_scope(effect, key)]
    planned = all(week_of(date) in turn.after.plans for date in effect.get("dates", ()))
    whole = not left if kind == "skip" else all(m["locked"] == (kind == "lock") for m in left)
    return Match("missing" if not (whole and planned) else "met" if found else "already", found)


_BY_KIND = {"swap": _swap, "move": _move, "portion": _portion}


def meals(effect, turn):
    inside = [change for change in turn.changed("meal") if _in_scope(effect, change.key)]
    match = _BY_KIND.get(effect["meals"], _skip_or_lock)(effect, turn, inside)
    if match.status == "missing" and not inside and _refused(effect, turn):
        match.status = "refused"
    weeks = {week_of(date) for date in effect.get("dates", ())}
    match.accounts_for += [c for c in turn.changed("week", "planned") if c.key in weeks]
    return match


def week(effect, turn):
    start = week_of(effect["week"])
    planned = [c for c in turn.changed("week", "planned") if week_of(c.key) == start]
    found = [change for change in turn.changed("meal") if week_of(change.key) == start]
    days = {change.key[:10] for change in found if change.kind == "swap"}
    if planned or len(days) >= _DAYS_OF_A_NEW_WEEK:
        return Match("met", planned + found)
    return Match("missing")
