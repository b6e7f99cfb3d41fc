"""What is left of a day's targets."""

import re

from platewise.domain.coaching import Focus
from platewise.domain.text import listed, spoken
from platewise.domain.tracking.agenda import meals_on
from platewise.domain.tracking.entries import MACROS, Date
from platewise.language.clause import Clause
from platewise.services.chat.command import Command, Query, Result
from platewise.services.chat.commands.tracking.get_progress import GetProgress
from platewise.services.chat.commands.tracking.standing import standing
from platewise.services.chat.scene import Scene
from platewise.services.chat.session import Session
from platewise.services.chat.wording import NO_NUMBERS
from platewise.services.people.log_days import day_log
from platewise.services.tracking.today import balance


class GetBalance(Query):
    name = "get_balance"
    does = "work out what is left today"
    topic = "tracker"
    agent = "tracker"
    may_be_reworded = True

    date: Date | None = None
    by_nutrient: bool = False

    @classmethod
    def read(cls, clause: Clause, scene: Scene) -> Command:
        when = scene.when(clause, past=True)
        if when.period and not when.dates:
            return GetProgress()
        detailed = re.search("protein|carb|fat|macro|fibre|sodium|salt", clause.said)
        return cls(date=when.date, by_nutrient=bool(detailed))

    def answer(self, session: Session) -> Result:
        date = self.date or session.today
        log = day_log(session.ctx, session.user_id, date)
        now = balance(session.person, log, None)
        lines = [standing(session, now) or (NO_NUMBERS if session.hidden else "")]
        if now.eaten and now.targets and self.by_nutrient and not session.hidden:
            parts = [
                f"{getattr(now.eaten, name):.0f} of {getattr(now.targets, name)} g {name}"
                for name in (*MACROS, "fiber")
            ]
            whole = all("sodium" in entry.known.amounts for entry in log.of_kind("food"))
            parts.append(f"{'at least ' * (not whole)}{now.eaten.sodium:,.0f} mg sodium")
            lines.append(f"So far: {listed(parts).replace('fiber', 'fibre')}.")
        eaten = {entry.meal_slot for entry in log.entries}
        meals = meals_on(session.plan_on(date), date) if date == session.today else ()
        if slots := [spoken(meal.meal_slot) for meal in meals if meal.meal_slot not in eaten]:
            lines.append(f"Planned and not yet logged: {listed(slots)}.")
        text = " ".join(filter(None, lines)) or "You have no targets set."
        return Result(text, Focus(date=date), ())
