"""Allergies, wherever and however they are mentioned. In doubt, one is kept or asked about."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from platewise.domain.food.terms import FoodTerms
from platewise.language.food.lists import FoodMention
from platewise.language.food.negation import read_tokens
from platewise.language.food.retractions import as_meant
from platewise.language.food.stances import mentions
from platewise.language.food.tokens import BREAKS, JOINS, PLACES, Token, at, clause, seek

WHICH_ALLERGY = "Which foods are you allergic to? Please name each one, such as 'peanuts and kiwi'."

_SENTENCE = frozenset({"stop"})
_PEOPLE = frozenset(
    {"i", "me", "we", "us", "he", "she", "son", "daughter", "kid", "child", "wife", "husband",
     "partner"}
)  # fmt: skip
# A dislike may be relaxed to fill a plan, so an intolerance of these is kept as an allergy.
_NEVER_RELAXED = ("gluten", "wheat", "sulphite")
_SELDOM_A_CHOICE = ("gluten", "peanut", "tree_nut", "sesame")
_VAGUE = frozenset({"other", "few", "couple", "else", "something"})
_UNKNOWN = frozenset({"unknown"})
# These mean an allergy even with no food named. A rash or a swollen knee need not.
_PLAINLY_ALLERGIC = ("epi", "auto", "jext", "auvi", "hives")


@dataclass(frozen=True)
class Allergies:
    allergens: tuple[str, ...] = ()  # terms as a profile stores them
    denied: tuple[str, ...] = ()  # said not to be allergies, or no longer
    unclear: bool = False  # an allergy is mentioned that was not fully understood


def read_allergies(text: str, terms: FoodTerms) -> Allergies:
    tokens = read_tokens(as_meant(text, terms), terms)
    return allergies_in(tokens, *mentions(tokens), terms)


def allergies_in(
    tokens: Sequence[Token], found: Sequence[FoodMention], taken: set[int], terms: FoodTerms
) -> Allergies:
    allergens: list[str] = []
    denied: list[str] = []
    unclear = False
    for mention in found:
        foods = mention.foods(tokens)
        if tokens[mention.first].text in ("veggie", "veg") and (mention.cue or 0) > mention.last:
            foods = foods[1:] or foods  # "veggie and a peanut allergy" opens with a diet
        named = [term for food in foods for term in terms.allergy(food)]
        if mention.stance == "not_allergic":
            (allergens if _but_another_is(tokens, mention) else denied).extend(named)
        elif mention.stance == "intolerant":
            allergens += [term for term in named if term in _NEVER_RELAXED]
        elif mention.stance == "cant_eat" and _stands(tokens, mention):
            allergens += [term for term in named if term in _SELDOM_A_CHOICE]
        elif mention.stance == "allergic" and not _in_general(tokens, mention.first):
            (denied if _outgrown(tokens, mention) else allergens).extend(named)
            unclear = unclear or _is_incomplete(tokens, mention)
    for index, token in enumerate(tokens):
        if token.kind == "not_coeliac":
            denied.append("gluten")
        elif token.kind == "coeliac" and not _in_general(tokens, index):
            (denied if _ruled_out(tokens, index) else allergens).append("gluten")
    loose = [index for index in range(len(tokens)) if index not in taken and _claims(tokens, index)]
    unexplained = any(not allergens or _points_at_stranger(tokens, index) for index in loose)
    unexplained |= any(_adds_another(tokens, index) for index in range(len(tokens)))
    return Allergies(
        tuple(dict.fromkeys(allergens)),
        tuple(term for term in dict.fromkeys(denied) if term not in allergens),
        unclear or unexplained or _hedged_denial(tokens),
    )


def _adds_another(tokens: Sequence[Token], index: int) -> bool:
    """As in "a peanut allergy and another one that I can't recall"."""
    added = at(tokens, index - 1).kind == "and" and at(tokens, index - 2).kind == "allergy"
    return added and tokens[index].text.startswith("another")


def _stands(tokens: Sequence[Token], mention: FoodMention) -> bool:
    """Whether "can't have nuts" is about the person, and not about today or the office."""
    around = [tokens[i] for i in clause(tokens, mention.first)]
    passing = any(t.kind in PLACES | {"once"} or t.text in ("at", "in", "why") for t in around)
    return not passing and not tokens[mention.first].asked


def _claims(tokens: Sequence[Token], index: int) -> bool:
    """Whether the word says, with no food beside it, that somebody has an allergy."""
    token = tokens[index]
    if token.kind == "reaction":
        return token.text.startswith(_PLAINLY_ALLERGIC)
    about_a_label = token.text == "allergens" and token.asked
    return token.kind in ("allergic", "allergy") and not (
        about_a_label or _in_general(tokens, index)
    )


def _is_incomplete(tokens: Sequence[Token], mention: FoodMention) -> bool:
    """A dish or "everything except rice" does not say which food is meant."""
    dish = any(tokens[i].kind == "dish" and i - 1 not in mention.items for i in mention.items)
    everything = at(tokens, mention.first - 2).text == "everything"
    inverted = everything and mention.cue_in(tokens).kind == "except"
    return dish or inverted or has_stranger(tokens, mention)


def _ruled_out(tokens: Sequence[Token], index: int) -> bool:
    """As in "thought I was coeliac, but the test was negative"."""
    retracted = any(token.kind in ("but", "outgrown") for token in tokens[index:])
    return at(tokens, index - 1).kind == "outgrown" and retracted


def _but_another_is(tokens: Sequence[Token], mention: FoodMention) -> bool:
    """As in "I'm not allergic to nuts but my son is"."""
    turn = seek(tokens, max(mention.last, mention.cue or 0), 1, frozenset({"plain", "comma"}))
    ends = at(tokens, turn + 2).kind in BREAKS
    return at(tokens, turn).kind == "but" and at(tokens, turn + 1).text in _PEOPLE and ends


def _in_general(tokens: Sequence[Token], index: int) -> bool:
    """An allergy that is nobody's: "is peanut allergy common?", "if I was allergic to eggs"."""
    lead = [at(tokens, index - n).text for n in range(6, 0, -1)]
    if re.search(r"^\s*(what )?(if|suppose|imagine) (i|someone) allergic to$", " ".join(lead)):
        return True
    if not tokens[index].asked:
        return False
    sentence = [tokens[i] for i in clause(tokens, index, _SENTENCE)]
    personal = any(
        (t.definite and t.kind != "unknown") or _PEOPLE & set(t.text.split()) for t in sentence
    )
    return not personal and not any(
        t.kind in ("remove", "avoid", "swap", "something", "no") for t in sentence
    )


def _outgrown(tokens: Sequence[Token], mention: FoodMention) -> bool:
    """As in "Used to be allergic to eggs", "had a milk allergy but grew out of it"."""
    if any(token.text in ("still", "now") for token in tokens[mention.last :][:4]) and not any(
        t.kind in ("eat", "fine", "not") for t in tokens[mention.last :]
    ):
        return False
    cue = mention.first if mention.cue is None else mention.cue
    if at(tokens, seek(tokens, min(cue, mention.first), -1)).kind == "outgrown":
        return True
    ahead = seek(
        tokens, max(cue, mention.last), 1, frozenset({"plain", "unknown", "but", "comma", "so"})
    )
    ended = at(tokens, seek(tokens, ahead, 1)).kind not in ("food", "allergic", "eat", "like")
    return at(tokens, ahead).kind == "outgrown" and ended


def _points_at_stranger(tokens: Sequence[Token], index: int) -> bool:
    if tokens[index].kind == "allergy" and at(tokens, index - 1).kind == "unknown":
        return True
    pointed = at(tokens, index + 1).kind in ("to", "for")
    return pointed and at(tokens, index + 2).kind in ("unknown", "something")


def _hedged_denial(tokens: Sequence[Token]) -> bool:
    """Whether "no allergies" has an exception that names no known food."""
    exceptions = (
        at(tokens, seek(tokens, index, 1, frozenset({"plain", "to", "for"}))).kind
        for index, token in enumerate(tokens)
        if token.kind == "except"
    )
    known = ("food", "not_food", "coeliac", "intolerant", "dislike", "diet")
    denies = any(token.kind == "not_allergic" for token in tokens)
    return denies and any(kind not in known for kind in exceptions)


def has_stranger(tokens: Sequence[Token], mention: FoodMention) -> bool:
    """Whether the list holds, or runs on into, an item that names no known food."""
    start = seek(tokens, mention.first, -1, JOINS | _UNKNOWN) + 1
    end = mention.last + 1
    while at(tokens, end).kind in JOINS | _UNKNOWN or at(tokens, end).text in _VAGUE:
        end += 1
    return any(
        _is_an_item(tokens, index, mention)
        for index in range(start, end)
        if tokens[index].kind == "unknown"
        or (index > mention.last and tokens[index].text in _VAGUE)
    )


def _is_an_item(tokens: Sequence[Token], index: int, mention: FoodMention) -> bool:
    before = at(tokens, seek(tokens, index, -1, _UNKNOWN)).kind
    after = at(tokens, seek(tokens, index, 1, _UNKNOWN)).kind
    if index < mention.first:  # not "wow, peanut allergy"
        led = mention.cue is not None and mention.cue < index
        return after in ("and", "or") or (led and after == "comma")
    alone = after in JOINS | {"stop"}
    if before in ("and", "or"):
        return alone or after == "allergy" or (mention.stance == "allergic" and after != "topic")
    return before == "comma" and alone and tokens[index].kind == "unknown"
