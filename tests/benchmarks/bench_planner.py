"""The planner against a random pick and against HiGHS. docs/figures.md gives the method."""

import argparse
import random
import subprocess
import sys
import time
from dataclasses import replace

import numpy as np

from platewise.data import packaged_catalogue
from platewise.domain.meals.assembly import Choice
from platewise.domain.meals.candidates import NoCandidatesError
from platewise.domain.meals.planner.moves import Moves
from platewise.domain.meals.planner.objective import Objective
from platewise.domain.meals.planner.search import best_week, plan_week
from platewise.domain.meals.planner.start import first_week
from platewise.domain.meals.shopping import shopping_list
from platewise.domain.people.schedule import DAYS_A_WEEK
from tests.benchmarks.planner_figures import measure, summary
from tests.benchmarks.planner_milp import WeekModel
from tests.benchmarks.planner_profiles import adult, plan_of, request_for, seeded_profile

AT_MOST = {
    "Violations of a hard rule": 0,
    "Mean daily calorie error, %": 1,
    "Misses with no note": 0,
    "Median list, lines": 40,
    "Median staples in a first week": 10,
    "Perishables unused, % of their cost": 20,
}
AT_LEAST = {
    "Days on calories and protein, %": 97,
    "Days with fat and carbohydrate in range, %": 90,
    "Days reaching the fibre target, %": 95,
    "Days under the sodium limit, %": 95,
    "Familiar meals, %": 80,
}


class Report:
    def __init__(self):
        self.missed = []

    def row(self, name, value, *, most=None, least=None, other=""):
        aim = f"<= {most:g}" if most is not None else f">= {least:g}" if least is not None else ""
        met = (most is None or value <= most) and (least is None or value >= least)
        if not met:
            self.missed.append(name)
        figure = f"{round(value, 2):g}"
        print(f"{name:<58}{figure:>8}{other:>8}  {aim:<7}{'' if met else 'MISSED'}", flush=True)


def timed(function, *arguments):
    """The result and its CPU seconds, which other work on the machine disturbs least."""
    start = time.process_time()
    return function(*arguments), time.process_time() - start


def random_week(request):
    rng = random.Random(request.seed)
    return [
        Choice(day, slot, rng.choice(dishes), 1.0)
        for day in range(DAYS_A_WEEK)
        for slot, dishes in request.candidates.items()
    ]


def requests_for(numbers, catalogue):
    for number in numbers:
        try:
            yield request_for(seeded_profile(number), catalogue, number)
        except NoCandidatesError:
            continue


def quality(report, catalogue, numbers):
    ours, picked, seconds = [], [], []
    for request in requests_for(numbers, catalogue):
        choices, took = timed(plan_week, request)
        seconds.append(took)
        ours.append(measure(plan_of(request, choices), request.profile, catalogue))
        picked.append(measure(plan_of(request, random_week(request)), request.profile, catalogue))
    print(f"{f'{len(numbers)} profiles, {len(catalogue.dishes)} recipes':<58}    Ours  Random  Aim")
    rival = summary(picked, len(numbers))
    for name, value in summary(ours, len(numbers)).items():
        other = f"{round(rival[name], 2):g}"
        report.row(name, value, most=AT_MOST.get(name), least=AT_LEAST.get(name), other=other)
    report.row("Planning time, median, ms", 1000 * np.median(seconds))
    report.row("Planning time, p95, ms", 1000 * np.percentile(seconds, 95), most=500)


def households(report, catalogue, seeds=10):
    def weeks(**changes):
        requests = [request_for(adult(**changes), catalogue, seed) for seed in range(seeds)]
        return [measure(plan_of(r, plan_week(r)), r.profile, catalogue) for r in requests]

    thrifty = weeks(weekly_budget=60)
    name = f"2,000 kcal on $60, {seeds} seeds"
    report.row(f"{name}: dearest checkout, $", max(week.checkout for week in thrifty), most=60)
    report.row(f"{name}: fewest days on target", min(w.on_target for w in thrifty), least=7)
    cooks = max(week.cooks for week in weeks(cooking_style="batch", max_repeats=4))
    report.row(f"Batch cooking, {seeds} seeds: most cooked mains", cooks, most=5)


def fourth_weeks(report, catalogue, numbers):
    new = []
    for request in requests_for(numbers, catalogue):
        cupboard = frozenset()
        for week in range(4):
            later = replace(request, cupboard=cupboard, seed=request.seed + 1000 * week)
            items = shopping_list(plan_of(later, plan_week(later))).items
            lacking = {item.id for item in items if item.staple} - cupboard
            cupboard |= lacking
        new.append(len(lacking))
    report.row(f"Median new staples in a fourth week, of {len(new)}", np.median(new), most=2)


def scale(report, catalogue, numbers):
    rng = random.Random(0)

    def varied(recipe, copy):
        changed = [i.but(grams=i.grams * rng.uniform(0.8, 1.2)) for i in recipe.ingredients]
        return recipe.but(id=f"{recipe.id}_{copy}", ingredients=tuple(changed))

    originals = [dish.recipe for dish in catalogue.dishes.values()]
    large = catalogue.extended(recipes=[varied(r, copy) for r in originals for copy in range(9)])
    pairs = zip(requests_for(numbers, catalogue), requests_for(numbers, large), strict=True)
    seconds = [[timed(plan_week, request)[1] for request in pair] for pair in pairs]
    usual, tenfold = np.percentile(seconds, 95, axis=0)
    report.row("Planning time, p95, with 10 times the recipes: ratio", tenfold / usual, most=3)


def against_highs(report, catalogue, numbers, times):
    wins, rivals, gains, gaps, longer = 0, [], [], [], []
    for request in requests_for(numbers, catalogue):
        seconds = times * timed(plan_week, request)[1]
        objective = Objective(request)
        week = best_week(objective)
        ours, model = objective.cost(week), WeekModel(objective)
        if not np.isclose(model.cost_of(week), ours, rtol=1e-3):
            raise SystemExit(f"The MILP's objective is not the planner's: profile {request.seed}")
        cold = model.solve(seconds, first_week(Moves(objective, breadth=1)))
        warm = model.solve(seconds, week)
        bound = max(cold.bound, warm.bound)
        if bound <= 0:
            bound = model.relaxed_bound()
        wins += ours <= cold.cost
        rivals.append(cold.cost / ours)
        gains.append(100 * (1 - warm.cost / ours))
        longer.append(100 * (1 - objective.cost(best_week(objective, effort=10)) / ours))
        gaps.append(100 * (1 - bound / ours))
    name = f"HiGHS with {times:g} times our time"
    report.row(f"{name}: we match or beat it, of {len(numbers)}", wins, least=0.9 * len(numbers))
    report.row(f"{name}: its cost over ours, median", np.median(rivals))
    report.row("HiGHS from our plan: median gain, %", np.median(gains), most=3)
    report.row("HiGHS from our plan: largest gain, %", max(gains))
    report.row("Gap from our plan to HiGHS's bound, median, %", np.median(gaps))
    report.row("Our search with 10 times the sweeps: median gain, %", np.median(longer))


def memory(report):
    command = [sys.executable, "-m", "tests.benchmarks.planner_memory"]
    peak = subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout
    report.row("Peak memory of the Coach function, MB", float(peak), most=200)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--profiles", type=int, default=200, help="how many seeded profiles")
    parser.add_argument("--first", type=int, default=0, help="the number of the first")
    parser.add_argument("--highs", type=int, default=20, help="how many also go to HiGHS")
    parser.add_argument("--highs-times", type=float, default=30, help="its multiple of our time")
    options = parser.parse_args()
    if options.profiles < 1 or options.highs < 0 or options.highs_times <= 0:
        parser.error("--profiles and --highs-times must be above 0, and --highs at least 0")
    numbers = range(options.first, options.first + options.profiles)

    report = Report()
    memory(report)  # first, because a child process starts with its parent's peak
    catalogue = packaged_catalogue()
    quality(report, catalogue, numbers)
    households(report, catalogue)
    fourth_weeks(report, catalogue, numbers[:40])
    scale(report, catalogue, numbers[:24])
    if options.highs:
        against_highs(report, catalogue, numbers[: options.highs], options.highs_times)
    return 1 if report.missed else 0


if __name__ == "__main__":
    sys.exit(main())
