"""What came of importing a log."""

from pydantic import Field

from platewise.domain.model import Model


class Skipped(Model):
    row: int = Field(description="As a spreadsheet numbers it")
    reason: str


class ImportedLog(Model):
    added: int = Field(default=0, description="Each set counts as one")
    already_there: int = 0
    total: int = Field(default=0, description="It is done when the two above come to this")
    skipped: tuple[Skipped, ...] = ()
    skipped_not_shown: int = 0
    notes: tuple[str, ...] = ()
