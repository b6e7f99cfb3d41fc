"""Exercises and activities by their everyday names, each with the sets that were done."""

import re
from collections.abc import Collection, Mapping
from dataclasses import dataclass, replace
from functools import cache

from platewise.data.exercises import packaged_exercises
from platewise.domain.text import normalise
from platewise.domain.training.sessions import LoggedSet
from platewise.language.text.phrases import table
from platewise.language.values.sets import read_sets

BARBELL_KG = 40  # from here, "bench" is with a barbell, whatever the workouts have
_SLANG = table(
    "dumbbell: db dumbell; barbell: bb; kettlebell: kb; push up: pushup pressup; pull up: pullup;"
    "chin up: chinup; romanian deadlift: rdl; overhead press: ohp; deadlift: dl deadlifted;"
    "bench: benched benching; squat: squatted squatting; curl: curled; press: pressed;"
    "plank: planked; crunch: situp; pushdown: pressdown; fly: flye; barbell row: pendlay"
)
# The words that name a movement, with the exercise meant if the person's workouts have none.
_MOVEMENTS = {
    "bench": "barbell_bench_press", "split squat": "bulgarian_split_squat",
    "squat": "barbell_back_squat", "romanian deadlift": "barbell_romanian_deadlift",
    "deadlift": "barbell_deadlift", "overhead press": "barbell_overhead_press",
    "military press": "barbell_overhead_press", "shoulder press": "dumbbell_shoulder_press",
    "chest press": "chest_press_machine", "leg curl": "seated_leg_curl", "curl": "dumbbell_curl",
    "row": "barbell_row", "push up": "push_up", "pull up": "pull_up", "chin up": "chin_up",
    "lunge": "reverse_lunge", "plank": "plank", "pulldown": "lat_pulldown",
    "hip thrust": "barbell_hip_thrust", "bridge": "glute_bridge", "crunch": "reverse_crunch",
    "calf raise": "standing_calf_raise", "lateral raise": "dumbbell_lateral_raise",
    "swing": "kettlebell_swing", "pushdown": "cable_pushdown", "face pull": "cable_face_pull",
    "step up": "dumbbell_step_up", "floor press": "dumbbell_floor_press",
    "pallof": "band_pallof_press", "hinge": "single_leg_hip_hinge", "fly": "dumbbell_reverse_fly",
}  # fmt: skip
_OTHER_NAMES = {
    "press up": "push up", "pull down": "pulldown", "push down": "pushdown",
    "dead lift": "deadlift", "dead(?! bug)|pulled(?= \\d)": "deadlift",
    "(?:lat|side) raise|lateral(?! raise)": "lateral raise",
    "chin(?! up)": "chin up", "calve|calf(?! raise| press)": "calf raise",
    "hamstring curl|ham curl": "leg curl",
    "skull ?crusher|tricep extension": "lying dumbbell extension",
    "incline (?:dumbbell |db )?(?:bench(?: press)?|press)|incline (?:dumbbell|db)":
        "incline dumbbell press",
    "bulgarian(?! split)": "bulgarian split squat", "goblet(?! squat)": "goblet squat",
    "(?<!incline )(?<!seated )(?:dumbbell|db) (?:chest )?press": "dumbbell bench press",
    "(?<!chair )sit to stand": "chair sit to stand", "glute squeeze": "standing glute squeeze",
    "pec (?:fly|dec)": "pec deck",
    "knee raise|(?<!hanging )leg raise(?! side)": "hanging knee raise",
    "hack squat": "hack squat machine", "cable row": "seated cable row", "rear delt": "fly",
}  # fmt: skip
_UNLOADED = {"squat": "bodyweight_squat"}
_UNLISTED = re.compile(r"\b(?!then|for|and|did|with|another|last)[a-z]{3,} \d+ (?:x \d|sets)")
_COUNTED = re.compile(r"\d x \d|\d (?:kg|lbs?) \d+ , \d|\b(?:sets|lots) of \d|\breps\b")
_SESSION_LENGTH = re.compile(r"(?<!x )(?<!of )\b\d\d+ min\w*")
# "2 sets of 10 of the squat, the row and the press" gives them all those sets.
_OF_EACH = re.compile(r"\d (?:reps )?(?:each )?of (?:the |each )?[a-z]")
_PLATES_ON_A_BAR = re.compile(
    r"\b(?:the )?bar (?:plus|with|and) (\d+(?:\.\d+)?) (?:s\b|(?:kg |lb )?(?:a|each|per) side)"
)
_THE_EMPTY_BAR = re.compile(r"\b(?:just the|only the|the empty|an? empty) bar\b(?= (?:for|x) \d)")
_LEFT_OUT = re.compile(r" (?:[,.]|but|and) (?:i )?(?:skipped|didnt do|left out) [a-z ]+(?= [,.]|$)")
ACTIVITIES = {
    "run": "ran|run|running|jog|jogged|jogging|parkrun",
    "walk": "walk|walks|walked|stroll|walking|hike|hiked|hiking",
    "ride": "cycled|cycling|bicycle(?! crunch)|biked|bike|biking|rode|ride|spin|spinning",
    "football": "football|footy|5 a side|futsal",
    "basketball": "basketball|bball|hoops",
    "stair climber": "stair ?climber",
    "swim": "swam|swim|swimming",
    "row": r"rowed|rowing|rower|erg|\d+ (?:k|km|m) row",
    **{name: name for name in (
        "yoga", "pilates", "cardio", "hiit", "soccer", "tennis",
        "climbing", "boxing", "dancing", "zumba", "crossfit", "badminton", "squash", "golf",
        "elliptical", "treadmill", "stretching", "cricket", "rugby", "netball", "hockey", "padel",
        "pickleball", "volleyball", "aerobics", "circuits", "skipping", "gardening", "peloton",
        "barre", "bouldering", "skiing", "surfing", "stairmaster", "bootcamp", "judo", "karate",
        "bjj", "lacrosse", "softball", "baseball", "hurling", "kickboxing", "salsa", "ballet",
    )},
}  # fmt: skip


@dataclass(frozen=True)
class ReportedLift:
    exercise_id: str | None  # None for one that is not in the library
    said: str
    sets: tuple[LoggedSet, ...]


@cache
def _names() -> Mapping[str, frozenset[str]]:
    return {key: frozenset(normalise(e.name).split()) for key, e in packaged_exercises().items()}


@cache
def _everyday_names() -> list[tuple[frozenset[str], str]]:
    """Longest first. Those of cardio are activities, and a bare movement may be any of its kind."""
    lifts = (e for e in packaged_exercises().values() if e.pattern != "cardio")
    names = ((_gym_words(name), e.id) for e in lifts for name in e.also)
    kept = ((frozenset(name.split()), key) for name, key in names if name not in _MOVEMENTS)
    return sorted(kept, key=lambda pair: -len(pair[0]))


def _gym_words(said: str) -> str:
    said = re.sub(r"\b(up|rdl|db)s\b", r"\1", normalise(said)).replace("sit up", "crunch")
    for everyday, listed in _OTHER_NAMES.items():
        said = re.sub(rf"\b(?:{everyday})\b", listed, said)
    return " ".join(_SLANG.get(word, word) for word in said.split())


@cache
def _vocabulary() -> frozenset[str]:
    everyday = (name for name, _ in _everyday_names())
    words = frozenset[str]().union(*_names().values(), *everyday, *map(str.split, _MOVEMENTS))
    return frozenset(word for word in words if not word.isdigit()) - {"and", "with", "the", "a"}


def exercise_words(said: str) -> str:
    """Those of its words that name an exercise."""
    known = _vocabulary()
    return " ".join(dict.fromkeys(word for word in _gym_words(said).split() if word in known))


def is_only_an_exercise(said: str) -> bool:
    others = set(_gym_words(said).split()) - set(exercise_words(said).split())
    return not others and find_exercise(said) is not None


def find_exercise(said: str, planned: Collection[str] = (), *, loaded: bool = True) -> str | None:
    """The exercise named. Of those that "squats" could be, one in `planned` comes first."""
    said, names = _gym_words(said), _names()
    present = set(said.split())
    whole = max((k for k in names if names[k] <= present), key=lambda k: len(names[k]), default="")
    movement = next((m for m in _MOVEMENTS if f" {m} " in f" {said} "), None)
    least = max(len(names.get(whole, ())), len((movement or "").split()))
    everyday = (key for name, key in _everyday_names() if len(name) > least and name <= present)
    if found := next(everyday, None):
        return found
    if movement is None or (whole and names[whole] != set(movement.split())):
        return whole or None
    usual = _MOVEMENTS[movement] if loaded else _UNLOADED.get(movement, _MOVEMENTS[movement])
    kin = [key for key, name in names.items() if set(movement.split()) <= name] or [usual]
    return max(kin, key=lambda key: (len(names[key] & present), key in planned, key == usual))


def as_planned(key: str | None, planned: Collection[str]) -> str | None:
    """Their "leg press" is the "shallow leg press" of their workouts, on the same kit."""
    names, library = _names(), packaged_exercises()
    if key is None or key not in names or key in planned:
        return key
    forms = (one for one in planned if one in names and names[key] < names[one])
    return next((one for one in forms if library[one].equipment == library[key].equipment), key)


def find_activity(said: str) -> str | None:
    return next((name for name, p in ACTIVITIES.items() if re.search(rf"\b(?:{p})\b", said)), None)


def _loaded_bar(found: re.Match[str], pounds: bool) -> str:
    """The "25s" of "the bar plus 25s" are one on each side."""
    bar, unit = (45, "lb") if pounds else (20, "kg")
    return f"barbell {bar + 2 * float(found[1]):g} {unit}"


def read_lifts(said: str, *, pounds: bool = False) -> list[ReportedLift]:
    """Each exercise with its sets. Raises ValueError for a figure that nobody lifts."""
    said = _PLATES_ON_A_BAR.sub(lambda found: _loaded_bar(found, pounds), said)
    said = _THE_EMPTY_BAR.sub("45 lb" if pounds else "20 kg", said)
    said = _LEFT_OUT.sub("", said)
    parts: list[str] = []
    for part in re.split(r" (?:,|\.|and|then|plus)(?: (?:and|then))* ", said):
        own = find_exercise(part) or find_activity(part) or _UNLISTED.search(part)
        if parts and not (own and (re.search(r"\d", parts[-1]) or _OF_EACH.search(parts[0]))):
            parts[-1] += f" , {part}"
        else:
            parts.append(part)
    done = []
    for part in parts:
        key, activity = find_exercise(part), find_activity(part)
        counted = _COUNTED.search(part) or (re.search(r"\d sets\b", part) and not activity)
        if counted or (key and not activity):
            figures = _SESSION_LENGTH.sub("", part) if counted else part
            if key and "hold" in packaged_exercises()[key].traits:  # "45s" is then no dumbbell
                figures = re.sub(r"(?<=\d) s\b", " sec", figures)
            loaded = bool(
                key and key.startswith("barbell") and not re.search(r"\d+ \w*squats", part)
            )
            done.append(ReportedLift(key, part, read_sets(figures, pounds=pounds, loaded=loaded)))
    shared = done and _OF_EACH.search(done[0].said)
    return [replace(one, sets=one.sets or done[0].sets) for one in done] if shared else done
