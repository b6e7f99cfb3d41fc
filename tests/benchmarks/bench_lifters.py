"""24 weeks for lifters of each level and equipment, and an import of five years of sets."""

import argparse
import sys
import time
from itertools import product

from tests.conversations.scene import NOW, finished, get, new_user, running_stack
from tests.support.exports import five_years_of_hevy
from tests.support.lifters import KITS, LEVELS, lifter, simulate
from tests.support.people import BODY


def time_an_import():
    data = five_years_of_hevy(NOW.date())
    with running_stack() as stack, new_user(stack) as api:
        api.put("/profile", json=BODY).raise_for_status()
        began = time.perf_counter()
        answer = api.post("/log/import", content=data).raise_for_status().json()
        result = finished(api, answer["run"])["imported"] if "run" in answer else answer
        seconds = time.perf_counter() - began
        began = time.perf_counter()
        get(api, "/training/history/barbell_bench_press")
        reading = time.perf_counter() - began
    print(
        f"{result['added']:,} sets in {seconds:.1f} s, {seconds / reading:.0f} times a read of one "
        "lift"
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--lifters", type=int, default=50, help="Of each level and equipment")
    count, faults = parser.parse_args().lifters, []
    time_an_import()
    for level, kit in product(LEVELS, KITS):
        results = [simulate(lifter(level, kit, seed), seed) for seed in range(count)]
        found = [fault for *_, some in results for fault in some]
        loads, rises = (sum(one[n] for one in results) for n in range(2))
        print(f"{level}, {kit}: {loads:,} loads, {rises:,} rises, {len(found)} faults", *found[:3])
        faults += found
    return int(bool(faults))


if __name__ == "__main__":
    sys.exit(main())
