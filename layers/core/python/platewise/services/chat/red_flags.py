"""The screen's questions in a conversation, and what their answers lead to.

A question is open while it is the coach's latest message, so the history is all its state.
"""

import datetime as dt
import re
from dataclasses import dataclass

from platewise.domain.runs import Referral
from platewise.language.safety import texts
from platewise.language.safety.questions import QUESTIONS, read_answer, referral_for
from platewise.services.chat.history import MESSAGES
from platewise.services.context import Context

YES_OR_NO = ("Yes", "No")
WITHOUT_NUMBERS = (
    "If this is about you, I can plan meals that keep you well fed, with no deficit and no "
    "numbers. Your profile would list an eating disorder, now or past. Would you like that?"
)
_OPEN_FOR = dt.timedelta(hours=12)
_SAFE = re.compile(r"(?i)^(?!.*\bnot\b).*\b(?:fine|ok|okay|jok\w+|kidding)\b")
_KIND_OF = {question: kind for kind, question in QUESTIONS.items()}


@dataclass(frozen=True)
class FlagAnswer:
    referral: Referral | None = None  # for anything but a plain no
    held: str | None = None  # after a no: the message that was asked about
    without_numbers: bool | None = None  # the answer to that offer


def flag_answer(ctx: Context, user_id: str, text: str) -> FlagAnswer | None:
    """None unless the message answers one of the screen's questions."""
    if (answer := read_answer(text)) is None:
        return None
    latest = [one.value for one in ctx.store.page(user_id, MESSAGES, limit=2, backwards=True).items]
    if len(latest) < 2 or latest[0].created_at + _OPEN_FOR < ctx.clock.now():
        return None
    asked, held = latest
    if asked.text.startswith((texts.CRISIS, texts.CRISIS_OF_ANOTHER)):  # both ask who is safe
        safe = answer == "yes" or _SAFE.search(text)
        return FlagAnswer(
            Referral(tier="crisis", text=texts.SAFE_FOR_NOW if safe else texts.NOT_SAFE)
        )
    if asked.text.endswith(WITHOUT_NUMBERS):
        return FlagAnswer(without_numbers=answer == "yes")
    if (kind := _KIND_OF.get(asked.text)) is None:
        return None
    return FlagAnswer(held=held.text) if answer == "no" else FlagAnswer(referral_for(kind))
