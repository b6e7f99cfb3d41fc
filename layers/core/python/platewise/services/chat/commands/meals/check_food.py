"""Whether a food or a planned meal suits the person, or an allergy or diet that they ask about."""

import re
from collections.abc import Iterable
from dataclasses import replace
from typing import Self

from pydantic import Field

from platewise.domain.coaching import Call, Focus, Offer
from platewise.domain.food.cards import LABEL_ADVICE
from platewise.domain.food.diets import DIETS, Diet, breach
from platewise.domain.food.foods import Food
from platewise.domain.food.recipes import Dish
from platewise.domain.meals.instructions import Wishes
from platewise.domain.people.profile import SlotName
from platewise.domain.text import listed, spoken
from platewise.domain.tracking.entries import Date, Name
from platewise.language.clause import Clause
from platewise.language.food.lexicon.reading import implied_by
from platewise.language.food.names import dish_words, foods_in, is_a_food
from platewise.language.food.plan_changes import MealPlace
from platewise.language.food.portions import read_portion
from platewise.language.person.disclosures import read_disclosure
from platewise.language.values.dates import names_a_day, without_places
from platewise.services.chat.alcohol import alcohol_caution
from platewise.services.chat.command import MissingFieldError, Query, Result
from platewise.services.chat.commands.meals.change_plan import ChangePlan
from platewise.services.chat.commands.meals.get_nutrients import facts_of
from platewise.services.chat.commands.meals.lookup import (
    PlannedMeal,
    dish_meant,
    meals_named,
    objections,
    rules_against,
)
from platewise.services.chat.commands.tracking.standing import what_is_left
from platewise.services.chat.scene import Scene
from platewise.services.chat.session import Session
from platewise.services.chat.wording import capital

# A question about what is in a dish, with the dish and what is looked for.
_WHAT_IS_IN = [
    re.compile(pattern)
    for pattern in (
        r"\b(?:does|do|has|have|will) (?P<dish>(?!i\b).+?) (?:have|contains?|got) (?P<held>.+)",
        r"\b(?:there|any) (?P<held>.+?) in (?P<dish>[^,.?]+)",
        r"\b(?:is|are) (?P<dish>.+?) (?P<held>\w+) free\b",
    )
]
_POINTING = frozenset({"them", "they", "anything", "any", "week", "plan"})
_OFFERING = r"making|made|serving|served|bringing|brought|bought|offered|cooking|cooked|baked"
_ON_OFFER = re.compile(rf"^(?:{_OFFERING}) ")
_OFFERED = re.compile(rf"\b(?:{_OFFERING}) ((?:(?!it\b|that\b|can\b|is\b)\w+ ?){{1,4}})")
_AN_ALLERGY = re.compile(
    r"(?:\w+ ){1,2}(?:allergy|intoleran\w+)|allergic to(?: \w+){1,3}|c(?:o)?eliac|"
    r"(?<!\bi )cant (?:have|eat|do)(?: \w+){1,2}"
)
_MEETS_MEDICINES = re.compile(r"grapefruit|pomelo|seville orange|li[cq]u?orice")
_A_VISITOR = re.compile(r"\b(?:guest|friend|visitor)s?\b")
_THEIR_DIET = re.compile(
    rf"\b(?:s?hes|theyre|whos|is|are|eats?|keeps?|an?|\d|my) (?:\w+ly |all |both |strict )?"
    rf"({'|'.join(DIETS[1:])}|veggie)s?\b(?! (?:meal|dinner|lunch|dish|option|recipe))"
)


def _with_implied(names: list[str], said: str, held: str) -> list[str]:
    """The lexicon knows names that the classifier cuts short, or passes over."""
    names = [_ON_OFFER.sub("", name) or name for name in names]
    for words in (one.words for one in implied_by(said) if one.words not in held):
        if not any(words in name for name in names):
            names = [*(name for name in names if name not in words), words]
    # Else "it" would be taken as the food that was asked about before.
    offered = _OFFERED.search(said)
    return names or ([offered[1].strip()] if offered else [])


def _avoided_in(name: str, scene: Scene) -> list[str]:
    """By its name, for a food that the catalogue lacks."""
    words = dish_words(name)
    return [one for one in scene.profile.avoid_ingredients if set() < dish_words(one) <= words]


class CheckFood(Query):
    name = "check_food"
    does = "check whether a food suits you"
    topic = "diet"

    foods: tuple[Name, ...] = Field(default=(), max_length=10, description="Or none, for a meal")
    date: Date | None = None
    slot: SlotName | None = None
    allergens: tuple[Name, ...] = Field(default=(), max_length=10, description="Besides your own")
    diet: Diet | None = None
    with_medicines: bool = Field(default=False, description="They ask if it goes with theirs")

    @classmethod
    def read(cls, clause: Clause, scene: Scene) -> Self:
        when, said = scene.when_planned(clause, looking=True), clause.said
        inside = next(filter(None, (pattern.search(said) for pattern in _WHAT_IS_IN)), None)
        held = " , ".join([*_AN_ALLERGY.findall(said), inside["held"] if inside else ""])
        if inside:
            names = [without_places(inside["dish"])]
        else:
            phrases = clause.food_phrases or clause.every_food_phrase
            alone = len(phrases) == 1 and not (when.date or when.meal)
            names = [one.text for one in phrases if alone or one.text not in held]
        called = (member.called.casefold() for member in scene.profile.household)
        people = {*called, "can"}
        names = [name for name in names if not {*name.split()} <= people]
        names = [name[:200] for name in names if dish_words(name) - _POINTING]
        names = names if inside else _with_implied(names, said, held)
        terms = scene.catalogue.terms
        looked_for = [*foods_in(held.replace("eliac", " gluten"), scene.catalogue)]
        allergens = dict.fromkeys(term for name in looked_for for term in terms.allergy(name))
        words = [word for word in said.split() if not any(word in name for name in names)]
        return cls(
            foods=names[:10],
            date=when.date,
            slot=when.meal,
            allergens=list(allergens)[:10],
            diet=next((diet for diet in DIETS if diet in words), None),
            with_medicines=bool(re.search(r"\b(?:tablets?|pills?|meds|medic\w+|statins?)\b", said)),
        )

    @classmethod
    def for_a_guest(cls, clause: Clause, scene: Scene) -> Call | None:
        """A guest's rules are not stored, so the meal that they come to is checked at once."""
        said = clause.said
        kept = _THEIR_DIET.search(said)
        if not ((kept or _AN_ALLERGY.search(said)) and names_a_day(said)):
            return None
        told, when = read_disclosure(clause.utterance, scene.catalogue.terms), scene.when(clause)
        visits = (
            told.whose == "visitor"
            or _A_VISITOR.search(said)
            or clause.verdict.labels["change_plan guests"] > 0.5
        )
        if not (visits and when.date and (told.allergens or kept)):
            return None
        diet = kept and ("vegetarian" if kept[1] == "veggie" else kept[1])
        check = cls(
            date=when.date, slot=when.meal or "dinner", allergens=told.allergens[:10], diet=diet
        )
        return check.call(text=clause.text) if scene.is_planned(when.date) else None

    def answered(self, field: str, answer: Clause, scene: Scene) -> Self | None:
        merged = self.following(answer, scene)
        return None if merged == self else merged

    def answer(self, session: Session) -> Result:
        focus = session.focus
        names = self.foods or ((focus.food,) if focus.food and not (self.date or self.slot) else ())
        if not names and not (self.date or self.slot or focus.slot or focus.recipe_id):
            raise MissingFieldError("foods", "Which food or meal do you mean?")
        if not names:
            return self._of_a_dish(session, None) or Result("")
        lines, verdicts = [], list[Result]()
        for name in names:
            # Only the catalogue has allergen facts, and one food must not answer for several.
            several = len(foods_in(name, session.catalogue)) > 1
            portion = None if several else read_portion(name, session.catalogue)
            plain = portion and is_a_food(name, session.catalogue)
            usual = self._usual(session, name) if not plain else None
            # Ours may be made without what the dish usually holds.
            if not plain and (dish := self._of_a_dish(session, name, usual)):
                verdicts.append(dish)
                continue
            if usual:
                text = f"No, leave out {name} as it is usually made, {usual}."
                verdicts.append(Result(text, Focus(food=name)))
                continue
            if portion:
                food = portion.food
                against = [*objections(session, food), *self._asked(session, [food])]
            else:
                against = [
                    r for n in foods_in(name, session.catalogue) for r in self._bars(session, n)
                ]
            if avoided := _avoided_in(name, session):
                against = against or [f"your rule of no {listed(avoided, 'or')}"]
            if against:
                why = listed(dict.fromkeys(against))
                verdicts.append(Result(f"No, leave out {name}, because of {why}."))
                continue
            if caution := alcohol_caution(name, session.profile):
                lines.append(caution)
            elif portion or (session.profile.medicines and _MEETS_MEDICINES.search(name)):
                lines.append(self._cleared(session, portion.food.name if portion else name))
            else:
                allergens = sorted({*session.profile.house_allergens, *self.allergens})
                check = f" Check it for {listed(map(spoken, allergens))}." if allergens else ""
                lines.append(f"I can't tell what is in {name}, so I can't say if it suits.{check}")
            if not session.hidden and (helping := session.larder.whole(name)):
                lines.append(facts_of(helping, session))
        if verdicts:  # to name only one would pass the others as safe
            said = (*(one.text for one in verdicts), *lines)
            return replace(verdicts[0], text=" ".join(filter(None, said)))
        if not (self.allergens or self.diet):
            lines += [what_is_left(session), "I've logged nothing: tell me once you've had it."]
        return Result(" ".join(filter(None, lines)), Focus(food=" and ".join(names)[:200]), ())

    def _usual(self, session: Session, name: str) -> str | None:
        """Why not, going by the foods that the name implies."""
        for implied in implied_by(name):
            rules = (r for r in rules_against(session, implied.as_dish()) if r.subject != "keto")
            if against := [*(rule.text for rule in rules), *self._asked(session, implied.foods)]:
                return f"because of {listed(dict.fromkeys(against))}"
        return None

    def _cleared(self, session: Session, name: str) -> str:
        lines = [f"Nothing in your profile rules out {name}."]
        if medicines := session.profile.medicines:
            doubt = f"I don't check foods against {listed(medicines)}, so ask a pharmacist."
            if _MEETS_MEDICINES.search(name.lower()):
                return f"Take care: {name} affects several common medicines. {doubt}"
            lines += [doubt] * self.with_medicines
        if theirs := [m.whose for m in session.profile.household if m.allergens]:
            lines.append(f"That includes {listed(theirs)} allergies.")
        if self.allergens:
            absent = listed(map(spoken, self.allergens), "or")
            lines += [f"Its usual ingredients have no {absent}.", LABEL_ADVICE]
        if self.diet not in (None, "keto"):
            lines.append(f"It fits a {self.diet} diet.")
        return " ".join(lines)

    def _asked(self, session: Session, foods: Iterable[Food]) -> list[str]:
        """What the question names, whoever it is for, that these foods break."""
        foods, terms = list(foods), session.catalogue.terms
        held = [t for t in self.allergens if terms.allergenic(t) & {food.id for food in foods}]
        broken = [f"the {spoken(term)} in it" for term in held]
        if self.diet and breach(self.diet, {group for food in foods for group in food.groups}):
            broken.append(f"a {self.diet} diet")
        return broken

    def _bars(self, session: Session, name: str) -> list[str]:
        """The rules that every food of this name breaks, as all alcohol does in pregnancy."""
        terms = session.catalogue.terms
        foods = [session.catalogue.foods[key] for key in sorted(terms.disliked(name))]
        each = [[*objections(session, food), *self._asked(session, [food])] for food in foods]
        shared = [rule for rule in next(iter(each), []) if all(rule in rules for rules in each)]
        own = (term for term in terms.allergy(name) if term in session.profile.allergens)
        asked = (term for term in terms.allergy(name) if term in self.allergens)
        return [
            *shared,
            *(f"your {spoken(term)} allergy" for term in own),
            *(f"the {spoken(term)} in it" for term in asked),
        ]

    def _with_a_swap(self, text: str, focus: Focus) -> Result:
        if not (self.allergens or self.diet):
            return Result(text, focus)
        wishes = Wishes(avoid_ingredients=self.allergens, diet_type=self.diet)
        swap = ChangePlan(meals=(MealPlace(date=focus.date, slot=focus.slot),), wishes=wishes)
        offers = (Offer(label="Replace it", call=swap.call(), on_yes=True),)
        return Result(f"{text} Shall I replace it?", focus, offers, quick_replies=("Yes", "No"))

    def _of_a_dish(
        self, session: Session, name: str | None, usual: str | None = None
    ) -> Result | None:
        """Only a dish of the plan's, or one that is named in full: another cook's may differ."""
        definite = name is None or name.startswith(("the ", "my ", "that "))
        in_the_plan = bool(name and meals_named(session, name) and (definite or self.allergens))
        found = dish_meant(session, name, self.date, self.slot, whole=not in_the_plan)
        if found is None:
            return None
        planned = isinstance(found, PlannedMeal)
        dish: Dish = found.plan.dish(found.meal) if isinstance(found, PlannedMeal) else found
        focus = found.focus if isinstance(found, PlannedMeal) else Focus(recipe_id=dish.id)
        title = dish.name if planned else f"my recipe for {dish.name}"
        against = [
            *(rule.text for rule in rules_against(session, dish)),
            *self._asked(session, dish.foods),
        ]
        if self.diet == "keto" and "keto" not in dish.diets:
            against.append("a keto diet")
        if against:
            why = listed(dict.fromkeys(against))
            text = f"{capital(title)} won't do, because of {why}."
            return self._with_a_swap(text, focus) if planned else Result(text, focus)
        if usual and not planned:
            return Result(f"Only by {title}. Leave out anyone else's, {usual}.", focus)
        return Result(self._cleared(session, title), focus)
