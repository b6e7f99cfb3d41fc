"""The base of everything that is stored or sent."""

from typing import Any, Self

from pydantic import BaseModel, ConfigDict
from pydantic.alias_generators import to_camel


class Model(BaseModel):
    """Immutable; camelCase on the wire, with snake_case accepted; unknown fields refused."""

    model_config = ConfigDict(
        alias_generator=to_camel,
        validate_by_name=True,
        serialize_by_alias=True,
        extra="forbid",
        frozen=True,
        allow_inf_nan=False,
        # A function pays at start-up only for the models that it uses.
        defer_build=True,
    )

    def but(self, **changes: Any) -> Self:
        """A copy with some fields changed. The changes are not validated."""
        return self.model_copy(update=changes)
