"""Whether the days to come were planned for targets or a household that have since changed."""

from platewise.domain.meals.past import Past
from platewise.domain.meals.plan import KCAL_TOLERANCE, PROTEIN_SHARE_NEEDED, Note, Plan
from platewise.domain.people.profile import Profile
from platewise.domain.people.targets import Targets
from platewise.domain.text import listed

REFIT_OFFERED = "refit_offered"


def misfit(plan: Plan, profile: Profile, targets: Targets | None, past: Past) -> Note | None:
    coming = [meal for _, meal in plan.meals() if meal.id not in past.over]
    if targets is None or not coming or plan.status == "archived":
        return None
    old, changed = plan.targets, []
    if abs(old.kcal - targets.kcal) > KCAL_TOLERANCE * targets.kcal:
        changed.append(f"{old.kcal:,} kcal a day, and your target is now {targets.kcal:,}")
    elif abs(old.protein - targets.protein) > (1 - PROTEIN_SHARE_NEEDED) * targets.protein:
        changed.append(
            f"{old.protein} g of protein a day, and your target is now {targets.protein}"
        )
    if changed and profile.hides_numbers:
        changed = ["what you needed before"]
    extras = ((m.servings - m.portion_multiplier, m.meal_slot) for m in coming)
    if any(abs(extra - profile.extra_servings.get(slot, 0)) > 1e-3 for extra, slot in extras):
        changed.insert(0, "another size of household")
    text = f"These meals were planned for {listed(changed)}. The days to come can be refitted."
    return Note(code=REFIT_OFFERED, text=text) if changed else None
