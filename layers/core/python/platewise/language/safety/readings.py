"""The readings of glucose and blood pressure that call for a referral."""

import re

from platewise.domain.runs import Referral
from platewise.domain.tracking.measurements import Measure, figures_of
from platewise.language.safety import texts
from platewise.language.text.negations import affirmed

# The first figure that is not low, and the first that is high.
_GLUCOSE = {"mmol/L": (3.9, 16.7), "mg/dL": (70, 300)}
_PRESSURE = (180, 120)
_SYMPTOMS = r"headache|chest|breath\w*|blurr\w+|vision|confus\w+|numb\w*|weak\w*|slurr\w+|dizz\w+"


def reading_referral(
    measure: Measure, value: float | str, unit: str, words: str
) -> Referral | None:
    """`words` are what was said with it."""
    figures = figures_of(value)
    if measure == "glucose":
        low, high = _GLUCOSE[unit]
        if figures[0] < low:
            return Referral(tier="emergency", text=texts.LOW_GLUCOSE)
        return Referral(tier="same_day", text=texts.HIGH_GLUCOSE) if figures[0] >= high else None
    if measure == "blood_pressure" and any(a >= b for a, b in zip(figures, _PRESSURE, strict=True)):
        if affirmed(_SYMPTOMS, re.sub(r"[’']", "", words.lower())):
            return Referral(tier="emergency", text=texts.PRESSURE_WITH_SYMPTOMS)
        return Referral(tier="same_day", text=texts.HIGH_PRESSURE)
    return None
