"""Tools for the shopping list and the pantry."""

import re
from itertools import groupby

from platewise.agents.general.tools import NeedsPersonError, Result
from platewise.domain.coaching import Focus
from platewise.domain.food.units import money, weight
from platewise.domain.meals.shopping import ShoppingItem, ShoppingList
from platewise.domain.text import listed, normalise, spoken
from platewise.language.food.names import foods_in
from platewise.language.food.portions import food_named, in_digits, read_portion
from platewise.language.text.normaliser import form
from platewise.language.text.phrases import Phrase
from platewise.services.food import pantry
from platewise.services.general.desk import Desk, capital
from platewise.services.shopping import lists as shopping

_PANTRY_WORDS = Phrase(
    r"((in|to|into|from|out of) )?(the |my |our )?(pantry|cupboards?|fridge|freezer|larder)",
    r"(ran |run |all )?out of|at home|in stock|left( over)?|used up|there (is|are)|no(?! more)",
    r"i|ive|im|we|weve|were|already|still|also|only|just|have|got|add|put|remove|take|delete|set|"
    r"update|theres|about|around|to|clear|empty|now|dont|any|anymore|more",
    r"(plenty|lots|loads|a lot) of|enough",
)
_NONE_LEFT = Phrase(r"out of|used up|remove|delete|take|no|dont|clear|empty")


def _list(desk: Desk) -> ShoppingList:
    recent = desk.memory.last and desk.memory.last.tool != "get_meals" and not desk.when.span
    date = desk.focus.date if recent and desk.focus.date and not desk.focus.slot else None
    plan = (date and desk.plan_on(date)) or desk.needed_plan(desk.week_meant())
    return shopping.get_shopping_list(desk.ctx, desk.user_id, plan.id)


def _focus(desk: Desk, found: ShoppingList) -> Focus:
    return Focus(date=max(found.week_start_date, desk.today))


def _matching(desk: Desk, name: str, items: tuple[ShoppingItem, ...]) -> list[ShoppingItem]:
    """The very food if the list has it, or else its kinds: "rice" is brown rice too."""
    food, kinds = food_named(name, desk.catalogue), desk.catalogue.terms.disliked(name)
    exact = [i for i in items if normalise(i.name) == name or (food and i.food_id == food.id)]
    return exact or [i for i in items if i.food_id in kinds and name in normalise(i.name)]


def _to_buy(item: ShoppingItem) -> str:
    amount = item.still_to_buy or item.display
    return amount if normalise(item.name) in normalise(amount) else f"{item.name}, {amount}"


def get_shopping_list(desk: Desk) -> Result:
    found = _list(desk)
    focus, cost = _focus(desk, found), money(found.checkout_cost, found.currency)
    total = f"The shopping comes to about {cost}, staples aside. {found.price_note}"
    if names := foods_in(desk.text, desk.catalogue):
        lines = []
        for name in names:
            items = _matching(desk, name, found.items)
            lines += [
                f"{capital(i.name)}: {i.display}{', already ticked off' * i.checked}."
                for i in items
            ] or [f"You don't need {name} this week."]
        if desk.said.startswith(("add", "put")):
            lines.append("The list follows your meals, so I can't add other things to it.")
        return Result("\n".join(lines), focus)
    if re.search(r"cost|price|spend|expensive|how much|budget", desk.said):
        budget = desk.profile.weekly_budget
        limit = f" Your budget is {money(budget, found.currency)}." if budget else ""
        return Result(total + limit, focus)
    needed = [i for i in found.items if i.buy_grams and (not i.checked or i.still_to_buy)]
    lines = [
        f"- {capital(aisle)}: " + "; ".join(map(_to_buy, group))
        for aisle, group in groupby((i for i in needed if not i.staple), lambda item: item.aisle)
    ]
    head = f"To buy for the week from {found.week_start_date:%A %-d %B}:"
    lines = [head, *lines] if lines else ["Everything on your list is ticked off."]
    if staples := [item.name for item in needed if item.staple]:
        lines.append(f"Check that you have: {', '.join(staples)}.")
    return Result("\n".join([*lines, total]), focus, ())


def tick_item(desk: Desk) -> Result:
    found, names = _list(desk), foods_in(desk.text, desk.catalogue)
    checked = not re.search(r"\bun(?:tick|check|mark)|\bback\b", desk.said)
    if not names and re.search(r"everything|\ball\b|shopping$|groceries", desk.said):
        shopping.tick_items(desk.ctx, desk.user_id, found.plan_id, found.items, checked)
        return Result(f"Everything is {'ticked off' if checked else 'back on the list'}.")
    if not names:
        raise NeedsPersonError("Which item on the list do you mean?")
    items, lines = [], []
    for name in names:
        matches = _matching(desk, name, found.items)
        if len(matches) == 1:
            items += matches
        elif matches:
            lines.append(f"Your list has {listed(i.name for i in matches)}: tell me which.")
        else:
            lines.append(f"Your list has no {name}.")
    if items:
        shopping.tick_items(desk.ctx, desk.user_id, found.plan_id, items, checked)
        done = listed(item.name for item in items)
        lines.insert(0, f"Ticked off {done}." if checked else f"Put {done} back on the list.")
    return Result(" ".join(lines), _focus(desk, found), wrote=bool(items))


def get_pantry(desk: Desk) -> Result:
    foods, held = desk.catalogue.foods, pantry.pantry_of(desk.ctx, desk.user_id)
    stock = [
        f"{weight(g, desk.profile.units)} of {foods[i].name}" for i, g in held.items() if i in foods
    ]
    if not stock:
        return Result(
            "Your pantry is empty. Tell me what you have, such as “I have 500 g of rice”."
        )
    return Result(f"Your pantry has {listed(stock)}.")


def set_pantry(desk: Desk) -> Result:
    said, held = form(desk.step.text), pantry.pantry_of(desk.ctx, desk.user_id)
    gone, adding = _NONE_LEFT.occurs(said), bool(re.match(r"add|put", said))
    phrases = [p.strip() for p in re.split(r",|\band\b", _PANTRY_WORDS.pattern.sub("", said))]
    phrases = [" ".join(phrase.split()) for phrase in phrases if phrase]
    if gone and not phrases:
        phrases = [spoken(food_id) for food_id in held]
    plan = desk.plan_on(desk.week_meant())
    lines, wrote = [], False
    for phrase in phrases:
        packs = re.match(r"(?:(\S+) )?(?:bag|pack|packet|box|jar|carton|bottle|loaf|tub|"
                         r"block)e?s? of ",
                         in_digits(phrase))  # fmt: skip
        rest = in_digits(phrase)[packs.end() :] if packs else phrase
        portion = read_portion(rest, desk.catalogue, eaten=False)
        if portion is None:
            lines.append(f"I don't know “{phrase}”, so I left it out.")
            continue
        food, used = portion.food, held if gone or plan is None else plan.foods
        # A bare "rice" is the rice that the week's meals use.
        name = next(iter(foods_in(rest, desk.catalogue)), "")
        kinds = [
            f for f in desk.catalogue.terms.disliked(name) if f in used and name in f.split("_")
        ]
        if food.id not in used and len(kinds) == 1 and name != normalise(food.name):
            food = desk.catalogue.foods[kinds[0]]
        count = float(packs[1]) if packs and re.fullmatch(r"[\d.]+", packs[1] or "") else 1
        grams = food.pack.grams * count if packs or portion.assumed else portion.grams
        grams = 0 if gone else min(grams + adding * held.get(food.id, 0), 100_000)
        pantry.set_pantry(desk.ctx, desk.user_id, food.id, grams)
        amount, wrote = weight(grams, desk.profile.units) + " of" if grams else "no", True
        guess = (
            f", taking it as one {food.pack.unit}"
            if portion.assumed and not (gone or packs)
            else ""
        )
        lines.append(f"Your pantry now has {amount} {food.name}{guess}.")
    if wrote:
        lines.append("The shopping list allows for that.")
    return Result(" ".join(lines) or "Tell me a food and how much you have.", wrote=wrote)
