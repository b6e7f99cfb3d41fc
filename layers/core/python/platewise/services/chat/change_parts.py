"""The parts that a change is made of. Each knows whether it still stands, and how to go back."""

from collections.abc import Collection
from contextlib import nullcontext, suppress
from typing import Annotated, Any, Literal, Self

from pydantic import Field

from platewise.domain.errors import InvalidError, NotFoundError, PlatewiseError, UnavailableError
from platewise.domain.meals.carryover import Count
from platewise.domain.meals.edits.actions import ActionContext, ActionRequest
from platewise.domain.meals.shopping import OwnLine
from platewise.domain.model import Model
from platewise.domain.people.profile import Profile
from platewise.domain.tracking.entries import Entry
from platewise.ports.store import PRESENT, Check
from platewise.services.context import Context
from platewise.services.food.pantry import pantry_of, restore_counts
from platewise.services.meals.activation import archive_plan
from platewise.services.meals.gate import safe_plan
from platewise.services.meals.stock import ticks_of
from platewise.services.meals.versions import history_of
from platewise.services.people.profiles import PEOPLE, profile_of
from platewise.services.records import change
from platewise.services.runs.actions import start_action
from platewise.services.runs.lifecycle import await_run
from platewise.services.runs.safeguards import patch_profile
from platewise.services.shopping.lists import set_lines, set_ticks
from platewise.services.tracking.log import find_entry, replace_entry
from platewise.services.tracking.saved_meals import SavedMeal, replace_saved_meal, saved_meals_of
from platewise.services.training.workouts import CHOICES, Choices, choices_of

# As the change left it; as it was before; or changed again since.
Standing = Literal["stands", "gone", "overtaken"]


def _standing(now: object, before: object, after: object) -> Standing:
    return "stands" if now == after else "gone" if now == before else "overtaken"


class ProfileEdited(Model):
    kind: Literal["profile"] = "profile"
    before: dict[str, Any]
    after: dict[str, Any]

    @classmethod
    def between(cls, before: Profile, after: Profile, names: Collection[str]) -> Self | None:
        moved = {name for name in names if getattr(before, name) != getattr(after, name)}
        return cls(before=_values(before, moved), after=_values(after, moved)) if moved else None

    def standing(self, ctx: Context, user_id: str) -> Standing:
        return _standing(_values(profile_of(ctx, user_id), self.after), self.before, self.after)

    def revert(self, ctx: Context, user_id: str) -> None:
        patch_profile(ctx, user_id, self.before | {"confirm_removals": True})


def _values(profile: Profile, names: Collection[str]) -> dict[str, Any]:
    return profile.model_dump(mode="json", by_alias=False, include=set(names))


class EntryEdited(Model):
    kind: Literal["entry"] = "entry"
    before: Entry | None = None
    after: Entry | None = None

    def standing(self, ctx: Context, user_id: str) -> Standing:
        entry = self.after or self.before
        assert entry
        return _standing(find_entry(ctx, user_id, entry.id), self.before, self.after)

    def revert(self, ctx: Context, user_id: str) -> None:
        replace_entry(ctx, user_id, self.after, self.before)


class MealSaved(Model):
    kind: Literal["saved_meal"] = "saved_meal"
    before: SavedMeal | None
    after: SavedMeal

    def standing(self, ctx: Context, user_id: str) -> Standing:
        return "stands" if self.after.id in saved_meals_of(ctx, user_id) else "gone"

    def revert(self, ctx: Context, user_id: str) -> None:
        replace_saved_meal(ctx, user_id, self.after.id, self.before)


class PantryEdited(Model):
    kind: Literal["pantry"] = "pantry"
    food_id: str
    before: float
    after: float
    counts: tuple[Count, ...] = ()  # as they were before

    def standing(self, ctx: Context, user_id: str) -> Standing:
        return _standing(pantry_of(ctx, user_id).get(self.food_id, 0), self.before, self.after)

    def revert(self, ctx: Context, user_id: str) -> None:
        restore_counts(ctx, user_id, self.food_id, self.counts)


class TicksEdited(Model):
    kind: Literal["ticks"] = "ticks"
    plan_id: str
    before: dict[str, float | None]
    after: dict[str, float | None]

    def standing(self, ctx: Context, user_id: str) -> Standing:
        ticks = ticks_of(ctx, user_id, self.plan_id).grams
        return _standing({food: ticks.get(food) for food in self.after}, self.before, self.after)

    def revert(self, ctx: Context, user_id: str) -> None:
        set_ticks(ctx, user_id, self.plan_id, self.before)


class LinesEdited(Model):
    kind: Literal["lines"] = "lines"
    plan_id: str
    before: dict[str, OwnLine | None]
    after: dict[str, OwnLine | None]

    def standing(self, ctx: Context, user_id: str) -> Standing:
        own = ticks_of(ctx, user_id, self.plan_id).own
        return _standing({key: own.get(key) for key in self.after}, self.before, self.after)

    def revert(self, ctx: Context, user_id: str) -> None:
        set_lines(ctx, user_id, self.plan_id, self.before)


class TrainingEdited(Model):
    kind: Literal["training"] = "training"
    before: Choices
    after: Choices

    def standing(self, ctx: Context, user_id: str) -> Standing:
        return _standing(choices_of(ctx, user_id), self.before, self.after)

    def revert(self, ctx: Context, user_id: str) -> None:
        change(ctx, user_id, CHOICES, "", lambda _: self.before, Check(PEOPLE, "", PRESENT))


class PlanEdited(Model):
    kind: Literal["plan"] = "plan"
    plan_id: str
    version: int  # before the change
    # Meals that a profile change displaced come back if they can, and never hold up its undoing.
    optional: bool = False

    def standing(self, ctx: Context, user_id: str) -> Standing:
        versions = history_of(ctx, user_id, self.plan_id).versions
        if versions[-1:] == (self.version,):
            return "stands"
        later = any(version > self.version for version in versions)
        buried = self.version in versions or (later and min(versions) > self.version)
        return "overtaken" if buried and not self.optional else "gone"

    def revert(self, ctx: Context, user_id: str) -> None:
        with suppress(PlatewiseError) if self.optional else nullcontext():
            plan = safe_plan(ctx, user_id, self.plan_id)
            if self.standing(ctx, user_id) != "stands":
                return
            undo = ActionContext(type="undo")
            request = ActionRequest(action_context=undo, expected_version=plan.version)
            run = await_run(ctx, user_id, start_action(ctx, user_id, plan.id, request)).run
            if run.error:
                kind = UnavailableError if run.error.cause == "fault" else InvalidError
                raise kind(run.error.code, run.error.detail)


class PlanMade(Model):
    kind: Literal["new_plan"] = "new_plan"
    plan_id: str

    def standing(self, ctx: Context, user_id: str) -> Standing:
        try:
            if safe_plan(ctx, user_id, self.plan_id).status == "archived":
                return "gone"
        except NotFoundError:  # its run has stored nothing
            return "gone"
        return "overtaken" if history_of(ctx, user_id, self.plan_id).versions else "stands"

    def revert(self, ctx: Context, user_id: str) -> None:
        archive_plan(ctx, user_id, self.plan_id)


Part = Annotated[
    ProfileEdited
    | EntryEdited
    | MealSaved
    | PantryEdited
    | TicksEdited
    | LinesEdited
    | TrainingEdited
    | PlanEdited
    | PlanMade,
    Field(discriminator="kind"),
]
