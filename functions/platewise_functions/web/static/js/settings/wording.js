// @ts-check
// A profile field's value, as a person reads it.
import { clock, kcal, label, money, number, unit } from "../core/format.js";
import { profile } from "../core/profile.js";

/** @param {number} value */
const minutes = (value) => `${value} minutes`;
/** @param {Slot} slot */
const timed = (slot) => [label(slot), clock(profile.mealTimes[slot])].filter(Boolean).join(" at ");
/** @type {<T>(written: (value: T) => string) => (values: Record<string, T>) => string} */
const bySlot = (written) => (values) =>
  Object.entries(values)
    .map(([slot, value]) => `${label(slot)}: ${written(value)}`)
    .join(", ");

/** @type {Record<string, string>} */
const UNITS = {
  kcal: "kcal",
  carbs: "g of carbohydrate",
  sodium: "mg of sodium",
  satFat: "g of saturated fat",
  carbsPerMeal: "g of carbohydrate a meal",
  kcalPerMeal: "kcal a meal",
};
/** @param {Api<"EatingLimits"> | Api<"DayTarget">} record */
const figures = (record) =>
  /** @type {(keyof typeof record)[]} */ (Object.keys(UNITS))
    .filter((name) => record[name])
    .map((name) => `${number(record[name])} ${UNITS[name]}`)
    .join(", ");
/** @param {Api<"RoutineEntry">} entry */
const habit = ({ slot, kind, days }) => `${label(slot ?? "day")} (${kind}) on ${plain(days)}`;

/** @type {{ [Field in keyof Profile]?: (value: NonNullable<Profile[Field]>) => string }} */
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
  mealTimes: bySlot(clock),
  extraServings: bySlot((value) => number(value, 2)),
  household: (members) => members.map(({ name }) => name).join(", "),
  routine: (entries) => entries.map(habit).join("; "),
  dayTargets: (targets) => targets.map((one) => `${plain(one.days)}: ${figures(one)}`).join("; "),
  limits: figures,
  loads: ({ dumbbells, barbellStep }) =>
    [...dumbbells, ...(barbellStep ? [`barbell steps of ${barbellStep}`] : [])].join(", "),
  region: (region) => region.toUpperCase(),
};

/** @param {unknown} value */
function plain(value) {
  if (typeof value === "boolean") return value ? "Yes" : "No";
  return [value].flat().map(String).map(label).join(", ");
}

/** @param {string} field */
export function inWords(field) {
  // A target that the person has not set is worked out for them.
  /** @type {Partial<Profile>} */
  const worked = { calorieTarget: profile.targets?.kcal, proteinTarget: profile.targets?.protein };
  const name = /** @type {keyof Profile} */ (field);
  const value = worked[name] ?? profile[name] ?? null;
  if (value === null) return field === "waterTargetMl" ? "Worked out for you" : "None";
  return /** @type {typeof plain} */ (WORDS[name] ?? plain)(value) || "None";
}
