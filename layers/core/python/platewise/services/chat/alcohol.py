"""The caution on alcohol, for those whose medicines or health call for one."""

import re

from platewise.domain.people.health import WARY_OF_ALCOHOL, phrase
from platewise.domain.people.profile import Profile
from platewise.domain.text import listed

_DRINKS = re.compile(
    r"(?i)\b(?:alcohol\w*|booze|(?<!ginger )(?<!root )(?:beer|ale)s?|wines?|lagers?|ciders?|stout|"
    r"guinness|vodka|gin|rum|whiske?y|bourbon|scotch|brandy|tequila|prosecco|champagne|cocktails?|"
    r"margaritas?|martini|sherry|port|sake|spirits|liqueur|liquor|pints?(?! of (?:milk|water)))\b"
    r"(?! (?:vinegar|free))"
)
_FOR_DIABETES = re.compile(r"(?i)metformin|glucophage|glip(?:tin|izide)|glitazone")


def alcohol_caution(words: str, profile: Profile) -> str | None:
    reasons = [phrase(one) for one in profile.health if one in WARY_OF_ALCOHOL]
    reasons += [name for name in profile.medicines if _FOR_DIABETES.search(name)]
    if not (reasons and _DRINKS.search(words)):
        return None
    if "pregnant" in profile.health:
        return "In pregnancy no amount of alcohol is known to be safe, so leave it out."
    thinner = {"warfarin", "anticoagulant"} & {*profile.health}
    risk = "make you bleed more easily" if thinner else "lower your blood sugar, even hours later"
    return (
        f"Take care with alcohol, because of {listed(reasons)}: it can {risk}. "
        "Ask your doctor or pharmacist how much is all right, and never drink on an empty stomach."
    )
