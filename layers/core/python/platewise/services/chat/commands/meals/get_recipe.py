"""How to make a planned meal, or any dish that is named."""

from typing import Literal, Self, cast

from platewise.domain.coaching import Focus, Offer
from platewise.domain.food.cards import LABEL_ADVICE, RecipeCard
from platewise.domain.food.recipes import Dish
from platewise.domain.people.profile import SlotName
from platewise.domain.text import listed
from platewise.domain.tracking.entries import Date, Name
from platewise.language.clause import Clause
from platewise.language.food.names import recipes_near
from platewise.language.food.plan_changes import dish_phrase
from platewise.services.chat.command import Query, Result
from platewise.services.chat.commands.meals.lookup import dish_meant, rules_against
from platewise.services.chat.scene import Scene
from platewise.services.chat.session import Session
from platewise.services.chat.wording import counted

RecipePart = Literal["all", "ingredients", "time"]


class GetRecipe(Query):
    name = "get_recipe"
    does = "look up a recipe"
    topic = "diet"

    dish: Name | None = None
    date: Date | None = None
    slot: SlotName | None = None
    part: RecipePart = "all"

    @classmethod
    def read(cls, clause: Clause, scene: Scene) -> Self:
        when = scene.when_planned(clause, looking=True)
        part = cast(RecipePart, clause.tag or "all")
        return cls(dish=dish_phrase(clause), date=when.date, slot=when.meal, part=part)

    def answer(self, session: Session) -> Result:
        found = dish_meant(session, self.dish, self.date, self.slot)
        units, notes = session.profile.units, []
        if found is None:
            return no_such_recipe(session, self.dish or "")
        if isinstance(found, Dish):
            if against := rules_against(session, found):
                return Result(f"{found.name} doesn't fit {against[0].text}, so I won't suggest it.")
            card, focus = RecipeCard.of(found, units), Focus(recipe_id=found.id)
            focus = session.focus if session.focus.recipe_id == found.id else focus
        else:
            plan, meal, focus = found.plan, found.meal, found.focus
            day, cooked = plan.find(meal.leftover_of or meal.id)
            card = RecipeCard.of(plan.dish(cooked), units, plan.servings_cooked(cooked))
            notes.append(f"Your portion is {counted(meal.portion_multiplier, 'serving')}.")
            if meal.leftover_of:
                notes.append(
                    f"It is left over from {day.date:%A}, so there is nothing new to cook."
                )
        servings = counted(card.servings, "serving")
        head = f"{card.name} takes {card.minutes} min and makes {servings}."
        lines = [" ".join([head, *notes])]
        if self.part != "time":
            lines.append(f"You need: {', '.join(one.display for one in card.ingredients)}.")
            if self.part == "all":
                lines += [f"{number}. {step}" for number, step in enumerate(card.steps, 1)]
            lines += [LABEL_ADVICE] if session.profile.allergens else []
        return Result("\n".join(lines), focus)


def no_such_recipe(scene: Scene, name: str) -> Result:
    """It offers the nearest that the person may eat, and never answers about one unasked."""
    near = recipes_near(name, scene.catalogue.dishes.values())
    safe = [dish for dish in near[:30] if not rules_against(scene, dish)][:3]
    offers = tuple(
        Offer(label=dish.name, call=GetRecipe().call(about=Focus(recipe_id=dish.id)))
        for dish in safe
    )
    text = f"I have no recipe for “{name[:60]}”. You can import your own on the Recipes page."
    text += f" Or would {listed((dish.name for dish in safe), 'or')} do?" if safe else ""
    return Result(text, offers=offers, quick_replies=tuple(offer.label for offer in offers))
