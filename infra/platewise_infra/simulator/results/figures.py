"""What a set of results comes to."""

import math
import re
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

from platewise_infra.simulator.results.performance import QueryResult

# The upper ends of the latency chart's bands, in seconds. The last band has none.
BANDS = (0.05, 0.1, 0.25, 0.5, 1, 2, 5, 10, 30)
# Ids and figures, which differ between failures that have one cause. A status code stays.
_PARTICULARS = re.compile(r"\b[0-9a-f][0-9a-f-]{15,}\b|(?<!HTTP )\b\d+(?:[.,]\d+)*\b")


def listed_in(result: QueryResult, name: str) -> list[object]:
    """A list in Final_State, which a file from elsewhere may not have."""
    found = result.state.get(name)
    return found if isinstance(found, list) else []


def questions_of(result: QueryResult) -> int:
    return len(listed_in(result, "answers")) + bool(result.state.get("openQuestion"))


def reason_of(result: QueryResult) -> str:
    """The message up to its first colon, where the particulars begin."""
    head = " ".join(result.error.split()).partition(": ")[0]
    return _PARTICULARS.sub("N", head) or "No reason given"


@dataclass(frozen=True)
class Tally:
    """Of one result or more."""

    results: Sequence[QueryResult]

    @property
    def runs(self) -> int:
        return len(self.results)

    @property
    def failures(self) -> list[QueryResult]:
        return [result for result in self.results if not result.succeeded]

    @property
    def successes(self) -> int:
        return self.runs - len(self.failures)

    def total(self, count: Callable[[QueryResult], float]) -> float:
        return math.fsum(map(count, self.results))

    def percentile(self, percent: int) -> float:
        """By nearest rank, so that it is a time that a run really took."""
        times = sorted(result.seconds for result in self.results)
        return times[max(math.ceil(len(times) * percent / 100), 1) - 1]

    def in_bands(self) -> list[int]:
        counts = [0] * (len(BANDS) + 1)
        for result in self.results:
            counts[bisect_right(BANDS, result.seconds)] += 1
        return counts


def grouped(results: Iterable[QueryResult], key: Callable[[QueryResult], str]) -> dict[str, Tally]:
    """The largest group first."""
    groups = defaultdict(list)
    for result in results:
        groups[key(result)].append(result)
    names = sorted(groups, key=lambda name: (-len(groups[name]), name))
    return {name: Tally(groups[name]) for name in names}
