"""Cutting a message that holds several requests into one clause for each."""

from platewise.language.classifier.scoring import REMARK, TextClassifier, Verdict, log_odds
from platewise.language.text.utterance import Utterance
from platewise.language.values.dates import names_a_day

MOST_CLAUSES = 8
_JOINING = frozenset({"and", "also", "then", "but", "plus", "so", "oh", "anyway", "btw", ",", "."})
_PLAUSIBLE = 0.4


def trimmed(words: tuple[str, ...]) -> tuple[str, ...]:
    """Without what only joins it to its neighbours."""
    kept = [at for at, word in enumerate(words) if word not in _JOINING]
    return words[kept[0] : kept[-1] + 1] if kept else words


def seam_features(
    classifier: TextClassifier, message: Utterance, first: int, seam: int
) -> dict[str, float] | None:
    """What speaks for a cut before piece `seam`. None where the sides are not two requests."""
    before = message.part(first, seam)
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
    """A command reads a list by itself, unless each item is said in full or has its own day."""
    if left.command != right.command:
        return False
    if left.words[:1] == right.words[:1] and left.words[0] not in ("a", "an", "i", "my", "the"):
        return left.words[0].isdigit()
    return not (names_a_day(" ".join(left.words)) and names_a_day(" ".join(right.words))) or (
        min(len(left.words), len(right.words)) < 3
    )


def clauses_of(message: Utterance, classifier: TextClassifier) -> list[Utterance]:
    head, starts = classifier.weights.heads["seam"], [0]
    for seam in range(1, len(message.pieces)):
        features = seam_features(classifier, message, starts[-1], seam)
        if features and len(starts) < MOST_CLAUSES and head.logits(features, None)[0] > 0:
            starts.append(seam)
    ends = [*starts[1:], len(message.pieces)]
    return [message.part(first, end) for first, end in zip(starts, ends, strict=True)]
