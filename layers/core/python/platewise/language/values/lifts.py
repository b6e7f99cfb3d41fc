"""Exercises by their gym names, and the sets, loads and minutes that were done."""

import re
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from functools import cache

from platewise.data.exercises import packaged_exercises
from platewise.domain.people.typed import KG_A_POUND
from platewise.domain.text import normalise
from platewise.domain.training.progression import LoggedSet
from platewise.language.text.normaliser import N, form
from platewise.language.text.phrases import table
from platewise.language.values.dates import TIME_WORDS
from platewise.language.values.measures import KG, LB

_SLANG = table(
    "dumbbell: db dumbell; barbell: bb; kettlebell: kb; push up: pushup pressup; pull up: pullup;"
    "chin up: chinup; romanian deadlift: rdl; overhead press: ohp; deadlift: dl deadlifted;"
    "bench: benched benching; squat: squatted squatting; curl: curled; press: pressed;"
    "plank: planked; crunch: situp"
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
_UNLOADED = {"squat": "bodyweight_squat"}
_BARBELL_KG = 40  # from here, "bench" is with a barbell, whatever the workouts have
ACTIVITIES = {
    "run": "ran|run|running|jog|jogged|jogging|parkrun",
    "walk": "walk|walked|walking|hike|hiked|hiking",
    "ride": "cycled|cycling|biked|bike|biking|rode|ride|spin|spinning",
    "swim": "swam|swim|swimming",
    "row": "rowed|rowing",
    **{name: name for name in (
        "yoga", "pilates", "cardio", "hiit", "football", "soccer", "tennis", "basketball",
        "climbing", "boxing", "dancing", "zumba", "crossfit", "badminton", "squash", "golf",
        "elliptical", "treadmill", "stretching",
    )},
}  # fmt: skip


@dataclass(frozen=True)
class Done:
    exercise_id: str | None  # None for one that is not in the library
    said: str
    sets: tuple[LoggedSet, ...]


@cache
def _names() -> Mapping[str, frozenset[str]]:
    return {key: frozenset(normalise(e.name).split()) for key, e in packaged_exercises().items()}


def _gym_words(text: str) -> str:
    said = re.sub(r"\b(up|rdl|db)s\b", r"\1", normalise(form(text))).replace("sit up", "crunch")
    said = said.replace("press up", "push up").replace("pull down", "pulldown")
    return " ".join(_SLANG.get(word, word) for word in said.split())


def find_exercise(text: str, planned: Collection[str] = (), *, loaded: bool = True) -> str | None:
    """The exercise named. Of those that "squats" could be, one in `planned` comes first."""
    said, names = _gym_words(text), _names()
    present = set(said.split())
    whole = max((k for k in names if names[k] <= present), key=lambda k: len(names[k]), default="")
    movement = next((m for m in _MOVEMENTS if f" {m} " in f" {said} "), None)
    if movement is None or (whole and names[whole] != set(movement.split())):
        return whole or None
    usual = _MOVEMENTS[movement] if loaded else _UNLOADED.get(movement, _MOVEMENTS[movement])
    kin = [key for key, name in names.items() if set(movement.split()) <= name] or [usual]
    return max(kin, key=lambda key: (len(names[key] & present), key in planned, key == usual))


def find_activity(text: str) -> str | None:
    said = form(text)
    return next((name for name, p in ACTIVITIES.items() if re.search(rf"\b(?:{p})\b", said)), None)


def read_sets(text: str, *, pounds: bool = False) -> tuple[LoggedSet, ...]:
    """From "3x8 at 60", "60 kg 3 sets of 8", "100 for 5", "8, 8, 6 @ 60" or "20 push-ups"."""
    said = TIME_WORDS.pattern.sub("", form(text))
    said = re.sub(rf"({N}) min\w*", lambda m: f"{float(m[1]) * 60:g}", said)
    load, unit = None, rf"(?: ({KG})| ({LB}))"
    found = re.search(rf"({N}){unit}\b", said) or re.search(rf"(?:@|at|with) ({N})()()", said)
    found = found or re.search(rf"\d x \d+ x ({N})()()", said)
    found = found or re.search(r"\b(\d{2,3}(?:\.\d+)?)()() (?:for |(?=\d+ x ))", said)
    found = found or re.search(r"(?<!x )\b((?:[2-9]\d|\d{3})(?:\.\d+)?)()() x ", said)
    found = found or re.search(rf"\d x \d+ ({N})()()", said)
    if found:
        in_pounds = found[3] or (pounds and not found[2])
        load = round(float(found[1]) * (KG_A_POUND if in_pounds else 1), 1)
        said = said[: found.start(1)] + said[found.end(1) :]
    if grid := re.search(r"\b(\d+) (?:x|by|sets?(?: of| x| ,)?) (\d+)", said):
        reps = [int(grid[2])] * min(int(grid[1]), 31)
    elif sets := re.search(r"\b(\d+) sets?\b", said):
        others = re.findall(r"\b\d+\b", said.replace(sets[0], ""))
        reps = [int(n) for n in others[:1]] * min(int(sets[1]), 31)
    else:
        reps = [int(n) for n in re.findall(r"(?<![\d.])\d+(?![\d.])", said)]
    return tuple(LoggedSet(reps=count, load_kg=load) for count in reps)


def read_lifts(text: str, planned: Collection[str] = (), *, pounds: bool = False) -> list[Done]:
    """Each exercise with its sets. Raises ValueError for a figure that nobody lifts."""
    parts: list[str] = []
    for part in re.split(r" (?:,|and|then|plus)(?: (?:and|then))* ", form(text)):
        own = find_exercise(part) or find_activity(part) or re.search(r"[a-z]{3} \d+ x \d", part)
        if parts and not (own and re.search(r"\d", parts[-1])):
            parts[-1] += f" , {part}"
        else:
            parts.append(part)
    done = []
    for part in parts:
        if not find_activity(part) and (find_exercise(part) or re.search(r"\d x \d|\bsets", part)):
            sets = read_sets(part, pounds=pounds)
            load = max((one.load_kg or 0 for one in sets), default=0)
            likely = planned if load < _BARBELL_KG and (load or "squat" not in part) else ()
            done.append(Done(find_exercise(part, likely, loaded=load > 0), part, sets))
    return done
