"""Tell an ingredient from a step by its wording. In doubt it is an ingredient, which shows."""

import re

_FIGURE = r"[\d¼½¾⅓⅔⅛⅜⅝⅞]"
_QUANTITY = rf"{_FIGURE}(?:{_FIGURE}|[ ./,⁄–-]){{0,12}}"
_UNIT = (
    r"(?:k?g|grams?|ml|dl|l|oz|ounces?|lbs?|pounds?|cups?|tsps?|tbsps?|t(?:ea|able)spoons?|cans?"
    r"|tins?|cloves?|pinch|dash|handful|bunch|knob|splash|(?<!\d\d )(?<!\d\d)c|gms?|tbs|packets?|"
    r"packs?|jars?|bags?|"
    r"slices?|sticks?|sprigs?|large|small)\b"
)
_NOT_FOOD = (
    r"(?:min|hour|hr|sec|day|degree|°|[cf]\b|inch|cm\b|k?cal|serving|star|vote|rating|review"
    r"|comment|from\b|more\b|times\b|ingredient|layer|step|x ?\dx)"
)
_VERBS = (
    "add|arrange|bake|beat|boil|bring|chill|chop|combine|cover|dice|divide|drain|fold|grease|heat"
    "|knead|leave|let|marinate|meanwhile|melt|peel|place|pour|preheat|put|reduce|refrigerate|remove"
    "|return|rinse|saut[eé]|serve|set|simmer|soak|then|toss|transfer|wash|whisk|whizz?|enjoy"
)
# These also begin ingredients: "brown sugar", "cream cheese", "mix of herbs".
_ALSO_NOUNS = (
    "blend|brown|brush|cook|cream|cut|drizzle|fry|garnish|grate|grill|mash|mix|roast|roll|scatter"
    "|season|slice|spoon|spread|sprinkle|steam|stir|toast|top|warm"
)
_OBJECT = r"the|in|into|with|until|it|them|all|everything|together|well|over|for \d|an?|and|up"

_STEP = re.compile(
    rf"(?:{_VERBS})(?:[ ,.!]|$)|(?:{_ALSO_NOUNS}) (?:{_OBJECT})\b|in an? |once |when ",
    re.IGNORECASE,
)
_ABOUT = r"(?:~ ?|(?i:about|approx\.?|around|roughly) )?"
_WEIGHED = re.compile(
    rf"{_ABOUT}(?:{_QUANTITY}|(?:an?|one|two|half(?: an?)?) ){_UNIT}", re.IGNORECASE
)
_IN_WORDS = re.compile(
    r"(?i)(?:an?|one|two|three|four|six|half|some|couple|few|handful|tin|jar|pinch) (?:\S+ ?){1,5}"
)
_AMOUNT_LAST = re.compile(
    rf"(?i)[^\d.]{{2,50}}?(?: ?[-–:=] ?| x ?| ){_QUANTITY}(?!{_NOT_FOOD})(?:[a-z]+\.? ?){{0,3}}"
)
_COUNTED = re.compile(
    rf"{_ABOUT}(?!\d+[.)] ){_QUANTITY}(?<=[ \d¼½¾⅓⅔⅛])(?!(?i:{_NOT_FOOD}))[a-zA-Z(]"
)
_ONLY_AMOUNT = re.compile(rf"{_QUANTITY}(?:{_UNIT}\.?)?", re.IGNORECASE)
_NUMBERED = re.compile(
    r"step ?\d+ ?[.:)-]? ?|\d{1,2}[.)](?: |$)|\d{1,2} (?=[A-Z][a-z]+ )", re.IGNORECASE
)
_LIST_NUMBER = re.compile(r"^\d{1,2}[.)] ")
_PART = re.compile(
    r"(?:for (?:the |serving|garnish)|to (?:serve|garnish|finish)\b)[^.]{0,40}", re.I
)
_OPENER = re.compile(r"(?:an?|my|our|this|these|the|i|we|it|so|from|by)\b", re.IGNORECASE)
_COOKING = re.compile(
    rf"(?i)\d ?(?:min|hour|hr|sec|°)|\ban hour|\b(?:till|until)\b|[,.] (?:then )?(?:{_VERBS}|stir|"
    r"fry|toast|mix) "
)
_CHATTY = re.compile(
    r"(?i)\b(?:here(?:['’]?s| is| you go)|this (?:is|one)|every(?:one|body)|recipe)\b"
)
_LONG = 10


def is_weighed(text: str) -> bool:
    """Like "200 g rice" or "a pinch of salt"."""
    return bool(_WEIGHED.match(text))


def has_amount(text: str) -> bool:
    """Also like "2 eggs", but not "20 minutes more" or "2 Heat the oil"."""
    return is_weighed(text) or (bool(_COUNTED.match(text)) and not is_step(text))


def is_an_item(text: str) -> bool:
    """Also like "an onion" and "Shallots - 150 g"."""
    worded = _IN_WORDS.fullmatch(text) or _AMOUNT_LAST.fullmatch(text)
    return has_amount(text) or (bool(worded) and not is_step(text))


def is_bare(text: str) -> bool:
    """Like "chicken thighs": no sentence, label or step."""
    return not (text.endswith((".", "!", "?", ",")) or ":" in text or is_step(text))


def tells_of_cooking(text: str) -> bool:
    """However it begins."""
    return len(text.split()) > 5 and bool(_COOKING.search(text)) and not is_weighed(text)


def opens_on_a_verb(text: str) -> bool:
    return bool(_STEP.match(unnumbered(text)))


def is_only_amount(text: str) -> bool:
    return bool(_ONLY_AMOUNT.fullmatch(text))


def is_part(text: str) -> bool:
    """Like "For the sauce"."""
    return bool(_PART.fullmatch(text))


def unnumbered(text: str) -> str:
    return _LIST_NUMBER.sub("", text)


def is_step(text: str) -> bool:
    number = _NUMBERED.match(text)
    rest = text[number.end() :] if number else text
    if text.lower().startswith("step") and number:
        return True
    if is_weighed(unnumbered(text)) or _COUNTED.match(unnumbered(text)):
        return bool(_STEP.match(rest)) and rest[:1].isupper()
    words = len(rest.split())
    sentence = rest.endswith((".", "!")) and (
        words > _LONG or " the " in rest or bool(re.match(f"(?i:{_ALSO_NOUNS})[.!]", rest))
    )
    return bool(_STEP.match(rest)) or sentence


def is_blurb(text: str) -> bool:
    """What comes between a title and its list."""
    if has_amount(text):
        return False
    ended = text.endswith((".", "!", "?"))
    chatty = len(text.split()) > 5 and _CHATTY.search(text) and not is_an_item(text)
    return (
        bool(chatty)
        or len(text.split()) > _LONG
        or (ended and bool(_OPENER.match(text) or text.count(" ") > 4))
    )
