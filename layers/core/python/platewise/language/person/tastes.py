"""The cuisines that a person likes, and what their kitchen has."""

import re

from platewise.domain.food.cuisines import SYNONYMS, cuisine_id
from platewise.domain.food.recipes import APPLIANCES, Appliance
from platewise.domain.people.profile import USUAL_KITCHEN
from platewise.domain.text import spoken
from platewise.language.person.statement import Fields, Statement, list_edit
from platewise.language.text.phrases import Speller

_APPLIANCES: dict[Appliance, str] = {
    "hob": r"hobs?|stove ?(?:top)?s?|cook ?top|burners?|(?:1|2|gas|single) rings?|hot ?plate|"
    r"induction|gas(?: cooker)?",
    "oven": r"(?<!box )(?<!toaster )(?<!microwave )(?<!dutch )ovens?",
    "microwave": r"micro ?wav\w*",
    "blender": r"blenders?|food processor|nutribullet|mixie",
    "freezer": r"freezers?",
    "air_fryer": r"air ?fr[yi]ers?",
    "slow_cooker": r"slow ?cookers?|crock ?pots?",
}
_PARTS = re.compile(r" (?:[,.]|but|so|(?=(?:just|only|and (?:no|not|i|we|my|our)) )) ?")
_LACKS = re.compile(
    r"\b(?:no|nae|not|never|without|dont|doesnt|havent|hasnt|cant|lack|taken|rid of|sold|"
    r"frightened|scared)\b"
)
_FAILED = re.compile(
    r"\b(?:broke\w*|died|dead|bust\w*|packed (?:in|up)|gone|(?:doesnt|dont|not|isnt) work\w*)\b"
)
_ALONE = re.compile(
    r"\b(?:only|just(?! (?:got|bought))|nothing (?:but|more|else)|all (?:i|we)(?:ve)? \w+)\b"
)
_LESS = re.compile(
    r"\b(?:less|fewer|no more|stop|(?:sick|tired) of|hate|enough|too much|"
    r"(?:dont|doesnt|wont|not) (?:\w+ )?(?:like|want|eat|know|keen|into|fan))\b"
)
_CHILDREN = re.compile(r"\b(?:kids?|child\w*|toddler|family) fr[ie]{2}ndly\b")
_TASTES = {
    "adventurous": r"adventurous|exotic|surprise me|"
    r"(?:new|different|unusual) (?:things|dishes|food)",
    "familiar": r"familiar|ordinary|normal food|plain|nothing (?:too )?fancy|anything foreign",
}


def read_kitchen(statement: Statement) -> Fields:
    has: set[Appliance] = set()
    lacks: set[Appliance] = set()
    said = statement.said.replace("nothing but", "only")
    for part in _PARTS.split(said):
        for name, words in _APPLIANCES.items():
            if found := re.search(rf"\b(?:{words})\b", part):
                gone = _LACKS.search(part[: found.start()]) or _FAILED.search(part[found.end() :])
                (lacks if gone else has).add(name)
    if not (has or lacks):
        return {}
    statement.guess_if(bool(re.search(r"\b(?:work|office|hotel|uni|school|shift)\b", said)))
    before = set(statement.known.get("kitchen", USUAL_KITCHEN))
    # "Only a microwave" is about what there is to cook with.
    kept = before & {"freezer"} if has and _ALONE.search(said) else before
    return {"kitchen": [name for name in APPLIANCES if name in (kept | has) - lacks]}


def read_cuisines(statement: Statement) -> Fields:
    names = {spoken(one) for one in statement.catalogue.cuisines} | SYNONYMS.keys()
    named = re.compile(rf"\b(?:{'|'.join(map(re.escape, sorted(names, key=len, reverse=True)))})\b")
    said = Speller(sorted({word for name in names for word in name.split()})).mend(statement.said)
    more: list[str] = []
    less: list[str] = []
    for part in re.split(r" (?:[,.]|but\b|so\b|(?=(?:(?<!no )more|less|fewer) )) ?", said):
        for found in named.finditer(part):
            (less if _LESS.search(part[: found.start()]) else more).append(cuisine_id(found[0]))
    fields = list_edit("cuisines", more, less)
    if more and re.search(r"\b(?:only|nothing but|exclusively)\b", said):
        fields = {"cuisines": more, "cuisines_only": True}
    if found_children := _CHILDREN.search(said):
        fields["kid_friendly"] = not _LESS.search(said[: found_children.start()])
    for taste, words in _TASTES.items():
        if (hint := re.search(rf"\b(?:{words})\b", said)) and not fields:
            tired = taste == "familiar" and re.search(
                r"bored|(?:sick|tired) of|less", said[: hint.start()]
            )
            fields["taste"] = "mixed" if tired else taste
    return fields
