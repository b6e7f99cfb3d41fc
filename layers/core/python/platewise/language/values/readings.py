"""A measurement of the body, as it is said."""

import re
from dataclasses import dataclass

from platewise.domain.tracking.measurements import Measure
from platewise.language.text.digits import with_digits
from platewise.language.text.normaliser import N

_NAMES: dict[Measure, str] = {
    "blood_pressure": r"pres+ure|\bb\.?p\b|systolic|mmhg|\bcuff",
    "glucose": r"gl[uo]+cose|sugar|\bbgl?\b|\bbs\b|\bf?bs\b|mmol|mg/?dl|libre|dexcom|"
    r"finger ?prick|\b(?:my |gluco)meter",
    "body_fat": r"body ?fat|\bbf\b|\bfat\b|dexa|calipers",
    "waist": r"wai?ste?\b|middle|belly|tummy",
}
_OTHER_TESTS = re.compile(r"a1c|cholesterol|ketone")
_UNITS = {r"cm|centi": "cm", r'in\b|inch|"': "in", "mmol": "mmol/L", "mg": "mg/dL"}
# Times, lengths of time and former readings.
_NO_READING = re.compile(
    rf"\b(?:from|was at|instead of) {N}(?= (?:down |up )?to\b| last|$|[,.])|\b\d\d?(?::\d\d)? "
    r"?[ap]\.?m\b|"
    rf"\b\d\d?:\d\d\b|\b{N} ?(?:hours?|hrs?|h\b|min\w*|weeks?|days?|months?)|\btype \d|\b\d+(?:st|"
    r"nd|rd|th)\b|"
    rf"\b(?:pulse|heart rate|hr) (?:was |of )?{N}"
)


@dataclass(frozen=True)
class Measurement:
    measure: Measure | None = None
    value: float | str | None = None
    unit: str | None = None
    others: tuple[str, ...] = ()  # figures that were not used


def pressures_in(text: str) -> list[str]:
    """Several count only where no former reading is held up beside them."""
    found = re.findall(r"\b(\d{2,3}) ?(?:/|over) ?(\d{2,3})\b", with_digits(text))
    compares = re.search(r"(?i)\b(?:from|than|last|yesterday|usual\w*|not|ago)\b", text)
    return ["/".join(pair) for pair in found[: 1 if compares else None]]


def read_measurement(text: str, asked: Measure | None = None) -> Measurement:
    said = _NO_READING.sub("", with_digits(text))
    pair = re.search(r"\b(\d{2,3}) ?(?:/|over|on|by|-| ) ?(\d{2,3})\b", said)
    named = (measure for measure, words in _NAMES.items() if re.search(words, said))
    measure = asked or next(named, "blood_pressure" if pair else None)
    if measure is None or _OTHER_TESTS.search(said):
        return Measurement()
    if measure == "blood_pressure":
        others = re.findall(N, said.replace(pair[0], "")) if pair else []
        return Measurement(measure, pair and f"{pair[1]}/{pair[2]}", None, tuple(others))
    start = found.start() if (found := re.search(_NAMES[measure], said)) else 0
    figures = sorted(
        re.finditer(N, said), key=lambda one: (one.start() < start, abs(one.start() - start))
    )
    if not figures:
        return Measurement(measure)
    after = said[figures[0].end() :].lstrip()
    unit = next((name for words, name in _UNITS.items() if re.match(words, after)), None)
    unit = unit if measure == ("waist" if unit in ("cm", "in") else "glucose") else None
    return Measurement(measure, float(figures[0][0]), unit, tuple(one[0] for one in figures[1:]))
