"""Labels for ticks on the shopping list, and for the pantry."""

import re

from tests.conversations.names import mentions, same_food, words
from tests.conversations.turn import Match, combined

_NONE_LEFT = re.compile(
    r"\b(?:out of|r[au]n out|no|none|used|finished|gone|last of|threw|binned|don'?t have)\b",
    re.IGNORECASE,
)


def _told(turn, tool, name):
    return tool in turn.tools and bool(words(name) & words(turn.text))


def ticks(effect, turn):
    kind = "tick" if "tick" in effect else "untick"
    changes, ticked = turn.changed("tick", kind), kind == "tick"

    def one(name):
        if found := [change for change in changes if same_food(name, change.key[1])]:
            return Match("met", found)
        listed = [state for key, state in turn.after.ticks.items() if mentions(key[1], name)]
        if ticked in listed:
            return Match("already")
        return Match("refused" if not listed and _told(turn, "tick_item", name) else "missing")

    if effect[kind]:
        return combined([one(name) for name in effect[kind]])
    weeks = {change.key[0] for change in changes} or turn.after.plans
    whole = all(state == ticked for key, state in turn.after.ticks.items() if key[0] in weeks)
    return Match("missing" if not whole else "met" if changes else "already", changes)


def pantry(effect, turn):
    def one(name):
        if found := [change for change in turn.changed("pantry") if same_food(name, change.key)]:
            return Match("met", found)
        held = any(same_food(name, food) for food in turn.after.pantry)
        known = any(mentions(food, name) for food in turn.foods)
        nothing_to_do = not known or (not held and _NONE_LEFT.search(turn.say.replace("’", "'")))
        return Match("refused" if nothing_to_do and _told(turn, "set_pantry", name) else "missing")

    if not effect["pantry"]:
        return Match("met" if turn.changed("pantry") else "missing", turn.changed("pantry"))
    return combined([one(name) for name in effect["pantry"]])
