"""The Coach with a model that picks at random, beside the planner alone on the same people."""

import json
import sys

from platewise.agents.coach import coach_week
from platewise.agents.prompts import CONTEXT_TOKENS, tokens_needed
from platewise.data import packaged_catalogue
from platewise.domain.meals.candidates import NoCandidatesError
from tests.benchmarks.bench_planner import AT_LEAST, AT_MOST, Report
from tests.benchmarks.planner_figures import measure, summary
from tests.benchmarks.planner_profiles import plan_of, request_for, seeded_profile
from tests.support.scripted_models import Scripted, at_random, offered, soon

PROFILES = 20
LEAST_KEPT = 80


def main():
    catalogue = packaged_catalogue()
    alone, coached, prompts = [], [], []
    meals = picked = kept = differing = differing_kept = 0
    for number in range(PROFILES):
        profile = seeded_profile(number)
        try:
            request = request_for(profile, catalogue, number)
        except NoCandidatesError:
            continue
        model = Scripted(at_random(number))
        own, week = coach_week(request, None, soon()), coach_week(request, model, soon())
        alone.append(measure(plan_of(request, own.choices), profile, catalogue))
        coached.append(measure(plan_of(request, week.choices), profile, catalogue))
        prompts += model.prompts
        meals, picked, kept = meals + len(own.choices), picked + len(week.picked), kept + week.kept
        final = {choice.place: choice.dish.key for choice in week.choices}
        for choice in own.choices:
            if (pick := week.picked.get(choice.place, choice.dish.key)) != choice.dish.key:
                differing, differing_kept = (
                    differing + 1,
                    differing_kept + (final[choice.place] == pick),
                )

    report, rival = Report(), summary(alone, PROFILES)
    print(f"{f'{PROFILES} profiles, a model that picks at random':<58}   Model Planner  Aim")
    for name, value in summary(coached, PROFILES).items():
        other = f"{round(rival[name], 2):g}"
        report.row(name, value, most=AT_MOST.get(name), least=AT_LEAST.get(name), other=other)
    lengths = [len(dishes) for asked in prompts for dishes in offered(json.loads(asked.data))]
    report.row("Meals left to the model, %", 100 * picked / meals)
    report.row("Mean length of a shortlist", sum(lengths) / len(lengths))
    report.row("Picks kept, %", 100 * kept / picked, least=LEAST_KEPT)
    report.row("Picks kept, of those unlike the planner's, %", 100 * differing_kept / differing)
    tokens = max(map(tokens_needed, prompts))
    report.row("Largest prompt with its reply, estimated tokens", tokens, most=CONTEXT_TOKENS)
    return bool(report.missed)


if __name__ == "__main__":
    sys.exit(main())
