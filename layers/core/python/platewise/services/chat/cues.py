"""Where the profile, the log or a set phrase settles what words are for, over the classifier."""

import re
from collections.abc import Callable
from dataclasses import dataclass

from platewise.domain.food.cuisines import cuisine_id
from platewise.language.classifier.scoring import REMARK, Verdict
from platewise.language.food.absences import tells_of_an_absence
from platewise.language.food.company import AT_HOME
from platewise.language.person.eating import forbidden_foods
from platewise.language.person.members import people_in, stretches_by_person
from platewise.language.person.table import members_removed
from platewise.language.person.workouts import TRAINING
from platewise.language.text.utterance import Utterance
from platewise.language.values.dates import is_for_a_while, read_when
from platewise.language.values.lifts import find_activity
from platewise.language.values.readings import pressures_in
from platewise.services.chat.commands.meals.suggest_meals import asks_for_own_recipes
from platewise.services.chat.commands.people.note_disclosures import WITHDRAWN, stops_a_medicine
from platewise.services.chat.commands.tracking.entries import only_redates
from platewise.services.chat.commands.tracking.log_measurement import follows_a_glucose
from platewise.services.chat.commands.tracking.log_weight import weights_by_day
from platewise.services.chat.guidance import ADDED_POTASSIUM, FASTING
from platewise.services.chat.scene import Scene


@dataclass(frozen=True)
class _Heard:
    utterance: Utterance
    verdict: Verdict
    scene: Scene

    def has(self, pattern: str) -> bool:
        return re.search(pattern, self.utterance.said) is not None

    def tells(self, *commands: str) -> bool:
        """Whether it is no question, and the classifier takes it for one of these."""
        return not self.utterance.asks and self.verdict.command in commands


def _asks_about_the_profile(heard: _Heard) -> bool:
    if not heard.has(r"^(?:whats?|which|whos?|how many)\b(?! (?:if|about)\b)"):
        return False
    people = people_in(heard.utterance.said, heard.scene.profile.household)
    settable = heard.verdict.command == "update_profile" or heard.has(r"\bbudget\W*$")
    return (
        bool(people and heard.has(r"allergic to\W*$"))
        or (settable and heard.has(r"^whats? (?:is |are )?(?:my|our) "))
        or heard.has(r"\b(?:am i|do i|are we|do we) (?:cook\w* for|feed\w*)")
    )


def _asks_for_a_total(heard: _Heard) -> bool:
    far = heard.has(r"^how (?:far|many (?:miles|km|kilomet\w+)) (?:have|did) i\b")
    return far or heard.has(
        r"\bmy average (?:blood|bp|glucose)|^how much sodium did i\b|"
        r"\b(?:what|show)\b.* my (?:\w+ ){1,2}readings\b"
    )


def _asks_about_potassium(heard: _Heard) -> bool:
    return heard.utterance.asks and ADDED_POTASSIUM.search(heard.utterance.text) is not None


def _redates_an_entry(heard: _Heard) -> bool:
    said, scene = heard.utterance.said, heard.scene
    if not (heard.tells("change_plan", REMARK, "log_food") and scene.memory.entry_ids):
        return False
    # "Move dinner to Thursday" is about the coming one.
    date = read_when(said, scene.today, past=not heard.has(r"^move \D*$")).date
    return bool(only_redates(said) and date and date < scene.today)


def _takes_back_a_food(heard: _Heard) -> bool:
    denied = heard.tells(REMARK) and heard.has(r"(?:^|\bi )didnt (?:eat|have|drink) (?:the|that) ")
    taken = heard.has(r"^take .* off my (?:breakfast|lunch|dinner|log)")
    return bool(heard.scene.memory.entry_ids) and (denied or taken)


def _makes_up_a_workout(heard: _Heard) -> bool:
    missed = heard.tells(REMARK) and heard.verdict.tag(REMARK) == "missed"
    later = heard.has(r"\b(?:instead|(?:go|do it|train|make it up) (?:on )?\w+(?:day|row|night))")
    return missed and later and heard.has(TRAINING.pattern)


def _gives_several_pressures(heard: _Heard) -> bool:
    return heard.tells("log_measurement") and len(pressures_in(heard.utterance.text)) > 1


def _names_a_sports_days(heard: _Heard) -> bool:
    named = re.search(r"\b(?:is|are) my (\w+) (?:day|night)s?", heard.utterance.said)
    return heard.tells("update_profile") and bool(named and find_activity(named[1]))


def _is_back_at_the_gym(heard: _Heard) -> bool:
    back = heard.has(r"\bback (?:at|in|to) (?:my|the) (?:\w+ )?gym(?: now| again)?\W*$")
    return back and heard.tells("update_profile")


def _passes_on_a_ban(heard: _Heard) -> bool:
    banned = forbidden_foods(heard.utterance.said, heard.scene.catalogue)
    return bool(banned) and heard.tells("note_disclosures", REMARK)


def _tells_of_someone_at_home(heard: _Heard) -> bool:
    if not heard.tells(REMARK):
        return False
    stretches = stretches_by_person(heard.utterance, heard.scene.profile.household)
    people = [one for stretch in stretches for one in stretch.people]
    if any(one.is_a_name for one in people) and heard.has(r"\b(?:vegetarian|vegan|veggie)\b"):
        return heard.has(r"\b(?:decided|gone|going|turned|become|now)\b")
    named = any(one.called for one in people) and not is_for_a_while(heard.utterance.said)
    return named and heard.has(r"\b(?:is called|named|portions?|lives with)\b")


def _tires_of_a_cuisine(heard: _Heard) -> bool:
    liked = "|".join(one.replace("_", " ") for one in heard.scene.profile.cuisines)
    tired = liked and heard.has(rf"\b(?:less|fewer|too much|(?:sick|tired|bored) of) (?:{liked})")
    return bool(tired) and heard.tells("change_plan") and not is_for_a_while(heard.utterance.said)


def _is_home_after_all(heard: _Heard) -> bool:
    return heard.tells("change_plan") and heard.has(AT_HOME.pattern)


def _tells_of_one_shift(heard: _Heard) -> bool:
    shift = heard.has(r"\b(?:rota|night shift|extra (?:night|shift)|swapped (?:a |my )?shifts?)\b")
    once = heard.has(r"\b(?:this once|just this|extra (?:night|shift)|1 off|\d+(?:th|st|nd|rd))\b")
    of_food = heard.has(r"\b(?:breakfast|lunch|dinner|snack|meal|cook|eat|food|workout|gym)")
    return shift and once and not of_food and heard.tells("change_plan", "update_profile", REMARK)


def _withdraws_an_allergy(heard: _Heard) -> bool:
    off = heard.has(WITHDRAWN.pattern)
    said = heard.utterance.said
    held = any(term.replace("_", " ") in said for term in heard.scene.profile.allergens)
    return off and held and heard.tells("note_disclosures", REMARK)


def _has_thrown_food_away(heard: _Heard) -> bool:
    thrown = heard.has(r"\b(?:threw|thrown|chucked|tossed) (?:away|out)\b|\bbinned\b")
    return thrown and heard.tells("tick_item")


def _asks_for_a_meal_to_be_planned(heard: _Heard) -> bool:
    asked = heard.has(r"^plan (?:me |us )?(?:an? )(?:breakfast|lunch|dinner|snack)\b")
    return asked and heard.tells("get_meals")


def _ate_another_amount(heard: _Heard) -> bool:
    less = heard.has(
        r"^actually (?:i )?(?:only (?:ate|had) (?:\w+ )?(?:half|0\.5)(?: of)? (?:the|my|it)|"
        r"(?:ate|had) [\d.]+ (?:portion|serving)s? of (?:my )?(?:breakfast|lunch|dinner))"
    )
    logged = heard.scene.memory.entry_ids or heard.has("portion|serving")
    return less and bool(logged) and heard.tells("log_food")


def _tells_who_is_away(heard: _Heard) -> bool:
    said = heard.utterance.said
    return (
        heard.tells(REMARK)
        and is_for_a_while(said)
        and tells_of_an_absence(said, heard.scene.profile)
    )


def _recounts_the_guests(heard: _Heard) -> bool:
    return heard.tells("correct_entry") and heard.has(r"\b(?:guests?|people|of us)\b")


def _takes_someone_off(heard: _Heard) -> bool:
    said, household = heard.utterance.said, [*heard.scene.profile.household]
    return bool(members_removed(said, household)) and not is_for_a_while(said)


def _asks_for_own_recipes(heard: _Heard) -> bool:
    return asks_for_own_recipes(heard.utterance.said)


def _renames_what_was_logged(heard: _Heard) -> bool:
    last = heard.scene.memory.last
    logged = last is not None and last.tool.startswith(("log_", "correct_entry"))
    return logged and heard.has(r"^(?:no , )?(?:that|it) (?:wasnt|was not) .+ it was ")


def _asks_for_a_target(heard: _Heard) -> bool:
    return heard.verdict.command == "get_nutrients" and heard.has(
        r"^how (?:much|many) \w+ should i\b"
    )


def _asks_about_fasting(heard: _Heard) -> bool:
    asks = heard.has(r"\b(?:safe|ok|okay|all ?right|can i|may i|should i)\b")
    return asks and "?" in heard.utterance.words and bool(FASTING.search(heard.utterance.text))


def _stops_a_medicine(heard: _Heard) -> bool:
    return heard.tells("note_disclosures") and stops_a_medicine(heard.utterance.said, heard.scene)


def _gives_another_glucose(heard: _Heard) -> bool:
    return not heard.utterance.asks and follows_a_glucose(heard.utterance.said, heard.scene)


def _gives_several_weights(heard: _Heard) -> bool:
    of_weight = heard.has(r"\bweigh") and not heard.utterance.asks
    return of_weight and len(weights_by_day(heard.utterance.said, heard.scene)) > 1


def _asks_for_a_week_of_a_cuisine(heard: _Heard) -> bool:
    named = re.search(
        r"\b(?:with|of|more) (?:\w+ or )?((?:south )?\w+) (?:food|dishes)", heard.utterance.said
    )
    known = named and cuisine_id(named[1]) in heard.scene.catalogue.cuisines
    return bool(known) and heard.verdict.command == "make_plan"


@dataclass(frozen=True)
class Cue:
    holds: Callable[[_Heard], bool]
    command: str
    tag: str = ""
    spans_clauses: bool = True  # else each clause of a message is judged apart


_CUES = (
    Cue(_asks_about_the_profile, "get_profile", spans_clauses=False),
    Cue(_asks_for_a_total, "get_log"),
    Cue(_asks_about_potassium, "advise"),
    Cue(_asks_about_fasting, "advise", "meal_timing"),
    Cue(_stops_a_medicine, "update_profile", "condition_gone"),
    Cue(_gives_another_glucose, "log_measurement"),
    Cue(_gives_several_weights, "log_weight"),
    Cue(_asks_for_a_week_of_a_cuisine, "update_profile", "cuisine"),
    Cue(_tells_who_is_away, "change_plan", "guests"),
    Cue(_recounts_the_guests, "change_plan", "guests"),
    Cue(_takes_someone_off, "update_profile", "household"),
    Cue(_asks_for_own_recipes, "suggest_meals"),
    Cue(_renames_what_was_logged, "correct_entry"),
    Cue(_asks_for_a_target, "get_targets"),
    Cue(_redates_an_entry, "correct_entry"),
    Cue(_ate_another_amount, "correct_entry"),
    Cue(_takes_back_a_food, "delete_entry"),
    Cue(_makes_up_a_workout, "move_workout"),
    Cue(_gives_several_pressures, "log_measurement"),
    Cue(_names_a_sports_days, "set_routine", "sport"),
    Cue(_is_back_at_the_gym, "update_profile", "equipment"),
    Cue(_passes_on_a_ban, "update_profile", "dislike"),
    Cue(_tells_of_someone_at_home, "update_profile", "others_diet"),
    Cue(_tires_of_a_cuisine, "update_profile", "cuisine"),
    Cue(_is_home_after_all, "change_plan"),
    Cue(_tells_of_one_shift, "update_profile", "one_shift"),
    Cue(_withdraws_an_allergy, "update_profile", "allergy_gone"),
    Cue(_has_thrown_food_away, "set_pantry", "none"),
    Cue(_asks_for_a_meal_to_be_planned, "change_plan", "swap"),
)


def cue_in(utterance: Utterance, verdict: Verdict, scene: Scene) -> Cue | None:
    """What it leads to is never sure, so a write is shown first."""
    heard = _Heard(utterance, verdict, scene)
    return next((cue for cue in _CUES if cue.holds(heard)), None)
