"""What the person has at home."""

from platewise.domain.text import listed
from platewise.services.chat.command import Query, Result
from platewise.services.chat.session import Session
from platewise.services.shopping.pantry import list_stock


class GetPantry(Query):
    name = "get_pantry"
    does = "look in the pantry"
    topic = "diet"

    def answer(self, session: Session) -> Result:
        items = list_stock(session.ctx, session.user_id).items
        held = [f"{one.name} ({one.display})" for one in items if one.grams]
        spare = [f"{one.name} ({one.after})" for one in items if one.after and not one.grams]
        lines = [f"Your pantry has {listed(held)}."] if held else []
        lines += [f"After this week there should also be {listed(spare)}."] if spare else []
        empty = "Your pantry is empty. Tell me what you have, such as “a bag of rice”."
        return Result(" ".join(lines) or empty)
