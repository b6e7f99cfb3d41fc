"""A plan's versions: the one proposed, the one stored, and those that undo can bring back."""

import datetime as dt
from collections.abc import Iterator

from pydantic import Field

from platewise.domain.limits import QUESTION_LIFETIME
from platewise.domain.meals.edits.changes import Change, changes_between
from platewise.domain.meals.edits.draft import Draft, UnmetWishError
from platewise.domain.meals.notes import notes_for
from platewise.domain.meals.plan import Plan
from platewise.domain.model import Model
from platewise.domain.people.profile import Profile
from platewise.domain.people.schedule import DAYS_A_WEEK
from platewise.ports.store import ABSENT, Delete, Kind, Put, Stored, Write
from platewise.services.context import Context
from platewise.services.food.catalogue import catalogue_of
from platewise.services.food.pantry import pantry_of
from platewise.services.meals.stored_plans import PLANS
from platewise.services.people.profiles import profile_of
from platewise.services.records import each

UNDO_LEVELS = 10
_TURNED_DOWN_A_MEAL = 8


class Proposal(Model):
    """The Coach's plan on its way to Persist, with the revisions that it was made from."""

    plan: Plan
    plan_revision: str
    profile_revision: str
    made_at: dt.datetime
    changes: tuple[Change, ...] = ()
    message: str | None = None
    undoes: bool = False


class History(Model):
    """Keyed by the plan's id, and written only together with the plan."""

    versions: tuple[int, ...] = ()  # those that undo can bring back, oldest first
    turned_down: dict[str, tuple[str, ...]] = Field(default_factory=dict)  # recipes, by meal id


class PlanInWeek(Model):
    """Keyed by the week's first date and the plan's id, so that coming plans are one query."""

    plan_id: str


PROPOSALS = Kind("PROPOSAL", Proposal, expires=lambda p: p.made_at + 2 * QUESTION_LIFETIME)
HISTORIES = Kind("PLAN_HISTORY", History)
EARLIER = Kind("PLAN_VERSION", Plan)
PLANS_BY_WEEK = Kind("PLAN_IN_WEEK", PlanInWeek)


def draft_of(ctx: Context, user_id: str, plan: Plan, profile: Profile | None = None) -> Draft:
    profile = profile or profile_of(ctx, user_id)
    return Draft(plan, profile, catalogue_of(ctx, user_id, profile), pantry_of(ctx, user_id))


def noted(draft: Draft) -> Plan:
    return draft.plan.but(notes=notes_for(draft.plan, draft.profile, draft.catalogue, draft.pantry))


def history_of(ctx: Context, user_id: str, plan_id: str) -> History:
    stored = ctx.store.get(user_id, HISTORIES, plan_id)
    return stored.value if stored else History()


def version_to_restore(ctx: Context, user_id: str, plan_id: str) -> Plan:
    for version in history_of(ctx, user_id, plan_id).versions[-1:]:
        if stored := ctx.store.get(user_id, EARLIER, f"{plan_id}#{version}"):
            return stored.value
    raise UnmetWishError("There is nothing to undo.")


def coming_plan_ids(ctx: Context, user_id: str, today: dt.date) -> Iterator[str]:
    """Of this week and later ones. A day's grace covers a change of time zone."""
    first = (today - dt.timedelta(days=DAYS_A_WEEK)).isoformat()
    return (stored.value.plan_id for stored in each(ctx, user_id, PLANS_BY_WEEK, first=first))


def first_version(plan: Plan) -> list[Write]:
    key = f"{plan.week_start_date.isoformat()}#{plan.id}"
    return [Put(PLANS, plan.id, plan, ABSENT), Put(PLANS_BY_WEEK, key, PlanInWeek(plan_id=plan.id))]


def next_version(
    ctx: Context,
    user_id: str,
    before: Stored[Plan],
    draft: Draft,
    *,
    undoes: bool = False,
    undoable: bool = True,
) -> list[Write]:
    """The writes that store `draft` as the version after `before`, if that is still the newest."""
    old, history = before.value, history_of(ctx, user_id, before.key)
    plan = noted(draft).but(version=old.version + 1, status=old.status)
    writes: list[Write] = [Put(PLANS, plan.id, plan, before.revision)]
    versions = history.versions
    if undoes:
        versions = versions[:-1]
    elif undoable:
        versions = (*versions, old.version)[-UNDO_LEVELS:]
        writes.append(Put(EARLIER, f"{plan.id}#{old.version}", old))
    writes += [Delete(EARLIER, f"{plan.id}#{v}") for v in history.versions if v not in versions]
    turned_down = dict(history.turned_down)
    for change in changes_between(old, plan):
        if change.before and change.kind in ("swapped", "skipped"):
            recipes = (*turned_down.get(change.meal_id, ()), change.before.recipe_id)
            turned_down[change.meal_id] = recipes[-_TURNED_DOWN_A_MEAL:]
    return [*writes, Put(HISTORIES, plan.id, History(versions=versions, turned_down=turned_down))]
