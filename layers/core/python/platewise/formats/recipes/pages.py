"""A saved web page: its JSON-LD, its microdata, or else its words."""

import json
import re
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from html.parser import HTMLParser
from typing import Any

from platewise.domain.errors import TooLargeError
from platewise.domain.food.written import WrittenRecipe
from platewise.formats.recipes.documents import recipes_in
from platewise.formats.recipes.fields import Found
from platewise.formats.recipes.pasted import read_pasted

_VOID = frozenset({"meta", "link", "img", "br", "hr", "input", "source", "wbr", "area", "col"})
_BLOCKS = frozenset({"p", "li", "br", "div", "tr", "h1", "h2", "h3", "h4", "h5", "h6"})
_MAX_DEPTH = 400
_MOST_TAGS = 40_000
_LINKED_DATA = re.compile(r"(?i)<script\b[^<>]{0,300}ld(?:\+|&#x2b;|&#43;)json[^<>]{0,300}>")
_SCRIPT_END = re.compile(r"(?i)</script")
_INGREDIENTS = re.compile(
    r"(?i)<(?:h[1-6]|b|strong|p)\b[^<>]{0,200}>\s{0,50}ingredients:?\s{0,50}<"
)
_TITLE = re.compile(r"(?i)<h1\b")
_PAST_THE_RECIPE = re.compile(
    r"(?i)<(?:footer|aside|form)\b|</(?:article|main)>"
    r"|<h[1-6][^<>]{0,200}>[^<>]{0,20}(?:comments?|reviews?|repl(?:y|ies)|related|also like)"
)
_PLAIN_CHARACTERS = 30_000
_A_RECIPES_SCOPE = re.compile(r"(?i)itemtype\s?=[^<>]{0,200}recipe")


@dataclass
class _Element:
    tag: str
    properties: list[str]
    owner: dict[str, Any] | None  # the item that its properties belong to
    item: dict[str, Any] | None  # the item that it starts
    start: int  # where its text begins
    fixed: str | None = None  # a value given in an attribute


class _Parser(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self._items: list[dict[str, Any]] = []
        self._open: list[_Element] = []
        self._depths: Counter[str] = Counter()
        self._text: list[str] = []
        self._in_script = False

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        given = {name: value or "" for name, value in attrs}
        if tag in ("script", "style"):
            self._in_script = True
            return
        if tag in ("li", "p") and self._open and self._open[-1].tag == tag:
            self._close()  # its end tag is optional
        if tag in _BLOCKS:
            self._text.append("\n")
        parent = self._open[-1] if self._open else None
        item = {"@type": given.get("itemtype", "").split()} if "itemscope" in given else None
        fixed = given.get("content") or given.get("datetime")
        properties = given.get("itemprop", "").split()
        if "url" in properties:
            fixed = fixed or given.get("href")
        owner = (parent.item or parent.owner) if parent else None
        self._open.append(_Element(tag, properties, owner, item, len(self._text), fixed))
        self._depths[tag] += 1
        if tag in _VOID or len(self._open) > _MAX_DEPTH:
            self._close()

    def handle_endtag(self, tag: str) -> None:
        self._in_script = False
        if self._depths[tag]:
            while self._close() != tag:
                pass

    def handle_data(self, data: str) -> None:
        if not self._in_script:
            self._text.append(re.sub(r"\s+", " ", data))

    @property
    def words(self) -> str:
        return "".join(self._text)

    def finish(self) -> list[dict[str, Any]]:
        # Not `close()`, whose time grows with the square of a run of unfinished tags.
        while self._open:
            self._close()
        return self._items

    def _close(self) -> str:
        element = self._open.pop()
        self._depths[element.tag] -= 1
        if element.properties and element.owner is not None:
            text = element.fixed or "".join(self._text[element.start :])
            value = {"text": text} | element.item if element.item else text
            for name in element.properties:
                earlier = element.owner.get(name)
                if isinstance(earlier, list):
                    earlier.append(value)
                else:
                    element.owner[name] = value if earlier is None else [earlier, value]
        elif element.item:
            self._items.append(element.item)
        return element.tag


def _loaded(script: str) -> Any:
    """Sites wrap their JSON in comments, break lines inside its strings and leave commas over."""
    text = script[min((i for i in map(script.find, "{[") if i >= 0), default=0) :]
    if "CDATA[" in script:
        text = script.partition("CDATA[")[2].lstrip("*/ \r\n\t")
    for attempt in (text, re.sub(r",\s*([}\]])", r"\1", text)):
        with suppress(ValueError, RecursionError):
            return json.JSONDecoder(strict=False).raw_decode(attempt)[0]
    return None


def read_page(text: str) -> list[Found]:
    """The parser is slow, so it is given only the part of a page that has a recipe."""
    linked = list(recipes_in([_loaded(script) for script in _scripts(text)]))
    scope = _A_RECIPES_SCOPE.search(text)
    if any(isinstance(found, WrittenRecipe) for found in linked):
        return linked
    if not scope:
        return linked or _in_its_words(text)
    text = text[max(0, text.rfind("<", 0, scope.start())) :]
    if text.count("<") > _MOST_TAGS:
        raise TooLargeError("too_many_tags", f"The page's recipe has over {_MOST_TAGS:,} tags.")
    parser = _Parser()
    parser.feed(text)
    return list(recipes_in(parser.finish())) or linked


def _in_its_words(text: str) -> list[Found]:
    """From the title above a heading "Ingredients" to the comments or the foot of the page."""
    if not (heading := _INGREDIENTS.search(text)):
        return []
    titles = list(
        _TITLE.finditer(text, max(0, heading.start() - _PLAIN_CHARACTERS), heading.start())
    )
    start = titles[-1].start() if titles else heading.start()
    end = _PAST_THE_RECIPE.search(text, heading.end())
    parser = _Parser()
    parser.feed(text[start : end.start() if end else None][: 2 * _PLAIN_CHARACTERS])
    return read_pasted(parser.words if titles else f"Untitled recipe\n{parser.words}")


def _scripts(text: str) -> Iterator[str]:
    at = 0
    while (opening := _LINKED_DATA.search(text, at)) and (
        end := _SCRIPT_END.search(text, opening.end())
    ):
        yield text[opening.end() : end.start()]
        at = end.end()
