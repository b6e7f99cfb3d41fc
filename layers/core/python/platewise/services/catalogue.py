"""The foods and recipes that a user can be offered."""

from platewise.data import packaged_catalogue
from platewise.domain.food.catalogue import Catalogue
from platewise.domain.people.profile import Profile
from platewise.services.context import Context


def catalogue_of(ctx: Context, user_id: str, profile: Profile | None = None) -> Catalogue:
    """With a profile, at the user's own prices."""
    catalogue = packaged_catalogue()
    return catalogue.priced(profile.prices) if profile and profile.prices else catalogue
