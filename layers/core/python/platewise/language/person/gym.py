"""The split that a person wants, and the dumbbells and plates that they have."""

import re
from dataclasses import replace

from platewise.domain.people.weights_owned import Loads
from platewise.domain.training.loads import unit_of
from platewise.language.person.fitness import read_equipment
from platewise.language.person.statement import Fields, Statement
from platewise.language.text.normaliser import N
from platewise.language.text.utterance import Utterance
from platewise.language.values.measures import KG, LB

_SPLITS = {
    "push_pull_legs": r"\bppl\b|push\b.{0,12}\bpull",
    "upper_lower": r"upper\b.{0,20}\blower|\bul\b|torso",
    "full_body": r"(?:full|whole|total) ?body",
}
_PASSED_OVER = re.compile(
    r"\b(?:instead of|rather than|from|not|sick of|no more|bored of) (?:\w+ ){0,1}$"
)
_BACK_ON = re.compile(
    r"\bback\b|\bagain\b|(?:turn|switch)\w* (?:\w+ ){0,3}on\b|you (?:choose|pick)"
)
_ONLY_LOG = re.compile(r"\b(?:no|off|dont|stop|without|just|only)\b")
_A_RANGE = re.compile(rf"\b({N}) (?:(?:{KG}|{LB}|s) )?(?:up to|to|through|thru|-) ({N})\b")
_A_STEP = re.compile(
    rf"(?:\bin|steps? of|increments? of|jumps? of|\bby) ({N})|({N}) (?:\w+ )?(?:steps?|jumps?|"
    r"increments?)"
)
_OF_DUMBBELLS = re.compile(r"dumb|\bdbs?\b|hand weights|adjustable|pair")
_AS_WELL = re.compile(r"bought|picked up|got (?:myself|a new)|also|add|as well|to go with|new")
_WEIGHED = re.compile(rf"\d (?:{KG}|{LB}) (?:\w+ )?dumb|dumb\w+ (?:\w+ ){{0,3}}{N} (?:{KG}|{LB})\b")
_MOST_DUMBBELLS = 80


def read_programme(statement: Statement) -> Fields:
    said = statement.said
    named = [
        split
        for split, pattern in _SPLITS.items()
        if (found := re.search(pattern, said)) and not _PASSED_OVER.search(said[: found.start()])
    ]
    statement.guess_if(len(named) > 1)
    if named:
        return {"programme": named[0]}
    if _BACK_ON.search(said):
        return {"programme": "auto"}
    return {"programme": "none"} if _ONLY_LOG.search(said) else {}


def read_loads(statement: Statement) -> Fields:
    said = re.sub(r"\b(?:a|1) pair\b|\b\d x\b", "pair", statement.said)
    for low, high in re.findall(rf"({N}) ?(?:kg|lbs?)?[-–]({N})", statement.text):
        said = re.sub(
            rf"\b{re.escape(low)} (?:kg |lbs? )?{re.escape(high)}\b", f"{low} to {high}", said
        )
    usual = unit_of(statement.known.get("units", "metric"))
    unit = (
        "lb" if re.search(rf"\b{LB}\b", said) else "kg" if re.search(rf"\b{KG}\b", said) else usual
    )
    held = Loads.model_validate(statement.known.get("loads") or {})
    of_the_bar = re.search(r"plate|disc|barbell|\bbar\b", said)
    if of_the_bar and not _OF_DUMBBELLS.search(said):
        step = _barbell_step(said)
        return (
            {"loads": Loads(dumbbells=held.dumbbells, barbell_step=f"{step:g} {unit}")}
            if step
            else {}
        )
    statement.guess_if(bool(of_the_bar))
    weights = [
        f"{one:g} {unit}"
        for one in _dumbbells(said[: of_the_bar.start()] if of_the_bar else said, unit, statement)
    ]
    kept = held.dumbbells if _AS_WELL.search(said) else ()
    return (
        {"loads": Loads(dumbbells=[*kept, *weights], barbell_step=held.barbell_step)}
        if weights
        else {}
    )


def read_kit(statement: Statement) -> Fields:
    """The equipment, and the dumbbells' weights if they are given with it."""
    fields = read_equipment(statement)
    weighed = (one for one in statement.utterance.pieces if _WEIGHED.search(" ".join(one.words)))
    words = Utterance(tuple(weighed))
    lost = statement.likeliest("equipment", "equipment_gone") == "equipment_gone"
    return fields | (
        read_loads(replace(statement, utterance=words)) if words.pieces and not lost else {}
    )


def _barbell_step(said: str) -> float | None:
    """A plate goes on each side."""
    jump = re.search(
        rf"({N}) (?:\w+ )?(?:jump|increment)|(?:jump|increment|go up)\D{{0,25}}({N})", said
    )
    figures = [float(one) for one in re.findall(N, said) if float(one)]
    return float(jump[1] or jump[2]) if jump else 2 * min(figures, default=0) or None


def _dumbbells(said: str, unit: str, statement: Statement) -> list[float]:
    stated = _A_STEP.search(said)
    step = (stated and float(stated[1] or stated[2])) or (5 if unit == "lb" else 2)
    figures = [float(one) for one in re.findall(N, _A_STEP.sub("", said))]
    span = _A_RANGE.search(said)
    is_the_top = len(figures) == 1 and re.search(r"up to|max|heaviest|top out", said)
    if not (span or is_the_top):
        return figures
    statement.guess_if(not stated)
    low, high = (float(span[1]), float(span[2])) if span else (step, figures[0])
    count = min(_MOST_DUMBBELLS - 1, int((high - low) / step) + 1)
    return [*(low + n * step for n in range(count)), high]
