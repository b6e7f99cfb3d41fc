"""Seeded messages that nobody would type."""

import random

from platewise.domain.limits import MESSAGE_CHARACTERS

_OPENINGS = (
    "I ate", "I drank", "I weigh", "bench", "squat 3 x", "I ran", "swap dinner on", "skip", "move",
    "set my budget to", "my age is", "my height is", "move dinner to", "I have", "plan the week of",
    "change that to", "delete", "calories in", "recipes under", "what did I eat", "tick off",
    "I'm allergic to", "same as", "can I have", "undo", "move my workout to", "",
)  # fmt: skip
_NUMBERS = (
    "0", "-5", "0.0", "2", "7", "31", "99999", "9" * 25, "9" * 400, "1e309", "nan", "inf", "1/0",
    "0/0", "1.2.3", "1,2,3", ".5", "½", "²", "٣", "五", "①", "24:61", "0000-00-00", "9999-12-31",
    "0001-01-01", "31/2", "99/99/99", "0x0", "a million", "0.0000001",
)  # fmt: skip
_WORDS = (
    "g", "kg", "lb", "stone", "ml", "litres", "kcal", "cups", "sets", "reps", "x", "at", "@", "%",
    "$", "minutes", "hours", "days ago", "weeks ago", "days", "times", "servings", "eggs", "water",
    "of rice", "lunch", "Monday", "February", "th", "pm", "and", "not", "no wait", "to", ",", ".",
    "half", "each", "percent", "g protein",
)  # fmt: skip
_ODD = (
    "\x00", "\u200b", "\u202e", "\ufeff", "İ", "ß", "ﬃ", "ǅ", "é́́", "👨‍👩‍👧", "\U0010ffff",
    "\n", "\t", "\\", "(", "[", "*", "{0}", "%s", "'", '"', "ـ", "ﷺ",
)  # fmt: skip
REPEATED = ("no ", "no egg ", "cheap ", "zq ", "mon ", "egg except ", "it cheap but ", "a", "1",
            "2 eggs and ", "3x8, ", "1 ", ". ", "swap lunch. ", "ﷺ", "I ate 2 eggs ")  # fmt: skip


def longest(unit):
    return (unit * MESSAGE_CHARACTERS)[:MESSAGE_CHARACTERS]


def odd_texts(count, seed):
    rng = random.Random(seed)
    for _ in range(count):
        parts = [rng.choice(_OPENINGS)]
        for _ in range(rng.randint(1, 3)):
            parts += [rng.choice(_NUMBERS), *rng.choices(_WORDS, k=rng.randint(0, 2))]
        if rng.random() < 0.3:
            parts.insert(rng.randrange(len(parts) + 1), rng.choice(_ODD))
        yield " ".join(parts)[:MESSAGE_CHARACTERS]
