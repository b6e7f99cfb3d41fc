"""The subjects of a profile: the facts that the classifier knows of each, and its value reader."""

from collections.abc import Callable
from dataclasses import dataclass

from platewise.language.classifier.scoring import Topic
from platewise.language.person import (
    day_figures,
    eating,
    fitness,
    gym,
    kitchen,
    preferences,
    routines,
    tastes,
    water,
    workouts,
)
from platewise.language.person.body_goal import GOAL_FACTS
from platewise.language.person.measurements import FIGURE_FACTS, read_measurements
from platewise.language.person.own_meals import read_planned_meals
from platewise.language.person.statement import Fields, Statement
from platewise.language.person.supplements import read_supplements
from platewise.language.person.table import read_table


@dataclass(frozen=True)
class ProfileSubject:
    read: Callable[[Statement], Fields]
    facts: tuple[str, ...]  # as the examples are tagged
    topic: Topic | None = None
    has_figures: bool = False


def _of(
    read: Callable[[Statement], Fields],
    facts: str,
    topic: Topic | None = None,
    figures: bool = False,
) -> ProfileSubject:
    return ProfileSubject(read, tuple(facts.split()), topic, figures)


SUBJECTS = (
    _of(fitness.read_level, " ".join(fitness.LEVEL_FACTS), "workout"),
    _of(fitness.read_activity, " ".join(fitness.ACTIVITY_FACTS)),
    _of(read_measurements, " ".join((*FIGURE_FACTS, *GOAL_FACTS)), figures=True),
    _of(gym.read_kit, "equipment equipment_none equipment_gone", "workout"),
    _of(gym.read_programme, "programme", "workout"),
    _of(gym.read_loads, "loads", "workout", figures=True),
    _of(fitness.read_injuries, "injury injury_none injury_gone", "workout"),
    _of(eating.read_diet_type, "diet diet_none diet_quit", "diet"),
    _of(eating.read_dislikes, "dislike like_again", "diet"),
    _of(eating.read_ended_allergies, "allergy_gone", "diet"),
    _of(eating.read_ended_conditions, "condition_gone"),
    _of(kitchen.read_calories, "calories", "diet", figures=True),
    _of(kitchen.read_protein, "protein", "diet", figures=True),
    _of(kitchen.read_reset, "targets_reset"),
    _of(kitchen.read_weekly_budget, "budget budget_none", "diet", figures=True),
    _of(routines.read_cooking_style, " ".join(kitchen.STYLE_FACTS), "diet"),
    _of(routines.read_time_to_cook, "cook_time", "diet", figures=True),
    _of(kitchen.read_difficulty, "easy_recipes harder_recipes", "diet"),
    _of(kitchen.read_repeats, "repeats", "diet", figures=True),
    _of(read_table, "household others_diet", figures=True),
    _of(routines.read_routine, "routine", "diet"),
    _of(routines.read_cook_days, "cook_days", "diet"),
    _of(routines.read_shifts, "shifts", "scheduler"),
    _of(day_figures.read_day_targets, "day_targets", "diet", figures=True),
    _of(day_figures.read_limits, "limits", "diet", figures=True),
    _of(preferences.read_region, "region"),
    _of(tastes.read_kitchen, "kitchen", "diet"),
    _of(tastes.read_cuisines, "cuisine", "diet"),
    _of(read_planned_meals, "meals meals_add meals_drop meals_own meal_times", "scheduler",
        figures=True),
    _of(preferences.read_time_zone, "zone", "scheduler"),
    _of(workouts.read_workout_days, "workout_days workout_day_add workout_day_drop workout_none",
        "scheduler", figures=True),
    _of(workouts.read_workout_time, "workout_time", "scheduler", figures=True),
    _of(workouts.read_workout_length, "workout_length", figures=True),
    _of(water.read_water, "water", "scheduler", figures=True),
    _of(water.read_reminders, "reminders reminders_off", "scheduler", figures=True),
    _of(read_supplements, "supplements supplements_none supplements_wanted supplements_gone",
        "supplement"),
    _of(preferences.read_units, "units"),
    _of(preferences.read_week_start, "week_start"),
    _of(preferences.read_day_start, "day_start", figures=True),
    _of(preferences.read_auto_plan, "auto_plan_on auto_plan_off"),
    _of(preferences.read_currency, "currency"),
    _of(preferences.read_price, "price", figures=True),
    _of(preferences.read_kosher_wait, "kosher_wait", figures=True),
    _of(preferences.read_trimester, "trimester", figures=True),
)  # fmt: skip
SUBJECT_OF = {fact: subject for subject in SUBJECTS for fact in subject.facts}
# Their days, times and figures would pass for another subject's, so they are taken out first.
APART = ("shifts", "limits", "day_targets", "routine", "cook_days", "own_routine", "guests")
# What is said of another person is none of these.
PERSONAL = ("diet", "dislike", "meals")
