"""The arguments of `update_profile`: the profile's own fields, and edits of its lists."""

from typing import TYPE_CHECKING, Annotated, Any

from pydantic import Field, create_model

from platewise.domain.model import Model
from platewise.domain.people.profile import Profile, SlotName
from platewise.domain.tracking.entries import Date, Name
from platewise.services.chat.command import Write

LISTS = (
    "allergens", "health", "medicines", "avoid_ingredients", "favourites", "equipment", "injuries",
    "supplements", "meal_slots", "workout_days", "water_reminders", "cuisines", "kitchen",
    "disliked_recipes", "routine", "day_targets",
)  # fmt: skip


def _as_in_a_profile(name: str) -> Any:
    field = Profile.model_fields[name]
    return Annotated[field.annotation, None, *field.metadata]


if TYPE_CHECKING:

    class ProfileFields(Write): ...

    class ProfileLists(Model): ...

else:
    # Which fields were given is told by `model_fields_set`, since a null is a value here.
    ProfileFields = create_model(
        "ProfileFields",
        __base__=Write,
        **{name: (_as_in_a_profile(name) | None, None) for name in Profile.model_fields},
    )
    ProfileLists = create_model(
        "ProfileLists", __base__=Model, **{name: (_as_in_a_profile(name), ()) for name in LISTS}
    )


class FavouriteChoice(Model):
    """A dish by its name or by its meal; with neither, the one last spoken of."""

    wanted: bool = Field(default=True, description="False takes it off the favourites")
    never: bool = Field(default=False, description="Never plan it again")
    dish: Name | None = None
    date: Date | None = None
    slot: SlotName | None = None
