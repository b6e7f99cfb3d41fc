"""The general agent, which takes every message after onboarding."""

import re

from platewise.agents.specialists import knowledge
from platewise.domain.people.schedule import course_of
from platewise.language.replies import read_reply, tidy
from platewise.services.chat_replies import AgentReply
from platewise.services.context import Context
from platewise.services.disclosures import note_disclosures
from platewise.services.profiles import profile_of
from platewise.services.today import today

_CAN = "I can tell you today's meals, and answer questions on food, training and supplements."
_SUGGESTED = ("What am I eating today?", "How much water should I drink?")
_MENU = re.compile(
    r"\b(?:meals?|menu|eat\w*|food|plan)\b.*\b(?:today|tonight)\b|\btodays (?:meals|menu|plan)|"
    r"\bwhats? (?:is )?(?:for|my) (breakfast|lunch|dinner|snack)"
)


def answer(ctx: Context, user_id: str, message: str, topic: str, voice_mode: bool) -> AgentReply:
    disclosed = note_disclosures(ctx, user_id, message)
    lines = [disclosed.message] if disclosed.message else []
    tools = ["note_disclosures"] if disclosed.stated else []
    if menu := _MENU.search(tidy(message)):
        lines.append(_meals(ctx, user_id, menu[1], voice_mode))
        tools.append("today")
    elif (not lines or "?" in message) and (
        found := knowledge.answer(message, profile_of(ctx, user_id), topic)
    ):
        lines.append(found.text)
        tools.append(f"{found.specialist}_knowledge")
    if lines:
        return AgentReply(response=" ".join(lines), agent_type="general", tools_used=tuple(tools))
    openings = {"hello": "Hello!", "help": "Happy to help.", "thanks": "You're welcome."}
    opening = openings.get(read_reply(message) or "", "I can't do that here.")
    return AgentReply(response=f"{opening} {_CAN}", agent_type="general", quick_replies=_SUGGESTED)


def _meals(ctx: Context, user_id: str, course: str | None, voice_mode: bool) -> str:
    day = today(ctx, user_id)
    lines = [
        f"{course_of(meal.meal_slot).title()} at {meal.time}: {meal.name}"
        + ("" if voice_mode or day.hide_numbers else f" ({meal.totals.kcal:,.0f} kcal)")
        for meal in day.meals
        if course in (None, course_of(meal.meal_slot))
    ]
    return "\n".join(lines) or f"You have no {course or 'meals'} planned for today."
