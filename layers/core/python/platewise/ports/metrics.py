"""Figures for dashboards and alarms. Each set of dimensions costs money: never a user's id."""

from typing import Protocol


class Metrics(Protocol):
    def count(self, name: str, **dimensions: str) -> None: ...

    def milliseconds(self, name: str, value: float, **dimensions: str) -> None: ...


class NoMetrics:
    """For where nothing collects them."""

    def count(self, name: str, **dimensions: str) -> None:
        pass

    def milliseconds(self, name: str, value: float, **dimensions: str) -> None:
        pass
