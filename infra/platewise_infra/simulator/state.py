"""A user's data as the API shows it. Each part is read when it is first wanted, and then kept."""

import datetime as dt
from functools import cached_property
from typing import Any
from urllib.parse import urlencode

from platewise.adapters.clock import SystemClock
from platewise.domain.people.schedule import weekday_of
from platewise_infra.cli.api import Api, ApiError

Json = dict[str, Any]


class State:
    """A part that the user does not have is None."""

    def __init__(self, api: Api, meal_id: str | None = None) -> None:
        self._api = api
        self.meal_id = meal_id

    def _get(self, path: str) -> Any:
        try:
            return self._api.call("GET", path)
        except ApiError as error:
            if error.status in (400, 404):
                return None
            raise

    def _items(self, path: str) -> Any:
        page = self._get(f"{path}?limit=200")
        return page and page["items"]

    def _day(self, days_on: int) -> Any:
        moment = SystemClock().now() + dt.timedelta(days=days_on)
        return self._get(f"/today?{urlencode({'at': moment.isoformat()})}")

    @cached_property
    def profile(self) -> Any:
        return self._get("/profile")

    @cached_property
    def onboarding(self) -> Any:
        return self._get("/onboarding")

    @cached_property
    def today(self) -> Any:
        return self._get("/today")

    @cached_property
    def yesterday(self) -> Any:
        return self._day(-1)

    @cached_property
    def tomorrow(self) -> Any:
        return self._day(1)

    @cached_property
    def plans(self) -> Any:
        return self._items("/plans")

    @cached_property
    def plan(self) -> Any:
        plan_id = self.today and self.today["planId"]
        return plan_id and self._get(f"/plans/{plan_id}")

    @cached_property
    def week(self) -> Json:
        """Each day of the plan by its name, with its meals by slot: `week.friday.lunch`."""
        days = {
            day["date"]: day | {meal["mealSlot"]: meal for meal in day["meals"]}
            for day in (self.plan["days"] if self.plan else ())
        }
        named = {str(weekday_of(dt.date.fromisoformat(date))): day for date, day in days.items()}
        ahead = [day for date, day in days.items() if date >= self.today["date"]]
        return named | dict(zip(("today", "tomorrow"), ahead, strict=False))

    @cached_property
    def day(self) -> Any:
        days = self.week.values()
        places = ((day, meal) for day in days for meal in (*day["meals"], *day["emptySlots"]))
        return next((day for day, meal in places if meal["id"] == self.meal_id), None)

    @cached_property
    def meal(self) -> Any:
        meals = self.day["meals"] if self.day else ()
        return next((meal for meal in meals if meal["id"] == self.meal_id), None)

    @cached_property
    def recipe(self) -> Any:
        return self.meal and self.recipe_at(self.meal["id"])

    def recipe_at(self, meal_id: str) -> Any:
        return self._get(f"/plans/{self.plan['id']}/meals/{meal_id}")

    @cached_property
    def shopping(self) -> Any:
        return self.plan and self._get(f"/plans/{self.plan['id']}/shopping-list")

    @cached_property
    def pantry(self) -> Any:
        return self._items("/pantry")

    @cached_property
    def training(self) -> Any:
        return self._get("/training/week")

    @cached_property
    def log(self) -> Any:
        return self._items("/log")

    @cached_property
    def progress(self) -> Any:
        return self._get("/progress")


def changed(before: State, after: State) -> Json:
    """The profile fields with new values, and the log entries that came, changed or went."""
    old, new = (s.profile or (s.onboarding or {}).get("answers", {}) for s in (before, after))
    derived = ("reasons", "advice")
    fields = {k: v for k, v in new.items() if v != old.get(k) and k not in derived}
    was, now = before.log or [], after.log or []
    kept = {entry["id"] for entry in now}
    # A full page loses its oldest entries to the next page, not to a deletion.
    gone = [] if len(now) >= 200 else [entry for entry in was if entry["id"] not in kept]
    found = {
        "profile": fields,
        "logged": [_filled(entry) for entry in now if entry not in was],
        "deleted": list(map(_filled, gone)),
    }
    return _filled(found)


def _filled(fields: Json) -> Json:
    return {name: value for name, value in fields.items() if value}
