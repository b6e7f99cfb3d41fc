"""Weeks for 200 seeded households that use routines, members, limits and cook days."""

import argparse
import statistics
import sys
import time

from platewise.domain.errors import InvalidError
from platewise.domain.meals.batches import is_cooked_off_day
from platewise.domain.meals.liking import is_familiar
from platewise.domain.meals.notes import meets_calories, on_protein
from tests.support.households import breaches, person_from, seeded_household, week_of
from tests.support.people import BODY

ON_TARGET = 0.95


def _timed(person, seed):
    began = time.process_time()
    return week_of(person, seed), 1000 * (time.process_time() - began)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--count", type=int, default=200)
    parser.add_argument("--first", type=int, default=0, help="The first household's seed")
    options = parser.parse_args()
    week_of(person_from(BODY | {"region": "uk"}))  # loads both catalogues
    plain = statistics.median(_timed(person_from(BODY), seed)[1] for seed in range(9))
    times, days, known, faults, asked, refused, off_day = [], [], [], [], 0, 0, 0
    for seed in range(options.first, options.first + options.count):
        person = seeded_household(seed)
        try:
            week, took = _timed(person, seed)
        except InvalidError:
            refused += 1
            continue
        plan, meals = week.draft.plan, week.draft.choices.values()
        times.append(took)
        asked += week.doubt is not None
        faults += breaches(plan, person)
        off_day += any(is_cooked_off_day(meal, person, plan.week_start_date) for meal in meals)
        known += [is_familiar(meal.dish, person) for meal in meals]
        days += [
            meets_calories(plan, day) and on_protein(day.totals, plan.aim_on(day).protein)
            for day in plan.days
            if day.meals
        ]
    p95, on_target = statistics.quantiles(times, n=20)[-1], statistics.mean(days)
    print(f"Breaches of a hard rule: {len(faults)} {faults[:5]}")
    print(f"Days on calories and protein: {on_target:.1%} of {len(days)}")
    print(f"Weeks with a question: {asked}; refused: {refused}; cooking off a cook day: {off_day}")
    print(f"Familiar meals: {statistics.mean(known):.1%}")
    print(f"Planning: median {statistics.median(times):.0f} ms, p95 {p95:.0f} ms")
    print(f"p95 against a plain week ({plain:.0f} ms): {p95 / plain:.1f}")
    return bool(faults) or on_target < ON_TARGET


if __name__ == "__main__":
    sys.exit(main())
