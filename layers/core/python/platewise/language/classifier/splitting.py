"""Cut a message that holds several requests into one clause for each."""

import re

from platewise.language.classifier.scoring import REMARK, TextClassifier, Verdict, log_odds
from platewise.language.food.names import is_food_name
from platewise.language.text.utterance import Utterance
from platewise.language.values.dates import continues_the_days, names_a_day, without_places

MOST_CLAUSES = 8
_JOINING = frozenset({"and", "also", "then", "but", "plus", "so", "oh", "anyway", "btw", ",", "."})
_VERBS = frozenset({("log",), ("swap",), ("skip",), ("lock",), ("move",), ("delete",)})
_OF_SHOPPING = ("tick_item", "set_pantry", "edit_list")
_EATEN = frozenset({"had", "ate", "log", "eaten", "drank", "breakfast", "lunch", "dinner", "snack"})
_SCOPE = re.compile(r"\b(?:just|only|once|please|that day)\b")  # "just this week" asks for nothing
_A_MEASURE = re.compile(
    r"(?:my )?(?:waist|hips|body fat|bp|blood pressure|glucose) (?:is |was )?\d"
)
_A_WEIGHT = re.compile(r"\d (?:kg|lbs?|pounds|st|stone)\b")
_PLAUSIBLE = 0.4
# These sound like a setting, and only finish the request before them.
_QUALIFIERS = {
    "log_food": re.compile(
        r"(?:[\d.]+ (?:g |grams )?(?:of )?(?:protein|k?cal\w*)(?: and | , |$))+$"
    ),
    "make_plan": re.compile(r"(?:max(?:imum)?|at most|only|no more than|under) \d"),
}


def trimmed(words: tuple[str, ...]) -> tuple[str, ...]:
    """Without what only joins it to its neighbours."""
    kept = [at for at, word in enumerate(words) if word not in _JOINING]
    return words[kept[0] : kept[-1] + 1] if kept else words


def seam_features(
    classifier: TextClassifier, message: Utterance, first: int, seam: int
) -> dict[str, float] | None:
    """What speaks for a cut before piece `seam`. None where the sides are not two requests."""
    before = message.part(first, seam)
    if continues_the_days(before.words, message.pieces[seam].words):
        return None
    left = classifier.skim(trimmed(before.words))
    if left.command == REMARK or left.confidence < _PLAUSIBLE:
        return None
    ends = {min(end, len(message.pieces)) for end in (seam + 1, seam + 2, seam + 4)}
    sides = {end: classifier.skim(trimmed(message.part(seam, end).words)) for end in sorted(ends)}
    requests = [end for end, side in sides.items() if side.command != REMARK]
    if not requests:
        return None
    end = max(requests, key=lambda end: min(sides[end].confidence, 0.95))
    right = sides[end]
    # "Skip breakfast and lunch", "fish fingers and chips".
    if not without_places(_SCOPE.sub("", " ".join(right.words))) or is_food_name(right.words):
        return None
    if right.confidence < _PLAUSIBLE or _are_one(left, right):
        return None
    both, opening = classifier.skim(message.part(first, end).words), message.pieces[seam].words
    odds = {
        "left": left.confidence,
        "right": right.confidence,
        "weaker": min(left.confidence, right.confidence),
        "next piece": sides[seam + 1].commands[right.command],
        "both as left": both.commands[left.command],
        "both as right": both.commands[right.command],
        "both": both.confidence,
    }
    marks = (
        f"after {before.words[-1:]}",
        f"opens {opening[:1]}",
        f"begins {right.words[:1]}",
        f"left {left.command}",
        f"right {right.command}",
        f"left of {min(len(left.words), 5)}",
        f"right of {min(len(right.words), 5)}",
        f"{left.command} then {right.command}",
    )
    return {name: log_odds(chance) / 3 for name, chance in odds.items()} | dict.fromkeys(marks, 1.0)


def _are_one(left: Verdict, right: Verdict) -> bool:
    """A command reads a list by itself, unless each item has its own day or its own verb."""
    qualifier = _QUALIFIERS.get(left.command)
    if qualifier and right.command == "update_profile" and qualifier.match(" ".join(right.words)):
        return True
    if left.command != right.command:
        of_shopping = left.command in _OF_SHOPPING
        listed = right.command == "log_food" or (
            right.command == "advise" and len(right.words) == 1
        )
        return of_shopping and listed and not _EATEN & {*right.words}
    if left.command == "change_plan" and left.tag(left.command) != right.tag(right.command):
        return False
    dated = names_a_day(" ".join(left.words)) and names_a_day(" ".join(right.words))
    return not dated or min(len(left.words), len(right.words)) < 3


def _is_plainly_another(message: Utterance, first: int, seam: int) -> bool:
    """As in "log an apple, log a pear", or in a weigh-in with a measurement after it."""
    if _A_MEASURE.match(" ".join(trimmed(message.pieces[seam].words))):
        return _A_WEIGHT.search(message.part(first, seam).said) is not None
    verbs = {trimmed(message.pieces[at].words)[:1] for at in (first, seam)}
    return len(verbs) == 1 and verbs <= _VERBS


def clauses_of(message: Utterance, classifier: TextClassifier) -> list[Utterance]:
    head, starts = classifier.weights.heads["seam"], [0]
    for seam in range(1, len(message.pieces)):
        if len(starts) == MOST_CLAUSES:
            break
        if _is_plainly_another(message, starts[-1], seam):
            starts.append(seam)
        elif features := seam_features(classifier, message, starts[-1], seam):
            starts += [seam] if head.logits(features, None)[0] > 0 else []
    # The cuts were made by n-grams alone. One stands only if the whole classifier agrees.
    kept = [0]
    for seam, end in zip(starts[1:], [*starts[2:], len(message.pieces)], strict=False):
        parts = message.part(kept[-1], seam), message.part(seam, end)
        left, right = (classifier.read(trimmed(part.words)) for part in parts)
        two = REMARK not in (left.command, right.command) and not _are_one(left, right)
        kept += [seam] if two or _is_plainly_another(message, kept[-1], seam) else []
    ends = [*kept[1:], len(message.pieces)]
    return [message.part(first, end) for first, end in zip(kept, ends, strict=True)]
