"""The body of both chat routes."""

from pydantic import Field

from platewise.domain.limits import MESSAGE_CHARACTERS
from platewise.domain.model import Model
from platewise.domain.people.access import AgentType


class ChatRequest(Model):
    message: str = Field(min_length=1, max_length=MESSAGE_CHARACTERS)
    agent_type: AgentType | None = None
    voice_mode: bool = False
