"""Households for tests and benchmarks, their weeks, and a check that shares no code with them."""

import datetime as dt
import random

from platewise.data import packaged_catalogue
from platewise.domain.meals.assembly import assemble, blank_plan
from platewise.domain.meals.candidates import allowed, for_slot, rules_for
from platewise.domain.meals.edits.draft import Draft
from platewise.domain.meals.edits.swaps import Planner, request_from
from platewise.domain.meals.new_week import new_week
from platewise.domain.meals.planner.search import plan_week
from platewise.domain.meals.profile_checks import with_what_follows
from platewise.domain.meals.routine import aiming_at
from platewise.domain.people.profile import Profile
from platewise.domain.people.schedule import WEEKDAYS, week_start
from platewise.domain.people.targets import assess
from platewise.services.food.catalogue import at_prices
from tests.support.people import BODY

MAN = {"age": 29, "sex": "male", "heightCm": 180, "weightKg": 86}
FIVE_MEALS = ["breakfast", "second_snack", "lunch", "snack", "dinner"]
NIGHTS = ["monday", "tuesday", "wednesday"]

PARENT = BODY | {
    "household": [
        {"name": "Sam", "dietType": "vegetarian"},
        {"name": "Mia", "child": True, "servings": 0.5, "allergens": ["egg"]},
        {"name": "Leo", "child": True, "servings": 0.75},
    ],
    "routine": [{"days": ["friday"], "slot": "dinner", "kind": "out"}],
}
LIFTER = MAN | {
    "goal": "lose",
    "activity": "moderate",
    "workoutDays": ["monday", "wednesday", "friday"],
    "cookDays": ["sunday"],
    "routine": [
        {"slot": "snack", "kind": "fixed", "recipeId": "whey_shake_with_water"},
        {"slot": "lunch", "kind": "cook", "sameDish": True},
    ],
    "dayTargets": [{"days": "training", "carbs": 300}],
}
STUDENT = BODY | {
    "age": 20,
    "weightKg": 60,
    "goal": "maintain",
    "region": "uk",
    "weeklyBudget": 30,
    "kitchen": ["hob", "microwave"],
}
DIABETIC = BODY | {
    "age": 61,
    "weightKg": 88,
    "activity": "sedentary",
    "health": ["diabetes", "glp1"],
    "mealSlots": FIVE_MEALS,
    "limits": {"sodium": 1500, "carbsPerMeal": 45},
}
NURSE = BODY | {
    "dietType": "vegetarian",
    "avoidIngredients": ["egg"],
    "cuisines": ["indian"],
    "cuisinesOnly": True,
    "dayStartsAt": "06:00",
    "routine": [
        {"days": NIGHTS, "slot": "breakfast", "kind": "cook", "time": "15:00"},
        {"days": NIGHTS, "slot": "lunch", "kind": "cook", "time": "00:30", "minutes": 10},
    ],
}
FIVE = {
    "parent": PARENT,
    "lifter": LIFTER,
    "student": STUDENT,
    "diabetic": DIABETIC,
    "nurse": NURSE,
}


def person_from(fields):
    person = Profile.model_validate(fields)
    return with_what_follows(person, None, person.model_fields_set)


def week_of(person, seed=1):
    start, targets = week_start(dt.date(2027, 1, 4), person.first_weekday), assess(person).targets
    plan = blank_plan("p", "u", start, targets, person.slots_in_order, seed)
    plan = assemble(aiming_at(plan, person, targets), ())
    blank = Draft(plan, person, at_prices(packaged_catalogue(), person))
    return new_week(blank, request_from(blank, seed), Planner(plan_week, 3, seed))


def seeded_household(seed):
    rng = random.Random(seed)
    sex = rng.choice(["female", "male"])
    height = round(rng.gauss(164 if sex == "female" else 177, 6))
    fields = {
        "age": rng.randint(19, 72),
        "sex": sex,
        "heightCm": height,
        "weightKg": round(rng.uniform(20, 34) * (height / 100) ** 2),
        "goal": rng.choice(["lose", "lose", "maintain", "gain"]),
        "activity": rng.choice(["sedentary", "light", "light", "moderate"]),
        "dietType": rng.choice(["omnivore"] * 6 + ["vegetarian", "pescatarian", "halal"]),
        "region": rng.choice(["us", "us", "uk"]),
        "workoutDays": rng.sample(WEEKDAYS, rng.choice([0, 3, 4])),
        "household": [_member(rng, n) for n in range(rng.choice([0, 1, 1, 2, 3, 4]))],
    }
    if rng.random() < 0.25:
        fields["cookDays"] = rng.choice(
            [["sunday"], ["sunday", "wednesday"], ["monday", "thursday"]]
        )
    if rng.random() < 0.25:
        fields["limits"] = rng.choice(
            [{"sodium": 1500}, {"sodium": 2000}, {"satFat": 20}, {"carbsPerMeal": 60}]
        )
        fields["mealSlots"] = FIVE_MEALS
    if rng.random() < 0.2:
        fields["cuisines"] = [rng.choice(["italian", "mexican", "indian", "chinese"])]
    if rng.random() < 0.15:
        fields["kitchen"] = rng.choice(
            [["hob", "microwave", "freezer"], ["hob", "oven", "freezer"]]
        )
    person = Profile.model_validate(fields)
    if rng.random() < 0.25:
        usual = assess(person).targets
        more = rng.choice([{"kcal": usual.kcal + 300}, {"carbs": usual.carbs + 50}])
        fields["dayTargets"] = [{"days": rng.choice(["training", ["saturday"]]), **more}]
    return person_from(fields | {"routine": _routine(rng, person)})


def _member(rng, number):
    child = number > 0 and rng.random() < 0.7
    allergens = ["egg", "peanut", "milk", "gluten", "sesame", "fish", "tree_nut", "soy"]
    diets = ["omnivore"] * 12 + ["vegetarian", "vegetarian", "pescatarian", "vegan", "kosher"]
    return {
        "name": f"Member {number + 1}",
        "child": child,
        "servings": rng.choice([0.5, 0.75]) if child else 1,
        "slots": rng.choice([["dinner"], ["dinner"], ["breakfast", "dinner"]]),
        "dietType": "omnivore" if child else rng.choice(diets),
        "allergens": [rng.choice(allergens)] * (rng.random() < 0.25),
        "allergensEverywhere": rng.random() < 0.7,
        "avoidIngredients": [rng.choice(["mushroom", "olive", "fish"])] * (rng.random() < 0.3),
    }


def _routine(rng, person):
    catalogue = packaged_catalogue()
    snacks = allowed(for_slot(catalogue.dishes.values(), "snack"), rules_for(person, catalogue))
    habits = [
        {"days": [rng.choice(WEEKDAYS[3:])], "slot": "dinner", "kind": "out"},
        {"days": WEEKDAYS[:2], "slot": "lunch", "kind": "out", "kcal": 600},
        {"days": ["saturday"], "kind": "out"},
        {"days": WEEKDAYS[5:], "slot": "snack", "kind": "skip"},
        {"slot": "snack", "kind": "fixed", "recipeId": rng.choice(snacks).id},
        {"days": WEEKDAYS[:5], "slot": "lunch", "kind": "cook", "sameDish": True},
        {"days": ["tuesday"], "slot": "dinner", "kind": "cook", "minutes": 15, "time": "21:00"},
    ]
    return rng.sample(habits, rng.choice([0, 1, 1, 2]))


_MEAT = {"red_meat", "poultry", "pork", "gelatin"}
_BARRED = {
    "vegetarian": _MEAT | {"fish", "shellfish"},
    "vegan": _MEAT | {"fish", "shellfish", "dairy", "egg", "honey"},
    "pescatarian": _MEAT,
    "halal": {"pork", "alcohol"},
    "kosher": {"pork", "shellfish"},
}


def breaches(plan, person):
    """Of anyone's hard rules, from the grams of each food."""
    found = []
    for day in plan.planned_days:
        sums = dict.fromkeys(("kcal", "sodium", "sat_fat"), 0.0)
        for meal in day.meals:
            recipe = plan.recipes[meal.dish_key]
            foods = [(plan.foods[line.food_id], line.grams) for line in recipe.ingredients]
            share = meal.portion_multiplier / recipe.servings / 100
            eaten = {
                name: share * sum(grams * (getattr(f.per100g, name) or 0) for f, grams in foods)
                for name in (*sums, "carbs")
            }
            sums = {name: sums[name] + eaten[name] for name in sums}
            table = [person, *(m for m in person.household if meal.meal_slot in m.slots)]
            house = [*table, *(m for m in person.household if m.allergens_everywhere)]
            for food, _ in foods:
                if any(set(one.allergens) & set(food.allergens) for one in house):
                    found.append(f"allergen in {meal.id}")
                if any(_BARRED.get(one.diet_type, set()) & set(food.groups) for one in table):
                    found.append(f"diet in {meal.id}")
            found += [
                f"{n} in {meal.id}" for n, most in person.limits.a_meal.items() if eaten[n] > most
            ]
            if meal.leftover_of:
                age = (day.date - plan.find(meal.leftover_of)[0].date).days
                if age > recipe.keeps_days and not (meal.frozen and "freezable" in recipe.tags):
                    found.append(f"{meal.id} is too old")
        found += [f"{n} on {day.id}" for n, most in person.limits.a_day.items() if sums[n] > most]
        if sums["kcal"] + day.reserved < (1199.5 if person.sex == "female" else 1499.5):
            found.append(f"floor on {day.id}")
    return found
