"""The other people at a person's table."""

from typing import Annotated

from pydantic import BeforeValidator as Read
from pydantic import Field, StringConstraints

from platewise.domain.model import Model
from platewise.domain.people.fields import Days, DietName, Flag, SlotName, Slots, Words
from platewise.domain.people.schedule import WEEKDAYS, Slot, Weekday
from platewise.domain.people.typed import number

MOST_MEMBERS = 12
_KIN = frozenset(
    """wife husband partner girlfriend boyfriend son daughter child toddler baby teenager youngest
    eldest mum mom mother dad father mother-in-law father-in-law sister brother grandmother flatmate
    roommate housemate""".split()  # noqa: SIM905
)


class Member(Model):
    """The fields are described in docs/reference/profile.md."""

    name: Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=40)]
    servings: Annotated[float, Field(gt=0, le=10), Read(number())] = 1
    slots: Slots = ("dinner",)
    diet_type: DietName = "omnivore"
    allergens: Words = ()
    avoid_ingredients: Words = ()
    child: Flag = False
    allergens_everywhere: Flag = True
    away_on: Days = ()
    weekend_slots: Annotated[tuple[SlotName, ...], Field(max_length=6)] = ()

    def eats(self, slot: Slot, day: Weekday | None = None) -> bool:
        """With no day, whether they ever do."""
        at_weekends = slot in self.weekend_slots and day in (None, *WEEKDAYS[5:])
        return day not in self.away_on and (slot in self.slots or at_weekends)

    @property
    def key(self) -> str:
        return self.name.casefold()

    @property
    def kinship(self) -> str:
        """Of "Son", and of "Leo (son)"."""
        return self.key.rpartition("(")[2].removesuffix(")")

    @property
    def is_kin(self) -> bool:
        """Whether they are known only by what they are to the person."""
        return self.key in _KIN

    @property
    def called(self) -> str:
        """As it reads in a sentence: "Sam", but "your son"."""
        return f"your {self.key}" if self.is_kin else self.name.partition(" (")[0]

    @property
    def whose(self) -> str:
        return f"{self.called}'s"
