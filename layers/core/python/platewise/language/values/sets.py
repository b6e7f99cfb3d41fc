"""Sets, repetitions and loads, in the ways that people write them."""

import re
from dataclasses import dataclass, field

from platewise.domain.people.weights_owned import in_kg
from platewise.domain.training.sessions import LoggedSet, SetType
from platewise.language.text.normaliser import N
from platewise.language.values.dates import TIME_WORDS
from platewise.language.values.measures import KG, LB

_EFFORT = re.compile(
    rf"(?:@ |at )?\b(?:rpe|rir) (?:of )?{N}|"
    rf"(?:@ |at )?\b{N} (?:(?:rpe|rir)(?! \d)|(?:reps? )?in (?:the tank|reserve))\b|"
    rf"\b{N} (?:%|(?:min\w*|sec\w*) rest)|\brest\w* {N}(?: \w+)?|\b1 (?:arm|leg|rm)\b"
)
_UNIT = rf"(?: (?P<kg>{KG}|k)\b| (?P<lb>{LB})\b)"
_LOAD = rf"(?P<load>{N}){_UNIT}?"
_MISSED = re.compile(
    rf"\D*\b(?:failed|missed)\b(?! (?:on )?(?:rep|set))\D*(?=\d\d){_LOAD}(?!.*rep)\D*"
)
_TYPES: dict[SetType, str] = {"warmup": r"\bwarm\w* ?up", "drop": r"\bdrop ?set"}
_BY = r"(?:x|by|times)"
_MOST_UNNAMED_REPS = 40  # of a lift: a larger figure alone is its load
# Tried in this order, each on what the earlier ones have left.
_FORMS = [
    re.compile(form)
    for form in (
        rf"\b(?P<sets>\d|1[0-2]) x (?P<reps>\d+) x {_LOAD}",
        rf"\b{_LOAD} x (?P<sets>[1-6]) x (?P<reps>[6-9]|\d\d)\b",
        rf"\b{_LOAD} x (?P<reps>\d+) x (?P<sets>\d+)\b",
        rf"\b(?P<sets>\d|1[0-2]) (?:(?:working |more |top )?(?:sets?|rounds|lots)"
        rf"(?: of| x| for| ,)?|{_BY}) (?P<reps>\d+)\b(?! (?:{KG}|{LB}|\.))",
        r"\b(?P<reps>\d+) (?:[a-z]+ ){0,3}(?:, |x |for )?(?P<sets>\d+) (?:sets?|rounds|times)\b",
        r"(?:^|(?<=did ))(?P<reps>\d+) (?!kg|kilo|lb|pound)(?:[a-z]+ ){1,2}x (?P<sets>\d)\b",
        rf"\b{_LOAD} {_BY} (?P<reps>\d+)\b(?! (?:{KG}|{LB}))",
        rf"\b(?P<reps>\d+) x (?P<load>{N}){_UNIT}",
        r"\b(?P<sets>\d+) (?:working |more )?(?:sets?|rounds)\b",
        rf"\b(?P<load>{N}){_UNIT}",
        rf"(?:@|\bat|\bwith|\busing|\bon) (?:the |a |my |about )?(?P<load>{N})(?! reps?\b)",
        rf"\b(?P<load>{N}) (?=for \d|s\b|dumbbell|each hand|a hand)",
    )
]


@dataclass
class _Figures:
    """Those of one stretch of words. What it leaves out, its neighbours give."""

    kg: float | None = None
    sets: int | None = None
    reps: list[int] = field(default_factory=list)
    type: SetType | None = None


def read_sets(said: str, *, pounds: bool = False, loaded: bool = False) -> tuple[LoggedSet, ...]:
    """From "3x8 at 60", "225x5, 225x4", "315 for 5, 5, 4" or "20 push-ups". Raises ValueError."""
    if re.search(rf"\d (?:s|{KG}|{LB})\b.* @ ", said):  # the load is given already
        said = re.sub(r"@ ((?:[5-9](?:\.5)?|10))(?!\S)(?! (?:kg|lb))", r"rpe \1", said)
    said = re.sub(r"\b(?:back ?(?:off|down)|heavy|light|straight) (?=sets?\b)", "", said)
    # One that is given with an early set is for that set alone.
    early = re.search(rf"\brpe {N} (?:,|and|then) .*\d", said)
    efforts = {float(one) for one in re.findall(rf"\brpe (?:of )?({N})", said)}
    rpe = efforts.pop() if len(efforts) == 1 and 1 <= min(efforts) <= 10 else None
    said = re.sub(r"(?<=\d) series\b", " sets", said)
    said = _EFFORT.sub("", TIME_WORDS.pattern.sub("", said))
    said = re.sub(rf"({N}) min\w*", lambda m: f"{float(m[1]) * 60:g}", said)
    said = re.sub(r"\b(?:a )?(single|double|triple)\b(?! (?:arm|leg))", _as_reps, said)
    said = re.sub(r"(?<=\d)/(?=\d)", " , ", re.sub(r"\b(?:a|the last|last) set\b", "1 set", said))
    pounds = bool(re.search(rf"\b{LB}\b", said)) or (pounds and not re.search(rf"\b{KG}\b", said))
    said = re.sub(r"(?<=\d reps) , (?=\d+ sets)|(?<= sets) , (?=\d+ reps)", " ", said)
    said = re.sub(rf"(x \d+) (?={N}(?: {KG}| {LB})? x )", r"\1 , ", said)
    stretches = [_figures(part, pounds, loaded) for part in re.split(r" (?:,|and|then|\.) ", said)]
    loads = [one.kg for one in stretches if one.kg is not None]
    kg, waiting, done = next(iter(loads), None), None, list[LoggedSet]()
    for one in stretches:
        kg = kg if one.kg is None else one.kg
        sets = one.sets or waiting
        waiting = None if one.reps else sets
        reps = one.reps * min(sets or 1, 31) if len(one.reps) == 1 else one.reps
        effort = None if one.type or (early and done) else rpe
        done += [LoggedSet(reps=n, load_kg=kg or None, type=one.type, rpe=effort) for n in reps]
    if kg and not done and re.search(r"\b(?:pr|pb|max|record)\b", said):
        return (LoggedSet(reps=1, load_kg=kg),)
    return tuple(done * min(waiting, 31) if waiting and len(done) == 1 else done)


def _as_reps(found: re.Match[str]) -> str:
    return f"{('single', 'double', 'triple').index(found[1]) + 1} reps"


def _figures(said: str, pounds: bool, loaded: bool) -> _Figures:
    if missed := _MISSED.fullmatch(said):
        unit = "lb" if missed["lb"] or (pounds and not missed["kg"]) else "kg"
        return _Figures(in_kg(float(missed["load"]), unit), reps=[0], type="failure")
    kind = next((name for name, pattern in _TYPES.items() if re.search(pattern, said)), None)
    figures, load, in_pounds = _Figures(type=kind), None, pounds
    for form in _FORMS:
        found = form.search(said)
        named = found.groupdict() if found else {}
        repeats = (named.get("load") and load) or (named.get("reps") and figures.reps)
        if not found or repeats or (named.get("sets") and figures.sets):
            continue
        if named.get("load"):
            load = float(named["load"])
            in_pounds = bool(named.get("lb")) or (pounds and not named.get("kg"))
        if named.get("sets"):
            figures.sets = int(named["sets"])
        if named.get("reps"):
            figures.reps.append(int(named["reps"]))
        said = f"{said[: found.start()]} ; {said[found.end() :]}"
    rest = re.findall(rf"(?<!\S)({N})(?!\S)( reps?| sec\w*)?", said)
    bare = [float(figure) for figure, unit in rest if not unit]
    counted = figures.reps or len(rest) > len(bare)
    if load is None and bare and (counted or (len(bare) > 1 and max(bare) > 2 * min(bare) + 8)):
        load = max(bare) if max(bare) > 1 else None
        rest = [one for one in rest if float(one[0]) != max(bare) or one[1]]
    if load is None and len(bare) == 1 and bare[0] > _MOST_UNNAMED_REPS and loaded:
        load, rest = bare[0], []
    figures.reps = figures.reps or [int(figure) for figure, _ in rest if figure.isdigit()]
    if load is not None:
        figures.kg = in_kg(load, "lb" if in_pounds else "kg")
    return figures
