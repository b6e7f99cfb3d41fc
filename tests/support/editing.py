"""Weeks from the real planner, and edits of them, with no stack."""

import datetime as dt
from functools import cache

from platewise.data import packaged_catalogue
from platewise.domain.meals.assembly import blank_plan
from platewise.domain.meals.edits.actions import ActionContext
from platewise.domain.meals.edits.direct import chosen
from platewise.domain.meals.edits.draft import Draft
from platewise.domain.meals.edits.following import follow
from platewise.domain.meals.edits.swaps import Planner
from platewise.domain.meals.instructions import ReviewInstruction, TargetIds, Wishes
from platewise.domain.meals.new_week import new_week
from platewise.domain.meals.planner.request import Request
from platewise.domain.meals.planner.search import plan_week
from platewise.domain.people.targets import assess
from tests.support.people import profile

START = dt.date(2027, 1, 4)
DINNER = (1, "dinner")
PLANNER = Planner(plan_week, 3, 1)


@cache
def week(**fields):
    person = profile(**fields)
    targets = assess(person).targets
    plan = blank_plan("p", "u", START, targets, person.slots_in_order, 1)
    blank = Draft(plan, person, packaged_catalogue())
    return new_week(blank, Request(person, targets, START, {}), PLANNER).draft


def edit(draft, level="meal", place=DINNER, action=None, planner=PLANNER, **wishes):
    ids = TargetIds(
        weekly_plan_id=draft.plan.id,
        plan_day_id=draft.plan.days[place[0]].id,
        plan_meal_id=draft.id_of(place),
    )
    instruction = ReviewInstruction(
        target_level=level,
        action=action or f"swap_{level}",
        target_ids=ids,
        params=Wishes(**wishes),
    )
    return follow(draft, instruction, planner)


def choose(draft, kind, place=DINNER, **context):
    return chosen(draft, ActionContext(type=kind, plan_meal_id=draft.id_of(place), **context))
