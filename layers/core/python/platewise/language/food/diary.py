"""Where each food stands in a line of a food diary.

The classifier marks roughly where foods are. The names that the tables know then settle how far
each phrase reaches.
"""

import re
from collections.abc import Iterator, Sequence

from platewise.language.clause import Clause, FoodPhrase
from platewise.language.food.amounts import readings, size_named, unit_named
from platewise.language.food.finder import terms_of
from platewise.language.food.helpings import DISHES, Larder
from platewise.language.food.together import is_where_from
from platewise.language.values.dates import TIME_WORDS

_STOPS = frozenset(",.?")
_JOINERS = frozenset({"and", "with", "on", "in", "plus", "then"})
_NO_END = _JOINERS | {
    "of",
    "a",
    "an",
    "the",
    "my",
    "some",
    "x",
    "or",
    "just",
    "only",
    "more",
    "made",
}
_MOST_WORDS = 14
_WORTH_ASKING_KCAL = 100
_REACH = 6  # words, each way
_LONGEST_STRETCH = 60  # words with no comma or "and", which is no diary
_A_PLACE = re.compile(
    r"\b(?:from|at|to|in|off|near|survived|outside|(?:breakfast|lunch|dinner) of) (?:the |a |my |"
    r"our )?$"
)
_A_CLAIM = re.compile(r"\b(?:is|are|was|were|has|have|costs?|tastes?|smells?|makes?|gives?)\b")
_A_SHOP = re.compile(r"(?:shop|van|place|stall|truck|counter|bar|queen|tuesday|night|day|party)\b")
# A name of a food, and far more often something else.
_TOO_COMMON = frozenset(
    """pop special club sub roll bar dip side pint drink snack meal dinner lunch breakfast tea
    leftovers plate bowl dessert pudding starter nothing single double regular usual shot light
    treat sweet bit half halves pieces""".split()  # noqa: SIM905
)


def diary_phrases(clause: Clause, larder: Larder) -> list[FoodPhrase]:
    words = clause.said.split()

    def span(phrase: FoodPhrase) -> range:
        first = len(clause.said[: phrase.start].split())
        return range(first, first + len(phrase.text.split()))

    cores = [part for one in clause.every_food_phrase for part in _parts(words, span(one), larder)]
    cores = sorted([*cores, *_passed_over(words, cores, larder)], key=lambda run: run.start)
    runs: list[range] = []
    for core in cores:
        taken = runs[-1].stop if runs else 0
        if core.stop > taken:
            run = _widest(words, range(max(core.start, taken), core.stop), taken, cores, larder)
            run = _to_the_end_of_a_name(words, run, {words[one.start] for one in cores}, larder)
            if runs and runs[-1].stop == run.start and _runs_on(words, runs[-1], run):
                run = range(runs.pop().start, run.stop)
            runs += [] if _is_a_place(words, run) and _is_a_place(words, core) else [run]
    return [
        FoodPhrase(text, start, start + len(text))
        for run in runs
        for text, start in [(_text(words, run), sum(len(word) + 1 for word in words[: run.start]))]
    ]


def is_all_food(clause: Clause, larder: Larder) -> bool:
    """Whether it has nothing but known foods, their amounts and the words that join them."""
    if len(clause.said.split()) > _MOST_WORDS:
        return False
    phrases, rest = diary_phrases(clause, larder), clause.said
    for phrase in phrases:
        rest = rest.replace(phrase.text, " ", 1)
    rest = re.sub(r"\b(?:at|from|near|off) [\w ]+$|\bfor (?:dessert|pudding|tea)\b", "", rest)
    bare = phrases and (_NO_END | _STOPS).issuperset(rest.split())
    return bool(bare) and all(larder.whole(one.text, quickly=True) for one in phrases)


def opens_on_a_food(clause: Clause, larder: Larder) -> bool:
    """As "a twix on the bus" does."""
    first = next(iter(diary_phrases(clause, larder)), None)
    if first is None or len(clause.said.split()) > _MOST_WORDS or _A_CLAIM.search(clause.said):
        return False
    return first.start == 0 and bool(larder.whole(first.text, quickly=True))


def _to_the_end_of_a_name(
    words: Sequence[str], run: range, later: set[str], larder: Larder
) -> range:
    """The mark on "lemongrass pork banh mi" may stop a word short."""
    for stop in range(min(len(words), run.stop + 3), run.stop, -1):
        ending = words[run.stop - 1 : stop]
        name = " ".join(ending)
        if _STOPS & {*ending} or ending[-1] in _NO_END or _JOINERS - {"and"} & {*ending}:
            continue
        food = larder.named(name, exactly=True, quickly=True)
        if food and ("and" not in ending or food.name[0].isupper()):  # "Ben and Jerry's"
            return range(run.start, stop)
    after = "".join(words[run.stop : run.stop + 1])
    is_a_food = after.isalpha() and after not in _TOO_COMMON | _NO_END
    goes_on = is_a_food and larder.named(after, exactly=True, quickly=True)
    return range(run.start, run.stop + 1) if goes_on and after not in later else run


def _runs_on(words: Sequence[str], first: range, second: range) -> bool:
    """With nothing between them, not even an amount, they may be one food."""
    apart = words[second.start] in _NO_END or any(words[at][0].isdigit() for at in second)
    weighed = readings(_text(words, first))[-1].is_a_weight or is_where_from(_text(words, first))
    return not (apart or weighed or size_named(words[second.start]))


def _text(words: Sequence[str], run: range) -> str:
    return " ".join(words[run.start : run.stop])


def _is_one_food(words: Sequence[str], run: range, larder: Larder) -> bool:
    """In "2 eggs on toast" the count is the eggs', though egg on toast is a dish."""
    some = words[run.start : run.stop]
    if some[-1] in _NO_END or some[0] in _JOINERS | {"of", "or"} or _STOPS & {*some}:
        return False
    if re.search(r" (?:and|with) (?:an?|\d+) (?!half)", " ".join(some)):
        return False  # what has its own amount is another food
    if not (helping := larder.whole(" ".join(some), quickly=True)):
        return False
    if not (joiners := _JOINERS & {*helping.amount.name.split()}):
        return True
    amount, names = helping.amount, [set(name.lower().split()) for name in helping.food.names]
    counted = (amount.count or 1) != 1 or amount.is_a_weight
    alike = any(joiners <= name or "&" in name or "n" in name for name in names)
    spread = terms_of(some[-1])[0] in DISHES or helping.food.drink or amount.unit == "slice"
    return alike and (spread or not counted)


def _parts(words: Sequence[str], run: range, larder: Larder) -> Iterator[range]:
    """A marked phrase, cut at its joining words unless it is the name of one dish."""
    if not _is_one_food(words, run, larder):
        for at in run[1:-1]:
            before, after = range(run.start, at), range(at + 1, run.stop)
            bare = words[at][0].isdigit() and larder.named(_text(words, before), quickly=True)
            if bare and larder.whole(_text(words, rest := range(at, run.stop)), quickly=True):
                yield from (before, rest)  # "stir fry 200 g prawns"
                return
            filling = words[at] == "and" and _is_a_filling(words, before, after)
            if (
                words[at] in _JOINERS | _STOPS
                and not filling
                and larder.whole(_text(words, before))
            ):
                yield before
                yield from _parts(words, after, larder)
                return
    yield run


def _is_a_filling(words: Sequence[str], before: range, after: range) -> bool:
    """As the ham of "a ham and pickle sandwich" is."""
    first, rest = terms_of(readings(_text(words, before))[-1].name), words[after.start : after.stop]
    own_amount = rest[0] in _NO_END or rest[0][0].isdigit() or unit_named(rest[0])
    dish = len(rest) > 1 and terms_of(rest[-1])[-1:] in [(one,) for one in _FILLED]
    return bool(dish and not own_amount and len(first) < 3 and not DISHES & {*first})


_FILLED = terms_of(
    "sandwich wrap omelet toastie panini baguette bagel pie soup bake pizza roll bap butty muffin "
    "smoothie quiche risotto salad curry sub croissant biscuit burrito quesadilla casserole stew"
)


def _passed_over(words: Sequence[str], cores: Sequence[range], larder: Larder) -> Iterator[range]:
    """Stretches between joining words that are all a food's name, or that read as an item."""
    start = 0
    for at, word in enumerate([*words, "."]):
        if word not in _JOINERS | _STOPS:
            continue
        run, start = range(start, at), at + 1
        if not run or len(run) > _LONGEST_STRETCH:
            continue
        if any(core.start < run.stop and run.start < core.stop for core in cores):
            continue
        after = words[run.start - 1] if run.start else ","
        if known := next(_known_within(words, run, larder), None):
            yield known
        elif cores and readings(_text(words, run))[-1].is_a_weight and len(run) > 2:
            yield run
        elif (
            cores
            and after == "and"
            and re.fullmatch(r"(?:an?|some|\d+)(?: [a-z]+){1,2}", _text(words, run))
        ):
            name = readings(_text(words, run))[-1].name
            if not (unit_named(name) or name in _TOO_COMMON or TIME_WORDS.occurs(name)):
                yield run


def _known_within(words: Sequence[str], run: range, larder: Larder) -> Iterator[range]:
    """Longest first. A lone word inside a sentence needs an amount to be taken for a food."""
    for size in range(min(len(run), _REACH), 0, -1):
        for first in run[: len(run) - size + 1]:
            part = range(first, first + size)
            found = larder.whole(_text(words, part), quickly=True, exactly=True)
            if not found or found.amount.name in _TOO_COMMON or words[part[-1]] in _NO_END:
                continue
            telling = len(words[first]) > 4 and found.totals.kcal > _WORTH_ASKING_KCAL
            if (
                size > 1
                or len(run) == 1
                or telling
                or words[first - 1 : first] in (["had"], ["ate"])
            ):
                yield part


def _widest(
    words: Sequence[str], core: range, earliest: int, cores: Sequence[range], larder: Larder
) -> range:
    """The longest stretch around it that is one food with its amount."""
    starts = range(max(earliest, core.start - _REACH), core.start + 1)
    stops = range(core.stop, min(len(words), core.stop + _REACH) + 1)
    for run in sorted((range(a, b) for a in starts for b in stops), key=len, reverse=True):
        cuts = any(other.start < run.stop < other.stop for other in cores)
        # A number at the end may begin the next food, or be a time.
        borrowed = any(
            run.stop > o.start >= core.stop
            and words[o.start][0].isdigit()
            and o.start + 1 < o.stop
            and not _is_an_amount(words, o)
            for o in cores
        )
        if not (cuts or borrowed or _opens_on_a_time(words, run)) and _is_one_food(
            words, run, larder
        ):
            return run
    start, stop = core.start, core.stop
    while start > earliest and (size_named(words[start - 1]) or words[start - 1] in ("a", "an")):
        start -= 1
    return range(start, stop)


def _is_an_amount(words: Sequence[str], run: range) -> bool:
    return all(word[0].isdigit() or unit_named(word) for word in words[run.start : run.stop])


def _opens_on_a_time(words: Sequence[str], run: range) -> bool:
    timed = words[run.start - 1 : run.start] in (["at"], ["around"], ["by"], ["meal"])
    return timed and words[run.start][0].isdigit()


def _is_a_place(words: Sequence[str], run: range) -> bool:
    before, after = " ".join([*words[: run.start], ""]), " ".join(words[run.stop :])
    if re.search(r"\bin (?:a |my )?$", before) and not _A_SHOP.match(after):
        return False  # "in a wrap", "in my coffee"
    counted = any(word[0].isdigit() for word in words[run.start : run.stop])
    shop = _A_SHOP.match(after) and not counted and not after.startswith("bar")
    return bool(shop and not after.startswith("tuesday ,")) or bool(
        _A_PLACE.search(before)
        and not counted
        and not re.search(
            r"\b(?:ourselves|myself|down|up) to|(?:finished|polished) off|(?:ed|s) of $", before
        )
    )
