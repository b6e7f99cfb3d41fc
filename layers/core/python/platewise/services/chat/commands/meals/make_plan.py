"""Plan a week, or plan it again."""

import datetime as dt
import re
from dataclasses import replace

from pydantic import Field

from platewise.domain.coaching import Focus, Offer
from platewise.domain.food.units import money
from platewise.domain.meals.edits.actions import ActionContext
from platewise.domain.meals.instructions import ReviewInstruction, TargetIds, Wishes
from platewise.domain.meals.misfit import REFIT_OFFERED
from platewise.domain.meals.plan import Plan
from platewise.domain.people.schedule import is_nearly_over
from platewise.domain.tracking.entries import Date
from platewise.language.clause import Clause
from platewise.language.food.diet import read_diet
from platewise.language.person.kitchen import read_budget
from platewise.language.text.normaliser import N
from platewise.language.text.phrases import Phrase
from platewise.language.values.dates import DATES
from platewise.services.chat.change_parts import PlanMade
from platewise.services.chat.command import Command, PendingWrite, Result, Write
from platewise.services.chat.scene import WEEK, Scene
from platewise.services.chat.session import Session
from platewise.services.chat.workflow_runs import NEXT_WEEK, act, awaited, keyed
from platewise.services.runs.generation import PlanRequest, first_free_day, start_generation

_A_WEEK_OF_MEALS = Phrase(
    r"(re)?plan\w*|menu|meals",
    r"(redo|regenerate|generate|sort|do|make|build|new|fresh|set up) ~ weeks?",
)


_THE_REST = Phrase(r"rest|remaining|remainder|this week")


class MakePlan(Write):
    name = "make_plan"
    does = "plan a week"
    topic = "diet"
    reads = frozenset({"date", "number"})

    week_start_date: Date | None = Field(default=None, description="By default, this week's")
    first_day: Date | None = Field(
        default=None, description="Earlier days stay empty; by default, today"
    )
    refit: bool = Field(
        default=False, description="Fit the days to come to new targets or a new household"
    )
    again: bool = Field(default=False, description="Replace the meals of a week that is planned")
    budget: float | None = Field(default=None, gt=0, le=1e7, description="For this week alone")

    @classmethod
    def read(cls, clause: Clause, scene: Scene) -> Command:
        when, said = scene.when(clause), clause.said
        if clause.tag == "refit":
            return cls(
                refit=True,
                week_start_date=scene.week_of(scene.date_in(when))
                if when.period == "next_week"
                else None,
            )
        start = scene.week_of(when.date or scene.date_in(when))
        first = None
        if when.date and re.search(r"\b(?:start\w*|from|beginning|commencing)\b", said):
            if _THE_REST.occurs(said):
                first = when.date
            elif not scene.is_planned(when.date):
                start = when.date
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
        return cls(
            week_start_date=start, first_day=first, again=clause.tag == "again", budget=budget
        )

    def prepare(self, session: Session) -> PendingWrite | Result:
        if self.refit:
            return self._refit(session)
        start = self.week_start_date or session.week_of(self.first_day or session.today)
        end, week = start + WEEK - dt.timedelta(1), f"the week from {start:%A %-d %B}"
        first = self.first_day or (session.today if session.today <= end else start)
        plan = session.plan_on(min(max(first, start), end))
        within = f" within {money(self.budget, session.profile.currency)}" if self.budget else ""
        if plan and (plan.week_start_date >= start or self.again):
            caution = (
                None
                if self.again
                else f"The week from {plan.week_start_date:%A %-d %B} is already planned."
            )
            return PendingWrite(
                f"replace the meals still to come in {week}{within}, except those that are locked",
                lambda: self._redo(session, plan),
                caution,
            )
        first = first_free_day(session.ctx, session.user_id, start, first)

        def generate() -> Result:
            request = PlanRequest(week_start_date=start).but(from_=first)
            run_id = start_generation(keyed(session), session.user_id, request, self.budget)
            focus = Focus(date=max(first, session.today))
            done = awaited(session, run_id, PlanMade(plan_id=run_id), focus)
            if (
                done.run
                and done.run.status == "succeeded"
                and is_nearly_over(start, session.today)
                and not session.is_planned(start + WEEK)
            ):
                following = MakePlan(week_start_date=start + WEEK).call(key=session.key(1))
                offer = Offer(label=NEXT_WEEK, call=following, on_yes=True)
                text = f"{done.text}\nFew days of it are left. Shall I plan next week too?"
                return replace(done, text=text, offers=(offer,), quick_replies=(NEXT_WEEK,))
            return done

        days = f", from {session.day(first)} on" if first > start else ""
        return PendingWrite(f"plan {week}{days}{within}", generate)

    def _redo(self, session: Session, plan: Plan) -> Result:
        instruction = ReviewInstruction(
            target_level="week",
            action="swap_week",
            target_ids=TargetIds(weekly_plan_id=plan.id),
            params=Wishes(budget=self.budget),
        )
        return act(session, plan, ActionContext(type="swap_week"), instruction)

    def _refit(self, session: Session) -> PendingWrite | Result:
        session.needed_plan(self.week_start_date or session.first_planned_day)
        plans = [
            p for p in session.coming_plans if self.week_start_date in (None, p.week_start_date)
        ]
        wanting = [p for p in plans if any(note.code == REFIT_OFFERED for note in p.notes)]
        if not wanting:
            return Result("The days to come fit your targets and your household already.")

        def apply() -> Result:
            results = [act(session, plan, ActionContext(type="refit")) for plan in wanting]
            return replace(results[-1], text="\n".join(dict.fromkeys(one.text for one in results)))

        return PendingWrite("refit the days to come", apply)
