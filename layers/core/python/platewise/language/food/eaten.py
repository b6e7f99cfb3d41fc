"""What a person says they ate, item by item."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from platewise.domain.food.units import Units
from platewise.domain.people.schedule import Slot
from platewise.language.clause import FoodPhrase
from platewise.language.food.helpings import Helping, Larder, total_of
from platewise.language.food.portions import in_digits
from platewise.language.food.together import names_in_context, without_repeats
from platewise.language.text.normaliser import N
from platewise.language.values.dates import TIME_WORDS, When
from platewise.language.values.measures import CALORIES, GLASS_ML, calories_of, read_drinks

_MACRO_AFTER = re.compile(
    rf"\b(?P<grams>{N}) (?:(?:g|grams?) )?(?:of )?(?P<name>protein|pro|carbs?|fats?|[pcf])\b"
    r"(?! (?:powder|shake|bar|ball|scoop|free|yog|pancake|of\b))"
)
_MACRO_BEFORE = re.compile(
    rf"\b(?P<name>protein|pro|carbs?|fats?|[pcf]) (?:, |was |of )?(?P<grams>{N})(?: g| grams)?\b"
)
_MACRO_NAMES = {"p": "protein", "c": "carbs", "f": "fat"}
_KCAL_A_GRAM = {"protein": 4, "carbs": 4, "fat": 9}
_WATER = re.compile(r"(?<!coconut )(?<!tonic )\bwaters?\b(?! (?:melon|chestnut|cracker|biscuit))")
_SHARES = {"half": 0.5, "double": 2.0, "twice": 2.0, "quarter": 0.25, "most": 0.75, "third": 0.33}
_SHARE = re.compile(
    rf"\b(?:({'|'.join(_SHARES)})|({N}) (?:portions?|servings?|x)|(0\.\d+|[12]\.\d+$))\b"
)
_SKIPPED = re.compile(r"\b(?:skipped|missed|no) (?:the |my )?$")


_EVENING = ("tonight", "this evening", "last night")


@dataclass(frozen=True)
class Item:
    """It has helpings, calories or millilitres; or is not known."""

    name: str
    slot: Slot | None = None
    helpings: tuple[Helping, ...] = ()
    kcal: float | None = None
    macros: tuple[tuple[str, float], ...] = ()
    ml: float | None = None

    @property
    def known(self) -> bool:
        return bool(self.helpings or self.ml or self.kcal is not None)


def read_item(phrase: str, larder: Larder, units: Units = "metric") -> Item:
    phrase = re.sub(r"(?<=[a-z]) (?:in|made with|mixed with) water\b", "", phrase)  # tuna, porridge
    phrase = re.sub(r"\b((?:glass|bottle)\w* of (?:red|white))$", r"\1 wine", phrase)
    if _WATER.search(phrase):
        drinks = read_drinks(phrase, units)
        return Item("water", ml=drinks[0].ml if drinks else GLASS_ML)
    return Item(phrase, helpings=tuple(larder.read(phrase)))


def _macros(said: str) -> list[re.Match[str]]:
    """People put each name either always after its figure, or always before."""
    after, before = ([*pattern.finditer(said)] for pattern in (_MACRO_AFTER, _MACRO_BEFORE))
    leads = (
        before
        and len(before) >= len(after)
        and not (after and after[0].start() < before[0].start())
    )
    found = before if leads else after
    # One letter alone is too little to go by.
    return found if len(found) > 1 else [one for one in found if len(one["name"]) > 1 and not leads]


def _without(figures: Sequence[re.Match[str]], phrase: FoodPhrase) -> FoodPhrase:
    spans = [
        range(figure.start() - phrase.start, figure.end() - phrase.start) for figure in figures
    ]
    kept = "".join(c for at, c in enumerate(phrase.text) if not any(at in span for span in spans))
    return replace(
        phrase, text=re.sub(r"^(?:an? )?(?:worth )?(?:of |$)", "", " ".join(kept.split()))
    )


def read_share(said: str) -> float | None:
    """How much of a planned meal: "half", "two portions"."""
    found = _SHARE.search(TIME_WORDS.pattern.sub("", said))
    return (_SHARES.get(found[1]) or float(found[2] or found[3])) if found else None


def read_eaten(
    when: When, phrases: Sequence[FoodPhrase], larder: Larder, units: Units
) -> tuple[list[Item], list[str]]:
    """The items, and the numbers that none of them accounts for."""
    said, placed = when.said, list[tuple[FoodPhrase, Item]]()
    stated = list(CALORIES.finditer(said))
    macros = _macros(CALORIES.sub(lambda found: "#" * len(found[0]), said))
    taken = [figure.span() for figure in (*stated, *macros)] + [(p.start, p.end) for p in phrases]
    named = [one for phrase in phrases if (one := _without([*stated, *macros], phrase)).text]
    for phrase, name in names_in_context(said, named):
        taken.append((phrase.start, phrase.end))
        mixer = name == "water" and placed and said[: phrase.start].endswith((" in ", " with "))
        if not mixer:
            placed.append(
                (phrase, replace(read_item(name, larder, units), slot=_slot_of(phrase, when)))
            )
    kept = without_repeats([one for _, item in placed for one in item.helpings])
    placed = [p for p in placed if all(any(one is k for k in kept) for one in p[1].helpings[:1])]
    for figure in stated:
        placed = _with_calories(placed, figure, when)
    items = [item for _, item in placed]
    grams = {_MACRO_NAMES[one["name"][0]]: float(one["grams"]) for one in macros}
    if not stated and len(grams) == len(_KCAL_A_GRAM):
        kcal = sum(_KCAL_A_GRAM[name] * amount for name, amount in grams.items())
        items = [Item(" and ".join(item.name for item in items), when.slot, kcal=kcal)]
    counted = [n for n, item in enumerate(items) if item.kcal]
    if len(counted) == 1:
        items[counted[0]] = replace(items[counted[0]], macros=tuple(grams.items()))
    rest = "".join(" " if any(a <= at < b for a, b in taken) else c for at, c in enumerate(said))
    rest = re.sub(
        r"\b(?:at|around|about|by|meal) \d\d?\b(?!\.\d)", "", TIME_WORDS.pattern.sub("", rest)
    )
    return items, [figure for figure in re.findall(rf"\b{N}\b", rest) if figure != "1"]


def _slot_of(phrase: FoodPhrase, when: When) -> Slot | None:
    """People name each meal either always before its food, or always after."""
    meals = [one for one in when.mentions if one.slot]
    evening = (one for one in when.mentions if when.said[one.start : one.end] in _EVENING)
    if meals and {*when.slots} <= {"breakfast", "lunch"}:  # "soup for lunch, and pizza tonight"
        meals = sorted(
            [*meals, *(replace(one, slot="dinner") for one in evening)], key=lambda one: one.start
        )
    if skipped := [one for one in meals if _SKIPPED.search(when.said[: one.start])]:
        meals = [one for one in meals if one not in skipped]
        if len(meals) < 2:
            return meals[0].slot if meals else None
    if len(meals) < 2:
        return when.slot
    before = [one.slot for one in meals if one.start < phrase.start]
    after = [one.slot for one in meals if one.start > phrase.start]
    leads = len(when.said[: meals[0].start].split()) <= 2
    return (before[-1:] or after)[0] if leads else (after or before[-1:])[0]


def _is_plain(item: Item) -> bool:
    """Nobody looks up the calories of an apple, so a figure after one is for the whole meal."""
    return bool(item.helpings) and all(one.food.source == "catalogue" for one in item.helpings)


def _with_calories(
    placed: list[tuple[FoodPhrase, Item]], stated: re.Match[str], when: When
) -> list[tuple[FoodPhrase, Item]]:
    """A figure is for the phrase that holds it, or else for what was listed before it."""
    kcal, start, end = calories_of(stated), *stated.span()
    open_ = [n for n, (_, item) in enumerate(placed) if not (item.kcal or item.ml)]
    holding = [n for n in open_ if placed[n][0].start <= start < placed[n][0].end]
    covered = holding or [n for n in open_ if placed[n][0].end <= start] or open_
    if not covered:
        return [*placed, (FoodPhrase("", start, end), Item("", when.slot, kcal=kcal))]
    items = [placed[n][1] for n in covered]
    others = [helping for item in items[:-1] for helping in item.helpings]
    if (
        others
        and kcal < total_of(others).kcal + max(150, total_of(items[-1].helpings).kcal / 2)
        and not _is_plain(items[-1])
    ):
        covered = [
            n for n in covered if n == covered[-1] or not placed[n][1].helpings
        ]  # too little to be for them all
    if stated["each"]:
        covered = covered[-1:]
        many = re.match(N, in_digits(placed[covered[0]][1].name))
        kcal *= float(many[0]) if many else 1
    phrase, first = placed[covered[0]]
    merged = Item(" and ".join(placed[n][1].name for n in covered), first.slot, kcal=kcal)
    kept = ((n, pair) for n, pair in enumerate(placed) if n not in covered[1:])
    return [(phrase, merged) if n == covered[0] else pair for n, pair in kept]
