"""A model's guesses at the foods in lines that were not understood."""

from collections.abc import Mapping

from platewise.agents.prompts import CONTEXT_TOKENS, prompt, tokens_needed
from platewise.domain.food.catalogue import Catalogue
from platewise.domain.model import Model
from platewise.language.ingredients.lines import read_line
from platewise.ports.clock import Deadline
from platewise.ports.model import LanguageModel

_MOST_LINES = 25
_CHARACTERS = 120
_TOKENS_A_LINE = 25


class FoodGuess(Model):
    line: int
    food: str


class FoodGuesses(Model):
    guesses: list[FoodGuess]


def suggest_foods(
    lines: Mapping[int, str], catalogue: Catalogue, model: LanguageModel, deadline: Deadline
) -> dict[int, str]:
    """Food ids by line. The model only names a food: every figure and allergen is the table's."""
    rows = [(number, text[:_CHARACTERS]) for number, text in lines.items()][:_MOST_LINES]
    while True:
        asked = prompt("ingredients", {"lines": rows}, 20 + _TOKENS_A_LINE * len(rows))
        if tokens_needed(asked) <= CONTEXT_TOKENS:
            break
        rows.pop()
    return {
        guess.line: food_id
        for guess in model.ask(asked, FoodGuesses, deadline).guesses[:_MOST_LINES]
        if guess.line in dict(rows)
        and (food_id := read_line(f"100 g {guess.food[:_CHARACTERS]}", catalogue).food_id)
    }
