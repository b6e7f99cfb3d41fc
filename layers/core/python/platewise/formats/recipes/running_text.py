"""Set out a recipe that was typed as running text, or that has front matter, as a plain one."""

import re
from collections.abc import Iterator
from itertools import groupby

from platewise.formats.recipes import fields, prose

_FRONT_MATTER = re.compile(r"\A\s*---[ \t]*\n((?:[^\n]*\n){1,60}?)---[ \t]*\n")
_A_FIELD = re.compile(r"([A-Za-z_ ]{2,20}): *(.*)")
_SENTENCE_END = re.compile(
    r"(?<=[a-z)\d][.!?])(?<!tsp\.)(?<!tbsp\.)(?<! oz\.)(?<! lb\.)(?<! c\.) +(?=[A-Z])"
)
_LEAD = re.compile(
    r"(?i)^[^\d]{0,120}?(?:\b(?:needs?|wants?|take|takes|get|grab|buy|use|ingredients?|its|it['’]s)"
    r"(?: are| is| just| only)*\b ?[:-]?|:) +"
)
_ITEM_END = re.compile(
    r"(?:[,;] +(?:and |plus )?| / | \+ | and (?=an? |some |\d|half ))(?![^()]*\))"
)
_A_REMARK = re.compile(
    r"(?i)(?:(?:finely|roughly|thinly|well|very) )?(?:\w+ed|cut|torn|beaten|ground)(?: (?:and|in|"
    r"into|up|small|fine|thin).*)?"
    r"|(?:not|no|or|if|the|about|for|to|optional|whatever|any|I|you)\b.*"
)
_LEAST_ITEMS = 4
_BARE_WORDS = 6
_OF_THE_POST = re.compile(
    r"(?i)(?:from|to|cc|sent|date|joined|posts|location): .{1,120}|sent from my .{1,30}"
    r"|(?:posted|last edited|originally posted|submitted) (?:by|on)\b.{1,120}|on .{5,100} wrote:"
    r"|(?:begin )?forwarded message:?|hope (?:this|that) helps\W*"
)
_SERVINGS = re.compile(
    r"(?i)\b(?:serves|feeds(?: my| us)?|makes(?: about)?|enough for|does|good for) "
    r"(?:about |the )?(\d\d?|two|three|four|five|six|eight)\b(?! ?(?:cups?|min|hour|days?|jars?|"
    r"loa|l\b|x\b|dozen))"
    r"|\b(\d\d?) (?:servings|portions|bowls|people|serves)\b|\((\d\d?) (?:slices|pieces|squares)\)"
)


def without_front_matter(text: str) -> str:
    """Its title goes first, and its other fields become the labelled lines that are read anyway."""
    if not (found := _FRONT_MATTER.match(text)):
        return text
    lines = found[1].splitlines()
    given = {
        m[1].lower(): m[2].strip("\"' []") for line in lines if (m := _A_FIELD.fullmatch(line))
    }
    if not given:
        return text
    rest, title = text[found.end() :].lstrip(), given.get("title") or given.get("name")
    first, _, after = rest.partition("\n")
    has_a_heading = first.startswith("# ")
    head = title or (first if has_a_heading else "Untitled recipe")
    kept = (
        re.sub(r"^(\w+)[_](time)", r"\1 \2", line).replace('"', "")
        for line in lines
        if not re.match(r"(?i)(?:title|name):", line)
    )
    return "\n".join((head, *kept, "", after if has_a_heading else rest))


def items_in(sentence: str) -> list[str]:
    """The ingredients that a sentence lists, if that is what it does."""
    lead = None if prose.has_amount(sentence) else _LEAD.match(sentence)
    items: list[str] = []
    for part in _ITEM_END.split(sentence[lead.end() if lead else 0 :].rstrip(".! ")):
        if items and _A_REMARK.fullmatch(part) and not prose.has_amount(part):
            items[-1] += f", {part}"
        else:
            items.append(part)
    measured = sum(map(prose.is_an_item, items))
    is_short = all(len(item.split()) < 14 for item in items) and not prose.is_step(items[0])
    is_a_list = (
        len(items) >= _LEAST_ITEMS
        and is_short
        and (lead or measured >= 2 or max(map(len, items)) < 25)
    )
    return items if is_a_list else []


def _has_a_bare_list(lines: list[str]) -> bool:
    """Several short lines in a row, under the title, are a list even with no amounts."""
    runs = groupby(len(line.split()) <= _BARE_WORDS and prose.is_bare(line) for line in lines[1:])
    return any(is_bare and len(list(run)) >= _LEAST_ITEMS for is_bare, run in runs)


def is_of_the_post(line: str) -> bool:
    """Whether it is a mail's or a forum's own line, and no part of the recipe."""
    return bool(_OF_THE_POST.fullmatch(line))


def set_out(lines: list[str]) -> Iterator[str]:
    """With a line for each ingredient of a sentence that lists them."""
    has_a_list = (
        sum(prose.is_an_item(fields.unbulleted(line)) and not items_in(line) for line in lines) > 2
    )
    has_a_list = has_a_list or _has_a_bare_list(lines)
    in_steps = False
    for line in lines:
        sentences = _SENTENCE_END.split(line)
        at = next((n for n, one in enumerate(sentences) if items_in(one)), None)
        # In a list, "salt, pepper, cumin, paprika" is one line of it.
        is_in_a_list = has_a_list and sum(map(prose.has_amount, items_in(line))) < 3
        if at is None or is_in_a_list or in_steps:
            in_steps = in_steps or (has_a_list and prose.is_step(line) and line != lines[0])
            yield line
            continue
        yield from sentences[:at]
        yield "Ingredients:"
        while sentences[at:] and (items := items_in(sentences[at])):
            yield from (f"- {item}" for item in items)
            at += 1
        if sentences[at:]:
            yield from ("Method:", " ".join(sentences[at:]))
        in_steps = bool(sentences[at:])
        has_a_list = True


def servings_in_prose(text: str) -> str | None:
    found = _SERVINGS.search(text)
    return (found[1] or found[2] or found[3]) if found else None
