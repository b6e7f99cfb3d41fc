"""What to ask about an answer on diet, if any part of it may hide an allergy."""

from collections.abc import Sequence

from platewise.domain.food.foods import ALLERGENS
from platewise.domain.food.terms import FoodTerms
from platewise.domain.text import listed, singular
from platewise.language.food.allergies import WHICH_ALLERGY, has_stranger
from platewise.language.food.lists import REFUSALS, FoodMention
from platewise.language.food.tokens import AIMS, BREAKS, JOINS, Token, at, clause, seek

WHICH_DIET = (
    "Do you follow a diet, such as vegetarian or halal, and do you have any food allergies?"
)

_SELDOM_BY_CHOICE = frozenset({"nut", "peanut", "tree nut", "sesame"})
_RISKY = _SELDOM_BY_CHOICE | {
    "shellfish", "shrimp", "seafood", "fish", "egg", "crab", "lobster", "squid", "octopus",
    "mussel", "oyster", "clam", "scallop", "walnut", "cashew", "almond", "hazelnut", "pistachio",
}  # fmt: skip
_LEADS = frozenset(
    {"no", "remove", "avoid", "dislike", "cant_eat", "intolerant", "except", "never"}
)
_SYMPTOMS = frozenset({"reaction", "upset", "intolerant", "cant_eat"})
_BODY = frozenset(
    {"skin", "body", "throat", "lip", "tongue", "mouth", "face", "lung", "chest", "breathing",
     "breath", "airway", "asthma", "incident", "scare", "found", "die", "risk", "careful",
     "steroid", "injection", "emergency"}
)  # fmt: skip
_NOT_PLAIN = frozenset({"unknown", "out", "tired", "so"})
_GUESSES = frozenset({"maybe", "possibly", "perhaps"})


def question_about(
    tokens: Sequence[Token], found: Sequence[FoodMention], terms: FoodTerms
) -> str | None:
    kinds = {token.kind for token in tokens}
    told_apart = _has_told_apart(tokens, found)
    for mention in found:
        if question := _about_foods(tokens, mention, terms, told_apart):
            return question
    for index, token in enumerate(tokens):
        if token.kind == "unknown" and _may_be_a_food(tokens, index):
            return f"I don't know '{token.text[:40]}'. {WHICH_DIET}"
        if token.kind == "but" and _takes_back_none(tokens, index):
            return WHICH_ALLERGY
    if found or "coeliac" in kinds:
        return None
    if kinds & _SYMPTOMS or ("yes" in kinds and not kinds & {"diet", "not_allergic"}):
        return WHICH_ALLERGY
    return WHICH_DIET if "unsure" in kinds and "diet" not in kinds else None


def doubted_foods(
    tokens: Sequence[Token], found: Sequence[FoodMention], terms: FoodTerms
) -> tuple[str, ...]:
    """Those that may be an allergy, and may be less."""
    told_apart = _has_told_apart(tokens, found)
    known = (m for m in found if m.stance != "allergic" and not has_stranger(tokens, m))
    unsure = (m for m in known if _about_foods(tokens, m, terms, told_apart))
    return tuple(dict.fromkeys(food for mention in unsure for food in mention.foods(tokens)))


def _has_told_apart(tokens: Sequence[Token], found: Sequence[FoodMention]) -> bool:
    """Someone who has spoken of allergies apart has told them from their dislikes."""
    denies = any(token.kind == "not_allergic" for token in tokens)
    return denies or any(mention.stance == "allergic" for mention in found)


def _about_foods(
    tokens: Sequence[Token], mention: FoodMention, terms: FoodTerms, told_apart: bool
) -> str | None:
    foods, stance = mention.foods(tokens), mention.stance
    names = listed(foods[:5])
    declared = any(term in ALLERGENS for food in foods for term in terms.allergy(food))
    unplaced = stance == "unstated" or (declared and stance in ("want", "more", "swap"))
    bare = stance in ("avoid", "remove") and not _SELDOM_BY_CHOICE.isdisjoint(foods)
    # A common allergen that upsets a person may be more than an intolerance.
    cue = mention.cue_in(tokens).kind
    by_diet = any(token.kind == "diet" and token.value != "omnivore" for token in tokens)
    bare |= declared and cue == "upset" and not by_diet and "lactose" not in foods
    settled = stance in ("allergic", "intolerant", "not_allergic")
    odd = declared and not settled and _is_in_odd_company(tokens, mention)
    if (foods and unplaced) or ((bare or odd) and not told_apart):
        return f"Are you allergic to {names}, or would you just rather not eat it?"
    if stance == "allergic" and at(tokens, mention.first - 1).text in _GUESSES:
        return WHICH_ALLERGY
    if mention.cue_in(tokens).kind == "upset" and not _RISKY.isdisjoint(foods) and not told_apart:
        return f"Is that an allergy to {names}, or an intolerance?"
    if stance in REFUSALS and has_stranger(tokens, mention):
        return "I didn't recognise one of those foods. Could you name them again?"
    return None


def _is_in_odd_company(tokens: Sequence[Token], mention: FoodMention) -> bool:
    """Whether words that were not understood may say that a common allergen does harm."""
    sentence = [tokens[i] for i in clause(tokens, mention.first, frozenset({"stop"}))]
    unknown = sum(token.kind == "unknown" for token in sentence)
    if mention.stance == "fine":
        # Taking an allergen to be welcome is the costly mistake, so it needs plain words.
        own = clause(tokens, mention.first)
        dieting = any(token.kind == "diet" for token in sentence)
        if not dieting and any(tokens[i].kind in _NOT_PLAIN for i in own):
            return True
        if any(token.kind == "out" for token in tokens[: own.start]):  # "I break out when..."
            return True
        turned = any(t.kind == "but" for t in tokens[mention.last :][:3])
        explained = any(t.kind in ("food", "diet") for t in tokens[mention.last + 1 :])
        return not explained and not dieting and (turned or unknown > 1)
    bodily = any(singular(token.text) in _BODY for token in sentence)
    return bodily or (mention.stance in ("avoid", "remove") and unknown > 1)


def _may_be_a_food(tokens: Sequence[Token], index: int) -> bool:
    before, after = at(tokens, index - 1), at(tokens, index + 1)
    if {before.kind, after.kind} <= JOINS | BREAKS or after.kind in ("free", "intolerant"):
        return True
    lead = at(tokens, index - 2) if before.kind == "to" else before
    ahead = at(tokens, seek(tokens, index, 1, frozenset({"unknown", "plain"})))
    return lead.kind in _LEADS and ahead.kind not in AIMS | {"food", "dish", "diet"}


def _takes_back_none(tokens: Sequence[Token], index: int) -> bool:
    """As in "no allergies, but quenelles do odd things to me"."""
    denied = any(token.kind in ("not_allergic", "none") for token in tokens[:index])
    rest = {at(tokens, i).kind for i in clause(tokens, index + 1) if i > index}
    return denied and "unknown" in rest and not rest & {"food", "not_food", "diet", "coeliac"}
