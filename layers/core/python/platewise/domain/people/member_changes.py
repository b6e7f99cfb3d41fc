"""A change to a household, for someone who is spoken of as "my son" or "the kids"."""

import re
from collections.abc import Iterable, Mapping

from pydantic import Field

from platewise.domain.model import Model
from platewise.domain.people.fields import Days, DietName, Slots, Words
from platewise.domain.people.household import Member
from platewise.domain.people.schedule import Slot

CHILDREN = "Children"
CHILD_SERVINGS = 0.75
_PARTNERS = frozenset({"wife", "husband", "partner", "girlfriend", "boyfriend"})
_UNNAMED = re.compile(r"child(?: \d+)?")
_BY_KINSHIP = re.compile(r"son|daughter|toddler|baby|teenager|youngest|eldest")


class MemberChange(Model):
    """Someone who is not there yet is added. What is not given stays."""

    name: str = Field(min_length=1, max_length=40, description=f"Or {CHILDREN}, for all of them")
    child: bool = False
    count: int = Field(default=0, ge=0, le=12, description="How many children there are")
    diet_type: DietName | None = None
    allergens: Words = Field(default=(), description="To add")
    outgrown: Words = Field(default=(), description="Allergens to take off")
    avoid: Words = ()
    welcome: Words = Field(default=(), description="Foods to stop avoiding")
    servings: float | None = Field(default=None, gt=0, le=10)
    slots: Slots | None = None
    away_on: Days | None = Field(default=None, description="Weekdays on which they eat elsewhere")
    weekend_slots: tuple[Slot, ...] = Field(default=(), max_length=6, description="To add")
    gone: bool = False
    called: str | None = Field(default=None, max_length=20, description="Their own name")

    def _made_to(self, member: Member) -> Member:
        allergens = (a for a in (*member.allergens, *self.allergens) if a not in self.outgrown)
        avoided = (a for a in (*member.avoid_ingredients, *self.avoid) if a not in self.welcome)
        return member.but(
            diet_type=self.diet_type or member.diet_type,
            allergens=tuple(dict.fromkeys(allergens)),
            avoid_ingredients=tuple(dict.fromkeys(avoided)),
            servings=self.servings or member.servings,
            slots=self.slots or member.slots,
            weekend_slots=tuple(dict.fromkeys((*member.weekend_slots, *self.weekend_slots))),
            away_on=member.away_on if self.away_on is None else self.away_on,
        )

    @property
    def _is_a_name(self) -> bool:
        return self.name != CHILDREN and not Member(name=self.name).is_kin

    def meant(self, members: list[Member]) -> list[Member]:
        key, children = self.name.casefold(), [m for m in members if m.child]
        if named := [
            member
            for member in members
            if key in (member.key, member.kinship, member.called.casefold())
        ]:
            return named
        if self.name == CHILDREN:
            return children
        if self.child:
            # With no telling which child it is, a rule holds for each that it could be.
            could_be = [
                m for m in children if key == "child" or not _BY_KINSHIP.fullmatch(m.kinship)
            ]
            unnamed = [m for m in could_be if _UNNAMED.fullmatch(m.key)][:1]
            return unnamed or ([] if self.called or self._is_a_name else could_be)
        adults = [
            m
            for m in members
            if not m.child and (m.kinship in _PARTNERS or not (m.is_kin or "(" in m.name))
        ]
        return adults if key in _PARTNERS and len(adults) == 1 else []

    def applied(self, members: list[Member]) -> list[Member]:
        meant = self.meant(members)
        if self.gone:
            sure = len(meant) == 1 or self.name == CHILDREN
            return [member for member in members if not (sure and member in meant)]
        if self.name == CHILDREN:
            unnamed = [m for m in meant if _UNNAMED.fullmatch(m.key) and not m.allergens]
            spare = unnamed[::-1][: max(0, len(meant) - self.count)] if self.count else []
            members = [member for member in members if member not in spare]
            taken = {member.name for member in members}
            names = [name for n in range(1, 25) if (name := f"Child {n}") not in taken]
            missing = names[: max(0, (self.count or (0 if meant else 2)) - len(meant))]
        else:
            missing = [] if meant or self.outgrown or self.welcome else [self.name]
        servings = CHILD_SERVINGS if self.child else 1
        new = [Member(name=name, child=self.child, servings=servings) for name in missing]

        def changed(member: Member) -> Member:
            tells_apart = self._is_a_name or _BY_KINSHIP.fullmatch(self.name.lower())
            nameless = _UNNAMED.fullmatch(member.key) and tells_apart
            name = self.name if nameless else member.name
            if self.called and name == self.name and self.called not in name:
                name = f"{self.called} ({name.lower()})"
            return self._made_to(member).but(name=name)

        return [changed(m) if m in (*meant, *new) else m for m in (*members, *new)]


def changed_household(
    household: Iterable[Member], extra: Mapping[Slot, float], changes: Iterable[MemberChange]
) -> tuple[tuple[Member, ...], dict[Slot, float]]:
    """A new member takes the place of one who was only counted in `extra` until now."""
    members, extra = list(household), dict(extra)
    for change in changes:
        before, members = len(members), change.applied(members)
        for index in range(before, len(members)):
            counted = tuple(slot for slot, servings in extra.items() if servings >= 0.5)
            extra |= {slot: max(0, extra[slot] - 1) for slot in counted}
            members[index] = members[index].but(slots=change.slots or counted or ("dinner",))
    return tuple(members), {slot: servings for slot, servings in extra.items() if servings}
