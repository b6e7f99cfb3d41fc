"""Food words that are also what a cook does, or what something looks like."""

from collections.abc import Sequence


def _set(text: str) -> frozenset[str]:
    return frozenset(text.split())


# "Butter the dish" and "flour the board" need the food, so those two are not here.
_VERBS = _set(
    "cream toast roll wrap chop mince squash mash spread dip crumb crisp crumble fish bake "
    "sandwich scallop pickle jam milk curry slice fillet bun tart sponge stuffing rub puff pop "
    "whip shake cake"
)
_OBJECTS = _set("the a an it them each your all together out up off into until well lightly")
_BEFORE_A_VERB = _set(", and then to now just gently lightly or first next finally you")
_ONLY_IN_THE_PLURAL = _set("fry grit frosty smarty twisty quaver yorkshire green")
_BEFORE_TIL = _set("with of and add some sprinkle roasted toasted white black safed kala tbsp tsp")
_AFTER_TIL = _set("seed oil ka ke ki ladoo chikki chutney ,") | {""}
_TEXTURES = _set("creamy buttery nutty milky")
_BECOMING = _set("until till turn smell go look become get taste")
_LIKENESS = _set("sized size shaped shape coloured colored like consistency texture")
_LIKENED = (
    ("size", "of"),
    ("consistency", "of"),
    ("texture", "of"),
    ("resemble",),
    ("look", "like"),
    ("smell", "of"),
    ("smell", "like"),
)
_BEFORE_A_LIKENESS = _set("a an the thick thin fine coarse small large single double wet")


def is_another_sense(parts: Sequence[str], start: int, end: int, written: str) -> bool:
    """`parts` are the sentence's words in the singular; `written` is the phrase as typed."""
    if written in _ONLY_IN_THE_PLURAL:
        return True
    word, before = " ".join(parts[start:end]), parts[max(0, start - 6) : start]
    after = parts[end] if end < len(parts) else ""
    opens = not before or before[-1] in _BEFORE_A_VERB
    # "Cream to serve" opens a sentence too, so it takes an object to make a verb.
    if word in _VERBS and opens and after in _OBJECTS:
        return True
    if word == "til":  # Hindi for sesame
        return after not in _AFTER_TIL and not (before and before[-1] in _BEFORE_TIL)
    if word in _TEXTURES and _BECOMING.intersection(before):
        return True
    while before and before[-1] in _BEFORE_A_LIKENESS:
        before = before[:-1]
    return after in _LIKENESS or any(tuple(before[-len(cue) :]) == cue for cue in _LIKENED)
