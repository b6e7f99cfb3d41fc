"""What one onboarding message says: the open question's answer, and whatever else it states."""

import re
from dataclasses import dataclass, field

from platewise.domain.food.catalogue import Catalogue
from platewise.domain.people import typed
from platewise.domain.people.household import MOST_MEMBERS
from platewise.domain.people.member_changes import changed_household
from platewise.domain.people.onboarding import Ask, Onboarding
from platewise.domain.people.schedule import SLOTS
from platewise.domain.people.targets import assess, water_target_ml
from platewise.language.classifier.scoring import TextClassifier
from platewise.language.clause import Clause
from platewise.language.person.body import read_body
from platewise.language.person.body_goal import GOAL_FACTS, goals_in
from platewise.language.person.fitness import ACTIVITY_FACTS, LEVEL_FACTS
from platewise.language.person.kitchen import STYLE_FACTS
from platewise.language.person.measurements import FIGURE_FACTS, known_body, units_of
from platewise.language.person.members import members_allergies, members_of
from platewise.language.person.profile_edits import ProfileEdit, read_profile_edit, unused_figures
from platewise.language.person.statement import STATED, Difference, Fields, ListEdit
from platewise.language.person.workouts import spread
from platewise.language.text.short_replies import (
    agrees,
    read_correction,
    read_reply,
    split_question,
)
from platewise.language.text.utterance import Utterance
from platewise.language.values.zones import read_zone
from platewise.services.chat.commands.people.differences import moved
from platewise.services.chat.onboarding.precautions import Precautions, hear_precautions
from platewise.services.chat.onboarding.questions import FOLLOWED_UP, body_wanted
from platewise.services.chat.profile_wording import LABELS

# What each question asks about. Health and allergies have readers of their own.
_FACTS: dict[Ask, tuple[str, ...]] = {
    "fitness": (*LEVEL_FACTS, *ACTIVITY_FACTS),
    "body": (*FIGURE_FACTS, *GOAL_FACTS),
    "health": ("condition", "condition_none"),
    "kit": ("equipment", "equipment_none", "injury", "injury_none"),
    "diet": ("diet", "diet_none", "dislike", "allergy", "allergy_none"),
    "targets": ("calories", "protein", "budget", "budget_none", *STYLE_FACTS, "cook_time",
                "easy_recipes", "harder_recipes", "household", "accept"),
    "meals": ("meals", "meals_add", "meals_drop", "meals_own", "meal_times", "zone"),
    "workouts": ("workout_days", "workout_none", "workout_time", "workout_length"),
    "water": ("water", "reminders", "reminders_off"),
    "supplements": ("supplements", "supplements_none", "supplements_wanted"),
}  # fmt: skip
_FIELD_OF = {"injury": "injuries", "dislike": "avoid_ingredients", "supplements": "supplements",
             "budget": "weekly_budget", "calories": "calorie_target",
             "protein": "protein_target"}  # fmt: skip
# A default would stand in for these, so one that is stated with no value is asked for.
_PARTS = {
    "equipment": "equipment", "household": "extra_servings", "meal_times": "meal_times",
    "workout_time": "workout_time", "workout_length": "workout_minutes",
    "water": "water_target_ml",
}  # fmt: skip
# What the questions propose, and so what "but not Fridays" is an exception to.
PROPOSED: Fields = {"meal_slots": list(SLOTS[:4]), "workout_days": list(spread(3))}
_OF_MEALS = ("accept", "meals", "meals_add", "meals_drop", "meals_own", "meal_times")
# These are judged from a person's words, so a remark in passing does not overturn their answer.
_JUDGED = ("fitness_level", "activity", "goal", "cooking_style", "sex", "extra_servings")
_CORRECTING = re.compile(r"\b(?:actually|sorry|meant|change|correct\w*|wrong|wait|oops|instead)\b")
# "2 litres is fine" accepts a proposal, and sets no figure of its own.
_APPROVES = re.compile(
    r"\d (?:\w+ ){0,3}(?:is|sounds|seems|looks) (?:fine|ok|okay|good|great|right|grand|doable)|"
    r"\d (?:\w+ )?(?:works|suits|fine|ok)\b|\byes to (?:the )?\d"
)
# The end of a range, or a reason, is rightly left unused.
_SPARE_FIGURE = re.compile(r"\d (?:to |or )?\d|\b(?:so|because)\b")
_UNITS = {"age": (1.0,), "weight_kg": (1.0, typed.KG_A_POUND), "height_cm": (1.0, 100.0)}


@dataclass
class Heard:
    fields: Fields = field(default_factory=dict)  # each with its whole new value
    precautions: Precautions = field(default_factory=Precautions)
    unstorable: list[str] = field(default_factory=list)  # facts that no field can hold
    valueless: list[str] = field(default_factory=list)  # facts whose value was not recognised
    accepts: bool = False  # what the question proposed
    unknown_place: bool = False
    unread: list[str] = field(default_factory=list)  # parts of the answer, as a reply names them
    goal_words: str = ""  # that need the weight, which is still to come
    query: str = ""  # what a reader wants cleared up
    question: str = ""  # the person's own


@dataclass(frozen=True)
class Hearing:
    classifier: TextClassifier
    catalogue: Catalogue

    def hear(self, message: Utterance, state: Onboarding, ask: Ask | None) -> Heard:
        """`ask` is the question that the message replies to, or None to take plain statements."""
        stated, question = split_question(message)
        edit = ProfileEdit()
        if corrected := _correction(stated, state):
            edit.fields, ask = corrected, None
        elif ask == "body" and (alone := _lone_answer(stated.said, body_wanted(state))):
            edit.fields = alone
        elif ask == "targets" and ask in state.doubts and re.fullmatch(r"[2-9]\W*", stated.said):
            edit.fields = {"extra_servings": {"dinner": int(stated.said[0]) - 1.0}}
        elif stated.words:
            edit = self._edit(stated, state, ask)
        heard = Heard(_whole_values(edit.fields, state, ask), unstorable=edit.unstorable)
        heard.precautions = hear_precautions(message, edit, state, self.catalogue.terms, ask)
        self._seat_members(heard, message, state)
        # What is ruled out as an allergy need not be disliked as well.
        allergens = {*heard.precautions.fields.get("allergens", ())}
        if avoided := heard.fields.get("avoid_ingredients"):
            terms = self.catalogue.terms
            heard.fields["avoid_ingredients"] = [
                food
                for food in avoided
                if not {*terms.allergy(food)} <= allergens or not terms.allergy(food)
            ]
        heard.question = question.text
        heard.accepts = edit.chances.get("accept", 0) >= STATED or agrees(stated)
        if ask == "supplements" and re.search(
            r"\b(?:recommend|suggest|advi[sc]e|reckon|should i (?:be )?tak|what else|would help|"
            r"anything (?:else )?(?:worth|i)|do i need any)",
            question.said,
        ):
            heard.fields["supplement_interest"] = True
        for name, (proposal, near) in (
            _proposals(state).items() if _APPROVES.search(stated.said) else ()
        ):
            if name not in state.answers and abs(heard.fields.get(name, 0) - proposal) < near:
                del heard.fields[name]
                heard.accepts = True
        given = heard.fields | heard.precautions.fields
        heard.valueless = [
            fact
            for fact, name in _FIELD_OF.items()
            if ask
            and fact in _FACTS[ask]
            and edit.chances.get(fact, 0) > 0.9
            and not given.get(name)
            and not (fact == "calories" and heard.accepts)
            and not (fact == "dislike" and "household" in given)
        ]
        placed = "time_zone" in state.answers | heard.fields
        heard.unknown_place = ask == "meals" and not placed and self._names_a_place(edit)
        if ask in FOLLOWED_UP:
            heard.unread = self._unread(edit, state, ask)
        _aim(heard, stated, state)
        if "weight_kg" not in state.answers and "units" not in heard.fields:
            heard.fields |= units_of(stated.text, heard.fields, state.answers)
        if ask == "body" and not heard.fields and re.search(r"\d", stated.said):
            heard.query = read_body(stated.text, known_body(state.answers)).question or ""
        return heard

    def _seat_members(self, heard: Heard, message: Utterance, state: Onboarding) -> None:
        """Turns what was said of the people at home, their allergies too, into the household."""
        known, told = state.answers | heard.fields, heard.precautions.fields
        members, changes = members_of(known), heard.fields.pop("members", [])
        if allergens := told.get("allergens"):
            own, theirs = members_allergies(message, allergens, members, self.catalogue.terms)
            told["allergens"], changes = list(own), [*changes, *theirs]
        if changes:
            household, extra = changed_household(members, known.get("extra_servings", {}), changes)
            heard.fields["household"] = household[:MOST_MEMBERS]
            heard.fields |= {"extra_servings": extra} if "extra_servings" in known else {}
            unseated = (term for member in household[MOST_MEMBERS:] for term in member.allergens)
            told |= {"allergens": [*told.get("allergens", ()), *unseated]} if allergens else {}

    def _names_a_place(self, edit: ProfileEdit) -> bool:
        """A last word or two that state nothing else are the city, which was asked for."""
        placing = not edit.fields or re.search(r"\b(?:in|from|near|time|zone)\b", edit.rest.said)
        if placing and edit.chances.get("zone", 0) > 0.7:
            return True
        if not edit.fields or len(edit.rest.pieces) < 2:
            return False
        last = Utterance(edit.rest.pieces[-1:])
        facts = self.classifier.read(last.words).facts
        named = re.fullmatch(r"(?!and |but |no )\D+", last.said) and (
            len(last.words) < 5 and not re.search(r"meal|snack|break|lunch|dinner|only", last.said)
        )
        return bool(
            named and max(facts[f] for f in _OF_MEALS) < STATED and not read_reply(last.text)
        )

    def _unread(self, edit: ProfileEdit, state: Onboarding, ask: Ask) -> list[str]:
        given = state.answers | edit.fields
        given |= {"extra_servings": {}} if given.keys() & {"members", "household"} else {}
        parts = [
            f"your {LABELS[name]}"
            for fact, name in _PARTS.items()
            if fact in _FACTS[ask] and edit.chances.get(fact, 0) > 0.8 and name not in given
        ]
        explained = _APPROVES.search(edit.rest.said) or _SPARE_FIGURE.search(edit.rest.said)
        if parts or ask == "kit" or edit.unstorable or explained:
            return parts
        clause = Clause(edit.rest, self.classifier, "update_profile")
        return [f"“{figure}”" for figure in unused_figures(clause, edit)]

    def _edit(self, stated: Utterance, state: Onboarding, ask: Ask | None) -> ProfileEdit:
        known = PROPOSED | state.answers
        stated, retimed = self._workouts_put_right(stated, state)
        if not stated.words:
            return ProfileEdit(retimed)
        clause = Clause(stated, self.classifier, "update_profile")
        edit = read_profile_edit(clause, _expected(state, ask), known, self.catalogue)
        edit.fields |= retimed
        for piece in stated.pieces:  # one correction among other things
            if " not " in piece.text:
                edit.fields |= _correction(Utterance((piece,)), state)
        if not edit.fields and len(stated.words) < 5:
            edit.fields = self._afterthought(clause, state)
        answers = any(statement.asked for _, statement in edit.sources)
        in_passing = answers or clause.verdict.command != clause.command
        if in_passing and not _CORRECTING.search(stated.said):
            for subject, statement in edit.sources:
                for name in () if statement.asked else subject.read(statement):
                    if name in _JUDGED and name in state.answers:
                        edit.fields.pop(name, None)
        return edit

    def _workouts_put_right(self, stated: Utterance, state: Onboarding) -> tuple[Utterance, Fields]:
        """Takes out "make the workout 4pm instead", whose time is not the next answer's."""
        for piece in stated.pieces if state.answered[-1:] == ("workouts",) else ():
            words = Utterance((piece,))
            if _CORRECTING.search(words.said) and re.search(r"\b(?:workout|train|gym)", words.said):
                clause = Clause(words, self.classifier, "update_profile")
                edit = read_profile_edit(clause, _FACTS["workouts"], state.answers, self.catalogue)
                if edit.fields:
                    rest = tuple(other for other in stated.pieces if other is not piece)
                    return Utterance(rest), edit.fields
        return stated, {}

    def _afterthought(self, clause: Clause, state: Onboarding) -> Fields:
        """A few words often finish the last answer: "Mon and Thu", then "7am"."""
        unplaced = "meals" in state.answered and state.answers.get("time_zone", "UTC") == "UTC"
        if unplaced and (zone := read_zone(clause.text)):
            return {"time_zone": zone}
        timed = re.search(r"\d [ap]m|\d:\d\d|morning|evening|min", clause.said)
        if state.answered[-1:] == ("workouts",) and timed:
            facts = ("workout_time", "workout_length")
            return read_profile_edit(clause, facts, state.answers, self.catalogue).fields
        return {}


def _aim(heard: Heard, stated: Utterance, state: Onboarding) -> None:
    """Gives "lose 15 lb" its goal weight as soon as there is a weight to take it from."""
    only_weighs = "weight_kg" in heard.fields and "goal_weight_kg" not in heard.fields
    if "goal" in state.answers and only_weighs and not goals_in(stated.said, {}):
        heard.fields.pop("goal", None)  # a goal that was stated outlasts a guess
    known = state.answers | heard.fields
    if "goal_weight_kg" in known:
        return
    if "weight_kg" not in known:
        aims = heard.fields.get("goal") and re.search(r"\d|stone", stated.said)
        heard.goal_words = stated.text[:300] if aims else ""
    elif state.goal_words:
        facts = read_body(state.goal_words, known_body(known))
        if facts.goal_weight_kg and facts.goal == known.get("goal"):
            heard.fields["goal_weight_kg"] = facts.goal_weight_kg


def _proposals(state: Onboarding) -> dict[str, tuple[float, float]]:
    """The figure that the open question proposed, and how far off a round number for it can be."""
    profile = state.profile() if state.ask in ("targets", "water") else None
    if profile is None:
        return {}
    if state.ask == "water":
        return {"water_target_ml": (water_target_ml(profile) or 0, 500)}
    targets = assess(profile).targets
    return {"calorie_target": (targets.kcal, 50)} if targets else {}


def _expected(state: Onboarding, ask: Ask | None) -> tuple[str, ...]:
    """Once some of the body is known, a bare figure is one of those that are left."""
    missing = state.missing_body
    if ask == "body" and 0 < len(missing) < 4:
        figures = tuple(fact for fact, name in FIGURE_FACTS.items() if name in missing)
        return (*figures, *(GOAL_FACTS if "goal" in missing else ()))
    return _FACTS[ask] if ask else ()


def _whole_values(fields: Fields, state: Onboarding, ask: Ask | None) -> Fields:
    known = PROPOSED | state.answers
    if ask == "kit" and ask not in state.doubts and {"equipment", "injuries"} <= known.keys():
        known = {}  # it is being answered anew
    values = {
        name: value.applied(known.get(name, ())) if isinstance(value, ListEdit) else value
        for name, value in fields.items()
    }
    for name, value in fields.items():
        if isinstance(value, Difference):
            profile = state.profile()
            values[name] = profile and moved(name, value.by, profile, assess(profile))
            if values[name] is None:
                del values[name]
    for name in {"meal_times", "limits"} & values.keys():
        values[name] = known.get(name, {}) | values[name]
    if values.get("time_zone") == "Europe/London" and not known.keys() & {"region", "currency"}:
        values["region"] = "uk"
    return values


def _correction(stated: Utterance, state: Onboarding) -> Fields:
    """The number that "68 not 86" or "I meant 68" is about."""
    numbers = read_correction(stated.said)
    if (
        numbers is None
        or len(re.findall(r"\d+(?:\.\d+)?", stated.said)) > 2
        or len(stated.words) > 9
    ):
        return {}
    right, wrong = numbers
    held = [(name, unit) for name, units in _UNITS.items() for unit in units]
    held += [("calorie_target", 1.0), ("protein_target", 1.0), ("weekly_budget", 1.0)]
    gaps = sorted(
        (abs((wrong or right) * unit / state.answers[name] - 1), name, unit)
        for name, unit in held
        if state.answers.get(name)
    )
    # With no wrong number to go by, only a single near value will do.
    near = [gap for gap in gaps if gap[0] < (0.005 if wrong else 0.3)]
    if len({name for _, name, _ in near}) != 1 or not (wrong or state.current_state <= 3):
        return {}
    _, name, unit = near[0]
    return {name: round(right * unit, 1)}


def _lone_answer(said: str, wanted: list[str]) -> Fields:
    """A bare number is whichever figure is still wanted, if only one could be that."""
    if re.fullmatch(r"(?:id )?(?:prefer|rather) not(?: to)?(?: say)?\W*", said):
        return {"sex": "unspecified"} if wanted[:1] == ["sex"] else {}
    found = re.fullmatch(r"(?:im |about |around )*(\d+(?:\.\d+)?)\W*", said)
    if not found:
        return {}
    value = float(found[1])
    fits = {
        "age": 10 <= value <= 110 and value.is_integer(),
        "height_cm": 120 <= value <= 230 or 1.2 <= value <= 2.3,
        "weight_kg": 30 <= value <= 110,  # more than that could be pounds
    }
    return next(({name: value} for name in wanted if fits.get(name)), {})
