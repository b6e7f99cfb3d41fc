"""Lists of foods, and the stance that the cues beside them give.

Foods joined by commas, "and" or "or" form a list that shares one stance. The stance comes from the
cue before the list ("no olives or capers") or after it ("olives are vile"). Where the two disagree,
the list is cut in two: "no olives, mushrooms are fine".
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Literal

from platewise.language.food.negation import LACKING
from platewise.language.food.tokens import AIMS, EDGE, JOINS, SEE_THROUGH, Token, at, seek

Stance = Literal[
    "allergic", "not_allergic", "intolerant", "cant_eat", "dislike", "avoid", "remove", "less",
    "fine", "want", "more", "swap", "instead_of", "theirs", "unstated",
]  # fmt: skip

Cue = tuple[Stance, int]  # with the index of its token

REFUSALS: frozenset[Stance] = frozenset(
    {"intolerant", "cant_eat", "dislike", "avoid", "remove", "less"}
)
BEFORE: dict[str, Stance] = {
    "allergic": "allergic", "allergy": "allergic", "reaction": "allergic",
    "not_allergic": "not_allergic", "outgrown": "not_allergic", "not_intolerant": "fine",
    "intolerant": "intolerant", "upset": "intolerant", "cant_eat": "cant_eat",
    "dislike": "dislike", "never": "dislike", "yuck": "dislike",
    "no": "avoid", "not": "avoid", "avoid": "avoid", "tired": "avoid", "enough": "avoid",
    "remove": "remove", "less": "less", "low": "less", "excess": "less", "too": "less",
    "like": "fine", "keep": "fine", "eat": "fine", "meh": "fine", "same": "fine",
    "want": "want", "use": "want", "prefer": "want", "something": "want",
    "more": "more", "lack": "more", "high": "more",
    "swap": "swap", "sub": "swap", "instead_of": "instead_of", "theirs": "theirs",
}  # fmt: skip
_AFTER: dict[str, Stance] = {
    "allergic": "allergic", "allergy": "allergic", "reaction": "allergic",
    "not_allergic": "not_allergic", "not_intolerant": "fine",
    "intolerant": "intolerant", "upset": "intolerant",
    "yuck": "dislike", "dislike": "dislike", "never": "dislike", "cant_eat": "cant_eat",
    "free": "avoid", "out": "avoid", "again": "avoid", "no": "avoid", "not": "avoid",
    "avoid": "avoid", "remove": "remove", "excess": "less",
    "fine": "fine", "no_matter": "fine", "like": "fine", "instead": "want",
}  # fmt: skip
# These look ahead when something follows them: in "fish no olives" the "no" is the olives'.
_TWO_WAY = frozenset(
    {"allergic", "allergy", "not_allergic", "not_intolerant", "intolerant", "dislike", "never",
     "cant_eat", "no", "not", "avoid", "remove", "excess", "like", "yuck"}
)  # fmt: skip
ITEMS = frozenset({"food", "dish", "not_food"})
LEFTWARD = SEE_THROUGH | {"with", "anything", "only", "portion", "number"}
_RIGHTWARD = SEE_THROUGH | {"anything"}
_NEW_STATEMENT = frozenset({"i", "we", "he", "she", "have", "has", "got", "get", "it", "they"})
_CAUSED_BY = frozenset({"from", "with", "after", "to", "for", "around", "on", "by", "of"})
_HEADINGS = frozenset({"allergy", "allergic", "intolerant", "dislike", "avoid", "cant_eat", "yuck"})
_FANS = frozenset({"person", "fan", "guy", "girl", "lover", "eater"})
_MEMORY = 12
WELCOME = ("fine", "want", "more")
CLAUSE_ENDS = frozenset({"stop", "comma", "but", "so", "and", "except"})


@dataclass(frozen=True)
class FoodMention:
    """A list of foods: `items` are indexes of tokens, and `cue` is the one that gave the stance."""

    items: tuple[int, ...]
    stance: Stance = "unstated"
    cue: int | None = None

    @property
    def first(self) -> int:
        return self.items[0]

    @property
    def last(self) -> int:
        return self.items[-1]

    def cue_in(self, tokens: Sequence[Token]) -> Token:
        return EDGE if self.cue is None else tokens[self.cue]

    def foods(self, tokens: Sequence[Token]) -> list[str]:
        return [tokens[i].value for i in self.items if tokens[i].kind == "food"]


def lists_in(tokens: Sequence[Token]) -> Iterator[tuple[int, ...]]:
    items: list[int] = []
    for index, token in enumerate(tokens):
        if token.kind not in ITEMS:
            continue
        if items and not _continues(tokens[items[-1] + 1 : index]):
            yield tuple(items)
            items = []
        items.append(index)
    if items:
        yield tuple(items)


def _continues(gap: Sequence[Token]) -> bool:
    """Whether what lies between two foods leaves them in one list."""
    if len(gap) > 6 or any(token.text in _NEW_STATEMENT for token in gap):
        return False
    kinds = {token.kind for token in gap}
    others = kinds - JOINS - {"plain", "unknown", "unsure"}
    joined = bool(kinds & JOINS)
    return not gap or (joined and (not others or (others == {"to"} and gap[-1].kind == "to")))


def _is_a_heading(tokens: Sequence[Token], index: int) -> bool:
    """As in "allergies: milk", but not a cue that has had its food already."""
    opens = at(tokens, seek(tokens, index, -1)).kind not in ITEMS
    return opens and at(tokens, index).kind in _HEADINGS


def _cue_before(tokens: Sequence[Token], first: int) -> Cue | None:
    index = seek(tokens, first, -1, LEFTWARD)
    token = at(tokens, index)
    passed = {t.kind for t in tokens[index + 1 : first]}
    if token.kind == "or":  # "nothing fried or spicy"
        index = seek(tokens, index, -1, LEFTWARD | AIMS | {"too"})
        token = at(tokens, index)
    if (
        token.kind == "comma"
        and _is_a_heading(tokens, index - 1)
        and passed <= {"plain", "to", "only"}
    ):
        index, token = index - 1, tokens[index - 1]
    if token.kind == "skip" and not passed & {"slot", "day"}:
        return "remove", index
    if (
        token.kind == "not"
        and at(tokens, seek(tokens, index, -1, frozenset({"but", "comma"}))).kind == "food"
    ):
        listed = seek(tokens, index, -1, ITEMS | JOINS | {"to", "plain", "but"})
        if at(tokens, listed).kind == "allergic":
            return "fine", index  # "allergic to peanuts but not tree nuts"
    aside = token.kind == "not" and at(tokens, seek(tokens, index, -1, JOINS)).kind == "allergy"
    if aside and index + 1 == first and at(tokens, first + 1).kind in ("stop", "comma"):
        return "fine", index  # "nut allergy (not coconut)"
    if token.kind == "except":
        return _exception(tokens, index), index
    if token.kind in BEFORE:
        stance = BEFORE[token.kind]
        said = {t.text for t in tokens[index + 1 : first]}
        if token.kind in ("reaction", "upset") and not said & _CAUSED_BY:
            return None
        if token.kind == "not" and at(tokens, seek(tokens, first, 1, ITEMS)).text in _FANS:
            return "dislike", index  # "not a fish person"
        return stance, index
    return ("want", first - 1) if "with" in passed else None


def _exception(tokens: Sequence[Token], index: int) -> Stance:
    """As in "Except" turns round what came before it."""
    for token in reversed(tokens[max(0, index - _MEMORY) : index]):
        if token.kind in ("not_allergic", "none"):
            return "allergic"
        if token.kind in ("anything", "like", "eat", "fine", "meh"):
            if token.kind == "anything" and any(t.kind == "not_allergic" for t in tokens[:index]):
                continue
            break
        if token.kind == "diet" and token.value != "omnivore":
            return "fine"
        if BEFORE.get(token.kind) in ("allergic", *REFUSALS):
            return "fine" if at(tokens, index - 1) is not token else "allergic"
    habit = any(token.kind in ("eat", "like") for token in tokens[max(0, index - 3) : index])
    return "dislike" if habit else "avoid"


def _cue_after(tokens: Sequence[Token], last: int) -> Cue | None:
    index = seek(tokens, last, 1, _RIGHTWARD)
    if (
        at(tokens, index).kind == "comma"
        and at(tokens, index + 1).kind in ("allergy", "allergic")
        and at(tokens, index + 2).kind in CLAUSE_ENDS
    ):
        return "allergic", index + 1  # "shellfish (allergy)"
    token = at(tokens, index)
    if at(tokens, last + 1).text == "in" and at(tokens, last + 2).kind == "food":
        index = seek(tokens, last + 2, 1, _RIGHTWARD)  # "sulphites in wine give me a rash"
        token = at(tokens, index)
    if token.kind in ("want", "tired") and at(tokens, seek(tokens, index, 1)).kind in (
        "reaction",
        "upset",
    ):
        index = seek(tokens, index, 1)  # "kiwi gives me hives"
        token = tokens[index]
    if token.kind not in _AFTER:
        return None
    ahead = seek(tokens, index, 1, LEFTWARD)
    follows = at(tokens, ahead).kind
    if token.kind in _TWO_WAY and follows in ITEMS | AIMS | {"too"}:
        pointed = at(tokens, index + 1).kind == "to"
        if pointed or token.kind not in ("allergy", "intolerant", "yuck") or index != last + 1:
            return None
    closes = follows in CLAUSE_ENDS and all(t.kind != "unknown" for t in tokens[index:ahead])
    if token.kind in ("not", "no", "like") and not closes:
        return None
    return _AFTER[token.kind], index


def _cut(tokens: Sequence[Token], items: tuple[int, ...], late: Stance) -> int:
    """How many of the items belong to the cue before them."""
    gaps = [{t.kind for t in tokens[a + 1 : b]} for a, b in pairwise(items)]
    commas = [n + 1 for n, gap in enumerate(gaps) if "comma" in gap]
    if commas:  # an allergy takes the longer reading
        return commas[0] if late == "allergic" else commas[-1]
    return 1 if late == "allergic" else len(items) - 1


def settle(tokens: Sequence[Token], items: tuple[int, ...], taken: set[int]) -> list[FoodMention]:
    """The list with its stance, or its two halves. Adds the cues that it uses to `taken`."""
    before, after = _cue_before(tokens, items[0]), _cue_after(tokens, items[-1])
    if before and before[1] in taken and at(tokens, before[1] + 1).kind != "to":
        before = None
    settled = _reconcile(tokens, items, before, after)
    stances = {mention.stance for mention in settled} | {"allergic"}
    if before and before[0] in stances:
        taken.add(before[1])
    if after:
        taken.add(after[1])
    return settled


def _reconcile(
    tokens: Sequence[Token], items: tuple[int, ...], before: Cue | None, after: Cue | None
) -> list[FoodMention]:
    if at(tokens, items[0] - 1).text == "in" and at(tokens, items[0] - 2).value == "sulphite":
        return [FoodMention(items, "fine")]  # "sulphites in wine" only says where they are found
    if not (before and after):
        return [FoodMention(items, *(before or after or ("unstated", None)))]
    (early, opening), (late, closing) = before, after
    opener, closer = tokens[opening], tokens[closing]
    if closer.kind in ("allergy", "intolerant") and closing == items[-1] + 1:
        # "No nut allergy" denies one, but "no nuts allergy!" is a warning without its comma.
        plural = tokens[items[-1]].text.endswith("s")
        denies = opener.kind in ("no", "not", "never") or opener.text.startswith(LACKING)
        crossed = any(t.kind == "comma" for t in tokens[opening:closing])
        withdrawn = opener.kind == "remove" and tokens[items[0]].definite  # "remove my egg allergy"
        if early == "not_allergic" or ((denies or withdrawn) and not plural and not crossed):
            return [FoodMention(items, "not_allergic" if late == "allergic" else "fine", closing)]
    if closer.kind == "free" and opener.kind in ("not", "meh"):
        return [FoodMention(items, "fine", closing)]
    if early == late:
        return [FoodMention(items, early, opening)]
    separate = tokens[closing - 1].kind != "comma" and any(
        t.kind == "comma" for t in tokens[items[0] : items[-1]]
    )
    opposed = (early in WELCOME) != (late in WELCOME) and early not in ("want", "swap")
    new_subject = closer.kind in ("reaction", "upset") and early == "dislike"
    opposed = opposed and opener.kind != "keep"  # "keep tuna and cod away from me"
    if len(items) > 1 and (separate or opposed or new_subject or early == "allergic"):
        cut = _cut(tokens, items, late)
        return [FoodMention(items[:cut], early, opening), FoodMention(items[cut:], late, closing)]
    if (
        early in ("allergic", "not_allergic", "theirs", "instead_of", "dislike")
        and late != "allergic"
    ):
        return [FoodMention(items, early, opening)]
    if late in WELCOME and early != "fine":
        return [FoodMention(items, early, opening)]
    return [FoodMention(items, late, closing)]
