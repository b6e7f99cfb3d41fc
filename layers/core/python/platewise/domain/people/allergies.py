"""Allergies as they are stored: understood in full, and never dropped by accident."""

import re
from collections.abc import Iterable

from platewise.domain.errors import ConflictError, InvalidError
from platewise.domain.food.terms import FoodTerms
from platewise.domain.people.profile import Profile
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


def refuse_removals(before: Profile, after: Profile) -> None:
    kept = {*after.allergens, *after.health}
    if removed := [spoken(e) for e in (*before.allergens, *before.health) if e not in kept]:
        raise ConflictError(
            "removal_needs_confirmation",
            f"This would remove {listed(removed)} from your allergens and health. "
            "If you mean that, send it again with confirmRemovals: true.",
        )
