"""A query: what is said or done, by whom, and what must be true afterwards."""

from functools import cache
from importlib.resources import files
from typing import Annotated, Literal, Self

import yaml
from pydantic import AfterValidator, BeforeValidator, Field, JsonValue, model_validator

from platewise.domain.meals.edits.actions import ActionType
from platewise.domain.model import Model
from platewise.domain.people.onboarding import Ask
from platewise.domain.people.schedule import SLOTS, WEEKDAYS
from platewise.domain.text import listed
from platewise_infra.simulator.checks import valid_check

Area = Literal["onboarding", "chat", "plan", "tracking"]
Fields = dict[str, JsonValue]
DAYS = ("today", "tomorrow", *WEEKDAYS)
_OneOrMore = BeforeValidator(lambda value: [value] if isinstance(value, str) else value)


class Persona(Model):
    profile: Fields
    has_plan: bool = True
    log: tuple[Fields, ...] = ()  # entries, with `daysAgo` in place of `date`


@cache
def personas() -> dict[str, Persona]:
    text = files(__package__).joinpath("personas.yaml").read_text("utf-8")
    return {name: Persona.model_validate(fields) for name, fields in yaml.safe_load(text).items()}


def _a_persona(name: str) -> str:
    if name not in personas():
        raise ValueError(f"must be {listed(personas(), 'or')}")
    return name


def _a_meal(place: str) -> str:
    day, _, slot = place.lower().partition(" ")
    if day not in DAYS or slot not in SLOTS:
        raise ValueError('must be a day and a slot, such as "tomorrow dinner" or "friday lunch"')
    return place.lower()


class SimulatedQuery(Model):
    """The fields are described in docs/reference/local.md."""

    text: str = Field(pattern=r"\S")
    area: Area | None = None
    persona: Annotated[str, AfterValidator(_a_persona)] = "usual"
    profile: Fields = Field(default_factory=dict)
    after: Annotated[tuple[str, ...], _OneOrMore] = ()
    meal: Annotated[str, AfterValidator(_a_meal)] = "tomorrow dinner"
    containing: str | None = None
    onboarding: Ask | None = None
    action: ActionType | None = None
    silent: bool = False  # the text only describes the action: it is a button, with no reason
    portion: float | None = None
    log: Fields | None = None
    request: Fields = Field(default_factory=dict)
    answers: Annotated[tuple[str, ...], _OneOrMore] = ()
    expect: Annotated[tuple[Annotated[str, AfterValidator(valid_check)], ...], _OneOrMore] = ()

    @model_validator(mode="after")
    def _takes_one_route(self) -> Self:
        if sum(route is not None for route in (self.onboarding, self.action, self.log)) > 1:
            raise ValueError("Give only one of onboarding, action and log")
        if (self.silent or self.portion is not None) and not self.action:
            raise ValueError("silent and portion go only with action")
        return self

    @property
    def is_plain(self) -> bool:
        """Whether it is a bare chat message, which anyone could send."""
        return self.model_fields_set == {"text"}

    @property
    def counted_under(self) -> Area:
        routes: dict[Area, object] = {
            "onboarding": self.onboarding, "plan": self.action, "tracking": self.log,
        }  # fmt: skip
        return self.area or next((area for area, given in routes.items() if given), "chat")
