"""What a person has told us about themselves."""

from datetime import date, datetime, timedelta
from typing import Annotated, Literal, Self, get_args
from zoneinfo import ZoneInfo

from pydantic import BeforeValidator as Read
from pydantic import Field, model_validator

from platewise.domain.food.cuisines import cuisine_id
from platewise.domain.food.diets import DIETS, Diet
from platewise.domain.food.recipes import APPLIANCES, DIFFICULTIES, Appliance, Difficulty, Home
from platewise.domain.food.units import Units
from platewise.domain.model import Model
from platewise.domain.people import typed
from platewise.domain.people.health import CONDITIONS, NO_LOW_CARB, Condition
from platewise.domain.people.schedule import SLOTS, USUAL_TIMES, WEEKDAYS, Slot, Weekday, hours_of
from platewise.domain.people.typed import choice, number, optional, several

Sex = Literal["female", "male", "unspecified"]
Goal = Literal["lose", "maintain", "gain"]
Activity = Literal["sedentary", "light", "moderate", "active", "very_active"]
CookingStyle = Literal["leftovers", "varied", "batch"]
Taste = Literal["familiar", "mixed", "adventurous"]
FitnessLevel = Literal["beginner", "intermediate", "advanced"]
Equipment = Literal[
    "dumbbells", "barbell", "bands", "kettlebell", "machines", "bench", "pull_up_bar"
]
Injury = Literal["knee", "lower_back", "shoulder", "wrist", "ankle", "hip", "neck", "elbow"]

USUAL_KITCHEN = APPLIANCES[:5]
ADULT_AGE = 18
UNDERWEIGHT_BMI = 18.5
_HOME_OF: dict[str, Home] = {"£": "uk", "₹": "in"}

_sex = choice(
    get_args(Sex),
    {"female": "f, woman", "male": "m, man", "unspecified": "other, nonbinary, prefer not to say"},
)
_goal = choice(
    get_args(Goal),
    {
        "lose": "lose weight, weight loss, fat loss, lose fat, cut",
        "maintain": "maintenance, maintain weight",
        "gain": "gain weight, gain muscle, build muscle, muscle gain, bulk",
    },
)
_activity = choice(get_args(Activity), {"light": "lightly active", "moderate": "moderately active"})
_diet = choice(
    DIETS,
    {
        "omnivore": "none, anything, everything",
        "vegetarian": "veggie",
        "vegan": "plant based",
        "pescatarian": "pescetarian",
        "keto": "ketogenic",
    },
)
_condition = choice(
    CONDITIONS,
    {
        "pregnant": "pregnancy",
        "breastfeeding": "nursing, lactating",
        "eating_disorder": "anorexia, bulimia, binge eating",
        "kidney_disease": "ckd, dialysis, chronic kidney disease, renal disease",
        "insulin": "type 1 diabetes",
        "sulfonylurea": "sulphonylurea, gliclazide, glipizide, glimepiride",
        "sglt2": "sglt2 inhibitor, jardiance, farxiga, empagliflozin, dapagliflozin",
        "warfarin": "coumadin",
        "glp1": "glp1 medicine, ozempic, wegovy, mounjaro, semaglutide, tirzepatide",
        "bariatric_surgery": "bariatric, gastric bypass, gastric sleeve",
        "cancer_treatment": "cancer, chemotherapy",
        "pku": "phenylketonuria",
        "lactose_intolerance": "lactose, lactose intolerant",
        "diabetes": "type 2 diabetes",
        "hypertension": "high blood pressure",
        "anticoagulant": "blood thinner",
    },
)
_weekday = choice(
    WEEKDAYS, {day: day[:3] for day in WEEKDAYS} | {"tuesday": "tue", "thursday": "thu, thur"}
)
_slot = choice(SLOTS, {"dinner": "supper"})
_equipment = choice(get_args(Equipment), {"bands": "resistance bands", "machines": "gym machines"})
_appliance = choice(
    APPLIANCES, {"hob": "stove, stovetop, cooktop, hot plate", "slow_cooker": "crockpot"}
)
_injury = choice(get_args(Injury), {"lower_back": "back"})
_money = number(r"[$£€]|usd|dollars?")
_kcal = number(r"k?cals?|calories", thousands=True)

Word = Annotated[str, Field(max_length=80)]
Words = Annotated[tuple[Word, ...], Field(max_length=200), Read(several())]
Age = Annotated[int, Field(ge=10, le=120), Read(number(r"y|yo|yrs?|years?(?: old)?"))]
HeightCm = Annotated[float, Field(ge=100, le=250), Read(typed.height_cm)]
WeightKg = Annotated[float, Field(ge=25, le=400), Read(typed.weight_kg)]
ClockTime = Annotated[str, Read(typed.clock_time)]
SlotName = Annotated[Slot, Read(_slot)]
Flag = Annotated[bool, Read(typed.yes_or_no)]


class Profile(Model):
    """The fields are described in docs/profile.md."""

    age: Age
    sex: Annotated[Sex, Read(_sex)]
    height_cm: HeightCm
    weight_kg: WeightKg
    goal: Annotated[Goal, Read(_goal)]
    goal_weight_kg: Annotated[WeightKg | None, Read(optional(typed.weight_kg))] = None
    activity: Annotated[Activity, Read(_activity)] = "light"
    health: Annotated[tuple[Condition, ...], Read(several(_condition))] = ()
    trimester: Annotated[int | None, Field(ge=1, le=3), Read(optional(number()))] = None
    medicines: Words = ()

    diet_type: Annotated[Diet, Read(_diet)] = "omnivore"
    allergens: Words = ()
    avoid_ingredients: Words = ()
    kosher_wait_hours: Annotated[int, Field(ge=1, le=6), Read(number("h|hours?"))] = 6
    calorie_target: Annotated[int | None, Field(ge=1, le=6000), Read(optional(_kcal))] = None
    protein_target: Annotated[
        int | None, Field(ge=10, le=400), Read(optional(number("g|grams?")))
    ] = None

    meal_slots: Annotated[tuple[Slot, ...], Field(min_length=1), Read(several(_slot))] = SLOTS[:4]
    meal_times: dict[SlotName, ClockTime] = Field(default_factory=dict)
    max_difficulty: Annotated[Difficulty, Read(choice(DIFFICULTIES))] = "medium"
    weeknight_minutes: Annotated[int, Field(ge=5, le=240), Read(number("mins?|minutes"))] = 40
    cooking_style: Annotated[CookingStyle, Read(choice(get_args(CookingStyle)))] = "leftovers"
    max_repeats: Annotated[int, Field(ge=1, le=14), Read(number())] = 2
    extra_servings: dict[SlotName, Annotated[float, Field(ge=0, le=20), Read(number())]] = Field(
        default_factory=dict
    )
    favourites: Words = ()

    weekly_budget: Annotated[float | None, Field(gt=0, le=1e7), Read(optional(_money))] = None
    prices: dict[Word, Annotated[float, Field(ge=0, le=1e7), Read(_money)]] = Field(
        default_factory=dict, max_length=1000
    )
    currency: str = Field(default="$", min_length=1, max_length=8)
    units: Annotated[Units, Read(choice(get_args(Units), {"us": "imperial"}))] = "metric"

    time_zone: Annotated[str, Read(typed.time_zone)] = "UTC"
    week_starts_on: Annotated[Weekday, Read(_weekday)] = "monday"
    day_starts_at: ClockTime = "00:00"
    auto_plan: Flag = True
    email_plans: Flag = False

    fitness_level: Annotated[FitnessLevel, Read(choice(get_args(FitnessLevel)))] = "beginner"
    equipment: Annotated[tuple[Equipment, ...], Read(several(_equipment))] = ()
    injuries: Annotated[tuple[Injury, ...], Read(several(_injury))] = ()
    workout_days: Annotated[tuple[Weekday, ...], Read(several(_weekday))] = ()
    workout_time: ClockTime = "18:00"
    workout_minutes: Annotated[int, Field(ge=15, le=120), Read(number("mins?|minutes"))] = 45

    water_target_ml: Annotated[
        int | None, Field(ge=500, le=6000), Read(optional(number("ml", thousands=True)))
    ] = None
    water_reminders: Annotated[
        tuple[str, ...], Field(max_length=16), Read(several(typed.clock_time))
    ] = ()
    supplement_interest: Flag = False
    supplements: Words = ()

    cuisines: Annotated[tuple[Word, ...], Field(max_length=60), Read(several(cuisine_id))] = ()
    cuisines_only: Flag = False
    taste: Annotated[Taste, Read(choice(get_args(Taste)))] = "familiar"
    kid_friendly: Flag = False
    kitchen: Annotated[tuple[Appliance, ...], Read(several(_appliance))] = USUAL_KITCHEN

    @model_validator(mode="after")
    def _is_a_possible_body(self) -> Self:
        if not 9 <= self.bmi <= 130:
            raise ValueError(
                f"heightCm {self.height_cm:g} and weightKg {self.weight_kg:g} cannot both be right"
            )
        lowest = self.weight_at_bmi(UNDERWEIGHT_BMI)
        if self.goal_weight_kg and self.goal_weight_kg < lowest:
            raise ValueError(f"goalWeightKg is under {lowest:.1f} kg, a BMI of 18.5 at your height")
        return self

    def weight_at_bmi(self, bmi: float) -> float:
        return bmi * (self.height_cm / 100) ** 2

    @property
    def bmi(self) -> float:
        return self.weight_kg / self.weight_at_bmi(1)

    @property
    def hides_numbers(self) -> bool:
        return "eating_disorder" in self.health

    @property
    def diet(self) -> Diet:
        """The diet to plan by: `diet_type`, unless it is keto and a condition makes that unsafe."""
        unsafe = self.diet_type == "keto" and NO_LOW_CARB.intersection(self.health)
        return "omnivore" if unsafe else self.diet_type

    @property
    def home(self) -> Home:
        """Whose common meals are familiar."""
        return _HOME_OF.get(self.currency, "us")

    def time_of(self, slot: Slot) -> str:
        return self.meal_times.get(slot, USUAL_TIMES[slot])

    def hour_of(self, slot: Slot) -> float:
        """Hours after the midnight before the person's day began: past 24 on a night shift."""
        hour = hours_of(self.time_of(slot))
        return hour + 24 if hour < hours_of(self.day_starts_at) else hour

    @property
    def slots_in_order(self) -> tuple[Slot, ...]:
        return tuple(sorted(self.meal_slots, key=lambda s: (self.hour_of(s), SLOTS.index(s))))

    def date_at(self, moment: datetime) -> date:
        """The person's own date at a moment, by their time zone and start of day."""
        local = moment.astimezone(ZoneInfo(self.time_zone))
        return (local - timedelta(hours=hours_of(self.day_starts_at))).date()
