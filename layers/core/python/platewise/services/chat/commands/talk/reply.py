"""Answer what asks for nothing: small talk, remarks, and words that were not understood."""

from typing import Self

from pydantic import Field, field_validator
from pydantic.json_schema import SkipJsonSchema

from platewise.domain.coaching import Offer
from platewise.domain.text import listed
from platewise.language.classifier.scoring import REMARK, Topic
from platewise.language.clause import Clause
from platewise.services.chat.command import Query, Result
from platewise.services.chat.scene import Scene
from platewise.services.chat.session import Session
from platewise.services.chat.wording import OUT_OF_RANGE

ABILITIES = (
    "I can show and change your meals, shopping and workouts, log food, water, weight and sets, "
    "change your profile, and tell you how it's going."
)
_TRY = ("What am I eating today?", "What's left today?", "What do I need to buy?")
_NOT_FOLLOWED = "I didn't follow that, so I've changed nothing."
_ANSWERS = {
    "hello": f"Hello! {ABILITIES}",
    "help": ABILITIES,
    "identity": f"I'm Platewise, a coaching program, not a person. {ABILITIES}",
    "off_topic": f"That's outside what I do. {ABILITIES}",
    "thanks": "You're welcome.",
    "bye": "Bye for now.",
    "yes": "Good.",
    "no": "All right, I've changed nothing.",
    "leave_it": "All right, I've changed nothing.",
    "unsure": "That's fine. Ask me when you know.",
    "someone_else": "Understood. The log is yours alone, so I've changed nothing. Those whom "
    "you cook for are under Household in Settings.",
    "intention": "Understood. I've changed nothing: tell me once you've had it, or decided.",
    "story": "Understood. I've changed nothing.",
    "opinion": "Thanks for telling me. I can make a meal a favourite, or swap one you didn't "
    "enjoy.",
    "feeling": "Thanks for telling me. If a quicker dinner or a moved workout would help, just "
    "say.",
    "missed": "That happens, and one day changes little. Carry on with your next meal or workout "
    "as usual: there's nothing to make up for.",
    "complaint": "Sorry about that. Say “undo” to take back my last change, or tell me what it "
    "should be.",
    "pick": "I have no such option open. Ask for “options for dinner” to get some.",
    "value": "I'm not sure what that is for, so I've changed nothing.",
    "follow_up": "I'm not sure what that is for, so I've changed nothing.",
    "unclear": _NOT_FOLLOWED,
    "out_of_range": OUT_OF_RANGE,
    "unknown_condition": "Thanks for telling me. I have no food rules for that, so I haven't "
    "stored it: go by what your doctor or pharmacist says.",
}
_SMALL_TALK = ("hello", "thanks", "bye", "help", "identity", "off_topic")
_WITH_IDEAS = ("hello", "help", "off_topic", "unclear")
_ENDS_OFFERS = ("thanks", "no", "leave_it", "yes")


class Reply(Query):
    name = REMARK
    does = "reply to small talk, or to what is outside this coach"
    topic = None

    kind: str = Field(default="help", json_schema_extra={"enum": list(_ANSWERS)})
    nearest: SkipJsonSchema[tuple[Offer, ...]] = ()  # only the reader sets these

    @field_validator("kind")
    @classmethod
    def _is_known(cls, kind: str) -> str:
        if kind not in _ANSWERS:
            raise ValueError(f"must be {listed(_ANSWERS, 'or')}")
        return kind

    @classmethod
    def read(cls, clause: Clause, scene: Scene) -> Self:
        has_words = any(word[0].isalnum() for word in clause.said.split())
        return cls(kind=clause.tag if has_words else "yes")

    @classmethod
    def topic_of(cls, tag: str) -> Topic | None:
        return "general" if tag in _SMALL_TALK else None

    def answer(self, session: Session) -> Result:
        text = _ANSWERS[self.kind]
        if self.nearest:
            labels = tuple(offer.label for offer in self.nearest)
            text = _NOT_FOLLOWED if self.kind == "off_topic" else text
            ask = "Did you mean one of these?" if len(labels) > 1 else "Or did you mean this?"
            return Result(f"{text} {ask}", offers=self.nearest, quick_replies=labels)
        if self.kind == "unclear":
            text += f" {ABILITIES}"
        return Result(
            text,
            offers=() if self.kind in _ENDS_OFFERS else None,
            quick_replies=_TRY if self.kind in _WITH_IDEAS else (),
        )
