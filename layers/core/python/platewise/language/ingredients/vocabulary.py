"""The words that may be set aside. A word that is neither here nor in a food's name is unknown."""

from importlib.resources import files

from platewise.domain.food.everyday import word_table


def _set(text: str) -> frozenset[str]:
    return frozenset(text.split())


# Preparation, quality, origin and small talk: they never add an ingredient.
PLAIN = _set(files(__package__).joinpath("plain_words.txt").read_text("utf-8"))
# They may name another food ("white chocolate"), so only some foods can shed them.
COLOURS = _set("red green yellow white black brown purple pink golden blue sweet hot wild spicy")
CURES = _set("dried smoked powdered instant cured sweetened canned")
MODIFIERS = PLAIN | COLOURS | CURES
# Said after the name, they still choose the food: "cheddar, reduced fat".
CHOOSING = _set("lowfat nonfat fullfat lowsodium canned light lean unsalted salted")
CHOOSING_ALONE = _set("dried fresh frozen ground smoked")
COOKED = _set("cooked precooked leftover boiled steamed roasted roast grilled poached rotisserie")
# Pieces of a food, which may stand beside its name: "thyme sprigs", "salmon steaks".
SHAPES = _set(
    "leaf sprig stalk stem branch head bulb rib stick piece slice strip chunk cube wedge half "
    "quarter ring round floret spear fillet steak cutlet pod thread sheet loaf link ear bunch "
    "segment section tip top cap frond heart shaving sliver part portion square ball "
    "can tin jar bottle package packet pack bag box carton container block flesh pulp root chop "
    "handful pinch dash knob rasher blade end curl twist"
)
# Parts that a note may speak of, but which change a name: "fat removed", "duck fat".
PARTS = _set(
    "fat skin bone juice liquid zest peel core pit shell tail crust casing string brine "
    "pith membrane vein beard eye husk silk hull tentacle body gill scale joint shank leg "
    "breast thigh wing neck loin shoulder back backbone cup tablespoon teaspoon pound ounce inch "
    "grain pocket flower base layer side bit gristle cartilage muscle fin "
    "fiber trimming liquor quart pint minute hour"
)
# What a food may be for, and what headings are made of.
PURPOSES = _set(
    "sauce salad dressing marinade topping filling crust dough batter glaze frosting icing soup "
    "base coating dip vinaigrette pastry cake pie tart stuffing syrup wash stew rub assembly "
    "ingredient pancake fried gravy crumble streusel"
)
UNMEASURED = _set(
    "totaste asneeded optional garnish toserve dusting sprinkling drizzling greasing brushing "
    "frying topping seasoning dredging rolling pan dish bowl mold sheet grill griddle kneading "
    "coating buttering oiling flouring surface board little grease grilling dipping basting "
    "rimming glass plate"
)
# They show that a phrase is talk, and no name of a food.
SPEECH = _set(
    "i you we it is are was will do does dont the my your they them ive im any whatever have can "
    "not use used like should would need fine best better works work"
)
OR = _set("or / like")
AND = _set("and plus")
SEPARATORS = OR | AND | _set(", ( ) : with in for into if but without on to as")
# Dishes that are spelt like a plain food with a harmless word before it.
DISHES = frozenset(
    (modifier, name)
    for modifier, names in {
        "mashed": "potato", "frozen": "yogurt", "spanish": "rice", "mexican": "rice chocolate",
        "chinese": "noodle sausage", "baked": "ziti", "ground": "coffee nut", "cracked": "corn",
        "italian": "breadcrumb", "clear": "noodle", "hard": "sauce", "crispy": "onion shallot",
        "pink": "peppercorn",  # a relative of the cashew
    }.items()
    for name in names.split()
)  # fmt: skip
# Words too broad to be a name in the table: the usual food, then others that the word may mean.
BROAD: dict[str, tuple[str, ...]] = word_table(
    {
        ("whole_chicken",): "chicken",
        ("whole_turkey",): "turkey",
        ("pork_shoulder",): "pork",
        ("lamb_leg",): "lamb",
        ("sirloin_steak",): "steak",
        ("cod",): "fish",
        ("cheddar", "parmesan"): "cheese",
        ("lowfat_cheddar", "parmesan"): "lowfat cheese",
        ("mixed_nuts",): "nut",
        ("pinto_beans",): "bean",
        ("dried_pinto_beans",): "dried bean",
        ("parsley",): "herb, fresh herb, fresh mixed herb",
        ("italian_herbs",): "dried herb",
        ("frozen_mixed_vegetables",): "vegetable",
        ("regular_chicken_stock", "regular_beef_stock"): "stock",
        ("egg_noodles",): "noodle",
        ("white_wine",): "wine",
        ("dark_chocolate", "milk_chocolate"): "chocolate",
        ("jalapeno",): "chili, hot pepper, hot chili",
        ("butternut_squash",): "squash",
        ("flour_tortilla", "corn_tortilla"): "tortilla",
        ("corn_grits",): "grits",
        ("rice_wine",): "sake",
        ("port_wine",): "port",
        ("flounder",): "sole",
        ("aromatic_bitters",): "bitters",
        ("egg_yolk",): "yolk",
        ("cooking_spray",): "cooking oil spray, oil spray, nonstick vegetable oil spray",
        ("egg", "whole_milk"): "egg wash",
        ("apple_juice", "hard_cider"): "cider",
        ("stew_beef",): "beef, chuck",
    }
)
