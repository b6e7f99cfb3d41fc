"""The foods that a recipe's words imply, though its list does not weigh them."""

from collections.abc import Iterable, Iterator, Sequence

from platewise.domain.food.foods import Food
from platewise.domain.food.written import WrittenRecipe
from platewise.domain.text import normalise
from platewise.language.food.lexicon.free_from import breaking, promises
from platewise.language.food.lexicon.reading import Implied, implied_by


def _set(text: str) -> frozenset[str]:
    return frozenset(map(normalise, text.split()))


# What a cook makes out of the listed foods, so these are more only as in "serve with bread".
_MADE = _set(
    "bun roll wrap steak fillet meat mash dressing sauce curry salad broth stock crust dough "
    "batter pastry crumb chip crisp burger patty juice zest paste spread dip soup cake cookie "
    "biscuit loaf green seed fat custard meringue bread noodle pasta cracker tortilla caramel "
    "gravy pickle date jam syrup muffin pancake waffle salsa pizza granola meatball pie tart "
    "fritter dumpling crumble sandwich smoothie porridge oatmeal pudding casserole stew marinade "
    "glaze frosting icing stuffing mince chop"
)
_BRINGING = _set("with on over onto alongside beside in of some little")
_FILLERS = _set(
    "a an and or warm hot fresh crusty toasted chopped grated melted cooked steamed crushed "
    "whipped shredded sliced your favorite favourite few"
) | {","}
_HARMLESS = _set("water ice salt")


def _is_brought_in(found: Implied, earlier: Sequence[Implied]) -> bool:
    """As in "with warm toast", and unlike "with the toast"."""
    foods = {word for one in earlier for word in one.phrase.split()}
    for word in reversed(found.before):
        if word not in _FILLERS and word not in foods:
            return word in _BRINGING
    return False


class _Listed:
    """The names by which a recipe's other text may speak of its listed foods."""

    def __init__(self, lines: Iterable[str], foods: Iterable[Food]) -> None:
        phrases = [one.phrase for line in lines for one in implied_by(line, trusting=False)]
        kinds = (kind for food in foods for kind in (*food.kinds, *food.groups))
        # "The milk" may be the oat milk, but "the butter" is not the butter beans.
        heads = (phrase.rpartition(" ")[2] for phrase in phrases)
        self._names = {*phrases, *heads, *map(normalise, kinds), *_MADE}

    def more_in(self, text: str) -> Iterator[Implied]:
        found = implied_by(text)
        for at, one in enumerate(found):
            # "Butter the dish" needs butter, even in a recipe that lists peanut butter.
            verb = one.phrase in ("butter", "flour") and one.before[-1:] in (
                (),
                ("and",),
                ("lightly",),
            )
            if verb or one.phrase not in self._names or _is_brought_in(one, found[:at]):
                yield one


def implied_in(
    written: WrittenRecipe,
    lines: Sequence[str],
    doubtful: Iterable[str],
    foods: Sequence[Food],
) -> dict[str, tuple[tuple[Food, ...], str | None]]:
    """By the words that imply them: foods of the table, and the name of one that it lacks.

    `lines` are the ingredient lines and `foods` theirs. All that a `doubtful` text names counts.
    """
    listed = _Listed(lines, foods)
    headings = [line for line in written.lines if line not in lines]
    titles = [one for text in (written.name, *written.categories) for one in listed.more_in(text)]
    prose = (*headings, *written.steps, *written.notes)
    promised = list(promises(normalise(written.name).split()))
    own_name = {one.phrase for one in titles}
    found = {}
    for one in (*titles, *(one for text in prose for one in listed.more_in(text))):
        held = one.foods
        if one.phrase in own_name:
            absent = breaking(held, promised)
            # A lentil bolognese has no beef, which its list would show. Allergens hide better.
            held = tuple(
                f for f in held if f.id not in absent and (f.allergens or not one.entry.is_dish)
            )
        found[one.words] = held, one.entry.other_food
    for text in doubtful:
        found |= {one.words: (one.foods, one.entry.other_food) for one in implied_by(text)}
    return {words: held for words, held in found.items() if normalise(words) not in _HARMLESS}
