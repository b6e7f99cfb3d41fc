"""Cuts a line into phrases and accounts for each: a food, a harmless remark, or unknown."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from platewise.domain.food.foods import Food
from platewise.language.ingredients import vocabulary as v
from platewise.language.ingredients.amounts import Amount
from platewise.language.ingredients.names import FoodNames, Match, core_of
from platewise.language.ingredients.tokens import LineToken

# In "walnut or olive oil" the first word is a kind of the last, unless it can stand in for it.
_SHARED_HEADS = frozenset(
    {"oil", "stock", "juice", "vinegar", "flour", "sauce", "bread", "noodle", "extract", "jam",
     "milk", "paste", "liver", "sausage", "fat", "syrup", "jelly", "preserve", "liqueur"}
)  # fmt: skip
_LIST_MARKS = v.OR | {",", "and", "("}


@dataclass(slots=True)
class LinePart:
    """The words between two separators, without their amounts. `links` came before it."""

    links: set[str] = field(default_factory=set)
    tokens: list[LineToken] = field(default_factory=list)
    words: list[str] = field(default_factory=list)
    amounts: list[Amount] = field(default_factory=list)
    plural: bool = False
    match: Match | None = None
    unknown: bool = False


def split(
    text: str, tokens: list[LineToken], amounts: list[Amount], names: FoodNames
) -> list[LinePart]:
    starts = {amount.start: amount for amount in amounts}
    phrases, at = [LinePart()], 0
    while at < len(tokens):
        token, phrase = tokens[at], phrases[-1]
        if amount := starts.get(at):
            phrase.amounts.append(amount)
            at = amount.end
            continue
        if token.word not in v.SEPARATORS:
            phrase.tokens.append(token)
            phrase.words.append(names.mended(token.word))
            phrase.plural = text[token.end - 1] in "sS" and not token.word.endswith("s")
        elif phrase.words or phrase.amounts:
            phrases.append(LinePart({token.word}))
        else:
            phrase.links.add(token.word)
        at += 1
    return phrases


class LineFoods:
    """The foods of a line. `main` is the phrase of the first, and `said` its modifiers."""

    def __init__(self, phrases: list[LinePart], names: FoodNames, hints: set[str]) -> None:
        self.phrases, self._names = phrases, names
        self.main: LinePart | None = None
        self.said: list[str] = []
        self.also: list[Food] = []
        self._extra: set[str] = set(hints)
        for at, phrase in enumerate(phrases):
            if phrase.words:
                self._account(at, phrase)

    @property
    def unknown(self) -> list[LinePart]:
        return [phrase for phrase in self.phrases if phrase.unknown]

    def refind(self, *hints: str) -> Match | None:
        """The main food, had the line also said this."""
        return self._names.find(self.said, {*self._extra, *hints})

    def _account(self, at: int, phrase: LinePart) -> None:
        first = self.main is None and not self.unknown
        words, hints = phrase.words, set[str]()
        if first:
            words = [w for p in self._lead_in(at) for w in p.words] + words
            hints = self._extra = self._extra | self._choosing(at)
        alone = None if self._only_a_part(phrase) else self._names.find(words, hints)
        shared = next(self._completions(at, phrase, hints, alone), None)
        if shared:
            words, match = shared
            if alone and not set(alone.food.allergens) <= set(match.food.allergens):
                self.also.append(alone.food)
        elif alone and not (first and self._lacks_its_head(at, phrase, alone.food)):
            match = alone
        else:
            phrase.unknown = not self._harmless(at, phrase)
            self.also += [alone.food] if alone else []
            return
        phrase.match = match
        self.also += match.others
        if first:
            self.main, self.said = phrase, list(words)
        else:
            self.also.append(match.food)

    def _only_a_part(self, phrase: LinePart) -> bool:
        """As "cloves" in "garlic, cloves peeled", and "steaks" in "tuna, cut into steaks"."""
        food = self.main.match.food if self.main and self.main.match else None
        core = core_of(phrase.words)
        if food and core == ("clove",):
            return "garlic" in food.kinds
        return bool(food) and core == ("steak",) and "into" in phrase.links

    def _lead_in(self, at: int) -> list[LinePart]:
        """Modifiers cut off from the name: "peeled, cooked and diced potato"."""
        lead: list[LinePart] = []
        for before in range(at - 1, -1, -1):
            if core_of(self.phrases[before].words) or self.phrases[before + 1].links & v.OR:
                break
            lead.insert(0, self.phrases[before])
        return lead

    def _choosing(self, at: int) -> set[str]:
        found: set[str] = set()
        for place, phrase in enumerate(self.phrases[at + 1 :]):
            if phrase.links & v.OR:
                break
            if not core_of(phrase.words) and not {"not", "dont"} & set(phrase.words):
                found |= {w for w in phrase.words if w in v.CHOOSING or w.endswith("%")}
                if place == 0 and len(phrase.words) == 1 and phrase.links <= {",", "("}:
                    found |= v.CHOOSING_ALONE & set(phrase.words)
        return found

    def _listed_after(self, at: int) -> Iterator[LinePart]:
        """The rest of the list that this phrase is in, if it is a list of alternatives."""
        listed = False
        for phrase in self.phrases[at + 1 : at + 6]:
            if phrase.amounts or not phrase.links <= _LIST_MARKS | {")"}:
                return
            if core_of(self.phrases[at].words) and not listed and set(phrase.words) <= v.PLAIN:
                return  # a remark ends the list: "chicken, boned, neck and wings reserved"
            listed = listed or bool(phrase.links & (v.OR | {"and", ")"}))
            if listed:
                yield phrase

    def _completions(
        self, at: int, phrase: LinePart, hints: set[str], alone: Match | None
    ) -> Iterator[tuple[list[str], Match]]:
        """The phrase with a neighbour's last words: "chicken or beef stock", "oil (peanut)"."""
        own = core_of(phrase.words)
        if not own and not (v.COLOURS | v.CURES | {"fresh", "dark"}) & set(phrase.words):
            return
        donors = [] if phrase.plural else [p.words for p in self._listed_after(at)]
        if not own and not any(p.links & v.OR for p in self.phrases[at + 1 : at + 3]):
            donors = []
        if self.main and (own or v.COLOURS & set(phrase.words)) and not phrase.plural:
            donors.append(self.said)
        for donor in donors:
            core = core_of(donor)
            # A neighbour's whole name is no ending: "almond or milk" is not almond milk.
            whole = not own or donor is self.said or len(donor) > len(core)
            for start in range(0 if whole else 1, len(core)):
                tail = core[start:]
                plain = not own and not v.COLOURS & set(phrase.words)
                words = [*phrase.words, *(w for w in donor if plain and w in v.COLOURS), *tail]
                if set(tail) & set(own) or (own and set(tail) <= v.SHAPES - {"fillet", "leaf"}):
                    continue
                match = self._names.find(words, hints)
                if match and not (
                    alone and match == self._names.find(donor) and donor is not self.said
                ):
                    yield words, match

    def _lacks_its_head(self, at: int, phrase: LinePart, food: Food) -> bool:
        if phrase.plural or food.liquid or food.per100g.fat > 75 or food.aisle == "condiments":
            return False
        if len(core_of(phrase.words)) > 1 or food.aisle in ("dairy", "baking", "spices"):
            return food.id == "egg" and self._shares_head(at)
        return self._shares_head(at)

    def _shares_head(self, at: int) -> bool:
        return any(
            len(after.words) > 1 and after.words[-1] in _SHARED_HEADS and after.links <= v.OR
            for after in self._listed_after(at)
        )

    def _harmless(self, at: int, phrase: LinePart) -> bool:
        core = set(core_of(phrase.words)) - v.SHAPES - v.PARTS - v.UNMEASURED
        label = at + 1 < len(self.phrases) and ":" in self.phrases[at + 1].links
        if label or "for" in phrase.links:
            core -= v.PURPOSES
        food = self.main.match.food if self.main and self.main.match else None
        if food:
            if food.aisle in ("produce", "spices") or "vegetable" in food.groups:
                core -= {"seed", "clove", "puree"}
            if food.aisle in ("meat", "seafood"):
                core -= {"meat", "giblet"}
        return not core
