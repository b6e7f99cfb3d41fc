"""The red-flag screen."""

from platewise.language.safety.screening import flags_eating_disorder, screen

__all__ = ["flags_eating_disorder", "screen"]
