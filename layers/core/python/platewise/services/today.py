"""What a person has on today."""

import datetime as dt

from platewise.domain.meals.plan import Meal
from platewise.domain.model import Model
from platewise.services.context import Context
from platewise.services.plans import active_plan_on
from platewise.services.profiles import profile_of


class Today(Model):
    date: dt.date
    plan_id: str | None
    meals: tuple[Meal, ...]
    workout: None = None


def today(ctx: Context, user_id: str, at: dt.datetime | None = None) -> Today:
    date = profile_of(ctx, user_id).date_at(at or ctx.clock.now())
    plan = active_plan_on(ctx, user_id, date)
    meals = plan.days[(date - plan.week_start_date).days].meals if plan else ()
    return Today(date=date, plan_id=plan.id if plan else None, meals=meals)
