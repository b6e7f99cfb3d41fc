"""The one way from a stored plan to a person: without the meals that they may not eat.

It asks the verifier, with the profile and the own recipes as they are now. So nothing depends on
the stored plans having been cleaned up.
"""

import datetime as dt
from dataclasses import dataclass, replace
from functools import cached_property

from platewise.domain.food.recipes import Dish
from platewise.domain.meals.edits.clearing import cleared
from platewise.domain.meals.edits.draft import Draft
from platewise.domain.meals.hazards import FoodRules
from platewise.domain.meals.misfit import misfit
from platewise.domain.meals.notes import notes_for
from platewise.domain.meals.past import Past
from platewise.domain.meals.plan import Plan, WeeklyPlan, meal_id
from platewise.domain.people.profile import Profile
from platewise.domain.people.routine import EatingLimits
from platewise.domain.people.schedule import DAYS_A_WEEK
from platewise.domain.tracking.entries import DayLog
from platewise.ports.store import PRESENT, Check, Stored
from platewise.services.context import Context
from platewise.services.food.catalogue import Library, at_prices, library_of
from platewise.services.meals.stock import stock_for
from platewise.services.meals.stored_plans import PLANS, stored_plan
from platewise.services.people.log_days import day_log
from platewise.services.people.profiles import Person, person_of


@dataclass(frozen=True)
class Gate:
    ctx: Context
    user_id: str
    person: Stored[Person]
    library: Library

    @classmethod
    def of(cls, ctx: Context, user_id: str) -> "Gate":
        return cls(ctx, user_id, person_of(ctx, user_id), library_of(ctx, user_id))

    @property
    def revision(self) -> str:
        """Changes whenever the gate's answers may."""
        return f"{self.person.revision} {self.library.revision}"

    @cached_property
    def today(self) -> dt.date:
        return self.person.value.profile.date_at(self.ctx.clock.now())

    @cached_property
    def _log(self) -> DayLog:
        return day_log(self.ctx, self.user_id, self.today)

    def past_of(self, plan: Plan) -> Past:
        """Earlier days are past whatever was logged, so only today's log matters."""
        into_it = (self.today - plan.week_start_date).days
        entries = self._log.entries if -1 <= into_it < DAYS_A_WEEK else ()
        logged = {entry.meal_id for entry in entries if entry.meal_id}
        replaced = {meal_id(e.date, e.meal_slot) for e in entries if e.meal_slot and not e.meal_id}
        past = Past.of(plan, self.person.value.profile, self.ctx.clock.now(), logged, replaced)
        return replace(past, logged_kcal=sum(entry.kcal or 0 for entry in entries))

    def draft(self, plan: Plan, profile: Profile | None = None, past: Past | None = None) -> Draft:
        """To change a plan. `past` is that of the stored plan, where this one is to follow it."""
        profile, past = profile or self.person.value.profile, past or self.past_of(plan)
        catalogue = at_prices(self.library.catalogue, profile)
        stock = stock_for(self.ctx, self.user_id, plan, catalogue.foods, self.today)
        return Draft(
            past.recorded_in(plan),
            profile,
            catalogue,
            stock.grams,
            bought=stock.ticks.grams,
            cupboard=stock.familiar,
            past=past,
        )

    def passed(self, plan: Plan) -> Plan:
        """What has been eaten is a record, and stays as it was."""
        person, past = self.person.value, self.past_of(plan)
        if past.has_day(plan.days[-1]):
            return plan
        recorded = past.recorded_in(plan)
        safe = cleared(Draft(recorded, person.profile, self.library.catalogue, past=past)).plan
        if safe is not recorded:
            safe = noted(self.draft(safe, past=past))
        offer = misfit(safe, person.profile, person.assessment().targets, past)
        return safe.but(notes=(offer, *safe.notes)) if offer else safe

    def may_show(self, shown: WeeklyPlan) -> bool:
        """Whether an earlier answer, which has no recipes in it, can be given again."""
        catalogue = self.library.catalogue.knowing(())
        profile = self.person.value.profile
        if profile.limits != EatingLimits():  # which take the recipes to check
            return False
        rules = FoodRules(profile, catalogue)
        for _, meal in shown.meals():
            dish: Dish | None = catalogue.dishes.get(meal.recipe_id)
            if (
                dish is None
                or dish.key != (meal.variant or dish.id)
                or any(rules.hazards(dish, slot=meal.meal_slot))
            ):
                return False
        return True


def noted(draft: Draft) -> Plan:
    return draft.plan.but(notes=notes_for(draft.plan, draft.profile, draft.catalogue, draft.pantry))


def safe_plan(ctx: Context, user_id: str, plan_id: str) -> Plan:
    return gated_plan(ctx, user_id, plan_id)[1]


def gated_plan(ctx: Context, user_id: str, plan_id: str) -> tuple[Gate, Plan]:
    stored = stored_plan(ctx, user_id, plan_id)
    gate = Gate.of(ctx, user_id)
    return gate, gate.passed(stored.value)


def plan_exists(plan_id: str) -> Check:
    return Check(PLANS, plan_id, PRESENT)
