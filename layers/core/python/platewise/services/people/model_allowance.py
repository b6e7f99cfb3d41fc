"""The model as one user may have it: counted, and limited by the day."""

import datetime as dt
import logging
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import TypeVar

from platewise.domain.errors import PlatewiseError
from platewise.domain.limits import MODEL_CALLS_A_DAY
from platewise.domain.model import Model
from platewise.domain.people.profile import ADULT_AGE
from platewise.ports.clock import Deadline
from platewise.ports.model import Dialogue, Meter, ModelError, ModelProvider, Prompt, Reply, Said
from platewise.ports.store import PRESENT, Check, Kind, Put, revision_of
from platewise.services.context import Context
from platewise.services.people.profiles import ONBOARDING, PEOPLE
from platewise.services.records import retrying

logger = logging.getLogger(__name__)

T = TypeVar("T")

_KEPT = dt.timedelta(days=90)


class Usage(Model):
    calls: int = 0  # a call's retries are part of it
    input_tokens: int = 0
    output_tokens: int = 0
    fallbacks: int = 0

    def plus(self, more: "Usage") -> "Usage":
        return Usage(**{k: getattr(self, k) + getattr(more, k) for k in Usage.model_fields})


class DailyUsage(Model):
    date: dt.date  # in UTC, so that a change of time zone gives no new allowance
    usage: Usage = Usage()


USAGE = Kind(
    "MODEL_USAGE",
    DailyUsage,
    expires=lambda day: dt.datetime.combine(day.date + _KEPT, dt.time(), dt.UTC),
)


def model_for(ctx: Context, user_id: str) -> "MeteredModel | None":
    """None where the built-in engine is the one configured, or the only one that they may have."""
    if ctx.model is None or (ctx.model.is_hosted and not _is_an_adult(ctx, user_id)):
        return None
    return MeteredModel(ctx, user_id, ctx.model)


def _is_an_adult(ctx: Context, user_id: str) -> bool:
    """Someone who has not given their age may be a child."""
    if person := ctx.store.get(user_id, PEOPLE):
        return person.value.profile.age >= ADULT_AGE
    state = ctx.store.get(user_id, ONBOARDING)
    return bool(state and state.value.answers.get("age", 0) >= ADULT_AGE)


def usage_on(ctx: Context, user_id: str, date: dt.date) -> Usage:
    stored = ctx.store.get(user_id, USAGE, date.isoformat())
    return stored.value.usage if stored else Usage()


class MeteredModel:
    """A LanguageModel for one request. `usage` is what has been spent through this object."""

    def __init__(self, ctx: Context, user_id: str, provider: ModelProvider) -> None:
        self._ctx, self._user_id, self._provider = ctx, user_id, provider
        self.usage = Usage()

    @property
    def name(self) -> str:
        return self._provider.name

    @property
    def context_tokens(self) -> int:
        return self._provider.context_tokens

    def ask(self, prompt: Prompt, reply: type[Reply], deadline: Deadline) -> Reply:
        return self._metered(partial(self._provider.ask, prompt, reply, deadline))

    def converse(self, dialogue: Dialogue, deadline: Deadline) -> Said:
        return self._metered(partial(self._provider.converse, dialogue, deadline))

    def _metered(self, call: Callable[[Meter], T]) -> T:
        date, spent = self._ctx.clock.now().date(), Usage()

        def meter(input_tokens: int, output_tokens: int) -> None:
            nonlocal spent
            spent = spent.plus(Usage(input_tokens=input_tokens, output_tokens=output_tokens))

        try:
            self._reserve(date)
            return call(meter)
        except ModelError as error:
            spent = spent.plus(Usage(fallbacks=1))
            self._report(error)
            raise
        finally:
            self._record(date, spent)

    def discard(self, error: ModelError) -> None:
        self._report(error)
        self._record(self._ctx.clock.now().date(), Usage(fallbacks=1))

    def _report(self, error: ModelError) -> None:
        self._ctx.metrics.count("ModelFallbacks")
        logger.warning("Model fallback: %s", error.detail, extra={"reason": error.code})

    def _record(self, date: dt.date, spent: Usage) -> None:
        self.usage = self.usage.plus(spent)
        if spent != Usage():
            # A reply that was paid for is worth more than its count.
            with suppress(PlatewiseError, ModelError):
                self._change(date, spent.plus)

    def _reserve(self, date: dt.date) -> None:
        """Counts the call before it is made, so that calls at once cannot pass the limit."""

        def one_more(usage: Usage) -> Usage:
            if usage.calls >= MODEL_CALLS_A_DAY:
                raise ModelError(
                    "daily_limit", f"Today's {MODEL_CALLS_A_DAY} model calls are used up."
                )
            return usage.plus(Usage(calls=1))

        try:
            self._change(date, one_more)
        except PlatewiseError as error:
            raise ModelError("not_counted", "The model call could not be counted.") from error
        self.usage = self.usage.plus(Usage(calls=1))

    def _change(self, date: dt.date, changed: Callable[[Usage], Usage]) -> None:
        store, user_id, key = self._ctx.store, self._user_id, date.isoformat()

        def attempt() -> None:
            if store.get(user_id, ONBOARDING) is None:
                raise ModelError("no_account", "The model is only for registered users.")
            stored = store.get(user_id, USAGE, key)
            day = DailyUsage(date=date, usage=changed(stored.value.usage if stored else Usage()))
            store.commit(
                user_id, Put(USAGE, key, day, revision_of(stored)), Check(ONBOARDING, "", PRESENT)
            )

        retrying(self._ctx, attempt)
