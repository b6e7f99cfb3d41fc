"""Whether the days to come were planned for other targets, eaters or habits."""

from collections.abc import Sequence

from platewise.domain.meals.past import Past
from platewise.domain.meals.plan import (
    KCAL_TOLERANCE,
    PROTEIN_SHARE_NEEDED,
    Day,
    Note,
    Plan,
    meal_id,
)
from platewise.domain.people.day_targets import targets_by_date
from platewise.domain.people.profile import Profile
from platewise.domain.people.routine import RoutineEntry, settling
from platewise.domain.people.schedule import Slot, weekday_of
from platewise.domain.people.targets import Targets, ordinary_protein
from platewise.domain.text import listed

REFIT_OFFERED = "refit_offered"


def weeks_targets(plan: Plan, profile: Profile, targets: Targets) -> Targets:
    return ordinary_protein(profile, targets) if plan.wishes.ordinary_protein else targets


def rerouted(plan: Plan, profile: Profile, past: Past) -> list[str]:
    """The ids of the coming meals, not locked, of which the routine now says something else."""

    def said(routine: Sequence[RoutineEntry], day: Day, slot: Slot) -> RoutineEntry | None:
        entry = settling(routine, weekday_of(day.date), slot)
        return entry and entry.but(days=(), time=None, minutes=None)

    kept = {meal.id for _, meal in plan.meals() if meal.locked} | past.over
    return [
        meal_id(day.date, slot)
        for day in plan.planned_days
        for slot in plan.meal_slots
        if meal_id(day.date, slot) not in kept
        if said(plan.routine, day, slot) != said(profile.routine, day, slot)
    ]


def dropped_slots(plan: Plan, profile: Profile) -> set[Slot]:
    return set(plan.usual_slots) - set(profile.meal_slots)


def gained_slots(plan: Plan, profile: Profile) -> set[Slot]:
    """Those that the plan lacks, or has had emptied since the profile dropped them."""
    latest = [day for day in plan.days if day.meals][-1:]
    held = {*plan.usual_slots, *(meal.meal_slot for day in latest for meal in day.meals)}
    return set(profile.meal_slots) - {
        s for s in plan.meal_slots if s in held or not plan.usual_slots
    }


def misfit(plan: Plan, profile: Profile, targets: Targets | None, past: Past) -> Note | None:
    coming = [(day.date, meal) for day, meal in plan.meals() if meal.id not in past.over]
    if targets is None or not coming or plan.status == "archived":
        return None
    changed = _other_targets(plan, profile, weeks_targets(plan, profile, targets), past)
    if changed and profile.hides_numbers:
        changed = ["what you needed before"]
    if rerouted(plan, profile, past):
        changed.insert(0, "another routine")
    if gained_slots(plan, profile):
        changed.insert(0, "fewer meals a day")
    elif any(m.meal_slot in dropped_slots(plan, profile) and not m.locked for _, m in coming):
        changed.insert(0, "more meals a day")
    surplus = (
        m.servings
        - m.portion_multiplier
        - m.guests
        - profile.servings_for_others(m.meal_slot, date)
        for date, m in coming
        if m.guests >= 0
    )
    if any(abs(servings) > 1e-3 for servings in surplus):
        changed.insert(0, "another size of household")
    text = f"These meals were planned for {listed(changed)}. The days to come can be refitted."
    return Note(code=REFIT_OFFERED, text=text) if changed else None


def _other_targets(plan: Plan, profile: Profile, targets: Targets, past: Past) -> list[str]:
    old = plan.targets
    if abs(old.kcal - targets.kcal) > KCAL_TOLERANCE * targets.kcal:
        return [f"{old.kcal:,} kcal a day, and your target is now {targets.kcal:,}"]
    if abs(old.protein - targets.protein) > (1 - PROTEIN_SHARE_NEEDED) * targets.protein:
        return [f"{old.protein} g of protein a day, and your target is now {targets.protein}"]
    now = targets_by_date(profile, targets, plan.week_start_date)
    days = [
        f"{day.date:%A}"
        for day in plan.planned_days
        if not past.has_day(day) and (day.id in now or day.id in plan.day_targets)
        for was, wanted in [(plan.targets_on(day), now.get(day.id, targets))]
        if max(abs(was.kcal - wanted.kcal), 4 * abs(was.carbs - wanted.carbs))
        > KCAL_TOLERANCE * wanted.kcal
    ]
    return [f"other targets on {listed(days)}"] if days else []
