"""Whether "cheaper", "quicker" and a week's budget are kept. docs/figures.md gives the method."""

import argparse
import sys
from collections import Counter

import numpy as np

from platewise.data import packaged_catalogue
from platewise.domain.meals.edits.draft import Draft, UnmetWishError
from platewise.domain.meals.planner.search import plan_week
from tests.benchmarks.bench_planner import Report, requests_for
from tests.benchmarks.planner_profiles import plan_of
from tests.support.editing import edit


def checkout(draft):
    return draft.shopping.checkout_cost


def cooking(draft):
    return sum(meal.dish.recipe.minutes for meal in draft.choices.values() if not meal.cooked_at)


def outcomes(report, drafts, wish, figure, unit):
    for level in ("meal", "day", "week"):
        gains, declined = [], 0
        for number, draft in enumerate(drafts):
            slots = [slot for slot in draft.plan.meal_slots if slot in ("lunch", "dinner")]
            place = number % 7, (slots or draft.plan.meal_slots)[-1]
            try:
                after = edit(draft, level, place, **{f"prefer_{wish}": True}).draft
                gains.append(figure(draft) - figure(after))
            except UnmetWishError:
                declined += 1
        name = f"A {wish} {level}, of {len(drafts)}"
        report.row(f"{name}: done, and no better", sum(gain <= 0 for gain in gains), most=0)
        report.row(f"{name}: says that it cannot", declined)
        report.row(f"{name}: median gain, {unit}", np.median(gains))


def budgets(report, drafts):
    found = Counter()
    for draft in drafts:
        budget = round(0.75 * checkout(draft))
        edited = edit(draft, "week", budget=budget)
        found[
            "met" if checkout(edited.draft) <= budget else "asked" if edited.doubt else "over"
        ] += 1
    name = f"A quarter off the week, of {len(drafts)}"
    report.row(f"{name}: met", found["met"])
    report.row(f"{name}: asks the budget question", found["asked"])
    report.row(f"{name}: over, and says nothing", found["over"], most=0)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--profiles", type=int, default=40, help="how many seeded profiles")
    catalogue, report = packaged_catalogue(), Report()
    requests = requests_for(range(parser.parse_args().profiles), catalogue)
    drafts = [Draft(plan_of(r, plan_week(r)), r.profile, catalogue) for r in requests]
    outcomes(report, drafts, "cheaper", checkout, "$")
    outcomes(report, drafts, "quicker", cooking, "min")
    budgets(report, drafts)
    return 1 if report.missed else 0


if __name__ == "__main__":
    sys.exit(main())
