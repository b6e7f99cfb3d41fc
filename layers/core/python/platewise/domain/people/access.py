"""Which agent a person may reach, before and after onboarding."""

import datetime as dt
from typing import Literal

from platewise.domain.errors import PlatewiseError
from platewise.domain.people.onboarding import TOTAL_STATES, Onboarding

AgentType = Literal["workout", "diet", "scheduler", "supplement", "tracker", "general", "test"]
SPECIALISTS: tuple[AgentType, ...] = ("workout", "diet", "scheduler", "supplement")


class AccessError(PlatewiseError, ValueError):
    """The agent or the endpoint is not open to this person now."""


def not_registered(user_id: str) -> AccessError:
    return AccessError(
        "onboarding_state_not_found",
        f"Onboarding state not found for user: {user_id}. "
        "User must complete registration and initialize onboarding first.",
    )


def already_completed(user_id: str, at: dt.datetime) -> AccessError:
    return AccessError(
        "onboarding_already_completed",
        "Onboarding already completed. Use the regular chat endpoint (POST /api/v1/chat) "
        f"instead of the onboarding endpoint. User: {user_id}, "
        f"Onboarding completed at: {at.astimezone(dt.UTC):%Y-%m-%dT%H:%M:%SZ}",
    )


def check_access(
    user_id: str, state: Onboarding | None, agent: AgentType | None, *, onboarding_mode: bool
) -> Onboarding:
    """The state, if the request may go on. The order of the checks is part of the API."""
    if state is None:
        raise not_registered(user_id)
    if onboarding_mode and state.completed_at:
        raise already_completed(user_id, state.completed_at)
    if not onboarding_mode and not state.completed_at:
        raise AccessError(
            "onboarding_not_completed",
            "Complete onboarding first before accessing regular chat. "
            f"Current progress: {len(state.completed_states)}/{TOTAL_STATES} states completed. "
            "Use the onboarding chat endpoint (POST /api/v1/chat/onboarding) to continue. "
            f"User: {user_id}",
        )
    if onboarding_mode and agent == "general":
        raise AccessError(
            "general_agent_during_onboarding",
            "General agent is not available during onboarding. Specialized agents "
            "(workout, diet, scheduler, supplement) handle onboarding states. "
            f"Current state: {state.current_state}/{TOTAL_STATES}. User: {user_id}",
        )
    if onboarding_mode and agent == "tracker":
        raise AccessError(
            "tracker_agent_during_onboarding",
            "Tracker agent is not available during onboarding. "
            f"Progress tracking begins after onboarding completion. User: {user_id}",
        )
    if not onboarding_mode and agent in SPECIALISTS:
        raise AccessError(
            "specialized_agent_post_onboarding",
            f"Specialized agent '{agent}' is not available after onboarding completion. "
            "Only the general agent is accessible for post-onboarding interactions. "
            "The general agent can answer questions about workouts, meals, and schedules. "
            f"User: {user_id}",
        )
    return state
