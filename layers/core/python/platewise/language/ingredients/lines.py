"""Read one line of an ingredient list."""

from platewise.domain.food.catalogue import Catalogue
from platewise.domain.food.lines import Line


def read_line(text: str, catalogue: Catalogue) -> Line:
    words = text.split()
    if not words:
        return Line(text=text, kind="blank")
    if text.rstrip().endswith(":"):
        return Line(text=text, kind="heading", name=text.strip(": "))
    name = " ".join(words[2:])
    for food in catalogue.foods.values():
        if name in food.names and words[0].isdigit() and words[1] == "g":
            grams = float(words[0])
            return Line(
                text=text, quantity=grams, unit="g", name=name, food_id=food.id, grams=grams,
                matched=True,
            )  # fmt: skip
    return Line(text=text, name=text, problem="No food of this name is known.")
