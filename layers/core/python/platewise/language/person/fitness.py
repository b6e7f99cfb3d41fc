"""Fitness level, daily activity, equipment, injuries and workout days.

Each reader gives profile fields. Unless `asked`, it takes only what cannot be about anything else.
"""

import re
from typing import Any

from platewise.domain.people.profile import Activity, Equipment, FitnessLevel, Injury
from platewise.domain.people.schedule import WEEKDAYS, Weekday
from platewise.language.text.short_replies import clauses, negated, tidy
from platewise.language.values.times import read_days, read_minutes, read_time

Fields = dict[str, Any]

_LEVELS: dict[FitnessLevel, tuple[str, str]] = {  # said at any time; said when asked
    "beginner": (
        r"beginner|novice|newbie|noob|out of shape|unfit|couch potato|never (?:really )?(?:trained|"
        r"exercised|lifted|worked out)|new to (?:the gym|exercis\w+|training|fitness|lifting)",
        r"new|start\w*|(?:not|nt) (?:\w+ )?(?:fit|trained|exercised?|worked out|work out)|rusty|"
        r"getting back|no experience|basic|poor",
    ),
    "intermediate": (
        r"intermediate",
        r"some experience|average|medium|middl\w+|decent\w*|(?:fairly|pretty|quite|reasonably) fit|"
        r"on and off|regularly|in (?:good|ok) shape",
    ),
    "advanced": (
        r"advanced|powerlifter|bodybuilder",
        r"expert|experienced|athlete|very fit|elite|compet\w+|marathon\w*|triathl\w+|pro",
    ),
}
_NAMED_ACTIVITY: dict[Activity, tuple[str, str]] = {
    "sedentary": (
        r"sedentary|inactive|not (?:at all |very |that |really |too )?active|couch potato",
        r"(?:barely|hardly|rarely|dont|do not) (?:\w+ )?mov\w+|no activity|^not (?:much|very)$",
    ),
    "very_active": (r"(?:very|extremely|super|highly|extra)[ _]active", r"very high"),
    "light": (
        r"(?:lightly|slightly|somewhat|a bit|a little|mildly) active|light(?:ly)? (?:daily "
        r")?activity|"
        r"activity(?: level)?(?: is|:)? light",
        r"light(?:ly)?|low",
    ),
    "moderate": (
        r"(?:moderately|fairly|reasonably) active|moderate (?:daily )?activity|"
        r"activity(?: level)?(?: is|:)? moderate",
        r"moderate(?:ly)?",
    ),
    "active": (r"(?:im|am|pretty|quite|really) active|activity(?: is|:)? active", r"active|high"),
}
_ACTIVITIES: tuple[Activity, ...] = ("sedentary", "light", "moderate", "active", "very_active")
# How many steps up the scale a day's work is, before any training.
_JOBS = {
    3: r"construction|builder|labou?rer|farm\w*|warehouse|landscap\w+|roofer|bricklayer|"
    r"(?:building|work|job) ?sites?|scaffolder|plasterer|carpenter|removals|"
    r"(?:physical|manual|heavy) (?:job|work|labou?r)",
    2: r"on my feet|nurse|wait(?:er|ress)|retail|postman|cleaner|chef|barista|walk a lot|"
    r"lots of walking|(?:cycle|bike) to work|stand\w* all day",
    1: r"walk\w*|teacher|garden\w+|chas\w+|housework|errands|yoga",
    0: r"desk|office|sit(?:s|ting)?|seated|sat|computer|driver|drive|work from home|wfh|"
    r"programmer|developer|couch|sofa",
}
_EQUIPMENT: dict[Equipment, str] = {
    "dumbbells": r"dumb ?bells?|dumbels?|dbs?|(?:hand|free|some|few) weights",
    "barbell": r"barbells?|(?:squat|power) rack|olympic bar",
    "bands": r"(?<!gastric )(?<!it )bands?",
    "kettlebell": r"kettle ?bells?|kbs?",
    "machines": r"machines|(?:cable|smith) machine|cables|leg press|multi ?gym",
    "bench": r"bench",
    "pull_up_bar": r"(?:pull|chin)[ _-]?up[ _]bar",
}
_GYM = (
    r"(?:full|commercial|proper|equipped|stocked) gym|gym (?:member\w*|access)|"
    r"(?:access to|member of|belong to|joined) (?:a |the )?gym"
)
_NO_KIT = (
    r"body ?weight only|(?:just|only) (?:my )?body ?weight|no (?:\w+ ){0,2}(?:equipment|kit|gear)|"
    r"(?:dont|do not) (?:have|own) any (?:equipment|kit|gear)"
)
_JOINTS: dict[Injury, str] = {
    "knee": r"knees?|acl|mcl|meniscus|patell\w+",
    "lower_back": r"(?<!getting )(?<!get )(?<!go )(?<!years )(?<!while )(?<!im )(?:lower_)?back|"
    r"lumbar|sciatica|spine|dis[ck]s?",
    "shoulder": r"shoulders?|rotator cuff",
    "wrist": r"wrists?|carpal tunnel",
    "ankle": r"ankles?|achilles|plantar fasciitis|foot",
    "hip": r"hips?",
    "neck": r"neck|whiplash",
    "elbow": r"elbows?",
}
_HURTS = (
    r"\b(?:bad|sore|pain\w*|hurts?|injur\w+|dodgy|aches?|achy|torn|tore|sprain\w*|surgery|tweak\w*|"
    r"bother(?:s|ing)|hurting|aching|killing me|(?:playing|acting|flaring) up|twinges?|"
    r"arthritis|weak|stiff|problems?|issues?|replace\w*|sciatica|herniated|slipped|plays up)\b"
)
_TRAINING = r"\b(?:work(?:ing)? ?outs?|train\w*|gym|exercis\w+|lift\w*|sessions?|runs?|running)\b"
_SPREAD = ((), (2,), (0, 3), (0, 2, 4), (0, 1, 3, 4), (0, 1, 2, 4, 5), (0, 1, 2, 3, 4, 5))


def _said(pattern: str, plain: str) -> bool:
    """Whether the text has the pattern anywhere that it is not denied."""
    return any(
        not negated(clause, found.start())
        for clause in clauses(plain)
        for found in re.finditer(rf"\b(?:{pattern})\b", clause)
    )


def _times_a_week(plain: str) -> int | None:
    plain = re.sub(r"\b(?:twice|a couple(?: of)?(?: times)?)\b", "2 times", plain)
    plain = plain.replace("once", "1 time").replace("a few", "3")
    unit = r"(?:days?|times?|x|sessions?|workouts?|mornings|evenings|(?:a|per|/) ?week)\b"
    found = re.search(
        rf"(?<![\d.:])([0-7])(?: ?(?:-|to|or) ?[1-7])? ?{unit}(?! (?:a|per) day)", plain
    )
    return int(found[1]) if found else None


def read_fitness(text: str, *, asked: bool = True) -> Fields:
    plain = tidy(text)
    found = {"fitness_level": _level(plain, asked), "activity": _activity(plain, asked)}
    return {name: value for name, value in found.items() if value}


def _level(plain: str, asked: bool) -> FitnessLevel | None:
    if named := [level for level, (sure, _) in _LEVELS.items() if _said(sure, plain)]:
        return named[0]
    if not asked:
        return None
    spell = re.search(
        r"\b(\d+|a|few|several|many|for)\+? (year|month)s?\b(?! old| ago| off)", plain
    )
    if spell and re.search(_TRAINING, plain) and not negated(plain, spell.start()):
        count = int(spell[1]) if spell[1].isdigit() else 1 if spell[1] == "a" else 3
        months = count * (12 if spell[2] == "year" else 1)
        return "beginner" if months < 6 else "intermediate" if months < 48 else "advanced"
    return next((level for level, (_, loose) in _LEVELS.items() if _said(loose, plain)), None)


def _activity(plain: str, asked: bool) -> Activity | None:
    for index in range(1 + asked):
        for activity, patterns in _NAMED_ACTIVITY.items():
            if _said(patterns[index], plain):
                return activity
    if not asked and not re.search(r"desk job|office job|on my feet|sit\w* (?:all|most)", plain):
        return None
    if steps := re.search(r"(\d+)[,.]?(\d{3}|k) steps", plain):
        thousands = int(steps[1])
        return _ACTIVITIES[sum(thousands >= limit for limit in (5, 8, 12, 18))]
    job = next((step for step, pattern in _JOBS.items() if _said(pattern, plain)), None)
    sessions = _times_a_week(plain) or 0
    if re.search(rf"{_TRAINING} (?:every ?day|daily|most days)", plain):
        sessions = 6
    if job is None and not sessions:
        return None
    training = sum(sessions >= limit for limit in (1, 3, 6))
    return _ACTIVITIES[min(4, max(job or 0, training) + (min(job or 0, training) >= 2))]


def read_equipment(text: str, *, asked: bool = True) -> Fields:
    plain = tidy(text)
    if _said(_GYM, plain) or (asked and _said(r"(?<!home )(?<!garage )gym|everything", plain)):
        return {"equipment": tuple(_EQUIPMENT)}
    owned = [name for name, pattern in _EQUIPMENT.items() if _said(pattern, plain)]
    if asked and not owned and _said("weights", plain):
        owned = ["dumbbells"]
    bare = r"body ?weight|nothing|mat|treadmill|bike|no gym|at home|^none|^no$"
    bare += r"|(?:just|only) (?:\w+ ){0,3}(?:floor|carpet|room|bedroom|garden|park|myself|body)"
    if owned or re.search(rf"\b(?:{_NO_KIT}{f'|{bare}' if asked else ''})\b", plain):
        return {"equipment": tuple(owned)}
    return {}


def read_injuries(text: str, *, asked: bool = True) -> Fields:
    plain = tidy(text)
    parts = [
        clause
        for clause in clauses(plain)
        if (asked or re.search(_HURTS, clause))
        and not re.search(r"\b(?:is|are|feels?) (?:fine|ok|good)|healed", clause)
    ]
    # "I can't bend my knee" names an injury, for all its "can't".
    stated = re.sub(r"\b(?:cant|cannot|not great|not good)\b", "", "; ".join(parts))
    stated = re.sub(r"\bno (?:equipment|kit|gear|gym)\b|\d ?foot", "", stated)
    stated = re.sub(r"\bbacks\b", "my back is", stated)
    hurt = tuple(joint for joint, pattern in _JOINTS.items() if _said(pattern, stated))
    unhurt = r"\b(?:no|not|without|dont have)\b[^,.;]{0,30}\binjur|injury[ -]free|nothing hurts"
    if hurt or re.search(rf"{unhurt}|injuries:? (?:none|no)", plain):
        return {"injuries": hurt}
    return {}


def spread(count: int) -> tuple[Weekday, ...]:
    """That many workout days with rest between them, and at least one day off."""
    return tuple(WEEKDAYS[index] for index in _SPREAD[min(count, 6)])


def read_workouts(text: str, *, asked: bool = True) -> Fields:
    plain = tidy(text)
    if re.search(r"\bno (?:workouts?|training|exercise)\b|just (?:the )?(?:meals|food)", plain):
        return {"workout_days": ()}
    if asked and re.search(rf"(?:dont|not|wont) (?:\w+ ){{0,2}}{_TRAINING}(?! on| at| in)", plain):
        return {"workout_days": ()}
    if re.fullmatch(r"[0-7]", plain):
        return {"workout_days": spread(int(plain))} if asked else {}
    if not asked:
        about = (s for s in re.split(r"[;!?]|\.\s", plain) if _about_training(s))
        plain = "; ".join(about)
    # What is said of meals or water in the same breath is not a workout's time.
    other = r"\b(?:breakfast|lunch|dinner|snack|eat|meals|remind\w*)\b(?! ?(?:time|break))"
    plain = "; ".join(c for c in clauses(plain.replace("but", "except")) if not re.search(other, c))
    days, count = read_days(plain), _times_a_week(plain)
    if not days and not asked:
        plain = "; ".join(c for c in clauses(plain) if re.search(_TRAINING, c))
    if count is not None and (not days or len(days) > count + 1) and asked:
        days = spread(count)
    at = read_time(plain, 15) if asked or days or re.search(r"\bat \d|\d ?[ap]m", plain) else None
    found = {"workout_days": days[:6], "workout_time": at, "workout_minutes": read_minutes(plain)}
    return {name: value for name, value in found.items() if value}


def _about_training(sentence: str) -> bool:
    return bool(re.search(_TRAINING, sentence)) or len(read_days(sentence)) in (2, 3, 4)
