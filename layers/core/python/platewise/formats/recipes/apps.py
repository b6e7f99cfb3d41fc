"""The JSON that Mealie, Tandoor and Paprika export."""

from collections.abc import Iterator
from typing import Any

from platewise.formats.recipes import fields, schema_org
from platewise.formats.recipes.fields import Found, each, heading, line_of, names_of, one_line

Node = dict[str, Any]


def _snake(node: Node) -> Node:
    """Mealie's API writes camelCase, and its exports snake_case."""
    return {"".join(f"_{c.lower()}" if c.isupper() else c for c in k): v for k, v in node.items()}


def is_mealie(node: Node) -> bool:
    return "recipe_ingredient" in node or ("recipeIngredient" in node and "slug" in node)


def read_mealie(node: Node) -> Found:
    get = _snake(node).get
    steps = (
        text
        for step in each(get("recipe_instructions"))
        for text in (
            [*heading(step.get("title")), step.get("text")] if isinstance(step, dict) else [step]
        )
    )
    cooking = get("perform_time") or get("cook_time")
    return fields.recipe(
        get("name"),
        fields.lines_of(line for item in each(get("recipe_ingredient")) for line in _mealie(item)),
        steps=fields.steps_of(steps),
        notes=fields.prose_of(node),
        servings=fields.servings_of([get("recipe_servings"), *each(get("recipe_yield"))]),
        minutes=fields.total_minutes(get("total_time"), get("prep_time"), cooking),
        categories=names_of(get("recipe_category")) + names_of(get("tags")),
        url=get("org_url") or node.get("orgURL"),
        stated=schema_org.nutrition(get("nutrition")),
    )


def _mealie(item: Any) -> Iterator[Any]:
    if not isinstance(item, dict):
        yield from fields.listed_in(item)
        return
    get = _snake(item).get
    yield from heading(get("title"))
    food = get("food") or get("referenced_recipe")
    # An ingredient that was never parsed is all in its note, with a quantity of 1 beside it.
    unparsed = not food and not get("unit") and get("quantity") in (None, 0, 1)
    if unparsed or (get("disable_amount") and not food):
        yield get("note") or get("original_text") or get("display")
    else:
        yield line_of(get("quantity"), get("unit"), food, get("note"))


def is_tandoor(node: Node) -> bool:
    return any(isinstance(step, dict) and "instruction" in step for step in each(node.get("steps")))


def read_tandoor(node: Node) -> Found:
    get = node.get
    steps = [step for step in each(get("steps")) if isinstance(step, dict)]
    facts = next((item for item in each(get("nutrition")) if isinstance(item, dict)), {})
    return fields.recipe(
        get("name"),
        fields.lines_of(line for step in steps for line in _tandoor(step)),
        steps=fields.steps_of(step.get("instruction") for step in steps),
        notes=fields.prose_of(node),
        servings=fields.servings_of(f"{get('servings')} {one_line(get('servings_text'))}"),
        minutes=fields.total_minutes(None, get("working_time"), get("waiting_time")),
        categories=names_of(get("keywords")),
        url=get("source_url"),
        stated=fields.stated(*map(facts.get, ("calories", "proteins", "carbohydrates", "fats"))),
    )


def _tandoor(step: Node) -> Iterator[Any]:
    if linked := step.get("step_recipe_data") or step.get("step_recipe"):
        # Its foods are in another recipe, so the person must say what they are.
        yield line_of(1, "batch", linked, "a linked recipe")
    for item in each(step.get("ingredients")):
        if not isinstance(item, dict):
            yield item
        elif item.get("is_header") and not item.get("food"):
            yield from heading(item.get("note"))
        else:
            amount = None if item.get("no_amount") else item.get("amount")
            yield line_of(
                amount, item.get("unit") if amount else None, item.get("food"), item.get("note")
            )


def is_paprika(node: Node) -> bool:
    """Also the plain JSON that people write themselves: a name, ingredients and directions."""
    return "ingredients" in node and ("name" in node or "title" in node)


def read_paprika(node: Node) -> Found:
    get = node.get
    steps = get("directions") or get("steps") or get("instructions") or get("method")
    return fields.recipe(
        get("name") or get("title"),
        fields.lines_of(fields.listed_in(get("ingredients"))),
        steps=fields.steps_of(schema_org.step_texts(steps)),
        notes=fields.prose_of(node),
        servings=fields.servings_of(get("servings") or get("yield") or get("serves")),
        minutes=fields.total_minutes(
            get("total_time") or get("minutes"), get("prep_time"), get("cook_time")
        ),
        categories=names_of(get("categories") or get("category")),
        url=get("source_url") or get("url"),
        stated=fields.stated_in_text(get("nutritional_info")),
    )
