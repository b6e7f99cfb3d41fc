"""Reads ingredient lines into foods in grams. What is not understood is left unmatched."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from platewise.domain.food.catalogue import Catalogue
from platewise.domain.food.foods import Food
from platewise.domain.food.lines import Line
from platewise.language.ingredients import vocabulary as v
from platewise.language.ingredients.amounts import GRAMS, Amount, find_amounts
from platewise.language.ingredients.names import FoodNames, core_of, names_of
from platewise.language.ingredients.phrases import LineFoods, LinePart, split
from platewise.language.ingredients.portions import portion_of
from platewise.language.ingredients.senses import other_sense
from platewise.language.ingredients.tokens import LineToken, tidy, tokenise
from platewise.language.ingredients.weights import LineQuantity, grams_of

LONGEST_LINE = 1_000
MOST_GRAMS = 50_000
_METRIC = re.compile(r"\d ?(?:g|kg|ml)\b", re.IGNORECASE)
_CUPS = re.compile(r"\bcups?\b", re.IGNORECASE)


@dataclass(frozen=True)
class Parsed:
    """A line in its parts. `named` is the phrase that names its food, known or not."""

    clean: str
    tokens: list[LineToken]
    phrases: list[LinePart]
    reading: LineFoods
    named: LinePart
    portion: LineQuantity | None

    @property
    def words(self) -> frozenset[str]:
        return frozenset(token.word for token in self.tokens)

    def written(self, phrase: LinePart) -> str:
        return re.sub(r"^(?:of|x) ", "", _written(self.clean, phrase))


def is_british(texts: Sequence[str]) -> bool:
    """In a recipe with metric amounts and no cups, a pint is a UK pint."""
    return any(map(_METRIC.search, texts)) and not any(map(_CUPS.search, texts))


def read_lines(texts: Sequence[str], catalogue: Catalogue) -> list[Line]:
    uk = is_british(texts)
    return [read_line(text, catalogue, uk=uk) for text in texts]


def read_line(text: str, catalogue: Catalogue, *, uk: bool = False) -> Line:
    if len(text) > LONGEST_LINE:
        return Line(text=text, problem=f"The line is longer than {LONGEST_LINE:,} characters.")
    if (parsed := parse(text, catalogue)) is None:
        return Line(text=text, kind="blank")
    clean, reading = parsed.clean, parsed.reading
    if _is_heading(clean, parsed.tokens, reading, parsed.portion):
        return _heading(text, clean, reading)
    if parsed.named.match is None or reading.unknown:
        line = Line(text=text, **_as_written(clean, parsed.named, parsed.portion))
        return _unknown(line, clean, reading, names_of(catalogue))
    return with_food(text, parsed, catalogue, None, uk=uk)


def parse(text: str, catalogue: Catalogue) -> Parsed | None:
    """None for a blank line."""
    names, clean = names_of(catalogue), tidy(text)
    tokens = names.joined(tokenise(clean))
    if all(token.word in ",():/" for token in tokens):
        return None
    amounts = find_amounts(tokens)
    phrases = split(clean, tokens, amounts, names)
    if not any(phrase.words for phrase in phrases) and amounts and amounts[-1].unit == "clove":
        spice = amounts.pop()  # "4 cloves" of nothing else are the spice
        amounts += [Amount(spice.start, spice.end - 1, spice.low, spice.high)] if spice.low else []
        phrases = split(clean, tokens, amounts, names)
    in_a_can = any(a.unit == "can" or a.unit == "jar" for a in amounts[:3])
    reading = LineFoods(phrases, names, {"canned"} if in_a_can and _first(tokens) else set())
    named = reading.main or next(iter(reading.unknown), phrases[-1])
    return Parsed(clean, tokens, phrases, reading, named, portion_of(tokens, phrases, named))


def with_food(
    text: str, parsed: Parsed, catalogue: Catalogue, food: Food | None, *, uk: bool
) -> Line:
    """Weighed as this food, or else as the one that it names."""
    reading, portion, words = parsed.reading, parsed.portion, parsed.words
    if food is None:
        assert parsed.named.match
        found = parsed.named.match.food
        sense = other_sense(found, reading, portion.amount if portion else None, words)
        food = catalogue.foods.get(sense or "", found)
        if not set(found.allergens) <= set(food.allergens):
            reading.also.append(found)
    also = dict.fromkeys(f.id for f in reading.also if f.id not in (food.id, "water"))
    line = Line(
        text=text,
        food_id=food.id,
        also_food_ids=tuple(also),
        **_as_written(parsed.clean, parsed.named, portion),
    )
    if portion:
        portion.words, portion.cooked = words, _weighed_cooked(reading, words)
        portion.uk = "us" not in words and (uk or _british(food, parsed.clean, words))
    return _weighed(line, food, portion, reading, words)


def _first(tokens: list[LineToken]) -> bool:
    """Whether the can is the line's own, and not that of an alternative."""
    words = [token.word for token in tokens if token.word in ("or", "can", "tin", "jar")]
    return words[:1] != ["or"]


def _written(clean: str, phrase: LinePart) -> str:
    return clean[phrase.tokens[0].start : phrase.tokens[-1].end] if phrase.tokens else ""


def _as_written(clean: str, named: LinePart, portion: LineQuantity | None) -> dict[str, object]:
    note = clean[named.tokens[-1].end :].strip(" ,.:;*") if named.tokens else ""
    fields: dict[str, object] = {
        "name": re.sub(r"^(?:of|x) ", "", _written(clean, named)),
        "note": note[1:-1] if re.fullmatch(r"\([^()]*\)", note) else note,
    }
    if portion:
        amount = portion.amount
        low = 1.0 if amount.low is None else amount.low
        if max(low, amount.middle) <= MOST_GRAMS * 1000:
            high = amount.high and round(amount.high, 3)
            fields |= {"quantity": round(low, 3), "quantity_max": high, "unit": amount.unit}
    return fields


def _is_heading(
    clean: str, tokens: list[LineToken], reading: LineFoods, portion: LineQuantity | None
) -> bool:
    words = [token.word for token in tokens]
    colon = words[-1] == ":"
    inner = set(words[:-1] if colon else words)
    introduces = words[0] in ("for", "to") and not inner & {",", ":"}
    if portion and not (introduces and colon and reading.main is None):
        return False
    if colon:
        return introduces or reading.main is None or not inner & v.UNMEASURED
    core = core_of(word for word in words if word not in v.SEPARATORS)
    if introduces:
        return clean.replace(" the ", " ").istitle() or (bool(core) and core[-1] in v.PURPOSES)
    return bool(core) and set(core) <= {"ingredient", "assembly"}


def _heading(text: str, clean: str, reading: LineFoods) -> Line:
    """A heading that is only a food's name ("Peanuts:") keeps that food's allergens."""
    main = reading.main
    foods = [main.match.food, *reading.also] if main and main.match else reading.also
    purpose = main is not None and "for" in main.links and main.words[-1] in v.PURPOSES
    ids = () if purpose else tuple(dict.fromkeys(food.id for food in foods))
    return Line(text=text, kind="heading", name=clean.strip(" :*"), also_food_ids=ids)


def _unknown(line: Line, clean: str, reading: LineFoods, names: FoodNames) -> Line:
    if not reading.unknown:
        return line.but(problem="The line names no food.")
    phrase, main = reading.unknown[0], reading.main
    found = [main.match.food.id] if main and main.match else []
    return line.but(
        problem=f'It is not clear which food "{_written(clean, phrase)}" means.',
        also_food_ids=tuple(dict.fromkeys(food.id for food in reading.also)),
        suggestions=tuple(dict.fromkeys([*found, *names.suggestions(phrase.words)]))[:3],
    )


def _weighed_cooked(reading: LineFoods, words: frozenset[str]) -> bool:
    """ "1 cup cooked rice" is measured cooked, and "1 cup rice, cooked" before cooking."""
    bracketed = any(p.links == {"("} and p.words == ["cooked"] for p in reading.phrases)
    return bool(v.COOKED & set(reading.said[:-1])) or bracketed or {"cooked", "weight"} <= words


def _british(food: Food, clean: str, words: frozenset[str]) -> bool:
    return bool(words & {"uk", "imperial"}) or bool(food.uk and food.uk.lower() in clean.lower())


def _needs_no_amount(food: Food, words: frozenset[str]) -> bool:
    """Whether it is a seasoning or a garnish. Rice "to serve" is neither."""
    if food.aisle == "spices" or "herb" in food.groups or food.id == "cooking_spray":
        return True
    filling = food.aisle in ("grains", "bakery", "meat", "seafood")
    cues = words & v.UNMEASURED
    return bool(cues - {"toserve", "asneeded"} if filling else cues) or "wedge" in words


def _weighed(
    line: Line, food: Food, portion: LineQuantity | None, reading: LineFoods, words: frozenset[str]
) -> Line:
    for phrase in reading.phrases:
        second = phrase.match.food if phrase.match and phrase is not reading.main else food
        measured = any(a.is_food and a.low for a in phrase.amounts) and phrase.links & v.AND
        shared = "each" in reading.said and phrase.links & v.AND  # "1 lb each beef and pork"
        if (
            (measured or shared)
            and second.id != food.id
            and not _needs_no_amount(second, frozenset())
        ):
            return line.but(problem=f"Give {second.name} a line of its own, so that it is counted.")
    grams = grams_of(food, portion) if portion else None
    if portion and (portion.amount.middle <= 0 or (grams or 0) > MOST_GRAMS):
        return line.but(problem="The amount must be more than nothing and at most 50 kg.")
    if grams is not None:
        return line.but(grams=round(grams, 2), matched=True)
    if _needs_no_amount(food, words) and not (portion and portion.amount.unit in GRAMS):
        return line.but(grams=0.0, matched=True)
    if portion:
        what = portion.amount.unit or "piece"
        return line.but(
            problem=f"The weight of one {what} of {food.name} is not known. Give grams."
        )
    return line.but(problem=f"The line does not say how much {food.name} to use.")
