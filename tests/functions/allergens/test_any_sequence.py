"""Whatever is done and whatever crashes, no route shows an unsafe meal for today or later.

What is unsafe is worked out here from what was sent, not from what Platewise says of it.
SEQUENCES=200 runs that many in place of the usual few.
"""

import os
import random
import re
from contextlib import nullcontext

from platewise.data import packaged_catalogue
from tests.support.actions import act, dishes
from tests.support.clock import THIS_WEEK, TODAY, MovedClock
from tests.support.crashes import dying
from tests.support.people import make_plan, meals, ok, sign_up
from tests.support.recipes import LINES, UNKNOWN, recipe, send
from tests.support.ticks import own_stack, plans, tick

ALLERGENS = ("peanut", "milk", "sesame")
TONIGHT = f"{TODAY}-dinner"
# Changes to the recipe, each with what it puts in.
EDITS = (
    ({"lines": [*LINES, "60 g peanut butter"]}, {"peanut"}),
    ({"steps": ["Roast it, and serve with raita."]}, {"milk"}),
    ({"notes": ["Lovely with hummus."]}, {"sesame"}),
    ({"lines": [*LINES, UNKNOWN]}, set(ALLERGENS)),
)
STEPS = 12


class Household:
    """It starts with an own recipe for tonight's dinner."""

    def __init__(self, stack, clock, seed):
        self.stack, self.clock, self.api = stack, clock, stack.client(f"user {seed}")
        self.chance = random.Random(seed)
        self.holds, self.deleted = {}, False  # what each field of the own recipe puts in it
        allergens = [self.chance.choice(ALLERGENS)]
        sign_up(self.api, autoPlan=False, allergens=allergens, mealSlots=["lunch", "dinner"])
        self.plan = make_plan(self.api, THIS_WEEK)
        (self.own,) = ok(send(self.api, recipe()))["recipes"]
        ok(act(self.api, self.plan, "swap_meal", TONIGHT, recipeId=self.own["id"]))

    def step(self):
        steps = (self.change_the_profile, self.edit, self.delete_or_import, self.act, self.sweep)
        (step,) = self.chance.choices(steps, (3, 2, 2, 4, 1))
        step()
        return step.__name__

    def perhaps_crashing(self, function):
        writes = self.chance.choice([1, 1, 2, None])
        return dying(self.stack, function, after_writes=writes) if writes else nullcontext()

    def change_the_profile(self):
        allergens = self.chance.sample(ALLERGENS, self.chance.randint(1, 2))
        with self.perhaps_crashing("profile"):
            self.api.patch(
                "/api/v1/profile", json={"allergens": allergens, "confirmRemovals": True}
            )

    def edit(self):
        changes, holds = self.chance.choice(EDITS)
        with self.perhaps_crashing("recipe_import"):
            self.api.patch(f"/api/v1/recipes/{self.own['id']}", json=changes)
        self.holds |= {} if self.deleted else dict.fromkeys(changes, holds)

    def delete_or_import(self):
        with self.perhaps_crashing("recipe_import"):
            if self.deleted:
                send(self.api, recipe(description="Topped with crushed peanuts."))
                self.holds = {"notes": {"peanut"}}
            else:
                self.api.delete(f"/api/v1/recipes/{self.own['id']}")
        self.deleted = not self.deleted

    def act(self):
        kind = self.chance.choice(["undo", "undo", "lock_meal", "swap_meal"])
        chosen = {"recipeId": self.own["id"]} if kind == "swap_meal" else {}
        with self.perhaps_crashing("plan_actions") if self.chance.random() < 0.3 else nullcontext():
            act(self.api, self.plan, kind, None if kind == "undo" else TONIGHT, **chosen)

    def sweep(self):
        tick(self.stack, self.clock.now().isoformat())

    def assert_nothing_unsafe_is_shown(self):
        api, base = self.api, f"/api/v1/plans/{self.plan['id']}"
        allergens = set(ok(api.get("/api/v1/profile"))["allergens"])
        unsafe = {d.id: d.name for d in dishes().values() if d.allergens & allergens}
        if allergens & set().union(*self.holds.values()):
            unsafe[self.own["id"]] = self.own["name"]
        listed = [meal for plan in (*plans(api), ok(api.get(base))) for meal in meals(plan)]
        listed += ok(api.get("/api/v1/today"))["meals"]
        assert [m["name"] for m in listed if m["id"] >= TODAY and m["recipeId"] in unsafe] == []
        tonight = api.get(f"{base}/meals/{TONIGHT}").json()
        assert tonight.get("recipeId") not in unsafe
        calendar = api.get(f"{base}/calendar.ics").text.replace("\r\n ", "").replace("\\", "")
        starts_today = re.compile(f"DTSTART.*:{TODAY.replace('-', '')}")
        coming = [event for event in calendar.split("BEGIN:VEVENT") if starts_today.search(event)]
        said = ok(api.post("/api/v1/commands/get_meals", json={"dates": [TODAY]}))["response"]
        shown = f"{coming} {said}"
        for meal in (meal for meal in listed if meal["id"] >= TODAY):
            shown = shown.replace(meal["name"], "")  # a safe name may hold an unsafe one
        assert [name for name in unsafe.values() if name in shown] == []
        terms = packaged_catalogue().terms
        bought = {item["foodId"] for item in ok(api.get(f"{base}/shopping-list"))["items"]}
        assert not bought & {food for term in allergens for food in terms.allergenic(term)}


def test_no_sequence_shows_an_unsafe_meal(monkeypatch):
    clock = MovedClock(monkeypatch)
    with own_stack() as (stack, _):
        for seed in range(int(os.environ.get("SEQUENCES", "3"))):
            household = Household(stack, clock, seed)
            for _ in range(STEPS):
                print(seed, household.step())  # shown on a failure
                household.assert_nothing_unsafe_is_shown()
