"""Save and read a person's profile and targets.

Saving here leaves the plans to the sweeper. `services.runs.safeguards` sees to them at once.
"""

import datetime as dt
from collections.abc import Callable, Mapping
from typing import Any

from pydantic import model_validator
from pydantic.alias_generators import to_camel, to_snake

from platewise.domain.errors import InvalidError, NotFoundError
from platewise.domain.food.catalogue import Catalogue
from platewise.domain.meals.profile_checks import (
    refuse_unfit_routine,
    refuse_unknown_ids,
    with_what_follows,
)
from platewise.domain.model import Model
from platewise.domain.people.allergies import refuse_removals, with_understood_allergens
from platewise.domain.people.day_targets import targets_for
from platewise.domain.people.household import Member
from platewise.domain.people.onboarding import Onboarding
from platewise.domain.people.profile import CURRENCY_OF, Flag, Profile
from platewise.domain.people.schedule import Weekday, weekday_of
from platewise.domain.people.targets import Assessment, Targets, assess
from platewise.domain.runs import Referral
from platewise.domain.validation import validated
from platewise.ports.store import Kind, Put, Stored, Write, revision_of
from platewise.services.context import Context
from platewise.services.food.catalogue import catalogue_of
from platewise.services.people.cleanup_due import cleanup_due
from platewise.services.people.erasure import refuse_while_erasing
from platewise.services.people.next_plan_due import rescheduling
from platewise.services.records import retrying

# Leaving one of these out of a whole profile must not lose it.
_FOR_SAFETY = ("allergens", "health", "medicines")
_UNKNOWN_TO_OLDER_CLIENTS = (
    "cuisines", "cuisines_only", "taste", "kid_friendly", "kitchen", "disliked_recipes",
    "household", "routine", "day_targets", "cook_days", "limits", "region", "loads", "programme",
)  # fmt: skip
_KEPT_WHEN_OMITTED = (*_FOR_SAFETY, *_UNKNOWN_TO_OLDER_CLIENTS)


class Person(Model):
    """The profile, and what Platewise has learnt beside it."""

    profile: Profile
    measured_expenditure: float | None = None

    def assessment(self) -> Assessment:
        return assess(self.profile, self.measured_expenditure)

    def targets(self) -> Targets:
        assessment = self.assessment()
        if assessment.targets is None:
            raise InvalidError("needs_clinician_targets", assessment.reasons["kcal"])
        return assessment.targets

    def targets_on(self, date: dt.date) -> Targets | None:
        usual = self.assessment().targets
        return usual and targets_for(self.profile, usual, weekday_of(date))


PEOPLE = Kind("PROFILE", Person)
ONBOARDING = Kind("ONBOARDING", Onboarding)


class ProfileView(Profile):
    targets: Targets | None
    reasons: dict[str, str]
    advice: tuple[str, ...]
    queries: tuple[str, ...] = ()  # of settings that pull against each other
    hide_numbers: bool
    first_day: Weekday = "monday"  # of a week of meals
    referral: Referral | None = None  # for a red flag in the free words just saved


class ProfileRequest(Profile):
    confirm_removals: Flag = False

    @model_validator(mode="before")
    @classmethod
    def _only_what_can_be_set(cls, data: Any) -> Any:
        """A profile that was read can be sent back, and a null is an omission."""
        if not isinstance(data, dict):
            return data
        derived = ProfileView.model_fields.keys() - Profile.model_fields.keys()
        ignored = derived | set(map(to_camel, derived))
        known = cls.model_fields.keys() | set(map(to_camel, cls.model_fields))
        return {
            key: value
            for key, value in data.items()
            if key not in ignored and not (value is None and key in known)
        }


def person_of(ctx: Context, user_id: str) -> Stored[Person]:
    if stored := ctx.store.get(user_id, PEOPLE):
        return stored
    raise NotFoundError(
        "profile_not_found", "You have no profile yet. Finish onboarding, or PUT /api/v1/profile."
    )


def profile_of(ctx: Context, user_id: str) -> Profile:
    return person_of(ctx, user_id).value.profile


def local_catalogue(ctx: Context, user_id: str) -> Catalogue:
    """In the user's region and at their prices, if they have a profile."""
    stored = ctx.store.get(user_id, PEOPLE)
    return catalogue_of(ctx, user_id, stored.value.profile if stored else None)


def get_profile(ctx: Context, user_id: str) -> ProfileView:
    return _view(person_of(ctx, user_id).value)


def put_profile(ctx: Context, user_id: str, request: ProfileRequest) -> ProfileView:
    """Replaces the whole profile, and completes onboarding."""

    def whole(before: Profile | None) -> ProfileRequest:
        if before is None:
            told = _with_what_was_told(ctx, user_id, request)
            return with_what_follows(told, None, request.model_fields_set)
        given = request.model_fields_set
        kept = {name: getattr(before, name) for name in _KEPT_WHEN_OMITTED if name not in given}
        if "region" in kept and "currency" not in given:
            kept["currency"] = CURRENCY_OF[before.region]
        return with_what_follows(request.but(**kept), None, given)

    return _save(ctx, user_id, whole)


def patch_profile(ctx: Context, user_id: str, changes: Mapping[str, Any]) -> ProfileView:
    """Changes the fields given. A null puts a field back to its default."""
    given = {to_camel(k) if k in ProfileRequest.model_fields else k: v for k, v in changes.items()}
    if len(given) < len(changes):
        raise InvalidError("invalid_field", "A field is given twice, in two spellings.")

    def merged(before: Profile | None) -> ProfileRequest:
        stored = before or profile_of(ctx, user_id)
        request = validated(ProfileRequest, stored.model_dump(mode="json") | given)
        return with_what_follows(request, stored, {to_snake(name) for name in given})

    return _save(ctx, user_id, merged)


def _save(
    ctx: Context, user_id: str, requested: Callable[[Profile | None], ProfileRequest]
) -> ProfileView:
    def attempt() -> Person:
        stored = ctx.store.get(user_id, PEOPLE)
        before = stored.value.profile if stored else None
        request = requested(before)
        profile = _understood(ctx, user_id, request, before)
        if before and not request.confirm_removals:
            refuse_removals(before, profile)
        person = stored.value.but(profile=profile) if stored else Person(profile=profile)
        onboarding = [] if stored else _completing_onboarding(ctx, user_id)
        due: list[Write] = [*rescheduling(ctx, user_id, before, profile)]
        due += [cleanup_due(ctx)] if before else []
        ctx.store.commit(user_id, Put(PEOPLE, "", person, revision_of(stored)), *onboarding, *due)
        return person

    return _view(retrying(ctx, attempt))


def _understood(
    ctx: Context, user_id: str, request: ProfileRequest, before: Profile | None
) -> Profile:
    """The profile with its allergens widened, and the ids in it checked."""
    profile = Profile(**{name: getattr(request, name) for name in Profile.model_fields})
    catalogue = catalogue_of(ctx, user_id)
    refuse_unknown_ids(dict(profile), dict(before or {}), catalogue)
    profile = validated(Profile, dict(with_understood_allergens(profile, before, catalogue.terms)))
    refuse_unfit_routine(profile, before, catalogue)
    return profile


def _with_what_was_told(ctx: Context, user_id: str, request: ProfileRequest) -> ProfileRequest:
    """A first profile keeps the allergies and health that an unfinished onboarding has heard."""
    stored = ctx.store.get(user_id, ONBOARDING)
    if stored is None or request.confirm_removals:
        return request
    told: dict[str, tuple[Any, ...]] = {
        name: (*getattr(request, name), *stored.value.listed(name)) for name in _FOR_SAFETY
    }
    if "household" not in request.model_fields_set:
        told["household"] = tuple(
            map(Member.model_validate, stored.value.answers.get("household", ()))
        )
    return request.but(**told)


def _completing_onboarding(ctx: Context, user_id: str) -> list[Write]:
    refuse_while_erasing(ctx, user_id)
    now = ctx.clock.now()
    stored = ctx.store.get(user_id, ONBOARDING)
    onboarding = stored.value if stored else Onboarding(started_at=now)
    return [Put(ONBOARDING, "", onboarding.but(completed_at=now), revision_of(stored))]


def _view(person: Person) -> ProfileView:
    assessment = person.assessment()
    return ProfileView(
        **dict(person.profile),
        targets=assessment.targets,
        reasons=assessment.reasons,
        advice=assessment.advice,
        queries=assessment.queries,
        hide_numbers=person.profile.hides_numbers,
        first_day=person.profile.first_weekday,
    )
