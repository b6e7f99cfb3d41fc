"""Pick the days and meals to change from those that a reason mentions."""

import datetime as dt
import re
from dataclasses import dataclass, replace

from platewise.domain.people.schedule import Slot
from platewise.language.text.corrections import settled
from platewise.language.text.phrases import Occurrence, Phrase
from platewise.language.text.utterance import Utterance
from platewise.language.values.dates import DayOrMeal, read_when

_EATEN = Phrase(r"had(?! enough)|ate")
_LOOKS_BACK = Phrase(r"last|ago|back")
_FINE = re.compile(
    r" (?:(?:is|are|was|were|looks?|sounds?|seems?|really|all) )*(?:fine|ok|okay|alright|good|"
    r"great|lovely|delicious|perfect|nice|can stay)\b"
)
# With no date, "the next few days" or "that night" is still less than the whole week.
_OF_NO_PLACE = Phrase(
    r"(every|each|per|these|other|last|good|date|long|hard|busy|leg|7) (day|night|evening)s?",
    r"(?<!back )(?<!for )(?<!just )a (day|night)|\d+ (day|night)s (running|in)",
    r"(takes?|got|have|spend\w*) (all|the whole) (day|night|evening)",
)
_EVENINGS = Phrase(r"(evening|night)s?")
_DAYS = Phrase(r"days?")
_WHOLE_PLAN = Phrase(r"(whole|entire) (plan|menu|thing|lot)|all (the |my )?(meals|days)")
# In a reason, these can only be about the plan.
_PLAN_NAMES = {
    r"sat(?! (?:fat|down))": "saturday",
    r"work days|weekday": "weekdays",
    r"evening meals": "dinners",
    r"thru": "through",
    r"dinnertime": "dinner",
    r"morning meal": "breakfast",
    r"morning snack": "second snack",
    r"(?:evening|bedtime) snack": "third snack",
}
_REPEATEDLY = Phrase(r"(every|each) (day|night)")


@dataclass(frozen=True)
class Places:
    dates: tuple[dt.date, ...] = ()
    slots: tuple[Slot, ...] = ()
    whole_week: bool = False
    whole_day: bool = False
    no_such_date: bool = False


def read_places_to_change(
    text: str, today: dt.date, week_start: dt.date, *, month_first: bool
) -> Places:
    said = settled(Utterance.of(text).said)
    for name, meaning in _PLAN_NAMES.items():
        said = re.sub(rf"\b(?:{name})\b", meaning, said)
    when = read_when(said, today, month_first=month_first, week_start=week_start)
    meant = tuple(one for one in when.mentions if not _is_a_reason(said, one))
    places = [place for run in replace(when, mentions=meant).lists() for place in run]
    dates = tuple(dict.fromkeys(date for date, _ in places if date))
    slots = tuple(dict.fromkeys(slot for _, slot in places if slot))
    vaguely = _OF_NO_PLACE.pattern.sub("", said)
    if not slots and _EVENINGS.occurs(vaguely):
        slots = ("dinner",)
    # "Chicken every day" is a complaint about repeats, and names no place.
    weekly = when.period in ("week", "next_week") and (
        "week" in said or not _REPEATEDLY.occurs(said)
    )
    whole_week = not dates and (weekly or (when.every and bool(slots)) or _WHOLE_PLAN.occurs(said))
    whole_day = not slots and not whole_week and (bool(dates) or _DAYS.occurs(vaguely))
    return Places(dates, slots, whole_week, whole_day, no_such_date=bool(when.unclear))


def _is_a_reason(said: str, mention: DayOrMeal) -> bool:
    """As in "I had it yesterday" and "Monday is fine", which name no place to change."""
    found = Occurrence(said, mention.start, mention.end)
    before = re.split(r"\b(?:and|so|because|as|since|if)\b", found.before)[-1]
    return (
        _EATEN.occurs(before) or _LOOKS_BACK.occurs(found.words) or bool(_FINE.match(found.after))
    )
