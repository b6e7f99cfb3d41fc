"""Fitness level, daily activity, equipment and injuries."""

import re
from itertools import pairwise

from platewise.domain.people.profile import Activity, Equipment, FitnessLevel, Injury
from platewise.language.person.statement import Fields, Statement, list_edit
from platewise.language.text.negations import affirmed, stretches

LEVEL_FACTS: dict[str, FitnessLevel] = {
    "level_beginner": "beginner", "level_intermediate": "intermediate",
    "level_advanced": "advanced",
}  # fmt: skip
ACTIVITY_FACTS: dict[str, Activity] = {
    "activity_sedentary": "sedentary", "activity_light": "light", "activity_moderate": "moderate",
    "activity_active": "active", "activity_very": "very_active",
}  # fmt: skip
_ACTIVITY_NAMES: dict[Activity, str] = {
    "sedentary": r"sedentary|inactive",
    "very_active": r"(?:very|v|extremely|super|highly|extra)[ _]active",
    "light": r"(?:lightly|slightly|somewhat|a bit|a little|mildly) active|light(?! (?:weights|"
    r"jog))",
    "moderate": r"(?:moderately|fairly|reasonably) active|moderate(?:ly)?",
    "active": r"(?:^|(?<=to )|(?<=as )|(?<=im )|(?<=pretty )|(?<=quite ))active(?! (?:on|at) )",
}
_EQUIPMENT: dict[Equipment, str] = {
    "dumbbells": r"dumb? ?bell?s?|dbs?|(?:hand|free|some|few|small|light|adjustable|lb|kg) weights",
    "barbell": r"bar ?bells?|(?:squat|power) (?:rack|cage)|olympic bar|(?:bar|rod) \w+ plates",
    "bands": r"(?<!gastric )(?<!it )(?:thera)?bands?|elastics?|resistance (?:tubes?|loops?)",
    "kettlebell": r"kettle ?bells?|kbs?|(?<=kg )bells?",
    "machines": r"(?<!cardio )machines|(?:cable|smith|weights?) machine|cables?|leg press|"
    r"multi ?gym",
    "bench": r"(?<!park )bench(?:es)?",
    "pull_up_bar": r"(?:pull|chin)[ _]?ups?[ _](?:bar|station|rig)s?|(?:doorway|chin) bar|"
    r"bar for (?:pull|chin) ?ups",
}
_GYM = (
    r"(?<!home )(?<!garage )gym(?! (?:mat|ball|rings))|planet fitness|pure ?gym|ymca|la fitness|"
    r"anytime fitness|crossfit|(?:leisure|rec|fitness|sports) cent(?:re|er)|weights? room|"
    r"member(?:ship)?|the y|(?:health|sports) club|"
    r"everything(?! (?:else|feels|is|works|hurts))|the (?:lot|works)"
)
_WHOLE_GYM = (
    r"(?:full|fully equipped|commercial|proper|complete) gym|gym member\w*|everything|"
    r"all (?:the )?(?:usual|kit|equipment|machines)|the (?:lot|works)|etc"
)
# Nothing that a workout is built on.
_OTHER_KIT = (
    r"\b(?:mats?|tread|bike|cycle|row(?:er|ing)|ellip|trainer|peloton|rope|trx|balls?|shoes)"
)
_ANY_KIT = "|".join(_EQUIPMENT.values())
_HAS_ONLY = re.compile(
    r"\b(?:only (?:have|has|own)|(?:ive|weve|have|has) only got|just (?:have|has)|nothing but|"
    r"(?:have|has|got|theres|is) (?:only|just)(?! just| bought| got| ordered)|"
    r"all (?:i|ive|we|weve|it|they) (?:have|got|has|own))\b"
)
_ONLY_THESE = re.compile(rf"\bonly (?:an? |some )?(?:{_ANY_KIT})\b|\b(?:{_ANY_KIT}) only(?! go)")
_JOINTS: dict[Injury, str] = {
    "knee": r"knees?|acl|mcl|meniscus|patell\w+",
    "lower_back": r"(?<!getting )(?<!get )(?<!go )(?<!years )(?<!while )(?<!im )(?<!months )"
    r"(?:lower_)?backs?(?! (?:garden|yard|when|to|into|in (?:the|\d))\b)|lumbar|sciatica|spine|"
    r"dis[ck]s?|scoliosis|waist",
    "shoulder": r"shoulders?|rotator cuff",
    "wrist": r"wrists?|carpal tunnel",
    "ankle": r"ankles?|achilles|plantar fasciitis|(?<!\d )foot|heel",
    "hip": r"hips?(?! thrust)",
    "neck": r"neck|whiplash|cervical",
    "elbow": r"elbows?|elbo",
}
_DENIES_NO_INJURY = re.compile(
    r"\b(?:cant|not (?:great|good)|no (?:equipment|kit|gear|gym|weights|left|right))\b|"
    r"\b(?:dont|doesnt) (?!have)"
)
_SOUND = re.compile(
    r"(?<!not )(?<!never )(?<!isnt )(?<!arent )(?<!fully )\b(?:fine|ok|okay|good|grand|healed|"
    r"recovered|100)\b(?! (?:for|with))|fully (?:healed|recovered|fine)"
)


def read_level(statement: Statement) -> Fields:
    said = re.sub(r"\bfrom \w+ to\b", "to", statement.said)
    named = [level for level in LEVEL_FACTS.values() if affirmed(level, said)]
    level = statement.choice(LEVEL_FACTS)
    between = ("beginner" in said and "advanced" in said) or affirmed("middling|medium", said)
    if not named and between:
        named = ["intermediate"]
    if named:  # of two, the lower is the safer
        level = named[0] if len(statement.expected) != 1 or level not in named else level
    return {"fitness_level": level} if level else {}


def read_activity(statement: Statement) -> Fields:
    said = re.sub(r"\bfrom \w+(?: active)? to\b", "to", statement.said)
    named = (name for name, pattern in _ACTIVITY_NAMES.items() if affirmed(pattern, said))
    activity = next(named, None)
    if not activity and (steps := re.search(r"(\d+)[.]?(?:\d{3}| k) steps", said)):
        rank = sum(int(steps[1]) >= thousands for thousands in (5, 8, 12, 18))
        activity = list(ACTIVITY_FACTS.values())[rank]
    if not activity and re.search(r"\bnot (?:\w+ ){0,2}active\b", said):
        activity = "light" if statement.choice(ACTIVITY_FACTS) == "light" else "sedentary"
    if not activity:
        activity = statement.choice(ACTIVITY_FACTS)
        if activity == "sedentary" and affirmed(r"cycle|cycling|bike|biking", said):
            activity = "moderate" if re.search(r"\d (?:km|miles)", said) else "light"
    if activity == "moderate" and not affirmed(_ACTIVITY_NAMES[activity], said):
        # Between two neighbours, the answer lies in the middle.
        activity = "active" if statement.chances.get("activity_very", 0) > 0.15 else activity
    return {"activity": activity} if activity else {}


def equipment_in(said: str) -> tuple[Equipment, ...]:
    return tuple(name for name, pattern in _EQUIPMENT.items() if affirmed(pattern, said))


def read_equipment(statement: Statement) -> Fields:
    said = statement.said
    only = _HAS_ONLY.search(said) or _ONLY_THESE.search(said)
    left = said[only.start() :] if only and only.re is _HAS_ONLY else said
    kept = equipment_in(left)
    kind = statement.likeliest("equipment", "equipment_none", "equipment_gone")
    if only and kept and len(statement.expected) == 1:
        return {"equipment": kept}
    if kind == "equipment_gone":
        gone = [name for name, words in _EQUIPMENT.items() if re.search(rf"\b(?:{words})\b", said)]
        if not gone and re.search(rf"\b(?:{_GYM}|weights|equipment|kit)\b", said):
            gone = ["dumbbells"] if "weights" in said else list(_EQUIPMENT)
        return list_edit("equipment", remove=gone)
    owned = [name for name, pattern in _EQUIPMENT.items() if affirmed(pattern, said)]
    at_a_gym = affirmed(_GYM, said)
    # A small gym is described by what it has.
    if at_a_gym and (affirmed(_WHOLE_GYM, said) or (statement.asked and not owned)):
        owned = list(_EQUIPMENT)
    elif statement.asked and not owned and affirmed(r"(?<!body )weights", said):
        owned = ["dumbbells"]
    if owned:
        return list_edit("equipment", owned)
    nothing = statement.denies("equipment_none", "equip|kit|gear|body ?weight|weights") or (
        "equipment_none" in statement.expected and re.search(_OTHER_KIT, said)
    )
    return {"equipment": ()} if nothing else {}


def _is_over(remark: str) -> bool:
    """Whether it says only that what came before has healed: "but it's fine now"."""
    of_another = re.search(
        rf"\b(?:{'|'.join(_JOINTS.values())}|otherwise|else|rest|mostly)\b", remark
    )
    since = re.search(r"\b(?:now|healed|recovered|these days)\b|^its \w+$", remark)
    return bool(since and _SOUND.search(remark) and not of_another)


def read_injuries(statement: Statement) -> Fields:
    if statement.likeliest("injury", "injury_none", "injury_gone") == "injury_gone":
        said = statement.said
        named = [joint for joint, words in _JOINTS.items() if re.search(rf"\b(?:{words})\b", said)]
        held = statement.listed("injuries")
        healed = [joint for joint in named if joint in held] or named or held * (len(held) == 1)
        return list_edit("injuries", remove=healed)
    parts = stretches(statement.said)
    healed_since = [part for part, after in pairwise(parts) if _is_over(after)]
    parts = [part for part in parts if not _SOUND.search(part) and part not in healed_since]
    # "I can't bend my knee" names an injury, for all its "can't".
    stated = _DENIES_NO_INJURY.sub("", " , ".join(parts))
    if hurt := [
        joint for joint, pattern in _JOINTS.items() if affirmed(rf"(?:{pattern})s?", stated)
    ]:
        return list_edit("injuries", hurt)
    unhurt = statement.denies("injury_none", "injur|hurt|pain|joints") and not statement.listed(
        "injuries"
    )
    return {"injuries": ()} if unhurt else {}
