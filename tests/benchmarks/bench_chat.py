"""How fast chat is routed and answered. Exits with 1 when a figure misses its aim."""

import logging
import os
import statistics
import sys
import time
from itertools import cycle

from platewise_infra.cli.terminal import logs_aside
from platewise_infra.local.stack import LocalStack
from tests.support.model_server import ModelServer, stall
from tests.support.people import sign_up

QUERIES = ("What am I eating today?", "How much creatine should I take?", "how many sets?", "hi")


def p95_ms(action, times):
    taken = []
    for _ in range(times + len(QUERIES)):
        start = time.perf_counter()
        action()
        taken.append(1000 * (time.perf_counter() - start))
    return statistics.quantiles(taken[len(QUERIES) :], n=20)[-1]


def say(api, message, **more):
    api.post("/api/v1/chat", json={"message": message, **more}).raise_for_status()


def built_in(stack):
    from platewise.agents.topics import TopicClassifier
    from platewise.domain.people.access import check_access
    from platewise.language.text.utterance import Utterance
    from platewise.services.people.profiles import ONBOARDING
    from platewise_functions.wiring import context

    api, ctx, queries = stack.client("bench"), context(stack.settings()), cycle(QUERIES)
    sign_up(api)
    state, classifier = ctx.store.get(api.user_id, ONBOARDING).value, TopicClassifier()
    logger, numbers = logging.getLogger("platewise.chat"), iter(range(10**6))

    def classify():
        query = f"{next(queries)} {next(numbers)}"  # new each time, so no cache helps
        classifier.classify(Utterance.of(query), None, ctx.deadline, voice_mode=False)

    access = p95_ms(lambda: check_access("user", state, None, onboarding_mode=False), 1000)
    yield "Access check, p95", access, 1
    yield "Log call, p95", p95_ms(lambda: logger.info("a=%s", 1, extra={"a": 1}), 1000), 1
    yield "Classification, p95", p95_ms(classify, 300), 25
    yield "POST /chat, p95", p95_ms(lambda: say(api, next(queries)), 60), 100


def stalled(stack):
    api, routed = stack.client("bench"), []
    sign_up(api)
    say(api, QUERIES[1])
    logging.getLogger("platewise.chat").addFilter(lambda record: routed.append(record) or True)
    for mode, aim in (("voice", 2000), ("text", 3000)):
        start = time.perf_counter()
        say(api, "food and gym", voiceMode=mode == "voice")
        whole = 1000 * (time.perf_counter() - start)
        times = [r.routing_time_ms for r in routed if hasattr(r, "routing_time_ms")]
        yield f"Stalled model, {mode} routing", times[-1], aim
        yield f"Stalled model, {mode} reply", whole, 25_000


def main():
    print(f"{os.cpu_count()} processors, load {os.getloadavg()[0]:.1f}")
    with logs_aside():
        with LocalStack() as stack:
            figures = list(built_in(stack))
        with ModelServer(stall(5)) as server, LocalStack(variables=server.variables) as stack:
            figures += stalled(stack)
    for name, figure, aim in figures:
        verdict = "under" if figure < aim else "MISSED: aim is under"
        print(f"{name:<30}{figure:>10.3f} ms ({verdict} {aim} ms)")
    return int(any(figure >= aim for _, figure, aim in figures))


if __name__ == "__main__":
    sys.exit(main())
