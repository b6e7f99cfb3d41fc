"""How near measured expenditure comes to the truth, for simulated people, beside the formula."""

import datetime as dt
import random
import sys
from statistics import median, quantiles

from platewise.domain.people.energy import KCAL_A_KG, formula_expenditure
from platewise.domain.people.targets import assess
from platewise.domain.tracking.expenditure import measure, stepped
from tests.support.people import profile

USERS, WEEKS, AIM_KCAL = 200, 8, 100
START = dt.date(2027, 1, 4)


def simulate(seed, messy):
    """Errors in kcal a day. The person eats to their target, which adapts each week."""
    rng = random.Random(seed)
    height = rng.randint(155, 195)
    kg = round(rng.uniform(22, 35) * (height / 100) ** 2, 1)
    person = profile(
        age=rng.randint(20, 70),
        sex=rng.choice(["female", "male"]),
        heightCm=height,
        weightKg=kg,
        goal=rng.choice(["lose", "maintain", "gain"]),
        activity=rng.choice(["sedentary", "light", "moderate", "active"]),
    )
    formula = used = estimate = formula_expenditure(person)
    truth = formula * rng.uniform(0.8, 1.2)
    intake, readings, errors = {}, {}, {"formula": abs(formula - truth)}
    for week in range(1, WEEKS + 1):
        target = assess(person, used).targets.kcal
        for day in range(7 * week - 7, 7 * week):
            date, eaten = START + dt.timedelta(day), rng.gauss(target, 0.08 * target)
            if rng.random() >= 0.2:
                readings[date], intake[date] = rng.gauss(kg, 0.6), eaten
                if messy:
                    readings[date] += max(0, 1 - day / 7) + 8 * (rng.random() < 0.03)
                    intake[date] *= rng.uniform(0.2, 0.7) if rng.random() < 0.1 else 1
            kg += (eaten - truth) / KCAL_A_KG
        if found := measure(intake, readings, formula, START + dt.timedelta(7 * week)):
            estimate, used = found.kcal, stepped(used, found)
        if week in (4, 5, WEEKS):
            errors[f"measured, week {week}"] = abs(estimate - truth)
    return errors | {f"behind targets, week {WEEKS}": abs(used - truth)}


def main():
    missed = False
    for messy, title in ((False, "Noisy scale, a fifth unlogged"), (True, "With messy logs too")):
        users = [simulate(seed, messy) for seed in range(USERS)]
        print(f"{title}: error in kcal a day, {USERS} users (median, 90th percentile)")
        for name in users[0]:
            errors = [user[name] for user in users]
            print(f"  {name:26}{median(errors):5.0f}{quantiles(errors, n=10)[-1]:6.0f}")
            missed |= name.endswith(f"week {WEEKS}") and median(errors) >= AIM_KCAL
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())
