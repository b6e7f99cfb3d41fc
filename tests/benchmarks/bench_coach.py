"""The Coach with a model that picks at random, beside the planner alone on the same people."""

import json
import sys

from platewise.agents.coach import coach_week
from platewise.agents.prompts import CONTEXT_TOKENS, tokens_needed
from platewise.data import packaged_catalogue
from platewise.domain.meals.candidates import NoCandidatesError
from tests.benchmarks.planner_figures import measure, summary
from tests.benchmarks.planner_profiles import plan_of, request_for, seeded_profile
from tests.support.scripted_models import Scripted, at_random, offered, soon

PROFILES = 20
ON_TARGET = "Days on calories and protein, %"
LEAST_KEPT = 0.7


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

    before, after = summary(alone, PROFILES), summary(coached, PROFILES)
    print(f"{PROFILES} profiles{'Planner':>42}{'Random picks':>14}")
    for name in before:
        print(f"{name:<45}{before[name]:>8.1f}{after[name]:>14.1f}")
    lengths = [len(dishes) for asked in prompts for dishes in offered(json.loads(asked.data))]
    tokens = max(map(tokens_needed, prompts))
    print(f"Meals left to the model: {picked} of {meals}")
    print(f"Mean length of a shortlist: {sum(lengths) / len(lengths):.1f}")
    print(f"Picks kept: {kept / picked:.1%}")
    print(f"Picks kept, of those unlike the planner's own: {differing_kept / differing:.1%}")
    print(f"Largest prompt with its reply, estimated: {tokens} tokens")
    return not (
        after[ON_TARGET] >= before[ON_TARGET]
        and after["Violations of a hard rule"] <= before["Violations of a hard rule"]
        and kept / picked >= LEAST_KEPT
        and tokens <= CONTEXT_TOKENS
    )


if __name__ == "__main__":
    sys.exit(main())
