"""Plan a week, or plan it again."""

import re

from pydantic import Field

from platewise.domain.coaching import Focus
from platewise.domain.food.units import money
from platewise.domain.meals.edits.actions import ActionContext
from platewise.domain.tracking.entries import Date
from platewise.language.clause import Clause
from platewise.language.food.diet import read_diet
from platewise.language.person.kitchen import read_budget
from platewise.language.text.normaliser import N
from platewise.language.text.phrases import Phrase
from platewise.language.values.dates import DATES
from platewise.services.chat.change_parts import PlanMade
from platewise.services.chat.command import Command, PendingWrite, Result, Write
from platewise.services.chat.scene import Scene
from platewise.services.chat.session import Session
from platewise.services.chat.workflow_runs import act, awaited, keyed
from platewise.services.runs.generation import PlanRequest, start_generation

_A_WEEK_OF_MEALS = Phrase(
    r"(re)?plan\w*|menu|meals",
    r"(redo|regenerate|generate|sort|do|make|build|new|fresh|set up) ~ weeks?",
)


class MakePlan(Write):
    name = "make_plan"
    does = "plan a week"
    topic = "diet"
    reads = frozenset({"date", "number"})

    week_start_date: Date | None = Field(default=None, description="By default, this week's")
    again: bool = Field(default=False, description="Replace the meals of a week that is planned")
    budget: float | None = Field(default=None, gt=0, le=1e7, description="For this week alone")

    @classmethod
    def read(cls, clause: Clause, scene: Scene) -> Command:
        when, said = scene.when(clause), clause.said
        start = scene.week_of(when.date or scene.date_in(when))
        if when.date and re.search(r"\b(?:start\w*|from|beginning|commencing)\b", said):
            start = start if scene.is_planned(when.date) else when.date
        elif when.dates and not when.period and scene.is_planned(when.dates[0]):
            clause.doubt(*(found[0] for found in DATES.finditer(said)))
        budget = read_budget(clause.text).get("weekly_budget")
        counts = re.findall(rf"\b{N}(?: [a-z]+){{0,2}}", re.sub("7 days?", "", DATES.sub("", said)))
        clause.doubt(*(c for c in counts if float(c.split()[0]) not in (budget, 1)))
        diet = read_diet(clause.text, scene.catalogue.terms).diet_type
        if diet and diet not in ("omnivore", scene.profile.diet_type):
            clause.doubt(diet)
        clause.unsure_if(not _A_WEEK_OF_MEALS.occurs(said))  # "start over" does not say with what
        clause.unsure_if(bool(re.search(r"\b(?:dont|not) plan", said)))
        return cls(week_start_date=start, again=clause.tag == "again", budget=budget)

    def prepare(self, session: Session) -> PendingWrite:
        start = self.week_start_date or session.week_of(session.today)
        week, plan = f"the week from {start:%A %-d %B}", session.plan_on(start)
        if plan and (plan.week_start_date == start or self.again):
            caution = None if self.again else f"The week from {start:%A %-d %B} is already planned."
            if self.budget:
                caution = "I can hold only a new week to a budget."
            return PendingWrite(
                f"replace every meal of {week}, except those that are locked",
                lambda: act(session, plan, ActionContext(type="swap_week")),
                caution,
            )

        def generate() -> Result:
            request = PlanRequest(week_start_date=start)
            run_id = start_generation(keyed(session), session.user_id, request, self.budget)
            focus = Focus(date=max(start, session.today))
            return awaited(session, run_id, PlanMade(plan_id=run_id), focus)

        within = f" within {money(self.budget, session.profile.currency)}" if self.budget else ""
        return PendingWrite(f"plan {week}{within}", generate)
