"""What a piece of feedback asks about foods: to avoid, to include, or to put one for another."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import pairwise

from platewise.language.food.allergies import has_stranger
from platewise.language.food.lists import REFUSALS, FoodMention
from platewise.language.food.tokens import AIMS, BREAKS, PLACES, Token, at, clause, seek

_GOOD_FOR_YOU = frozenset({"vegetable", "leafy green", "fruit", "salad"})
_BAD_FOR_YOU = frozenset({"sugar", "salt", "oil"})
_STAND_INS = frozenset(
    {"tofu", "tempeh", "seitan", "lentil", "chickpea", "bean", "quorn", "paneer"}
)
_MEATS = frozenset({"chicken", "beef", "pork", "lamb", "turkey", "meat", "steak", "ground beef"})
_LINKS = frozenset({"for", "with", "to", "arrow", "instead_of"})
_ABOUT_THE_MEAL = AIMS | {"skip", "different", "portion", "minutes", "hours", "diet"}


@dataclass
class FoodWishes:
    avoid: list[str] = field(default_factory=list)
    lasting: list[str] = field(default_factory=list)
    include: list[str] = field(default_factory=list)
    substitutions: list[tuple[str, str]] = field(default_factory=list)
    healthier: bool = False
    keep_dish: bool = False
    doubts: list[str] = field(default_factory=list)


def _names(tokens: Sequence[Token], mention: FoodMention) -> list[str]:
    """The foods of a list, and dishes that stand alone. In "fish pie" the dish adds nothing."""
    return [
        tokens[i].value or tokens[i].text.removesuffix("s" if tokens[i].text[-3:] != "ies" else "")
        for i in mention.items
        if tokens[i].kind == "food" or (tokens[i].kind == "dish" and i - 1 not in mention.items)
    ]


def _names_the_meal(tokens: Sequence[Token], mention: FoodMention) -> bool:
    """Whether it points at a meal ("the chicken curry", "Monday's soup") and at no ingredient."""
    last = tokens[mention.last]
    dish = last.kind == "dish" and last.text not in ("sauce", "dressing")
    compound = len(mention.items) > 1 and mention.last - mention.first == len(mention.items) - 1
    pointed = (
        tokens[mention.first].definite
        or at(tokens, mention.first - 1).text in ("this", "that")
        or at(tokens, mention.first - 1).kind in PLACES
    )
    return dish and pointed and (compound or len(mention.items) == 1)


def _pair(
    tokens: Sequence[Token], a: FoodMention, b: FoodMention
) -> tuple[FoodMention, FoodMention] | None:
    """The food that goes and the food that comes, if these two lists are a substitution."""
    gap = tokens[a.last + 1 : b.first]
    kinds = [token.kind for token in gap if token.kind not in ("plain", "unknown", *PLACES)]
    cue = a.cue_in(tokens)
    instead = at(tokens, seek(tokens, b.last, 1)).kind == "instead" or (
        at(tokens, b.last + 1).text in ("in", "on") and at(tokens, b.last + 2).kind in BREAKS
    )
    if len(gap) > 9:
        return None
    if a.stance == "instead_of":
        return (a, b) if "stop" not in kinds and b.stance not in REFUSALS else None
    if b.stance == "instead_of" and "stop" not in kinds and a.stance not in REFUSALS | {"allergic"}:
        return b, a
    if len(gap) == 1 and (
        gap[0].text == "where" or (gap[0].text == "over" and a.stance == "unstated")
    ):
        return b, a
    if kinds == ["arrow"] or (len(gap) == 1 and kinds == ["to"] and a.stance == "unstated"):
        return a, b
    if (
        len(gap) == 1
        and kinds == ["for"]
        and a.stance in ("unstated", "want")
        and tokens[b.first].definite
    ):
        return b, a  # "turkey for the beef"
    if kinds == ["for"] and (
        (cue.kind in ("sub", "use") and not cue.text.endswith("ed"))
        or any(t.text == "in" for t in gap)
    ):
        meat_goes = set(a.foods(tokens)) & _MEATS and set(b.foods(tokens)) & _STAND_INS
        forwards = cue.kind == "sub" and (
            tokens[a.first].definite or (meat_goes and not tokens[b.first].definite)
        )
        return (a, b) if forwards else (b, a)
    linked = bool(kinds) and (kinds[-1] in ("for", "with", "to") or gap[-1].text == "into")
    swapped = (
        cue.kind in ("swap", "sub")
        or any(k in ("swap", "sub") for k in kinds)
        or at(tokens, a.first - 1).kind in ("swap", "sub")
    )
    if (
        linked
        and (swapped or (cue.kind in ("remove", "out") and kinds[-1] == "for"))
        and "stop" not in kinds[1:]
    ):
        return a, b
    if ("prefer" in cue.text and kinds in (["to"], ["over"])) or (
        kinds == ["over"]
        and a.stance in ("want", "fine", "unstated")
        and not tokens[b.first].definite
        and gap[-1].text == "than"
    ):
        return b, a
    if a.stance in ("want", "unstated") and kinds in (["not"], ["comma", "not"], ["and", "not"]):
        return b, a
    leaves = a.stance in REFUSALS | {"swap", "allergic"} and a.stance != "less"
    brought = b.cue is not None and (
        tokens[b.cue].kind in ("use", "sub")
        or (tokens[b.cue].text in ("add", "put") and a.stance in ("remove", "swap"))
    )
    if leaves and b.stance not in REFUSALS | {"allergic"} and (instead or brought):
        return a, b
    if not kinds and a.stance == "unstated" and instead:
        return a, b
    return None


def _unlisted(tokens: Sequence[Token], found: Sequence[FoodMention]) -> list[FoodMention]:
    """Parts lists that a substitution runs through: "rice for quinoa and beef for tofu"."""
    parted: list[FoodMention] = []
    for mention in found:
        if (
            len(mention.items) == 2
            and at(tokens, mention.last + 1).kind == "instead"
            and tokens[mention.first].definite
            and mention.last == mention.first + 1
        ):
            # "Can the salmon be cod instead", once "be" has gone.
            parted += [FoodMention(mention.items[:1]), FoodMention(mention.items[1:], "want")]
            continue
        linked_in = at(tokens, mention.first - 1).kind in _LINKS
        linked_on = at(tokens, mention.last + 1).kind in _LINKS
        fronted = mention.stance == "instead_of" and not (
            parted and mention.first - parted[-1].last <= 4
        )
        if len(mention.items) == 2 and ((linked_in and linked_on) or fronted):
            swap = parted[-1].cue if parted and parted[-1].stance == "swap" else None
            parted.append(FoodMention(mention.items[:1], mention.stance, mention.cue))
            parted.append(
                FoodMention(mention.items[1:], "unstated" if swap is None else "swap", swap)
            )
        else:
            parted.append(mention)
    return parted


def _lasts(tokens: Sequence[Token], mention: FoodMention) -> bool:
    near = {tokens[i].kind for i in clause(tokens, mention.first)}
    near |= {tokens[i].kind for i in clause(tokens, mention.last)}
    kinds = {token.kind for token in tokens}
    cue = mention.cue_in(tokens)
    not_again = "again" in near and cue.text.startswith("not ")  # "don't show me it again"
    if not_again or near & {"always", "never"}:
        return True
    if "once" in kinds or (near & {"tonight", "day", "week"} and mention.stance != "dislike"):
        return False
    if mention.stance == "dislike":
        passing = near & {"tonight", "day"} and cue.text.startswith(("not", "cant stomach"))
        return not passing
    return mention.stance in ("intolerant", "cant_eat") or bool(
        kinds & {"always", "never"} and not near & PLACES
    )


def read_food_wishes(tokens: Sequence[Token], found: Sequence[FoodMention]) -> FoodWishes:
    wishes = FoodWishes()
    lists = [m for m in _unlisted(tokens, found) if _names(tokens, m)]
    paired: set[FoodMention] = set()
    for a, b in pairwise(lists):
        if a not in paired and (pair := _pair(tokens, a, b)):
            old, new = pair
            if _names_the_meal(tokens, old) or not new.foods(tokens):
                wishes.include += _names(tokens, new)
            else:
                wishes.substitutions += [
                    (name, new.foods(tokens)[0]) for name in _names(tokens, old)
                ]
                wishes.keep_dish = True
            paired |= {a, b}
            if old.stance in REFUSALS and _lasts(tokens, old):
                _refuse(wishes, tokens, old)
    for mention in lists:
        if mention not in paired:
            _single(wishes, tokens, mention)
    return wishes


def _refuse(wishes: FoodWishes, tokens: Sequence[Token], mention: FoodMention) -> None:
    names = _names(tokens, mention)
    if mention.stance == "less" or (set(names) <= _BAD_FOR_YOU and mention.stance != "dislike"):
        wishes.healthier |= bool(_BAD_FOR_YOU & set(names))
        if mention.stance == "less":
            names = [name for name in names if name not in _BAD_FOR_YOU]
    wishes.avoid += names
    if _lasts(tokens, mention):
        wishes.lasting += names
    wishes.keep_dish |= mention.stance == "remove"
    if has_stranger(tokens, mention):
        wishes.doubts.append("one of those foods")


def _single(wishes: FoodWishes, tokens: Sequence[Token], mention: FoodMention) -> None:
    names, stance = _names(tokens, mention), mention.stance
    kinds = {tokens[i].kind for i in clause(tokens, mention.last)}
    if _names_the_meal(tokens, mention) and stance not in ("want", "more"):
        return
    if stance in REFUSALS or stance == "instead_of":
        _refuse(wishes, tokens, mention)
    elif stance == "swap":
        if at(tokens, mention.first - 1).kind in ("for", "to", "with") or (
            at(tokens, mention.first - 1).kind == "plain"
            and at(tokens, mention.first - 2).kind in ("for", "to")
        ):
            wishes.include += names  # "swap it for salmon"
        else:
            _refuse(wishes, tokens, mention)
            link = at(tokens, mention.last + 1).kind in ("for", "with", "to")
            if link and at(tokens, mention.last + 2).kind == "unknown":
                wishes.doubts.append(tokens[mention.last + 2].text)
    elif stance in ("want", "more"):
        wishes.healthier |= bool(_GOOD_FOR_YOU & set(names)) and (
            stance == "more" or "salad" not in names
        )
        if "spicy" in names:
            wishes.doubts.append("spicy")
        wishes.include += [name for name in names if name not in _GOOD_FOR_YOU | {"spicy"}]
    elif stance == "unstated" and any(t.text == "use up" for t in tokens[mention.last :][:3]):
        wishes.include += names
    elif stance == "unstated" and not kinds & _ABOUT_THE_MEAL:
        others = any(token.kind in _ABOUT_THE_MEAL | {"swap"} for token in tokens)
        reported = at(tokens, mention.first - 1).text in ("has", "have", "got") and any(
            t.kind in ("coeliac", "allergic", "allergy") for t in tokens
        )
        if not (reported or (others and tokens[mention.first].definite)):
            wishes.doubts.append(names[0])
