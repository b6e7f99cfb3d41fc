"""A recipe as plain text or Markdown: a name, then ingredients, then steps."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from platewise.domain.food.written import Skipped
from platewise.formats.recipes import fields, prose, running_text
from platewise.formats.recipes.fields import Found

_SECTIONS = {
    "lines": r"(?:[a-z]+ )?ingredients?(?: list)?|you(?:['’]ll| will) need|shopping list"
    r"|what you(?:['’]ll)? need|zutaten|ingrédients|ingredientes",
    "steps": r"instructions?|directions?|method|steps?|preparation|procedure|how to make it"
    r"|what to do|zubereitung|préparation|preparación",
    "nutrition": r"nutrition(?:al)?(?: facts| info(?:rmation)?)?(?: per serving| per 100 ?g)?",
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
_DECORATION = re.compile(r"^[^\w(\[~¼½¾⅓⅔⅛]+|[^\w).:!?%\]]+$")
_GREETING = re.compile(r"(?i)(?:hi|hello|hey|dear|dearest|morning|hiya)\b.{0,30}|\w+(?: \w+)?,")
_MOST_LINES = 600  # of one recipe
_LINK = re.compile(r"!?\[([^\[\]]{0,200})\]\([^()\s]{0,500}\)")


def read_pasted(text: str) -> list[Found]:
    return [
        found
        for part in _recipes(running_text.without_front_matter(text))
        if (found := _read(part))
    ]


def _bare(line: str) -> str:
    text = _LINK.sub(r"\1", re.sub(r"\*\*|__|^#+ ?|^> ?", "", line.strip()))
    return " ".join(text.replace("|", " ").split()) if text.startswith("|") else text.strip()


def _undecorated(text: str) -> str:
    """A label may have an emoji beside it."""
    return (
        text if text.isascii() else re.sub(r"[^\w\s]\ufe0f? ?(?=:)", "", _DECORATION.sub("", text))
    )


def _section(line: str) -> str | None:
    found = _SECTION.fullmatch(_undecorated(_bare(line[:2_000])))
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
        if _BUTTON.fullmatch(line) or not _item(line) or running_text.is_of_the_post(line):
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
        self._bulleted = False  # the last ingredient was

    def take(self, line: str, following: str) -> None:
        text = _item(line)
        if self._took_section(text) or self._took_facts(text):
            return
        bulleted, was = text != _bare(line), self._at
        self._at = self._place(text, _item(following), titled=line[0] == "#")
        # A chatty line with the list's own bullet is still of the list.
        if was == "lines" and bulleted and self._bulleted and not prose.opens_on_a_verb(text):
            self._at = "lines"
        self._bulleted = bulleted and self._at == "lines"
        if self._at != "lines":
            self.parts[self._at].append(text)
        elif re.fullmatch(r"[^\d]{3,30}[a-z] ?[-–]", text):
            self.parts["lines"] += fields.heading(text[:-1])
        elif line[0] == "#" or (prose.is_part(text) and not re.search(": ?.", text)):
            self.parts["lines"] += fields.heading(text)
        else:
            self.parts["lines"].append(prose.unnumbered(text))

    def _took_section(self, text: str) -> bool:
        found, name = _SECTION.fullmatch(_undecorated(text)), _section(text)
        if not found or not name:
            return False
        rest = found["rest"] or ""
        if name == "steps" and self._at == "head" and fields.minutes_of(rest):
            return False  # "Preparation: 10 min"
        if name == "nutrition":
            self.facts["basis"] = text.partition(":")[0].lower()
        if name == "lines" and re.search(r"\d(?!x)", found["aside"] or ""):
            self.facts.setdefault("ser", found["aside"])
        self.parts[name] += (
            (running_text.items_in(rest) or re.split("[,;] ", rest)) if name == "lines" else [rest]
        )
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
            is_a_subtitle = (
                not prose.is_an_item(text) and len(text.split()) > 3 and prose.has_amount(following)
            )
            return (
                at
                if prose.is_blurb(text)
                or (_names_a_dish(text) and _facts(following))
                or (is_a_subtitle and "," not in text and not prose.is_part(text))
                else "lines"
            )
        if at == "lines":
            # "For the topping" heads steps if a step follows it.
            heads_steps = (
                prose.is_part(text) and prose.is_step(following) and not re.search(": ?.", text)
            )
            return "steps" if heads_steps or _is_a_step(text) else at
        if at in ("head", "equipment"):
            opens = prose.is_part(text) and prose.has_amount(following)
            return "lines" if opens or (at == "head" and prose.is_weighed(text)) else at
        if at == "nutrition" and re.search(r"(?i)protein|fat|carb|fib|sugar|sodium|salt|cal", text):
            return at
        # A second list, such as a sauce's, may come after the first steps.
        heads = titled or text.endswith(":") or prose.is_part(text)
        heads = heads and not prose.is_step(text) and _is_listed(following)
        return "lines" if heads or _is_listed(text) else at


def _is_a_step(text: str) -> bool:
    return prose.is_step(text) or prose.tells_of_cooking(text)


def _is_listed(text: str) -> bool:
    return prose.has_amount(text) and not (text.endswith(".") and text.count(" ") > 5)


def _read(raw: list[str]) -> Found | None:
    if len(raw) > _MOST_LINES and sum(map(bool, map(str.strip, raw))) > _MOST_LINES:
        name = fields.one_line(next(filter(str.strip, raw))[:80])
        return Skipped(
            name=name, reason=f"It has over {_MOST_LINES} lines, too many for one recipe."
        )
    lines = list(running_text.set_out(_joined(raw)))
    labelled = any(_section(line) == "lines" for line in lines)
    reader = _Reader(labelled)
    for line, following in pairwise([*lines, ""]):
        reader.take(line, following)
    parts, facts = reader.parts, reader.facts
    found = fields.lines_of(parts["lines"])
    if (
        not labelled
        and sum(map(prose.is_an_item, found)) < 2
        and not _is_a_scrawl(found, parts["steps"])
    ):
        return None
    titles = [line for line in parts["head"] if not _GREETING.fullmatch(line)]
    if parts["head"] and re.match("(?i)re:", parts["head"][0]) and _names_a_dish(parts["head"][-1]):
        titles = parts["head"][-1:]  # a thread's title is the question, and this its answer
    name = re.sub(
        r"(?i)^(?:(?:title|name|recipe|subject|re|fwd?) ?: ?)+", "", next(iter(titles), "")
    )
    name = name if len(name) <= 100 else name[:100].rpartition(" ")[0]
    told = running_text.servings_in_prose(
        " ".join((*parts["head"], *parts["steps"], *parts["notes"]))
    )
    notes = [f"Note: {note}" for note in parts["notes"] if note]
    return fields.recipe(
        name or "Untitled recipe",
        found,
        steps=fields.steps_of([*parts["steps"], *notes]),
        notes=fields.notes_in(
            [line for line in parts["head"] if not (name and line.endswith(name))],
            facts.get("other"),
        ),
        servings=fields.servings_of(facts.get("ser") or _served_in(name) or told),
        minutes=fields.total_minutes(facts.get("tot"), facts.get("pre"), facts.get("coo")),
        categories=fields.names_of(facts.get("cou") or facts.get("cat")),
        cuisine=facts.get("cui", "")[:60],
        url=facts.get("sou"),
        stated=fields.stated_in_text("\n".join((facts.get("basis", ""), *parts["nutrition"]))),
    )


def _names_a_dish(text: str) -> bool:
    capitals = sum(word[0].isupper() for word in text.split())
    return prose.is_bare(text) and not prose.is_an_item(text) and capitals > 1


def _is_a_scrawl(lines: Sequence[str], steps: Sequence[str]) -> bool:
    """Foods with hardly an amount, and then what to do with them."""
    return sum(map(prose.is_bare, lines)) > 3 and any(map(prose.tells_of_cooking, steps))


def _served_in(title: str) -> str | None:
    found = re.search(r"(?i)\bserves \d+|\d+ servings", title)
    return found[0] if found else None


def _facts(text: str) -> dict[str, str]:
    """From "Serves 4 | Prep: 10 min", by the first three letters of each fact's usual name."""
    facts = {}
    for part in re.split(r" ?[|·•] ?|[,;.] (?=[A-Za-z])", text.strip("()*_")):
        if found := _FACT.match(_undecorated(part).strip("*_")):
            key = (found["key"] or "ser").lower()[:3]
            key = "ser" if key in ("yie", "mak", "fee", "por") else key
            facts["tot" if key in ("tim", "rea") else key] = found["value"] or found["count"]
        elif not facts:
            break
        else:
            facts["other"] = part
    return facts
