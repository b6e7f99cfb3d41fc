"""How far a person is through onboarding, and what they have said so far."""

import datetime as dt
from collections.abc import Mapping
from functools import cache
from typing import Annotated, Any, Literal

from pydantic import Field, create_model

from platewise.domain.model import Model
from platewise.domain.people.profile import Profile
from platewise.domain.validation import validated

Specialist = Literal["workout", "diet", "scheduler", "supplement"]
Ask = Literal[
    "fitness", "body", "health", "kit", "diet", "targets", "meals", "workouts", "water",
    "supplements",
]  # fmt: skip

TOTAL_STATES = 9
# The questions in order. State 2 has two, so that the health screen gets its own answer.
STATE_OF: dict[Ask, int] = {
    "fitness": 1, "body": 2, "health": 2, "kit": 3, "diet": 4, "targets": 5, "meals": 6,
    "workouts": 7, "water": 8, "supplements": 9,
}  # fmt: skip
AGENT_OF: dict[int, Specialist] = {
    1: "workout", 2: "workout", 3: "workout", 4: "diet", 5: "diet", 6: "scheduler",
    7: "scheduler", 8: "scheduler", 9: "supplement",
}  # fmt: skip
BODY_FIELDS = ("goal", "age", "sex", "height_cm", "weight_kg")


class Onboarding(Model):
    started_at: dt.datetime
    completed_at: dt.datetime | None = None
    updated_at: dt.datetime | None = None
    answers: dict[str, Any] = Field(default_factory=dict)  # profile fields, as JSON
    answered: tuple[Ask, ...] = ()
    misses: int = 0  # messages in a row that did not answer the question
    doubts: tuple[Ask, ...] = ()  # part of the answer, such as an allergy, was not understood
    removing: tuple[str, ...] = ()  # allergens and conditions that wait for a yes
    proposed: dict[str, Any] = Field(default_factory=dict)  # a model's reading, until a yes
    unsure_foods: tuple[str, ...] = ()  # each may be an allergy or a dislike, which is being asked
    goal_words: str = ""  # such as "lose 15 lb", until the weight that they start from is known
    request_id: str | None = None  # the last one applied
    first_run_id: str | None = None

    @property
    def ask(self) -> Ask | None:
        """The open question. A removal that waits for its yes keeps the last one open."""
        if self.completed_at:
            return None
        last: Ask | None = "supplements" if self.removing else None
        return next((ask for ask in STATE_OF if ask not in self.answered), last)

    @property
    def current_state(self) -> int:
        return STATE_OF[ask] if (ask := self.ask) else TOTAL_STATES

    @property
    def completed_states(self) -> tuple[int, ...]:
        left = {state for ask, state in STATE_OF.items() if ask not in self.answered}
        return tuple(state for state in AGENT_OF if self.completed_at or state not in left)

    @property
    def missing_body(self) -> list[str]:
        return [name for name in BODY_FIELDS if name not in self.answers]

    @property
    def hides_numbers(self) -> bool:
        return "eating_disorder" in self.listed("health")

    def listed(self, field: str) -> list[str]:
        return list(self.answers.get(field, ()))

    def profile(self) -> Profile | None:
        """None until the health screen is done, so that no target or dose comes before it."""
        if self.missing_body or "health" not in self.answered:
            return None
        return validated(Profile, self.answers)

    def knowing(self, fields: Mapping[str, Any]) -> "Onboarding":
        return self.but(answers={**self.answers, **fields})

    def settling(self, *asks: Ask) -> "Onboarding":
        return self.but(
            answered=tuple(dict.fromkeys((*self.answered, *asks))),
            doubts=tuple(ask for ask in self.doubts if ask not in asks),
        )

    def reopening(self, ask: Ask) -> "Onboarding":
        return self.but(answered=tuple(other for other in self.answered if other != ask))

    def doubting(self, ask: Ask) -> "Onboarding":
        return self.reopening(ask).but(doubts=tuple(dict.fromkeys((*self.doubts, ask))))


@cache
def _some_of_a_profile() -> type[Model]:
    fields: dict[str, Any] = {
        name: (Annotated[field.annotation, None, *field.metadata], None)
        for name, field in Profile.model_fields.items()
    }
    return create_model("Answers", __base__=Model, **fields)


def checked_answers(fields: Mapping[str, Any]) -> dict[str, Any]:
    """Profile fields in either spelling, each read and checked as the profile would."""
    answers = validated(_some_of_a_profile(), dict(fields))
    return answers.model_dump(mode="json", by_alias=False, exclude_unset=True)
