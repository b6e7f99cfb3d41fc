"""A food as it is eaten: "a bowl of rice", "2 eggs", "some almonds"."""

import re
from dataclasses import dataclass

from platewise.domain.food.catalogue import Catalogue
from platewise.domain.food.foods import Food
from platewise.domain.text import normalise
from platewise.language.ingredients.lines import read_line
from platewise.language.text.normaliser import N
from platewise.language.text.phrases import Phrase, table

# What people mean by a bare word, where a recipe would say more.
_MEANT = table(
    "white_bread: toast bread; chicken_breast: chicken; oats: porridge oatmeal oat; "
    "white_rice: rice; spaghetti: pasta; egg_noodles: noodle; cheddar: cheese; tuna: tuna; "
    "sirloin_steak: steak beef; cod: fish; whole_yogurt: yogurt; almonds: nut; "
    "blueberries: berry; red_wine: wine; turkey_breast: turkey; pork_chop: pork; "
    "pork_sausage: sausage; whey_protein: protein_shake protein_powder whey; orange_juice: oj; "
    "peanut_butter: pb; frozen_mixed_vegetables: veg veggie vegetable; brown_lentils: lentil; "
    "dark_chocolate: chocolate; whole_wheat_crackers: cracker; baked_beans: bean; milk: milk; "
    "coffee: coffee black_coffee espresso americano; bran_flakes: cereal; lamb_leg: lamb; "
    "whole_wheat_bread: brown_toast wholemeal_toast; potato: jacket_potato; flour_tortilla: "
    "tortilla; romaine: lettuce; frozen_peas: pea; frozen_corn: corn sweetcorn"
)
EVERYDAY_NAMES = frozenset(name.replace("_", " ") for name in _MEANT)
# Cooked weight over dry weight, from the energy of each in the USDA's tables.
_SWELLS = {"oats": 5.3, "gluten_free_oats": 5.3, "quinoa": 3.1, "bulgur": 4.1, "couscous": 3.4}
_SWELLS_BY_WORD = {"pasta": 2.35, "noodles": 2.8, "rice": 2.8, "lentils": 3.0, "barley": 2.9}
_USUAL_GRAMS = {
    "oats": 40, "gluten_free_oats": 40, "granola": 50, "bran_flakes": 40, "whey_protein": 30,
    "pea_protein": 30, "butter": 10, "sugar": 4, "dark_chocolate": 25, "hummus": 50, "bacon": 50,
    "red_wine": 150, "white_wine": 150, "heavy_cream": 30, "sour_cream": 30, "ham": 50,
    "cottage_cheese": 120, "whole_wheat_crackers": 30, "tortilla_chips": 30,
}  # fmt: skip
_BY_AISLE = {
    "meat": 150, "seafood": 140, "dairy": 170, "grains": 60, "canned": 130, "condiments": 15,
    "nuts": 30, "baking": 15, "spices": 1, "drinks": 240, "bakery": 60,
}  # fmt: skip
_GLASS_GRAMS = 245
_NEARLY_ALL_FAT = 700  # kcal in 100 g
VESSELS = (
    r"bowl|plate|plateful|portion|serving|helping|glass|mug|handful|scoop|pot|tub|bite|bit|side|"
    r"splash|dash|knob|square|dollop|drizzle|mouthful|spoon|spoonful|sip|katori"
)
_AMOUNT = re.compile(
    rf"(?:(?P<count>{N}) (?:x )?)?(?:(?P<size>small|little|big|large|huge) )?"
    rf"(?:(?P<vessel>{VESSELS})(?:e?s)? (?:of )?)?(?P<rest>.*)"
)
MEASURES = (
    r"g|gr|gms?|grams?|kgs?|kilos?|oz|ounces?|lbs?|pounds?|ml|l|litres?|cups?|tbsps?|tsps?|"
    r"\w+spoons?|pints?|floz"
)
_MEASURED = Phrase(MEASURES)
_HEDGE = re.compile(r"\b(?:about|around|roughly|approx\w*|like|maybe|just|only|that|ish) |[,.] ")
_PREPARED = Phrase(
    r"(hard |soft )?boiled|scrambled|poached|grilled|steamed|baked(?! beans?)|roast(ed)?(?! beef)|"
    r"fried(?= eggs?)|plain|fresh|leftover|homemade|toasted|cooked|raw|dry|uncooked|mashed|whole$"
)
# A dish is more than the food in its name, so its calories are asked for.
_DISH = Phrase(
    r"(sandwich|burrito|burger|cheeseburger|pizza|curry|soup|salad|stew|pie|cake|muffin|cookie|"
    r"biscuit|wrap|taco|roll|bar|smoothie|shake|latte|fries|chip|crisp|nugget|wing|omelette|omelet|"
    r"pancake|pudding|casserole|lasagn[ae]|risotto|kebab|sub|tart|crumble|fry|fried|tikka|korma|"
    r"masala|bolognese|carbonara|alfredo|ice cream|toastie|parm|bake|sushi|croissant|donut|"
    r"doughnut|brownie|cheesecake|milkshake|flapjack|benedict|loaf|banana bread|finger)(e?s)?"
)


@dataclass(frozen=True)
class Portion:
    food: Food
    grams: float  # in the food's own state, as its nutrients are
    eaten_grams: float  # on the plate
    assumed: bool  # no weight, volume or count was given

    @property
    def cooked(self) -> bool:
        return self.eaten_grams != self.grams


def food_named(name: str, catalogue: Catalogue, *, exactly: bool = False) -> Food | None:
    """The one food that a name in the plain form means. None for a dish."""
    if food := catalogue.foods.get(_MEANT.get(normalise(name).replace(" ", "_"), "")):
        return food
    if food := catalogue.terms.food_named(name):
        return food
    bare = " ".join(_PREPARED.pattern.sub("", name).split())
    if bare != name:
        return food_named(bare, catalogue, exactly=exactly)
    if exactly or not name or _DISH.occurs(name):
        return None
    return catalogue.foods.get(read_line(f"100 g {name}", catalogue).food_id or "")


def in_digits(phrase: str) -> str:
    """With a leading "a", "a couple of" or "half" as a number."""
    for words, count in (
        (r"(?:a )?couple(?: of)?|a pair of|both", "2"), (r"a few|several", "3"),
        (r"0\.5 dozen", "6"), (r"(?:a |1 )?dozen", "12"), (r"half(?: of)?(?: the| my)?", "0.5"),
        (r"another(?= \d)|an?(?= \d)|some|the|my|more", ""), (r"an?|another", "1"),
    ):  # fmt: skip
        phrase = re.sub(rf"^(?:{words})\b", count, phrase).strip()
    return phrase


def _product(found: re.Match[str]) -> str:
    return f"{float(found[1]) * float(found[2]):g}"


def read_portion(phrase: str, catalogue: Catalogue, *, eaten: bool = True) -> Portion | None:
    """None if the food is not known. A weight of rice or pasta that is `eaten` is cooked."""
    phrase = in_digits(_HEDGE.sub("", phrase).strip())
    phrase = re.sub(rf"\b({N}) x ({N})(?= {_MEASURED.pattern.pattern})", _product, phrase)
    if turned := re.fullmatch(rf"(?:1 )?([a-z ]+?) (?:x |of )?({N}(?: [a-z]+)?)", phrase):
        phrase = f"{turned[2].removesuffix(' x')} {turned[1]}"
    parts = _AMOUNT.fullmatch(phrase)
    assert parts
    count, rest = float(parts["count"] or 1), parts["rest"]
    unit = _MEASURED.pattern.match(rest) or re.match(r"(?:slice|piece|rasher|can|tin)s?\b", rest)
    name = rest[unit.end() :].strip().removeprefix("of ") if unit else rest
    food = food_named(name, catalogue)
    if food is None or count <= 0:
        return None
    if eaten and _is_a_seasoning(food, name) and re.search(r"\b(?:cup|bowl|plate)s?\b", phrase):
        return None  # "a bowl of chili" is the dish
    dry = re.search(r"\b(?:raw|dry|dried|uncooked)\b", phrase) or not eaten
    dry = dry or ("oats" in food.id and not re.search("porridge|oatmeal|cooked", phrase))
    swell = 1.0 if dry else _swell(food)
    if parts["count"] and not parts["vessel"]:
        size = {"big": "large", "huge": "large", "little": "small"}.get(
            parts["size"], parts["size"]
        )
        measure = f"{size} " if size and not unit else f"{unit[0]} " if unit else ""
        line = read_line(f"{count:g} {measure.replace('floz', 'fl oz')}{food.name}", catalogue)
        if line.grams and line.food_id == food.id:
            by_weight = bool(unit and re.match(r"g|k|o|lb|po", unit[0]))
            # A cup of cooked grain weighs about what a dry one does, and a cup of porridge more.
            plate = line.grams * (1 if by_weight or swell == 1 else 2.9 if swell > 5 else 0.9)
            return Portion(food, round(plate / swell, 1), round(plate, 1), assumed=False)
    grams = count * usual_grams(food, parts["vessel"])
    grams *= {None: 1, "small": 0.75, "little": 0.75}.get(parts["size"], 1.3)
    swell = 1.0 if "oats" in food.id else swell
    return Portion(food, round(grams, 1), round(grams * swell, 1), assumed=True)


def _is_a_seasoning(food: Food, name: str) -> bool:
    return food.aisle == "spices" or bool(re.search(r"\bchil+[ie]|garlic|ginger", name))


def is_eaten_cooked(food: Food) -> bool:
    """Whether it is bought dry and swells. Oats are weighed dry however they are eaten."""
    return _swell(food) > 1 and "oats" not in food.id


def _swell(food: Food) -> float:
    if food.state != "dry" or food.aisle != "grains" or food.id in ("rice_cakes", "rice_paper"):
        return 1.0
    words = (*food.groups, *food.id.split("_"))
    by_word = (times for word, times in _SWELLS_BY_WORD.items() if word in words)
    return _SWELLS.get(food.id) or next(by_word, 1.0)


def usual_grams(food: Food, vessel: str | None = None) -> float:
    small = {"splash": 30, "dash": 5, "knob": 10, "square": 10, "dollop": 30, "drizzle": 7,
             "bite": 13, "mouthful": 20, "spoon": 15, "spoonful": 15, "sip": 20}  # fmt: skip
    if vessel in small:
        return small[vessel]
    if vessel == "handful":
        return 70 if {"fruit", "berry"} & set(food.groups) and food.aisle != "nuts" else 30
    if food.id in _USUAL_GRAMS:
        return _USUAL_GRAMS[food.id]
    if "alcohol" in food.groups and food.per100g.kcal > 110:  # fortified wines and spirits
        return 70 if food.per100g.kcal < 200 else 42
    if food.per100g.kcal > _NEARLY_ALL_FAT and food.aisle != "nuts":
        return 10
    if food.liquid and food.aisle != "condiments":
        return _GLASS_GRAMS
    if "cheese" in food.groups:
        return 30
    each = food.measures.get("each", 0)
    if food.aisle not in ("meat", "seafood") and 25 <= each <= 250:
        return each * (2 if food.id == "egg" else 1)
    return _BY_AISLE.get(food.aisle, 100)
