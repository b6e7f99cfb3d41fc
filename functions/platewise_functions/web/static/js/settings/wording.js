// A profile field's value, as a person reads it.
import { kcal, label, money, number, unit } from "../core/format.js";
import { profile } from "../core/profile.js";

const minutes = (value) => `${value} minutes`;
const timed = (slot) => [label(slot), profile.mealTimes[slot]].filter(Boolean).join(" at ");
const bySlot = (written) => (values) =>
  Object.entries(values)
    .map(([slot, value]) => `${label(slot)}: ${written(value)}`)
    .join(", ");

const UNITS = {
  kcal: "kcal",
  carbs: "g of carbohydrate",
  sodium: "mg of sodium",
  satFat: "g of saturated fat",
  carbsPerMeal: "g of carbohydrate a meal",
  kcalPerMeal: "kcal a meal",
};
const figures = (record) =>
  Object.keys(UNITS)
    .filter((name) => record[name])
    .map((name) => `${number(record[name])} ${UNITS[name]}`)
    .join(", ");
const habit = ({ slot, kind, days }) => `${label(slot ?? "day")} (${kind}) on ${plain(days)}`;

const WORDS = {
  heightCm: (value) => unit("cm").text(value),
  weightKg: (value) => unit("kg").text(value),
  goalWeightKg: (value) => unit("kg").text(value),
  waterTargetMl: (value) => `${unit("ml").text(value)} a day`,
  goal: (goal) => `${label(goal)} weight`,
  calorieTarget: (value) => `${kcal(value)} a day`,
  proteinTarget: (value) => `${number(value)} g a day`,
  weeklyBudget: (value) => `${money(value)} a week`,
  weeknightMinutes: minutes,
  workoutMinutes: minutes,
  mealSlots: (slots) => slots.map(timed).join(", "),
  mealTimes: bySlot(String),
  extraServings: bySlot((value) => number(value, 2)),
  household: (members) => members.map(({ name }) => name).join(", "),
  routine: (entries) => entries.map(habit).join("; "),
  dayTargets: (targets) => targets.map((one) => `${plain(one.days)}: ${figures(one)}`).join("; "),
  limits: figures,
  loads: ({ dumbbells, barbellStep }) =>
    [...dumbbells, ...(barbellStep ? [`barbell steps of ${barbellStep}`] : [])].join(", "),
  region: (region) => region.toUpperCase(),
};

function plain(value) {
  if (typeof value === "boolean") return value ? "Yes" : "No";
  return [value].flat().map(String).map(label).join(", ");
}

export function inWords(field) {
  // A target that the person has not set is worked out for them.
  const worked = { calorieTarget: profile.targets?.kcal, proteinTarget: profile.targets?.protein };
  const value = worked[field] ?? profile[field] ?? null;
  if (value === null) return field === "waterTargetMl" ? "Worked out for you" : "None";
  return (WORDS[field] ?? plain)(value) || "None";
}
