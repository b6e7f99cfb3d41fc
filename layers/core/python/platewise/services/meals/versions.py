"""A plan's versions: the one proposed, the one stored, and those that undo can bring back."""

import datetime as dt
from collections.abc import Iterable, Iterator

from pydantic import Field

from platewise.domain.errors import ConflictError
from platewise.domain.limits import QUESTION_LIFETIME
from platewise.domain.meals.edits.changes import Change, changes_between
from platewise.domain.meals.edits.draft import Draft, UnmetWishError
from platewise.domain.meals.plan import Plan, Status
from platewise.domain.meals.shopping import grams_used
from platewise.domain.model import Model
from platewise.domain.people.profile import Profile
from platewise.domain.people.schedule import DAYS_A_WEEK
from platewise.ports.store import ABSENT, Delete, Kind, Put, Stored, Write
from platewise.services.context import Context
from platewise.services.meals.gate import Gate, noted
from platewise.services.meals.stored_plans import PLANS
from platewise.services.meals.weeks import PLANS_BY_WEEK, PlanInWeek
from platewise.services.records import each

UNDO_LEVELS = 10
_UNDONE_WITHIN = dt.timedelta(weeks=5)  # of the start of a plan's week
_TURNED_DOWN_A_MEAL = 8
_SWAPS_REMEMBERED = 60


class Proposal(Model):
    """The Coach's plan on its way to Persist, with the revisions that it was made from."""

    plan: Plan
    plan_revision: str
    profile_revision: str
    made_at: dt.datetime
    changes: tuple[Change, ...] = ()
    message: str | None = None
    undoes: bool = False
    eaten: tuple[str, ...] = ()  # ids of the meals that were known to be when it was made


class History(Model):
    """Keyed by the plan's id, and written only together with the plan."""

    versions: tuple[int, ...] = ()  # those that undo can bring back, oldest first
    turned_down: dict[str, tuple[str, ...]] = Field(default_factory=dict)  # recipes, by meal id
    # By version: the meals that were over already when the change after it named them.
    named: dict[int, tuple[str, ...]] = Field(default_factory=dict)
    # A recipe for each change that took it out at the person's word, less those undone.
    swapped_out: tuple[str, ...] = ()


PROPOSALS = Kind("PROPOSAL", Proposal, expires=lambda p: p.made_at + 2 * QUESTION_LIFETIME)
HISTORIES = Kind("PLAN_HISTORY", History)
EARLIER = Kind(
    "PLAN_VERSION",
    Plan,
    expires=lambda plan: dt.datetime.combine(
        plan.week_start_date + _UNDONE_WITHIN, dt.time(), dt.UTC
    ),
)


def draft_of(ctx: Context, user_id: str, plan: Plan, profile: Profile | None = None) -> Draft:
    return Gate.of(ctx, user_id).draft(plan, profile)


def check_version(plan: Plan, expected: int | None) -> None:
    if expected not in (None, plan.version):
        raise ConflictError(
            "stale_version",
            f"The plan is at version {plan.version}, not {expected}. Read it again, then retry.",
        )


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
    return [Put(PLANS, plan.id, plan.but(can_undo=False), ABSENT), _indexing(plan)]


def _indexing(plan: Plan) -> Write:
    used = {food_id: round(grams, 1) for food_id, grams in grams_used(plan).items()}
    key = f"{plan.week_start_date.isoformat()}#{plan.id}"
    return Put(PLANS_BY_WEEK, key, PlanInWeek(plan_id=plan.id, used=used))


def next_version(
    ctx: Context,
    user_id: str,
    before: Stored[Plan],
    draft: Draft,
    *,
    undoes: bool = False,
    undoable: bool = True,
    status: Status | None = None,
) -> list[Write]:
    """The writes that store `draft` as the version after `before`, if that is still the newest."""
    old, history = before.value, history_of(ctx, user_id, before.key)
    versions, named = history.versions, dict(history.named)
    writes: list[Write] = []
    if undoes:
        versions = versions[:-1]
    elif undoable:
        versions = (*versions, old.version)[-UNDO_LEVELS:]
        writes.append(Put(EARLIER, f"{old.id}#{old.version}", old))
        changed = (change.meal_id for change in changes_between(old, draft.plan))
        named[old.version] = tuple(meal_id for meal_id in changed if meal_id in draft.past.over)
    plan = noted(draft).but(
        version=old.version + 1, status=status or old.status, can_undo=bool(versions)
    )
    writes += [Put(PLANS, plan.id, plan, before.revision), _indexing(plan)]
    writes += [Delete(EARLIER, f"{plan.id}#{v}") for v in history.versions if v not in versions]
    turned_down = dict(history.turned_down)
    for change in changes_between(old, plan):
        if change.before and change.kind in ("swapped", "skipped"):
            recipes = (*turned_down.get(change.meal_id, ()), change.before.recipe_id)
            turned_down[change.meal_id] = recipes[-_TURNED_DOWN_A_MEAL:]
    named = {version: named[version] for version in versions if named.get(version)}
    out = _swapped_out(history.swapped_out, changes_between(old, plan), undoes=undoes)
    history = History(versions=versions, turned_down=turned_down, named=named, swapped_out=out)
    return [*writes, Put(HISTORIES, plan.id, history)]


def _swapped_out(
    before: tuple[str, ...], changes: Iterable[Change], *, undoes: bool
) -> tuple[str, ...]:
    """A change of several dishes says nothing of any one."""
    meals = (c.after if undoes else c.before for c in changes if c.kind == "swapped")
    recipes = tuple({meal.recipe_id for meal in meals if meal})
    if len(recipes) != 1:
        return before
    if undoes:
        return before[:-1] if before[-1:] == recipes else before
    return (*before, *recipes)[-_SWAPS_REMEMBERED:]
