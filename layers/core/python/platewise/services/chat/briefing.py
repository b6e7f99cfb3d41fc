"""What a model is told before it reads a message: the person, the day and the talk so far."""

import datetime as dt
from typing import Any
from zoneinfo import ZoneInfo

from platewise.agents.prompts import masked
from platewise.domain.tracking.agenda import meals_on
from platewise.ports.model import Said
from platewise.services.chat.commands.tracking.entries import recent
from platewise.services.chat.history import list_history
from platewise.services.chat.session import Session
from platewise.services.chat.wording import described
from platewise.services.records import Paging

_OF_THE_PERSON = {
    "goal", "diet_type", "allergens", "health", "avoid_ingredients", "injuries", "units",
    "workout_days",
}  # fmt: skip
_MESSAGES = 8
_CHARACTERS = 400
_ENTRIES = 6
_REMEMBERED_FOR = dt.timedelta(hours=36)


def facts(session: Session) -> dict[str, Any]:
    """No name, age or weight: a tool gives what a question needs."""
    profile, today = session.profile, session.today
    person = profile.model_dump(mode="json", include=_OF_THE_PERSON)
    person["allergens"] = list(profile.house_allergens)
    week = (today + dt.timedelta(days) for days in range(1, 7))
    found = {
        "now": f"{today:%A %Y-%m-%d} {session.now.astimezone(ZoneInfo(profile.time_zone)):%H:%M}",
        "comingDays": " ".join(f"{day:%a %m-%d}" for day in week),
        "person": {name: value for name, value in person.items() if value},
        "neverSpeakOfCaloriesOrWeight": session.hidden,
        "plannedToday": {m.meal_slot: m.name for m in meals_on(session.plan_on(today), today)},
        "loggedLately": [
            f"{session.day(entry.date)}: {described(entry, profile)[:120]}"
            for entry in recent(session)[1][-_ENTRIES:]
        ],
    }
    return {name: value for name, value in found.items() if value}


def earlier_talk(session: Session) -> list[Said]:
    """Oldest first, without those that have no run: onboarding's and the safety screen's."""
    latest = list_history(session.ctx, session.user_id, Paging(limit=_MESSAGES)).items
    fresh = [one for one in latest if session.now - one.created_at < _REMEMBERED_FOR]
    asked = {one.id[:-1]: one for one in fresh if one.role == "user"}
    return [
        Said(one.role, masked(one.text)[:_CHARACTERS])
        for answer in reversed(fresh)
        if answer.run_id and answer.id[:-1] in asked
        for one in (asked[answer.id[:-1]], answer)
    ]
