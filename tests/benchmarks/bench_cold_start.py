"""Cold starts of the built bundles under awslambdaric, against a bare function on the same layers.

Times are the process's own CPU time. Each start is divided by the mean of the bare starts just
before and after it, so that a busy machine slows both alike. Exits with 1 when an HTTP function
misses the aim. Arguments, if any, name the functions to measure.
"""

import io
import py_compile
import statistics
import sys
import tempfile
from collections import defaultdict
from contextlib import redirect_stdout
from pathlib import Path

from platewise_functions.wiring import context
from platewise_infra.local.stack import LocalStack
from tests.support.lambda_runtime import LambdaHost, entries
from tests.support.samples import prepared, sample

AIM = 1.25
ROUNDS = 5
BARE, TUNED = "bare_function", "bare_function_tuned"


def cold_start(host, entry, event, handler=None):
    """CPU seconds until it asks for an event, and from then until it has answered."""
    with host.start(entry, handler=handler) as function:
        ready = function.cpu_seconds
        answer = function.invoke(event)
        assert "routeKey" not in event or answer["statusCode"] < 300, answer
        return ready, function.cpu_seconds - ready


def measure(stack, host, chosen):
    """For each function, rows of (start, first request, start / bare's, both / bare's)."""
    for module in (BARE, TUNED):
        py_compile.compile(Path(__file__).with_name(f"{module}.py"), host.runtime / f"{module}.pyc")
    ctx, rows = context(stack.settings()), defaultdict(list)
    light, reading = entries()["account"], sample("account", "nobody")

    def starts():
        for number in range(ROUNDS):
            yield TUNED, cold_start(host, light, reading, f"{TUNED}.handler")
            for entry in chosen:
                event = prepared(stack, ctx, stack.client(f"{entry.name}-{number}"), entry.name)
                yield entry.name, cold_start(host, entry, event)

    def bare():
        start, first = cold_start(host, light, reading, f"{BARE}.handler")
        rows[BARE].append((start, first, 1, 1))
        return start, start + first

    before = bare()
    for name, (start, first) in starts():
        after = bare()
        bare_start, bare_both = map(statistics.mean, zip(before, after, strict=True))
        rows[name].append((start, first, start / bare_start, (start + first) / bare_both))
        before = after
    return rows


def main(names):
    every = entries()
    chosen = [every[name] for name in names] or [e for e in every.values() if e.router]
    with (
        redirect_stdout(io.StringIO()),
        tempfile.TemporaryDirectory() as folder,
        LocalStack() as stack,
        LambdaHost(stack, Path(folder)) as host,
    ):
        rows = measure(stack, host, chosen)
    print(f"Medians of {ROUNDS}; the aim for a start is at most {AIM} times the bare one.")
    print(f"{'':20}{'start':>8}{'ratio':>7}{'first request':>16}{'ratio of both':>15}")
    missed = False
    for name, found in rows.items():
        start, first, ratio, both = map(statistics.median, zip(*found, strict=True))
        slow = ratio > AIM and name in every and every[name].router is not None
        missed |= slow
        figures = f"{start * 1000:5.0f} ms{ratio:7.2f}{first * 1000:13.0f} ms{both:15.2f}"
        print(f"{name:20}{figures}{'  MISSED' * slow}")
    return int(missed)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
