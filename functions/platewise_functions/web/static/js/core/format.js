// Figures and words as the person reads them. The API itself is always metric.
import { profile } from "./profile.js";

const US = {
  kg: { name: "lb", factor: 2.2046226, digits: 1 },
  g: { name: "oz", factor: 1 / 28.3495, digits: 1 },
  km: { name: "miles", factor: 1 / 1.609344, digits: 2 },
  cm: { name: "in", factor: 1 / 2.54, digits: 1 },
  ml: { name: "fl oz", factor: 1 / 29.57353, digits: 0 },
};
const QUARTERS = { 0.25: "¼", 0.5: "½", 0.75: "¾" };
const NAMES = {
  second_snack: "Second snack",
  third_snack: "Third snack",
  pull_up_bar: "Pull-up bar",
  sglt2: "SGLT2 inhibitor",
  glp1: "GLP-1 medicine",
  pku: "PKU",
  no_cook: "No cooking",
};

export const number = (value, digits = 0) =>
  value.toLocaleString("en", { maximumFractionDigits: digits });
export const kcal = (value) => `${number(value)} kcal`;
export const protein = (value) => `${number(value)} g protein`;
export const macros = (totals) =>
  dotted(protein(totals.protein), `${number(totals.carbs)} g carbs`, `${number(totals.fat)} g fat`);
export const foodWeight = (grams, isDrink) => unit(isDrink ? "ml" : "g").text(grams);

/** With what the person has put a limit on. */
export function nutrition(totals) {
  const { carbsPerMeal, sodium } = profile.limits;
  return dotted(
    kcal(totals.kcal),
    protein(totals.protein),
    carbsPerMeal && `${number(totals.carbs)} g carbs`,
    sodium && `${number(totals.sodium)} mg sodium`,
  );
}

export const count = (n, noun) => `${number(n, 2)} ${noun}${n === 1 ? "" : "s"}`;
export const capital = (text) => text.charAt(0).toUpperCase() + text.slice(1);
export const label = (id) => NAMES[id] ?? capital(id.replaceAll("_", " "));
export const dotted = (...parts) => parts.filter(Boolean).join(" · ");

/** From "19:00". */
export function clock(time) {
  if (!time || profile.units !== "us") return time;
  const hour = Number(time.slice(0, 2));
  return `${hour % 12 || 12}${time.slice(2)} ${hour < 12 ? "am" : "pm"}`;
}

export function money(value) {
  const gap = /\p{L}$/u.test(profile.currency) ? " " : "";
  return `${profile.currency}${gap}${value.toFixed(2)}`;
}

export function servings(value) {
  const part = QUARTERS[value % 1];
  const amount = part ? `${Math.floor(value) || ""}${part}` : number(value, 2);
  return `${amount} serving${value > 1 ? "s" : ""}`;
}

/** How a metric unit (kg, g, km, cm or ml) is shown, and read back. */
export function unit(metric) {
  const own = { name: metric, factor: 1, digits: US[metric].digits };
  const { name, factor, digits } = profile.units === "us" ? US[metric] : own;
  function shown(value) {
    // A profile keeps a tenth of a kilogram, which a whole number of pounds may round to.
    const whole = Math.round(value * factor);
    const isWhole = name === "lb" && Number((whole / factor).toFixed(1)) === value;
    return isWhole ? whole : Number((value * factor).toFixed(digits));
  }
  return {
    name,
    shown,
    stored: (value) => Number((value / factor).toFixed(digits && digits + 1)),
    text: (value) => `${number(shown(value), digits)} ${name}`,
  };
}
