"""Conditions and medicines, and what each rules out."""

from typing import Literal, get_args

from platewise.domain.food.foods import Group

Condition = Literal[
    "pregnant", "breastfeeding", "eating_disorder", "kidney_disease", "insulin", "sulfonylurea",
    "sglt2", "warfarin", "glp1", "bariatric_surgery", "cancer_treatment", "heart_failure",
    "cirrhosis", "pku", "unexplained_weight_loss", "prolonged_fasting", "fluid_restriction",
    "lactose_intolerance", "diabetes", "heart_disease", "hypertension", "arrhythmia",
    "anticoagulant", "thyroid_disease",
]  # fmt: skip
CONDITIONS: tuple[Condition, ...] = get_args(Condition)

# Their needs are a clinician's to set: no automatic deficit or high protein.
CLINICAL: frozenset[Condition] = frozenset(
    {
        "glp1",
        "bariatric_surgery",
        "cancer_treatment",
        "heart_failure",
        "cirrhosis",
        "pku",
        "unexplained_weight_loss",
    }
)
# Not even a target typed by hand may be a deficit.
NEVER_A_DEFICIT: frozenset[Condition] = frozenset({"pregnant", "eating_disorder"})
NO_AUTOMATIC_DEFICIT: frozenset[Condition] = (
    CLINICAL
    | NEVER_A_DEFICIT
    | {"breastfeeding", "kidney_disease", "insulin", "sulfonylurea", "prolonged_fasting"}
)
NO_HIGH_PROTEIN: frozenset[Condition] = (CLINICAL - {"glp1"}) | {"pregnant", "kidney_disease"}
WARY_OF_ALCOHOL: frozenset[Condition] = frozenset(
    {
        "insulin",
        "sulfonylurea",
        "sglt2",
        "glp1",
        "diabetes",
        "warfarin",
        "anticoagulant",
        "pregnant",
    }
)
NO_LOW_CARB: frozenset[Condition] = frozenset(
    {"pregnant", "breastfeeding", "insulin", "sulfonylurea", "sglt2"}
)

BARRED_FOODS: dict[Condition, tuple[Group, ...]] = {
    "pregnant": ("liver", "alcohol", "mould_ripened", "raw_animal", "high_mercury"),
    "warfarin": ("warfarin_juice",),
    "lactose_intolerance": ("lactose",),
}

_PHRASES: dict[Condition, str] = {
    "pregnant": "pregnancy",
    "eating_disorder": "an eating disorder, now or past",
    "sulfonylurea": "a sulfonylurea",
    "sglt2": "an SGLT2 inhibitor",
    "glp1": "a GLP-1 medicine",
    "pku": "PKU",
    "anticoagulant": "a blood thinner",
}


def phrase(condition: Condition) -> str:
    """The condition as it reads after "because of"."""
    return _PHRASES.get(condition, condition.replace("_", " "))
