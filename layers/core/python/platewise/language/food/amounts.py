"""An amount as people say it ("2 slices", "a pint", "2 x 30 g"), and its weight for one food."""

import re
from dataclasses import dataclass, replace

from platewise.domain.food.units import GRAMS_A_POUND, GRAMS_AN_OUNCE, ML_A_CUP
from platewise.domain.text import singular, words
from platewise.domain.tracking.loggable import Loggable
from platewise.language.text.normaliser import N
from platewise.language.text.phrases import table

MASSES = {"g": 1.0, "kg": 1000.0, "oz": GRAMS_AN_OUNCE, "lb": GRAMS_A_POUND}
_VOLUMES = {"ml": 1.0, "cl": 10.0, "l": 1000.0, "floz": 29.57}
_SAME_UNIT = table(
    "g: gram gm gms gr gramme; kg: kilo kilogram kgs; oz: ounce; lb: lbs pound; l: litre ltr; ml: "
    "mls mil; tbsp: tablespoon tbs tblsp spoon spoonful; tsp: teaspoon; piece: pc pcs count ct "
    "nos; can: tin; packet: pack sachet pkt; plate: plateful; bowl: bowlful; bite: mouthful "
    "forkful; squirt: squeeze sqeeze; fillet: filet; "
    "serving: portion helping order; footlong: foot; slice: round"
)
# For a food that has no portion of that name: grams, or else a share of its usual helping.
_GRAMS = {
    "tbsp": 15, "tsp": 5, "bite": 13, "sip": 20, "splash": 30, "dash": 5, "drizzle": 7, "knob": 10,
    "drop": 15,
    "dollop": 30, "squirt": 15, "sprinkle": 8, "pinch": 1, "pat": 7, "square": 10, "shot": 35,
    "glass": 250, "mug": 280, "pint": 568, "bottle": 500, "katori": 150, "ladle": 100, "smear": 12,
}  # fmt: skip
_HELPINGS = {
    "serving": 1, "bowl": 1.15, "plate": 1.25, "side": 0.7, "bit": 0.5, "little": 0.5, "load": 1.6,
    "lot": 1.6, "mountain": 2, "ton": 2, "flask": 1.2, "heap": 1.6, "pile": 1.4,
    "packet": 1, "bag": 1, "pot": 1, "tub": 1.3, "box": 1.3,
    "carton": 1, "container": 1, "pouch": 1, "bar": 1, "scoop": 0.8, "punnet": 2, "bunch": 1.3,
    "basket": 1.3, "stack": 1.3, "tray": 3.5, "sleeve": 3, "block": 3, "row": 0.7, "wedge": 1,
    "tube": 5,
}  # fmt: skip
_PIECES = frozenset(
    """piece slice rasher fillet strip link stick cube chunk ball leg floret spear segment ear cob
    skewer patty finger head stalk sheet triangle peg measure flute cone""".split()  # noqa: SIM905
)
_OTHER_UNITS = ("cup", "can", "handful", "inch", "footlong", "pitcher", "jug")
_UNITS = {*MASSES, *_VOLUMES, *_GRAMS, *_HELPINGS, *_PIECES, *_OTHER_UNITS}
_SIZES = {
    "small": 0.72, "medium": 1, "regular": 1, "large": 1.35, "mini": 0.45, "whole": 1, "tall": 1,
    "grande": 1.3, "venti": 1.65, "double": 2, "single": 1, "jumbo": 1.7, "thick": 1.3, "thin": 0.7,
    "heaped": 1.4, "level": 1, "personal": 1, "funsize": 0.35, "kids": 0.6, "full": 1,
}  # fmt: skip
_SAME_SIZE = table(
    "large: big bada huge lg generous massive good hefty xl; small: little chota wee sm tiny lil; "
    "medium: med normal standard decent; heaped: heaping; whole: entire; jumbo: giant"
)
_COUNTS = (
    (r"(?:a )?couple(?: of)?|a pair of|both", "2"), (r"(?:a )?few|several", "3"),
    (r"0\.5 dozen", "6"), (r"(?:a |1 )?dozen", "12"), (r"half(?: of)?(?: the| my| a)?", "0.5"),
    (r"(?:a )?quarter(?! pound)(?: of)?(?: the| my| a)?", "0.25"),
    (r"most of(?: the| my| an?)?", "0.75"),
)  # fmt: skip
_HEDGES = re.compile(
    r"\b(?:about|abt|bout|around|roughly|approx\w*|like|maybe|probably|just|only|ish|or so|sized?|"
    r"(?:some|the rest) of|drained|nice|lovely|cheeky|individual|unlimited|total|worth)\b|"
    r"[,.?](?!\d)"
)
_LEADING = re.compile(r"^(?:(?:some|the|my|our|his|her|their|more|that|those|these|of|usual) )+")
_ONE_WORD = {
    "extra large": "large", "fun size": "funsize", "foot long": "footlong", "share bag": "tray",
    "sharing bag": "tray", "way too many": "loads of", "little dish": "side",
}  # fmt: skip
_A_COOKED_EGG = 60
_A_SHORT_DRINK = 120
_A_BITE = 50
_SLICES_IN_ALL = 4
_ONE_OF_MANY = 4  # A helping of this many pieces is what "a" means, as in "a popcorn".


@dataclass(frozen=True)
class Amount:
    name: str
    count: float | None = None
    unit: str | None = None
    size: str | None = None
    article: bool = False  # the count is only "a"

    @property
    def is_a_weight(self) -> bool:
        return self.unit in MASSES


def unit_named(word: str) -> str | None:
    unit = _SAME_UNIT.get(word) or _SAME_UNIT.get(singular(word), singular(word))
    return unit if unit in _UNITS else None


def size_named(word: str) -> str | None:
    return size if (size := _SAME_SIZE.get(word, word)) in _SIZES else None


def readings(phrase: str) -> list[Amount]:
    """With less and less of it taken as the name: a "double cheeseburger" is no two of them."""
    for two_words, one in _ONE_WORD.items():
        phrase = phrase.replace(two_words, one)
    phrase = _LEADING.sub("", " ".join(_HEDGES.sub(" ", phrase).split()))
    phrase = re.sub(
        r"(?<=[a-z]) [\d.]+ %$|\b[\d.]+ % (?!milk)|\b(?:9\d|8[05]) ?/? ?\d\d? (?=ground|beef|"
        r"turkey)",
        "",
        phrase,
    )
    phrase = re.sub(r"(?<=[a-z]) 0$", " zero", phrase)  # as in "coke zero"
    phrase = re.sub(r"(?<=\d )bits? of\b", "pieces of", phrase)
    found = [Amount(phrase)]
    for pattern, count in _COUNTS:
        phrase = re.sub(rf"^(?:{pattern})\b", count, phrase)
    phrase = re.sub(
        rf"^({N}) (?:or |to )?(\d+) (?=(?!inch)[a-z]+ )(?!(?:g|oz|ml|piece|pc)\b)", _between, phrase
    )
    amount, rest = Amount(""), _amount_first(phrase).split()
    while len(rest) > 1:
        word, *rest = rest
        if word in ("a", "an", "another", "x", "of", "the", "my"):
            starts = amount.count is None and word[0] == "a"
            amount = replace(amount, count=1, article=True) if starts else amount
        elif re.fullmatch(N, word):
            amount = replace(amount, count=(amount.count or 1) * float(word), article=False)
        elif size := size_named(word):
            amount = replace(amount, size=amount.size if size == "whole" and amount.size else size)
        elif unit := unit_named(word):
            # In "a 330 ml can" the can adds nothing.
            measured = amount.unit in (*MASSES, *_VOLUMES, "inch")
            amount = amount if measured else replace(amount, unit=unit)
        else:
            break
        # A name does not begin inside the amount, or "50 g oats" would be goats.
        if rest[0] != "of" and unit_named(rest[0]) not in (*MASSES, *_VOLUMES):
            found.append(replace(amount, name=" ".join(rest)))
    return found


def _between(found: re.Match[str]) -> str:
    low, high = float(found[1]), float(found[2])
    return f"{(low + high) / 2:g} " if low < high <= 2 * low + 1 else found[0]


def _amount_first(phrase: str) -> str:
    """From "rice 200 g" and "eggs x 3"."""
    if weighed := re.fullmatch(
        rf"(.*[a-z]) ({N} (?:g|grams?|oz|ml))( (?:dry|raw|(?:air )?\w+ed))?", phrase
    ):
        return f"{weighed[2]}{weighed[3] or ''} {readings(weighed[1])[-1].name}"
    turned = re.fullmatch(rf"(?:an? |1 )?(\D+?) (x )?({N})(?: x)?((?: [a-z]+){{0,2}})", phrase)
    if turned and singular(turned[4].strip()) in turned[1].split():
        return turned[1]  # "fish finger sandwich, 4 fingers"
    if turned and all(unit_named(w) or size_named(w) for w in turned[4].split()):
        return f"{turned[3]}{turned[4]} {readings(turned[1])[-1].name if turned[4] else turned[1]}"
    *name, last = phrase.split() or [""]
    return f"{last} {' '.join(name)}" if name and last in ("small", "medium", "large") else phrase


def portion_named(food: Loggable, word: str) -> float | None:
    """The USDA's labels are long, so the plainest that has the word is taken."""
    if word in food.portions:
        return food.portions[word]
    spelt = {word, *(other for other, unit in _SAME_UNIT.items() if unit == word)}
    labels = [one for one in food.portions if spelt & set(map(singular, words(one)))]
    plain = sorted(labels, key=lambda one: (not re.search("medium|regular", one), len(one)))
    return food.portions[plain[0]] if plain else None


def _each(food: Loggable) -> float | None:
    if food.id.startswith("everyday-") or food.source == "catalogue":
        order = ("each", "piece", "slice", "rasher", "fillet", "bar", "scoop")
    else:
        order = ("serving", "medium", "regular", "whole", "piece", "item", "sandwich")
    return next(filter(None, (portion_named(food, word) for word in order)), None)


def _in_unit(food: Loggable, unit: str) -> tuple[float, bool]:
    """Grams in one, and whether that is known for this food."""
    kcal, cup = food.per100g["kcal"], portion_named(food, "cup")
    if unit in _VOLUMES or (unit == "oz" and food.drink):
        density = cup / ML_A_CUP if cup and food.source == "catalogue" else 1
        return _VOLUMES.get(unit, _VOLUMES["floz"]) * density, True
    if grams := MASSES.get(unit) or portion_named(food, unit):
        return grams, True
    if unit in _PIECES:
        piece = portion_named(food, "piece") or portion_named(food, "slice") or _each(food)
        return min(piece or food.usual, 130 if unit == "slice" else 250), False
    spooned = {"tbsp": 16, "tsp": 48}.get(unit)
    others = {
        "cup": 240 if food.drink else 200 if kcal < 150 else 150,
        "can": 330 if food.drink else max(food.usual, 400 if kcal < 150 else 160),
        "handful": 30 if kcal > 250 else 25 if kcal < 30 else 70,
        "inch": food.usual / 6,
        "footlong": 2 * food.usual,
    }
    if unit == "glass" and food.drink and food.usual < _A_SHORT_DRINK:
        return food.usual, False
    grams = cup / spooned if cup and spooned else _GRAMS.get(unit) or others.get(unit)
    return grams or _HELPINGS.get(unit, 4) * food.usual, False


def grams_of(amount: Amount, food: Loggable) -> tuple[float, bool]:
    """The weight, and whether it follows from the words and is no assumption."""
    count, size = amount.count or 1, amount.size
    scale, each = _SIZES.get(size or "", 1), _each(food)
    if amount.unit:
        grams, known = _in_unit(food, amount.unit)
        exact = amount.unit in (*MASSES, *_VOLUMES, "pint")
        if amount.unit == "piece" and amount.count is None:  # "pieces of chicken"
            grams = max(grams, food.usual)
        return count * grams * (1 if exact else scale), known
    one_of_many = each and food.usual > _ONE_OF_MANY * each
    sized = portion_named(food, size) if size else None
    # "3 large prawns" are three prawns, and "large fries" one order.
    if sized and not (count > 2 and each and sized > 3 * each):
        return count * sized, True
    if size == "whole" or (count < 1 and "whole" in food.portions and not each):
        return count * (portion_named(food, "whole") or max(each or 0, food.usual)), False
    if count <= 0.25 and (part := food.portions.get("slice")) and (each or 0) <= 2 * part:
        return count * _SLICES_IN_ALL * part, False  # "a quarter of a quiche"
    if re.match(r"eggs? (?:\w+ )?(?:omel|oml|bhurji|scramble|frittata)", amount.name) and count > 1:
        return count * _A_COOKED_EGG, True
    is_plural = singular(amount.name) != amount.name
    if (
        amount.count is None
        and each
        and each > _A_BITE
        and not is_plural
        and food.name.endswith("s")
    ):
        return scale * each, False  # "hash brown", of "hash browns"
    helping = (one_of_many and (count < 1 or size) and count < 3) or (amount.article and is_plural)
    if amount.count is None or helping or not each:
        return count * scale * food.usual, False
    return count * scale * each, True
