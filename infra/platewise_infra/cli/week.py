"""A week and its shopping list, laid out for a terminal from the API's JSON."""

from collections.abc import Iterator
from datetime import date
from itertools import groupby
from typing import Any

from rich.console import Console, RenderableType
from rich.table import Table
from rich.text import Text

from platewise.domain.food.units import fraction
from platewise.domain.text import listed
from platewise_infra.cli.terminal import printable

Json = dict[str, Any]

_ACCENT = "bold green"
_TARGETS = (
    ("kcal", "Energy", "kcal"),
    ("protein", "Protein", "g"),
    ("carbs", "Carbs", "g"),
    ("fat", "Fat", "g"),
    ("fiber", "Fibre", "g"),
)
_GOALS = {"lose": "to lose weight", "maintain": "to stay the same", "gain": "to gain weight"}
_SLOTS = {"second_snack": "Snack 2", "third_snack": "Snack 3"}
_AISLES = {
    "produce": "Fruit and vegetables",
    "seafood": "Fish and seafood",
    "dairy": "Dairy and eggs",
    "grains": "Grains, pasta and pulses",
    "canned": "Cans and jars",
    "condiments": "Sauces and spreads",
    "nuts": "Nuts, seeds and dried fruit",
}
_GUIDANCE = (
    "This is general guidance, not medical advice. Products differ and change, so check every "
    "label for what you must avoid."
)


def print_week(
    console: Console, profile: Json, plan: Json, shopping: Json, *, is_example: bool = False
) -> None:
    page = _Page(console.width, profile, plan, shopping)
    for part in page.parts(is_example):
        # Line by line, to leave out the spaces that pad a table's rows.
        for segments in console.render_lines(part, pad=False) or [[]]:
            line = Text.assemble(*((segment.text, segment.style or "") for segment in segments))
            line.rstrip()
            console.print(line)


def _text(words: str, style: str = "") -> Text:
    return Text(printable(words), style=style, overflow="fold")


def _words(code: str) -> str:
    return code.replace("_", " ")


def _day_name(day: Json, with_date: bool = False) -> str:
    when = date.fromisoformat(day["date"])
    return f"{when:%A} {when.day} {when:%B}" if with_date else f"{when:%A}"


def _grid(*columns: int | None) -> Table:
    """A column's width: negative to align it right, None for the one that takes the rest."""
    table = Table.grid(padding=(0, 2, 0, 0), expand=True)
    for width in columns:
        if width is None:
            table.add_column(ratio=1, overflow="fold")
        elif width < 0:
            table.add_column(min_width=-width, justify="right")
        else:
            table.add_column(width=width, overflow="fold")
    return table


class _Page:
    def __init__(self, width: int, profile: Json, plan: Json, shopping: Json) -> None:
        self.width = width
        self.profile = profile
        self.plan = plan
        self.shopping = shopping
        self.numbers = not profile.get("hideNumbers")
        self.meals = {meal["id"]: (day, meal) for day in plan["days"] for meal in day["meals"]}

    def parts(self, is_example: bool) -> Iterator[RenderableType]:
        yield from self.title()
        if self.numbers:
            yield from self.targets()
        for day in self.plan["days"]:
            yield from self.day(day)
        yield from self.notes()
        yield from self.groceries()
        yield Text()
        yield _text(_GUIDANCE, "dim")
        if is_example:
            yield Text()
            yield _text("This week is for an example profile. For yours: platewise plan PROFILE")

    def heading(self, title: str, labels: str = "") -> Iterator[Text]:
        rule = f" {labels}" if labels else ""
        yield Text()
        yield Text.assemble(
            (title, _ACCENT), " ", (rule.rjust(self.width - len(title) - 1, "─"), "dim")
        )

    def money(self, amount: float) -> str:
        currency = printable(self.shopping["currency"])
        return f"{currency}{' ' if currency.isalpha() else ''}{amount:,.2f}"

    def title(self) -> Iterator[Text]:
        first, last = (_day_name(self.plan["days"][end], with_date=True) for end in (0, -1))
        yield _text(f"Your week: {first} to {last}", _ACCENT)
        p = self.profile
        if self.numbers:
            sex = "" if p["sex"] == "unspecified" else f"{p['sex']}, "
            body = f"{p['heightCm']:.0f} cm, {round(p['weightKg'], 1):g} kg"
            yield _text(f"For age {p['age']}, {sex}{body}, aiming {_GOALS[p['goal']]}.")
        # Said back in full, so that a person sees how their words were understood.
        rules = [f"Diet: {p['dietType']}."]
        for label, field in (("Allergies", "allergens"), ("Avoiding", "avoidIngredients")):
            if p[field] or field == "allergens":
                rules.append(f"{label}: {', '.join(map(_words, p[field])) or 'none given'}.")
        yield _text(" ".join(rules))

    def targets(self) -> Iterator[RenderableType]:
        yield from self.heading("Daily targets")
        table = _grid(9, -10, None)
        for field, label, unit in _TARGETS:
            amount = f"{self.plan['targets'][field]:,} {unit}"
            reason = self.profile["reasons"].get(field, "")
            table.add_row(_text(label), _text(amount, "bold"), _text(reason, "dim"))
        yield table

    def day(self, day: Json) -> Iterator[RenderableType]:
        cost_width = max(len(self.money(one["totals"]["cost"])) for one in self.plan["days"])
        eaten = [" kcal", "protein"] if self.numbers else []
        labels = ["portion", *eaten, "cost".rjust(cost_width)]
        yield from self.heading(_day_name(day, with_date=True), "  ".join(labels))
        table = _grid(9, None, *(-len(label) for label in labels))
        for meal in day["meals"]:
            name = _text(meal["name"])
            if cooking := self.cooking(meal):
                name = Text("\n").join([name, _text(cooking, "dim")])
            portion = fraction(meal["portionMultiplier"])
            table.add_row(_slot(meal), name, portion, *self.figures(meal["totals"]))
        for empty in day.get("emptySlots", ()):
            table.add_row(_slot(empty), _text(_words(empty["reason"]).capitalize(), "dim"))
        table.add_row("Total", "", "", *self.figures(day["totals"]), style="bold")
        yield table

    def figures(self, totals: Json) -> list[Text]:
        eaten = [f"{totals['kcal']:,.0f}", f"{totals['protein']:.0f} g"] if self.numbers else []
        return [_text(figure) for figure in (*eaten, self.money(totals["cost"]))]

    def cooking(self, meal: Json) -> str:
        """Where a leftover comes from, or how much to make and for when."""
        if meal["leftoverOf"]:
            day, source = self.meals[meal["leftoverOf"]]
            return f"left over from {_day_name(day)[:3]} {_words(source['mealSlot'])}"
        later = [pair for pair in self.meals.values() if pair[1]["leftoverOf"] == meal["id"]]
        servings = meal["servings"] + sum(other["servings"] for _, other in later)
        if servings == meal["portionMultiplier"]:
            return ""
        make = f"make {fraction(servings)} {'servings' if servings > 1 else 'serving'}"
        days = dict.fromkeys(_day_name(day)[:3] for day, _ in later)
        return f"{make}, for {listed(days)} too" if later else f"{make} in all"

    def notes(self) -> Iterator[RenderableType]:
        notes = [*(note["text"] for note in self.plan["notes"]), *self.profile.get("advice", ())]
        if notes:
            yield from self.heading("Notes")
            table = _grid(1, None)
            for note in dict.fromkeys(notes):
                table.add_row("•", _text(note))
            yield table

    def groceries(self) -> Iterator[RenderableType]:
        yield from self.heading("Shopping list")
        items = self.shopping["items"]
        for aisle, found in groupby((i for i in items if not i["staple"]), lambda i: i["aisle"]):
            yield _text(_AISLES.get(aisle, aisle.capitalize()), "bold")
            table = _grid(0, None, 30, -6)
            for item in found:
                amount = _text(item["display"])
                if item["advice"]:
                    amount = Text("\n").join([amount, _text(item["advice"], "dim")])
                table.add_row("", _text(item["name"]), amount, _text(self.money(item["packCost"])))
            yield table
        yield Text()
        total = _grid(None, -6)
        checkout, eaten = self.shopping["checkoutCost"], self.plan["totals"]["cost"]
        total.add_row("At the checkout, in whole packs", _text(self.money(checkout)), style="bold")
        total.add_row(
            "With the staples below, if you have none",
            _text(self.money(self.shopping["totalCost"])),
        )
        total.add_row("What this week's meals use", _text(self.money(eaten)))
        yield total
        yield _text(self.shopping["priceNote"], "dim")
        if staples := [item["name"] for item in items if item["staple"]]:
            yield from self.heading("Staples to have in, not counted at the checkout")
            yield _text(f"{'; '.join(staples) if ',' in ''.join(staples) else ', '.join(staples)}.")


def _slot(meal: Json) -> Text:
    return _text(_SLOTS.get(meal["mealSlot"], meal["mealSlot"].capitalize()), "cyan")
