"""Folds each negation into the cue that it turns round: "don't really like" becomes a dislike."""

from dataclasses import replace

from platewise.domain.food.terms import FoodTerms
from platewise.domain.text import singular
from platewise.language.food.tokens import Token, at, seek, tokenise

_NEGATED = {
    "like": "dislike",
    "eat": "dislike",
    "want": "avoid",
    "use": "avoid",
    "keep": "avoid",
    "fine": "out",
    "dislike": "like",
    "yuck": "fine",
    "remove": "keep",
    "avoid": "keep",
    "swap": "keep",
    "tired": "like",
    "allergic": "not_allergic",
    "allergy": "not_allergic",
    "reaction": "not_allergic",
    "intolerant": "not_intolerant",
    "upset": "fine",
    "coeliac": "not_coeliac",
    "diet": "not_diet",
    "outgrown": "plain",
}
LACKING = ("not have", "have no", "got no", "not got")
_BODILY = frozenset({"allergic", "allergy", "reaction", "intolerant", "coeliac"})
_BETWEEN = frozenset({"plain", "to", "always"})
_REACH = 3
_OUTSIDERS = frozenset(
    {"sister", "brother", "friend", "colleague", "coworker", "boss", "neighbour", "neighbor",
     "cousin", "aunt", "uncle", "ex"}
)  # fmt: skip
_HOUSEHOLD = frozenset(
    {"i", "we", "me", "us", "wife", "husband", "partner", "kid", "child", "son", "daughter", ".",
     "but"}
)  # fmt: skip
_VISITING = frozenset(
    {"coming", "visiting", "staying", "joining", "over", "round", "guest", "cooking", "so", "lives"}
)


def _target(tokens: list[Token], index: int) -> int | None:
    """Which token the negation at `index` belongs to, if it can be folded into one."""
    word = tokens[index]
    ahead = seek(tokens, index, 1, _BETWEEN)
    if word.kind == "never" and at(tokens, ahead).text == "had":
        ahead = seek(tokens, ahead, 1, _BETWEEN)
    target = at(tokens, ahead)
    between = {token.text for token in tokens[index + 1 : ahead]}
    if target.kind not in _NEGATED or ahead - index > _REACH + 1:
        return None
    # In "no I'm allergic" and "I can't, I'm vegan", a new subject starts a new statement.
    if between & {"i", "we", "he", "she", "they"} and "think" not in between:
        return None
    if target.kind in _BODILY and (
        word.text == "cant"
        or between & {"mild", "mildly", "severe", "severely", "deathly", "badly", "that", "serious"}
    ):
        return None  # "not severely allergic" is still allergic
    if word.kind == "no":
        return ahead if target.kind in ("allergy", "reaction", "intolerant", "coeliac") else None
    return ahead


def _reread(tokens: list[Token], index: int) -> Token:
    """A word whose kind depends on the next: "to pricey", "so slow", "don't have allergies"."""
    token, before, after = tokens[index], at(tokens, index - 1), at(tokens, index + 1)
    if token.kind == "tired" and token.text.startswith(LACKING):
        bodily = at(tokens, seek(tokens, index, 1, _BETWEEN)).kind in _BODILY
        return token.as_a("no") if bodily else token
    if token.text == "not touch" and after.kind == "food" and not after.definite:
        return token.as_a("dislike")  # unlike "don't touch the rice"
    too_hot = after.value == "spicy" and before.kind not in _BODILY
    if token.text == "to" and (too_hot or after.kind in ("bad", "size")):
        return token.as_a("too")
    if token.text == "so" and after.kind in ("bad", "size", "good", "appetite"):
        return token.as_a("too" if after.kind == "bad" or before.kind == "not" else "plain")
    return token


def _whose(tokens: list[Token], index: int) -> Token:
    """The dislike of someone outside the household counts only while they are at the table."""
    lead = [singular(at(tokens, n).text) for n in range(index - 1, index - 9, -1)]
    subject = next((word for word in lead if word in _OUTSIDERS | _HOUSEHOLD), "")
    if subject not in _OUTSIDERS:
        return tokens[index]
    nearby = tokens[max(0, index - 16) : index + 16]
    guest = any(t.text in _VISITING or t.kind in ("day", "tonight", "slot") for t in nearby)
    absent = any(token.text == "not eating here" for token in nearby)
    return tokens[index].as_a("avoid" if guest and not absent else "theirs")


def read_tokens(text: str, terms: FoodTerms) -> list[Token]:
    tokens = tokenise(text, terms)
    tokens = [_reread(tokens, index) for index in range(len(tokens))]
    read: list[Token] = []
    index = 0
    while index < len(tokens):
        token = tokens[index]
        if token.kind in ("not", "no", "never") and (target := _target(tokens, index)):
            if token.kind == "never" or token.text in ("stop", "quit"):
                read.append(token.as_a("always"))
            cue = tokens[target]
            read += tokens[index + 1 : target]
            token = replace(cue, kind=_NEGATED[cue.kind], text=f"not {cue.text}")
            index = target
        read.append(token)
        index += 1
    return [_whose(read, n) if token.kind == "dislike" else token for n, token in enumerate(read)]
