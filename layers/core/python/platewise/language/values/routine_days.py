"""A routine as people type it: "monday push: bench 4x6-8, ohp 3x8, dips"."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from platewise.data.exercises import packaged_exercises
from platewise.domain.people.schedule import WEEKDAYS, Weekday
from platewise.domain.people.weights_owned import in_kg
from platewise.domain.training.exercises import exercise_called
from platewise.domain.training.routine import RoutineExercise
from platewise.language.text.normaliser import N
from platewise.language.values.lifts import exercise_words, find_exercise
from platewise.language.values.measures import KG, LB
from platewise.language.values.times import read_days

_DAY = rf"\b(?:{'|'.join(WEEKDAYS)})s?\b"
_DAYS = re.compile(rf"{_DAY}(?:(?: ,| and| /)* {_DAY})*")
_DOSE = re.compile(
    r"\b(?P<sets>\d\d?) (?:(?:sets? )?(?:x|of|by) |sets? )"
    r"(?:(?P<low>\d+)(?: to (?P<high>\d\d?)\b)?|amrap|max|failure)(?: reps)?|\b(?P<only>\d) sets\b"
)
_LOAD = re.compile(rf"(?:(?:@|\bat|\bwith|\bx) )?\b({N})(?: (?:({KG})|({LB}))\b|(?= ?$))")
_ASIDE = re.compile(rf"(?:@ |at )?\brpe {N}|\bday \d\b")
_TITLE = re.compile(
    r"^(?:(?:is|s|=|,|my|will be|i do) )*((?:(?:push|pull|legs?|upper|lower|full|body|chest|back|"
    r"arms?|"
    r"shoulders?|glutes?|and)\b ?)+)(?:[ab12] ?)?(?:day )?(?:from now on )?(?=,|$)"
)
_FILLER = re.compile(
    r"\b(?:i|im|my|me|is|its|it|do|be|can|could|would|you|please|pls|ta|mate|thanks|the|a|an|some|"
    r"to|on|onto|in|into|for|from|of|at|as|with|and|then|also|too|every|each|all|always|now|add|"
    r"put|pop|stick|whack|tack|throw|slot|chuck|include|want|need|get|make|take|out|off|drop|"
    r"remove|"
    r"cut|ditch|bin|lose|scrap|no|more|extra|exercise|end|session|workouts?|training|days?|routine|"
    r"programme|program|like|id|this|that|same|thing|after|top|s)\b|[,.?=@/]"
)
_MOST_WORDS = 3  # in the name of an exercise that the library lacks


@dataclass(frozen=True)
class TypedDay:
    weekdays: tuple[Weekday, ...]
    title: str | None
    exercises: tuple[RoutineExercise, ...]


def with_ranges(said: str, text: str) -> str:
    """The plain form has lost the hyphen that tells "6-8" from "6 at 8"."""
    for low, high in re.findall(r"(\d+) ?[-–] ?(\d+)", text):
        said = re.sub(rf"\b{low} {high}\b", f"{low} to {high}", said)
    return said


def read_routine_days(said: str, unit: str) -> list[TypedDay]:
    marks = list(_DAYS.finditer(said))
    if len(marks) < 2:
        lead, rest = (said[: marks[0].start()], said[marks[0].end() :]) if marks else ("", said)
        days = [_day(read_days(said), rest, unit)]
        return days if days[0].exercises else [_day(read_days(said), lead, unit)]
    # People put each day either always before its exercises, or always after.
    edges = [0, *(at for mark in marks for at in mark.span()), len(said)]
    parts = [said[start:end] for start, end in zip(edges[::2], edges[1::2], strict=True)]
    parts = parts[1:] if read_exercises(parts[-1], unit) else parts[:-1]
    return [_day(read_days(mark[0]), part, unit) for mark, part in zip(marks, parts, strict=True)]


def _day(weekdays: tuple[Weekday, ...], said: str, unit: str) -> TypedDay:
    title = _TITLE.match(said := said.strip())
    name = title[1].strip().capitalize() if title else None
    return TypedDay(weekdays, name, read_exercises(said[title.end() :] if title else said, unit))


def read_exercises(said: str, unit: str) -> tuple[RoutineExercise, ...]:
    """Sets and repetitions that stand alone are for those that have none."""
    found, loose = list[RoutineExercise](), None
    for part in _parts(_ASIDE.sub("", _DAYS.sub("", said))):
        dose, words = _DOSE.search(part), _DOSE.sub("", part).strip()
        load = _LOAD.search(words)
        kg = load and in_kg(float(load[1]), "kg" if load[2] else "lb" if load[3] else unit)
        if name := _name(_LOAD.sub("", words).strip(), counted=bool(dose)):
            found.append(RoutineExercise(name=name, load_kg=kg or None, **_figures(dose)))
        loose = dose if dose and (not name or part.endswith("each")) else loose
    filled = (
        one if "sets" in one.model_fields_set else one.but(**_figures(loose)) for one in found
    )
    return tuple({one.name: one for one in filled}.values())


def _parts(said: str) -> Iterator[str]:
    for part in re.split(r" ?(?:,|\.(?!\d)|/|\bthen\b|\band\b|\bplus\b) ?", said):
        doses = list(_DOSE.finditer(part))
        leads = doses and not _FILLER.sub("", part[: doses[0].start()]).strip()
        cuts = (
            [one.start() for one in doses[1:]]
            if leads
            else [_past_its_load(part, one.end()) for one in doses[:-1]]
        )
        yield from (part[a:b].strip() for a, b in zip([0, *cuts], [*cuts, None], strict=True))


def _past_its_load(part: str, at: int) -> int:
    load = re.match(rf" (?:@ |at )?{N}(?: (?:{KG}|{LB})\b)?", part[at:])
    return at + (load.end() if load else 0)


def _figures(dose: re.Match[str] | None) -> dict[str, object]:
    if dose is None:
        return {}
    reps = sorted(int(one) for one in (dose["low"], dose["high"] or dose["low"]) if one)
    return {"sets": int(dose["sets"] or dose["only"]), "rep_range": tuple(reps) or None}


def _name(words: str, *, counted: bool) -> str | None:
    """The library's name, or else the person's own for what is plainly an exercise."""
    library, bare = packaged_exercises(), " ".join(_FILLER.sub(" ", words).split())
    if found := exercise_called(library, words) or exercise_called(library, bare):
        return found.name
    is_short = 0 < len(bare.split()) <= _MOST_WORDS and not re.search(r"\d", bare)
    key, known = find_exercise(words), exercise_words(bare).split()
    if key and not (is_short and counted and len(known) < len(bare.split())):
        return library[key].name
    return (
        bare
        if is_short and (counted or (known and bare.split()[-1].removesuffix("s") in known))
        else None
    )
