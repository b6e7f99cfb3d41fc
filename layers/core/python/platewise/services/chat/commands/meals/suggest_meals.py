"""Dishes to choose from, for a meal of the plan or just as ideas."""

import re
from itertools import islice
from typing import Self

from pydantic import Field

from platewise.data import packaged_catalogue
from platewise.domain.coaching import Focus, Offer
from platewise.domain.food.diets import DIETS
from platewise.domain.food.recipes import Dish
from platewise.domain.meals.candidates import allowed, for_slot, rules_for
from platewise.domain.meals.edits.alternatives import alternatives
from platewise.domain.meals.edits.wishes import rules_of
from platewise.domain.meals.instructions import Wishes
from platewise.domain.meals.plan import Totals
from platewise.domain.people.profile import SlotName
from platewise.domain.text import listed, spoken
from platewise.domain.tracking.entries import Date, Name
from platewise.language.clause import Clause
from platewise.language.food.allergies import read_allergies
from platewise.language.food.chosen_dishes import why_not
from platewise.language.food.names import dish_words, foods_in
from platewise.language.food.plan_changes import MealPlace
from platewise.language.food.wishes import read_wishes
from platewise.language.values.measures import CALORIES, calories_of
from platewise.language.values.times import read_minutes
from platewise.services.chat.command import Query, Result
from platewise.services.chat.commands.meals.change_plan import ChangePlan
from platewise.services.chat.commands.meals.get_recipe import GetRecipe
from platewise.services.chat.commands.meals.lookup import (
    PlannedMeal,
    day_of_slot,
    meal_at,
    next_meal,
)
from platewise.services.chat.commands.tracking.standing import what_is_left
from platewise.services.chat.scene import Scene
from platewise.services.chat.session import Session
from platewise.services.chat.wording import figures
from platewise.services.meals.versions import draft_of

_OPTIONS = 3
_MOST_OWN = 20
_CONSIDERED = 40
_OF_A_MEAL = ("get_meals", "suggest_meals", "change_plan")
_KINDS = frozenset(
    {"soup", "salad", "curry", "stew", "sandwich", "wrap", "smoothie", "taco", "dal"}
)


def asks_for_own_recipes(said: str) -> bool:
    asks = re.search(r"\b(?:show|list|which|what|see)\b", said)
    return bool(asks and re.search(r"\b(?:my (?:own |saved |imported )?|own )recipes\b", said))


def _own_recipes(session: Session) -> Result:
    profile, catalogue = session.profile, session.catalogue
    own = [dish for dish in catalogue.dishes.values() if dish.id not in packaged_catalogue().dishes]
    lines = [why_not(dish, profile, catalogue, "dinner") or dish.name for dish in own[:_MOST_OWN]]
    more = "All of yours, with any that still need settling, are on the Recipes page."
    return Result("\n".join([*lines, more]) if own else f"None of yours can be planned yet. {more}")


class SuggestMeals(Query):
    name = "suggest_meals"
    does = "suggest other meals"
    not_for_a_model = ("wishes.remember", "wishes.keepCaloriesSimilar", "wishes.substitutions")
    topic = "diet"

    date: Date | None = None
    slot: SlotName | None = None
    wishes: Wishes = Field(default=Wishes(), description="Its allergens are only left out")
    kind: Name | None = Field(default=None, description="A word of the name, such as soup")
    max_kcal: float | None = Field(default=None, gt=0, le=15_000)
    hungry: bool = False
    own: bool = Field(default=False, description="List the recipes that they brought in")

    @classmethod
    def read(cls, clause: Clause, scene: Scene) -> Self:
        when, said, terms = scene.when_planned(clause), clause.said, scene.catalogue.terms
        wishes = read_wishes(clause, terms).wishes
        allergens = (*wishes.allergens, *read_allergies(clause.text, terms).allergens)
        named = foods_in(said, scene.catalogue)
        if "allerg" in said and not allergens:  # nobody's in particular
            allergens = tuple(term for name in named for term in terms.allergy(name))
        out = {*wishes.avoid_ingredients, *allergens}
        wanted = [n for n in named if not out & {n, *terms.allergy(n), *terms.dislike(n)}]
        kcal = CALORIES.search(said)
        return cls(
            date=when.date,
            slot=when.meal,
            wishes=wishes.but(
                allergens=tuple(dict.fromkeys(allergens)),
                include_ingredients=tuple(n for n in wanted if terms.disliked(n)),
                substitutions=(),
                diet_type=next((diet for diet in DIETS if diet in said.split()), wishes.diet_type),
                max_minutes=wishes.max_minutes or read_minutes(clause.said),
                prefer_higher_protein=wishes.prefer_higher_protein or "protein" in said,
            ),
            kind=min(dish_words(said) & _KINDS, default=None),
            max_kcal=calories_of(kcal) if kcal else None,
            hungry=clause.tag == "hungry",
            own=asks_for_own_recipes(said),
        )

    def answer(self, session: Session) -> Result:
        if self.own:
            return _own_recipes(session)
        if self.hungry and self.wishes == Wishes() and (coming := next_meal(session)):
            at = session.profile.time_of(coming.meal.meal_slot, coming.date)
            text = f"Next is {coming.meal.name}, {session.on(coming.date)} at {at}."
            left = what_is_left(session)
            return Result(f"{text} Have it early if you like. {left}".strip(), coming.focus, ())
        planned, best = self._in_place_of(session), []
        if planned:
            draft = draft_of(session.ctx, session.user_id, planned.plan, session.profile)
            fitting = alternatives(draft, draft.place_of(planned.meal.id))
            plain = self.wishes == Wishes() and not self.kind
            totals = {one.id: one.totals for one in islice(fitting, _CONSIDERED if plain else None)}
            best = self._ranked(session, [draft.catalogue.dishes[key] for key in totals], totals)
        if planned and best:
            place = MealPlace(date=planned.date, slot=planned.meal.meal_slot)
            calls = [
                ChangePlan(action="choose", meals=(place,), recipe_id=dish.id).call(
                    about=planned.focus.but(recipe_id=dish.id), key=session.key(n)
                )
                for n, dish in enumerate(best)
            ]
            meal = f"{spoken(planned.meal.meal_slot)} {session.on(planned.date)}"
            head, ask = f"In place of {planned.meal.name} for {meal}", "Which would you like?"
        else:
            rules = rules_for(session.profile, session.catalogue)
            dishes = allowed(session.catalogue.dishes.values(), rules)
            if self.slot or not self.kind:
                dishes = for_slot(dishes, self.slot or "dinner")
            totals = {dish.id: Totals.of(dish, 1, 1) for dish in dishes}
            best = self._ranked(session, dishes, totals)
            calls = [GetRecipe().call(about=Focus(recipe_id=dish.id)) for dish in best]
            head, ask, planned = "Some that suit you", "Pick one for its recipe.", None
        if not best:
            return Result(
                "I found no recipe like that which fits your diet and allergies.", offers=()
            )
        if left_out := dict.fromkeys((*self.wishes.allergens, *self.wishes.avoid_ingredients)):
            head += f", with no {listed(map(spoken, left_out), 'or')}"
        lines = [
            f"{n}. {dish.name}{figures(totals[dish.id], session.profile)}, "
            f"{dish.recipe.minutes} min"
            for n, dish in enumerate(best, 1)
        ]
        offers = tuple(Offer(label=d.name, call=call) for d, call in zip(best, calls, strict=True))
        numbers = tuple(str(n) for n in range(1, len(best) + 1))
        text = "\n".join([f"{head}:", *lines, ask])
        return Result(text, planned.focus if planned else Focus(), offers, quick_replies=numbers)

    def _in_place_of(self, session: Session) -> PlannedMeal | None:
        date, slot = self.date, self.slot
        last = session.memory.last
        follows = self.wishes == Wishes() or (last and last.tool in _OF_A_MEAL)
        if follows and not (date or slot or self.wishes.include_ingredients or self.kind):
            date, slot = session.focus.date, session.focus.slot
        date = date or (day_of_slot(session, slot) if slot else None)
        return meal_at(session, date, slot or "dinner") if date and session.plan_on(date) else None

    def _ranked(
        self, session: Session, dishes: list[Dish], totals: dict[str, Totals]
    ) -> list[Dish]:
        wishes, terms = self.wishes, session.catalogue.terms
        left_out = (*wishes.allergens, *wishes.avoid_ingredients)
        # What is avoided here may be a guest's allergy, so traces count.
        unsafe = {food for term in left_out for food in terms.allergenic(term)}
        wanted = [terms.disliked(name) for name in wishes.include_ingredients]
        shown = {offer.label for offer in session.memory.offers}

        def score(dish: Dish) -> tuple[float, ...]:
            facts, ids = dish.nutrients, {food.id for food in dish.foods}
            return (
                -sum(bool(ids & foods) for foods in wanted),
                dish.name in shown,
                dish.cost if wishes.prefer_cheaper else 0,
                dish.recipe.minutes if wishes.prefer_quicker else 0,
                -facts.protein / max(facts.kcal, 1) if wishes.prefer_higher_protein else 0,
                facts.carbs if wishes.prefer_lower_carb else 0,
                facts.kcal if wishes.calorie_direction == "lower" else 0,
            )

        fits = [
            dish
            for dish in allowed(dishes, rules_of(wishes, session.catalogue))
            if not any(food.id in unsafe for food in dish.foods)
            and (not wanted or score(dish)[0])
            and (not self.kind or self.kind in dish_words(dish.name))
            and (not self.max_kcal or totals[dish.id].kcal <= self.max_kcal)
        ]
        return sorted(fits, key=score)[:_OPTIONS]
