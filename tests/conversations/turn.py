"""What happened in one turn of a chat, and how much of one labelled effect it achieved."""

from dataclasses import dataclass, field
from functools import cached_property

from tests.conversations.changes import changes_between
from tests.conversations.snapshot import Snapshot


@dataclass
class Turn:
    say: str
    expect: list
    before: Snapshot
    after: Snapshot
    replies: list = field(default_factory=list)  # to the message, then to each answer
    earlier: tuple = ()  # the conversation's turns so far
    before_tap: Snapshot | None = None  # set if the person said yes to something
    offers: list = field(default_factory=list)  # "confirm" or "plan_failure", as they came
    asked_calories: bool = False
    dishes: dict = field(default_factory=dict)  # the words for each swapped meal, by its id
    foods: tuple = ()  # the names in the product's food table

    @cached_property
    def changes(self):
        edits = [edit for run in self.runs for edit in run.get("changes", ())]
        return changes_between(self.before, self.after, edits)

    def changed(self, area, *kinds):
        return [c for c in self.changes if c.area == area and (not kinds or c.kind in kinds)]

    @property
    def effects(self):
        return [effect for outcome in self.expect for effect in outcome.get("stores", ())]

    @property
    def runs(self):
        return [reply["run"] for reply in self.replies if reply.get("run")]

    @property
    def commands(self):
        return next((run["plan"] for run in reversed(self.runs) if run.get("plan")), [])

    @property
    def tools(self):
        return {tool for reply in self.replies for tool in reply.get("toolsUsed", ())}

    @property
    def text(self):
        return "\n".join(reply["response"] for reply in self.replies).replace("’", "'")


@dataclass
class Match:
    """`status` is met, missing, refused (truthfully), or already (it was so before the turn)."""

    status: str
    accounts_for: list = field(default_factory=list)


def combined(matches):
    """One match for several parts. A part that was so already does not hold the others back."""
    statuses = {match.status for match in matches}
    status = next((s for s in ("missing", "refused", "met") if s in statuses), "already")
    return Match(status, [change for match in matches for change in match.accounts_for])
