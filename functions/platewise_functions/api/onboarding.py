"""Onboarding, by chat or by form."""

from platewise.services.chat import AgentOrchestrator
from platewise.services.chat.onboarding import service as onboarding
from platewise.services.chat.onboarding.service import OnboardingStep, OnboardingView
from platewise.services.chat.replies import AgentReply, OnboardingReply
from platewise_functions.http.app import Ctx, UserId, api_router, http_handler
from platewise_functions.http.messages import ChatRequest
from platewise_functions.needs import Need
from platewise_functions.runtime import Handler, entry_point
from platewise_functions.settings import Settings

NEEDS = Need.READ | Need.WRITE | Need.START_WORKFLOW | Need.MODEL | Need.READER
router = api_router("Onboarding")


@router.post("/onboarding")
def register(ctx: Ctx, user_id: UserId) -> OnboardingView:
    """Registers the user. Safe to repeat."""
    return onboarding.register(ctx, user_id)


@router.get("/onboarding")
def get_onboarding(ctx: Ctx, user_id: UserId) -> OnboardingView:
    return onboarding.get_onboarding(ctx, user_id)


@router.post("/onboarding/step")
def submit_step(ctx: Ctx, user_id: UserId, body: OnboardingStep) -> OnboardingView:
    """A form's answers to one state, under the profile's field names."""
    return onboarding.submit_step(ctx, user_id, body)


@router.post("/chat/onboarding", response_model=OnboardingReply)
async def chat_onboarding(ctx: Ctx, user_id: UserId, body: ChatRequest) -> AgentReply:
    return await AgentOrchestrator(ctx).route_query(
        user_id, body.message, body.agent_type, body.voice_mode, onboarding_mode=True
    )


def build(settings: Settings) -> Handler:
    return http_handler(router, settings)


handler = entry_point(build)
