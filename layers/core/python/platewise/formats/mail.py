"""A week and its shopping list as a mail, in plain text and in HTML."""

import datetime as dt
from html import escape

from platewise.domain.meals.plan import Day, Meal, WeeklyPlan
from platewise.domain.meals.shopping import ShoppingList
from platewise.formats.shopping import shopping_text
from platewise.ports.mail import Mail

_FOOTER = "You asked for this mail. To stop it"

# A heading, and the lines under it.
Section = tuple[str, list[str]]


def week_mail(
    plan: WeeklyPlan, shopping: ShoppingList, *, hide_numbers: bool, unsubscribe_url: str
) -> Mail:
    subject = f"Your meals for the week from {_date(plan.week_start_date)}"
    sections = [_day(day, hide_numbers) for day in plan.planned_days]
    # A note may quote a target, and may be older than the wish not to see one.
    if plan.notes and not hide_numbers:
        sections.append(("Notes", [note.text for note in plan.notes]))
    for paragraph in shopping_text(shopping).split("\n\n"):
        heading, *lines = paragraph.splitlines() or [""]
        sections.append((heading, lines))
    text = "\n\n".join([subject, *("\n".join([heading, *lines]) for heading, lines in sections)])
    body = "\n".join([f"<h1>{escape(subject)}</h1>", *map(_html, sections)])
    body += f'\n<p>{_FOOTER}, <a href="{escape(unsubscribe_url)}">unsubscribe</a>.</p>'
    page = f'<!doctype html>\n<html lang="en"><body>\n{body}\n</body></html>'
    return Mail(subject, f"{text}\n\n{_FOOTER}: {unsubscribe_url}\n", page, unsubscribe_url)


def _date(date: dt.date) -> str:
    return f"{date:%A} {date.day} {date:%B}"


def _day(day: Day, hide_numbers: bool) -> Section:
    totals = f" ({day.totals.kcal:,.0f} kcal, {day.totals.protein:.0f} g protein)"
    return _date(day.date) + ("" if hide_numbers else totals), list(map(_meal, day.meals))


def _meal(meal: Meal) -> str:
    slot = meal.meal_slot.replace("_", " ").capitalize()
    portions = "" if meal.portion_multiplier == 1 else f", {meal.portion_multiplier:g} portions"
    leftovers = " (leftovers)" if meal.leftover_of else ""
    return f"{slot}: {' '.join(meal.name.split())}{portions}{leftovers}"


def _html(section: Section) -> str:
    heading, lines = section
    if not lines:
        return f"<p>{escape(heading)}</p>"
    items = "".join(f"<li>{escape(line)}</li>" for line in lines)
    return f"<h2>{escape(heading)}</h2>\n<ul>{items}</ul>"
