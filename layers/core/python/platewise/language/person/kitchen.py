"""A person's own targets, and their budget, cooking style and household."""

import re
from typing import Any

from platewise.domain.people.profile import CookingStyle
from platewise.language.text.short_replies import clauses, negated, tidy
from platewise.language.values.times import read_minutes

Fields = dict[str, Any]

_AMOUNT = r"(\d{1,3}(?:[,.]\d{3})+|\d+(?:[.,]\d\d?)?)"
_CURRENCIES = {"$": r"\$|dollars?|usd|bucks", "£": r"£|quid|gbp", "€": r"€|euros?|eur"}
_WEEKS = {"month": 52 / 12, "fortnight": 2, "day": 1 / 7}
_STYLES: dict[CookingStyle, str] = {
    "varied": r"(?:no|hate|without|(?:dont|do not) (?:like|want|do|eat)) leftovers|varied|variety|"
    r"(?:cook|something) (?:fresh|different|new)|cook (?:every|each) (?:day|night|meal)",
    "batch": r"batch|meal[ -]?prep\w*|(?:cook|cooking) (?:in bulk|as little as|once a week)",
    "leftovers": r"leftovers?|cook once",
}
_ADULTS = (
    r"\b(?:wife|husband|partner|girlfriend|boyfriend|spouse|(?:room|flat|house)mate|mum|mom|dad)\b"
)
_CHILDREN = (
    r"\b(?:(\d+) (?:\w+ )?)?(kids|children|sons|daughters|teens|kid|child|son|daughter|toddler)\b"
)


def _amount(text: str) -> float:
    grouped = re.fullmatch(r"\d{1,3}(?:[,.]\d{3})+", text)
    return float(re.sub(r"\D", "", text) if grouped else text.replace(",", "."))


def read_targets(text: str, *, asked: bool = True) -> Fields:
    """Calories and protein that the person wants for themselves."""
    plain = re.sub(r"(\d(?:\.\d)?)k\b", lambda m: str(round(float(m[1]) * 1000)), tidy(text))
    link = r"(?: (?:target|goal|to|of|at|is|should|be|about|around|up|down|more like))*[:= ]+"
    found = {}
    kcal = re.search(rf"{_AMOUNT} ?(?:k?cals?|calories)\b", plain)
    kcal = kcal or re.search(rf"\b(?:k?cals?|calories?){link}{_AMOUNT}", plain)
    if asked and not kcal and not read_budget(text):
        kcal = re.search(r"(?<![\d:.,])([1-5][,.]?\d{3}|[5-9]\d\d)\b(?! ?(?:ml|g|iu|steps))", plain)
    if kcal and (asked or re.search(r"target|aim|want|goal|set|make|doctor|dietitian", plain)):
        found["calorie_target"] = round(_amount(kcal[1]))
    protein = re.search(r"(\d+) ?(?:g|grams?)?(?: of)? protein\b(?! (?:shake|powder|bar))", plain)
    if protein := re.search(rf"\bprotein{link}(\d{{2,3}})\b(?![,.]\d)", plain) or protein:
        found["protein_target"] = int(protein[1])
    return found


def read_budget(text: str, *, asked: bool = False) -> Fields:
    plain = tidy(text)
    if re.search(r"\b(?:no|without a|unlimited|dont have a) (?:\w+ )?budget", plain):
        return {"weekly_budget": None}
    money = "|".join(_CURRENCIES.values())
    patterns = [
        rf"[$£€] ?{_AMOUNT}",
        rf"{_AMOUNT} ?(?:{money})(?![a-z])",
        rf"\b(?:budget|spend)\b[a-z :]{{0,24}}?{_AMOUNT}",
        rf"{_AMOUNT} (?:pounds )?(?:\w+ ){{0,2}}(?:budget|for (?:food|groceries))",
    ]
    if asked:
        patterns.append(r"\b(\d{2,4})(?: pounds)? ?(?:a|per|/|each) ?(?:week|wk|month)")
    found = next(filter(None, (re.search(pattern, plain) for pattern in patterns)), None)
    if not found:
        return {}
    after = plain[found.end(1) :][:24]
    period = re.match(r"[^,.;\d]*?\b(week|month|fortnight|day)", after)
    weeks = _WEEKS.get(period[1] if period else "month" * ("monthly" in plain), 1)
    fields: Fields = {"weekly_budget": round(_amount(found[1]) / weeks, 2)}
    signs = [sign for sign, pattern in _CURRENCIES.items() if re.search(pattern, found[0] + after)]
    if signs or "pounds" in found[0] + after:
        fields["currency"] = signs[0] if signs else "£"
    return fields


def read_cooking(text: str) -> Fields:
    plain, found = tidy(text), Fields()
    for clause in clauses(plain):
        for style, pattern in _STYLES.items():
            said = re.search(rf"\b(?:{pattern})\b", clause)
            if said and not negated(clause, said.start()):
                found.setdefault("cooking_style", style)
        if re.search(r"\bcook|recipes|kitchen", clause) and (minutes := read_minutes(clause)):
            found["weeknight_minutes"] = minutes
    easy = (
        r"\b(?:easy|simple) (?:\w+ ){0,2}(?:recipes|meals|cooking)|cant cook|(?:bad|terrible) cook"
    )
    if re.search(easy, plain):
        found["max_difficulty"] = "easy"
    return found


def read_household(text: str, *, asked: bool = True) -> Fields:
    """Servings for the others at dinner. A child counts as half a serving."""
    plain = tidy(text)
    alone = (
        r"\b(?:just|only)(?: for)? (?:me|myself)\b(?! and|, my| \+)|live alone|for (?:1|"
        r"myself)\b(?! and)"
    )
    if re.search(alone, plain):
        return {"extra_servings": {}}
    total = re.search(
        r"\b(?:(?:family|household) of|cook(?:ing)? for|dinners? for|feed(?:ing)?|we are) (\d+)\b"
        r"(?! ?(?:min|hour|day|kid|child|other))|\b(\d+) (?:of us|people|persons)",
        plain,
    )
    if total:
        others = float(int(total[1] or total[2]) - 1)
    elif asked or re.search(r"\b(?:cook(?:ing)? for|feed)\b", plain):
        adults = re.search(r"(\d+) adults", plain)
        others = int(adults[1]) - 1 if adults else len(set(re.findall(_ADULTS, plain)))
        for count, who in re.findall(_CHILDREN, plain):
            others += 0.5 * int(count or (2 if who.endswith(("s", "ren")) else 1))
        if not others:
            return {}
    else:
        return {}
    every = re.search(r"\b(?:all|every) meals?\b", plain)
    slots = ("breakfast", "lunch", "dinner") if every else ("dinner",)
    return {"extra_servings": dict.fromkeys(slots, others) if others > 0 else {}}
