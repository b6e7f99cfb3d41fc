"""What is measured of a week: from the stored plan and its list, never from the search."""

from collections import Counter
from dataclasses import dataclass

import numpy as np

from platewise.domain.meals.liking import is_familiar
from platewise.domain.meals.notes import in_ranges, notes_for, on_calories, on_protein
from platewise.domain.meals.shopping import shopping_list
from platewise.domain.meals.verifier import violations
from platewise.domain.people.schedule import DAYS_A_WEEK
from platewise.domain.people.targets import ranges


@dataclass(frozen=True)
class Measured:
    violations: int
    kcal_error: float
    on_target: int
    unnoted: int
    in_ranges: int
    fibre: int
    sodium: int
    familiar: float
    lines: int
    staples: int
    perishable: float
    wasted: float
    checkout: float
    cooks: int
    over_repeats: bool


def measure(plan, profile, catalogue):
    targets, days = plan.targets, plan.days
    notes = {note.code: note.text for note in notes_for(plan, profile, catalogue, {})}
    misses = [
        (day, code)
        for day in days
        for code, met in (
            ("calories_missed", on_calories(day.totals, targets.kcal)),
            ("protein_missed", on_protein(day.totals, targets.protein)),
        )
        if not met
    ]
    shopping = shopping_list(plan)
    perishable = [item for item in shopping.items if plan.foods[item.food_id].perishable]
    meals = [meal for _, meal in plan.meals()]
    mains = [meal for meal in meals if meal.meal_slot in ("lunch", "dinner")]
    return Measured(
        violations=len(violations(plan, profile, catalogue)),
        kcal_error=np.mean([abs(day.totals.kcal / targets.kcal - 1) for day in days]),
        on_target=DAYS_A_WEEK - len({day.id for day, _ in misses}),
        unnoted=sum(f"{day.date:%A}" not in notes.get(code, "") for day, code in misses),
        in_ranges=sum(in_ranges(day.totals, ranges(profile, targets)) for day in days),
        fibre=sum(day.totals.fiber >= targets.fiber for day in days),
        sodium=sum(day.totals.sodium <= targets.sodium for day in days),
        familiar=np.mean([is_familiar(plan.dish(meal), profile) for meal in meals]),
        lines=sum(not item.staple for item in shopping.items),
        staples=sum(item.staple for item in shopping.items),
        perishable=sum(item.pack_cost for item in perishable),
        wasted=sum(max(0, item.pack_cost - item.cost) for item in perishable),
        checkout=shopping.checkout_cost,
        cooks=sum(not meal.leftover_of and not meal.no_cook for meal in mains),
        over_repeats=max(Counter(meal.recipe_id for meal in meals).values()) > profile.max_repeats,
    )


def summary(weeks, profiles):
    """Shares are of all profiles' days, so a profile with no plan is seven missed days."""
    days = DAYS_A_WEEK * profiles

    def each(name):
        return np.array([getattr(week, name) for week in weeks])

    return {
        "Profiles with no plan": profiles - len(weeks),
        "Violations of a hard rule": each("violations").sum(),
        "Mean daily calorie error, %": 100 * each("kcal_error").mean(),
        "Days on calories and protein, %": 100 * each("on_target").sum() / days,
        "Misses with no note": each("unnoted").sum(),
        "Days with fat and carbohydrate in range, %": 100 * each("in_ranges").sum() / days,
        "Days reaching the fibre target, %": 100 * each("fibre").sum() / days,
        "Days under the sodium limit, %": 100 * each("sodium").sum() / days,
        "Familiar meals, %": 100 * each("familiar").mean(),
        "Median list, lines": np.median(each("lines")),
        "Median staples in a first week": np.median(each("staples")),
        "Perishables unused, % of their cost": 100
        * each("wasted").sum()
        / each("perishable").sum(),
        "Median checkout, $": np.median(each("checkout")),
        "Weeks with over 8 cooked mains": (each("cooks") > 8).sum(),
        "Weeks over the repeat limit": each("over_repeats").sum(),
    }
