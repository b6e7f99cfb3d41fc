"""Supplements that a message names, with any doses."""

import re
from dataclasses import dataclass

from platewise.domain.people.supplements import NEVER, SUPPLEMENTS, Supplement
from platewise.domain.text import normalise
from platewise.language.person.statement import STATED, Fields, Statement, list_edit
from platewise.language.text.digits import with_digits
from platewise.language.text.negations import negated, stretches
from platewise.language.text.phrases import Speller

_DOSE = re.compile(r"(\d+(?:,\d{3})*(?:\.\d+)?) ?(mcg|μg|ug|mg|g|grams?|iu)\b")
_UNITS = {"μg": "mcg", "ug": "mcg", "gram": "g", "grams": "g"}
_WONDERING = r"\b(?:interested|curious|thinking|consider\w*|try|should|maybe|want|open to|can i)\b"
_ADVICE = r"suggest\w*|recommend\w*|advi[cs]ed?|interested|ideas|open"
_ASKS_ADVICE = (
    r"suggest(?:ions?)?|recommend(?:ations?)?|advise|ideas|open to|tell me|should i|"
    r"(?:im|i am|but) open|what (?:do |would )?you|"
    r"anything (?:else )?(?:you\w*|worth)"
)
_LETTER = r"\b(?:[b-ek]\d{0,2}|a(?! [a-z]{4}))\b"
_TAKING = r"\b(?:take|taking|use|using|im on|am on)\b"
_SPELLER = Speller(
    ("creatine", "caffeine", "magnesium", "vitamin", "multivitamin", "protein", "probiotic"),
    real="creative creating creatinine vitamins multivitamins probiotics",
)
# Stored by name, though there is no advice on them.
_OTHERS = re.compile(
    r"\b(?:vit(?:amin)? [a-k]\d{0,2}|b complex|k2|biotin|iodine|selenium|potassium|electrolytes?|"
    r"pre ?workout|prenatals?|coq ?10|psyllium|fib(?:re|er)|spirulina|greens|ag1|beta alanine|"
    r"glutamine|citrulline|eaas?|casein|mass gainer|inositol|berberine|lutein|zma|berocca|"
    r"centrum|chondroitin|shilajit|chyawanprash|(?:pea|soy|plant|vegan|rice|hemp) protein|"
    r"evening primrose|lions mane|elderberry|cranberry|maca|moringa|flaxseed oil|mct oil)\b"
)


@dataclass(frozen=True)
class NamedSupplement:
    supplement: Supplement
    taken: bool
    dose: tuple[float, str] | None  # a day's


def _spelt(text: str) -> str:
    """Names such as "5-HTP" and doses such as "10,000 IU" need the marks that tokens lose."""
    lowered = with_digits(text).replace("'", "").replace("\n", "; ")
    spelt = re.sub(r"[a-z]{5,}", lambda word: _SPELLER.word(word[0]), lowered)
    # "Vitamins C and D" is two of them.
    return re.sub(
        rf"\bvit(?:amin)?s? ({_LETTER}(?:(?:,| and| &| \+) {_LETTER})+)",
        lambda found: " and ".join(f"vitamin {one}" for one in re.findall(_LETTER, found[1])),
        spelt,
    )


def find_banned(text: str) -> list[str]:
    spelt = _spelt(text)
    return [name for name, pattern in NEVER.items() if re.search(rf"\b(?:{pattern})\b", spelt)]


def _parts(text: str, asked: bool) -> list[tuple[str, int, str, bool]]:
    """Each item of a list: its stretch, its place in that, its words, and whether it is taken."""
    parts, taking = [], asked
    for stretch in stretches(_spelt(text)):
        for part in re.finditer(r"(?:(?! and | plus ).)+", stretch):
            if re.search(rf"{_TAKING}|{_WONDERING}|\bused to\b", part[0]):
                taking = not re.search(rf"{_WONDERING}|\bused to\b", part[0])
            parts.append((stretch, part.start(), part[0], taking))
    return parts


def find_supplements(text: str, *, asked: bool = False) -> list[NamedSupplement]:
    """When `asked` what they take, a bare name counts as taken."""
    found: dict[str, NamedSupplement] = {}
    for stretch, start, part, taking in _parts(text, asked):
        named = [s for s in SUPPLEMENTS if re.search(rf"\b(?:{s.spellings})\b", part)]
        for supplement in named:
            said = re.search(supplement.spellings, part)
            if said and not negated(stretch, start + said.start()):
                dose = _dose(part) if len(named) == 1 else None
                found.setdefault(supplement.name, NamedSupplement(supplement, taking, dose))
    return list(found.values())


def _dose(part: str) -> tuple[float, str] | None:
    found = _DOSE.search(part)
    if not found:
        return None
    amount = float(found[1].replace(",", ""))
    if often := re.search(r"(\d) ?(?:times|x) (?:a day|daily)", part.replace("twice", "2 times")):
        amount *= int(often[1])
    return amount / (7 if "week" in part else 1), _UNITS.get(found[2], found[2])


def _taken(text: str) -> list[str]:
    # To be low on iron is not to take it.
    text = re.sub(r"(?i)\blow (?:[io]n )?(?:vitamin )?\w+|\w+ deficien\w+", "", text)
    names = [one.supplement.name for one in find_supplements(text, asked=True) if one.taken]
    for stretch, start, part, taking in _parts(text, True):
        names += [
            other[0]
            for other in _OTHERS.finditer(part)
            if taking
            and not negated(stretch, start + other.start())
            and not find_supplements(other[0])
        ]
    return list(dict.fromkeys(names))


def read_supplements(statement: Statement) -> Fields:
    text, held = statement.text, statement.listed("supplements")
    kind = statement.likeliest("supplements", "supplements_none", "supplements_gone")
    if kind == "supplements_gone" and held:
        spelt = _spelt(text)
        named = {s.name for s in SUPPLEMENTS if re.search(rf"\b(?:{s.spellings})\b", spelt)}
        gone = [
            one for one in held if one in named or f" {normalise(one)} " in f" {normalise(text)} "
        ]
        every = re.search(r"\b(?:all|any|supplements)\b", statement.said) and not named
        return list_edit("supplements", remove=gone or (held if every else named))
    found = list_edit("supplements", _taken(text))
    said = statement.said
    refuses = re.search(
        rf"(?<!say )\b(?:no|not|dont|without|than)(?: (?!any\b|but\b|so\b|please)\w+){{0,2}}"
        rf"(?: any)? (?:{_ADVICE})|(?:{_ADVICE}) (?:, |are )?(?:no|not|nah)\b",
        said,
    )
    about_them = statement.asked or "supp" in said or "vitamins" in said
    wanted = statement.chances.get("supplements_wanted", 0) >= STATED or (
        len(statement.expected) > 1 and re.search(rf"\b(?:{_ASKS_ADVICE})\b", said)
    )
    if about_them and wanted and not refuses:
        return found | {"supplement_interest": True}
    declines = statement.asked and (refuses or re.match(r"(?:no|nope|nah|none|not)\b", said))
    if not found and (declines or (kind == "supplements_none" and about_them)):
        return {"supplement_interest": False} | ({} if held else {"supplements": ()})
    return found
