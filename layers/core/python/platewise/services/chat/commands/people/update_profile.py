"""Changing the profile."""

import re
from dataclasses import replace
from typing import Annotated, Any, Self

from pydantic import Field
from pydantic.alias_generators import to_camel

from platewise.domain.coaching import Call
from platewise.domain.errors import InvalidError, NotFoundError
from platewise.domain.food.recipes import Dish
from platewise.domain.meals.edits.standing import BUDGET, wish_names
from platewise.domain.meals.instructions import Wishes
from platewise.domain.meals.profile_checks import refuse_unfit_routine, with_what_follows
from platewise.domain.people.allergies import understood_allergens
from platewise.domain.people.member_changes import MemberChange, changed_household
from platewise.domain.people.profile import Profile, Word
from platewise.domain.text import listed
from platewise.domain.validation import validated
from platewise.language.classifier.scoring import REMARK, Topic
from platewise.language.clause import Clause
from platewise.language.food.absences import days_away
from platewise.language.food.names import dishes_named, foods_in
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
from platewise.services.chat import guidance
from platewise.services.chat.cautions import jump, loosening
from platewise.services.chat.command import Command, MissingFieldError, PendingWrite, Result, Write
from platewise.services.chat.commands.meals.change_plan import ChangePlan
from platewise.services.chat.commands.meals.lookup import dish_meant
from platewise.services.chat.commands.meals.make_plan import MakePlan
from platewise.services.chat.commands.people.differences import Movable, moved
from platewise.services.chat.commands.people.profile_arguments import (
    LISTS,
    FavouriteChoice,
    ProfileFields,
    ProfileLists,
)
from platewise.services.chat.commands.people.profile_changes import (
    preview,
    receipt,
    stated,
    with_an_offer_to_clear,
    with_an_offer_to_cut_costs,
)
from platewise.services.chat.limits import LIMITS
from platewise.services.chat.profile_wording import LABELS, shown
from platewise.services.chat.scene import Scene
from platewise.services.chat.session import Session
from platewise.services.chat.wording import OUT_OF_RANGE
from platewise.services.runs.safeguards import patch_profile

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
_MAYBE_TALK = 0.25  # and with no value in it, it is
_IF_MISREAD = "If you meant something else, put it another way, or use Settings."
_NOT_THAT_AGAIN = re.compile(r"\b(?:dont|never) (?:\w+ ){1,2}(?:those|that|it|them) again")
_BY_KEY = ("meal_times", "workout_times", "prices")  # those that are not named stay
# For a value that was not given, by the first word of its fact.
_QUESTIONS = {
    "age": "How old are you?",
    "sex": "Should I use the female or the male formula?",
    "height": "How tall are you?",
    "weight": "What do you weigh?",
    "goal": "What weight are you aiming for?",
    "equipment": "Which equipment? I plan with dumbbells, a barbell, a kettlebell, bands, a bench, "
    "a pull-up bar and gym machines.",
    "injury": "Where is it? I can spare a knee, hip, ankle, lower back, shoulder, elbow, wrist "
    "or neck.",
    "diet": "Which diet: vegetarian, vegan, pescatarian, halal, kosher, keto, paleo or none?",
    "dislike": "Which food shall I leave out?",
    "like": "Which food is welcome again?",
    "allergy": "Which allergy shall I take off?",
    "condition": "Which condition or medicine shall I take off?",
    "calories": "How many calories a day?",
    "protein": "How many grams of protein a day?",
    "budget": "How much a week?",
    "cook": "How many minutes do you have to cook?",
    "repeats": "How many times a week may a dish come up?",
    "household": "How many people do you cook for, yourself included?",
    "meal": "Which meal, and at what time?",
    "meals": "Which meals?",
    "zone": "Which big city shares your clock?",
    "workout_time": "At what time?",
    "workout_length": "How many minutes a workout?",
    "workout": "Which days?",
    "water": "How much water a day?",
    "supplements": "Which supplement?",
    "units": "Metric, or pounds and feet?",
    "week": "On which day should your week start?",
}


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
        return None if found.missing and clause.verdict.commands[REMARK] > _MAYBE_TALK else found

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
        if lift := self._lifting(session):
            return lift.prepare(session)
        notes = [f"I can't {LIMITS[fact][0]}." for fact in self.unstorable if fact in LIMITS]
        before, changes = session.profile, self._changes(session)
        if not changes:
            fact = self.missing or ""
            if fact in LIMITS:
                return Result(
                    f"I can't {LIMITS[fact][0]}, so I've stored nothing. {LIMITS[fact][1]}"
                )
            question = _QUESTIONS.get(fact) or _QUESTIONS.get(fact.partition("_")[0])
            question = question or "What shall I change, and to what?"
            raise MissingFieldError("missing", " ".join((*notes, question)))
        after = with_what_follows(_changed(before, changes), before, changes)
        refuse_unfit_routine(after, before, session.catalogue)
        names = [n for n in LABELS if getattr(before, n) != getattr(after, n)]
        if not names:
            held = (
                stated(session, before, name)
                for name in shown(changes, dict(before))
                if name != "disliked_recipes" or before.disliked_recipes
            )
            said = " ".join(("I've changed nothing. As it stands:", *held, *notes, _IF_MISREAD))
            if changes.get("weekly_budget") and session.coming_plans:
                return with_an_offer_to_cut_costs(session, said)
            return with_an_offer_to_clear(session, said, getattr(self.add, "avoid_ingredients", ()))

        def apply() -> Result:
            person = session.person
            patch = after.model_dump(mode="json", by_alias=False, include=set(names))
            patch["confirm_removals"] = bool({"allergens", "health", "household"} & set(names))
            session.changing_profile(
                names, lambda: patch_profile(session.ctx, session.user_id, patch)
            )
            done = receipt(session, person, names)
            warnings = guidance.supplement_warnings(self.doses, session.profile)
            text = " ".join(
                (*warnings, *notes, done.text) if done.offers else (done.text, *warnings, *notes)
            )
            return Result(text, offers=done.offers, quick_replies=done.quick_replies)

        caution = " ".join(filter(None, (loosening(before, after), jump(before, after))))
        return PendingWrite(preview(session, before, after, names), apply, caution or None)

    def _lifting(self, session: Session) -> ChangePlan | None:
        """To allow a food or drop a limit is about the week, if the week has that wish."""
        profile, given = session.profile, self.model_fields_set
        words = list(getattr(self.remove, "avoid_ingredients", ())) if given == {"remove"} else []
        words = [] if set(words) & set(profile.avoid_ingredients) else words
        unlimited = self.model_dump(by_alias=False, exclude_unset=True) == {"weekly_budget": None}
        for plan in session.coming_plans if words or unlimited else ():
            held = wish_names(plan.wishes, "")
            if lifted := [word for word in words or [BUDGET] if word in held]:
                return ChangePlan(action="lift", lifted=lifted, week_of=plan.days[-1].date)
        return None

    def _changes(self, session: Session) -> dict[str, Any]:
        """Each field with its whole new value, worked out from the profile as it is now."""
        profile, terms = session.profile, session.catalogue.terms
        changes = {n: getattr(self, n) for n in Profile.model_fields if n in self.model_fields_set}
        for figure, by in self.move.items():
            changes[figure] = moved(figure, by, profile, session.person.assessment())
            if changes[figure] is None:
                raise MissingFieldError(
                    "missing", f"You have no {LABELS[figure]} to move. What shall it be?"
                )
        for name in _BY_KEY:
            if changes.get(name):
                changes[name] = getattr(profile, name) | changes[name]
        if given := changes.get("limits"):
            changes["limits"] = profile.limits.but(
                **given.model_dump(by_alias=False, exclude_unset=True)
            )
        if self.members:
            changes["household"], changes["extra_servings"] = changed_household(
                changes.get("household", profile.household) or (),
                changes.get("extra_servings", profile.extra_servings) or {},
                self.members,
            )
        if changes.get("allergens"):
            new = [word for word in changes["allergens"] if word not in profile.allergens]
            kept = [word for word in changes["allergens"] if word not in new]
            changes["allergens"] = (*kept, *understood_allergens(new, terms))
        for name in LISTS:
            add, remove = (tuple(getattr(way, name, ())) for way in (self.add, self.remove))
            if name == "allergens":
                add = tuple(understood_allergens(add, terms))
                remove += tuple(term for word in remove for term in terms.allergy(word))
            if name in ("favourites", "disliked_recipes") and (choice := self.favourite):
                chosen = (_dish_id(choice, session),)
                liked = choice.wanted and not choice.never
                wanted = liked if name == "favourites" else choice.never
                add, remove = (add + chosen, remove) if wanted else (add, remove + chosen)
            if add or remove:
                held = changes.get(name, getattr(profile, name)) or ()
                changes[name] = ListEdit(add, remove).applied(held)
        if "pregnant" not in (changes.get("health", ("pregnant",)) or ()) and profile.trimester:
            changes["trimester"] = None
        return changes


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


def _dish_id(choice: FavouriteChoice, session: Session) -> str:
    dishes = session.catalogue.dishes
    starred = ((key, dishes[key].name) for key in session.profile.favourites if key in dishes)
    if choice.dish and not choice.wanted and (named := dishes_named(choice.dish, starred)):
        return named[0]
    focus = session.focus
    if not (choice.dish or choice.date or choice.slot or focus.recipe_id or focus.slot):
        raise MissingFieldError("favourite", "Which dish? Name it, or its meal.")
    found = dish_meant(session, choice.dish, choice.date, choice.slot)
    if found is None:
        raise NotFoundError("recipe_not_found", f"I have no recipe called “{choice.dish}”.")
    return found.id if isinstance(found, Dish) else found.meal.recipe_id


def _changed(before: Profile, changes: dict[str, Any]) -> Profile:
    merged = {k: v for k, v in (dict(before) | changes).items() if v is not None}
    try:
        return validated(Profile, merged)
    except InvalidError as error:
        needed = [LABELS[n] for n in changes if f"{to_camel(n)} is required" in error.detail]
        if needed:
            reason = f"I can't plan without your {listed(needed)}."
        elif "goalWeightKg is under" in error.detail:
            reason = "That goal is under a healthy weight for your height, so I won't aim for it."
        elif changes.get("meal_slots") == []:
            reason = "I need at least one meal to plan."
        else:
            reason = OUT_OF_RANGE
        raise InvalidError(error.code, reason) from None
