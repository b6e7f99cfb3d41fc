"""What a person has told us about themselves."""

from contextlib import suppress
from datetime import date, datetime, timedelta
from typing import Annotated, Any, Literal, Self, get_args
from zoneinfo import ZoneInfo

from pydantic import BeforeValidator as Read
from pydantic import Field, model_validator

from platewise.domain.food.cuisines import cuisine_id
from platewise.domain.food.diets import Diet
from platewise.domain.food.foods import Region
from platewise.domain.food.recipes import APPLIANCES, DIFFICULTIES, Appliance, Difficulty, Home
from platewise.domain.food.units import Units, body_weight
from platewise.domain.model import Model
from platewise.domain.people import fields, typed
from platewise.domain.people.fields import ClockTime as ClockTime
from platewise.domain.people.fields import DayName, Days, DietName, Slots
from platewise.domain.people.fields import Flag as Flag
from platewise.domain.people.fields import SlotName as SlotName
from platewise.domain.people.fields import Word as Word
from platewise.domain.people.fields import Words as Words
from platewise.domain.people.health import CONDITIONS, NO_LOW_CARB, Condition
from platewise.domain.people.household import MOST_MEMBERS, Member
from platewise.domain.people.routine import DayTarget, EatingLimits, RoutineEntry, settling
from platewise.domain.people.schedule import (
    SLOTS,
    USUAL_TIMES,
    WEEKDAYS,
    Slot,
    Weekday,
    hours_of,
    weekday_of,
)
from platewise.domain.people.typed import choice, number, optional, several
from platewise.domain.people.weights_owned import Loads

Sex = Literal["female", "male", "unspecified"]
Goal = Literal["lose", "maintain", "gain"]
Activity = Literal["sedentary", "light", "moderate", "active", "very_active"]
CookingStyle = Literal["leftovers", "varied", "batch"]
Taste = Literal["familiar", "mixed", "adventurous"]
FitnessLevel = Literal["beginner", "intermediate", "advanced"]
Equipment = Literal[
    "dumbbells", "barbell", "bands", "kettlebell", "machines", "bench", "pull_up_bar"
]
Programme = Literal["auto", "full_body", "upper_lower", "push_pull_legs", "none"]
Injury = Literal["knee", "lower_back", "shoulder", "wrist", "ankle", "hip", "neck", "elbow"]

USUAL_KITCHEN = APPLIANCES[:5]
ADULT_AGE = 18
UNDERWEIGHT_BMI = 18.5
CURRENCY_OF: dict[Region, str] = {"us": "$", "uk": "£"}
_HOME_OF: dict[str, Home] = {"£": "uk", "₹": "in"}

_programme = choice(get_args(Programme), {"push_pull_legs": "ppl", "none": "just log, log only"})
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
_equipment = choice(get_args(Equipment), {"bands": "resistance bands", "machines": "gym machines"})
_appliance = choice(
    APPLIANCES, {"hob": "stove, stovetop, cooktop, hot plate", "slow_cooker": "crockpot"}
)
_injury = choice(get_args(Injury), {"lower_back": "back"})
_money = number(r"[$£€]|usd|dollars?")
_region = choice(get_args(Region), {"uk": "gb, britain, united kingdom", "us": "usa, america"})

Age = Annotated[int, Field(ge=10, le=120), Read(number(r"y|yo|yrs?|years?(?: old)?"))]
HeightCm = Annotated[float, Field(ge=100, le=250), Read(typed.height_cm)]
WeightKg = Annotated[float, Field(ge=25, le=400), Read(typed.weight_kg)]


class Profile(Model):
    """The fields are described in docs/reference/profile.md."""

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

    diet_type: DietName = "omnivore"
    allergens: Words = ()
    avoid_ingredients: Words = ()
    kosher_wait_hours: Annotated[int, Field(ge=1, le=6), Read(number("h|hours?"))] = 6
    calorie_target: Annotated[int | None, Field(ge=1, le=6000), Read(optional(fields.kcal))] = None
    protein_target: Annotated[int | None, Field(ge=10, le=400), Read(optional(fields.grams))] = None

    meal_slots: Slots = SLOTS[:4]
    meal_times: dict[SlotName, ClockTime] = Field(default_factory=dict)
    max_difficulty: Annotated[Difficulty, Read(choice(DIFFICULTIES))] = "medium"
    weeknight_minutes: Annotated[int, Field(ge=5, le=240), Read(fields.minutes)] = 40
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
    week_starts_on: DayName = "monday"
    day_starts_at: ClockTime = "00:00"
    auto_plan: Flag = True
    email_plans: Flag = False

    fitness_level: Annotated[FitnessLevel, Read(choice(get_args(FitnessLevel)))] = "beginner"
    equipment: Annotated[tuple[Equipment, ...], Read(several(_equipment))] = ()
    injuries: Annotated[tuple[Injury, ...], Read(several(_injury))] = ()
    workout_days: Days = ()
    workout_time: ClockTime = "18:00"
    workout_times: dict[DayName, ClockTime] = Field(default_factory=dict)  # where a day differs
    workout_minutes: Annotated[int, Field(ge=15, le=120), Read(fields.minutes)] = 45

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
    disliked_recipes: Words = ()

    household: tuple[Member, ...] = Field(default=(), max_length=MOST_MEMBERS)
    routine: tuple[RoutineEntry, ...] = Field(default=(), max_length=60)
    day_targets: tuple[DayTarget, ...] = Field(default=(), max_length=9)
    cook_days: Annotated[Days, Field(min_length=1)] = WEEKDAYS
    limits: EatingLimits = EatingLimits()
    region: Annotated[Region, Read(_region)] = "us"

    loads: Loads | None = None
    programme: Annotated[Programme, Read(_programme)] = "auto"

    @model_validator(mode="before")
    @classmethod
    def _in_the_regions_money(cls, data: Any) -> Any:
        if isinstance(data, dict) and data.get("region") and data.get("currency") is None:
            with suppress(ValueError):  # the field's own error names it
                return data | {"currency": CURRENCY_OF[_region(data["region"])]}
        return data

    @model_validator(mode="after")
    def _names_each_member_once(self) -> Self:
        if len({member.key for member in self.household}) < len(self.household):
            raise ValueError("household: two members have the same name")
        return self

    @model_validator(mode="after")
    def _is_a_possible_body(self) -> Self:
        if not 9 <= self.bmi <= 130:
            raise ValueError(
                f"heightCm {self.height_cm:g} and weightKg {self.weight_kg:g} cannot both be right"
            )
        lowest = self.weight_at_bmi(UNDERWEIGHT_BMI)
        if self.goal_weight_kg and self.goal_weight_kg < lowest:
            least = body_weight(round(lowest, 1), self.units)
            raise ValueError(f"goalWeightKg is under {least}, a BMI of 18.5 at your height")
        return self

    @model_validator(mode="after")
    def _has_a_meal_every_day(self) -> Self:
        for day in WEEKDAYS if self.routine else ():
            entries = (settling(self.routine, day, slot) for slot in self.meal_slots)
            if all(entry and entry.kind == "skip" for entry in entries):
                raise ValueError(f"routine: every meal on {day.title()} would be skipped")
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
        return "uk" if self.region == "uk" else _HOME_OF.get(self.currency, "us")

    def eaters(self, slot: Slot, on: date | None = None) -> tuple[Member, ...]:
        """Rules go by the slot alone, since a day's leftovers reach those who were away."""
        return tuple(m for m in self.household if m.eats(slot, weekday_of(on) if on else None))

    def servings_for_others(self, slot: Slot, on: date | None = None) -> float:
        return self.extra_servings.get(slot, 0) + sum(m.servings for m in self.eaters(slot, on))

    def feeds_children(self, slot: Slot) -> bool:
        return (self.kid_friendly and slot == "dinner") or any(m.child for m in self.eaters(slot))

    def keeps_kosher(self, slot: Slot) -> bool:
        return "kosher" in (self.diet, *(member.diet_type for member in self.eaters(slot)))

    @property
    def house_allergens(self) -> tuple[str, ...]:
        """Those that no meal may have."""
        theirs = (a for m in self.household if m.allergens_everywhere for a in m.allergens)
        return tuple(dict.fromkeys((*self.allergens, *theirs)))

    @property
    def cooks_ahead(self) -> bool:
        return len(self.cook_days) < len(WEEKDAYS)

    @property
    def first_weekday(self) -> Weekday:
        """Of a week of meals: `week_starts_on`, or the last cook day before it."""
        start = WEEKDAYS.index(self.week_starts_on)
        return min(self.cook_days, key=lambda day: (start - WEEKDAYS.index(day)) % len(WEEKDAYS))

    def routine_at(self, day: Weekday, slot: Slot) -> list[RoutineEntry]:
        """The latest entry first, since it overrules the earlier."""
        return [entry for entry in reversed(self.routine) if entry.covers(day, slot)]

    def minutes_at(self, day: Weekday, slot: Slot) -> int | None:
        return next((e.minutes for e in self.routine_at(day, slot) if e.minutes is not None), None)

    def time_of(self, slot: Slot, on: date | None = None) -> str:
        own = (entry.time for entry in self.routine_at(weekday_of(on), slot)) if on else ()
        return next(filter(None, own), self.meal_times.get(slot, USUAL_TIMES[slot]))

    def hour_of(self, slot: Slot, on: date | None = None) -> float:
        """Hours after the midnight before the person's day began: past 24 on a night shift."""
        hour = hours_of(self.time_of(slot, on))
        return hour + 24 if hour < hours_of(self.day_starts_at) else hour

    @property
    def slots_in_order(self) -> tuple[Slot, ...]:
        return tuple(sorted(self.meal_slots, key=lambda s: (self.hour_of(s), SLOTS.index(s))))

    def date_at(self, moment: datetime) -> date:
        """The person's own date at a moment, by their time zone and start of day."""
        local = moment.astimezone(ZoneInfo(self.time_zone))
        return (local - timedelta(hours=hours_of(self.day_starts_at))).date()
