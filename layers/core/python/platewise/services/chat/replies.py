"""What an agent answers, in chat and in onboarding."""

from typing import Any, Literal

from pydantic import Field

from platewise.domain.model import Model
from platewise.domain.people.access import AgentType
from platewise.domain.runs import Referral, Run


class AgentReply(Model):
    response: str
    agent_type: AgentType
    tools_used: tuple[str, ...] = ()
    quick_replies: tuple[str, ...] = ()
    referral: Referral | None = None
    run: Run | None = None
    change_id: str | None = None  # of what it wrote, for the `undo` command
    model_text: str | None = None  # the part of `response` that a model wrote


class AllergyChip(Model):
    id: str  # as the profile's `allergens` has it
    label: str


class SummaryLine(Model):
    field: str  # the profile's
    label: str
    text: str


class TasteChoice(Model):
    field: Literal["favourites", "cuisines"]
    id: str
    label: str
    chosen: bool


class OnboardingProgress(Model):
    current_state: int
    total_states: int
    completed_states: tuple[int, ...]
    is_complete: bool
    prompt: str
    quick_replies: tuple[str, ...]
    allergy_chips: tuple[AllergyChip, ...] = ()
    taste_choices: tuple[TasteChoice, ...] = ()  # to tap, and send with `keepOpen`


class OnboardingReply(AgentReply):
    progress: OnboardingProgress
    understood: dict[str, Any] = Field(default_factory=dict)  # profile fields
    allergy_chips: tuple[AllergyChip, ...] = ()
    summary: tuple[SummaryLine, ...] = ()  # in the reply that completes onboarding
    closing_lines: tuple[str, ...] = ()  # its text, less the summary and any question
