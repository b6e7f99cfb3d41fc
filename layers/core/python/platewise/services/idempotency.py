"""Do a request once, however often it is sent with the same key."""

import datetime as dt
import hashlib
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from platewise.domain.errors import ConflictError, InvalidError, TooLargeError, UnavailableError
from platewise.domain.ids import new_id
from platewise.domain.model import Model
from platewise.ports.store import Kind, Put, StaleWriteError, revision_of
from platewise.services.context import Context

Answer = dict[str, Any]

_REMEMBERED = dt.timedelta(hours=24)
# Longer than any request can last, so that only a dead one loses its claim.
_CLAIM = dt.timedelta(seconds=30)
_POLL_SECONDS = 0.1


class Receipt(Model):
    fingerprint: str
    request_id: str
    claimed_until: dt.datetime
    done: bool = False
    answer: Answer | None = None  # None when done, if it was too large to keep


RECEIPTS = Kind("RECEIPT", Receipt, expires=lambda receipt: receipt.claimed_until + _REMEMBERED)


def once(
    ctx: Context,
    user_id: str,
    key: str,
    request: bytes,
    act: Callable[[str], Answer],
    is_final: Callable[[Answer], bool],
    replayed: Callable[[Answer], Answer] = dict,
) -> Answer:
    """The first final answer to this key. Every try of `act` is given the same request id."""
    key, fingerprint = hashlib.sha256(key.encode()).hexdigest(), hashlib.sha256(request).hexdigest()
    claim = _claim(ctx, user_id, key, fingerprint)
    if not isinstance(claim, Put):
        return replayed(claim)
    answer = act(claim.value.request_id)
    released = claim.value.but(claimed_until=ctx.clock.now())
    if is_final(answer):
        released = released.but(done=True, answer=answer)
    # The answer stands if the account has gone meanwhile, or if the claim is left to run out.
    with suppress(StaleWriteError, UnavailableError):
        try:
            ctx.store.commit(user_id, Put(RECEIPTS, key, released, claim.revision))
        except TooLargeError:
            ctx.store.commit(user_id, Put(RECEIPTS, key, released.but(answer=None), claim.revision))
    return answer


def _claim(ctx: Context, user_id: str, key: str, fingerprint: str) -> Put[Receipt] | Answer:
    """The right to act, or the answer of the twin that had it."""
    while ctx.deadline.remaining:
        stored, now = ctx.store.get(user_id, RECEIPTS, key), ctx.clock.now()
        earlier = stored.value if stored else None
        if earlier and earlier.fingerprint != fingerprint:
            raise InvalidError(
                "idempotency_key_reused", "This Idempotency-Key was used for another request."
            )
        if earlier and earlier.done:
            if earlier.answer is None:
                raise ConflictError("already_done", "This request has been done already.")
            return earlier.answer
        if earlier is None or earlier.claimed_until <= now:
            request_id = earlier.request_id if earlier else new_id(now)
            mine = Receipt(
                fingerprint=fingerprint, request_id=request_id, claimed_until=now + _CLAIM
            )
            claim = Put(RECEIPTS, key, mine, revision_of(stored))
            with suppress(StaleWriteError):
                ctx.store.commit(user_id, claim)
                return claim
        ctx.clock.sleep(_POLL_SECONDS)
    raise ConflictError("request_in_progress", "This request is still under way. Try again soon.")
