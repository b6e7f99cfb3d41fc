"""The planner in another process."""

import threading
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

from platewise.data import packaged_catalogue
from platewise.domain.meals.planner.search import plan_week
from platewise_infra.local.planners import Planners
from tests.benchmarks.planner_profiles import adult, request_for


def test_a_plan_made_elsewhere_is_the_one_made_here():
    request = request_for(adult(), packaged_catalogue().priced({"oats": 9.0}), 1)
    request = replace(request, gaps={(0, "lunch"): 0}.keys())
    busy, free = threading.Event(), threading.Event()

    def blocked(_):
        busy.set()
        return free.wait(60)

    planners = Planners(blocked)
    with ThreadPoolExecutor(1) as pool:
        pool.submit(planners, None)
        busy.wait(60)
        made = planners(request)
        free.set()
    assert made == plan_week(request)
