"""Reads a recipe's lines as a cook would, where the strict reader stops.

Whatever is taken for granted is marked. A word that is passed over may hide an allergen, so its
line is marked `unvetted`, and counts only for a table that has no rules.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from platewise.domain.food.catalogue import Catalogue
from platewise.domain.food.foods import Food
from platewise.domain.food.lines import Line
from platewise.domain.food.stand_ins import StandIn
from platewise.domain.food.usual_amounts import USUAL_SERVINGS, servings_in, usual_grams
from platewise.language.ingredients import vocabulary as v
from platewise.language.ingredients.amounts import CONTAINERS, GRAMS, MILLILITRES
from platewise.language.ingredients.kitchen_names import in_plain_names, in_plain_units
from platewise.language.ingredients.lines import (
    LONGEST_LINE,
    Parsed,
    is_british,
    parse,
    read_line,
    with_food,
)
from platewise.language.ingredients.names import FoodNames, core_of, names_of
from platewise.language.ingredients.near_foods import is_a_food, near_food
from platewise.language.ingredients.phrases import LinePart

_TWO_TABLESPOONS = 30
_ABSORBED = 0.12  # of the oil that food is fried in
_DEEP_OIL_GRAMS = 150
_MOST_A_SERVING_GRAMS, _MOST_SPICE_GRAMS = 900, 250
_A_CONTAINER_GRAMS = {
    "can": 400,
    "jar": 350,
    "bottle": 350,
    "carton": 500,
    "packet": 35,
    "envelope": 30,
}
_MOST_PARTS = 8
_MOSTLY = 0.65
_A_NAMES_WORDS, _A_SEASONING_GRAMS = 4, 5
_PASSED_OVER = "Some of its words are passed over."
_FRYING = re.compile(r"(?i)\b(?:deep|fry|frying)\b")
_A_LIST = re.compile(r"(?i)\s*(?:,|;|\+|&|\band\b|\bplus\b)\s*(?![^()]*\))")
_EACH = re.compile(r"(?i)^(.{1,24}?)\s+each\s+(?:of\s+)?")
_SPOONS = re.compile(
    r"(?i)(?<![\w.])(?:an? |some )?(?:good |little |small |tiny |big )?(?:bit|touch|smidge\w*|tad|"
    r"lot|load)s? of\b|^(?:some|lots of|loads of|plenty of)\b"
)
_ASIDE_LINKS = frozenset({",", "(", "if", "for", "as", "to", "but", "into", "on", ":"})
_KITCHEN = re.compile(
    r"(?i)\b(?:rack|twine|skewers?|toothpicks?|cheesecloth|parchment|foil|paper|string)\b"
)


@dataclass(frozen=True)
class _Cook:
    catalogue: Catalogue
    uk: bool
    servings: int
    measures_most: bool  # so a line with no amount is a seasoning

    def read(self, line: Line) -> Line:
        if line.kind != "ingredient" or len(line.text) > LONGEST_LINE:
            return line
        several = self._several(line)
        return several or (
            line if line.matched else self._renamed(line.text) or self._one(line.text) or line
        )

    def _renamed(self, text: str) -> Line | None:
        plain, is_the_same = in_plain_names(in_plain_units(text))
        if plain == text or (line := self._in_the_table(plain)) is None:
            return None
        food = self.catalogue.foods.get(line.food_id or "")
        said = line.assumed or f"Taken as {food.name if food else line.name}."
        line = line.but(text=text, unvetted=line.unvetted or not is_the_same, assumed=said)
        parsed = None if is_the_same else parse(text, self.catalogue)
        if not (food and parsed) or food.id == "water":
            return line
        # Oxtail has the figures of short ribs, and is still oxtail at the butcher's.
        own = StandIn(name=parsed.written(parsed.named)[:80], like=food.name, per100g=food.per100g)
        return line.but(
            food_id=own.id,
            stand_in=own,
            also_food_ids=(food.id, *line.also_food_ids),
            assumed=line.assumed or f"Figures are those of {food.name}.",
        )

    def _several(self, line: Line) -> Line | None:
        """Foods that share a line: "1 tsp each cumin and paprika", "onion, carrot, 2 eggs"."""
        each = _EACH.match(line.text)
        if line.matched and not each:
            return None
        parts = [
            part for part in _A_LIST.split(line.text[each.end() :] if each else line.text) if part
        ]
        if not 1 < len(parts) <= _MOST_PARTS:
            return None
        if each:  # "red and green bell pepper"
            head = parts[-1].partition(" ")[2]
            parts = [
                f"{each[1]} {part}{f' {head}' * (part.lower() in v.COLOURS)}" for part in parts
            ]
        found = [self._as_it_is_or_assumed(part) for part in parts]
        if found[0] and found[0].quantity and not each:
            # After a measured food, what has no amount of its own is a remark on it.
            found[1:] = [
                one if one and one.quantity and part[0].isdigit() else None
                for one, part in zip(found[1:], parts[1:], strict=True)
            ]
        found[1:] = [
            None if one and one.stand_in and not one.quantity else one for one in found[1:]
        ]
        foods = [one for one in found if one]
        is_a_list = (
            len(foods) > 1
            and found[0]
            and (each or len(foods) == len(parts) or any(one.quantity for one in foods[1:]))
        )
        if not is_a_list or re.search(r"(?i)\bor\b", line.text):
            return None
        passed = [part for part, one in zip(parts, found, strict=True) if not one]
        if any(re.search(r"\d", part) for part in passed):
            return None
        ids = (i for one in (line, *foods) for i in (one.food_id, *one.also_food_ids) if i)
        return foods[0].but(
            text=line.text,
            more=tuple(foods[1:]),
            also_food_ids=tuple(
                dict.fromkeys(i for i in ids if i in self.catalogue.foods and i != foods[0].food_id)
            ),
            unvetted=any(one.unvetted for one in foods)
            or any(core_of(part.lower().split()) for part in passed),
            assumed=" ".join(dict.fromkeys(one.assumed for one in foods if one.assumed)) or None,
        )

    def _as_it_is_or_assumed(self, text: str) -> Line | None:
        line = read_line(text, self.catalogue, uk=self.uk)
        return line if line.matched else self._renamed(text) or self._in_the_table(text)

    def _in_the_table(self, text: str) -> Line | None:
        line = read_line(text, self.catalogue, uk=self.uk)
        found = (
            line
            if line.matched
            else self._one(text, unknown=False)
            if line.kind == "ingredient"
            else None
        )
        return found if found and found.matched else None

    def _one(self, text: str, *, unknown: bool = True) -> Line | None:
        parsed = parse(_SPOONS.sub("", text).strip() or text, self.catalogue)
        if parsed is None:
            return None
        names = names_of(self.catalogue)
        parsed = _with_the_food_meant(parsed, names)
        named = parsed.named
        passed = [one for one in parsed.reading.unknown if one is not named]
        written, stand_in, food, note = parsed.written(named)[:80], None, None, None
        if named.match:
            food = None if named is parsed.reading.main else named.match.food
        elif near := near_food(named.words, written, names):
            food, stand_in = near.food, near.stand_in
            note = (
                f"Figures are those of {stand_in.like}." if stand_in else f"Taken as {food.name}."
            )
        elif not (unknown and core_of(named.words)):
            return None
        else:
            return self._unknown(text, parsed, written)
        line = with_food(text, parsed, self.catalogue, food, uk=self.uk)
        food = food or self.catalogue.foods[line.food_id or ""]
        if not line.matched:
            if (usual := self._usual(line, parsed, food)) is None:
                return None
            line = usual
        return line.but(
            stand_in=stand_in,
            unvetted=named.match is None or not all(_is_a_remark(one, parsed) for one in passed),
            assumed=" ".join(filter(None, (note, line.assumed)))
            or _PASSED_OVER * bool(passed)
            or None,
        )

    def _usual(self, line: Line, parsed: Parsed, food: Food) -> Line | None:
        amount = parsed.portion.amount if parsed.portion else None
        if not (line.problem or "").startswith(("The line does not say", "The weight of one")):
            return None
        grams = usual_grams(food) * self.servings
        if amount and amount.unit in MILLILITRES:
            grams = amount.middle * MILLILITRES[amount.unit] * 0.7
        elif amount and amount.unit in CONTAINERS:
            is_small = amount.unit in ("packet", "envelope") and food.aisle in (
                "grains",
                "produce",
                "meat",
            )
            grams = amount.middle * (
                food.pack.grams if is_small else _A_CONTAINER_GRAMS.get(amount.unit, 300)
            )
        elif amount and amount.unit in ("cube", "pinch") and "stock" in food.kinds:
            grams = amount.middle * 250
        said = (
            "The weight is a usual one."
            if amount
            else "It gives no amount, so a usual one is taken."
        )
        return line.but(grams=round(grams, 1), matched=True, problem=None, assumed=said)

    def _unknown(self, text: str, parsed: Parsed, written: str) -> Line | None:
        """Two tablespoons of anything change a dish's figures little."""
        amount, stand_in = parsed.portion.amount if parsed.portion else None, StandIn(name=written)
        size = (
            {**GRAMS, **MILLILITRES, "sprig": 1, "leaf": 1, "pod": 1}.get(amount.unit or "")
            if amount
            else None
        )
        grams = size * amount.middle if amount and size else None
        if _KITCHEN.search(text) or (amount is None and parsed.words & v.UNMEASURED):
            grams = 1
        elif amount is None and self.measures_most and len(parsed.tokens) <= _A_NAMES_WORDS:
            grams = _A_SEASONING_GRAMS
        elif amount and amount.unit in ("packet", "envelope", "cube") and amount.middle <= 1:
            grams = _TWO_TABLESPOONS
        if grams is None or not 0 < grams <= _TWO_TABLESPOONS:
            return None
        known = read_line(text, self.catalogue, uk=self.uk)
        said = "It is not known, and is too little to count."
        return known.but(
            food_id=stand_in.id,
            grams=round(grams, 1),
            stand_in=stand_in,
            unvetted=True,
            assumed=said,
        )

    def checked(self, line: Line) -> Line:
        food, grams = self.catalogue.foods.get(line.food_id or ""), line.grams or 0
        if food is None or not line.matched:
            return line
        if food.per100g.fat > 95 and grams > _DEEP_OIL_GRAMS and _FRYING.search(line.text):
            return line.but(
                grams=round(_ABSORBED * grams, 1),
                assumed="Only the oil that frying soaks up is counted.",
            )
        most = (
            _MOST_SPICE_GRAMS * (1 + self.servings / 8)
            if food.aisle == "spices" and "salt" not in food.id
            else _MOST_A_SERVING_GRAMS * max(self.servings, USUAL_SERVINGS)
        )
        if (
            grams > most
            and food.id != "water"
            and line.unit not in GRAMS
            and not (food.aisle in ("meat", "seafood") or "stock" in food.kinds)
        ):
            problem = f"That would be {grams / 1000:.1f} kg of {food.name}. How much is meant?"
            return line.but(matched=False, grams=None, problem=problem)
        if (
            food.state == "dry"
            and food.aisle == "grains"
            and re.search(r"(?i)\b(?:cooked|leftover)\b(?!$)", line.text)
        ):
            return line.but(
                note="weighed dry: cook it first",
                assumed="It is bought and weighed dry, so cook it first.",
            )
        return line


def _with_the_food_meant(parsed: Parsed, names: FoodNames) -> Parsed:
    """In "Idaho or russet potatoes" the first word is a kind of the last, and has the amount."""
    first = parsed.named
    later = parsed.phrases[parsed.phrases.index(first) + 1 :]
    known = next((one for one in later if one.match and one.links <= v.OR | {",", ")"}), None)
    if first.match or known is None:
        return parsed
    is_a_kind = len(core_of(first.words)) < len(known.words) > 1 and not first.plural
    is_plain = not is_a_kind and near_food(first.words, parsed.written(first), names)
    return parsed if is_plain else replace(parsed, named=known)


def _is_a_remark(part: LinePart, parsed: Parsed) -> bool:
    """Several words after the name that add no food, as "any hard one will do" adds none."""
    follows = parsed.phrases.index(part) > parsed.phrases.index(parsed.named)
    chatty = len(part.words) > 2 and not v.SPEECH.isdisjoint(part.words)
    return (
        follows
        and chatty
        and part.links <= _ASIDE_LINKS | {")"}
        and not any(map(is_a_food, part.words))
    )


def read_as_a_cook(
    texts: Sequence[str], strict: Sequence[Line], catalogue: Catalogue, servings: int | None
) -> list[Line]:
    """`strict` is how each was read at first."""
    weighed = [
        (catalogue.foods[one.food_id], one.grams) for one in strict if one.food_id and one.grams
    ]
    mostly = sum(one.matched for one in strict) > _MOSTLY * len(strict)
    measured = sum(one.quantity is not None for one in strict)
    feeds = servings or (min(8, max(2, servings_in(weighed))) if mostly else USUAL_SERVINGS)
    cook = _Cook(catalogue, is_british(texts), feeds, measured > _MOSTLY * len(strict))
    return [cook.checked(cook.read(line)) for line in strict]
