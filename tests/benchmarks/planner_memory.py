"""Loads the Coach function, plans the largest kind of week, and prints the peak memory in MB."""

import importlib
import resource
import sys

from platewise.data import packaged_catalogue
from platewise.domain.meals.planner.search import plan_week
from platewise.domain.people.schedule import SLOTS
from platewise_infra.local.aws import isolate_environment
from tests.benchmarks.planner_profiles import adult, plan_of, request_for

if __name__ == "__main__":
    isolate_environment()
    importlib.import_module("platewise_functions.steps.coach")
    # What the function loads on first use: its table's client and the model's.
    importlib.import_module("boto3").client("dynamodb", region_name="us-east-1")
    importlib.import_module("openai")
    request = request_for(adult(meal_slots=SLOTS, calorie_target=3_600), packaged_catalogue())
    plan_of(request, plan_week(request)).model_dump_json()
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    print(peak / (2**20 if sys.platform == "darwin" else 2**10))
