"""What a person says they ate, item by item."""

import re
from dataclasses import dataclass, replace

from platewise.domain.food.catalogue import Catalogue
from platewise.domain.people.schedule import Slot
from platewise.language.food.portions import Portion, in_digits, read_portion
from platewise.language.text.normaliser import NUTRIENT, SLOT, N, form
from platewise.language.text.phrases import Phrase
from platewise.language.values.dates import TIME_WORDS, slots_in
from platewise.language.values.measures import read_drink, stated_calories

_VERBS = Phrase(
    r"(to|in|into|on) (my |the )?(food )?(log|diary|tracker|day)|put down|forgot to (log|add)",
    r"i|ive|we|weve|im|just|also|then|only|ate|eaten|had|have|having|eating|drank|drunk|finished|"
    r"managed|got through|"
    r"grabbed|consumed|snacked on|binged on|munched( on)?|scoffed|devoured|demolished|"
    r"log(ged)?|add|track|"
    r"record|was|were|been|it|that|which|about|around|roughly|approx\w*|like|too|as well|"
    r"out of|ended up|polished off|went (out )?for|instead( of)?|actually|oops|total|in total|"
    r"altogether|all|mark|did|done|as|for|extra|probably|maybe|treated myself to|caved|today|got",
)
_PLANNED = Phrase(
    r"planned|(as|per|on|from|to|followed|in) (the |my )?(meal )?plan|scheduled|usual|meals?",
    r"everything|what( was)?|of|my|the|a|stuck|followed|according|plan|up|off|tick|check|with",
)
_ASKING = Phrase(
    rf"{NUTRIENT}(?! (shake|powder|bar))|good for (me|\w+( \w+)?)|(bad|ok) for \w+",
    r"how|much|many|whats?|is|are|there|in|does|do|has|contains?|tell|me|show|give|content|value|"
    r"info\w*|facts|count|amount|can(?! of)|should|could|may|might|will|would|ill|if|still|eat|"
    r"drink|get|order|going|to|ok|okay|safe|allowed|fine|healthy|good|bad|fattening|suitable|"
    r"later|thinking|planning|craving|id|love|this|my|meals?|high|low|per|which|more|vs|be|tempted|now",
    r"am|allowed|enough|plan|day|left|fit",
)
_NOTHING_IN_IT = Phrase(
    r"(\d+ )?((cups?|mugs?|cans?|glass(es)?) of )?((green|black|herbal|mint|peppermint) )?teas?",
    r"(\d+ )?((cans?|glass(es)?) of )?(diet (cokes?|sodas?|pepsis?|colas?)|coke zero|pepsi max)",
)
_ONE_DISH = re.compile(
    r"\b(?:mac(?:aroni)? and cheese|fish and chips|sweet and sour|salt and vinegar|gin and tonic|"
    r"half and half|(?:\w+ )?\w+ and \w+ (?:sandwich|wrap|soup|pie|salad|toastie|pizza|curry))\b"
)
_MACRO = re.compile(
    rf"(?:with |, |and )*({N}) (?:g|grams?) (?:of )?(protein|carbs|fat)\b(?! [psb])"
)
_WATER = re.compile(r"\bwaters?\b(?! (?:melon|chestnut))")
_SHARES = {"half": 0.5, "double": 2.0, "twice": 2.0, "quarter": 0.25, "most": 0.75}


@dataclass(frozen=True)
class Item:
    """It has a portion, calories or millilitres; or is the planned meal; or is not known."""

    name: str
    slot: Slot | None = None
    portion: Portion | None = None
    kcal: float | None = None
    macros: tuple[tuple[str, float], ...] = ()
    ml: float | None = None
    planned: bool = False
    share: float | None = None  # of a planned meal or a recipe
    note: str = ""

    @property
    def known(self) -> bool:
        return bool(self.portion or self.ml or self.planned or self.kcal is not None)


def read_eaten(text: str, catalogue: Catalogue) -> list[Item]:
    said = re.sub(r"\b(?:instead of|rather than|in place of) .*?(?= ,| i |$)", "", form(text))
    slots = slots_in(form(text))
    rest = _PLANNED.pattern.sub("", _bare(said)).replace("and", "").replace(",", "").strip()
    share = re.fullmatch(rf"(?:({'|'.join(_SHARES)}|{N})(?: (?:portions?|servings?|x))?)?", rest)
    if share and (slots or re.search(r"\b(?:it|that|plan\w*|everything|meals?)\b", said)):
        part = _SHARES.get(share[1]) or (float(share[1]) if share[1] else None)
        if part and part > 4:  # "lunch was 600"
            return [Item(slots[0] if slots else "", slots[0] if slots else None, kcal=part)]
        meals: tuple[Slot | None, ...] = slots or (None,)
        return [Item(slot or "", slot, planned=True, share=part) for slot in meals]
    items = []
    for stretch in _by_meal(said):
        slot = next(iter(slots_in(stretch) or slots), None)
        items += [replace(item, slot=slot) for item in _items(stretch, catalogue)]
    return items


def _bare(said: str) -> str:
    return " ".join(_VERBS.pattern.sub("", TIME_WORDS.pattern.sub("", said)).split())


def _by_meal(said: str) -> list[str]:
    """Cuts "eggs for breakfast and soup for lunch" in two."""
    if len(slots_in(said)) < 2:
        return [said]
    leads = re.match(rf"(?:\w+ ){{0,1}}?(?:for )?{SLOT}", said)
    marked = rf"(?=\b(?:for )?{SLOT}\b)" if leads else r"(?:(?<=breakfast)|(?<=lunch)|(?<=dinner))"
    return [part for part in re.sub(marked, "|", said).split("|") if _bare(part).strip(" ,")]


def _items(said: str, catalogue: Catalogue) -> list[Item]:
    macros = tuple((name, float(grams)) for grams, name in _MACRO.findall(said))
    said = re.sub(
        r"\b(?:but )?(?:with no|without|no|not) (?:the |an? |any )?\w+",
        "",
        _bare(_MACRO.sub("", said)),
    )
    said = _ONE_DISH.sub(lambda m: _joined(m[0]), said)
    said = re.sub(r"\b(avocado|peanut butter|jam) toast", r"toast with \1", said)
    said = re.sub(r"\b(tea|coffee)(s?) with (milk|cream)", r"\1\2 , splash of \3", said)
    said = re.sub(rf"(?:, |with )({N} (?:g|grams?|oz|ml))(?= ,|$)", r"\1", said)
    items: list[Item] = []
    pieces = re.split(r"(?:^| )(,|and|with|plus|on|followed by)(?= |$)", said)
    for joint, piece in zip(["", *pieces[1::2]], pieces[::2], strict=True):
        if piece := piece.replace("_", " ").strip():
            items = _added(items, joint, piece, catalogue)
    stated = [n for n, item in enumerate(items) if item.kcal]
    return [replace(i, macros=macros) if [n] == stated else i for n, i in enumerate(items)]


def _joined(dish: str) -> str:
    """Unless "an apple and a sandwich" is two things."""
    return dish if re.search(r" and (?:an?|some|\d+) ", dish) else dish.replace(" and ", "_and_")


def _counted(name: str) -> bool:
    return bool(re.match(r"\d|an? |some |half |another ", name))


def _added(items: list[Item], joint: str, piece: str, catalogue: Catalogue) -> list[Item]:
    last = items[-1] if items else None
    if stated := stated_calories(piece):
        kcal, name = stated[0], re.sub(r"^(?:an? )?(?:(?:worth )?of )?|^an?$", "", stated[1])
        if each := re.fullmatch(r"(.*?) ?each", name):
            name = each[1]
            many = re.match(N, name or (last.name if last else ""))
            kcal *= float(many[0]) if many else 1
        # Calories at the end cover what was listed before, unless this is a thing of its own.
        covered = 0
        while covered < len(items) and not _counted(piece if name else ""):
            earlier = items[-1 - covered]
            if earlier.kcal is not None or earlier.ml:
                break
            if covered and earlier.portion and not items[-1].known and _counted(items[-1].name):
                break
            covered += 1
        kept, merged = items[: len(items) - covered], items[len(items) - covered :]
        names = [*(item.name for item in merged), name]
        return [*kept, Item(" and ".join(filter(None, names)), kcal=kcal)]
    if last and last.kcal and (joint == "with" or (joint == "and" and not _counted(piece))):
        return [*items[:-1], replace(last, name=f"{last.name} {joint} {piece}".strip())]
    if _WATER.search(piece) and "coconut" not in piece:
        ml, note = read_drink(piece) or read_drink("a glass") or (0, "")
        return [*items, Item("water", ml=ml, note=note)]
    if _NOTHING_IN_IT.pattern.fullmatch(in_digits(piece)):
        return [*items, Item(piece, kcal=0)]
    item = Item(piece, portion=read_portion(piece, catalogue))
    if last and not last.known and joint in ("with", "on"):  # "a burrito with cheese"
        return [*items[:-1], replace(last, name=f"{last.name} {joint} {piece}")]
    return [*items, item]


def read_asked_about(text: str, catalogue: Catalogue) -> list[Item]:
    """The foods of "how much protein is in 200 g of chicken?" or "should I eat a banana?"."""
    said = _ASKING.pattern.sub("", TIME_WORDS.pattern.sub("", form(text)))
    said = re.sub(r"^(?:of|and|,| )+\b|\b(?:of|and)\s*$", "", " ".join(said.split()))
    return [item for item in _items(said.replace(" or ", " and "), catalogue) if item.name]
