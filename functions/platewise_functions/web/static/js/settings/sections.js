// Every field of the profile, in the order in which Settings shows them.
import { ALLERGENS } from "../core/choices.js";
import { CUISINES } from "../core/cuisines.js";
import { profile, showsNumbers } from "../core/profile.js";
import {
  amount,
  choice,
  flag,
  meals,
  measure,
  prices,
  recipes,
  several,
  text,
  time,
  words,
  workoutTimes,
} from "./fields.js";
import { dayTargets, household, limits, loads, routine } from "./rows.js";

const WORKED_OUT = "Worked out for you";

function timeZone() {
  const names = new Set([profile.timeZone, "UTC", ...Intl.supportedValuesOf("timeZone")]);
  return choice("timeZone", "Time zone", {}, [...names]);
}

export const SECTIONS = {
  body: {
    title: "About you",
    icon: "scale",
    editors: () => [
      amount("age", "Age", { step: 1 }),
      choice("sex", "Sex"),
      measure("heightCm", "Height", "cm"),
      choice("activity", "Daily activity"),
      showsNumbers() && [
        measure("weightKg", "Weight", "kg"),
        choice("goal", "Goal", { lose: "Lose weight", maintain: "Maintain", gain: "Gain" }),
        measure("goalWeightKg", "Goal weight", "kg", "None"),
      ],
    ],
  },
  targets: {
    title: "Targets",
    icon: "today",
    // A clinician's figures must have a way in, even where they are not shown afterwards.
    hidden: () => !showsNumbers() && profile.targets,
    about: () => [...(showsNumbers() ? Object.values(profile.reasons) : []), ...profile.advice],
    editors: () => [
      amount("calorieTarget", "Calories a day (kcal)", {
        step: 1,
        placeholder: profile.targets?.kcal ?? "Needed",
      }),
      amount("proteinTarget", "Protein a day (g)", {
        step: 1,
        placeholder: profile.targets?.protein ?? "Needed",
      }),
      showsNumbers() && dayTargets(),
      limits(),
    ],
  },
  food: {
    title: "Diet and allergies",
    icon: "alert",
    editors: () => [
      choice("dietType", "Diet"),
      amount("kosherWaitHours", "If kosher: hours after meat", { step: 1, min: 1, max: 6 }),
      several("allergens", "Allergies", ALLERGENS, "Other allergies, with commas between"),
      words("avoidIngredients", "Foods that you would rather not eat"),
    ],
  },
  household: {
    title: "Household",
    icon: "people",
    about: () => ["A shared meal keeps to the diet and allergies of everyone who eats it."],
    editors: () => [household()],
  },
  routine: {
    title: "Your week",
    icon: "week",
    about: () => [
      "With fewer cook days, the week starts on one, and a recipe feeds you more often.",
    ],
    editors: () => [several("cookDays", "Days on which you cook"), routine()],
  },
  health: {
    title: "Health",
    icon: "heart",
    editors: () => [
      several("health", "Conditions and medicines that change your plan"),
      amount("trimester", "If pregnant: trimester", {
        step: 1,
        min: 1,
        max: 3,
        placeholder: "None",
      }),
      words("medicines", "Other medicines"),
      words("supplements", "Supplements that you take"),
      flag("supplementInterest", "I'd like to hear about supplements"),
    ],
  },
  meals: {
    title: "Meals and cooking",
    icon: "pot",
    editors: () => [
      meals(),
      choice("cookingStyle", "Cooking style", {
        leftovers: "Cook once, eat twice",
        varied: "No leftovers",
        batch: "Batch cooking",
      }),
      choice("maxDifficulty", "Hardest recipe"),
      amount("weeknightMinutes", "Weeknight minutes", { step: 1 }),
      amount("maxRepeats", "Times a week for one dish", { step: 1 }),
      recipes("favourites", "Favourites", "Add one with the heart on its recipe."),
      recipes("dislikedRecipes", "Never planned", "Add one with “Not for me” on its recipe."),
    ],
  },
  tastes: {
    title: "Tastes and kitchen",
    icon: "recipes",
    about: () => ["New weeks and swaps follow these."],
    editors: () => [
      several("cuisines", "Cuisines that you like", CUISINES, "Others, with commas between"),
      flag("cuisinesOnly", "Only these at lunch and dinner"),
      flag("kidFriendly", "Dinners that children eat"),
      choice("taste", "Taste", {
        familiar: "Food that I know",
        mixed: "Some of each",
        adventurous: "New things",
      }),
      several("kitchen", "My kitchen has"),
    ],
  },
  budget: {
    title: "Budget and prices",
    icon: "shopping",
    editors: () => [
      choice("region", "Prices, packs and names", { us: "United States", uk: "United Kingdom" }),
      amount("weeklyBudget", "Weekly budget", { placeholder: "None" }),
      text(
        "currency",
        "Currency sign",
        { maxlength: 8 },
        "A label only: prices are not converted.",
      ),
      prices(),
    ],
  },
  training: {
    title: "Training and water",
    icon: "lift",
    editors: () => [
      several("workoutDays", "Workout days"),
      choice("fitnessLevel", "Level"),
      choice("programme", "Programme", {
        auto: "Choose for me",
        full_body: "Full body",
        upper_lower: "Upper and lower",
        push_pull_legs: "Push, pull, legs",
        none: "No programme, just log",
      }),
      time("workoutTime", "Workout time"),
      amount("workoutMinutes", "Minutes a workout", { step: 1 }),
      workoutTimes(),
      several("equipment", "Equipment"),
      loads(),
      several("injuries", "Injuries"),
      measure("waterTargetMl", "Water a day", "ml", WORKED_OUT),
      words("waterReminders", "Water reminders in your calendar", "Times, such as 10:00, 15:00."),
    ],
  },
  time: {
    title: "Units and time",
    icon: "clock",
    editors: () => [
      choice("units", "Units", { metric: "Metric", us: "US" }),
      timeZone(),
      choice("weekStartsOn", "Week starts on"),
      time("dayStartsAt", "Day starts at", "Later than midnight, if you work nights."),
      flag("autoPlan", "Plan each new week for me"),
      flag("emailPlans", "Email me those weeks, where mail is set up"),
    ],
  },
};
