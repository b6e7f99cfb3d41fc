"""Find foods by name, among many."""

import math
import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache

from rapidfuzz import fuzz, process

from platewise.domain.text import singular, words
from platewise.domain.tracking.loggable import Loggable
from platewise.language.text.digits import with_digits
from platewise.language.text.phrases import table

_JOINING = frozenset("and n with of the a an in on or".split())  # noqa: SIM905
_SPELLINGS = table(
    "zero: 0; caesar: ceasar ceaser; pepperoni: peperoni; vodka: voddy; egg: ande anda; "
    " omelet: omelette omlette omlet; doughnut: donut; vegetable: veg veggie; dal: dhal "
    "daal dahl; lasagna: lasagne; pita: pitta; chocolate: choc choco; sandwich: sarnie sammie "
    "sando sammich; mayo: mayonnaise; skim: skimmed; avocado: avo; barbecue: bbq barbeque; whole: "
    "wholemeal; strawberry: strawb; cucumber: cuke; potato: tater spud tattie; mac: macaroni"
)
# A USDA name has these, and is no further from what was asked for.
_SAYS_LITTLE = frozenset(
    """raw cooked fresh regular plain prepared from ready to eat serve commercially home recipe
    made no added fat all type variety includes without salt unenriched enriched fluid
    restaurant other drained boiled""".split()  # noqa: SIM905
)
_A_NUMBER = re.compile(r"(?i)\b(?:one|two|three|four|five|six|seven|half)\b")
_UNCOOKED = {"raw": {"raw", "uncooked"}, "dry": {"raw", "uncooked", "dry", "dried", "powder"}}
_BEGUN, _MISSPELT = 0.85, 0.8  # how much such a word counts
_NEAR = 80  # of 100
_MOST_BEGUN = 40
_UNASKED = 0.55  # for a name that is all words that were not asked for
_NOT_AS_EATEN = 0.3
_LOGGED_BEFORE = 0.6
_BY_ANOTHER_NAME = 0.08
_NAMES_IN_ALL = 12_000  # roughly, so that the scores of different indexes compare
_IN_ORDER = 0.1


def terms_of(name: str) -> tuple[str, ...]:
    # Most names need neither step, and there are 20,000 to index.
    if not name.isascii() or _A_NUMBER.search(name):
        name = " ".join(words(with_digits(name)))
    terms = map(_term, re.findall(r"[^\W_]+", name.lower().replace("'", "")))
    return tuple(term for term in terms if term not in _JOINING)


@lru_cache(maxsize=16_384)
def _term(word: str) -> str:
    return _SPELLINGS.get(word := singular(word), word)


@dataclass(frozen=True)
class Match:
    food: Loggable
    score: float
    asked: float  # the share of the words asked for that its name has
    named: float  # the share of its name that was asked for

    @property
    def is_whole(self) -> bool:
        return min(self.asked, self.named) > 0.99


class Finder:
    """An index of words, each weighted by its rarity."""

    def __init__(self, foods: Iterable[Loggable]) -> None:
        self._exact: dict[str, list[Loggable]] = defaultdict(list)
        self._foods: list[Loggable] = []
        postings: dict[str, list[tuple[int, float]]] = defaultdict(list)
        sizes, plainness = list[float](), list[float]()
        for food in foods:
            for at_name, name in enumerate(food.names):
                terms = terms_of(name)
                self._exact["".join(terms)].append(food)
                # What comes before the first comma says what the food is.
                head = len(terms_of(name.partition(",")[0])) if "," in name else len(terms)
                weights = {
                    term: 0.02 if term in _SAYS_LITTLE and at else 1.0 if at < head else 0.5
                    for at, term in reversed(list(enumerate(terms)))
                }
                for term, weight in weights.items():
                    postings[term].append((len(sizes), weight))
                sizes.append(sum(weights.values()) or 1)
                self._foods.append(food)
                plainness.append(food.plainness - _BY_ANOTHER_NAME * bool(at_name))
        self._postings = postings
        self._words = sorted(postings)
        self._sizes, self._plainness = sizes, plainness
        self.mended = lru_cache(maxsize=4096)(self._mended)

    def knows(self, word: str) -> bool:
        return word in self._postings

    def exactly(self, terms: Sequence[str]) -> list[Loggable]:
        """Spaces aside, since "stirfry" is "stir fry". The plainest comes first."""
        found = self._exact.get("".join(terms), []) if terms else []
        return sorted(
            found,
            key=lambda food: (
                food.form != "eaten",
                terms_of(food.name) != (*terms,),
                -food.plainness,
            ),
        )

    def _mended(self, word: str) -> str | None:
        """The commonest known word that it could be a slip for."""
        if len(word) < 4:
            return None
        near = process.extract(word, self._words, scorer=fuzz.ratio, score_cutoff=_NEAR, limit=4)
        near = [one for one in near if one[0][0] == word[0]]
        best = max(near, key=lambda one: one[1] + min(6, len(self._postings[one[0]])), default=None)
        return best[0] if best else None

    def find(
        self, query: str, most: int, *, begun: bool = False, logged: Collection[str] = ()
    ) -> list[Match]:
        """With `begun`, the last word may be half typed. `logged` are ids that come first."""
        terms = terms_of(query)[:12]
        if not (terms and self._foods):
            return []
        asked, named = self._shares(terms, begun=begun)
        unasked = {form for form, asking in _UNCOOKED.items() if asking.isdisjoint(terms)}
        scores = {
            row: share * (1 + self._plainness[row])
            - _UNASKED * (1 - named[row])
            - _NOT_AS_EATEN * (self._foods[row].form in unasked)
            for row, share in asked.items()
        }
        best = sorted(sorted(scores), key=scores.__getitem__, reverse=True)
        exact, found = self.exactly(terms), dict[str, Match]()
        for row in best[: 6 * most] + [r for r in best if logged and self._foods[r].id in logged]:
            food = self._foods[row]
            score = scores[row] + _IN_ORDER * (food in exact)
            score += _LOGGED_BEFORE * (food.id in logged and asked[row] >= _MISSPELT)
            found.setdefault(food.id, Match(food, score, asked[row], named[row]))
        for food in (one for one in exact if one.id not in found and one.form == "eaten"):
            found[food.id] = Match(food, 1 + food.plainness, 1, 1)
        return sorted(found.values(), key=lambda match: -match.score)[:most]

    def _shares(self, terms: Sequence[str], *, begun: bool) -> tuple[dict[int, float], ...]:
        """For each name that has enough of the words: `Match.asked` and `Match.named`."""
        asked, named, whole = defaultdict[int, float](float), defaultdict[int, float](float), 0.0
        for at, term in enumerate(terms):
            is_last = at == len(terms) - 1
            rarity = math.log(3 + _NAMES_IN_ALL / (20 + len(self._postings.get(term, ()))))
            # The last word is most often what the food is: "chicken salad".
            rarity *= 0.4 if term in _SAYS_LITTLE else 1 + 0.5 * is_last
            whole += rarity
            readings = self._readings(term, begun=begun and is_last)
            found = {row: (like, w) for word, like in readings for row, w in self._postings[word]}
            for row, (like, weight) in found.items():
                asked[row] += rarity * like
                named[row] += weight
        enough = {row: got / whole for row, got in asked.items() if got > 0.3 * whole}
        return enough, {row: min(named[row] / self._sizes[row], 1) for row in enough}

    def _readings(self, term: str, *, begun: bool) -> list[tuple[str, float]]:
        """The likeliest last."""
        readings = []
        if begun:
            first = bisect_left(self._words, term)
            longer = self._words[first : first + _MOST_BEGUN]
            alike = _BEGUN * (0.7 if self.knows(term) else 1)
            readings += [(word, alike) for word in longer if word.startswith(term) and word != term]
        if self.knows(term):
            return [*readings, (term, 1.0)]
        word = None if readings else self.mended(singular(term))
        return [(word, _MISSPELT)] if word else readings
