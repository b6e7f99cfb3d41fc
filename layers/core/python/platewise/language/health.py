"""The released path of `read_health`."""

from platewise.language.person.health import HealthFacts, read_health

__all__ = ["HealthFacts", "read_health"]
