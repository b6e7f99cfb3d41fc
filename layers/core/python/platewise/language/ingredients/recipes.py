"""From a recipe as written to its foods."""

from platewise.domain.food.catalogue import Catalogue
from platewise.domain.food.lines import Line
from platewise.domain.food.own_recipes import Mention, OwnRecipe
from platewise.domain.food.written import MAX_LINE_GRAMS, Resolution, WrittenRecipe
from platewise.domain.text import normalise
from platewise.language.food.lexicon.entries import edition
from platewise.language.food.lexicon.reading import implied_by
from platewise.language.ingredients.assumptions import read_as_a_cook
from platewise.language.ingredients.lines import read_line, read_lines
from platewise.language.ingredients.recipe_mentions import implied_in


def read_recipe(
    recipe_id: str, written: WrittenRecipe, table: Catalogue, mine: Catalogue
) -> OwnRecipe:
    """`mine` is `table` with the person's own foods, which never take a line from one of ours."""
    lines, overruled = [], []
    first = zip(written.lines, read_lines(written.lines, table), strict=True)
    strict = [_completed(text, line, table, mine) for text, line in first]
    for line in read_as_a_cook(written.lines, strict, mine, written.servings):
        if resolution := written.resolutions.get(line.text):
            # Picking another food for a line must not lose an allergen that its words name.
            named = (i for i in (line.food_id, *line.also_food_ids) if i and i in mine.foods)
            words = "" if line.also_food_ids else line.name
            overruled += [Mention(food_id=i, words=words or mine.foods[i].name) for i in named]
            line = _resolved(line, resolution)
        lines.append(line)
    own = OwnRecipe(id=recipe_id, written=written, readings=tuple(lines), mentions=tuple(overruled))
    return _with_implied(own, table, mine)


def up_to_date(own: OwnRecipe, table: Catalogue, mine: Catalogue) -> OwnRecipe:
    """With what today's lexicon finds in it too. Its lines stay as they were read."""
    return own if own.lexicon == edition() else _with_implied(own, table, mine)


def _with_implied(own: OwnRecipe, table: Catalogue, mine: Catalogue) -> OwnRecipe:
    lines = [line for line in own.readings if line.kind == "ingredient"]
    used = {food.id: food for line in lines if (food := mine.foods.get(line.food_id or ""))}
    doubtful = [
        line.text
        for line in lines
        if not line.matched
        or line.unvetted
        or line.assumed
        or line.text in own.written.resolutions
        or _names_a_dish(line, mine)
    ]
    doubtful += [food.name for food in used.values() if food.id not in table.foods]
    implied = implied_in(own.written, [line.text for line in lines], doubtful, [*used.values()])
    # The words that were stored stay the same, since the person may have cleared them.
    worded = {normalise(mention.words): mention.words for mention in own.mentions}
    found = (
        Mention(food_id=food.id, words=worded.setdefault(normalise(words), words))
        for words, (foods, _) in implied.items()
        for food in foods
    )
    mentions = dict.fromkeys(one for one in (*own.mentions, *found) if one.food_id not in used)
    others = dict.fromkeys(name for _, name in implied.values() if name)
    return own.but(mentions=tuple(mentions), other_foods=tuple(others), lexicon=edition())


def _names_a_dish(line: Line, mine: Catalogue) -> bool:
    """Whether a matched line's words imply an allergen that its foods lack."""
    ids = (line.food_id, *line.also_food_ids)
    has = {one for i in ids if i and i in mine.foods for one in mine.foods[i].allergens}
    implied = (one for one in implied_by(line.text) if " " in one.phrase)
    return any(not has.issuperset(food.allergens) for one in implied for food in one.foods)


def _completed(text: str, line: Line, table: Catalogue, mine: Catalogue) -> Line:
    if line.kind == "ingredient" and not line.matched and len(mine.foods) > len(table.foods):
        second = read_line(text, mine)
        line = second if second.matched or not line.food_id else line
    if (line.grams or 0) > MAX_LINE_GRAMS:
        line = line.but(matched=False, grams=None, problem="The amount is too large to be right.")
    return line.but(text=text)


def _resolved(line: Line, resolution: Resolution) -> Line:
    food_id = resolution.food.id if resolution.food else resolution.food_id
    return Line(
        text=line.text, note=line.note, food_id=food_id, grams=resolution.grams, matched=True
    )
