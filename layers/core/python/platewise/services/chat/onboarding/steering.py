"""A turn of the interview, and the replies that are about the interview itself."""

from dataclasses import dataclass, field

from platewise.domain.people.onboarding import STATE_OF, Onboarding, Specialist
from platewise.language.person.statement import Fields
from platewise.language.text.short_replies import ShortReply
from platewise.services.chat.onboarding.noting import FIELDS_OF, has_no_water_target
from platewise.services.chat.onboarding.readback import read_back

WELCOME = (
    "Hi, I'm your Platewise coach. A few questions and I'll plan your first week. "
    "Answer in your own words, and say “back” or “skip” whenever you like."
)


@dataclass
class InterviewTurn:
    state: Onboarding
    lines: list[str] = field(default_factory=list)  # all that comes before the next question
    understood: Fields = field(default_factory=dict)
    specialist: Specialist | None = None  # who answered a side question

    def saying(self, *lines: str) -> "InterviewTurn":
        self.lines += lines
        return self


def steer(state: Onboarding, reply: ShortReply | None) -> InterviewTurn | None:
    """Replies that are about the conversation itself."""
    match reply:
        case "hello":
            return InterviewTurn(
                state, ["Good to see you. Here's where we were." if state.answers else WELCOME]
            )
        case "help" | "thanks":
            lines = ["Answer in your own words, or pick a reply."] if reply == "help" else []
            return InterviewTurn(state.but(misses=state.misses + 1), lines)
        case "recap":
            said = read_back(state.answers, state.answers)
            return InterviewTurn(
                state, [f"So far I have: {said}." if said else "I have nothing yet."]
            )
        case "restart":
            kept = {k: v for k, v in state.answers.items() if k in ("allergens", "health") and v}
            fresh = Onboarding(started_at=state.started_at, answers=kept, doubts=state.doubts)
            note = " I've kept your allergies and health, to be safe." if kept else ""
            return InterviewTurn(fresh, [f"Let's start again.{note}"])
        case "back":
            order = list(STATE_OF)
            earlier = order[: order.index(state.ask or "supplements")]
            if has_no_water_target(state):
                earlier = [ask for ask in earlier if ask != "water"]
            if not earlier:
                return InterviewTurn(state, ["This is the first question."])
            before = {k: v for k, v in state.answers.items() if k in FIELDS_OF[earlier[-1]]}
            said = read_back(before, state.answers)
            line = f"Going back. I have: {said}. Say “keep” to leave it." if said else "Going back."
            return InterviewTurn(state.reopening(earlier[-1]).but(misses=0), [line])
    return None
