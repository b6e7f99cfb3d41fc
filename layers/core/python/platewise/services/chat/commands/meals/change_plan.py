"""Swap, choose, skip, lock or move planned meals."""

import re
from dataclasses import replace
from typing import Self

from pydantic import Field

from platewise.data import packaged_catalogue
from platewise.domain.food.recipes import Dish
from platewise.domain.people.schedule import Slot
from platewise.domain.tracking.entries import Date, Name
from platewise.language.clause import Clause
from platewise.language.food.absences import as_an_absence
from platewise.language.food.company import read_guests
from platewise.language.food.plan_changes import (
    MealPlace,
    PlanChange,
    read_places,
    read_plan_change,
)
from platewise.language.person.kitchen import read_budget
from platewise.language.person.members import people_in
from platewise.language.text.phrases import Phrase
from platewise.language.text.utterance import Utterance
from platewise.language.values.dates import DATES, When, is_for_a_while, without_places
from platewise.services.chat.command import Command, PendingWrite, Result, Write
from platewise.services.chat.scene import Scene
from platewise.services.chat.session import Session

_A_HABIT = Phrase(r"every \w*day|always|from now on|in future|in the (morning|evening)s?")
_US = Phrase(r"we|were|us|i|im|me")
_LESS = Phrase(r"less|fewer|not (so|as|too) (much|many)|cut (down|back)")


def _own_recipe_put_on(clause: Clause, scene: Scene) -> Dish | None:
    own = (d for d in scene.catalogue.dishes.values() if d.id not in packaged_catalogue().dishes)
    wanted = (
        dish
        for dish in own
        if re.search(
            rf"(?i)\b(?:put|have|do|make|add|plan|want) (?:my |the )?{re.escape(dish.name)}\b",
            clause.text,
        )
    )
    found = max(wanted, key=lambda dish: len(dish.name), default=None)
    return None if re.search(r"\b(?:dont|not|no|never|cheaper|without)\b", clause.said) else found


class ChangePlan(Write, PlanChange):
    name = "change_plan"
    does = "change your meals"
    topic = "diet"
    hint = (
        "`swap` replaces meals, by `wishes`; `choose` puts `dish` there; `move` exchanges `meals` "
        "with `to`. It also locks, skips, marks meals `out` or back at `home`, and sets `guests` "
        "or who is `absent`. A meal with no slot is the whole day."
    )
    not_for_a_model = (
        "recipeId",
        "wishes.allergens",
        "wishes.remember",
        "wishes.keepCaloriesSimilar",
    )
    # "The kids didn't eat the fish" is a reason, and no other person's request.
    reads = Write.reads | {"person", "denial"}

    week_of: Date | None = Field(default=None, description="Any date, for the rest of its week")
    recipe_id: Name | None = Field(default=None, description="To choose")

    @classmethod
    def read(cls, clause: Clause, scene: Scene) -> Command:
        # Here, since that module hands some of its clauses over to this one.
        from platewise.services.chat.commands.people.update_profile import UpdateProfile

        if habit := UpdateProfile.as_a_habit(clause, scene):
            return habit
        change, first = (
            cls._of_one_week(clause, scene),
            people_in(clause.said, scene.profile.household),
        )
        if change.action == "guests" and first and not is_for_a_while(clause.said):
            named = UpdateProfile.about("others_diet", replace(clause, doubts=[]), scene)
            if any(one.called for one in named.members):  # "the extra one is my daughter Lily"
                clause.unsure()
                return named
        if clause.tag == "portion" and first and not is_for_a_while(clause.said):
            clause.unsure()
            return UpdateProfile.about("others_diet", clause, scene)
        if absence := as_an_absence(clause.said, change, scene.profile):
            clause.unsure()
            return cls(**dict(absence))
        # It may be they who are out, and not the speaker.
        clause.unsure_if(
            bool(first) and change.action in ("skip", "out") and not _US.occurs(clause.said)
        )
        clause.unsure_if(bool(change.lasting and first))  # it may be for that one meal alone
        clause.unsure_if(bool(change.wishes.avoid_ingredients) and _LESS.occurs(clause.said))
        return change

    @classmethod
    def _of_one_week(cls, clause: Clause, scene: Scene) -> Self:
        own = _own_recipe_put_on(clause, scene)
        if own:  # its name may hold a day or a food
            rest = re.sub(re.escape(own.name), "it", clause.text, flags=re.IGNORECASE)
            clause = Clause(Utterance.of(rest), clause.classifier, cls.name)
        when = scene.when_planned(clause)
        change = read_plan_change(clause, when, scene.today, scene.catalogue)
        if own:
            return cls(action="choose", meals=change.meals, recipe_id=own.id)
        if change.action == "guests":
            change = change.but(guests=_guests(clause, change.meals, scene))
        of_the_week = change.wishes.budget or change.action == "lift"
        if not (change.meals or when.period) and (
            of_the_week or (clause.doubts and read_budget(clause.text))
        ):
            when = replace(when, period="week")  # an amount of money is the week's
        # An allergy in it is noted by its own command, and is said once.
        wishes = change.wishes.but(allergens=(), remember=False)
        week_of = None if change.action == "move" else _week_of(when, change.meals, scene)
        clause.unsure_if(not week_of and len(change.meals) < 2 and _A_HABIT.occurs(clause.said))
        return cls(**dict(change) | {"wishes": wishes, "week_of": week_of})

    def is_whole(self, scene: Scene) -> bool:
        return bool(self.meals or self.week_of)

    def answered(self, field: str, answer: Clause, scene: Scene) -> Self | None:
        if self._is_another_request(field, answer, scene):
            return None
        if field == "guests":
            guests = _guests(answer, self.meals, scene)
            return None if guests is None else self.but(guests=guests)
        when = scene.when_planned(answer)
        places = read_places(answer, when, scene.today)
        if field == "to":
            return self.but(to=places[0]) if places else None
        week_of = _week_of(when, places, scene)
        known = self.meals[0] if len(self.meals) == 1 and not week_of else MealPlace()
        meals = tuple(m.but(date=m.date or known.date, slot=m.slot or known.slot) for m in places)
        return (
            self.but(meals=meals, week_of=week_of, planned_dish=None) if meals or week_of else None
        )

    def _is_another_request(self, field: str, answer: Clause, scene: Scene) -> bool:
        """As "lock Friday's dinner" is, when the question was which meal to swap."""
        plain = answer.verdict.commands[self.name] >= answer.classifier.sure
        if not (plain and without_places(answer.said)):
            return False
        other = self._of_one_week(answer, scene)
        return other.action != self.action or bool(other.to and field != "to")

    def following(self, clause: Clause, scene: Scene) -> Self:
        return self.answered("meals", clause, scene) or self

    def prepare(self, session: Session) -> PendingWrite | Result:
        # Here, since that module is written against this class.
        from platewise.services.chat.commands.meals.plan_edits import prepared

        return prepared(self, session)


def _guests(clause: Clause, meals: tuple[MealPlace, ...], scene: Scene) -> int | None:
    slot: Slot = next((place.slot for place in meals if place.slot), "dinner")
    profile = scene.profile
    usual = len(profile.eaters(slot)) + round(profile.extra_servings.get(slot, 0))
    return read_guests(DATES.sub("", clause.said), usual)


def _week_of(when: When, places: tuple[MealPlace, ...], scene: Scene) -> Date | None:
    weekly = (when.period or when.every) and not any(place.date for place in places)
    return scene.date_in(when) if weekly else None
