"""What a programme says about training safely."""

from collections.abc import Iterator

from platewise.domain.meals.plan import Note
from platewise.domain.people.profile import ADULT_AGE, Profile
from platewise.domain.training.exercises import BLOOD_THINNERS, HEART, OLDER_AGE

_METABOLIC = frozenset({"diabetes", "insulin", "sulfonylurea", "sglt2", "kidney_disease"})


def cautions(profile: Profile) -> Iterator[Note]:
    health = set(profile.health)
    rules = {
        "pregnancy": (
            "pregnant" in health,
            "Agree this with your midwife or doctor. Nothing here has you lying flat, straining "
            "or at risk of a fall. Stop for bleeding, dizziness or contractions, and call them.",
        ),
        "heart": (
            health & HEART,
            "Get your doctor's clearance before you start. Never hold your breath. Stop and call "
            "emergency services for chest pain, faintness or unusual breathlessness.",
        ),
        "clearance": (
            health & _METABOLIC,
            "If you do not exercise regularly now, get your doctor's clearance first.",
        ),
        "low_glucose": (
            health & {"insulin", "sulfonylurea"},
            "Exercise can lower your glucose: check it beforehand and keep fast sugar with you.",
        ),
        "blood_pressure": ("hypertension" in health, "Breathe out as you lift, and never strain."),
        "anticoagulant": (
            health & BLOOD_THINNERS,
            "On a blood thinner, avoid contact sports and falls. A knock to the head needs "
            "emergency care.",
        ),
        "older_adult": (
            profile.age >= OLDER_AGE,
            "Each workout has balance work. Aim to practise it on three days a week or more.",
        ),
        "minor": (
            profile.age < ADULT_AGE,
            "Train with a qualified adult watching. Keep loads light and never test a maximum.",
        ),
        "gentle": (
            profile.hides_numbers,
            "Agree any training with your care team. Rest days count, and food is never earned.",
        ),
        "injury": (
            profile.injuries,
            "Exercises that load your injuries are left out. Pain up to 3 out of 10 that settles "
            "in a day is fine. For swelling, locking or giving way, stop and see a clinician.",
        ),
    }
    return (Note(code=code, text=text) for code, (applies, text) in rules.items() if applies)
