"""The end of onboarding: the profile is saved and summed up, and the first plan is started."""

from dataclasses import dataclass

from platewise.domain.coaching import Memory
from platewise.domain.meals.profile_checks import why_unfit
from platewise.domain.people.onboarding import Onboarding
from platewise.domain.people.schedule import is_nearly_over, week_start
from platewise.domain.people.targets import assess
from platewise.domain.runs import Run
from platewise.domain.validation import validated
from platewise.ports.store import ANY, PRESENT, Check, Put
from platewise.services.chat import guidance
from platewise.services.chat.history import MEMORIES
from platewise.services.chat.onboarding.questions import why_no_targets
from platewise.services.chat.onboarding.readback import summary
from platewise.services.chat.replies import SummaryLine
from platewise.services.chat.workflow_runs import NEXT_WEEK, question_text
from platewise.services.context import Context
from platewise.services.food.catalogue import catalogue_of
from platewise.services.people.profiles import PEOPLE, ProfileRequest, profile_of, put_profile
from platewise.services.runs.generation import PlanRequest, start_generation
from platewise.services.runs.lifecycle import await_run

_PLAN_WAIT_SECONDS = 15.0
_NOT_MEDICAL = "What I say is general guidance, not medical advice."
_PLAN_NEWS = {
    "succeeded": "Your first week of meals is ready, with its shopping list.",
    "running": "I'm planning your first week now.",
    "waiting": "I have one question before I can finish your first week.",
}


@dataclass(frozen=True)
class Closing:
    state: Onboarding
    text: str | None = None
    summary: tuple[SummaryLine, ...] = ()
    run: Run | None = None
    words: tuple[str, ...] = ()  # for a client that shows the summary and the question itself
    offers: tuple[str, ...] = ()

    @property
    def quick_replies(self) -> tuple[str, ...]:
        question = self.run.question if self.run else None
        return tuple(option.label for option in question.options) if question else self.offers


def closed(ctx: Context, user_id: str, state: Onboarding) -> Closing:
    """Only the state, unless this is the moment at which nothing is left to ask."""
    if state.ask or state.completed_at:
        return Closing(state)
    request = validated(ProfileRequest, state.answers)
    # An allergy that was told later may rule out a fixed meal, which must not hold up the rest.
    catalogue = catalogue_of(ctx, user_id)
    fitting = [entry for entry in request.routine if not why_unfit(entry, request, catalogue)]
    put_profile(ctx, user_id, request.but(routine=tuple(fitting)))
    profile, run, offers = profile_of(ctx, user_id), None, tuple[str, ...]()
    if assess(profile).targets is None:
        news = (
            f"I haven't made a meal plan: {why_no_targets(profile)}. "
            "Add their calorie and protein targets to your profile and I'll plan your week."
        )
    else:
        once = ctx.for_request(ctx.deadline.remaining, state.first_run_id)
        run_id = start_generation(once, user_id, PlanRequest().but(from_="today"))
        run = await_run(ctx, user_id, run_id, _PLAN_WAIT_SECONDS).run
        news = _PLAN_NEWS.get(run.status) or f"I couldn't plan your week. {run.message}"
        today = profile.date_at(ctx.clock.now())
        if not run.question and is_nearly_over(week_start(today, profile.first_weekday), today):
            news, offers = (
                f"{news} Few of its days are left, so say “{NEXT_WEEK}” for more.",
                (NEXT_WEEK,),
            )
        if run.question:  # so that ordinary chat takes the next message as its answer
            memory = Memory(at=ctx.clock.now(), open_run_id=run.id)
            ctx.store.commit(user_id, Put(MEMORIES, "", memory, ANY), Check(PEOPLE, "", PRESENT))
    lines, asks = summary(profile, state.answers), bool(run and run.question)
    # What matters most comes first, since a spoken reply is cut short; a question comes last.
    review = guidance.supplement_review(profile)
    opening = " ".join((*review, "You're all set.", *[news] * (not asks)))
    text = [
        opening,
        f"{_NOT_MEDICAL} If anything here is wrong, tell me and I'll correct it.",
        *(f"- {line.label}: {line.text}" for line in lines),
        *([f"{news} {question_text(run)}"] if run and asks else []),
    ]
    done = state.but(completed_at=ctx.clock.now())
    return Closing(done, "\n".join(text), lines, run, (opening, _NOT_MEDICAL), offers)
