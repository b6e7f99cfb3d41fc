"""A change to the profile, as it is read from a person's words."""

import re
from dataclasses import replace
from typing import Annotated, Any, Self

from pydantic import Field
from pydantic.alias_generators import to_camel

from platewise.domain.coaching import Call
from platewise.domain.meals.instructions import Wishes
from platewise.domain.people.member_changes import MemberChange
from platewise.domain.people.profile import Word
from platewise.language.classifier.scoring import REMARK, Topic
from platewise.language.clause import Clause
from platewise.language.food.absences import days_away
from platewise.language.food.names import foods_in
from platewise.language.food.plan_changes import dish_phrase
from platewise.language.person.kitchen import read_budget
from platewise.language.person.members import people_in, stretches_by_person
from platewise.language.person.profile_edits import read_profile_edit, unused_figures
from platewise.language.person.routines import is_a_habit, other_meal_meant
from platewise.language.person.statement import Difference, ListEdit
from platewise.language.person.subjects import SUBJECT_OF
from platewise.language.person.workouts import TRAINING
from platewise.language.values.dates import is_for_a_while
from platewise.language.values.spans import SpanKind
from platewise.language.values.times import read_days
from platewise.services.chat.command import Command, PendingWrite, Result, Write
from platewise.services.chat.commands.meals.change_plan import ChangePlan
from platewise.services.chat.commands.meals.make_plan import MakePlan
from platewise.services.chat.commands.people.differences import Movable
from platewise.services.chat.commands.people.profile_arguments import (
    LISTS,
    FavouriteChoice,
    ProfileFields,
    ProfileLists,
)
from platewise.services.chat.limits import LIMITS
from platewise.services.chat.scene import Scene
from platewise.services.chat.session import Session

_FAVOURITES = ("favourite", "unfavourite", "never_again")
_OF_FOOD = ("diet", "dislike")
# With a day or a week, these could be meant for that time only.
_OF_A_TIME = ("meals", "meals_own", "meals_add", "meals_drop", "meal_times", "workout_time",
              "workout_length", "household", "calories", "protein", "cook_time",
              "diet_quit")  # fmt: skip
_LIKE_A_HABIT = ("skip", "choose", "lock", "swap", "meals_drop", "meal_times")
_FACT_OF = {"calorie_target": "calories", "protein_target": "protein", "water_target_ml": "water",
            "weekly_budget": "budget", "workout_minutes": "workout_length"}  # fmt: skip
_A_VOLUME = re.compile(r"\d (?:ml|l|litres?|floz|oz|ounces|gallons?)\b")
_MAYBE_TALK = 0.25  # the chance of a remark from which a request with nothing settled is one

_WANTS_MORE = re.compile(r"^(?!.*\b(?:no|not|dont|never|any|less|hate|cant|stop)\b).*\bmore \w")
_NOT_THAT_AGAIN = re.compile(r"\b(?:dont|never) (?:\w+ ){1,2}(?:those|that|it|them) again")


class UpdateProfile(ProfileFields):
    """A null puts a field back to its default. Meal times and prices that are not named stay."""

    name = "update_profile"
    does = "change your profile or times"
    topic = None
    reads = Write.reads | {"negation", "second_thought"}
    hint = (
        "For lasting settings. Give only what changes. Allergies go to `note_disclosures`. The "
        "days of `dayTargets` may be the word training or rest."
    )
    not_for_a_model = (
        *map(to_camel, {*LISTS} - {"workout_days"}),
        *(
            f"{edit}.{name}"
            for edit in ("add", "remove")
            for name in ("favourites", "dislikedRecipes")
        ),
        *("add.allergens", "add.health", "add.medicines", "remove.routine", "remove.dayTargets"),
        *(
            "household",
            "workoutTimes",
            "prices",
            "extraServings",
            "move",
            "missing",
            "unstorable",
            "doses",
        ),
        *("trimester", "kosherWaitHours", "firstDay", "supplementInterest", "add.routine.recipeId"),
    )

    add: ProfileLists | None = Field(default=None, description="Items to add to the lists")
    remove: ProfileLists | None = Field(default=None, description="Items to take off the lists")
    move: dict[Movable, Annotated[float, Field(ge=-100_000, le=100_000)]] = Field(
        default_factory=dict, description="Amounts to add to figures, or take off if negative"
    )
    favourite: FavouriteChoice | None = None
    members: tuple[MemberChange, ...] = Field(default=(), max_length=24)
    missing: Word | None = Field(default=None, description="A subject whose value is still to come")
    unstorable: tuple[Word, ...] = Field(default=(), max_length=8, description="Said as well")
    doses: str = Field(default="", max_length=300, description="Of supplements, as they were given")

    @classmethod
    def topic_of(cls, tag: str) -> Topic | None:
        if tag in ("favourite", "never_again", "meals", "meals_add", "meals_drop", "meals_own"):
            return "diet" if tag in _FAVOURITES else None
        return SUBJECT_OF[tag].topic if tag in SUBJECT_OF else None

    @classmethod
    def read(cls, clause: Clause, scene: Scene) -> Command | None:
        if clause.tag == "dislike" and _NOT_THAT_AGAIN.search(clause.said):
            clause.tag = "never_again"
            clause.unsure()
        if clause.tag == "dislike" and _WANTS_MORE.search(clause.said):
            clause.unsure()
            clause = replace(clause, command=ChangePlan.name)
            clause.tag = "swap"
            return ChangePlan.read(clause, scene)
        if clause.tag in _FAVOURITES:
            when = scene.when_planned(clause, looking=True)
            choice = FavouriteChoice(
                wanted=clause.tag == "favourite",
                never=clause.tag == "never_again",
                dish=dish_phrase(clause),
                date=next(iter(when.dates), None),
                slot=next(iter(when.slots), None),
            )
            return cls(favourite=choice)
        if clause.tag in ("goal_weight", "weight", "calories") and _A_VOLUME.search(clause.said):
            clause.unsure()
            return cls.about("water", clause, scene)
        if (
            clause.tag == "units"
            and re.search(r"\bstones?\b", clause.said)
            and "kg" not in clause.said
        ):
            return cls(missing="stones")
        if clause.tag == "one_shift":
            return cls(missing=clause.tag)
        if habit := cls.as_a_habit(clause, scene):
            return habit
        opening = stretches_by_person(clause.utterance, scene.profile.household)[0]
        if opening.people and (
            clause.tag in ("dislike", "like_again", "diet_quit") or opening.meals_joined
        ):
            theirs = cls.about("others_diet", clause, scene)
            if theirs.members:
                return theirs
        if clause.tag == "budget" and (week := _one_weeks_budget(clause, scene)):
            return week
        if is_for_a_while(clause.said):
            if clause.tag in _OF_FOOD and not _stands_apart(clause):
                clause.unsure()
                return ChangePlan.read(replace(clause, command=ChangePlan.name), scene)
            habitual = re.search(
                r"\b(?:\w+days|week(?:night|end)s?|(?:a|per|every) day|daily)\b", clause.said
            )
            clause.unsure_if(clause.tag in _OF_A_TIME and not habitual)
        if clause.tag == "diet_quit" and (foods := _gone_off(clause, scene)):
            return cls.model_validate({"add": {"avoid_ingredients": foods}})
        clause.unsure_if(
            clause.tag == "injury" and "this week" in clause.said
        )  # it will outlast it
        found = cls.about(clause.tag, clause, scene)
        undecided = found.missing or clause.said.startswith("i might ")
        return None if undecided and clause.verdict.commands[REMARK] > _MAYBE_TALK else found

    def is_whole(self, scene: Scene) -> bool:
        return not self.missing

    @classmethod
    def as_a_habit(cls, clause: Clause, scene: Scene) -> Self | None:
        """What sounds like a change to one meal, or to every day, but names days of each week."""
        if away := cls.of_days_away(clause, scene):
            return away
        if other := other_meal_meant(clause.said, scene.profile.routine):
            clause.unsure()
            return cls.model_validate(
                {"remove": {"routine": other[:1]}, "add": {"routine": other[1:]}}
            )
        dated = clause.tag in ("meal_times", "meals_drop") and read_days(clause.said)
        if clause.tag not in _LIKE_A_HABIT or not (dated or is_a_habit(clause.said)):
            return None
        trial = replace(clause, doubts=[])
        for fact in ("shifts", "routine")[clause.tag == "meals_drop" :]:
            found = cls.about(fact, trial, scene)
            if any(
                len(entry.days) < 7 or entry.recipe_id
                for entry in getattr(found.add, "routine", ())
            ):
                clause.unsure()
                return found
        return None

    @classmethod
    def of_days_away(cls, clause: Clause, scene: Scene) -> Self | None:
        """One person's evening elsewhere is no meal out for the others."""
        household, said = scene.profile.household, clause.said
        people = people_in(said, household)[:1]
        if not people or re.search(
            r"\b(?:we|us|were|all|both)\b|\b(?:i|me) and|and (?:i|me)\b", said
        ):
            return None
        if re.search(r"\b(?:i|im)\b(?! only have)", said[: people[0].start]):
            return None
        meant = people[0].change().meant([*household])
        if not meant or (days := days_away(said, meant)) is None:
            return None
        clause.unsure()
        return cls(members=(people[0].change(away_on=days),))

    @classmethod
    def about(cls, fact: str, clause: Clause, scene: Scene) -> Self:
        edit = read_profile_edit(clause, [fact], dict(scene.profile), scene.catalogue)
        if "day_targets" in edit.fields:  # its figures are not every day's as well
            edit.fields.pop("calorie_target", None)
        clause.unsure_if(
            len(edit.sources) > 1 and bool(edit.fields.keys() & {"routine", "day_targets"})
        )
        values = {k: v for k, v in edit.fields.items() if not isinstance(v, ListEdit | Difference)}
        if moves := {k: v for k, v in edit.fields.items() if isinstance(v, Difference)}:
            values["move"] = {name: one.by for name, one in moves.items()}
            clause.doubt(*("" for one in moves.values() if one.guessed))
        edits = {k: v for k, v in edit.fields.items() if isinstance(v, ListEdit)}
        for way in ("add", "remove"):
            if lists := {k: getattr(v, way) for k, v in edits.items() if getattr(v, way)}:
                values[way] = lists
        clause.unsure_if(any(statement.guesses for _, statement in edit.sources))
        if not edit.fields:
            values["missing"] = fact
        elif not any(fact in subject.facts for subject, _ in edit.sources):
            clause.unsure()
        if "workout_days" in edit.fields:  # days can be named for any reason
            clause.unsure_if(len(clause.verdict.words) > 7 and not TRAINING.search(clause.said))
        if edit.fields:
            clause.doubt(*unused_figures(clause, edit))
        values |= {"unstorable": edit.unstorable} if edit.unstorable else {}
        values |= {"doses": clause.text[:300]} if "supplements" in edits else {}
        return cls(**values)

    def answered(self, field: str, answer: Clause, scene: Scene) -> Self | None:
        if self.favourite:
            when = scene.when_planned(answer, looking=True)
            date, slot = next(iter(when.dates), None), next(iter(when.slots), None)
            dish = None if date or slot else answer.text[:80]
            return self.but(favourite=self.favourite.but(dish=dish, date=date, slot=slot))
        moving = next((_FACT_OF[name] for name in self.move), None)
        found = self.about(self.missing or moving or answer.tag, answer, scene)
        return None if found.missing else found

    def following(self, clause: Clause, scene: Scene) -> Self:
        """A bare value cannot say which of the fields it is for."""
        return self

    def accounts_for(self, kind: SpanKind) -> bool:
        """ "I don't eat breakfast on Sundays" is no denial of anything."""
        habit = self.members or getattr(self.add, "routine", ()) or self.missing in LIMITS
        return kind in self.reads or bool(habit and kind == "denial")

    def call(self, **details: Any) -> Call:
        arguments = self.model_dump(mode="json", exclude_unset=True)
        return Call(tool=self.name, arguments=arguments, **details)

    def prepare(self, session: Session) -> PendingWrite | Result:
        # Here, since that module is written against this class.
        from platewise.services.chat.commands.people.profile_writes import prepared

        return prepared(self, session)


def _one_weeks_budget(clause: Clause, scene: Scene) -> Command | None:
    capped = re.search(r"\b(?:under|below|within) (\d{2,3})\b", clause.said)
    budget = float(capped[1]) if capped else read_budget(clause.text).get("weekly_budget")
    lasting = re.search(r"\b(?:(?:a|per|every|each) week|weekly)\b", clause.said)
    once = is_for_a_while(clause.said) and re.search(r"\b(?:this|next) week", clause.said)
    once = once or re.search(r"\bthe week (?:under|below|to|within)", clause.said)
    if not (budget and once) or lasting:
        return None
    clause.unsure()
    date = scene.date_in(scene.when(clause))
    if scene.is_planned(date):
        return ChangePlan(week_of=date, wishes=Wishes(budget=budget))
    return MakePlan(week_start_date=scene.week_of(date), budget=budget)


def _gone_off(clause: Clause, scene: Scene) -> tuple[str, ...]:
    """To go off red meat sounds like the end of a diet, and is a dislike."""
    found = re.search(r"\b(?:gone|went) (?:\w+ )?off ((?:(?!but\b)\w+ ?){1,4})", clause.said)
    return foods_in(found[1], scene.catalogue) if found else ()


def _stands_apart(clause: Clause) -> bool:
    """Whether the day only prompts it: "there's pork on Friday, and we eat halal"."""
    pieces = (piece.words for piece in clause.utterance.pieces)
    lasting = (words for words in pieces if not is_for_a_while(" ".join(words)))
    stated = any(clause.classifier.read(words).facts[clause.tag] > 0.9 for words in lasting)
    return stated and not re.search(
        r"\b(?:for|just|only) (?:a|1|today|tonight|this|the)\b", clause.said
    )
