"""What was logged on a day, or over the last week."""

import datetime as dt
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from statistics import fmean

from pydantic import Field

from platewise.domain.coaching import Focus
from platewise.domain.food.units import KM_A_MILE
from platewise.domain.people.profile import SlotName
from platewise.domain.text import listed
from platewise.domain.tracking.entries import Date, Entry, EntryKind
from platewise.language.clause import Clause
from platewise.language.values.lifts import find_activity, find_exercise
from platewise.services.chat.command import Command, Query, Result
from platewise.services.chat.commands.tracking.entries import kind_named
from platewise.services.chat.commands.tracking.get_progress import GetProgress
from platewise.services.chat.commands.tracking.standing import standing
from platewise.services.chat.commands.training.get_lift_history import GetLiftHistory
from platewise.services.chat.scene import Scene
from platewise.services.chat.session import Session
from platewise.services.chat.wording import capital, counted, described
from platewise.services.people.log_days import days_between
from platewise.services.tracking.today import balance


class GetLog(Query):
    name = "get_log"
    does = "look up what you logged"
    topic = "tracker"
    agent = "tracker"
    may_be_reworded = True

    date: Date | None = None
    days: int = Field(default=1, ge=1, le=31, description="Counting back from the date")
    kind: EntryKind | None = None
    slot: SlotName | None = None
    sodium: bool = Field(default=False, description="Also give the day's sodium")

    @classmethod
    def read(cls, clause: Clause, scene: Scene) -> Command:
        when, said = scene.when(clause, past=True), clause.said
        if not when.dates and find_exercise(said):
            return GetLiftHistory.read(clause, scene)
        if re.search(r"\b(?:last|latest|recent) weigh", said) and not (when.dates or when.period):
            clause.tag = "weight"
            return GetProgress.read(clause, scene)
        kind = "weight" if re.search(r"\bweigh(?!ts)", said) else kind_named(said)
        kind = kind or ("food" if re.search(r"\b(?:eat|ate|eaten)\b", said) else None)
        far, averaged = re.search(r"\bhow (?:far|many (?:miles|k))", said), "average" in said
        long = "month" in said or (
            (averaged or re.search("readings|been|lately", said)) and not when.period
        )
        date = when.date if when.date and when.date <= scene.today else None
        lately = not date and (long or when.period or re.search(r"\blast\b", said))
        days = 30 if long else 14 if when.period == "last_week" and not far else 7
        if past := re.search(r"\b(?:past|last) (\d\d?) days", said):
            date, lately, days = None, True, max(1, min(31, int(past[1])))
        kind = "measurement" if "readings" in said else kind
        return cls(
            date=date,
            days=days if lately else 1,
            kind="workout" if far else kind,
            slot=when.slot,
            sodium="sodium" in said,
        )

    def answer(self, session: Session) -> Result:
        last, lines = self.date or session.today, []
        days = days_between(session.ctx, session.user_id, last - dt.timedelta(self.days - 1), last)
        for date, log in days.items():
            entries = [
                entry
                for entry in log.entries
                if self.kind in (None, entry.kind)
                and not (session.hidden and entry.kind == "weight")
            ]
            if entries := [e for e in entries if self.slot and e.meal_slot == self.slot] or entries:
                said = listed(described(entry, session.profile) for entry in entries)
                lines.append(f"{capital(session.on(date))} you logged {said}.")
        if not lines:
            span = f"the last {self.days} days" if self.days > 1 else session.day(last)
            return Result(
                f"You have {f'no {self.kind}' if self.kind else 'nothing'} logged for {span}."
            )
        if self.days > 1 and self.kind:
            every = [entry for log in days.values() for entry in log.of_kind(self.kind)]
            lines[:0] = (f"In the last {self.days} days, {one}." for one in _sums(every, session))
        elif self.days == 1 and (eaten := days[last].eaten) and self.kind in (None, "food"):
            sodium = f"The foods whose sodium I know come to {eaten.sodium:,.0f} mg."
            lines[:0] = [sodium] * self.sodium
            lines.append(standing(session, balance(session.person, days[last], None)))
        return Result("\n".join(filter(None, lines)), Focus(date=last), ())


def _sums(entries: Sequence[Entry], scene: Scene) -> Iterator[str]:
    """Each sport's distance, and the average blood pressure."""
    distances = defaultdict[str, list[float]](list)
    for entry in entries:
        if entry.distance_km:
            distances[find_activity((entry.name or "").lower()) or "workout"] += [entry.distance_km]
    unit, km = ("miles", KM_A_MILE) if scene.profile.units == "us" else ("km", 1)
    for sport, each in distances.items():
        yield f"{counted(len(each), sport)} came to {round(sum(each) / km, 1):g} {unit}"
    if pairs := [str(e.value).split("/") for e in entries if e.measure == "blood_pressure"]:
        high, low = (fmean(map(float, figures)) for figures in zip(*pairs, strict=True))
        yield f"{counted(len(pairs), 'reading')} averaged {high:.0f}/{low:.0f} mmHg"
