"""Everyday words for food, beyond the names in the food table."""

from typing import TypeVar

from platewise.domain.text import normalise

T = TypeVar("T")


def word_set(text: str) -> frozenset[str]:
    return frozenset(normalise(word) for word in text.split(","))


def word_table(meanings: dict[T, str]) -> dict[str, T]:
    return {word: meaning for meaning, text in meanings.items() for word in word_set(text)}


# British names, short forms and slang, under the US name.
US_NAMES = word_table(
    {
        "shrimp": "prawn, king prawn, tiger prawn, scampi",
        "cilantro": "coriander, dhania",
        "ground beef": "mince, beef mince, minced beef, minced meat, ground meat, hamburger meat",
        "bell pepper": "capsicum, sweet pepper",
        "chili": "chili pepper, hot pepper, scotch bonnet, habanero",
        "pickle": "gherkin",
        "flaxseed": "linseed, flax",
        "rutabaga": "swede, neep",
        "oat": "porridge, oatmeal, porridge oat, overnight oat",
        "potato": "spud, tater, tattie, jacket potato, mashed potato, baked potato, mash",
        "mushroom": "shroom, mushie, fungus, fungi",
        "brussels sprout": "sprout, brussels, brussel sprout",
        "avocado": "avo",
        "broccoli": "broc, brocc, tenderstem, broccolini",
        "cauliflower": "cauli",
        "cucumber": "cuke",
        "zucchini": "zuke, zoodle",
        "parmesan": "parm",
        "mozzarella": "mozz",
        "peanut butter": "pb",
        "guacamole": "guac",
        "sausage": "banger",
        "chicken": "chook, chkn",
        "chocolate": "choc, choccy",
        "pita": "pitta, pita bread, pitta bread",
        "white bean": "cannellini, cannellini bean, haricot bean",
        "fava bean": "broad bean, fava",
        "green bean": "runner bean",
        "goat cheese": "goats cheese",
        "chard": "swiss chard, silverbeet",
        "endive": "chicory",
        "molasses": "treacle",
        "licorice": "liquorice",
        "papaya": "pawpaw",
        "persimmon": "sharon fruit",
        "passion fruit": "passionfruit",
        "lychee": "litchi",
        "okra": "lady finger, ladies finger",
        "crab": "crabmeat",
        "squid": "calamari",
        "corn": "maize, sweetcorn, sweet corn",
        "kiwi": "kiwifruit, kiwi fruit",
        "gelatin": "gelatine",
        "soy": "soya, soybean, soy bean, soya bean",
        "sesame": "sesame seed",
        "peanut": "groundnut, ground nut, monkey nut, arachis, pea nut",
        "tree nut": "treenut",
        "nut": "all nuts, mixed nuts, any nuts",
        "dairy": "dairy product, milk product",
        "milk": "cow's milk, cow milk, milk protein",
        "shellfish": "shell fish",
        "seafood": "sea food",
        "mollusc": "mollusk, bivalve",
        "crustacean": "crustacea",
        "lupin": "lupine",
        "sulphite": "sulfite, sulphur dioxide, sulfur dioxide, metabisulfite, metabisulphite",
        "vegetable": "veg, veggie",
        "legume": "pulse",
        "leafy green": "green, leafy vegetable, salad leaves",
        "spicy": "spicy food, hot food, hot spice, spice, spiciness",
        "citrus": "citrus fruit",
        "pork": "pig, pig meat, swine, pork product",
        "alcohol": "booze",
        "oil": "cooking oil",
        "msg": "monosodium glutamate",
    }
)

# Foods that no packaged recipe need hold, but that people dislike or react to.
OTHER_FOODS = word_set(
    """acai, agave, alfalfa, amaranth, aniseed, annatto, arrowroot, aspartame, bamboo shoot,
    bass, beer, benzoate, bison, black pudding, blackcurrant, bone broth, boysenberry, brazil
    nut, caffeine, camembert, carmine, carob, carp, carrageenan, cassava, catfish, caviar,
    celeriac, chamomile, chard, chervil, chestnut, chutney, cider, cochineal, coleslaw, collard,
    collard green, corned beef, cress, currant, custard, daikon, damson, dragon fruit, duck,
    durian, edam, eel, elderberry, elderflower, endive, farro, fig, flounder, food coloring,
    food colouring, food dye, freekeh, fructose, goat, goji, goose, gooseberry, gorgonzola,
    gouda, gravy, gruyere, guacamole, guar gum, guava, haggis, hake, halibut, herring, honeydew,
    horseradish, ice cream, jackfruit, jicama, juniper, kamut, kidney, kipper, kohlrabi,
    kumquat, lard, lavender, lemongrass, licorice, lychee, margarine, marmalade, marmite,
    marrow, marzipan, mascarpone, matcha, molasses, monkfish, msg, mulberry, mutton,
    mycoprotein, nectarine, nitrate, nitrite, nutella, palm oil, pancetta, papaya, passion
    fruit, pastrami, pate, pectin, pepperoni, peppermint, persimmon, pheasant, plaice, poppy
    seed, praline, psyllium, quail, quince, quorn, rabbit, radicchio, rapeseed, red dye,
    redcurrant, rhubarb, rutabaga, saffron, samphire, sea bass, seabass, shiitake, snapper,
    sorbitol, sorghum, spam, spirulina, star anise, star fruit, starfruit, stevia, sucralose,
    sweetener, swordfish, tamarind, tapioca, taro, tarragon, tartrazine, tea, teff, tomatillo,
    tripe, truffle, veal, vegemite, venison, wasabi, watercress, xanthan gum, xylitol, yuca,
    yuzu"""
)

# Words that say how a food is sold, not what it is.
PACKAGING = word_set(
    """canned, jarred, frozen, fresh, dried, dry, raw, peeled, shelled, pitted, unsweetened,
    unsalted, shredded, plain, brewed, boneless, skinless, fillet, sheet, bulb, kernel, groat, deli,
    part, skim, reduced, sodium, no, added, lean, 90, active, toasted"""
)
