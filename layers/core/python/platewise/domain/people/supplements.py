"""What Platewise says about supplements: doses, limits, interactions, and what it never doses."""

import re
from collections.abc import Iterable
from dataclasses import dataclass

from platewise.domain.people.health import Condition, phrase
from platewise.domain.people.profile import ADULT_AGE, Profile
from platewise.domain.text import listed, spoken


@dataclass(frozen=True)
class Supplement:
    name: str
    spellings: str  # a pattern
    guidance: str
    limit: tuple[float, str] | None = None  # a day, and its unit
    conditions: tuple[Condition, ...] = ()  # with these, no dose is given
    medicines: str = ""  # a pattern; the same
    allergens: tuple[str, ...] = ()
    performance: bool = False  # not for minors, nor in pregnancy


_THINNERS: tuple[Condition, ...] = ("warfarin", "anticoagulant")
_BINDS = "levothyroxine|thyroxine|synthroid|antibiotic|cycline|floxacin"
_UNPROVEN = "It is not one that I suggest, so I give no dose."

SUPPLEMENTS = (
    Supplement(
        "creatine", "creatine?",
        "Creatine monohydrate helps strength training a little, at 3 to 5 g a day and no more. "
        "It makes the body hold some water and raises creatinine in blood tests.",
        (5, "g"), ("kidney_disease",), performance=True,
    ),
    Supplement(
        "caffeine", "caffeine|pre[ -]?workout",
        "Caffeine helps about an hour before training. Keep to 200 mg at once and 400 mg a day, "
        "coffee included, and have none within 8 hours of sleep.",
        (400, "mg"), ("arrhythmia", "hypertension", "heart_disease"),
        "adderall|ritalin|amphetamine|methylphenidate|vyvanse|stimulant", performance=True,
    ),
    Supplement(
        "protein powder", "protein (?:powder|shake|supplement)s?|whey(?: protein)?|casein",
        "Protein powder is just handy food: 20 to 40 g a serving, counted in your day's protein.",
        None, ("kidney_disease", "pku", "cirrhosis"), allergens=("milk", "soy"), performance=True,
    ),
    Supplement(
        "beta-alanine", "beta[ -]?alanine",
        "Beta-alanine helps hard efforts of 1 to 4 minutes, at 3 to 5 g a day in small doses. "
        "It can make the skin tingle.",
        (6.4, "g"), performance=True,
    ),
    Supplement(
        "nitrate", "nitrates?|beet(?:root)? (?:juice|shots?|powder)",
        "Beetroot nitrate can help endurance: 310 to 560 mg, 2 to 3 hours before.",
        None, ("hypertension", "heart_disease"),
        r"sildenafil|viagra|tadalafil|nitrate|nitroglycerin|pril\b|sartan|dipine", performance=True,
    ),
    Supplement(
        "vitamin D", "vit(?:amin)?s? ?d3?|d3",
        "Vitamin D is worth taking if you get little sun: 10 to 15 mcg (400 to 600 IU) a day, "
        "and never over 100 mcg (4,000 IU).",
        (100, "mcg"), ("kidney_disease",), "thiazide|indapamide|digoxin",
    ),
    Supplement(
        "vitamin B12", "(?:vit(?:amin)? )?b[ -]?12",
        "Vegans need vitamin B12: at least 10 mcg a day, or 2,000 mcg once a week. "
        "Metformin and acid blockers can lower it too.",
    ),
    Supplement(
        "iodine", "iodine|kelp",
        "Iodine is worth a look on a vegan diet: 150 mcg a day, never over 600 mcg, and not "
        "as kelp.",
        (600, "mcg"), ("thyroid_disease",), "thyroxine|synthroid",
    ),
    Supplement(
        "omega-3", "omega[ -]?3?s?|(?:fish|krill|algae|cod liver) oil|epa|dha",
        "Omega-3 (EPA and DHA) at 250 to 500 mg a day covers you if you eat no oily fish. "
        "Algae oil is the vegan kind.",
        (5, "g"), (*_THINNERS, "arrhythmia"), allergens=("fish", "crustacean"),
    ),
    Supplement(
        "folic acid", "folic(?: acid)?|folate",
        "Folic acid is advised before and in early pregnancy: 400 mcg a day, and not over "
        "1,000 mcg unless it is prescribed. It can hide a lack of B12.",
        (1000, "mcg"),
    ),
    Supplement(
        "iron", "iron|ferrous \\w+", "Take iron only after a blood test shows that you need it.",
        (45, "mg"), ("thyroid_disease",), _BINDS,
    ),
    Supplement(
        "magnesium", "magnesium",
        "Magnesium helps only if your food is low in it. Stay under 350 mg a day from supplements.",
        (350, "mg"), ("kidney_disease",), _BINDS,
    ),
    Supplement("vitamin B6", "(?:vit(?:amin)? )?b6", "Keep vitamin B6 under 12 mg a "
    "day.", (12, "mg")),
    Supplement(
        "vitamin A", "vit(?:amin)? a|retinol", "Keep vitamin A under 3,000 mcg a day.",
        (3000, "mcg"), ("pregnant",),
    ),
    Supplement("zinc", "zinc", "Keep zinc under 25 mg a day, across all products.", (25, "mg")),
    Supplement(
        "calcium", "calcium", "Food is the best source of calcium. Stay under 2,000 mg a day "
        "in all.",
        (2000, "mg"), ("kidney_disease",), _BINDS,
    ),
    Supplement(
        "a multivitamin", "multi[ -]?vit\\w*|multi|prenatals?",
        "A multivitamin is rarely needed on a varied diet. Add up its doses with your other "
        "products.",
    ),
    Supplement(
        "electrolytes", "electrolytes?|potassium", "Electrolytes matter only in long, sweaty "
        "sessions.",
        None, ("kidney_disease", "heart_failure", "hypertension"),
    ),
    Supplement("glucosamine", "glucosamine", _UNPROVEN, None, _THINNERS, allergens=("crustacean",)),
    Supplement("St John's wort", "st\\.? johns? wort", _UNPROVEN, None, _THINNERS, "."),
    *(
        Supplement(name, spellings, _UNPROVEN, None, _THINNERS)
        for name, spellings in {
            "ginseng": "ginseng", "CoQ10": "co ?q ?10", "vitamin K": "vit(?:amin)? k2?",
            "turmeric": "turmeric|curcumin", "ginkgo": "ginkgo|gingko",
            "vitamin E": "vit(?:amin)? e", "garlic extract": "garlic (?:pill|capsule|extract)s?",
            "ginger extract": "ginger (?:pill|capsule|extract)s?",
        }.items()
    ),
    *(
        Supplement(name, spellings, _UNPROVEN)
        for name, spellings in {
            "vitamin C": "vit(?:amin)? c", "collagen": "collagen", "probiotics": "probiotics?",
            "ashwagandha": "ashwagandha", "melatonin": "melatonin", "BCAAs": "[be]c?aas?",
            "biotin": "biotin",
        }.items()
    ),
)  # fmt: skip

NEVER = {
    "DNP": "dnp|dinitrophenol",
    "ephedra": "ephedra|ephedrine|ma huang",
    "DMAA": "dmaa",
    "yohimbine": "yohimb\\w+",
    "SARMs": "sarms?|ostarine|ligandrol|rad[ -]?140",
    "anabolic steroids": "steroids?(?! (?:inhaler|cream))|roids|anavar|dianabol|tren(?:bolone)?",
    "clenbuterol": "clen(?:buterol)?",
    "fat burners": "fat[ -]?burners?|(?:diet|slimming|weight loss) pills?",
    "bulk caffeine powder": "caffeine powder|(?:pure|bulk|powdered) caffeine",
    "laxatives or diuretics for slimming": "(?:laxatives?|diuretics?|water pills?)(?=.*"
    "(?:weight|slim|lose|cut))",
}
_MICROGRAMS = {"g": 1e6, "mg": 1e3, "mcg": 1.0}


def refusal(names: Iterable[str]) -> str:
    return (
        f"I won't recommend or dose {listed(names, 'or')}: the risk of serious harm is real. "
        "If you already take any, please tell a doctor."
    )


def caution(supplement: Supplement, profile: Profile) -> str | None:
    """Why this person should ask a clinician first, if so."""
    reasons = [phrase(c) for c in profile.health if c in supplement.conditions]
    if supplement.medicines:
        reasons += [m for m in profile.medicines if re.search(supplement.medicines, m.lower())]
    if supplement.performance:
        reasons += [phrase(c) for c in profile.health if c in ("pregnant", "breastfeeding")]
        if profile.age < ADULT_AGE:
            return f"I don't suggest {supplement.name} for anyone under 18."
    if "warfarin" in profile.health:
        return f"With warfarin, ask your clinic before you start or stop {supplement.name}."
    if reasons:
        return f"Because of {listed(reasons)}, check with a doctor before taking {supplement.name}."
    if allergens := [spoken(a) for a in supplement.allergens if a in profile.allergens]:
        return (
            f"Check the label of any {supplement.name}: it often contains "
            f"{listed(allergens, 'or')}."
        )
    return None


def advice(supplement: Supplement, profile: Profile | None) -> str:
    """With no profile, health and medicines are not known yet, so no dose is given."""
    if profile is None:
        return (
            f"Whether {supplement.name} suits you depends on your health and medicines, "
            "so ask me again once I know those."
        )
    warning = caution(supplement, profile)
    if warning and supplement.name == "caffeine" and "pregnant" in profile.health:
        return f"{warning} In pregnancy the limit is 200 mg a day from all sources."
    return warning or supplement.guidance


def over_limit(supplement: Supplement, amount: float, unit: str, profile: Profile) -> str | None:
    """A warning if a day's dose is above the upper limit."""
    if supplement.limit is None or (unit == "iu" and supplement.name != "vitamin D"):
        return None
    most, in_unit = supplement.limit
    if supplement.name == "caffeine" and "pregnant" in profile.health:
        most = 200
    micrograms = amount / 40 if unit == "iu" else amount * _MICROGRAMS[unit]
    if micrograms <= most * _MICROGRAMS[in_unit]:
        return None
    limit = f"{most * 40:,g} IU" if unit == "iu" else f"{most:,g} {in_unit}"
    return (
        f"That much {supplement.name} is over the daily limit of {limit}, "
        "so cut back unless a doctor prescribed it."
    )


def suggestions(profile: Profile) -> list[str]:
    """For someone who asked. The default is none."""
    if "warfarin" in profile.health:
        return ["With warfarin I suggest no supplements: many change how it works."]
    if profile.age < ADULT_AGE or "kidney_disease" in profile.health:
        return ["Supplements are best left to your doctor, so I suggest none."]
    wanted = {
        "folic acid": "pregnant" in profile.health,
        "vitamin B12": profile.diet_type == "vegan",
        "iodine": profile.diet_type == "vegan",
        "creatine": profile.goal == "gain" and not profile.hides_numbers,
        "vitamin D": True,
    }
    return [
        s.guidance
        for s in SUPPLEMENTS
        if wanted.get(s.name) and s.name not in profile.supplements and not caution(s, profile)
    ] or ["Food covers the rest, so I have nothing to add."]
