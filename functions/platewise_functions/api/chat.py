"""Chat after onboarding, and its history."""

from typing import Annotated

from fastapi import Query

from platewise.services.chat import AgentOrchestrator, history
from platewise.services.chat.history import Message
from platewise.services.chat.replies import AgentReply
from platewise.services.general import conversation  # noqa: F401 - at start, not at first chat
from platewise.services.records import Listing, Paging
from platewise_functions.http.app import Ctx, UserId, api_router, http_handler
from platewise_functions.http.messages import ChatRequest
from platewise_functions.needs import Need
from platewise_functions.runtime import Handler, entry_point
from platewise_functions.settings import Settings

NEEDS = (
    Need.READ | Need.WRITE | Need.MODEL | Need.START_WORKFLOW | Need.ANSWER_WORKFLOW | Need.READER
)
router = api_router("Chat")


@router.post("/chat")
async def chat(ctx: Ctx, user_id: UserId, body: ChatRequest) -> AgentReply:
    return await AgentOrchestrator(ctx).route_query(
        user_id, body.message, body.agent_type, body.voice_mode
    )


@router.get("/chat/history")
def get_history(ctx: Ctx, user_id: UserId, paging: Annotated[Paging, Query()]) -> Listing[Message]:
    """Newest first."""
    return history.list_history(ctx, user_id, paging)


@router.delete("/chat/history", status_code=204)
def clear_history(ctx: Ctx, user_id: UserId) -> None:
    history.clear_history(ctx, user_id)


def build(settings: Settings) -> Handler:
    return http_handler(router, settings)


handler = entry_point(build)
