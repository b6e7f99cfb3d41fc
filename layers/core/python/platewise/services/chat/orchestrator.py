"""The orchestrator: the safety screen, then access control, then one agent."""

import asyncio
import logging
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from typing import get_args

from platewise.agents.topics import TopicClassifier
from platewise.domain.errors import InvalidError, PlatewiseError, UnavailableError
from platewise.domain.limits import MESSAGE_CHARACTERS
from platewise.domain.people.access import AccessError, AgentType, check_access
from platewise.domain.people.onboarding import AGENT_OF, Onboarding
from platewise.domain.runs import Referral
from platewise.domain.text import listed
from platewise.language.safety import screened
from platewise.language.safety.questions import OF_EATING
from platewise.language.text.short_replies import split_question
from platewise.language.text.utterance import Utterance
from platewise.language.values.readings import read_measurement
from platewise.ports.store import Stored
from platewise.services.chat.history import MEMORIES, Exchange
from platewise.services.chat.red_flags import WITHOUT_NUMBERS, YES_OR_NO, flag_answer
from platewise.services.chat.replies import AgentReply, OnboardingReply
from platewise.services.chat.voice import MOST_WORDS, for_voice, speakable
from platewise.services.context import Context
from platewise.services.food.catalogue import SHELF
from platewise.services.food.pantry import PANTRY
from platewise.services.people.model_allowance import model_for
from platewise.services.people.profiles import ONBOARDING, PEOPLE
from platewise.services.request_store import read_ahead, reading_once
from platewise.services.runs.disclosures import Facts, note_disclosures, store_facts
from platewise.services.runs.lifecycle import RUNS

logger = logging.getLogger("platewise.chat")

_classifier = TopicClassifier()


@dataclass(frozen=True)
class _Query:
    user_id: str
    text: str
    agent: AgentType | None
    voice_mode: bool
    onboarding_mode: bool

    @property
    def mode(self) -> str:
        return "voice" if self.voice_mode else "text"


def _log(level: int, message: str, **fields: object) -> None:
    """The values fill the message in order, and are structured fields too."""
    logger.log(level, message, *fields.values(), extra=fields)


class AgentOrchestrator:
    def __init__(self, ctx: Context) -> None:
        self._ctx = ctx

    def _for_one_message(self) -> "AgentOrchestrator":
        return AgentOrchestrator(reading_once(self._ctx)[0])

    async def route_query(
        self,
        user_id: str,
        query: str,
        agent_type: AgentType | None = None,
        voice_mode: bool = False,
        onboarding_mode: bool = False,
    ) -> AgentReply:
        """Raises AccessError, a ValueError, where the agent or the mode is not open to the user."""
        self._ctx.metrics.count("ChatRequests")
        try:
            asked = _Query(user_id, query, agent_type, voice_mode, onboarding_mode)
            return await asyncio.to_thread(self._for_one_message()._route, asked)
        except Exception as error:
            if isinstance(error, UnavailableError) or not isinstance(error, PlatewiseError):
                self._ctx.metrics.count("ChatErrors")
            raise

    def run_command(self, user_id: str, name: str, arguments: object) -> AgentReply:
        """A command that needs no reading. It is open to whoever may use the general agent."""
        from platewise.services.chat import conversation, registry

        command = registry.command_named(name, arguments)
        ctx = reading_once(self._ctx)[0]
        self._admit(_Query(user_id, "", None, False, False), _onboarding_of(ctx, user_id))
        exchange = Exchange(ctx, user_id, None)
        reply = conversation.perform(ctx, user_id, command, exchange)
        exchange.keep(reply)
        return reply

    def _route(self, query: _Query) -> AgentReply:
        ctx, started = self._ctx, self._ctx.clock.monotonic()
        _check_input(query)
        try:
            stored = _onboarding_of(ctx, query.user_id)
            screening = screened(
                query.text, self._conditions(query.user_id, stored.value if stored else None)
            )
            answer = flag_answer(ctx, query.user_id, query.text)
        except UnavailableError:
            # A referral must not depend on storage.
            stored, screening, answer = None, screened(query.text), None
            if screening.referral is None:
                raise
        if referral := screening.referral or (answer and answer.referral):
            return self._interrupt(query, stored, referral.text, referral)
        if answer and answer.without_numbers is not None:
            return self._planned_without_numbers(query, stored, wanted=answer.without_numbers)
        if screening.question and not answer:
            return self._interrupt(query, stored, screening.question)
        typed, query = query.text, replace(query, text=(answer and answer.held) or query.text)
        stored = self._admit(query, stored)
        exchange = Exchange(ctx, query.user_id, typed)
        if query.voice_mode and query.agent != "test":
            # Onboarding has a read-back to say as well as its question.
            most = MOST_WORDS + 20 * query.onboarding_mode
            exchange.said = lambda text: for_voice(text, most)
        reply = self._agent_for(query, stored, started, exchange)()
        exchange.keep(reply)
        return reply.but(response=exchange.said(reply.response))

    def _conditions(self, user_id: str, state: Onboarding | None) -> list[str]:
        if state and not state.completed_at:
            return state.listed("health")
        person = self._ctx.store.get(user_id, PEOPLE) if state else None
        return list(person.value.profile.health) if person else []

    def _interrupt(
        self,
        query: _Query,
        stored: Stored[Onboarding] | None,
        text: str,
        referral: Referral | None = None,
    ) -> AgentReply:
        """A referral or the screen's question. Only what the message discloses is acted on."""
        ctx, user_id = self._ctx, query.user_id
        state = stored.value if stored else Onboarding(started_at=ctx.clock.now())
        asks = referral is None
        if stored:
            with suppress(PlatewiseError):
                if state.completed_at:
                    # An urgent referral does not wait for emptied slots to be refilled.
                    hurried = ctx.for_request(0) if referral and referral.urgent else ctx
                    told = note_disclosures(hurried, user_id, query.text).message
                    text = f"{text} {told}" if told and referral else text
                    if referral and read_measurement(query.text).value:
                        text += " I haven't logged the reading: add it on Today when you can."
                else:
                    from platewise.services.chat.onboarding import service as onboarding

                    state = onboarding.overhear(
                        ctx, user_id, Utterance.of(query.text), only_safety=True
                    ).state
                of_eating = referral is not None and referral.text in OF_EATING
                if of_eating and "eating_disorder" not in self._conditions(user_id, state):
                    text, asks = f"{text} {WITHOUT_NUMBERS}", True
        reply = AgentReply(
            response=text,
            agent_type=_agent_of(query, state),
            referral=referral,
            quick_replies=YES_OR_NO if asks else (),
        )
        return self._recorded(query, state, reply)

    def _planned_without_numbers(
        self, query: _Query, stored: Stored[Onboarding] | None, *, wanted: bool
    ) -> AgentReply:
        state, text = self._admit(query, stored).value, "All right, I've changed nothing."
        if wanted and state.completed_at:
            facts = Facts(conditions=("eating_disorder",))
            text = store_facts(self._ctx, query.user_id, facts).message or text
        elif wanted:
            from platewise.services.chat.onboarding import service as onboarding

            state = onboarding.add_condition(self._ctx, query.user_id, "eating_disorder")
            text = "Your meals will be planned to keep you well fed, without numbers."
        return self._recorded(
            query, state, AgentReply(response=text, agent_type=_agent_of(query, state))
        )

    def _recorded(self, query: _Query, state: Onboarding, reply: AgentReply) -> AgentReply:
        with suppress(PlatewiseError):
            Exchange(self._ctx, query.user_id, query.text).keep(reply)
        if query.voice_mode:
            reply = reply.but(response=speakable(reply.response))
        return _with_progress(reply, state) if query.onboarding_mode else reply

    def _admit(self, query: _Query, stored: Stored[Onboarding] | None) -> Stored[Onboarding]:
        found = stored.value if stored else None
        try:
            state = check_access(
                query.user_id, found, query.agent, onboarding_mode=query.onboarding_mode
            )
            if query.agent == "test" and not self._ctx.test_agent_enabled:
                raise AccessError("test_agent_disabled", "The test agent is turned off here.")
        except AccessError as error:
            self._ctx.metrics.count("AccessViolations")
            _log(
                logging.WARNING,
                "Access control violation: user=%s, requested_agent=%s, onboarding_mode=%s, "
                "onboarding_complete=%s, reason=%s",
                user=query.user_id,
                requested_agent=query.agent,
                onboarding_mode=query.onboarding_mode,
                onboarding_complete=found.completed_at is not None if found else "N/A",
                reason=error.code,
            )
            raise
        _log(
            logging.DEBUG,
            "Access control passed: user=%s, agent_type=%s, onboarding_mode=%s, "
            "onboarding_step=%s/9",
            user=query.user_id,
            agent_type=query.agent,
            onboarding_mode=query.onboarding_mode,
            onboarding_step=state.current_state,
        )
        assert stored
        return stored

    def _agent_for(
        self, query: _Query, stored: Stored[Onboarding], started: float, exchange: Exchange
    ) -> Callable[[], AgentReply]:
        ctx, state, user_id = self._ctx, stored.value, query.user_id
        subject = Utterance.of(query.text)
        if query.onboarding_mode:
            # Here, since the chat function need not load the interview.
            from platewise.services.chat.onboarding import service as onboarding

            # The state picks the agent, so only a side question needs a topic.
            message, subject = subject, split_question(subject)[1]
        classifies, before = query.agent is None and bool(subject.text), ctx.clock.monotonic()
        topic = self._classify(query, subject) if classifies else query.agent or "general"
        classification, before = self._ms_since(before), ctx.clock.monotonic()
        if classifies:
            _log(logging.DEBUG, "Classification time: %sms", classification_ms=classification)

        name: AgentType
        agent: Callable[[], AgentReply]
        if query.agent == "test":
            name, agent = "test", partial(_echo, query, state)
        elif query.onboarding_mode:
            name = query.agent or AGENT_OF[state.current_state]
            agent = partial(onboarding.converse, ctx, user_id, stored, message, topic, query.agent)
        else:
            # Here, since the onboarding function never comes this way and need not load it.
            from platewise.services.chat import conversation

            name = "general"
            agent = partial(conversation.answer, ctx, user_id, subject, query.voice_mode, exchange)
            if classifies:
                line = "Query classified as %s, forcing to general agent (post-onboarding)"
                _log(logging.INFO, line, topic=topic)
        creation, total = self._ms_since(before), self._ms_since(started)

        ctx.metrics.milliseconds("RoutingTime", total, mode=query.mode)
        _log(logging.DEBUG, "Agent creation time: %sms", agent_creation_ms=creation)
        _log(
            logging.INFO,
            "Agent routing: user=%s, agent_type=%s, onboarding_mode=%s, onboarding_complete=%s, "
            "onboarding_step=%s/9, mode=%s, classification_used=%s, routing_time_ms=%s",
            user=user_id,
            agent_type=name,
            onboarding_mode=query.onboarding_mode,
            onboarding_complete=state.completed_at is not None,
            onboarding_step=state.current_state,
            mode=query.mode,
            classification_used=classifies,
            routing_time_ms=total,
        )
        _log(
            logging.DEBUG,
            "Performance metrics: classification=%sms, agent_creation=%sms, total_routing=%sms",
            classification_ms=classification,
            agent_creation_ms=creation,
            total_routing_ms=total,
        )
        return agent

    def _classify(self, query: _Query, text: Utterance) -> str:
        ctx = self._ctx
        model = model_for(ctx, query.user_id)
        found = _classifier.classify(text, model, ctx.deadline, voice_mode=query.voice_mode)
        ctx.metrics.count("Classifications")
        if found.fallback:
            ctx.metrics.count("ClassificationFallbacks")
        if found.failed:
            ctx.metrics.count("ClassificationFailures")
        return found.topic

    def _ms_since(self, moment: float) -> int:
        return round(1000 * (self._ctx.clock.monotonic() - moment))


def _onboarding_of(ctx: Context, user_id: str) -> Stored[Onboarding] | None:
    """It comes in one read with what nearly every message goes on to need."""
    run = [(RUNS, ctx.request_id)] if ctx.request_id else []
    kinds = (ONBOARDING, PEOPLE, MEMORIES, SHELF, PANTRY)
    read_ahead(ctx, user_id, *((kind, "") for kind in kinds), *run)
    return ctx.store.get(user_id, ONBOARDING)


def _check_input(query: _Query) -> None:
    if not query.text.strip() or len(query.text) > MESSAGE_CHARACTERS:
        detail = f"message: must have 1 to {MESSAGE_CHARACTERS:,} characters."
        raise InvalidError("invalid_field", detail)
    if query.agent not in (None, *get_args(AgentType)):
        raise InvalidError("invalid_field", f"agentType: use {listed(get_args(AgentType), 'or')}.")


def _agent_of(query: _Query, state: Onboarding) -> AgentType:
    onboards = query.onboarding_mode and not state.completed_at
    return AGENT_OF[state.current_state] if onboards else "general"


def _echo(query: _Query, state: Onboarding) -> AgentReply:
    reply = AgentReply(response=query.text, agent_type="test")
    return _with_progress(reply, state) if query.onboarding_mode else reply


def _with_progress(reply: AgentReply, state: Onboarding) -> OnboardingReply:
    from platewise.services.chat.onboarding.service import progress_of

    progress = progress_of(state)
    return OnboardingReply(**dict(reply), progress=progress, allergy_chips=progress.allergy_chips)
