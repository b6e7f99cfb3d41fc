"""Ten of the shipped queries on a real model, which is too small to get them all right."""

import os

from platewise_infra.local.stack import LocalStack
from platewise_infra.simulator.folder import ResultsFolder
from platewise_infra.simulator.query import personas
from platewise_infra.simulator.results.report import headline
from platewise_infra.simulator.sources import shipped
from tests.support.simulations import SleeplessClock, simulating


def test_ten_queries_are_run_and_recorded(tmp_path):
    variables = {
        "LLM_PROVIDER": "ollama",
        "LLM_MODEL": os.environ["TEST_MODEL"],
        "OLLAMA_BASE_URL": os.environ["TEST_MODEL_URL"],
    }
    # Planning a week for each user would take this model minutes, and has a test of its own.
    quick = [q for q in shipped() if q.onboarding or not personas()[q.persona].has_plan]
    clock, results = SleeplessClock(), []
    with LocalStack(variables=variables) as local:
        for result in simulating(local, tmp_path, quick, 10, clock=clock):
            calls, fallbacks = (result.state.get(name) for name in ("modelCalls", "fallbacks"))
            print(f"\n{result.seconds:.1f} s, {result.query}: {result.error or 'ok'}", end="")
            print(f" (model calls: {calls}; fallbacks: {fallbacks})", end="")
            results.append(result)
    print(f"\n{headline(results)}")

    assert ResultsFolder(tmp_path).results == results
    assert [result.query for result in results] == [query.text for query in quick[:10]]
    assert len(clock.slept) == 9
    assert all(result.state["httpStatus"] == 200 for result in results)
    assert sum(result.state.get("modelCalls", 0) for result in results) > 0
    assert any(result.succeeded for result in results)
