"""The foods in a message, and the stance that the speaker takes on each.

Most lists of foods have a cue beside them. The rest take the stance of the list before ("sesame
too"), or of a remark that has no food of its own ("..., I'm allergic").
"""

from collections.abc import Sequence
from dataclasses import replace

from platewise.language.food.lists import (
    BEFORE,
    CLAUSE_ENDS,
    ITEMS,
    LEFTWARD,
    WELCOME,
    FoodMention,
    Stance,
    lists_in,
    settle,
)
from platewise.language.food.tokens import AIMS, PLACES, Token, at, seek

_VERDICTS = frozenset(
    {"allergic", "allergy", "reaction", "intolerant", "upset", "cant_eat", "dislike", "yuck",
     "remove", "avoid", "tired", "out", "none", "never", "enough", "again"}
)  # fmt: skip
_DECLINING = frozenset({"no thanks", "no", "ugh", "pass", "no way"})
_STRENGTH: dict[Stance, int] = {"allergic": 4, "intolerant": 3, "cant_eat": 2, "dislike": 2}
# A reaction with none of these ("in hospital", "will kill me") has many causes besides food.
_TELLING = (
    "epi",
    "jext",
    "hive",
    "throat",
    "lip",
    "tongue",
    "mouth",
    "face",
    "rash",
    "itch",
    "react",
    "ended up",
)


def mentions(tokens: Sequence[Token]) -> tuple[list[FoodMention], set[int]]:
    """Each list of foods with its stance, and the indexes of the cues that are accounted for."""
    found: list[FoodMention] = []
    taken: set[int] = set()
    for items in lists_in(tokens):
        for mention in settle(tokens, items, taken):
            unstated = mention.stance == "unstated" and found
            found.append(_inherited(tokens, found[-1], mention) if unstated else mention)
    for index in range(len(tokens)):
        stance = None if index in taken else _remark(tokens, index)
        if stance and _apply(tokens, found, index, stance):
            taken.add(index)
    return found, taken


def _inherited(tokens: Sequence[Token], previous: FoodMention, mention: FoodMention) -> FoodMention:
    gap = tokens[previous.last + 1 : mention.first]
    added = at(tokens, mention.last + 1).text in ("too", "as well", "either", "also")
    ends = at(tokens, seek(tokens, mention.last + added, 1)).kind in CLAUSE_ENDS
    joined = any(token.kind in ("and", "or") for token in gap)
    cue = previous.cue or 0
    bracketed = cue > previous.last and at(tokens, cue - 1).kind == "comma"
    if ends and bracketed and not added and any(token.kind == "or" for token in gap):
        return replace(mention, stance="cant_eat")  # "shellfish (allergy) or pork"
    if ends and (added or joined) and previous.stance != "not_allergic":
        return replace(previous, items=mention.items)
    return mention


def _remark(tokens: Sequence[Token], index: int) -> Stance | None:
    """The stance of a cue that has no food of its own."""
    token, after = tokens[index], at(tokens, index + 1)
    if token.kind == "not":  # "I like tofu, just not today"
        here = after.kind in PLACES | {"once"} or after.text in ("in", "on", "here", "now")
        return "avoid" if here else None
    if token.kind not in _VERDICTS and token.text not in _DECLINING:
        return None
    if at(tokens, seek(tokens, index, 1, LEFTWARD)).kind in ITEMS | AIMS:
        return None
    if after.kind == "to" and at(tokens, index + 2).kind in ("unknown", "anything"):
        return None
    return BEFORE.get(token.kind, "avoid")


def _apply(tokens: Sequence[Token], found: list[FoodMention], index: int, stance: Stance) -> bool:
    """Hands a remark to the nearest list before it that it fits, or else to the next."""
    earlier = [n for n, mention in enumerate(found) if mention.last < index]
    for n in [*reversed(earlier[-2:]), *range(len(earlier), len(found))[:1]]:
        mention = found[n]
        if not _fits(tokens, mention, index, stance):
            continue
        if mention.stance == "not_allergic":  # "not allergic to olives, I just hate them"
            found.append(FoodMention(mention.items, stance, index))
        elif mention.stance in ("unstated", "fine") or _STRENGTH.get(stance, 0) > _STRENGTH.get(
            mention.stance, 0
        ):
            found[n] = FoodMention(mention.items, stance, index)
            # "No egg and no nuts, because of allergies" speaks of both.
            if tokens[index].text == "allergies" and n and found[n - 1].stance == "avoid":
                found[n - 1] = FoodMention(found[n - 1].items, stance, index)
        return True
    return False


def _fits(tokens: Sequence[Token], mention: FoodMention, index: int, stance: Stance) -> bool:
    remark, bodily = tokens[index], stance in ("allergic", "intolerant")
    symptom = remark.kind in ("reaction", "upset")
    if mention.first > index:
        # "My lips swell when I eat prawns", but not "I have a rash. What's for dinner, rice?"
        linked = at(tokens, seek(tokens, index, 1)).kind == "so" or remark.text.startswith("epi")
        return (
            bodily
            and (linked or not symptom)
            and mention.stance not in ("want", "more", "not_allergic")
            and (mention.stance != "fine" or symptom)
        )
    vague = remark.kind == "reaction" and not any(part in remark.text for part in _TELLING)
    if vague and any(token.kind == "stop" for token in tokens[mention.last : index]):
        return False
    cue = mention.cue_in(tokens)
    eaten = cue.kind in ("like", "eat", "fine") or cue.text in ("had", "ate")
    if vague and (eaten or mention.stance in WELCOME):
        return any(
            t.kind in ("so", "but") or t.text == "if"
            for t in tokens[max(0, mention.first - 4) : index]
        )
    if mention.stance in WELCOME:
        pronoun = at(tokens, seek(tokens, index, 1, frozenset({"to"}))).text in ("it", "them")
        return eaten and (bodily or pronoun or remark.kind in ("not", "again"))
    return True
