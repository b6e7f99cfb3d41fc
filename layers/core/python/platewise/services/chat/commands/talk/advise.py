"""General guidance on food, training and supplements."""

from typing import Self

from pydantic import Field

from platewise.domain.limits import MESSAGE_CHARACTERS
from platewise.language.classifier.scoring import Topic
from platewise.language.clause import Clause
from platewise.language.person.supplements import find_supplements
from platewise.services.chat import guidance
from platewise.services.chat.command import Query, Result
from platewise.services.chat.scene import Scene
from platewise.services.chat.session import Session


class Advise(Query):
    name = "advise"
    does = "give guidance on supplements, food or training"
    topic = None
    hint = "Fixed texts: use it for supplements."

    subject: str = Field(
        default="other", max_length=40, json_schema_extra={"enum": [*guidance.SUBJECTS]}
    )
    question: str = Field(
        default="", max_length=MESSAGE_CHARACTERS, description="Names a supplement or diet"
    )

    @classmethod
    def read(cls, clause: Clause, scene: Scene) -> Self:
        fasting = clause.tag == "meal_timing" and clause.tag
        return cls(subject=fasting or guidance.subject_of(clause.verdict), question=clause.text)

    @classmethod
    def topic_of(cls, tag: str) -> Topic | None:
        known = guidance.SUBJECTS.get(tag)
        return known.specialist if known and tag not in guidance.OF_NO_TOPIC else None

    def is_whole(self, scene: Scene) -> bool:
        return bool(find_supplements(self.question, asked=True))

    def answer(self, session: Session) -> Result:
        found = guidance.advice(self.subject, self.question, session.profile)
        warnings = guidance.supplement_warnings(self.question, session.profile)
        return Result(" ".join([*warnings, found.text]))
