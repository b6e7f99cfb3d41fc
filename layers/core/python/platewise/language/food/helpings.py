"""From a phrase such as "2 slices of pepperoni pizza" to foods and their weights."""

import re
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import chain

from rapidfuzz import fuzz

from platewise.data import packaged_catalogue
from platewise.domain.meals.plan import Totals
from platewise.domain.tracking.loggable import Loggable
from platewise.language.food.amounts import Amount, grams_of, readings, unit_named
from platewise.language.food.finder import Finder, Match, terms_of
from platewise.language.food.loggables import (
    common_finder,
    common_loggables,
    recipe_finder,
    usda_finder,
)
from platewise.language.food.portions import food_named

# Leaving one of these out of a name makes no other food of it.
_BESIDE_THE_POINT = frozenset(
    terms_of(
        """homemade home made leftover left over fresh plain nice lovely delicious hot cold warm
        organic free range frozen microwave reheated shop store bought takeaway takeout cooked
        grilled steamed boiled baked roasted roast toasted chopped sliced diced shredded grated
        mixed spicy mild classic simple quick proper ripe raw canned tinned natural lean skinless
        boneless sauteed seared poached air crispy crunchy smooth salted unsalted smoked original
        usual regular cheeky extra more mum mom wife amma style aldi lidl tesco asda sainsbury
        morrison waitrose costco kirkland trader joe starbucks costa dunkin pret greggs mcdonald
        maccie kfc wendy subway domino chipotle panera nando heinz amul deli canteen cafeteria
        dry weight spoons wetherspoons buttered thinly lightly style"""
    )
)
# A name that ends in one of these is one dish, whatever comes before.
DISHES = frozenset(
    terms_of(
        """sandwich salad soup curry wrap pizza pie cake smoothie shake burger taco burrito bowl
        stew casserole omelet muffin cookie bar sub roll bap butty toastie panini baguette bagel
        quesadilla pasta risotto biryani pulao paratha dosa sabzi fry bake tart pudding cream latte
        juice tea sauce dressing dip chip crisp yogurt bread loaf pancake scone biscuit croissant
        doughnut noodle ramen kebab dal chutney jam milk sausage nugget dumpling cheesecake
        crumble pasty masala melt hash skewer bite cracker cereal pastry"""
    )
)
_ONLY_A_SHAPE = frozenset(terms_of("fillet filet half halves piece"))
_PEOPLES = (
    "greek",
    "french",
    "english",
    "chinese",
    "thai",
    "indian",
    "korean",
    "italian",
    "bbq",
    "british",
    "irish",
    "american",
    "mexican",
)
_A_FLAVOUR_KCAL = 40
_AN_ADDITION_GRAMS = 35
_MOST_BY_COUNT_GRAMS = 1_200
_DRY_KCAL = 360  # in 100 g of any dry grain or pulse
_A_DISH_KCAL = 300
_TOO_SHORT_TO_MEND = 5
_A_SLIP = 85  # of 100
_WORTH_OFFERING = 0.42
_ANOTHER_DISH_IS_NEAR = 0.55


@dataclass(frozen=True)
class Helping:
    food: Loggable
    grams: float
    said: str
    assumed: bool = False  # the weight is a usual one
    sure: bool = True  # else it is only the nearest food, to be offered
    amount: Amount = field(default=Amount(""), compare=False)

    @property
    def totals(self) -> Totals:
        return self.food.totals(self.grams)


@dataclass(frozen=True)
class Larder:
    """All that one person can log. `logged` has the ids of what they have logged lately."""

    own: Sequence[Loggable] = ()
    logged: Collection[str] = ()
    british: bool = False

    @cached_property
    def _own(self) -> Finder:
        return Finder(self.own)

    def find(self, query: str, most: int, *, begun: bool = False) -> list[Match]:
        finders = (self._own, common_finder(), recipe_finder(), usda_finder())
        found = (m for f in finders for m in f.find(query, most, begun=begun, logged=self.logged))
        return sorted(found, key=lambda match: -match.score)[:most]

    def with_id(self, food_id: str) -> Loggable | None:
        own = (food for food in self.own if food.id == food_id)
        return next(own, None) or common_loggables().get(food_id)

    def _exactly(self, terms: Sequence[str]) -> Loggable | None:
        """The person's own comes first, then one that they have logged."""
        found = [*self._own.exactly(terms), *common_finder().exactly(terms)]
        liked = (one for one in found if one.id in self.logged and one.form == "eaten")
        return found[0] if found and found[0] in self.own else next(chain(liked, found), None)

    def named(self, name: str, *, quickly: bool = False, exactly: bool = False) -> Loggable | None:
        """The food that has just this name, but for slips and words that are beside the point."""
        terms, table = terms_of(name), common_finder()
        tries = [[*terms]]
        if not exactly:
            known = (term in _BESIDE_THE_POINT or table.knows(term) for term in terms)
            mends = not quickly and not all(known)
            mended = [_surely_mended(term) for term in terms] if mends else [*terms]
            spare = [at for at, term in enumerate(mended) if term in _BESIDE_THE_POINT]
            tries += [mended, *(mended[:at] + mended[at + 1 :] for at in spare)]
            bare = [term for term in mended if term not in _BESIDE_THE_POINT]
            tries += [bare[:-1]] if bare[1:] and bare[-1] in _ONLY_A_SHAPE else []
            tries.append(bare)
        found = (food for one in tries if (food := self._exactly(one)))
        if (eaten := next((one for one in found if one.form == "eaten"), None)) or quickly:
            return eaten
        # The same words in another order, or a name that says only a little more.
        near = (m for m in self.find(" ".join(tries[-1]), 3) if m.asked > 0.99 and m.named > 0.9)
        plain = (match.food for match in near if match.food.form == "eaten")
        return None if _ONLY_A_SHAPE.issuperset(terms) else next(plain, None)

    def whole(self, phrase: str, *, quickly: bool = False, exactly: bool = False) -> Helping | None:
        """If all of it is one food and its amount."""
        amounts = readings(phrase)
        for quick in (True,) if quickly else (True, False):
            for amount in amounts if quick else amounts[-1:]:
                food = self._raw_by_weight(amount)
                if food := food or self.named(amount.name, quickly=quick, exactly=exactly):
                    return self.helping(food, amount, phrase)
        return None

    def read(self, phrase: str) -> list[Helping]:
        """Several where foods are listed with no "and", and none if no food is near."""
        if helping := self.whole(phrase):
            return [helping]
        amount = readings(phrase)[-1]
        listed = self._listed(phrase, amount)
        if len(listed) > 1 and not listed[0].sure and (one := self._as_one(listed, amount)):
            return [replace(one, said=phrase, sure=False)]
        return listed or self._nearest(phrase, amount)

    def _as_one(self, listed: Sequence[Helping], amount: Amount) -> Helping | None:
        """Of two foods side by side, one may only say what kind the other is."""
        first, last = listed[0], listed[-1]
        is_a_brand = (
            first.food.name[0].isupper() and first.food.name.split()[0].lower() not in _PEOPLES
        )
        if last.amount.name in ("half", "halves", "pieces"):
            return first
        if first.food is last.food or (is_a_brand and len(listed) == 2):
            return first
        is_an_addition = (
            last.food.usual <= _AN_ADDITION_GRAMS < first.food.usual or "toast" in first.food.name
        )
        is_a_kind = first.totals.kcal < _A_FLAVOUR_KCAL or first.food.usual <= _AN_ADDITION_GRAMS
        is_a_dish = (
            terms_of(last.said)[-1] in DISHES or len(terms_of(last.food.name.partition(",")[0])) > 1
        )
        if not is_an_addition and (
            is_a_kind or (is_a_dish and first.totals.kcal < _A_DISH_KCAL) or (amount.count or 1) > 1
        ):
            return self.helping(last.food, replace(amount, name=last.amount.name), last.said)
        return None

    def helping(self, food: Loggable, amount: Amount, said: str) -> Helping:
        # In America a bag of chips is crisps.
        bagged = not self.british and amount.unit in ("bag", "handful", "packet", "oz")
        if bagged and terms_of(amount.name) == ("chip",):
            food = self._exactly(("potato", "chip")) or food
        if amount.is_a_weight and "dry" in amount.name.split() and food.per100g["kcal"] < 250:
            amount = replace(
                amount, count=(amount.count or 1) * _DRY_KCAL / max(60, food.per100g["kcal"])
            )
        if amount.unit in ("g", "scoop") and food.drink and "protein" in food.name:
            food = self._exactly(terms_of("whey protein")) or food
        if not amount.unit:  # "slice of pizza" is one of its names, and still counts slices
            own = terms_of(food.name)
            units = (
                unit_named(word) for word in amount.name.split() if not {*terms_of(word)} & {*own}
            )
            amount = replace(amount, unit=next((u for u in units if u in food.portions), None))
        grams, known = grams_of(amount, food)
        return Helping(
            food,
            round(grams, 1),
            said,
            assumed=not known,
            amount=amount,
            sure=grams < _MOST_BY_COUNT_GRAMS or amount.is_a_weight or food.drink,
        )

    def _raw_by_weight(self, amount: Amount) -> Loggable | None:
        """A weight of plain meat, fish or oats is before cooking, as is anything said to be."""
        name = re.sub(r"\b(?:raw|dry|uncooked|weight|lean|skinless|boneless)\b", "", amount.name)
        uncooked = re.search(r"\b(?:raw|dry|uncooked)\b", amount.name)
        name = (
            " ".join(
                _surely_mended(w) if w.isalpha() and not common_finder().knows(w) else w
                for w in name.split()
            )
            if amount.is_a_weight
            else name
        )
        cooked = re.search(
            r"(?<!un)cooked|grill|roast|bake|fried|boil|steam|poach|porridge|left", name
        )
        if cooked or not (uncooked or amount.is_a_weight) or self._is_own(amount.name):
            return None
        food = food_named(" ".join(name.split()), packaged_catalogue(), exactly=True)
        found = common_loggables()[food.id] if food else None
        return found if found and (uncooked or found.form == "raw" or "oats" in name) else None

    def _is_own(self, name: str) -> bool:
        return bool(self.own and self._own.exactly(terms_of(name)))

    def _listed(self, phrase: str, amount: Amount) -> list[Helping]:
        words, terms = phrase.split(), terms_of(amount.name)
        marked = any(re.fullmatch(r"[\d.]+|an?", word) for word in amount.name.split())
        if not terms or (terms[-1] in DISHES and len(terms) < 3 and not marked) or len(words) > 14:
            return []
        first = len(words) - len(amount.name.split()) if phrase.endswith(amount.name) else 0
        for cut in range(len(words) - 1, first, -1):
            head, tail = " ".join(words[:cut]), " ".join(words[cut:])
            is_counting = re.fullmatch(r"[\d.]+|an?|of", words[cut - 1]) or words[cut] == "of"
            # In "stir fry 200 g prawns" the weight is of what follows it.
            is_mid_amount = is_counting or (
                cut - 1 > first and unit_named(words[cut - 1]) and not words[cut][0].isdigit()
            )
            if is_mid_amount or not (left := self.whole(head, quickly=True)):
                continue
            last = self.whole(tail, quickly=True)
            if right := [last] if last else self._listed(tail, readings(tail)[-1]):
                # With no amount between them, "lemon chicken" may be one dish.
                apart = right[0].amount.count is not None or (
                    left.amount.is_a_weight and not right[0].food.drink
                )
                if (
                    apart
                    or terms[-1] not in DISHES
                    or len(terms_of(tail)) > 1
                    or right[0].amount.unit
                ):
                    return [replace(one, sure=one.sure and apart) for one in (left, *right)]
        return []

    def _nearest(self, phrase: str, amount: Amount) -> list[Helping]:
        terms = [term for term in terms_of(amount.name) if term not in _BESIDE_THE_POINT]
        if not any(_is_known(term) or len(term) > _TOO_SHORT_TO_MEND for term in terms):
            return []
        found = [match for match in self.find(" ".join(terms), 8) if match.food.form == "eaten"]
        # "Pesto chicken wrap" is a wrap, though pesto chicken has more of its words.
        kind = next(reversed(terms), "")
        alike = [m for m in found if any(kind in terms_of(name) for name in m.food.names)]
        endings = (self._exactly(terms[at:]) for at in range(1, len(terms)))
        general = next((food for food in endings if food and food.form == "eaten"), None)
        best = next(iter(alike or found), None)
        same_kind = alike and any(
            terms_of(one.partition(",")[0])[-1:] == (kind,) for one in alike[0].food.names
        )
        if general and not (
            same_kind and alike[0].asked > 0.9 and alike[0].named > _ANOTHER_DISH_IS_NEAR
        ):
            return [replace(self.helping(general, amount, phrase), sure=False)]
        if best is None or best.score < _WORTH_OFFERING:
            mended = [_mended(term) for term in terms]
            return (
                self._nearest(phrase, replace(amount, name=" ".join(mended)))
                if mended != terms
                else []
            )
        return [replace(self.helping(best.food, amount, phrase), sure=False)]


def is_beside_the_point(name: str) -> bool:
    return _BESIDE_THE_POINT.issuperset(terms_of(name))


def _surely_mended(term: str) -> str:
    """Short words that are alike are too often other foods."""
    mended = _mended(term)
    return mended if fuzz.ratio(term, mended) >= _A_SLIP else term


def _is_known(term: str) -> bool:
    return term in _BESIDE_THE_POINT or common_finder().knows(term) or usda_finder().knows(term)


def _mended(term: str) -> str:
    """A word that any table has is no slip."""
    return term if _is_known(term) else common_finder().mended(term) or term


def total_of(helpings: Iterable[Helping]) -> Totals:
    return Totals.added(one.totals for one in helpings)
