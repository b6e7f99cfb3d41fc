"""From a recipe as written to its foods."""

from platewise.domain.food.catalogue import Catalogue
from platewise.domain.food.lines import Line
from platewise.domain.food.own_recipes import Mention, OwnRecipe
from platewise.domain.food.written import MAX_LINE_GRAMS, Resolution, WrittenRecipe
from platewise.language.ingredients.lines import read_line, read_lines
from platewise.language.ingredients.recipe_mentions import mentions_in


def read_recipe(
    recipe_id: str, written: WrittenRecipe, table: Catalogue, mine: Catalogue
) -> OwnRecipe:
    """`mine` is `table` with the person's own foods, which never take a line from one of ours."""
    lines, doubtful, overruled = [], [], []
    for text, first in zip(written.lines, read_lines(written.lines, table), strict=True):
        line = _completed(text, first, table, mine)
        if resolution := written.resolutions.get(text):
            # Picking another food for a line must not lose an allergen that its words name.
            named = filter(None, (line.food_id, *line.also_food_ids))
            overruled += [Mention(food_id=i, words=mine.foods[i].name) for i in named]
            line = _resolved(line, resolution)
        if resolution or (line.kind == "ingredient" and not line.matched):
            doubtful.append(text)
        lines.append(line)
    used = {line.food_id for line in lines if line.food_id in mine.foods}
    doubtful += sorted(mine.foods[i].name for i in used if i and i not in table.foods)
    listed = [line.text for line in lines if line.kind == "ingredient"]
    headings = [line.text for line in lines if line.kind == "heading"]
    found = mentions_in((written.name, *headings, *written.steps), doubtful, listed, table)
    mentions = dict.fromkeys(m for m in (*overruled, *found) if m.food_id not in used)
    return OwnRecipe(id=recipe_id, written=written, readings=tuple(lines), mentions=tuple(mentions))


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
