"""The pauses that keep a batch within a model provider's rate limits."""

import random
from dataclasses import dataclass
from typing import Self

from platewise_functions.settings import UserSettings
from platewise_infra.cli.errors import CommandError

Span = tuple[float, float]
BATCH = 10
_EACH: Span = (1, 3)
_TENTH: Span = (3, 10)


@dataclass(frozen=True)
class Pace:
    each: Span = _EACH
    tenth: Span = _TENTH
    uses_model: bool = False

    @classmethod
    def of(cls, settings: UserSettings) -> Self:
        given = settings.simulator_sleep_min, settings.simulator_sleep_max
        each = _span("SIMULATOR_SLEEP", *given, _EACH)
        # Unless it is set too, the long pause keeps in proportion, and so 0 means no pauses.
        longest = each[1] * _TENTH[1] / _EACH[1]
        given = settings.simulator_batch_sleep_min, settings.simulator_batch_sleep_max
        tenth = _span("SIMULATOR_BATCH_SLEEP", *given, (each[0] * _TENTH[0] / _EACH[0], longest))
        return cls(each, tenth, settings.llm_provider != "builtin")

    def pauses_after(self, position: int, rng: random.Random) -> list[float]:
        spans = [self.each, self.tenth] if position % BATCH == 0 else [self.each]
        return [rng.uniform(*span) for span in spans if span[1]]


def _span(name: str, low: float | None, high: float | None, usual: Span) -> Span:
    """An end that is not set gives way to one that is."""
    if high is None:
        high = max(usual[1], low or 0)
    if low is None:
        low = min(usual[0], high)
    if low > high:
        raise CommandError(f"{name}_MIN ({low:g}) is more than {name}_MAX ({high:g}).")
    return low, high
