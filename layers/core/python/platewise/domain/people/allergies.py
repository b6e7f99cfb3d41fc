"""Allergies as they are stored: understood in full, and never dropped by accident."""

import re
from collections.abc import Iterable

from platewise.domain.errors import ConflictError, InvalidError
from platewise.domain.food.terms import FoodTerms
from platewise.domain.people.household import Member
from platewise.domain.people.profile import Profile
from platewise.domain.people.schedule import SLOTS, Slot
from platewise.domain.text import listed, spoken


def understood_allergens(words: Iterable[str], terms: FoodTerms) -> tuple[str, ...]:
    """Widens everyday words. A word that matches nothing is an error, with suggestions."""
    found: list[str] = []
    for word in words:
        if whole := terms.allergy(word):
            found += whole
            continue
        for part in re.split(r"\band\b|\bor\b|[&/+()]", word, flags=re.IGNORECASE):
            if part.strip() and not terms.allergy(part):
                close = listed((f"'{name}'" for name in terms.suggestions(part)), "or")
                hint = f"Did you mean {close}?" if close else "Use a food's name, such as 'kiwi'."
                raise InvalidError("unknown_allergen", f"allergens: '{word}' is not known. {hint}")
            found += terms.allergy(part)
    return tuple(dict.fromkeys(found))


def with_understood_allergens(
    profile: Profile, before: Profile | None, terms: FoodTerms
) -> Profile:
    theirs = (term for member in before.household for term in member.allergens) if before else ()
    stored = {*(before.allergens if before else ()), *theirs}

    def understood(words: Iterable[str]) -> tuple[str, ...]:
        # A stored allergy stands even if its food has left the table.
        found = ((w,) if w in stored else understood_allergens([w], terms) for w in words)
        return tuple(dict.fromkeys(term for some in found for term in some))

    members = tuple(m.but(allergens=understood(m.allergens)) for m in profile.household)
    return profile.but(allergens=understood(profile.allergens), household=members)


def lost_by_members(before: Profile, after: Profile) -> list[str]:
    """The members' allergies that would hold at fewer meals. A change of name loses none."""

    def guarded(member: Member) -> set[Slot]:
        return set(SLOTS if member.allergens_everywhere else member.slots)

    names = {member.key for member in before.household}
    return [
        f"{member.whose} {spoken(term)} allergy"
        for member in before.household
        for term in member.allergens
        if not any(
            term in heir.allergens and guarded(heir) >= guarded(member)
            for heir in after.household
            if heir.key == member.key or heir.key not in names
        )
    ]


def refuse_removals(before: Profile, after: Profile) -> None:
    kept = {*after.allergens, *after.health}
    if lost := lost_by_members(before, after):
        raise ConflictError(
            "removal_needs_confirmation",
            f"This would stop guarding some meals against {listed(lost)}. "
            "If you mean that, send it again with confirmRemovals: true.",
        )
    if removed := [spoken(e) for e in (*before.allergens, *before.health) if e not in kept]:
        raise ConflictError(
            "removal_needs_confirmation",
            f"This would remove {listed(removed)} from your allergens and health. "
            "If you mean that, send it again with confirmRemovals: true.",
        )
