"""The values that every recipe format has, in all the ways that they get written."""

import html
import re
import unicodedata
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from pydantic import ValidationError

from platewise.domain.food.written import (
    MAX_MINUTES,
    MAX_SERVINGS,
    Skipped,
    StatedNutrition,
    WrittenRecipe,
)
from platewise.domain.validation import explain

Found = WrittenRecipe | Skipped

_BREAK = re.compile(r"<\s*(?:br|/p|/li|/div|/h\d|/tr)\b[^<>]{0,200}>", re.IGNORECASE)
# Not "butter <or margarine>": a tag is one word, or has attributes.
_TAG = re.compile(r"</?[a-zA-Z][\w:-]{0,30}(?: ?/?|\s[^<>=]{0,100}=[^<>]{0,2000})>")
_COLOUR = re.compile(r"\x1b\[[\d;]{0,20}m")
_JOINERS = "\u200c\u200d"  # unseen, but part of emoji and of some scripts
_BULLET = re.compile(r"^(?:[-*+–—]\s+|[-*](?=\w[^*]*$)|[•·▢□☐▪◦‣✓]\s*|\[[ xX]?\]\s*)+")
_STEP_NUMBER = re.compile(r"^(?:step\s*\d+\s*[.:)-]?\s*|\d+\s*[.)](?:\s+|$)|\d+$)", re.IGNORECASE)
_NUMBER = r"\d{1,6}(?:[.,]\d{1,6})?"
_COUNTS = "one two three four five six seven eight nine ten eleven twelve"
_COUNT_WORDS = {word: str(n) for n, word in enumerate(_COUNTS.split(), start=1)}
# A yield in one of these says how much it makes, not how many it feeds.
_MEASURE = r"cups?|pints?|quarts?|gallons?|l|lit(?:er|re)s?|ml|g|grams?|kg|oz|ounces?|lbs?|pounds?"
_WHOLE = r"inch(?:es)?|cm|loaf|loaves|cakes?|pies?|batch(?:es)?|jars?|pans?"
_GROUP_KEYS = ("itemListElement", "ingredients", "items", "lines")
_LINE_KEYS = ("original", "original_text", "text", "@value")
_FOOD_KEYS = ("name", "food", "ingredient", "item")
_PROSE_KEY = re.compile(
    r"(?i)descr|note|intro|summary|tips?$|headline|subtitle|abstract|about|garnish|topping|allerg"
    r"|serve.?with|suggestion|variation|^comments?$|^text$|^sides?$"
)
_TEXT_KEYS = ("title", "name", "text", "@value", "description")
_MINUTES_IN = {"d": 1440.0, "h": 60.0, "st": 60.0, "m": 1.0, "s": 1 / 60}


def _is_visible(character: str) -> bool:
    return character.isprintable() or character in _JOINERS


def plain(value: Any) -> str:
    """Text without markup, entities or control characters. Line breaks stay."""
    if isinstance(value, bool) or not isinstance(value, str | int | float):
        return ""
    # Sites often escape twice.
    text = html.unescape(html.unescape(str(value)))
    text = _TAG.sub("", _BREAK.sub("\n", _COLOUR.sub("", text)))
    lines = (" ".join(line.split()) for line in text.splitlines())
    visible = (
        line if line.isprintable() else "".join(filter(_is_visible, line)).strip(_JOINERS + " ")
        for line in lines
    )
    return unicodedata.normalize("NFC", "\n".join(filter(None, visible)))


def one_line(value: Any) -> str:
    return plain(value).replace("\n", " ")


def each(value: Any) -> list[Any]:
    """A value that may be one thing or a list of them, as a list."""
    return value if isinstance(value, list) else [] if value is None else [value]


def unbulleted(line: str) -> str:
    return _BULLET.sub("", line)


def lines_of(texts: Iterable[Any]) -> list[str]:
    lines = (unbulleted(line) for text in texts for line in plain(text).split("\n"))
    return list(filter(None, lines))


def notes_in(*values: Any) -> list[str]:
    """All the prose in any nest of lists and objects, each line once."""
    return list(dict.fromkeys(lines_of(_texts(list(values)))))


def prose_of(node: Mapping[str, Any]) -> list[str]:
    """The text of each field that holds prose, whatever the app calls it."""
    return notes_in(*(value for key, value in node.items() if _PROSE_KEY.search(key)))


def _texts(value: Any) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict):
        yield from _texts([value.get(key) for key in _TEXT_KEYS])
    elif isinstance(value, list):
        for item in value:
            yield from _texts(item)


def steps_of(texts: Iterable[Any]) -> list[str]:
    return list(filter(None, (_STEP_NUMBER.sub("", line) for line in lines_of(texts))))


def line_of(amount: Any, unit: Any, food: Any, note: Any = None) -> str:
    """An ingredient that an app keeps in parts, as a line."""
    amount = _ungrouped(one_line(amount))
    if one_line(unit).lower() in ("g", "ml"):  # nobody weighs a thousandth of a gram
        amount = re.sub(r"^([1-9]\d?)\.(\d{3})$", r"\1\2", amount)
    if re.fullmatch(r"\d{1,6}(?:\.\d*)?(?:[eE][+-]?0?\d)?", amount):
        amount = f"{round(float(amount), 3):g}" if float(amount) else ""
    unit, food = (one_line(v.get("name") if isinstance(v, dict) else v) for v in (unit, food))
    unit = "" if not amount and re.fullmatch(r"(?i)k?g|m?l|oz|lbs?", unit) else unit
    main = " ".join(filter(None, (amount, unit, food)))
    return (", " if food else " ").join(filter(None, (main, one_line(note))))


def listed_in(value: Any) -> Iterator[Any]:
    """The lines in any nest of lists, groups and objects. An unknown shape shows as it is."""
    for item in each(value):
        if not isinstance(item, dict):
            yield from listed_in(item) if isinstance(item, list) else [item]
            continue
        get = item.get
        if inner := next(filter(None, map(get, _GROUP_KEYS)), None):
            yield from heading(get("name") or get("title") or get("section") or get("group"))
            yield from listed_in(inner)
        elif isinstance(get("item"), dict):
            yield from listed_in(item["item"])
        elif whole := next(filter(None, map(get, _LINE_KEYS)), None):
            yield from listed_in(whole)
        elif food := next(filter(None, map(get, _FOOD_KEYS)), None):
            amount = get("quantity") or get("amount") or get("qty") or get("value")
            unit = get("unit") or get("unitText") or get("unitCode")
            yield line_of(amount, unit, food, get("note") or get("notes"))
        else:  # {"sauce": [...]} or {"flour": "200 g"}
            for key, held in item.items():
                if isinstance(held, list | dict):
                    yield from (*heading(key), *listed_in(held))
                elif not key.startswith("@"):
                    yield line_of(held, None, key)


def heading(title: Any) -> list[str]:
    """A section's title as a line that the line reader knows for a heading."""
    text = one_line(title).rstrip(": ")
    return [f"{text}:"] if text else []


def names_of(value: Any) -> list[str]:
    """Categories or tags, from a list of names or of objects, or from "a, b"."""
    texts = (one_line(v.get("name") if isinstance(v, dict) else v) for v in each(value))
    return [name.strip()[:60] for text in texts for name in text.split(",") if name.strip()]


def _ungrouped(text: str) -> str:
    """A number alone, without the marks between its thousands: "1 200" and "1.200,5"."""
    found = re.fullmatch(r"([1-9]\d{0,2}([ ,.'])\d{3}(?:\2\d{3})*)(?:(?!\2)[.,](\d+))?", text)
    if not found or (found[2] == "." and not found[3]):
        return text
    return found[1].replace(found[2], "") + (f".{found[3]}" if found[3] else "")


def number_in(value: Any) -> float | None:
    text = unicodedata.normalize("NFKC", one_line(value))
    text = re.sub(r"(?<![\d.,])[1-9][ ,.']\d{3}(?:[.,]\d+)?", lambda n: _ungrouped(n[0]), text)
    found = re.search(rf"{_NUMBER}(?:[eE][+-]?0?\d\b)?", text)
    return round(float(found[0].replace(",", ".")), 3) if found else None


def servings_of(value: Any) -> int | None:
    """From 6, "Serves 4-6" (the lower) or ["6", "6 bowls"]. "Makes 2 cups" gives none."""
    for item in each(value):
        text = one_line(item.get("value") if isinstance(item, dict) else item).lower()[:200]
        text = re.sub("[a-z]+", lambda word: _COUNT_WORDS.get(word[0], word[0]), text)
        span = rf"({_NUMBER})(?: ?(?:-|–|to|or) ?\d+)?"
        found = (
            re.search(rf"{span} ?(?:servings?|portion|people|person)", text)
            or re.search(rf"(?:serves|servings?|feeds)\D{{0,12}}{span}", text)
            or (
                not re.search(rf"(?<![a-z])(?:{_MEASURE}|{_WHOLE})\b", text)
                and re.search(span, text)
            )
        )
        if found and (count := round(float(found[1].replace(",", ".")))):
            return count * 12 if "dozen" in text and "serv" not in text else count
    return None


def minutes_of(value: Any) -> int | None:
    """From 45, "PT1H30M", "1:30" or "1 hour 30 mins"."""
    text = one_line(next(iter(each(value)), None)).lower()[:200]
    text = re.sub(r"(\d) ?(?:½|1/2)", r"\1.5", re.sub(r"^p(\d+y)?(\d+m)?(?=\d|t)", "", text))
    if clock := re.fullmatch(r"(\d\d?):(\d\d)(?::\d\d)?", text):
        return int(clock[1]) * 60 + int(clock[2]) or None
    parts = re.findall(rf"({_NUMBER}) ?(d|h|st|m|s)", text) or [
        (number, "m") for number in re.findall(_NUMBER, text)[:1]
    ]
    return round(sum(float(n.replace(",", ".")) * _MINUTES_IN[unit] for n, unit in parts)) or None


def total_minutes(total: Any, *parts: Any) -> int | None:
    return minutes_of(total) or sum(minutes_of(part) or 0 for part in parts) or None


def stated(
    kcal: Any, protein: Any, carbs: Any, fat: Any, *, of: Any = None
) -> StatedNutrition | None:
    """`of` is any words that say what the figures are for."""
    # A serving has 1,200 kcal rather than 1.2, however the thousands are marked.
    text = re.sub(r"(?<![\d.,])([1-9])\.(?=\d{3}\b)", r"\1", one_line(kcal).lower())
    energy = number_in(text)
    if in_kcal := re.search(rf"(?<![\d,.])((?:\d[ ,.])?{_NUMBER}) ?kcal", text):
        energy = number_in(in_kcal[1])
    elif energy and "kj" in text:
        energy = round(energy / 4.184)
    figures = StatedNutrition(
        kcal=energy, protein=number_in(protein), carbs=number_in(carbs), fat=number_in(fat)
    )
    said = f"{one_line(of)} {text}".lower()
    by_weight = re.search(r"(?:^|per |/ ?)100 ?(?:g|ml)", said) and "per serving" not in said
    whole = re.search(r"(?:whole|entire|total|per) (?:recipe|dish|batch|pot|cake)", said)
    basis = "100g" if by_weight else "recipe" if whole else None
    return figures.but(basis=basis) if any(value for _, value in figures) else None


def stated_in_text(text: Any) -> StatedNutrition | None:
    """From "Calories: 320, Protein: 21 g" or "320 calories; 21 g protein"."""
    parts = re.split(r"[\n;|]|, ", plain(text).lower()[:2_000])

    def figure(word: str) -> str | None:
        return next((p for p in parts if re.search(word, p) and "saturated" not in p), None)

    return stated(
        figure("calorie|kcal|energy"),
        figure("protein"),
        figure("carb"),
        figure("fat"),
        of=figure("per |whole|entire"),
    )


def recipe(name: Any, lines: list[str], *, url: Any = None, **fields: Any) -> Found:
    """The recipe, or why it is skipped."""
    title, address = one_line(name), one_line(url)[:2_000]
    if not title:
        return Skipped(name="(no name)", reason="It has no name.")
    if not lines:
        return Skipped(name=title[:300], reason="It has no ingredients.")
    # Only a web address may become a link.
    source = address if re.match(r"https?://", address, re.IGNORECASE) else None
    # A figure that cannot be right is unknown, and no reason to lose the recipe.
    for key, most in (("servings", MAX_SERVINGS), ("minutes", MAX_MINUTES)):
        if (fields.get(key) or 0) > most:
            fields[key] = None
    fields["notes"] = [note for note in fields.get("notes", ()) if note != title]
    fields["categories"] = fields.get("categories", [])[:30]
    try:
        return WrittenRecipe(name=title, lines=tuple(lines), source_url=source, **fields)
    except ValidationError as error:
        return Skipped(name=title[:300], reason=explain(error.errors()).detail)
