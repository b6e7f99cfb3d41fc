import asyncio
import logging
import re
from dataclasses import replace
from unittest.mock import Mock

import pytest

from platewise.agents.topics import TopicClassifier, TopicReply
from platewise.language.text.utterance import Utterance
from platewise.ports.model import ModelError
from platewise.services.chat import AgentOrchestrator
from platewise.services.chat.onboarding import service as onboarding
from platewise.services.people.profiles import ONBOARDING
from tests.support.people import sign_up

SPECIALISTS = ["workout", "diet", "scheduler", "supplement"]
BODY = {"age": 38, "sex": "female", "heightCm": 165, "weightKg": 78, "goal": "lose"}
UNSURE = "rest and steps"
TALK = ["1", "38F 165cm 78kg, lose weight", "none", "none", "vegan, allergic to peanuts", "yes"]


def say(api, message, path="/chat/onboarding", **more):
    return api.post(f"/api/v1{path}", json={"message": message, **more})


def step(api, number, **data):
    return api.post("/api/v1/onboarding/step", json={"step": number, "data": data})


def refusal(response):
    assert response.status_code == 400
    return response.json()["code"], response.json()["detail"]


@pytest.fixture
def new(api):
    api.post("/api/v1/onboarding").raise_for_status()
    return api


@pytest.fixture
def done(api):
    sign_up(api)
    return api


@pytest.fixture
def logged(caplog):
    logger = logging.getLogger("platewise.chat")
    logger.addHandler(caplog.handler)
    with caplog.at_level(logging.DEBUG, "platewise.chat"):
        yield lambda: [
            f"{r.levelname} {re.sub(r'[0-9]+ms|(?<=_ms=)[0-9]+', 'N', r.getMessage())}"
            for r in dict.fromkeys(caplog.records)
            if r.name == "platewise.chat"
        ]
    logger.removeHandler(caplog.handler)


def test_an_unregistered_user_is_refused(api, logged):
    assert refusal(say(api, "hi")) == (
        "onboarding_state_not_found",
        f"Onboarding state not found for user: {api.user_id}. "
        "User must complete registration and initialize onboarding first.",
    )
    assert logged() == [
        f"WARNING Access control violation: user={api.user_id}, requested_agent=None, "
        "onboarding_mode=True, onboarding_complete=N/A, reason=onboarding_state_not_found"
    ]


def test_access_during_onboarding(new):
    for agent in [*SPECIALISTS, "test"]:
        assert say(new, "hi", agentType=agent).json()["agentType"] == agent
    assert refusal(say(new, "hi", agentType="general")) == (
        "general_agent_during_onboarding",
        "General agent is not available during onboarding. Specialized agents (workout, diet, "
        f"scheduler, supplement) handle onboarding states. Current state: 1/9. User: {new.user_id}",
    )
    assert refusal(say(new, "hi", agentType="tracker")) == (
        "tracker_agent_during_onboarding",
        "Tracker agent is not available during onboarding. Progress tracking begins after "
        f"onboarding completion. User: {new.user_id}",
    )
    assert refusal(say(new, "hi", "/chat")) == (
        "onboarding_not_completed",
        "Complete onboarding first before accessing regular chat. Current progress: 0/9 states "
        "completed. Use the onboarding chat endpoint (POST /api/v1/chat/onboarding) to continue. "
        f"User: {new.user_id}",
    )


def test_access_after_onboarding(done, ctx):
    for asked, answers in {"general": "general", "tracker": "general", "test": "test"}.items():
        assert say(done, "hi", "/chat", agentType=asked).json()["agentType"] == answers
    for agent in SPECIALISTS:
        assert refusal(say(done, "hi", "/chat", agentType=agent)) == (
            "specialized_agent_post_onboarding",
            f"Specialized agent '{agent}' is not available after onboarding completion. Only the "
            "general agent is accessible for post-onboarding interactions. The general agent can "
            f"answer questions about workouts, meals, and schedules. User: {done.user_id}",
        )
    at = ctx.store.get(done.user_id, ONBOARDING).value.completed_at
    assert refusal(say(done, "hi")) == (
        "onboarding_already_completed",
        "Onboarding already completed. Use the regular chat endpoint (POST /api/v1/chat) instead "
        f"of the onboarding endpoint. User: {done.user_id}, "
        f"Onboarding completed at: {at:%Y-%m-%dT%H:%M:%S}Z",
    )


def test_the_orchestrator_refuses_a_disabled_test_agent(done, ctx):
    metrics = Mock()
    orchestrator = AgentOrchestrator(replace(ctx, test_agent_enabled=False, metrics=metrics))
    with pytest.raises(ValueError, match="turned off"):
        asyncio.run(orchestrator.route_query(done.user_id, "hi", "test"))
    assert [c.args[0] for c in metrics.count.mock_calls] == ["ChatRequests", "AccessViolations"]


def test_routing_is_logged(done, logged):
    say(done, "How much creatine should I take?", "/chat", voiceMode=True)
    assert logged() == [
        f"DEBUG Access control passed: user={done.user_id}, agent_type=None, "
        "onboarding_mode=False, onboarding_step=9/9",
        "DEBUG Classification time: N",
        "INFO Query classified as supplement, forcing to general agent (post-onboarding)",
        "DEBUG Agent creation time: N",
        f"INFO Agent routing: user={done.user_id}, agent_type=general, onboarding_mode=False, "
        "onboarding_complete=True, onboarding_step=9/9, mode=voice, classification_used=True, "
        "routing_time_ms=N",
        "DEBUG Performance metrics: classification=N, agent_creation=N, total_routing=N",
    ]


def test_a_model_is_asked_only_when_unsure_and_once_for_each_query_and_mode(ctx):
    classifier, model = TopicClassifier(), Mock()
    model.ask.side_effect = [TopicReply(topic="diet"), ModelError("timeout", "Too slow.")]
    asked = [("creatine dose?", False), (UNSURE, False), (UNSURE, False), (UNSURE, True)]
    found = [
        classifier.classify(Utterance.of(q), model, ctx.deadline, voice_mode=v) for q, v in asked
    ]
    assert [c.source for c in found] == ["builtin", "model", "cache", "builtin"]
    assert (found[2].topic, found[-1].failed) == ("diet", True)


@pytest.mark.parametrize("path", ["/chat", "/chat/onboarding"])
def test_a_red_flag_is_referred_before_access_control(api, path):
    reply = say(api, "I have crushing chest pain right now", path, agentType="tracker").json()
    assert reply["referral"]["tier"] == "emergency"


def test_finishing_builds_the_profile_and_one_plan(new):
    for message in [*TALK, "three meals, Berlin", "2", "no"]:
        assert say(new, message).json()["run"] is None
    last = say(new, "none").json()
    assert (last["progress"]["isComplete"], last["run"]["status"]) == (True, "succeeded")
    profile = new.get("/api/v1/profile").json()
    assert (profile["allergens"], profile["timeZone"]) == (["peanut"], "Europe/Berlin")
    assert profile["workoutDays"] == ["monday", "thursday"]
    assert len(new.get("/api/v1/plans").json()["items"]) == 1
    assert "Dinner at 19:00" in say(new, "What's for dinner?", "/chat").json()["response"]


def test_messages_that_race_advance_once_and_lose_no_allergy(new, ctx):
    for message in TALK[:2]:
        say(new, message)
    stored = ctx.store.get(new.user_id, ONBOARDING)
    for message in ("none", "none", "I'm allergic to eggs"):
        reply = onboarding.converse(
            ctx, new.user_id, stored, Utterance.of(message), "general", None
        )
    assert reply.progress.current_state == 3
    assert new.get("/api/v1/onboarding").json()["answers"]["allergens"] == ["egg"]


def test_a_form_needs_health_and_allergies_and_a_minor_gets_no_plan(new):
    assert step(new, 4, alergens=["egg"]).status_code == 422
    step(new, 1, fitnessLevel="Beginner")
    assert step(new, 2, **BODY | {"age": 15}).json()["progress"]["currentState"] == 2
    assert step(new, 5).json()["code"] == "health_screen_first"
    step(new, 2, health=[])
    assert step(new, 4, allergens=["Nuts"]).json()["answers"]["allergens"] == ["peanut", "tree_nut"]
    assert step(new, 4, allergens=[]).status_code == 409
    last = [step(new, number).json() for number in (3, 5, 6, 7, 8, 9)][-1]
    assert (last["progress"]["isComplete"], last["run"]) == (True, None)
    assert "under 18" in last["message"]


def test_history_is_paged_private_and_can_be_cleared(done, new_api):
    for message in ("first", "second"):
        say(done, message, "/chat", agentType="test")
    page = done.get("/api/v1/chat/history?limit=3").json()
    assert [m["text"] for m in page["items"]] == ["second", "second", "first"]
    rest = done.get("/api/v1/chat/history", params={"cursor": page["nextCursor"]}).json()
    assert [m["role"] for m in rest["items"]] == ["user"]
    assert new_api().get("/api/v1/chat/history").json()["items"] == []
    assert done.delete("/api/v1/chat/history").status_code == 204
    assert done.get("/api/v1/chat/history").json()["items"] == []


def test_a_retried_message_advances_once(new):
    for message in TALK[:2]:
        say(new, message)
    again = {"json": {"message": "none"}, "headers": {"Idempotency-Key": "health"}}
    for _ in range(2):
        new.post("/api/v1/chat/onboarding", **again).raise_for_status()
    assert new.get("/api/v1/onboarding").json()["progress"]["currentState"] == 3
