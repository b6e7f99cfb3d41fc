"""Time, and the one deadline that a request shares with all that it calls."""

from dataclasses import dataclass
from datetime import datetime
from typing import Protocol, Self


class Clock(Protocol):
    def now(self) -> datetime:
        """The time in UTC."""

    def monotonic(self) -> float: ...

    def sleep(self, seconds: float) -> None: ...


@dataclass(frozen=True)
class Deadline:
    clock: Clock
    at: float

    @classmethod
    def after(cls, clock: Clock, seconds: float) -> Self:
        return cls(clock, clock.monotonic() + seconds)

    def within(self, seconds: float) -> "Deadline":
        """The sooner of this deadline and `seconds` from now."""
        return Deadline(self.clock, min(self.at, self.clock.monotonic() + seconds))

    @property
    def remaining(self) -> float:
        return max(0.0, self.at - self.clock.monotonic())
