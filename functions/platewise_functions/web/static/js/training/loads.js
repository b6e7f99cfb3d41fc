// @ts-check
// Loads in the person's units, exactly as they were typed.
import { number } from "../core/format.js";
import { profile } from "../core/profile.js";

const KG_A_POUND = 0.45359237;
const SAME = 0.03;

export const loadUnit = () => (profile.units === "us" ? "lb" : "kg");
/** @param {string} unit */
const sizeOf = (unit) => (unit === "lb" ? KG_A_POUND : 1);

/** @param {number} kg @param {string} unit */
export function shownLoad(kg, unit = loadUnit()) {
  const figure = kg / sizeOf(unit);
  const quarter = Math.round(4 * figure) / 4;
  return Math.abs(quarter - figure) < SAME ? quarter : Number(figure.toFixed(1));
}

/** @param {string | number} typed */
export const storedLoad = (typed) =>
  Number((Number(typed) * sizeOf(loadUnit())).toFixed(3)) || null;
/** @param {number} kg */
export const loadText = (kg) => `${number(shownLoad(kg), 2)} ${loadUnit()}`;

/** @param {Pick<Api<"LoggedSet">, "reps" | "loadKg">} set @param {SetUnit} unit */
export function setText({ reps, loadKg }, unit) {
  const amount = unit === "seconds" ? `${reps} s` : reps;
  return loadKg
    ? `${loadText(loadKg)} × ${amount}`
    : `${amount}${unit === "seconds" ? "" : " reps"}`;
}

/** @param {Api<"Bar">} bar @param {number} kg */
export function platesText({ barKg, platesKg }, kg) {
  const unit = profile.loads?.barbellStep?.slice(-2) ?? loadUnit();
  let left = (kg - barKg) / 2;
  const plates = platesKg.flatMap((plate) => {
    const count = Math.max(0, Math.floor((left + SAME) / plate));
    left -= count * plate;
    return Array(count).fill(shownLoad(plate, unit));
  });
  const bar = `${shownLoad(barKg, unit)} ${unit} bar`;
  if (Math.abs(left) > SAME) return `Your plates cannot make ${loadText(kg)} on the ${bar}.`;
  return plates.length ? `Each side of the ${bar}: ${plates.join(" + ")}` : `Just the ${bar}`;
}
