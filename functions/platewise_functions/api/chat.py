"""Chat after onboarding, its commands and its history."""

from typing import Annotated, Any

from fastapi import Body, Query

from platewise.services.chat import (
    AgentOrchestrator,
    conversation,  # noqa: F401 - at start, not at first chat
    history,
)
from platewise.services.chat.history import ShownMessage
from platewise.services.chat.registry import CommandInfo, list_commands
from platewise.services.chat.replies import AgentReply
from platewise.services.records import Listing, Paging
from platewise_functions.http.app import Ctx, UserId, api_router, http_handler
from platewise_functions.http.messages import ChatRequest
from platewise_functions.needs import Need
from platewise_functions.runtime import Handler, entry_point
from platewise_functions.settings import Settings

NEEDS = (
    Need.READ
    | Need.WRITE
    | Need.MODEL
    | Need.START_WORKFLOW
    | Need.ANSWER_WORKFLOW
    | Need.READER
    | Need.PLANNER
)
router = api_router("Chat")


@router.post("/chat")
async def chat(ctx: Ctx, user_id: UserId, body: ChatRequest) -> AgentReply:
    return await AgentOrchestrator(ctx).route_query(
        user_id, body.message, body.agent_type, body.voice_mode
    )


@router.get("/commands")
def get_commands(user_id: UserId, paging: Annotated[Paging, Query()]) -> Listing[CommandInfo]:
    """All that chat can do, each with the JSON Schema of its arguments."""
    return list_commands(paging)


@router.post("/commands/{name}")
def run_command(
    ctx: Ctx, user_id: UserId, name: str, body: Annotated[dict[str, Any] | None, Body()] = None
) -> AgentReply:
    """The body is the command's arguments. It answers as chat does."""
    return AgentOrchestrator(ctx).run_command(user_id, name, body or {})


@router.get("/chat/history")
def get_history(
    ctx: Ctx, user_id: UserId, paging: Annotated[Paging, Query()]
) -> Listing[ShownMessage]:
    """Newest first."""
    return history.list_history(ctx, user_id, paging)


@router.delete("/chat/history", status_code=204)
def clear_history(ctx: Ctx, user_id: UserId) -> None:
    history.clear_history(ctx, user_id)


def build(settings: Settings) -> Handler:
    return http_handler(router, settings)


handler = entry_point(build)
