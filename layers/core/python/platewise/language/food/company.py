"""Whether a meal is eaten elsewhere, and how many are at it."""

import re

from platewise.language.values.times import NO_AGE

EATEN_ELSEWHERE = re.compile(
    r"\b(?:take ?(?:aways?|outs?|way)|(?<!work )(?<!leave )(?<!take )(?<!cut )(?<!it )out(?! of)|"
    r"restaurants?|chippy|chipper|chip shop|canteen|cafeteria|dining hall|mess|provide[ds]?|"
    r"cater\w*|"
    r"order\w*|deliver\w*|pub|away|date night|feeds? (?:me|us)|free (?:lunch|food|dinner)|"
    r"(?:at|to|round) (?:my|our|the|a|his|her) \w+|at (?:work|school|church|uni|\w+s)|party|"
    r"(?:to|round) (?:[a-z]+s ){1,2}for (?:an? |\w+day )?(?:roast|lunch|dinner|tea|breakfast)|"
    r"wedding|travel\w*|trip|holiday|vacation|buy (?:my )?lunch|swiggy|zomato|doordash|bbq|"
    r"(?:lunch|dinner|brunch|drinks) with (?:my |the |some )?\w+ (?:\w+ ){0,3}at)\b"
)
AT_HOME = re.compile(
    r"\b(?:(?:not|arent|no longer|wont be) (?:eating|going|be) (?:out|away)|"
    r"(?<!not )(?<!nt be )(?<!nt )(?:eating|staying) (?:in|(?:at )?home)\b|home after all|"
    r"cancel+ed(?: ,| so)* (?:ill|well|im|were) (?:be )?(?:at )?home|"
    r"(?:takeaway|trip|meal out) (?:\w+ ){0,2}(?:is|was|got) (?:off|cancel+ed))"
)
_HEADS = {
    r"parents|in ?laws|grandparents|couple|neighbou?rs": 2,
    r"(?:sister|brother|mum|mom|mother|dad|father|friend|mate|flatmate|roommate|partner|wife|"
    r"husband|gf|bf|girlfriend|boyfriend|son|daughter|boss|colleague|aunt|uncle|cousin|"
    r"niece|nephew)": 1,
}
_NOT_PEOPLE = r"(?! ?(?:[ap]m|:|oclock|th\b|st\b|nd\b|rd\b|min|cal|kcal|years?\b|yo\b))"
_COUNT = rf"{NO_AGE}(?<!at )(?<![\d:/.-])\b(\d\d?)\b{_NOT_PEOPLE}"
_IN_ALL = re.compile(
    rf"{_COUNT} (?:of us|in (?:all|total)|total|altogether|at (?:the )?table|all together)|"
    rf"\b(?:for|feed|serves?|be|to|total(?: of)?|go round|thats|were|we are) {_COUNT}"
    r"(?! (?:more|extra|other|additional|besides|guest|friend|visitor|mate|colleague|cousin|"
    r"relative))"
)
_MORE = re.compile(
    rf"{_COUNT} (?:more|extra|other|additional|besides)|\b(?:plus|extra|add|another) {_COUNT}"
)
# "Tom's parents are coming, and his mum is vegetarian".
_ONE_OF_THEM = re.compile(
    r"(?<=.{12})\b\w+ (?:is (?!coming|joining|staying|bringing)|has an?|cant|doesnt|wont|hates)"
)
_CALLED_OFF = re.compile(r"cancel+ed|cancel|(?:not|arent|isnt|no longer) coming|cant (?:come|make)|"
                         r"no (?:more )?guests|called off|pulled out|bailed")  # fmt: skip


def read_guests(said: str, household: int) -> int | None:
    """Beyond the speaker and the `household` who usually eat that meal."""
    if _CALLED_OFF.search(said):
        return 0
    said = re.sub(r"\b(?:not|instead of) \d\d?\b", "", said)
    if more := _MORE.search(said):
        return int(more[1] or more[2])
    if totals := list(_IN_ALL.finditer(said)):
        extra = int(totals[-1][1] or totals[-1][2]) - 1 - household
        return extra if extra >= 0 else None
    uncounted = re.sub(rf"{_COUNT} (?:of )?(?:my |our |his |her )?\w+", "", said)
    uncounted = _ONE_OF_THEM.sub("", uncounted)
    named = sum(n * len(re.findall(rf"\b(?:{who})\b", uncounted)) for who, n in _HEADS.items())
    counted = [int(count) for count in re.findall(_COUNT, said)]
    # In "my son is bringing 2 friends" he is no guest.
    return sum(counted) + named * (not counted or "bring" not in said) or None
