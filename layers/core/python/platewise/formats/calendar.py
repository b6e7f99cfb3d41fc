"""Events as an iCalendar file."""

import datetime as dt
import uuid
from collections.abc import Sequence

from platewise.domain.tracking.agenda import Event, shifted

_NAMESPACE = uuid.UUID("5d0c8f0e-6b1c-4a52-9a53-0f6f3f2f7b11")
_ALARM_MINUTES = {"meal": 10, "cooking": 5, "workout": 30, "water": 0}
_YEAR = dt.timedelta(days=366)


def calendar_file(events: Sequence[Event], owner: str, sequence: int, now: dt.datetime) -> bytes:
    """A UID follows from the owner and the event's place, so a new import updates the old one."""
    import icalendar  # slow to load, and only this route needs it

    calendar = icalendar.Calendar()
    calendar.add("prodid", "-//Platewise//Plan//EN")
    calendar.add("version", "2.0")
    calendar.add("x-wr-calname", "Platewise")
    if events and (zone := str(events[0].start.tzinfo)) != "UTC":
        day = events[0].start.date()
        calendar.add_component(
            icalendar.Timezone.from_tzid(zone, first_date=day - _YEAR, last_date=day + _YEAR)
        )
    for event in events:
        entry, alarm = icalendar.Event(), icalendar.Alarm()
        entry.add("uid", f"{uuid.uuid5(_NAMESPACE, f'{owner}/{event.id}')}@platewise")
        entry.add("dtstamp", now)
        entry.add("sequence", sequence)
        entry.add("dtstart", _unambiguous(event.start))
        entry.add("dtend", _unambiguous(shifted(event.start, event.minutes)))
        entry.add("summary", _text(event.title))
        entry.add("categories", [event.kind])
        if event.detail:
            entry.add("description", _text(event.detail))
        if event.kind == "water":
            entry.add("transp", "TRANSPARENT")
        alarm.add("action", "DISPLAY")
        alarm.add("description", _text(event.title))
        alarm.add("trigger", dt.timedelta(minutes=-_ALARM_MINUTES[event.kind]))
        entry.add_component(alarm)
        calendar.add_component(entry)
    return bytes(calendar.to_ical())


def _unambiguous(moment: dt.datetime) -> dt.datetime:
    """A local time in a repeated hour means its first pass, so the second is given in UTC."""
    return moment.astimezone(dt.UTC) if moment.fold else moment


def _text(text: str) -> str:
    return "".join(c if c.isprintable() or c == "\n" else " " for c in text)
