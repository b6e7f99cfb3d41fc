"""The kinds of value that a profile and its parts share, each read as people type it."""

from typing import Annotated, Any

from pydantic import BeforeValidator as Read
from pydantic import Field

from platewise.domain.food.diets import DIETS, Diet
from platewise.domain.people import typed
from platewise.domain.people.schedule import SLOTS, WEEKDAYS, Slot, Weekday
from platewise.domain.people.typed import choice, number, several

_diet = choice(
    DIETS,
    {
        "omnivore": "none, anything, everything",
        "vegetarian": "veggie",
        "vegan": "plant based",
        "pescatarian": "pescetarian",
        "keto": "ketogenic",
    },
)
_weekday = choice(
    WEEKDAYS, {day: day[:3] for day in WEEKDAYS} | {"tuesday": "tue", "thursday": "thu, thur"}
)
_slot = choice(SLOTS, {"dinner": "supper"})
_SEVERAL_DAYS = {"weekday": WEEKDAYS[:5], "weekend": WEEKDAYS[5:], "every day": WEEKDAYS}


def weekdays(value: Any) -> Any:
    parts = (_SEVERAL_DAYS.get(p.lower().removesuffix("s"), [p]) for p in several()(value))
    return tuple(dict.fromkeys(_weekday(day) for days in parts for day in days))


kcal = number(r"k?cals?|calories", thousands=True)
grams = number("g|grams?")
minutes = number("mins?|minutes")

Word = Annotated[str, Field(max_length=80)]
Words = Annotated[tuple[Word, ...], Field(max_length=200), Read(several())]
ClockTime = Annotated[str, Read(typed.clock_time)]
SlotName = Annotated[Slot, Read(_slot)]
Slots = Annotated[tuple[Slot, ...], Field(min_length=1), Read(several(_slot))]
DayName = Annotated[Weekday, Read(_weekday)]
Days = Annotated[tuple[Weekday, ...], Read(weekdays)]
DietName = Annotated[Diet, Read(_diet)]
Flag = Annotated[bool, Read(typed.yes_or_no)]
