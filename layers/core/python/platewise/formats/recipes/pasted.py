"""A recipe as plain text or Markdown: a name, then ingredients, then steps."""

import re
from collections.abc import Iterator
from itertools import pairwise

from platewise.formats.recipes import fields
from platewise.formats.recipes.fields import Found

_SECTIONS = {
    "lines": r"ingredients?(?: list)?|you(?:'ll| will) need|what you(?:'ll)? need|zutaten",
    "steps": r"instructions?|directions?|method|steps?|preparation|how to make it|zubereitung",
    "nutrition": r"nutrition(?:al)?(?: facts| info(?:rmation)?)?",
    "notes": r"(?:recipe |cook's )?notes?|tips?|equipment",
}
_SECTION = re.compile(
    "(?:" + "|".join(f"(?P<{name}>{words})" for name, words in _SECTIONS.items()) + ")"
    r"(?P<aside> ?\([^)]*\)| for \d.{0,20}?)?(?: ?: ?(?P<rest>.*))?",
    re.IGNORECASE,
)
_FACT = re.compile(
    r"(?P<key>serves|servings?|yields?|makes|feeds|portions|total(?: time)?|time|ready in"
    r"|prep(?:aration)?(?: time)?|cook(?:ing)?(?: time)?|course|category|cuisine|source)"
    r"(?: ?: ?| (?=\d|about|two|four|six|eight))(?P<value>.{1,200})"
    r"|(?P<count>\d+(?: ?(?:-|to) ?\d+)? (?:servings|portions))$",
    re.IGNORECASE,
)
_RULE = re.compile(r"^\s*(?:[-=_*]\s*){3,}$", re.MULTILINE)
_AMOUNT = re.compile(r"[\d¼½¾⅓⅔⅛]|(?:a|an|one|two|half|pinch|juice|zest|salt)\b", re.IGNORECASE)
_NUMBERED = re.compile(r"(?:step ?\d+|\d+[.)] )", re.IGNORECASE)


def read_pasted(text: str) -> list[Found]:
    return [found for part in _recipes(text) if (found := _read(part))]


def _bare(line: str) -> str:
    return re.sub(r"\*\*|__|^#+ ?", "", line).strip()


def _starts_ingredients(line: str) -> bool:
    section = _SECTION.fullmatch(_bare(line.strip()))
    return bool(section and section["lines"])


def _recipes(text: str) -> Iterator[list[str]]:
    """Each recipe's lines. Of several in one text, each starts at the title above its list."""
    lines = _RULE.sub("", text).splitlines()
    start, lists = 0, [i for i, line in enumerate(lines) if _starts_ingredients(line)]
    for before, index in pairwise(lists):
        title = next((i for i in range(index - 1, before, -1) if _is_title(lines, i)), None)
        if title is not None:
            yield lines[start:title]
            start = title
    yield lines[start:]


def _is_title(lines: list[str], index: int) -> bool:
    text = _bare(lines[index].strip())
    plain = not (_FACT.match(text) or _SECTION.fullmatch(text) or _AMOUNT.match(text))
    apart = not lines[index - 1].strip() or lines[index].startswith("#")
    return bool(text) and plain and apart and not text.endswith((".", ":", "!"))


def _read(raw: list[str]) -> Found | None:
    lines = [line for text in raw if (line := fields.one_line(text))]
    labelled = any(map(_starts_ingredients, lines))
    parts: dict[str, list[str]] = {name: [] for name in ("head", *_SECTIONS)}
    facts: dict[str, str] = {}
    at = "head"
    for line in lines:
        text = _bare(line)
        section = _SECTION.fullmatch(text)
        if section and not (
            section["steps"] and fields.minutes_of(section["rest"]) and at == "head"
        ):
            at = next(name for name in _SECTIONS if section[name])
            if at == "lines" and section["aside"]:
                facts.setdefault("ser", section["aside"])
            rest = section["rest"] or ""
            parts[at] += re.split("[,;] ", rest) if at == "lines" else [rest]
        elif (stated := _facts(text)) and (at != "steps" or "ser" in stated):
            facts = stated | facts
        else:
            if parts["head"] and not labelled:
                at = _unlabelled(at, "".join(fields.lines_of([text])))
            elif at == "lines" and _NUMBERED.match(text) and text.endswith("."):
                at = "steps"
            parts[at] += fields.heading(text) if line[0] == "#" and at == "lines" else [text]
    found = fields.lines_of(parts["lines"])
    if not labelled and sum(bool(re.match(r"[\d¼½¾⅓⅔⅛]", line)) for line in found) < 2:
        return None
    name = re.sub(r"(?i)^(?:title|name|recipe) ?: ?", "", next(iter(parts["head"]), ""))
    return fields.recipe(
        name or "Untitled recipe",
        found,
        steps=fields.steps_of(parts["steps"]),
        servings=fields.servings_of(facts.get("ser")),
        minutes=fields.total_minutes(facts.get("tot"), facts.get("pre"), facts.get("coo")),
        categories=fields.names_of(facts.get("cou") or facts.get("cat")),
        cuisine=facts.get("cui", "")[:60],
        url=facts.get("sou"),
        stated=fields.stated_in_text("\n".join(parts["nutrition"])),
    )


def _facts(text: str) -> dict[str, str]:
    """From "Serves 4 | Prep: 10 min", by the first three letters of each fact's usual name."""
    facts = {}
    for part in re.split(r" ?[|·•] ?|[,;.] (?=[A-Za-z])", text):
        if found := _FACT.match(part):
            key = (found["key"] or "ser").lower()[:3]
            key = "ser" if key in ("yie", "mak", "fee", "por") else key
            facts["tot" if key in ("tim", "rea") else key] = found["value"] or found["count"]
        elif not facts:
            break
    return facts


def _unlabelled(at: str, text: str) -> str:
    """With no headings, the list follows the name and any blurb, and ends at a sentence."""
    sentence = text.endswith((".", "!")) and " " in text and not _AMOUNT.match(text)
    if at == "head" and not sentence and not _NUMBERED.match(text):
        return "lines"
    return "steps" if at == "lines" and (sentence or _NUMBERED.match(text)) else at
