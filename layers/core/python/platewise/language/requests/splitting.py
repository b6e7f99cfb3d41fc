"""Several requests in one message."""

import re

from platewise.domain.coaching import Tool
from platewise.language.requests import cues
from platewise.language.requests.intents import LOGGING, Setting, read_change, read_intent
from platewise.language.text.normaliser import DAY, asks, form, reports
from platewise.language.text.phrases import Phrase
from platewise.language.text.short_replies import sentences

MOST_REQUESTS = 12
_JOINT = re.compile(
    r"((?:,(?!\d)|\s(?:and|then|also|plus|but|so|&|-)(?=\s))(?:\s+(?:and|then|also)\b)*)", re.I
)
_ORDER = Phrase(
    r"^(show|list|give|log|add|record|track|tick|untick|cross|mark|swap|switch|replace|change|"
    r"move|set|update|make|plan|create|generate|lock|unlock|skip|undo|delete|remove|remind|put)"
)
_NEW_SUBJECT = Phrase(r"^(i|ive|im|we|my|weighed|weight|drank|ate|had|did|ran|walked|went|bought)")
_OPEN_QUESTION = Phrase(r"^(whats?|how|hows|whens?|which|why|tell me|show)")
# What "show my meals and the shopping list" can ask for side by side.
_VIEWS = frozenset(
    {"get_meals", "get_workout", "get_shopping_list", "get_targets", "get_progress", "get_pantry"}
)
# The "and" of "a hundred and seventy" or "two and a half" joins no requests.
_HALF_A_NUMBER = re.compile(r"(?:hundred|thousand)\||\|a (?:half|quarter)\b(?! an? )", re.I)
# It names nothing, so it is about the foods just named.
_TICK_IT = Phrase(
    r"^(tick|check|cross|mark) (off )?(it|them|that|those|these|both)( off| as \w+|$)"
)
_PAST_DAY = re.compile(r"yesterday|last night|\d+ days ago")

Part = tuple[Tool | None, str]


def split_requests(text: str, setting: Setting) -> list[Part]:
    """Each request with its tool, in order. Remarks that no tool is for are left out."""
    pieces = [piece for one in sentences(text)[:MOST_REQUESTS] for piece in _cut(one, setting)]
    parts: list[Part] = []
    for piece in pieces or [text]:
        tool = read_intent(piece, setting)
        if parts and (joint := _joint_tool(parts[-1], (tool, piece))):
            parts[-1] = (joint, f"{parts[-1][1].rstrip('.,')}, {piece}")
        else:
            parts.append((tool, _dated(piece, tool, parts)))
    wanted = [part for part in parts if part[0] not in (None, "reply")]
    return wanted or [next((part for part in reversed(parts) if part[0]), (None, text))]


def _cut(sentence: str, setting: Setting) -> list[str]:
    first, *rest = _JOINT.split(sentence)
    pieces = [first]
    for joint, right in zip(rest[::2], rest[1::2], strict=True):
        if len(rest) < 4 * MOST_REQUESTS and _stands_alone(pieces[-1], right, setting):
            order = _ORDER.occurs(form(right)) or _NEW_SUBJECT.occurs(form(right))
            pieces.append(right.rstrip("? ") if order else right)
        else:
            pieces[-1] += joint + right
    return [piece.strip() for piece in pieces]


def _stands_alone(left: str, right: str, setting: Setting) -> bool:
    said, right = form(right), right.rstrip("? ")
    if not said or not form(left) or cues.CORRECT.pattern.fullmatch(form(left)):
        return False
    if asks(right):
        return True
    if cues.TAKEN_BACK.occurs(form(f"{left} {right}")):
        return False
    if _HALF_A_NUMBER.search(f"{left.strip()}|{right.strip()}"):
        return False
    if _OPEN_QUESTION.occurs(form(left)) and re.match(r"(?:the|my) ", said):
        first, second = read_intent(left, setting), read_intent(right, setting)
        if first != second and {first, second} <= _VIEWS:
            return True
    measured = any(cue.occurs(said) for cue in (cues.WEIGHED, cues.DRANK_WATER, cues.SETS))
    if not (measured or _ORDER.occurs(said) or _NEW_SUBJECT.occurs(said) or _lists(left, said)):
        return False
    before, after = read_change(left, setting), read_intent(right, setting)
    if after is None or before == after == "log_workout":
        return False
    if before == "log_food" and cues.CALORIES_STATED.occurs(said) and not _ORDER.occurs(said):
        return False
    # The rest of "should I..." or "I'm going to..." is as tentative as its start.
    moved_on = _OPEN_QUESTION.occurs(form(left)) and _ORDER.occurs(said)
    firm = before or reports(left) or moved_on
    return bool(firm or re.match(r"i |ive ", said))


def _lists(left: str, said: str) -> bool:
    """Whether food follows a weight or a drink: "172 lb, 2 eggs for breakfast"."""
    measure = cues.WEIGHED.occurs(form(left)) or cues.SETS.occurs(form(left))
    return measure and cues.AMOUNT_FIRST.occurs(said)


def _joint_tool(earlier: Part, later: Part) -> Tool | None:
    """The tool for both, where the two are one request."""
    if _is_one_change(earlier, later):
        return "change_plan"
    ticks = earlier[0] == later[0] == "tick_item" and _TICK_IT.occurs(form(later[1]))
    return "tick_item" if ticks else None


def _is_one_change(earlier: Part, later: Part) -> bool:
    """As in "Swap dinner. It's too expensive.", where one part is the reason for the other."""
    if "change_plan" not in (earlier[0], later[0]) or asks(earlier[1]) or asks(later[1]):
        return False
    if {earlier[0], later[0]} - {"change_plan", None}:
        return False
    said = [form(earlier[1]), form(later[1])]
    if any(cues.COMMAND.occurs(one) or cues.UNDO.occurs(one) for one in said):
        return False
    return not all(map(cues.A_TIME.occurs, said))


def _dated(piece: str, tool: Tool | None, earlier: list[Part]) -> str:
    """The day of "Yesterday I had eggs and drank 2 litres of water" holds for both."""
    if tool in LOGGING and earlier and earlier[-1][0] in LOGGING:
        own = re.search(rf"\b(?:{DAY}|now|this morning|just)\b", form(piece))
        if not own and (day := _PAST_DAY.match(form(earlier[-1][1]))):
            return f"{day[0]} {piece}"
    return piece
