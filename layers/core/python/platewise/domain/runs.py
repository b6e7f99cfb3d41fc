"""A run: one piece of work, with its state, its outcome and any question for the person."""

import datetime as dt
from typing import Literal, Self

from pydantic import Field, JsonValue, model_validator

from platewise.domain.coaching import Call, ToolStep
from platewise.domain.limits import MESSAGE_CHARACTERS
from platewise.domain.meals.edits.actions import ActionContext
from platewise.domain.meals.edits.changes import Change
from platewise.domain.meals.instructions import ReviewInstruction
from platewise.domain.meals.overrides import Overrides
from platewise.domain.meals.plan import WeeklyPlan
from platewise.domain.model import Model
from platewise.domain.tracking.imports import ImportedLog

# A refill puts meals in the slots that a new allergy, diet or condition has emptied.
RunKind = Literal["generate", "action", "refill", "chat", "import"]
Status = Literal["running", "waiting", "succeeded", "failed", "cancelled"]
# `tools` is the one step of a chat run, which never enters the workflow.
Step = Literal[
    "review", "coach", "persist", "shopping_list", "ask_user", "tools", "done", "import_log"
]
Tier = Literal["emergency", "crisis", "same_day", "soon"]
QuestionKind = Literal["tool_failure", "plan_failure", "confirm"]


class Referral(Model):
    tier: Tier
    text: str

    @property
    def urgent(self) -> bool:
        """Whether to stop at the referral, and change no plan."""
        return self.tier != "soon"


class Option(Model):
    id: str
    label: str


ACCEPT = "accept"
RETRY = Option(id="retry", label="Try again")
CANCEL = Option(id="cancel", label="Cancel, and change nothing")
YES, NO = Option(id="yes", label="Yes"), Option(id="no", label="No")


class Question(Model):
    kind: QuestionKind
    text: str
    options: tuple[Option, ...]
    expires_at: dt.datetime | None = None
    week_start_date: dt.date | None = None  # of the week that it is about
    # Never stored here: they are looked up, and checked, whenever the question is read.
    current_plan: WeeklyPlan | None = None
    suggested_plan: WeeklyPlan | None = None
    # For a chat run, whose plan is of tool steps.
    current_steps: tuple[Call, ...] = ()
    suggested_steps: tuple[Call, ...] = ()


class Answer(Model):
    option_id: str | None = Field(default=None, max_length=80)
    text: str | None = Field(default=None, max_length=MESSAGE_CHARACTERS)
    result: dict[str, JsonValue] | None = Field(
        default=None,
        description="A ReviewInstruction, a recipe for a meal, or preferences for this run",
    )

    @model_validator(mode="after")
    def _says_something(self) -> Self:
        if not (self.option_id or self.result or (self.text or "").strip()):
            raise ValueError("An answer needs optionId, text or result")
        return self


class Answered(Answer):
    """An answer as it is recorded, with the question that it was given to."""

    id: str
    kind: QuestionKind
    question: str
    at: dt.datetime


class RunError(Model):
    code: str
    detail: str
    # A rule refused the work, it lost a race, or we failed.
    cause: Literal["refused", "conflict", "fault"]


class TokenUse(Model):
    calls: int = 0
    input_tokens: int = 0
    output_tokens: int = 0


class Fallback(Model):
    """The built-in engine stood in for the model."""

    step: Step
    reason: str


class Run(Model):
    id: str
    kind: RunKind
    status: Status = "running"
    step: Step
    plan_id: str | None = None
    review_instruction: ReviewInstruction | None = None
    changes: tuple[Change, ...] = ()
    message: str | None = None
    question: Question | None = None
    answers: tuple[Answered, ...] = ()
    referral: Referral | None = None
    error: RunError | None = None
    planned_by: str | None = None
    model_text: str | None = None  # the part of `message` that a model wrote
    usage: TokenUse = TokenUse()
    fallbacks: tuple[Fallback, ...] = ()
    # For a chat run: the message, the tool steps decided on, and those taken so far.
    query: str | None = None
    plan: tuple[Call, ...] = ()
    steps: tuple[ToolStep, ...] = ()
    change_id: str | None = None  # of what its latest reply wrote
    created_at: dt.datetime
    updated_at: dt.datetime
    ended_at: dt.datetime | None = None
    imported: ImportedLog | None = None  # so far

    @property
    def finished(self) -> bool:
        return self.status not in ("running", "waiting")


class Generation(Model):
    """What a run that makes a new plan was asked for."""

    week_start_date: dt.date
    seed: int
    planned_from: dt.date | None = None
    # The tick's time, for a week that nobody is waiting for.
    scheduled_at: dt.datetime | None = None


class Edit(Model):
    """What a run is to change, in a stored plan or in the one that it has suggested."""

    context: ActionContext
    text: str = ""
    expected_version: int | None = None
    of_suggestion: bool = False
    disclosed: bool = False  # the text told of an allergy, a diet or a condition
    instruction: ReviewInstruction | None = None  # from chat, which has read the words already


class Proposal(Model):
    """A model's reading of a reason, which waits for a yes."""

    instruction: ReviewInstruction
    lasting: tuple[str, ...] = ()
    otherwise: ReviewInstruction | None = None  # the built-in reading


class Pause(Model):
    """How to go on from a question."""

    step: Step  # the one that asked
    token: str | None = None
    proposal: Proposal | None = None
    overrides: dict[str, Overrides] = Field(default_factory=dict)  # by option id


class RunRecord(Run):
    """With all that is needed to go on from any step."""

    generation: Generation | None = None
    edit: Edit | None = None
    overrides: Overrides = Overrides()
    pause: Pause | None = None
    attempt: int = 1  # executions of the workflow
    stalls: int = 0  # of those, the ones that the sweeper began
    conflicts: int = 0
    applied: bool = False  # set in the transaction that stores the plan
    steps_approved: int = 0  # of a chat run: MAX_STEPS counts from here

    @property
    def scheduled_at(self) -> dt.datetime | None:
        return self.generation.scheduled_at if self.generation else None

    def shown(self) -> Run:
        run = Run(**{name: getattr(self, name) for name in Run.model_fields})
        run = run.but(ended_at=self.updated_at if self.finished else None)
        return run if self.status == "waiting" else run.but(question=None)

    def saying(self, *sentences: str | None) -> "RunRecord":
        """With these added to its message, each once."""
        said = self.message or ""
        new = [sentence for sentence in sentences if sentence and sentence not in said]
        return self.but(message=" ".join([said, *new]).strip() or None)

    def at(self, step: Step) -> "RunRecord":
        return self.but(status="running", step=step, question=None, pause=None)

    def ended(self, status: Status, message: str | None = None) -> "RunRecord":
        return self.at("done").but(status=status).saying(message)

    def failed(self, error: RunError) -> "RunRecord":
        return self.ended("failed", error.detail).but(error=error)

    def referred(self, referral: Referral | None) -> "RunRecord":
        """The referral is said first."""
        if referral is None:
            return self
        return self.but(referral=referral, message=referral.text).saying(
            (self.message or "").replace(referral.text, "").strip()
        )
