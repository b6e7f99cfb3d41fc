"""A queue of work. A message may arrive more than once, and in any order."""

from collections.abc import Sequence
from typing import Protocol

BATCH = 10


class Queue(Protocol):
    def send(self, bodies: Sequence[str]) -> int:
        """Sends at most BATCH messages, and returns how many were taken."""

    def waiting(self) -> int:
        """About how many messages no worker has taken yet."""
