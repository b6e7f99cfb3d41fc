"""Perceive and decide: from a message and the conversation so far to a plan of tool steps."""

import re
from collections.abc import Sequence

from platewise.agents.general.loop import SKIP
from platewise.agents.general.tools import writes
from platewise.domain.coaching import Call, Offer
from platewise.domain.runs import ACCEPT, CANCEL, RETRY, Answer, Run
from platewise.language.food.names import dishes_named
from platewise.language.requests import cues
from platewise.language.requests.intents import Setting, read_intent
from platewise.language.requests.splitting import split_requests
from platewise.language.text.normaliser import asks, form
from platewise.language.text.phrases import Phrase
from platewise.language.text.short_replies import read_option, read_reply
from platewise.language.values.lifts import find_exercise
from platewise.language.values.measures import read_calories, stated_calories

_ORDINAL = re.compile(
    r"\b(?:the )?(?:(first|second|third|fourth|fifth|last|1st|2nd|3rd|\dth)(?: 1| option| choice|"
    r" exercise|$)|(?:option|number|choice) (\d))\b"
)
_TAKING = Phrase(r"ill (have|take|do|try)|go (with|for)|pick|choose|use|want|like|sounds|looks")
_YES = Phrase(r"^(yes|do it|go on|carry on|keep going|please do|im sure|remove it|that 1|swap it)")
_NO = Phrase(
    r"^(no|cancel|stop|never ?mind|nvm|forget it|leave it|keep it|dont)( , | )?(it|that)?$"
)
_CHANGED = Phrase(r"^(no ,? ?)?(just|only|instead)|instead$")


def decide(text: str, setting: Setting) -> tuple[Call, ...]:
    """The built-in engine's plan."""
    if picked := picked_offer(text, setting):
        return (picked,)
    return tuple(Call(tool=t or "reply", text=part) for t, part in split_requests(text, setting))


def _agrees(text: str) -> bool:
    return read_reply(text) == "yes" or bool(_YES.pattern.fullmatch(form(text)))


def as_option(answer: Answer, run: Run) -> Answer:
    """A typed yes or no to a question that wants approval, as the option that it stands for."""
    if not (answer.text and run.question and run.question.options[0].id == ACCEPT):
        return answer
    if _agrees(answer.text) or form(answer.text) == form(run.question.options[0].label):
        return Answer(option_id=ACCEPT)
    declined = run.question.kind == "tool_failure" and read_reply(answer.text) == "no"
    return Answer(option_id=SKIP.id) if declined else answer


def picked_offer(text: str, setting: Setting) -> Call | None:
    """What "2", "the second one", a name or a yes picks from the last reply."""
    offers, said = setting.memory.offers, form(text)
    if not offers:
        return None
    if offers[0].on_yes:
        return offers[0].call if _agrees(text) else None
    if offer := _numbered(text, offers):
        return offer.call
    if (found := _ORDINAL.search(said)) and (offer := _numbered(found[1] or found[2], offers)):
        rest = _ORDINAL.sub("it", said) + "?" * asks(text)
        tool = read_intent(rest, setting)
        taking = not asks(text) and (tool is None or _TAKING.occurs(said))
        if taking or (tool == offer.call.tool and not asks(text)):
            return offer.call
        return Call(tool=tool or "get_recipe", text=rest, about=offer.call.about)
    if asks(text) or not writes(offers[0].call.tool) or cues.ATE.occurs(said):
        return None
    labels = ((str(n), offer.label) for n, offer in enumerate(offers))
    named = dishes_named(_TAKING.pattern.sub("", re.sub(r"\b1$", "", said)), labels)
    return offers[int(named[0])].call if len(named) == 1 and "had" not in said.split() else None


def _numbered(text: str, offers: Sequence[Offer]) -> Offer | None:
    number = read_option(text, [str(n) for n in range(len(offers))])
    return offers[int(number)] if number else None


def as_answer(text: str, run: Run, setting: Setting) -> Answer | None:
    """The message as an answer to the run's open question. None if it is a new request."""
    assert run.question
    said, ids = form(text), [option.id for option in run.question.options]
    tool = run.steps[-1].tool if run.steps and run.steps[-1].status == "waiting" else None
    if tool == "log_food" and read_calories(text) is not None:
        rest = (stated_calories(said) or (0, ""))[1]
        if not (cues.ATE.occurs(rest) or cues.HAD.occurs(rest) or cues.EDIBLE.occurs(rest)):
            return Answer(text=text)
    labels = {form(option.label): option.id for option in run.question.options}
    by_number = None if tool and len(ids) == 1 else read_option(text, ids)
    if option := labels.get(said) or by_number:
        return Answer(option_id=option)
    if read_reply(text) == "no" or _NO.occurs(said):
        return Answer(option_id=CANCEL.id)
    if _agrees(text):
        sure = run.question.kind == "plan_failure" or ids[0] in (ACCEPT, RETRY.id)
        return Answer(option_id=ids[0]) if sure else None
    if run.kind == "chat" and run.question.kind == "plan_failure":
        return Answer(text=text) if _CHANGED.occurs(said) else None
    if read_reply(text) == "skip" or cues.FOLLOW_UP.occurs(said):
        return Answer(text=text)
    intent = read_intent(text, setting)
    if asks(text) or (tool and ids[0] == ACCEPT):  # a confirmation takes only a yes or a no
        return None
    if run.kind != "chat":
        anew = cues.A_TIME.occurs(said)
        return (
            Answer(text=text) if intent is None or (intent == "change_plan" and not anew) else None
        )
    if tool == "log_workout" and find_exercise(text):
        # After "bench", "squat 3x8" is a report of its own; after "12 reps", it is the answer.
        return None if find_exercise(run.steps[-1].text) else Answer(text=text)
    return Answer(text=text) if intent is None or intent == tool != "log_food" else None
