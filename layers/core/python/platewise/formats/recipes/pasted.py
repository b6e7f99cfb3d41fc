"""A recipe as plain text or Markdown: a name, then ingredients, then steps."""

import re
from collections.abc import Iterator
from itertools import pairwise

from platewise.formats.recipes import fields, prose
from platewise.formats.recipes.fields import Found

_SECTIONS = {
    "lines": r"(?:[a-z]+ )?ingredients?(?: list)?|you(?:['’]ll| will) need|shopping list"
    r"|what you(?:['’]ll)? need|zutaten|ingrédients|ingredientes",
    "steps": r"instructions?|directions?|method|steps?|preparation|procedure|how to make it"
    r"|what to do|zubereitung|préparation|preparación",
    "nutrition": r"nutrition(?:al)?(?: facts| info(?:rmation)?)?(?: per serving)?",
    "notes": r"(?:recipe |cook['’]s )?notes?|tips?",
    "equipment": r"(?:special )?equipment",
}
_SECTION = re.compile(
    "(?:" + "|".join(f"(?P<{name}>{words})" for name, words in _SECTIONS.items()) + ")"
    r"(?P<aside> ?\([^)]*\)| for [^:.]{1,40}?| \dx.{0,8})?(?: ?: ?(?P<rest>.*))?",
    re.IGNORECASE,
)
_FACT = re.compile(
    r"(?P<key>serves|servings?|yields?|makes|feeds|portions|total(?: time)?|time|ready in"
    r"|prep(?:aration)?(?: time)?|cook(?:ing)?(?: time)?|course|category|cuisine|source)"
    r"(?: ?[:=] ?| (?=\d|about|two|three|four|six|eight))(?P<value>.{1,200})"
    r"|(?P<count>\d+(?: ?(?:-|to) ?\d+)? (?:servings|portions))$",
    re.IGNORECASE,
)
# Within the list, a fact may hold nothing but a count or a time, or it could be an ingredient.
_BARE_VALUE = re.compile(
    r"(?:[\d .,–-]|about|to|two|three|four|six|eight|people|servings?|portions?|min(?:ute)?s?"
    r"|h(?:ou)?rs?)*",
    re.IGNORECASE,
)
_LABEL_ALONE = re.compile(r"(?i)(?:serves|servings|yield|(?:prep|cook|total) time):?")
# The buttons of a recipe card, which come along when it is copied.
_BUTTON = re.compile(
    r"(?i)(?:(?:print|pin|save|rate|jump to) recipe|print|advertisement|us customary|metric"
    r"|cook mode|prevent your screen from going dark|(?:1/2x|[123]x)|[ -])+|\|[ :|-]*"
    r"|\| ?(?:amount|quantity|qty|ingredient)s? ?\|.*"
)
_RULE = re.compile(r"^[ \t]*(?:[-=_*][ \t]*){3,}$", re.MULTILINE)
_LINK = re.compile(r"!?\[([^\[\]]{0,200})\]\([^()\s]{0,500}\)")


def read_pasted(text: str) -> list[Found]:
    return [found for part in _recipes(text) if (found := _read(part))]


def _bare(line: str) -> str:
    text = _LINK.sub(r"\1", re.sub(r"\*\*|__|^#+ ?|^> ?", "", line.strip()))
    return " ".join(text.replace("|", " ").split()) if text.startswith("|") else text.strip()


def _section(line: str) -> str | None:
    found = _SECTION.fullmatch(_bare(line))
    return next(name for name in _SECTIONS if found[name]) if found else None


def _recipes(text: str) -> Iterator[list[str]]:
    """Each recipe's lines. Of several in one text, each starts at the title above its list."""
    lines = _RULE.sub("", text).splitlines()
    start, lists = 0, [i for i, line in enumerate(lines) if _section(line) == "lines"]
    for before, index in pairwise(lists):
        # A second list with no steps before it is a part of the same recipe.
        steps = next((i for i in range(before, index) if _starts_steps(lines[i])), index)
        title = next((i for i in range(index - 1, steps, -1) if _is_title(lines, i)), None)
        if title is not None:
            yield lines[start:title]
            start = title
    yield lines[start:]


def _starts_steps(line: str) -> bool:
    return _section(line) == "steps" or prose.is_step(_bare(line))


def _is_title(lines: list[str], index: int) -> bool:
    text = _bare(lines[index])
    other = _FACT.match(text) or _section(text) or prose.is_part(text) or prose.is_step(text)
    apart = not lines[index - 1].strip() or lines[index].startswith("#")
    return bool(text) and apart and not other and not text.endswith((".", ":", "!"))


def _joined(raw: list[str]) -> list[str]:
    """Copying from a page can put an amount, or a label, on a line before its own words."""
    lines: list[str] = []
    for line in filter(None, map(fields.one_line, raw)):
        if _BUTTON.fullmatch(line) or not _item(line):
            continue
        last = _item(lines[-1]) if lines else ""
        worded = not (line[0].isdigit() or _section(line) or prose.is_step(line))
        if (prose.is_only_amount(last) and worded) or (
            _LABEL_ALONE.fullmatch(last) and line[0].isdigit()
        ):
            lines[-1] += f" {line}"
        else:
            lines.append(line)
    return lines


def _item(line: str) -> str:
    return fields.unbulleted(_bare(line))


class _Reader:
    """Sorts lines into sections. A line that could be an ingredient is never thrown away."""

    def __init__(self, labelled: bool) -> None:
        self.parts: dict[str, list[str]] = {name: [] for name in ("head", *_SECTIONS)}
        self.facts: dict[str, str] = {}
        self._labelled = labelled
        self._at = "head"

    def take(self, line: str, following: str) -> None:
        text = _item(line)
        if self._took_section(text) or self._took_facts(text):
            return
        self._at = self._place(text, _item(following), titled=line[0] == "#")
        if self._at != "lines":
            self.parts[self._at].append(text)
        elif line[0] == "#" or (prose.is_part(text) and not re.search(": ?.", text)):
            self.parts["lines"] += fields.heading(text)
        else:
            self.parts["lines"].append(prose.unnumbered(text))

    def _took_section(self, text: str) -> bool:
        found, name = _SECTION.fullmatch(text), _section(text)
        if not found or not name:
            return False
        rest = found["rest"] or ""
        if name == "steps" and self._at == "head" and fields.minutes_of(rest):
            return False  # "Preparation: 10 min"
        if name == "lines" and re.search(r"\d(?!x)", found["aside"] or ""):
            self.facts.setdefault("ser", found["aside"])
        self.parts[name] += re.split("[,;] ", rest) if name == "lines" else [rest]
        # "Tip: use ripe ones" is an aside, and the list goes on after it.
        if not rest or name in ("lines", "steps"):
            self._at = name
        return True

    def _took_facts(self, text: str) -> bool:
        stated = _facts(text)
        if not stated or self._at == "nutrition":
            return False
        if self._at == "steps" and not stated.keys() & {"ser", "sou", "tot"}:
            return False
        if self._at == "lines" and not all(
            _BARE_VALUE.fullmatch(value) or key in ("sou", "cui", "cat")
            for key, value in stated.items()
        ):
            return False
        self.facts = stated | self.facts
        return self._at != "steps" or text.count(" ") < 4

    def _place(self, text: str, following: str, titled: bool) -> str:
        at = self._at
        if at == "head" and not self.parts["head"]:
            untitled = not self._labelled and not titled and prose.has_amount(following)
            counted = untitled and prose.has_amount(text) and not text.istitle()
            return "lines" if prose.is_weighed(text) or counted else at
        if at == "head" and not self._labelled:
            return at if prose.is_blurb(text) else "lines"
        if at == "lines":
            return "steps" if prose.is_step(text) else at
        if at in ("head", "equipment"):
            opens = prose.is_part(text) and prose.has_amount(following)
            return "lines" if opens or (at == "head" and prose.is_weighed(text)) else at
        if at == "nutrition" and re.search(r"(?i)protein|fat|carb|fib|sugar|sodium|salt|cal", text):
            return at
        # A second list, such as a sauce's, may come after the first steps.
        heads = titled or text.endswith(":") or prose.is_part(text)
        heads = heads and not prose.is_step(text) and _is_listed(following)
        return "lines" if heads or _is_listed(text) else at


def _is_listed(text: str) -> bool:
    return prose.has_amount(text) and not (text.endswith(".") and text.count(" ") > 5)


def _read(raw: list[str]) -> Found | None:
    lines = _joined(raw)
    labelled = any(_section(line) == "lines" for line in lines)
    reader = _Reader(labelled)
    for line, following in pairwise([*lines, ""]):
        reader.take(line, following)
    parts, facts = reader.parts, reader.facts
    found = fields.lines_of(parts["lines"])
    if not labelled and sum(map(prose.has_amount, found)) < 2:
        return None
    name = re.sub(r"(?i)^(?:title|name|recipe) ?: ?", "", next(iter(parts["head"]), ""))
    notes = [f"Note: {note}" for note in parts["notes"] if note]
    return fields.recipe(
        name or "Untitled recipe",
        found,
        steps=fields.steps_of([*parts["steps"], *notes]),
        notes=fields.notes_in(parts["head"][1:], facts.get("other")),
        servings=fields.servings_of(facts.get("ser") or _served_in(name)),
        minutes=fields.total_minutes(facts.get("tot"), facts.get("pre"), facts.get("coo")),
        categories=fields.names_of(facts.get("cou") or facts.get("cat")),
        cuisine=facts.get("cui", "")[:60],
        url=facts.get("sou"),
        stated=fields.stated_in_text("\n".join(parts["nutrition"])),
    )


def _served_in(title: str) -> str | None:
    found = re.search(r"(?i)\bserves \d+|\d+ servings", title)
    return found[0] if found else None


def _facts(text: str) -> dict[str, str]:
    """From "Serves 4 | Prep: 10 min", by the first three letters of each fact's usual name."""
    facts = {}
    for part in re.split(r" ?[|·•] ?|[,;.] (?=[A-Za-z])", text.strip("()*_")):
        if found := _FACT.match(part):
            key = (found["key"] or "ser").lower()[:3]
            key = "ser" if key in ("yie", "mak", "fee", "por") else key
            facts["tot" if key in ("tim", "rea") else key] = found["value"] or found["count"]
        elif not facts:
            break
        else:
            facts["other"] = part
    return facts
