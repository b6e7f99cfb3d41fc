"""Finds the figures in a statement about a body, and what each one is a figure of."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from typing import Literal

from platewise.domain.people.typed import CM_AN_INCH, KG_A_POUND
from platewise.language.text.phrases import RELATIVE, Occurrence, Phrase, plain

Kind = Literal["age", "born", "height", "weight", "bare", "other"]
Role = Literal["current", "goal", "change", "wrong", "aside"]


@dataclass(frozen=True)
class Figure:
    kind: Kind
    role: Role
    value: float
    """In years, cm or kg when it has a unit; otherwise as written."""
    unit: str
    """Empty when none was given."""
    corrects: bool = False


_N = r"(\d{1,4}(?:\.\d{1,3})?)"
_END = r"(?![a-z])"
_KG = rf"(?:kgs?|kilos?|kilogram(?:me)?s?|k){_END}"
_LB = rf"(?:lbs?|pounds?|ibs?|#){_END}"
_INCH = rf"(?:\"|inch(?:es)?{_END}|ins?{_END}(?! [a-z]{{2,}}(?<!tall)(?<!and)\b))"
_METRE = rf"(?:m|met(?:re|er)s?|mtrs?){_END}"
_NOT_NEXT = rf"(?![\d]|\.\d| ?(?:{_KG}|st{_END}|stone|y|cm|f(?:t|oot|eet)|'[ \d]))"
_INCHES = r"((?:1[01]|\d)(?:\.\d+)?)"
_OTHER_UNITS = (
    r"%|percent|x|times|days?|weeks?|wks?|months?|hours?|hrs?|min\w*|kids?|children|boys|girls|"
    r"k?cal\w*|steps|reps|sets|miles?|km|g|grams?|am|pm|meals?|th|nd|rd|dress|sizes?|pack|people"
)


def _feet(feet: float, inches: float = 0) -> float:
    return (feet * 12 + inches) * CM_AN_INCH


def _stones(stones: float, pounds: float = 0) -> float:
    return (stones * 14 + pounds) * KG_A_POUND


# Tried in this order at each number: the kind, the unit, the pattern, and its value.
_FORMS: tuple[tuple[Kind, str, str, Callable[..., float]], ...] = (
    (
        "other",
        "",
        rf"{_N} ?(?:{_OTHER_UNITS}){_END}|\d+ (?:years?|yrs?) (?:ago|back|now)",
        lambda *_: 0,
    ),
    ("other", "", r"(?:5|10|21)k\b(?! ?g)", lambda: 0),
    ("born", "year", r"(?:\d\d?[/.-]\d\d?[/.-])?(19\d\d|20[0-2]\d)(?:-\d\d-\d\d)?(?!\d)", float),
    ("height", "ft", rf"([3-8])\.(1[01]|[1-46-9]) ?(?:'|ft|feet|foot){_END}", _feet),
    (
        "height",
        "ft",
        rf"(\d(?:\.\d+)?) ?-?(?:'|ft\.?|feet|foot|f(?=\d))(?:[ ,-]{{0,2}}(?:and )?{_INCHES}"
        rf"{_NOT_NEXT}(?! ?{_LB})(?: ?(?:{_INCH}|'))?)?",
        _feet,
    ),
    ("height", "ft", rf"([4-7]) ?\" ?{_INCHES}['\"](?!\d)", _feet),
    ("weight", "lb", r"(\d\d?) (1[0-3]|\d) ?(?:st|stones?)\b", _stones),
    ("height", "ft", rf"([4-7]) ?\" ?{_INCHES}{_NOT_NEXT}['\"]?", _feet),
    (
        "height",
        "cm",
        rf"([12]) ?{_METRE} ?(?:and )?(\d\d)(?![\d.]\d| ?(?:{_KG}|{_LB}|y))(?: ?cm)?",
        lambda m, cm: m * 100 + cm,
    ),
    ("height", "cm", rf"([12](?:\.\d+)?) ?(?:{_METRE}|cm)", lambda m: m * 100),
    ("height", "cm", rf"{_N} ?(?:cms?|centimet\w+|sm){_END}", float),
    ("height", "ft", rf"{_N} ?{_INCH}", lambda inches: _feet(0, inches)),
    (
        "weight",
        "lb",
        rf"{_N} ?(?:st|stones?){_END}\.?(?:,? ?(?:and )?((?:1[0-3]|\d)(?:\.\d+)?){_NOT_NEXT}"
        rf"(?: ?{_LB})?)?",
        _stones,
    ),
    ("weight", "kg", rf"{_N}(?: ?ish| odd| or so)? ?-?{_KG}", float),
    ("weight", "lb", rf"{_N}(?: ?ish| odd| or so)? ?-?{_LB}", lambda lb: lb * KG_A_POUND),
    ("age", "year", rf"{_N}[ -]?(?:years?|yrs?|y/?o|y\.o|y){_END}", float),
    (
        "height",
        "ft",
        rf"([4-6])[ -]{_INCHES}{_NOT_NEXT}(?! ?(?:{_LB}|{_OTHER_UNITS}){_END})",
        _feet,
    ),
    ("bare", "", rf"{_N}(?!\d|'?s\b)", float),
)

_ROUGHLY = (
    r"( (is|of|at|about|around|roughly|approx\w*|like|maybe|currently|now|just|only|over|under|"
    r"nearly|almost|a|an|another|least|good|probably|last|some|say|be|actually|,)){0,4} ?$"
)
_PERSON = "man|woman|lady|gent|gentleman|fella|chap|bloke|guy|girl|lad|lass|male|female|widow"
_WRONG = Phrase(r"(not|isnt|instead of|rather than|said|typed|wrote|put|no longer)( \w+ly)? ?$")
_CHANGE = Phrase(
    r"(lose|losing|drop|dropping|shed|shift|gain|gaining|put on|pack on|add|cut|off|by|extra)"
    rf"( the| these| those| my)?{_ROUGHLY}"
)
_CHANGE_AFTER = Phrase(
    r"^ ?((more )?to (lose|go|gain|shift|drop)|lighter|heavier|off|of (muscle|fat|mass))"
)
_ASIDE = Phrase(
    r"(lost|gained|dropped|ive put on|was|were|weighed(?! (in|myself))|used to (be|weigh)|"
    r"(?<!get )(?<!go )(?<!come )(down|up) from|started|"
    r"starting( weight)?|sw|hw|heaviest|highest|lowest|bench\w*|squat\w*|deadlift\w*|lift\w*|press|"
    rf"waist|hips?|chest|bmi|size|for|past|early|mid|late){_ROUGHLY}(?<!, )",
    rf"(?<!\d )(body ?fat|bf){_ROUGHLY}(?<!, )",
    r"(im|ive|been) (down|up) ?$",
)
_ASIDE_AFTER = Phrase(
    r"^ ?(over ?weight|under ?weight|too (heavy|much)|waist|dumbbells?|kettlebells?|ago|last year|"
    r"before(?! \w+)|bench|squat|deadlift|of (training|lifting|experience))"
)
_GOAL = Phrase(
    r"(goal|target|gw|ugw|ideal\w*|(aim|shoot)\w*( for)?|dream|reach|hit|"
    r"(want|like|love|hop\w+|need|trying|ought) to (be|weigh|get|see)|"
    r"(get|getting|go|going|cut|cutting|bulk|bulking|drop|slim|come|back|lose|losing|gain|gaining|"
    r"reduce|climb|build|lean|put on)( \w+){0,2} (to|until|"
    r"under|below))"
    rf"( weight)?( would| should)?( back)?( to)?{_ROUGHLY}",
    r"\d\w* (\w+ )?((down|up) )?to ?$|(want|(?<=would )like|(?<=id )like) ?$",
)
_GOAL_AFTER = Phrase(r"^ ?(is |would be |as )?(my |the )(goal|target)|^ ?(goal|target)$")
_THEIRS = Phrase(r"(is|s?hes|weighs|whos|are|turns|turned)( \S+){0,6} ?$", rf"({RELATIVE}) ?$")
_REACHED = Phrase(r"(im|ive|now|got|went|dropped|came|gone|(^|, )(down|up) from)( \w+){0,4} to ?$")
_CORRECTS = Phrase(
    r"(sorry|actually|i mean|meant|oops|wait|correction|typo|make that|no|now|currently|"
    r"today)( \S+){0,3} ?$"
)
_LABELS: dict[Kind, tuple[Phrase, Phrase]] = {
    "age": (
        Phrase(rf"(aged?|turn(ed|ing)?|a|({_PERSON}) of){_ROUGHLY}"),
        Phrase(r"^ ?(old|next (month|week))"),
    ),
    "height": (Phrase(rf"(height|h|stand){_ROUGHLY}"), Phrase(r"^ ?(tall|high|in height)")),
    "weight": (
        Phrase(
            r"(weigh|weighs|weighing|weighed in|(?<!lose )(?<!gain )weight(?! ,)|"
            r"cw|gw|tip(ping)? the scales?|clock(ing)? in|"
            rf"scales? (says?|said|reads?)){_ROUGHLY}"
        ),
        Phrase(r"^ ?(on the scales?|in weight|soaking wet)"),
    ),
}


@cache
def _patterns() -> list[re.Pattern[str]]:
    return [re.compile(form[2]) for form in _FORMS]


def _role(kind: Kind, lead: str, tail: str) -> Role:
    if kind == "born":
        return "current" if re.search(r"\b(born|dob|birth\w*|b)\b", lead[-30:]) else "aside"
    place = Occurrence(lead, len(lead), len(lead))
    if _WRONG.occurs(lead) and not re.search(r"scales? said $", lead):
        return "wrong"
    if _ASIDE_AFTER.occurs(tail) or (place.of_another and _THEIRS.occurs(lead)):
        return "aside"
    if _ASIDE.occurs(lead) and not re.search(r"aim\w* for|going for", lead[-24:]):
        return "current" if re.match(r"(this morning|today|yesterday)", tail) else "aside"
    if kind in ("weight", "bare"):
        if _CHANGE_AFTER.occurs(tail) or (_CHANGE.occurs(lead) and not re.search(r", $", lead)):
            is_a_rate = re.match(r" ?(?:\w+ )?(?:a|per|each|every) (?:week|month)\b", tail)
            return "aside" if is_a_rate else "change"
        reached = _REACHED.occurs(lead) and not re.search(
            r"want|trying|aim|like|hop|look", place.before
        )
        if (_GOAL.occurs(lead) and not reached) or _GOAL_AFTER.occurs(tail):
            return "goal"
    return "current"


def _labelled(lead: str, tail: str) -> Kind:
    for side, text in enumerate((lead, tail)):
        for kind, labels in _LABELS.items():
            if labels[side].occurs(text):
                return kind
    return "bare"


def figures_in(text: str) -> tuple[list[Figure], str]:
    """The figures of a text from `with_digits`, and the text with their units taken out."""
    figures: list[Figure] = []
    rest = ""
    done = 0
    for start in (digits.start() for digits in re.finditer(r"\d+", text)):
        if start < done:
            continue
        for (kind, unit, _, convert), pattern in zip(_FORMS, _patterns(), strict=True):
            if not (found := pattern.match(text, start)):
                continue
            rest += text[done:start]
            lead = plain(re.sub(r"\bw\b", "weight", rest[-90:])) + " "
            tail = plain(text[found.end() : found.end() + 30])
            value = convert(*(float(group) for group in found.groups() if group))
            role = _role(kind, lead, tail)
            if kind == "bare":
                kind = "weight" if role in ("goal", "change") else _labelled(lead, tail)
            if kind != "other":
                figures.append(Figure(kind, role, value, unit, _CORRECTS.occurs(lead)))
            rest += " 9 kg " if kind == "weight" and unit else " 9 "
            done = found.end()
            break
    return figures, rest + text[done:]
