"""The things that a message puts on a shopping list, or takes off it, in the person's own words."""

import re
from dataclasses import dataclass

_SHOPPING = r"shopp?i?n?g?|gro[cs]\w+|weekly"
_WHOSE = r"the|teh|my|our|this|next|weeks?|\w+'s"
_LIST = rf"(?:(?:{_WHOSE}) )*(?:(?:{_SHOPPING}) )*(?:l[is]{{2}}t|{_SHOPPING})"
_DESTINATION = re.compile(
    rf"(?i)\b(?:(?:on ?to|to|on|in|into|off|of|from|for) )+{_LIST}\b|\b(?:(?:shopping|grocery) "
    r")?list ?:"
)
_VERB = re.compile(
    r"(?i)\b(?:add|ad|put|stick|pop|bung|throw|chuck|write|jot|note|include|need|buy|get|grab|"
    r"pick up|out of|low on|take|remove|delete|drop|scratch|scrap|strike|scrub|cancel|tack|popping|"
    r"adding|putting|forget|cross|tick|check|got|bought)\b(?: "
    r"(?:down|in|on|off|to buy|more))* "
)
# These stand for a thing that was named earlier: "we're out of foil, add a roll".
_POINTS = re.compile(
    r"(?i)(?:\b(?:it|that|them|those|some|one|this|an?|another|bag|bottle|pack|jar|box|roll|tub)\b|"
    r"[\W\d])*"
)
_AROUND = re.compile(
    r"(?i)\b(?:please|pls|plz|kindly|also|too|as well|for me|thanks|thx|cheers|ta|again|down|off|"
    r"any ?more|after all|now|(?:on|in|off of)(?: there|$)|"
    r"(?:for )?(?:this|next) week|(?:can|could|would|will) (?:you|u)|^(?:some|the|my|more))\b"
)
_AMOUNT = re.compile(
    r"(?i)((?:\d[\d.,/]*|two|three|four|five|six|half an?|an? dozen|a couple of|a few|an?) ?"
    r"(?:(?:x|k?g|grams?|ml|l|lbs?|oz|kilos?|lit(?:re|er)s?|pints?|gallons?|dozen|(?:pack(?:et)?|"
    r"bag|"
    r"bottle|"
    r"can|tin|jar|tub|roll|carton|bar|pound)s?|box(?:es)?|bunch(?:es)?|loaf|loaves)\b)?)(?: of)? "
    r"(.+)"
)
_BETWEEN = re.compile(r"(?i) *(?:,(?!\d)|\+|&|;|\band\b|\bplus\b|\bn\b) *")
_LONGEST = 5  # words


@dataclass(frozen=True)
class ListLines:
    lines: tuple[tuple[str, str | None], ...]  # each name, and its amount
    plain: bool  # else words that are no item may be among them


def read_lines(text: str) -> ListLines:
    text = " ".join(text.replace("’", "'").split())
    place = _DESTINATION.search(text)
    before, after = (text[: place.start()], text[place.end() :]) if place else (text, "")
    # What follows the last verb, unless that is only "it": "we're out of foil, add it".
    verbs = [*_VERB.finditer(f"{before} ")]
    ends = [verb.start() for verb in verbs[1:]] + [len(before)]
    options = [before[verb.end() : end] for verb, end in zip(verbs, ends, strict=False)][::-1]
    options += [_VERB.split(f"{after} ")[-1], *[before] * (not verbs)]
    cleaned = (
        _AROUND.sub("", re.split(r"[.!?](?!\d)| so | because ", one)[0].strip()) for one in options
    )
    found = next((one for one in cleaned if not _POINTS.fullmatch(one)), "")
    names = [_AROUND.sub("", name.strip(" :-")).strip(" :-") for name in _BETWEEN.split(found)]
    lines = [_with_its_amount(name[:120]) for name in names if not _POINTS.fullmatch(name)][:20]
    chatty = any(re.search(r"(?i)\b(?:i|we|it|is|are|list)\b", name) for name, _ in lines)
    bare = not verbs and len(text.split()) > _LONGEST + 2  # so nothing says where the items begin
    return ListLines(
        tuple(lines), not (chatty or bare) and all(len(n.split()) <= _LONGEST for n, _ in lines)
    )


def _with_its_amount(words: str) -> tuple[str, str | None]:
    if found := _AMOUNT.fullmatch(words):
        amount = found[1].strip()
        return found[2], None if amount.lower() in ("a", "an") else amount[:60]
    return words, None
