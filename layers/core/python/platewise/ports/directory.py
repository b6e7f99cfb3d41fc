"""Where people's sign-ins are kept."""

from typing import Protocol


class Directory(Protocol):
    def remove(self, user_id: str) -> None:
        """Their sign-in and their address. Safe to repeat."""
