"""The plan workflow. Only ids travel through it."""

from typing import Protocol

from platewise.domain.runs import Step


class Workflows(Protocol):
    def start(self, user_id: str, run_id: str, attempt: int, step: Step) -> None:
        """Begins at `step`. Starting the same attempt of a run again does nothing."""

    def resume(self, token: str, user_id: str, run_id: str, step: Step) -> bool:
        """Sends an execution that waits for a person on to `step`. False if it waits no more."""
