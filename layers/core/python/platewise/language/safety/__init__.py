"""The red-flag screen."""

from platewise.language.safety.screening import Screening, flags_eating_disorder, screen, screened

__all__ = ["Screening", "flags_eating_disorder", "screen", "screened"]
