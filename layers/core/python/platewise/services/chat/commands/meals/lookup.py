"""Find the planned meal or the recipe that a command means."""

import datetime as dt
from dataclasses import dataclass

from platewise.domain.coaching import Focus
from platewise.domain.food.foods import Food
from platewise.domain.food.recipes import Dish
from platewise.domain.meals.candidates import Rule, rules_for
from platewise.domain.meals.plan import Meal, Plan
from platewise.domain.people.schedule import Slot
from platewise.domain.text import spoken
from platewise.domain.tracking.agenda import meals_on, moment
from platewise.language.food.names import dishes_named, recipes_named
from platewise.services.chat.command import MissingFieldError
from platewise.services.chat.scene import Scene
from platewise.services.chat.session import Session

WHICH_MEAL = "Which meal do you mean? Such as “tomorrow's dinner”."
_STILL_NEXT = dt.timedelta(hours=1)


@dataclass(frozen=True)
class PlannedMeal:
    plan: Plan
    date: dt.date
    meal: Meal

    @property
    def focus(self) -> Focus:
        return Focus(date=self.date, slot=self.meal.meal_slot)


def day_of_slot(scene: Scene, slot: Slot) -> dt.date:
    """After a look at Thursday, "lunch" is Thursday's."""
    last, focus = scene.memory.last, scene.focus
    follows = focus.slot == slot or (last and last.tool in ("get_meals", "get_schedule"))
    return (focus.date if follows else None) or scene.first_planned_day


def meal_at(session: Session, date: dt.date, slot: Slot) -> PlannedMeal | None:
    plan = session.needed_plan(date)
    meal = next((meal for meal in meals_on(plan, date) if meal.meal_slot == slot), None)
    return PlannedMeal(plan, date, meal) if meal else None


def meals_named(session: Session, name: str, *, whole: bool = False) -> list[PlannedMeal]:
    """Those with that dish: the coming ones first, the nearest first."""
    plan = session.plan_on(session.first_planned_day)
    meals = [PlannedMeal(plan, day.date, meal) for day, meal in plan.meals()] if plan else []
    meals.sort(key=lambda one: (one.date < session.today, abs(one.date - session.today)))
    names = ((str(n), one.meal.name) for n, one in enumerate(meals))
    return [meals[n] for n in sorted(map(int, dishes_named(name, names, whole=whole)))]


def next_meal(session: Session) -> PlannedMeal | None:
    for date in (session.today, session.today + dt.timedelta(1)):
        plan = session.plan_on(date)
        for meal in meals_on(plan, date):
            at = moment(session.profile, date, session.profile.time_of(meal.meal_slot, date))
            if plan and at + _STILL_NEXT > session.now:
                return PlannedMeal(plan, date, meal)
    return None


def meal_meant(session: Session, date: dt.date | None, slot: Slot | None) -> PlannedMeal:
    """What is left open comes from the conversation. Asks if there is no telling."""
    if not (date or slot):
        date, slot = session.focus.date, session.focus.slot
    date = date or (day_of_slot(session, slot) if slot else None)
    found = meal_at(session, date, slot or "dinner") if date else next_meal(session)
    if found is None:
        session.needed_plan(date or session.first_planned_day)
        none = (
            f"You have no {spoken(slot)} planned for {session.day(date)}. " if date and slot else ""
        )
        raise MissingFieldError("slot", none + WHICH_MEAL)
    return found


def dish_meant(
    session: Session,
    name: str | None,
    date: dt.date | None,
    slot: Slot | None,
    *,
    whole: bool = False,
) -> PlannedMeal | Dish | None:
    """None if it names a dish that nobody has."""
    if name:
        planned = meals_named(session, name, whole=whole)
        placed = [m for m in planned if date in (None, m.date) and slot in (None, m.meal.meal_slot)]
        exact = recipes_named(name, session.catalogue, whole=True)
        if planned and not (exact and exact[0].id != planned[0].meal.recipe_id and not date):
            return (placed or planned)[0]
        found = exact or recipes_named(name, session.catalogue, whole=whole)
        return next((dish for dish in found if not rules_against(session, dish)), None) or next(
            iter(found), None
        )
    if not (date or slot) and session.focus.recipe_id in session.catalogue.dishes:
        return session.catalogue.dishes[str(session.focus.recipe_id)]
    return meal_meant(session, date, slot)


def rules_against(scene: Scene, dish: Dish) -> list[Rule]:
    return [r for r in rules_for(scene.profile, scene.catalogue) if r.hard and not r.allows(dish)]


def objections(scene: Scene, food: Food) -> list[str]:
    """The person's hard rules that a food breaks. Keto is a matter of amounts, so is left out."""
    recipe = next(iter(scene.catalogue.dishes.values())).recipe
    broken = rules_against(scene, Dish(recipe, ((food, 100.0),)))
    return [rule.text for rule in broken if rule.subject != "keto"]
