"""What the foods of one meal make of each other: milk in tea is no glass of milk."""

import re
from collections.abc import Sequence
from dataclasses import replace

from platewise.language.clause import FoodPhrase
from platewise.language.food.amounts import readings, size_named, unit_named
from platewise.language.food.finder import terms_of
from platewise.language.food.helpings import Helping, is_beside_the_point
from platewise.language.text.normaliser import N

_MOST_ASSUMED_KCAL = 500
_SHARED = re.compile(
    r"\b(?:shared?|split|between|left (?:the|most|half|some)|(?:didnt|couldnt) finish|picked|"
    r"(?:ate|had|managed|finished) (?:only |about |maybe )?(?:half|most|0\.\d+)(?: of it)?(?= [,.]|"
    r"$)|seconds)\b"
)
_BLACK = re.compile(r"\b(?:teas?|coffees?|americanos?|cold brew|espressos?|brew|cuppa)\b")
_MILKY = re.compile(r"\b(?:lattes?|cappuccinos?|flat whites?|mochas?|cortados?|macchiatos?|chai)\b")
_A_MILK = re.compile(
    r"(?:some |a little |a (?:bit|drop) of )?((?:\w+ ){0,2}(?:milk|cream|creamer))"
)
_BREAD = re.compile(
    r"(?:an? |\d slices? of )?(?:\w+ ){0,2}(?:bread|rye|wheat|sourdough|white|roll|bun|bagel|"
    r"ciabatta|flour|corn|wholemeal|brown|granary|multigrain|tortillas?|shells?)"
)
_IN_BREAD = re.compile(r"\b(?:sandwich|sarnie|blt|burger|sub|club|melt|toast|tacos?|wrap|and j)")
# Where what is in it follows, the name stands only for what holds it.
_HOLDERS = {
    "sandwich": "2 slices of bread", "sarnie": "2 slices of bread", "wrap": "a flour tortilla",
    "salad": "a side salad", "smoothie": "", "shake": "", "bowl": "", "stir fry": "2 tsp oil",
    "fry up": "", "fryup": "", "full english": "", "roast": "", "roast dinner": "",
    "scramble": "1 tsp oil", "sunday roast": "", "meal deal": "",
    "thali": "", "sushi": "", "takeaway": "", "chinese": "", "overnight oats": "",
    "porridge": "", "oatmeal": "", "omelette": "1 tsp oil", "omelet": "1 tsp oil",
}  # fmt: skip
_MADE_OF = {"shake": "whey|protein|scoop|isolate", "oat|porridge": "oats", "omelet": "egg"}
_BESIDE_AN_AMOUNT = (
    "a",
    "an",
    "x",
    "of",
    "couple",
    "few",
    "half",
    "nice",
    "dry",
    "whole",
    "halves",
)
_MADE_UP = re.compile(r"\b(?:bowl|burrito)$")
_A_MEAT = re.compile(r"\b(chicken|steak|beef|pork|carnitas|barbacoa|salmon|tuna|shrimp|tofu)\b")
_A_SOURCE = re.compile(
    r"(?:an? |the |some )?(?:chinese|indian|thai|chippy|meal deal|chick fil a|taco bell|"
    r"burger king|five guys|popeyes|in and out|pizza hut|panda express|olive garden|maccies|krispy "
    r"kreme|the flat)"
    r"(?: takeaway| takeout)?"
)
_A_WEIGHT = re.compile(rf" , (?:about |around )?({N} (?:g|grams?|oz))(?= [,.]|$)")
_BEFORE_MILK = (",", "with", ", with", "and", "made with", "")
_OPENS_A_LIST = re.compile(
    r"(?:for \w+ |today |tonight |at (?:\w+ ){1,2})?(?:, )?(?:,|with|of|made with|was|made from|)"
)
_AN_AMOUNT = re.compile(
    r" (?:, |\. )?(?:(?:i|and|only|just|had|ate|have|about|around|roughly|like|maybe|it|was|"
    r"approx|probably) )*"
    rf"((?:x )?(?:{N}|an?|half|a couple of|a few)(?: [a-z]+){{0,2}}?)(?: only| of it| of them| "
    r"each)?"
    r"(?= [,.]|$| and | with | for | before | after | at )"
)


def names_in_context(said: str, phrases: Sequence[FoodPhrase]) -> list[tuple[FoodPhrase, str]]:
    """Each phrase that counts, grown over any amount that follows it, and what to look it up as."""
    found: list[tuple[FoodPhrase, str]] = []
    phrases = [one for one in phrases if not _is_only_an_amount(one.text)]
    phrases = [one for one in phrases if one == phrases[-1] or not is_where_from(one.text)]
    for at, phrase in enumerate(phrases):
        later, name = phrases[at + 1 :], phrase.text
        stop = later[0].start - 1 if later else len(said)
        link = said[found[-1][0].end : phrase.start].strip() if found else ""
        last, bare = found[-1][1] if found else "", readings(name)[-1]
        measured = not bare.article and (bare.count or bare.unit)
        if not measured and any(_says_more(other.text, bare.name) for other in later):
            continue
        if _restates(name, last, link):
            continue
        if (parts := _in_place_of_a_bowl(bare.name, later)) is not None:
            found += [(phrase, part) for part in parts]
            continue
        holder = "shake" if bare.name.endswith(" shake") else bare.name
        *filling, around = bare.name.split() or [""]
        listed = {term for one in later for term in terms_of(one.text)}
        # "a turkey sandwich with 3 oz of turkey"
        refilled = around in _HOLDERS and filling and {*terms_of(" ".join(filling))} <= listed
        holder = around if refilled else holder
        weight = _A_WEIGHT.match(said[:stop] + " .", phrase.end)
        if weight and not bare.is_a_weight:
            name, phrase = f"{weight[1]} {bare.name}", replace(phrase, end=weight.end())
        elif (
            not measured
            and (tail := _AN_AMOUNT.match(said[:stop] + " .", phrase.end))
            and _is_only_an_amount(tail[1])
        ):
            counts_its_parts = terms_of(tail[1])[-1:] in [
                (term,) for term in terms_of(bare.name)[:-1]
            ]
            name = name if counts_its_parts else f"{tail[1].removeprefix('x ')} {bare.name}"
            phrase = replace(phrase, end=tail.end())
        elif (milk := _A_MILK.fullmatch(name)) and link in _BEFORE_MILK:
            if _MILKY.search(last) or (link == "made with" and not _is_a_weight(last)):
                continue
            if _BLACK.search(last):
                name = (
                    f"{readings(last)[-1].count if _is_counted(last) else 1:g} splash of {milk[1]}"
                )
        elif _BREAD.fullmatch(name) and re.fullmatch(r"(?:on|in)(?: the| a)?(?: \w+)?", link):
            if any(_IN_BREAD.search(one) for _, one in found):
                continue
            name = name if measured or bare.article else f"2 slices of {name}"
        elif holder in _HOLDERS and (
            (refilled and len(later) == 1) or _is_followed_by_its_parts(said, phrase, later)
        ):
            name = _HOLDERS[holder]
        found += [(phrase, name)] if name else []
    return [*found, *((found[-1][0], name) for name in _implied(said) if found)]


def _implied(said: str) -> list[str]:
    buttered = "buttered" in said and not re.search(r"\bbutter\b|unbuttered", said)
    return ["butter"] * buttered


def _in_place_of_a_bowl(name: str, later: Sequence[FoodPhrase]) -> list[str] | None:
    """Where its rice and the rest are listed, only its meat and its wrapping are left to count."""
    if not (_MADE_UP.search(name) and len(later) > 2 and any("rice" in one.text for one in later)):
        return None
    meat = _A_MEAT.search(name)
    return [*(meat.groups() if meat else ()), *["a large flour tortilla"] * ("bowl" not in name)]


def _restates(name: str, last: str, link: str) -> bool:
    """As the "2 eggs" of "an omelette, 2 eggs" do."""
    amount = readings(name)[-1]
    if (
        link not in ("", ",", "of", "with", ", all", "made with")
        or not amount.count
        or amount.article
    ):
        return False
    of_eggs = terms_of(amount.name) == ("egg",) and re.search(r"\begg |omel|oml|frittata", last)
    return bool(of_eggs and not re.search(r"\d", last)) or (link == ", all" and bool(last))


def _is_a_weight(name: str) -> bool:
    return readings(name)[-1].is_a_weight


def is_where_from(name: str) -> bool:
    return is_beside_the_point(name) or bool(_A_SOURCE.fullmatch(name))


def _is_counted(name: str) -> bool:
    amount = readings(name)[-1]
    return bool(amount.count and amount.unit in (None, "cup", "mug"))


def _is_only_an_amount(text: str) -> bool:
    words = [w for w in text.split() if w not in _BESIDE_AN_AMOUNT]
    known = all(
        re.fullmatch(rf"{N}|%", word) or unit_named(word) or size_named(word) for word in words
    )
    return known and text not in ("a", "an") and not re.search(r"pints?$", text)


def _says_more(other: str, name: str) -> bool:
    """Whether a later phrase is the same food again, with its amount."""
    later = readings(other)[-1]
    counted = later.count is not None and not later.article
    return (
        counted
        and terms_of(name)[-1:] == terms_of(later.name)[-1:]
        and {*terms_of(name)} <= {*terms_of(later.name)}
    )


def _is_followed_by_its_parts(said: str, phrase: FoodPhrase, later: Sequence[FoodPhrase]) -> bool:
    link = said[phrase.end : later[0].start].strip() if later else ""
    counted = later and any(re.search(r"\d", one.text) for one in later)
    for holder, main in _MADE_OF.items():
        if re.search(holder, phrase.text):  # without it, the rest are only additions
            opens = _OPENS_A_LIST.fullmatch(link)
            return bool(opens) and any(re.search(main, one.text) for one in later)
    return bool(_OPENS_A_LIST.fullmatch(link)) and (len(later) > 2 or bool(counted and later[1:]))


def without_repeats(helpings: Sequence[Helping]) -> list[Helping]:
    """In "the cookies came, I had 6 cookies" the first is no helping."""
    counted = {one.food.id for one in helpings if one.amount.count and not one.amount.article}
    kept = (one for one in helpings if one.amount.count or one.food.id not in counted)
    return [*{(one.food.id, one.said if one.amount.count else ""): one for one in kept}.values()]


def was_halved(said: str) -> bool:
    halved = re.search(
        r"\b(?:shared|split) (?!the bill)|\b(?:my|ate|had) half(?: of (?:it|each))?(?: [,.]|$| "
        r"with)",
        said,
    )
    return bool(halved) and not re.search(r"\d|\bhalf (?:an?|the) |\bbetween\b", said)


def is_too_open(helpings: Sequence[Helping], said: str) -> bool:
    """Whether so much rests on usual amounts that it is better shown first."""
    assumed = sum(one.totals.kcal for one in helpings if one.assumed and one.food.is_weighed)
    return assumed > _MOST_ASSUMED_KCAL or bool(helpings and _SHARED.search(said))
