"""Where the profile or the last request settles what words are for, which the classifier cannot."""

import re

from platewise.language.classifier.scoring import REMARK, Verdict
from platewise.language.person.members import people_in
from platewise.language.person.workouts import TRAINING
from platewise.language.text.utterance import Utterance
from platewise.language.values.dates import read_when
from platewise.services.chat.commands.tracking.entries import only_redates
from platewise.services.chat.scene import Scene

_A_LOOK_UP = re.compile(r"(?:whats?|which|whos?|how many)\b(?! (?:if|about)\b)")
_OF_THE_TABLE = re.compile(r"\b(?:am i|do i|are we|do we) (?:cook\w* for|feed\w*)")
_A_SETTING = re.compile(r"whats? (?:is |are )?(?:my|our) ")
_AFTER_ALL = re.compile(r"\b(?:instead|(?:go|do it|train|make it up) (?:on )?\w+(?:day|row|night))")


def cued_command(utterance: Utterance, verdict: Verdict, scene: Scene) -> str | None:
    said = utterance.said
    if _A_LOOK_UP.match(said) and _is_about_the_profile(said, verdict, scene):
        return "get_profile"
    if utterance.asks:
        return None
    if verdict.command in ("change_plan", REMARK, "log_food") and _redates_an_entry(said, scene):
        return "correct_entry"
    missed = verdict.command == REMARK and verdict.tag(REMARK) == "missed"
    return "move_workout" if missed and TRAINING.search(said) and _AFTER_ALL.search(said) else None


def _is_about_the_profile(said: str, verdict: Verdict, scene: Scene) -> bool:
    of_a_member = people_in(said, scene.profile.household) and re.search(r"allergic to\W*$", said)
    settable = verdict.command == "update_profile" or re.search(r"\bbudget\W*$", said)
    of_a_setting = settable and _A_SETTING.match(said)
    return bool(of_a_member or of_a_setting or _OF_THE_TABLE.search(said))


def _redates_an_entry(said: str, scene: Scene) -> bool:
    """As "no, the wings were Thursday" does, once something has been logged."""
    if not (scene.memory.entry_ids and only_redates(said)):
        return False
    # "Move dinner to Thursday" is about the coming one.
    when = read_when(said, scene.today, past=not re.match(r"move \D*$", said))
    return bool(when.date and when.date < scene.today)
