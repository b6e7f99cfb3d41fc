"""A person's own targets, and their budget, cooking and household."""

import re

from platewise.domain.people.profile import CookingStyle
from platewise.domain.people.typed import KG_A_POUND
from platewise.language.person.statement import Difference, Fields, Statement
from platewise.language.text.negations import affirmed
from platewise.language.text.normaliser import KCAL, N
from platewise.language.text.utterance import Utterance
from platewise.language.values.dates import SLOTS_NAMED
from platewise.language.values.times import read_minutes

STYLE_FACTS: dict[str, CookingStyle] = {
    "style_batch": "batch", "style_leftovers": "leftovers", "style_varied": "varied",
}  # fmt: skip
CURRENCIES = {
    "$": r"\$|dollars?|usd|bucks|[ac]ud|cad|nzd",
    "£": r"£|quid|gbp|pounds?|sterling",
    "€": r"€|euros?|eur",
    "₹": r"₹|rupees?|rs|inr",
}
# An amount in these is a budget too, though there is no sign to show it with.
_OTHER_MONEY = (
    r"pesos?|rand|kr|kron[aeo]r?|naira|dirhams?|riyals?|ringgit|francs?|z[lł]|zloty|reais|yen|yuan|"
    r"baht|dong|lira|shillings?|taka|cedis?|shekels?|rupiah|rp?|rm|ksh|zar|mxn|php|aed|sgd|chf|"
    r"pln|sek|nok|dkk"
)
_MONEY = "|".join((*CURRENCIES.values(), _OTHER_MONEY))
_PERIOD = r"(?:a |per |each |(?:for )?the )?(?:week|month|fortnight)"
_NOT_MONEY = rf"{KCAL}|g|grams?|protein|p|min\w*|people|of us|kids|days|times|x|more|less"
_KJ_A_KCAL = 4.184
_WEEKS = {"month": 52 / 12, "fortnight": 2, "day": 1 / 7}
_LINK = r"(?: (?:target|goal|to|of|at|is|in|should|be|about|around|up|down|more|like|least|say|,))*"
_NO_OTHER_UNIT = rf"(?!\S)(?! (?:g|grams?|ml|steps|min\w*|people|of us|protein|{_MONEY})(?!\S))"
_OF_STYLE = (
    r"batch|prep|bulk|last night|lunch|warmed|freez|once|ahead|big|pots?\b|sunday|tubs|"
    r"left ?over|twice|next day|reheat|"
    r"extra|vari|different|fresh|same|repeat|bored|new\b|style|every (?:day|night)"
)
_OF_EFFORT = (
    r"eas[iy]|simpl|basic|cook|recipe|fancy|complic|hard|difficul|challeng|chef|kitchen|fuss"
)
_JUDGED = re.compile(
    rf"(?: {KCAL})? (?:isnt|(?:is|seems|sounds|feels|looks) (?:\w+ ){{0,2}}(?:too|high|low|lot|"
    r"much))"
)
_OTHERS = re.compile(
    r"\b(?:(\d+) (?:[a-z]+ )?)?(?P<who>wife|husband|hubby|missus|partner|(?:girl|boy)friend|gf|bf|"
    r"spouse|fiancee?|other half|(?:room|flat|house)mates?|roomies?|m[uo]m|mother|dad|father|"
    r"parents|in laws|sisters?|brothers?|kids?|kiddos|child|children|sons?|daughters?|boys?|"
    r"girls?|teens?|teenagers?|toddlers?|twins|grand(?:sons?|daughters?|kids|ma|pa)|adults|"
    r"others?|little ones?)\b"
)


def _in_full(said: str) -> str:
    said = re.sub(rf"\b({_MONEY})(?=\d)", r"\1 ", said)
    said = re.sub(rf"({N}) (?:k|thousand)\b", lambda found: f"{float(found[1]) * 1000:g}", said)
    return re.sub(r"\b(\d)\.(\d{3})\b", r"\1\2", said)


def _moved(name: str, statement: Statement, amount: str) -> Fields:
    way, words = statement.difference
    found = re.match(amount, words)
    return {name: Difference(way * float(found[1]))} if found else {}


def read_calories(statement: Statement) -> Fields:
    unit = rf"(?!\S)(?!.*\b(?:protein|budget|week)\b){_NO_OTHER_UNIT}"
    of_others = re.search(r"protein|budget", statement.said) and "cal" not in statement.said
    if not of_others and (moved := _moved("calorie_target", statement, rf"(\d{{2,4}}){unit}")):
        return moved
    said = _in_full(statement.new)
    if kilojoules := re.search(r"\b(\d{4,5}) (?:kj|kilojoules)\b", said):
        return {"calorie_target": round(int(kilojoules[1]) / _KJ_A_KCAL / 10) * 10}
    said = re.sub(r"\b(1[2-9]|[23]\d) ([1-9]0)\b(?= (?:k?cal|a day|[,.])|$)", r"\1\2", said)
    found = re.search(rf"\b(\d{{3,5}}) {KCAL}\b", said)
    found = found or re.search(rf"\b{KCAL}{_LINK} (\d{{3,5}}){_NO_OTHER_UNIT}", said)
    if statement.asked and not found:
        priced = rf"(?<!\S)(?:{_MONEY}|budget|spend)(?: \w+){{0,2}} \d+|\d+ (?:\w+ )?{_PERIOD}"
        bare = rf"(?<!\S)([1-5]\d{{3}}|[6-9]\d\d){_NO_OTHER_UNIT}"
        unpriced = re.sub(priced, "", said)
        found = re.search(rf"(?<=\bto ){bare}", unpriced) or re.search(bare, unpriced)
    if not found:
        return {}
    # "1,900 seems high" repeats the proposal.
    if _JUDGED.match(said, found.end(1)):
        found = re.compile(rf"\b([1-5]\d{{3}}){_NO_OTHER_UNIT}").search(said, found.end(1))
    return {"calorie_target": int(found[1])} if found else {}


def read_protein(statement: Statement) -> Fields:
    unit = "" if "protein" in statement.said and "cal" not in statement.said else " g(?:rams?)?"
    if moved := _moved("protein_target", statement, rf"(\d\d?){unit}\b"):
        return moved
    said, weight = statement.new, statement.known.get("weight_kg")
    if weight and (
        each := re.search(rf"({N}) (?:g|grams?) (?:\w+ ){{0,3}}(lb|pound|kg|kilo)", said)
    ):
        size = weight if each[2][0] == "k" else weight / KG_A_POUND
        return {"protein_target": round(float(each[1]) * size)} if float(each[1]) < 5 else {}
    found = re.search(
        r"\b(\d{2,3})(?: g| grams?| gms?)?(?: of)? (?:protein|p)\b(?! (?:shake|bar))", said
    )
    found = found or re.search(rf"\bprotein{_LINK} (\d{{2,3}})\b(?! {KCAL})", said)
    if not found and statement.asked and statement.likeliest("protein"):
        unit = (
            "" if statement.expected == {"protein"} else r" (?:g|grams?)\b(?! (?:of )?(?:carb|fat))"
        )
        found = re.search(rf"\b(\d{{2,3}})\b{unit}", said)
    return {"protein_target": int(found[1])} if found else {}


def read_reset(statement: Statement) -> Fields:
    words = {"calorie_target": KCAL, "protein_target": "protein", "water_target_ml": "water"}
    named = [name for name, word in words.items() if re.search(rf"\b{word}\b", statement.said)]
    return dict.fromkeys(named or ("calorie_target", "protein_target")) if statement.asked else {}


def read_budget(text: str) -> Fields:
    """An amount that is plainly money, by the week."""
    return _budget(Utterance.of(text).said, bare=False)


def _budget(said: str, *, bare: bool) -> Fields:
    said = _in_full(said)
    amount = rf"(?<!\S)({N})(?!\S)(?! (?:{_NOT_MONEY})\b)"
    patterns = [
        rf"(?:[$£€₹]|\b(?:rs|inr|usd|{_OTHER_MONEY})) {amount}",
        rf"{amount} (?:{_MONEY})(?!\S)",
        rf"\b(?:budget|spend\w*)(?: [a-z,]+){{0,5}}? {amount}",
        rf"{amount} (?:\w+ ){{0,2}}(?:budget|(?:for|on) (?:food|groceries))",
    ]
    if bare:
        patterns += [rf"{amount} (?:\w+ )?{_PERIOD}", amount]
    matches = (found for pattern in patterns for found in re.finditer(pattern, said))
    found = next(
        (one for one in matches if float(one[1]) >= 10 or one.re.pattern == patterns[0]), None
    )
    if not found:
        return {}
    after = said[found.end(1) :][:30]
    period = re.match(r"[^,.\d]*?\b(week|month|fortnight|day)", after)
    weeks = _WEEKS.get(period[1] if period else "month" * ("monthly" in said), 1)
    fields: Fields = {"weekly_budget": round(float(found[1]) / weeks, 2)}
    return fields | currency_in(found[0] + " ".join(after.split(" ")[:2]))


def currency_in(said: str) -> Fields:
    signs = [s for s, words in CURRENCIES.items() if re.search(rf"(?<!\S)(?:{words})(?!\S)", said)]
    return {"currency": signs[0]} if signs else {}


def read_weekly_budget(statement: Statement) -> Fields:
    kind = statement.likeliest("budget", "budget_none")
    if kind == "budget_none" and affirmed(r"tight|small|low|limited|cheap", statement.said):
        kind = "budget"
    said = statement.new
    if statement.names("budget") and (moved := _moved("weekly_budget", statement, rf"\D*({N})")):
        return moved
    if len(statement.expected) > 1:  # a figure with no sign may be the calories
        priced = rf"(?! (?:(?:{_MONEY})(?!\S)|(?:\w+ )?{_PERIOD}|budget))"
        said = re.sub(rf"(?<![$£€₹] )(?<!rs )(?<!budget )(?<!is )\b\d{{4}}\b{priced}", "", said)
    weekly = re.search(rf"\d\d (?:\w+ )?{_PERIOD}", said)
    found = _budget(said, bare=statement.asked and bool(kind == "budget" or weekly))
    return found or (
        {"weekly_budget": None}
        if kind == "budget_none"
        and statement.names("budget|money|cost|spend|price|limit|cap|expens|splash")
        else {}
    )


def read_style(statement: Statement) -> Fields:
    style = statement.choice(STYLE_FACTS)
    return {"cooking_style": style} if style and statement.names(_OF_STYLE) else {}


def read_cooking_time(statement: Statement) -> Fields:
    said = statement.new
    minutes = read_minutes(said)
    if (
        not minutes
        and statement.chances.get("cook_time", 0) > 0.9
        and "budget" not in statement.expected
    ):
        minutes = next(map(int, re.findall(r"\b\d{2,3}\b", said)), None)
    about_it = statement.asked or re.search(r"\b(?:cook|recipe|kitchen|dinner|weeknight)", said)
    return {"weeknight_minutes": minutes} if minutes and about_it else {}


def read_difficulty(statement: Statement) -> Fields:
    level = statement.choice({"easy_recipes": "easy", "harder_recipes": "hard"})
    if statement.asked and re.search(r"\b(?:to|is|at) medium\b|\bmedium difficult", statement.said):
        level = "medium"
    if re.search(r"\b\d+ different\b", statement.said):  # a count of dishes
        return {}
    return {"max_difficulty": level} if level and statement.names(_OF_EFFORT) else {}


def read_repeats(statement: Statement) -> Fields:
    if not statement.names("same|repeat|dish|meal|recipe"):
        return {}
    said = statement.new.replace("twice", "2").replace("once", "1").replace("thrice", "3")
    if found := re.search(r"\b(\d\d?)\b(?! (?:dish|meal|recipe|week))", said):
        return {"max_repeats": int(found[1]) if "never" not in said or "than" in said else 1}
    return {"max_repeats": 1} if re.search(r"\b(?:no|never|dont)\b.*\brepeat", said) else {}


def _headcount(said: str, *, bare: bool) -> int | None:
    """Everyone who eats, the speaker included."""
    total = re.search(
        r"\b(?:(?:family|household|house|party) (?:of|size(?: to| is)?)|(?:cook\w*|dinners?|"
        r"portions|plan|quantities) (?:is |are )?for|feed(?:s|ing)?|we are|(?:just )?us|were) "
        r"(\d\d?)\b"
        r"(?! (?:min|hour|day|other|more|extra|(?:\w+ )?(?:kid|child|adult|teen|boy|girl|son)))|"
        r"\b(\d\d?) (?:of us|people|persons?|ppl|mouths|eaters|members|at home|in (?:the|our|my))",
        said,
    )
    if total:
        return int(total[1] or total[2])
    if more := re.search(
        r"\b(?:me|myself) (?:and|plus) (\d)(?! [a-z]{3})|\b(\d) (?:more|extra)\b", said
    ):
        return 1 + int(more[1] or more[2])
    others = {
        found["who"]: int(found[1] or (2 if re.search(r"(?<!missu)s$|ren$", found["who"]) else 1))
        for found in _OTHERS.finditer(said)
    }
    if re.search(r"\b(?:alone|single person|by myself|on my own|solo|"
                 r"(?:just|only) (?:\w+ ){0,2}(?:me|myself)|"
                 r"for (?:myself|me))\b(?! (?:and|plus|, my))", said):  # fmt: skip
        return 1
    if others:
        return sum(others.values()) + ("adults" not in others)
    if re.search(r"\b(?:both of us|couple(?! of))\b", said):
        return 2
    found = re.search(r"(?<![$£€] )(?<!\S)([1-9])(?!\S)(?! (?:min|hour|day|time|meal))", said)
    return int(found[1]) if found and bare else None


def read_household(statement: Statement) -> Fields:
    """A serving for each of the others, at dinner unless other meals are named."""
    said, stated = statement.new, statement.likeliest("household")
    counted = re.search(
        r"\b(?:cook\w* for|(?:me|myself) (?:and|plus)|and (?:me|myself|i(?= [,.]|$))|family of|"
        r"of us|people|\d adults)\b",
        said,
    )
    count = _headcount(said, bare=statement.asked) if stated or counted else None
    if not count:
        return {}
    slots = {"dinner", *(found["slot"] for found in SLOTS_NAMED.finditer(said) if found["slot"])}
    if re.search(r"\b(?:all|every) (?:the |our )?meals?\b", said):
        slots = {"breakfast", "lunch", "dinner"}
    elif not re.search(r"\b(?:at|for) (?:breakfast|lunch) (?:and|too|as well)", said):
        slots = {*statement.known.get("extra_servings", ())} or {"dinner"}
    return {"extra_servings": dict.fromkeys(sorted(slots), count - 1.0) if count > 1 else {}}
