"""Wishes about cost, time, health, protein, carbohydrate and the amount of food."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Literal

from platewise.language.food.tokens import AIMS, BREAKS, SEE_THROUGH, Token, at, clause, seek

Direction = Literal["lower", "higher"]

_DEGREES = frozenset(
    {"not", "no", "never", "too", "less", "low", "excess", "more", "high", "lack", "same", "meh",
     "remove", "avoid", "keep", "tired", "dislike", "cant_eat", "enough"}
)  # fmt: skip
_LEFTWARD = SEE_THROUGH.union(
    ("with", "something", "anything", "number", "want", "only", "portion", "eat")
)
_DOWN = frozenset({"less", "low", "excess", "no", "remove", "avoid", "too"})
_UP = frozenset({"more", "high", "lack"})
_NEGATIONS = frozenset({"not", "no", "never", "remove", "avoid"})
_OPPOSITE: dict[str, Direction] = {"lower": "higher", "higher": "lower"}
_COMPARATIVE = ("er", "est")
# Pleas that "not" takes back. It does not take back "takes forever".
_STATES = frozenset({"broke", "skint", "poor", "busy", "tired", "in hurry", "in rush", "on budget"})
_A_LONG_TIME = 45


@dataclass
class Aims:
    wanted: set[str] = field(default_factory=set)  # cost, time, health, protein, carb
    waived: set[str] = field(default_factory=set)  # those, or calories, said not to matter
    directions: set[Direction] = field(default_factory=set)
    any_calories: bool = False  # "don't worry about the calories"
    minutes: int | None = None
    portion: float | None = None
    resize: bool = False  # it is the portion that should change, not the dish
    heard: bool = False
    doubts: list[str] = field(default_factory=list)


@dataclass(frozen=True)
class _Around:
    """The words of degree on either side of an aim."""

    before: tuple[str, ...]  # nearest first
    after: str
    waived: bool


def _around(tokens: Sequence[Token], index: int) -> _Around:
    before: list[str] = []
    left = seek(tokens, index, -1, _LEFTWARD)
    if at(tokens, index - 1).kind == "size" and tokens[index].value == "calories":
        before.append("more" if tokens[index - 1].value == "higher" else "less")
    while at(tokens, left).kind in _DEGREES and len(before) < 3:
        before.append(tokens[left].kind)
        left = seek(tokens, left, -1, _LEFTWARD)
    if (
        not before
        and tokens[index].text in ("small", "big", "large")
        and at(tokens, index - 1).kind == "portion"
    ):
        before.append("too")  # "the portion is small" is a complaint
    joint = at(tokens, left)
    listed = joint.kind == "or" or (joint.kind == "and" and not before)
    if listed and at(tokens, left - 1).kind in AIMS and left > index - 5:
        # One "don't care about" or "less" covers a list; only the list's head is looked at.
        head = seek(
            tokens,
            left,
            -1,
            _LEFTWARD
            | AIMS
            | {"and", "or", "comma"}
            | ({"more", "less", "low", "high"} if before else set()),
        )
        kind = at(tokens, head).kind
        if kind in _DEGREES and (joint.kind == "or" or tokens[index].kind == "topic"):
            before.append(kind)
    right = seek(tokens, index, 1, SEE_THROUGH | {"portion"})
    while (
        at(tokens, right).kind in ("and", "or")
        and at(tokens, right + 1).kind == "topic"
        and not before
    ):
        right = seek(tokens, right + 1, 1)
    after = at(tokens, right).kind
    if after in _DEGREES and at(
        tokens, seek(tokens, right, 1, _LEFTWARD | _DEGREES)
    ).kind in AIMS | {"food"}:
        after = ""  # it belongs to what follows
    if any(t.text == "down" for t in tokens[index + 1 : right]):
        after = "less"
    content = (
        after == "fine"
        and tokens[index].kind in ("topic", "bad")
        and not set(before) & (_NEGATIONS | {"less", "low", "too"})
    )
    content = content and not (tokens[index].value == "protein" and before)
    waived = "meh" in before or after in ("no_matter", "meh") or content
    return _Around(tuple(before), after, waived)


def read_aims(tokens: Sequence[Token]) -> Aims:
    aims = Aims()
    for index, token in enumerate(tokens):
        if token.kind in ("minutes", "hours"):
            _duration(aims, tokens, index)
        elif token.kind == "portion" or token.text in ("half", "halve", "double", "triple"):
            _portion(aims, tokens, index)
        elif token.kind in AIMS:
            aims.heard = True
            around = _around(tokens, index)
            if around.waived:
                aims.waived.add(token.value)
                aims.any_calories |= token.value == "calories" and around.after != "fine"
            elif token.kind == "size" and at(tokens, index + 1).kind == "topic":
                continue  # "a bigger protein hit", "a small budget"
            elif token.kind in ("size", "appetite"):
                _amount(aims, token, around)
            elif token.value == "calories":
                _calories(aims, tokens, index, around)
            else:
                _quality(aims, tokens, index, around)
    if not aims.heard and (direction := _bare_amount(tokens)):
        aims.directions.add(direction)
    if len(aims.directions) > 1:
        aims.directions.clear()
        aims.doubts.append("both more and less food")
    return aims


def _bare_amount(tokens: Sequence[Token]) -> Direction | None:
    """With nothing else named, "too much" and "I need more" are about the food on the plate."""
    if any(token.kind in ("food", "dish", "unknown", "something") for token in tokens):
        return None
    for index, token in enumerate(tokens):
        wanted = at(tokens, index - 1).kind == "want"
        if token.text.startswith("too much") or (wanted and token.text == "less"):
            return "lower"
        if token.text in ("not enough", "too little", "need more") or (
            wanted and token.text == "more"
        ):
            return "higher"
    return None


def _quality(aims: Aims, tokens: Sequence[Token], index: int, around: _Around) -> None:
    token, before = tokens[index], around.before
    nearest = before[0] if before else ""
    negated = bool(_NEGATIONS & set(before[1:]))
    aim = "health" if token.value in ("vice", "virtue") else token.value
    backwards = False
    if token.kind == "topic":
        if "same" in (*before, around.after) or (
            before == ("keep",) and around.after not in _DOWN | _UP
        ):
            return
        more_is_better = token.value in ("protein", "virtue", "health")
        if around.after == "more" and token.value == "cost" and nearest in _NEGATIONS:
            return  # "I don't want it to cost more" sets a ceiling
        if token.text.startswith("spend") and at(
            tokens, seek(tokens, index, 1, frozenset({"number", "plain", "more", "less", "over"}))
        ).kind in ("minutes", "hours"):
            return
        if before == ("enough",) or (before == ("tired",) and token.value == "protein"):
            return  # "enough protein already"
        if before == ("not",) and tokens[index].definite:
            return  # "it's not the price"
        if more_is_better:
            backwards = nearest in ("less", "excess") or around.after in ("excess", "less")
            backwards |= (
                nearest == "low" and at(tokens, index - 1).text == "low" and before[1:] != ("too",)
            )
            if (negated and (backwards or nearest == "more")) or nearest in ("remove", "avoid"):
                return  # "without losing protein", "I don't want more protein"
        else:
            backwards = (
                nearest == "more"
                or (nearest == "lack" and token.value == "carb")
                or (
                    nearest == "high"
                    and at(tokens, index - 1).text == "high"
                    and token.value == "carb"
                )
            )
            if token.value == "time" and nearest == "more":
                return  # "I have plenty of time"
            backwards &= (
                token.text != "budget"
                or at(tokens, seek(tokens, index, -1, _LEFTWARD - {"something"} | {"more"})).kind
                != "something"
            )
            if negated and (backwards or nearest in ("low", "less")):
                return
            if (
                token.value == "time"
                and not before
                and around.after not in _DOWN
                and token.text == "time"
                and not token.definite
            ):
                return  # "next time"
    elif token.kind == "good":
        described = around.after == "enough" and not _NEGATIONS & set(before)
        unwanted = nearest in _NEGATIONS and (
            token.text.endswith(_COMPARATIVE) or nearest == "avoid"
        )
        if described or unwanted or _only_described(tokens, index):
            return
        backwards = nearest in ("too", "less", "tired")
    elif token.kind == "bad":
        if nearest == "more" and negated:
            return  # "but not more expensive" sets a ceiling
        sarcastic = tokens[index].asked and any(
            t.text == "it" for t in tokens[max(0, index - 2) : index]
        )
        backwards = (nearest == "more" and not sarcastic) or (
            not before and _asked_for(tokens, index)
        )
        if (
            token.text in ("long", "hard", "sweet", "dear", "longer", "fried")
            and not before
            and not backwards
            and not at(tokens, index - 1).text.startswith("take")
        ):
            return
    elif token.text in _STATES and at(tokens, index - 1).kind == "not":
        return
    if backwards:
        aims.doubts.append(" ".join(t.text for t in tokens[max(0, index - 1) : index + 1]))
    else:
        aims.wanted.add(aim)


def _asked_for(tokens: Sequence[Token], index: int) -> bool:
    return at(tokens, seek(tokens, index, -1)).kind in ("something", "want")


def _only_described(tokens: Sequence[Token], index: int) -> bool:
    """Whether it only describes the meal: "It's cheap but it takes too long"."""
    if tokens[index].text.endswith(_COMPARATIVE):
        return False
    if at(tokens, index - 1).text == "already":
        return True
    span = clause(tokens, index)
    opening = [tokens[i] for i in span if i < index]
    told = not opening or any(
        t.text in ("it", "this", "that", "already") or t.kind == "like" for t in opening
    )
    told = told and (bool(opening) or at(tokens, span.stop + 1).kind == "too")
    asks = any(
        t.kind in ("something", "want", "keep", "not", "more", "swap", "lack")
        or t.text in ("make", "should", "must", "has", "can", "could")
        for t in opening
    )
    return told and not asks and at(tokens, span.stop).kind == "but"


def _amount(aims: Aims, token: Token, around: _Around) -> None:
    direction: Direction = "lower" if token.value == "lower" else "higher"
    before = set(around.before)
    negated = bool(before & _NEGATIONS)
    if token.kind == "appetite":
        if negated and "hungry" not in token.text:
            return
        turned = negated and not before & {"avoid", "remove"}
    elif around.after == "enough":
        if not negated:
            return
        turned = False
    elif negated and token.text.endswith("er") and "too" not in before:
        return  # "no bigger"
    else:
        turned = negated or bool(before & {"too", "less", "excess"})
    aims.directions.add(_OPPOSITE[direction] if turned else direction)


def _calories(aims: Aims, tokens: Sequence[Token], index: int, around: _Around) -> None:
    before, after = around.before, around.after
    nearest = before[0] if before else ""
    if "same" in (*before, after) or (before == ("keep",) and after not in _DOWN | _UP):
        return
    if nearest in ("more", "less") and _NEGATIONS & set(before[1:]):
        return  # "without more calories"
    if (
        (nearest in _UP and _NEGATIONS & set(before[1:]))
        or nearest in _DOWN
        or after in ("less", "excess", "high")
    ):
        aims.directions.add("lower")
    elif nearest in _UP or after in ("more", "lack"):
        aims.directions.add("higher")
    elif after == "low":
        aims.directions.add("lower" if nearest == "keep" else "higher")
    else:
        # The verdict may come later: "it's the calories, too high", "900 calories? way too many".
        later = {token.kind for token in tokens[index + 1 : index + 8]}
        lead = at(tokens, seek(tokens, index, -1, frozenset({"number"}))).text
        if lead in ("only", "add") or ("lack" in later and "excess" not in later):
            aims.directions.add("higher")
        elif later & {"excess", "less", "out"}:
            aims.directions.add("lower")
        elif not any(token.kind in ("size", "appetite") for token in tokens):
            aims.doubts.append(tokens[index].text)


def _duration(aims: Aims, tokens: Sequence[Token], index: int) -> None:
    count = at(tokens, index - 1)
    number = float(count.value) if count.kind == "number" else None
    if number is None and tokens[index].kind == "minutes":
        return
    minutes = (number or 1) * (60 if tokens[index].kind == "hours" else 1)
    span = [tokens[i] for i in clause(tokens, index)]
    kinds = {token.kind for token in span}
    aims.heard = True
    if kinds & {"meh", "no_matter"} or ("fine" in kinds and minutes >= _A_LONG_TIME):
        return
    limit = bool(kinds & {"less", "only"})
    complaint = bool(kinds & {"too", "not", "no", "tired", "avoid", "excess", "cant_eat"}) or any(
        t.text.startswith(("take", "took", "who")) for t in span
    )
    aims.wanted.add("time")
    if 1 <= minutes <= 240 and (limit or (not complaint and minutes < _A_LONG_TIME)):
        aims.minutes = round(minutes)


def _portion(aims: Aims, tokens: Sequence[Token], index: int) -> None:
    token = tokens[index]
    if token.kind == "number":
        follows = at(tokens, seek(tokens, index, 1, frozenset({"plain"}))).kind
        if follows not in BREAKS | {"and", "for", "slot", "day", "tonight"}:
            return
        count = token
    else:
        count = at(tokens, seek(tokens, index, -1, frozenset({"plain"})))
        if count.kind != "number":
            count = at(tokens, seek(tokens, index, 1, frozenset({"to"})))
        if token.text == "x" and at(tokens, index + 1).kind in AIMS:
            return
    if count.kind == "number" and 0.25 <= float(count.value) <= 3:
        aims.portion = float(count.value)
        if aims.portion != 1:
            aims.directions.add("lower" if aims.portion < 1 else "higher")
    else:
        around = _around(tokens, index)
        nearest = around.before[0] if around.before else around.after
        if around.waived or nearest == "same":
            return
        if nearest in ("less", "excess", "avoid"):
            aims.directions.add("lower")
        elif nearest in ("more", "lack"):
            aims.directions.add("higher")
        elif not any(tokens[i].kind in ("size", "appetite") for i in clause(tokens, index)):
            return
    aims.heard = aims.resize = True
