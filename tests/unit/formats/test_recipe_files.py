import gzip
import io
import json
import zipfile

import pytest

from platewise.domain.errors import InvalidError, TooLargeError
from platewise.domain.food.written import Skipped
from platewise.formats.recipes.fields import minutes_of, servings_of
from platewise.formats.recipes.files import read_recipes

NAME = "Mac & peas"
LINES = ("200 g macaroni", "1½ cups peas, frozen")
STEPS = ("Boil the macaroni.", "Stir in the peas.")
SCHEMA = {
    "@type": ["Recipe"],
    "name": "Mac &amp; peas",
    "recipeYield": ["2", "2 bowls"],
    "totalTime": "PT20M",
    "recipeIngredient": ["200&nbsp;g macaroni", "1&frac12; cups <b>peas</b>, frozen"],
    "recipeInstructions": [{"@type": "HowToStep", "text": step} for step in STEPS],
}
MEALIE = {
    "name": NAME,
    "recipe_yield": "2 serving(s)",
    "prep_time": "5 minutes",
    "perform_time": "15 Minutes",
    "recipe_ingredient": [
        {"quantity": 200, "unit": {"name": "g"}, "food": {"name": "macaroni"}, "note": ""},
        {"quantity": 1, "unit": None, "food": None, "note": LINES[1], "disable_amount": True},
    ],
    "recipe_instructions": [{"title": "", "text": step} for step in STEPS],
}
PAPRIKA = {
    "name": NAME,
    "servings": "Serves 2",
    "total_time": "20 min",
    "ingredients": "\n".join(LINES),
    "directions": f"1. {STEPS[0]}\n\n2. {STEPS[1]}",
}
MICRODATA = f"""<html><div itemscope itemtype="https://schema.org/Recipe">
<span itemprop="author" itemscope itemtype="https://schema.org/Organization">
<span itemprop="name">A site</span></span><h1 itemprop="name">Mac &amp; peas</h1>
<meta itemprop="totalTime" content="PT20M"><p>Serves <span itemprop="recipeYield">2</span>
<ul><li itemprop="recipeIngredient">{LINES[0]}<li itemprop="recipeIngredient">{LINES[1]}</ul>
<ol itemprop="recipeInstructions"><li>{STEPS[0]}</li><li>{STEPS[1]}</li></ol></div>"""
MARKDOWN = f"""# {NAME}\n\nA quick supper.\n\n**Serves 2** | Prep: 5 min | Cook: 15 min\n
## Ingredients\n- {LINES[0]}\n- {LINES[1]}\n\n## Method\n1. {STEPS[0]}\n2. {STEPS[1]}\n"""
BARE_TEXT = "\n".join([NAME, "Serves 2", "Time: 20 minutes", "", *LINES, "", *STEPS])
WIDE_CSV = 'My recipes\n\nTitle;Serves;Time (min);Ingredients;Method\n{};2;20;"{}";"{}"\n'.format(
    NAME, "\n".join(LINES), "\n".join(STEPS)
)
LONG_CSV = f"""recipe,servings,minutes,quantity,unit,ingredient,step
{NAME},2,20,200,g,macaroni,{STEPS[0]}\n,,,1½,cups,"peas, frozen",{STEPS[1]}\n"""


def as_json(value):
    return json.dumps(value).encode()


def zipped(files):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return buffer.getvalue()


def page(document):
    return f'<html><script type="application/ld+json">{json.dumps(document)}</script>'.encode()


FILES = {
    "json-ld": page({"@graph": [{"@type": "WebSite", "name": "A site"}, SCHEMA]}),
    "microdata": MICRODATA.encode(),
    "json": as_json([SCHEMA]),
    "nextcloud": zipped({"Mac/recipe.json": as_json(SCHEMA), "Mac/full.jpg": b"\xff\xd8"}),
    "mealie": zipped({"r/mac.json": as_json(MEALIE), "__MACOSX/r/._mac.json": b"\0\5"}),
    "paprika": zipped({"Mac.paprikarecipe": gzip.compress(as_json(PAPRIKA))}),
    "markdown": MARKDOWN.encode(),
    "bare text, UTF-16": BARE_TEXT.replace("\n", "\r\n").encode("utf-16"),
    "csv, Windows-1252": WIDE_CSV.encode("cp1252"),
    "csv, a row for each ingredient": LONG_CSV.encode("utf-8-sig"),
}


@pytest.mark.parametrize("kind", FILES)
def test_every_format_gives_the_same_recipe(kind):
    (recipe,) = read_recipes(FILES[kind])
    assert (recipe.name, recipe.lines, recipe.steps) == (NAME, LINES, STEPS)
    assert (recipe.servings, recipe.minutes) == (2, 20)


def test_tandoors_parts_become_lines():
    ingredients = [
        {"is_header": True, "note": "Sauce", "food": None},
        {"amount": 0.5, "unit": {"name": "cup"}, "food": {"name": "milk"}, "note": "warm"},
        {"amount": 0.0, "unit": {"name": "g"}, "food": {"name": "salt"}},
    ]
    document = {"name": NAME, "steps": [{"instruction": "Stir.", "ingredients": ingredients}]}
    (recipe,) = read_recipes(zipped({"1.zip": zipped({"recipe.json": as_json(document)})}))
    assert recipe.lines == ("Sauce:", "0.5 cup milk, warm", "salt")
    assert recipe.servings is None


def test_sections_nutrition_and_only_a_web_address_are_kept():
    section = {"@type": "HowToSection", "name": "Pasta", "itemListElement": list(STEPS)}
    facts = {"calories": "1,046 kJ", "proteinContent": "9,5 g"}
    extra = {"recipeInstructions": [section], "nutrition": facts, "url": "javascript:alert(1)"}
    (recipe,) = read_recipes(page(SCHEMA | extra))
    assert recipe.steps == ("Pasta:", *STEPS)
    assert (recipe.stated.kcal, recipe.stated.protein, recipe.source_url) == (250, 9.5, None)


def test_several_recipes_in_one_text_are_parted():
    recipes = read_recipes((MARKDOWN + "\n" + MARKDOWN.replace(NAME, "Other")).encode())
    assert [(r.name, r.steps) for r in recipes] == [(NAME, STEPS), ("Other", STEPS)]


@pytest.mark.parametrize(
    ("written", "servings"),
    [
        ("Serves 6", 6),
        (["6", "6 bowls"], 6),
        (6, 6),
        ("four to six people", 4),
        ("Makes 2 cups (8 servings)", 8),
        ("2 dozen cookies", 24),
        ("one 9-inch pie", None),
        ("", None),
        (0, None),
    ],
)
def test_yields(written, servings):
    assert servings_of(written) == servings


@pytest.mark.parametrize("written", [90, "PT1H30M", "P0Y0M0DT1H30M0.0S", "1:30", "1½ hours"])
def test_times(written):
    assert minutes_of(written) == 90


def test_a_bad_recipe_skips_only_itself():
    files = {"a.json": as_json([SCHEMA | {"recipeIngredient": []}, SCHEMA]), "b.json": b'{"a": '}
    empty, good, broken = read_recipes(zipped(files))
    assert (empty, good.name) == (Skipped(name=NAME, reason="It has no ingredients."), NAME)
    assert (broken.name, "line 1" in broken.reason) == ("b.json", True)


@pytest.mark.parametrize(
    ("data", "code"),
    [
        (b"", "no_recipe"),
        (b"Dear diary,\nnothing to eat today.", "no_recipe"),
        (b"\x89PNG\r\n\x1a\n\0\0", "no_recipe"),
        (b"[" * 100_000, "too_deep"),
        (FILES["mealie"][:60], "bad_archive"),
        (gzip.compress(zipped({"a.zip": FILES["paprika"]})), "archive_too_deep"),
        (b'name,ingredients\nSoup,"1 onion\n', "bad_csv"),
    ],
    ids=range(7),
)
def test_a_useless_file_is_refused_with_its_cause(data, code):
    with pytest.raises(InvalidError) as raised:
        read_recipes(data)
    assert raised.value.code == code


@pytest.mark.parametrize("pack", [gzip.compress, lambda data: zipped({"a.json": data})])
def test_an_archive_that_unpacks_past_the_limit_is_refused(pack):
    with pytest.raises(TooLargeError, match="over 1 MB"):
        read_recipes(pack(b" " * 2**21), unpacked_limit=2**20)
