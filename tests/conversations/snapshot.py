"""Everything that is stored for a person, read through the API."""

from dataclasses import dataclass, field

from tests.conversations.scene import NEXT_WEEK, THIS_WEEK, every, get, wait_for_workflows

_DERIVED = ("targets", "reasons", "advice", "hideNumbers", "referral")


@dataclass
class Snapshot:
    profile: dict = field(default_factory=dict)
    plans: dict = field(default_factory=dict)  # the active plan's id, by its week's first day
    meals: dict = field(default_factory=dict)  # by id, which is the date and the slot
    log: dict = field(default_factory=dict)  # entries by id, oldest first
    pantry: dict = field(default_factory=dict)  # grams by food name
    ticks: dict = field(default_factory=dict)  # whether it is ticked, by week and item name
    workouts: dict = field(default_factory=dict)  # exercise ids by date


def take_snapshot(api):
    wait_for_workflows(api)
    profile = {k: v for k, v in get(api, "/profile").items() if k not in _DERIVED}
    entries = sorted(every(api, "/log"), key=lambda entry: (entry["loggedAt"], entry["id"]))
    found = Snapshot(
        profile=profile,
        log={entry["id"]: entry for entry in entries},
        pantry={item["name"]: item["grams"] for item in every(api, "/pantry")},
    )
    for plan in every(api, "/plans"):
        if plan["status"] != "active":
            continue
        week = plan["weekStartDate"]
        found.plans[week] = plan["id"]
        found.meals |= {meal["id"]: meal for day in plan["days"] for meal in day["meals"]}
        items = get(api, f"/plans/{plan['id']}/shopping-list")["items"]
        found.ticks |= {(week, item["name"]): item["checked"] for item in items}
    for week in (THIS_WEEK, NEXT_WEEK):
        for workout in get(api, "/training/week", at=week)["workouts"]:
            found.workouts[workout["date"]] = [lift["id"] for lift in workout["exercises"]]
    return found


def describe_meal(api, snapshot, meal_id):
    """The words that a wish such as "with salmon" is checked against."""
    week = max(week for week in snapshot.plans if week <= meal_id)
    card = get(api, f"/plans/{snapshot.plans[week]}/meals/{meal_id}")
    foods = [line["name"] for line in card["ingredients"]]
    return " ".join([card["name"], card["cuisine"], *card["tags"], *card["dietTags"], *foods])
