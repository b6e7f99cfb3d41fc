"""Chat: from a message to commands, their results and a reply."""

from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from platewise.services.chat.orchestrator import AgentOrchestrator

__all__ = ["AgentOrchestrator"]


def __getattr__(name: str) -> Any:
    """On demand, so that a function that only reads the history need not load the reader."""
    if name not in __all__:
        raise AttributeError(name)
    from platewise.services.chat import orchestrator

    return getattr(orchestrator, name)
