"""What the person has at home."""

from platewise.domain.food.units import weight
from platewise.domain.text import listed
from platewise.services.chat.command import Query, Result
from platewise.services.chat.session import Session
from platewise.services.food.pantry import pantry_of


class GetPantry(Query):
    name = "get_pantry"
    does = "look in the pantry"
    topic = "diet"

    def answer(self, session: Session) -> Result:
        foods, units = session.catalogue.foods, session.profile.units
        held = pantry_of(session.ctx, session.user_id).items()
        stock = [f"{weight(grams, units)} of {foods[i].name}" for i, grams in held if i in foods]
        if not stock:
            return Result("Your pantry is empty. Tell me what you have, such as “a bag of rice”.")
        return Result(f"Your pantry has {listed(stock)}.")
