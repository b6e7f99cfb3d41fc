"""The one way from a stored plan to a person: without the meals that they may not eat.

It asks the verifier, with the profile and the own recipes as they are now. So nothing depends on
the stored plans having been cleaned up.
"""

import datetime as dt
from dataclasses import dataclass

from platewise.domain.food.recipes import Dish
from platewise.domain.meals.edits.clearing import cleared
from platewise.domain.meals.edits.draft import Draft
from platewise.domain.meals.hazards import FoodRules
from platewise.domain.meals.notes import notes_for
from platewise.domain.meals.plan import Plan, WeeklyPlan
from platewise.ports.store import PRESENT, Check, Stored
from platewise.services.context import Context
from platewise.services.food.catalogue import Library, at_prices, library_of
from platewise.services.food.pantry import pantry_of
from platewise.services.meals.stored_plans import PLANS, stored_plan
from platewise.services.people.profiles import Person, person_of

# Covers a change of time zone.
_GRACE = dt.timedelta(days=1)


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

    def passed(self, plan: Plan) -> Plan:
        """A week that has gone by is a record, and stays as it was."""
        profile = self.person.value.profile
        if plan.days[-1].date + _GRACE < profile.date_at(self.ctx.clock.now()):
            return plan
        safe = cleared(Draft(plan, profile, self.library.catalogue)).plan
        if safe is plan:
            return plan
        catalogue = at_prices(self.library.catalogue, profile)
        pantry = pantry_of(self.ctx, self.user_id)
        return safe.but(notes=notes_for(safe, profile, catalogue, pantry))

    def may_show(self, shown: WeeklyPlan) -> bool:
        """Whether an earlier answer, which has no recipes in it, can be given again."""
        catalogue = self.library.catalogue.knowing(())
        rules = FoodRules(self.person.value.profile, catalogue)
        for _, meal in shown.meals():
            dish: Dish | None = catalogue.dishes.get(meal.recipe_id)
            if dish is None or dish.key != (meal.variant or dish.id) or any(rules.hazards(dish)):
                return False
        return True


def safe_plan(ctx: Context, user_id: str, plan_id: str) -> Plan:
    return gated_plan(ctx, user_id, plan_id)[1]


def gated_plan(ctx: Context, user_id: str, plan_id: str) -> tuple[Gate, Plan]:
    stored = stored_plan(ctx, user_id, plan_id)
    gate = Gate.of(ctx, user_id)
    return gate, gate.passed(stored.value)


def plan_exists(plan_id: str) -> Check:
    return Check(PLANS, plan_id, PRESENT)
