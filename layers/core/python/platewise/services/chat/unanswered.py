"""What becomes of a question when the next message is no answer to it."""

from platewise.domain.coaching import Call, Memory, ToolStep
from platewise.domain.runs import Run
from platewise.language.food.names import dish_words
from platewise.language.text.utterance import Utterance
from platewise.services.chat.questions import is_grave
from platewise.services.chat.reader import Reader


def is_outdated(memory: Memory) -> bool:
    """A yes is to the latest question, and an offer that was made since is one."""
    return not memory.just_asked and any(offer.on_yes for offer in memory.offers)


def shown_step(asked: Run | None) -> ToolStep | None:
    step = asked.steps[-1] if asked and asked.kind == "chat" and asked.steps else None
    return step if step and step.shown else None


def amending(
    asked: Run, plan: tuple[Call, ...], message: Utterance, reader: Reader
) -> tuple[Call, ...]:
    """ "Actually just one donut" is about the entry that is being shown, and no stored one."""
    shown = shown_step(asked)
    if not (
        shown and shown.tool.startswith("log_") and [c.tool for c in plan] == ["correct_entry"]
    ):
        return plan
    call = reader.read_as(shown.tool, message, sure=False)
    if not (call and call.tool == shown.tool):
        return plan
    date = {key: value for key, value in (shown.arguments or {}).items() if key == "date"}
    return (call.but(arguments=date | (call.arguments or {})),)


def passed_over(shown: ToolStep, asked: Run | None, memory: Memory) -> str:
    """Someone who goes straight on may think that what was shown to them is done."""
    if asked and memory.open_run_id == asked.id and not is_outdated(memory) and not is_grave(asked):
        return f"Say yes if I should still {shown.shown}."
    return f"You didn't say yes before, so I didn't {shown.shown}."


def is_alike(one: str, other: str) -> bool:
    return bool(dish_words(one) & dish_words(other) - {"had", "ate", "log"})
