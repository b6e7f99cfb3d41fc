"""The people whom the planner is measured on."""

import datetime as dt
import random

from platewise.domain.food.diets import DIETS
from platewise.domain.food.foods import ALLERGENS
from platewise.domain.meals.assembly import assemble, blank_plan
from platewise.domain.meals.candidates import candidates, rules_for
from platewise.domain.meals.planner.request import Request
from platewise.domain.people.profile import Profile
from platewise.domain.people.schedule import SLOTS
from platewise.domain.people.targets import assess

MONDAY = dt.date(2026, 1, 5)
KCAL = (1_200, 3_600)
KCAL_A_SLOT = (250, 900)


def seeded_profile(number):
    """A body and a goal drawn until its own target suits its slots. The diets take turns."""
    rng = random.Random(number)
    slots = SLOTS[: rng.randint(3, 6)]
    allergens = rng.sample(ALLERGENS, rng.randint(0, 3))
    while True:
        sex = rng.choice(["female", "male"])
        height = rng.gauss(163 if sex == "female" else 177, 7)
        profile = Profile(
            age=rng.randint(18, 75),
            sex=sex,
            height_cm=round(height),
            weight_kg=round(rng.uniform(19, 38) * (height / 100) ** 2),
            goal=rng.choice(["lose", "maintain", "gain"]),
            activity=rng.choice(["sedentary", "light", "moderate", "active", "very_active"]),
            diet_type=DIETS[number % len(DIETS)],
            allergens=allergens,
            meal_slots=slots,
        )
        kcal = assess(profile).targets.kcal
        if KCAL[0] <= kcal <= KCAL[1] and KCAL_A_SLOT[0] <= kcal / len(slots) <= KCAL_A_SLOT[1]:
            return profile


def adult(**changes):
    """One adult at 2,000 kcal."""
    body = {"age": 35, "sex": "female", "height_cm": 168, "weight_kg": 66, "goal": "maintain"}
    return Profile(**{**body, "calorie_target": 2_000, **changes})


def request_for(profile, catalogue, seed=0, **more):
    found = candidates(catalogue, rules_for(profile, catalogue), profile.slots_in_order)
    return Request(profile, assess(profile).targets, MONDAY, found, seed, **more)


def plan_of(request, choices):
    slots = list(request.candidates)
    blank = blank_plan("plan", "user", request.week_start, request.targets, slots, request.seed)
    return assemble(blank, choices, dict.fromkeys(request.gaps, "skipped"))
