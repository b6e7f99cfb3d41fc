"""What a person says they ate, item by item."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from platewise.domain.food.catalogue import Catalogue
from platewise.domain.food.recipes import nutrients_of
from platewise.domain.food.units import Units
from platewise.domain.people.schedule import Slot
from platewise.language.clause import FoodPhrase
from platewise.language.food.portions import Portion, in_digits, read_portion
from platewise.language.text.normaliser import N
from platewise.language.text.phrases import Phrase
from platewise.language.values.dates import TIME_WORDS, When
from platewise.language.values.measures import CALORIES, GLASS_ML, calories_of, read_drinks

_NOTHING_IN_IT = Phrase(
    r"(\d+ )?((cups?|mugs?|cans?|glass(es)?) of )?((green|black|herbal|mint|peppermint) )?teas?",
    r"(\d+ )?((cans?|glass(es)?) of )?(diet (cokes?|sodas?|pepsis?|colas?)|coke zero|pepsi max)",
)
_MACRO = re.compile(rf"\b({N}) (?:(?:g|grams?) )?(?:of )?(protein|carbs|fat)\b(?! [psb])")
_WATER = re.compile(r"(?<!coconut )(?<!tonic )\bwaters?\b(?! (?:melon|chestnut))")
_WEIGHED = re.compile(
    rf"(?: ,| about| around| roughly| approx| was| it| maybe| like)* "
    rf"({N} (?:g|grams?|oz|ounces?|ml|cups?))\b(?! (?:of )?(?:protein|carbs|fat))"
)
_SHARES = {"half": 0.5, "double": 2.0, "twice": 2.0, "quarter": 0.25, "most": 0.75, "third": 0.33}
_SHARE = re.compile(rf"\b(?:({'|'.join(_SHARES)})|({N}) (?:portions?|servings?|x)|(0\.\d+))\b")
_IN_A_DRINK = re.compile(
    r"\b(?:tea|coffee|brew|cuppa|chai|(?:cup|mug) of \w+)s? (?:with|,) (?:a |some )?$"
)


@dataclass(frozen=True)
class Item:
    """It has a portion, calories or millilitres; or is not known."""

    name: str
    slot: Slot | None = None
    portion: Portion | None = None
    kcal: float | None = None
    macros: tuple[tuple[str, float], ...] = ()
    ml: float | None = None

    @property
    def known(self) -> bool:
        return bool(self.portion or self.ml or self.kcal is not None)


def read_item(phrase: str, catalogue: Catalogue, units: Units = "metric") -> Item:
    if _WATER.search(phrase):
        drinks = read_drinks(phrase, units)
        return Item("water", ml=drinks[0].ml if drinks else GLASS_ML)
    if _NOTHING_IN_IT.pattern.fullmatch(in_digits(phrase)):
        return Item(phrase, kcal=0)
    return Item(phrase, portion=read_portion(phrase, catalogue))


def read_share(said: str) -> float | None:
    """How much of a planned meal: "half", "two portions"."""
    found = _SHARE.search(TIME_WORDS.pattern.sub("", said))
    return (_SHARES.get(found[1]) or float(found[2] or found[3])) if found else None


def read_eaten(
    when: When, phrases: Sequence[FoodPhrase], catalogue: Catalogue, units: Units
) -> tuple[list[Item], list[str]]:
    """The items, and the numbers that none of them accounts for."""
    said, placed = when.said, list[tuple[FoodPhrase, Item]]()
    figures = [*CALORIES.finditer(said), *_MACRO.finditer(said)]
    taken = [figure.span() for figure in figures]
    for n, phrase in enumerate(phrases):
        name = " ".join(_MACRO.sub("", CALORIES.sub("", phrase.text)).split())
        name = re.sub(r"^(?:an? )?(?:worth )?(?:of |$)", "", name)
        stop = phrases[n + 1].start if n + 1 < len(phrases) else len(said)
        if (weighed := _WEIGHED.match(said, phrase.end, stop)) and not re.search(r"\d", name):
            name = f"{weighed[1]} {re.sub(r'^(?:an?|some|the|my) ', '', name)}"
            taken.append(weighed.span())
        if name in ("milk", "cream") and _IN_A_DRINK.search(said[: phrase.start]):
            cups = re.match(N, in_digits(placed[-1][1].name)) if placed else None
            name = f"{cups[0] if cups else 1} splash of {name}"
        taken.append((phrase.start, phrase.end))
        mixer = name == "water" and placed and said[: phrase.start].endswith((" in ", " with "))
        if name and not mixer:
            item = replace(read_item(name, catalogue, units), slot=_slot_of(phrase, when))
            placed.append((phrase, item))
    for stated in CALORIES.finditer(said):
        placed = _with_calories(placed, stated, when)
    items = [item for _, item in placed]
    counted = [n for n, item in enumerate(items) if item.kcal]
    if len(counted) == 1:
        macros = tuple((name, float(grams)) for grams, name in _MACRO.findall(said))
        items[counted[0]] = replace(items[counted[0]], macros=macros)
    rest = "".join(" " if any(a <= at < b for a, b in taken) else c for at, c in enumerate(said))
    rest = re.sub(r"\b(?:at|around|about|by|meal) \d\d?\b", "", TIME_WORDS.pattern.sub("", rest))
    return items, [figure for figure in re.findall(rf"\b{N}\b", rest) if figure != "1"]


def _slot_of(phrase: FoodPhrase, when: When) -> Slot | None:
    """People name each meal either always before its food, or always after."""
    meals = [one for one in when.mentions if one.slot]
    if len(meals) < 2:
        return when.slot
    before = [one.slot for one in meals if one.start < phrase.start]
    after = [one.slot for one in meals if one.start > phrase.start]
    leads = len(when.said[: meals[0].start].split()) <= 2
    return (before[-1:] or after)[0] if leads else (after or before[-1:])[0]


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
    known = [(item.portion.food, item.portion.grams) for item in items if item.portion]
    if not items[-1].portion and known and kcal < nutrients_of(known).kcal + 150:
        covered = [n for n in covered if not placed[n][1].portion]  # too little to be for them all
    if stated["each"]:
        covered = covered[-1:]
        many = re.match(N, in_digits(placed[covered[0]][1].name))
        kcal *= float(many[0]) if many else 1
    phrase, first = placed[covered[0]]
    merged = Item(" and ".join(placed[n][1].name for n in covered), first.slot, kcal=kcal)
    kept = ((n, pair) for n, pair in enumerate(placed) if n not in covered[1:])
    return [(phrase, merged) if n == covered[0] else pair for n, pair in kept]
