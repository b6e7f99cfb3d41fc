// @ts-check
// The forms for a weigh-in and for other measurements.
import { fill, h } from "../core/dom.js";
import { unit } from "../core/format.js";
import { profile, showsNumbers } from "../core/profile.js";
import { field, form, input, numberInput, select, submit } from "../ui/controls.js";
import { sheet } from "../ui/sheet.js";
import { log } from "./logging.js";

/** @type {Record<Measure, { name: string, metric: string[], us: string[], isSize?: boolean }>} */
export const MEASURES = {
  waist: { name: "Waist", metric: ["cm", "in"], us: ["in", "cm"], isSize: true },
  body_fat: { name: "Body fat", metric: ["%"], us: ["%"], isSize: true },
  blood_pressure: { name: "Blood pressure", metric: ["mmHg"], us: ["mmHg"] },
  glucose: { name: "Glucose", metric: ["mmol/L", "mg/dL"], us: ["mg/dL", "mmol/L"] },
};

/** @param {Measure} measure */
export const isShown = (measure) => showsNumbers() || !MEASURES[measure].isSize;

/** @param {string} date */
export function weighIn(date) {
  const { name, stored } = unit("kg");
  /** @param {FormValues} given */
  const save = ({ weight, stones }) =>
    log({ kind: "weight", date, weightKg: weight ? stored(Number(weight)) : stones }, open);
  const inStones = profile.region === "uk";
  const open = sheet(
    "Weigh in",
    form(
      ".stack",
      save,
      field(`Weight (${name})`, numberInput("weight", { required: !inStones })),
      inStones && field("Or in stones", input("stones", { placeholder: "12 st 2" })),
      submit("Save"),
    ),
    { kind: "small" },
  );
}

/** @param {Measure} measure @param {Partial<Measurement>} entry */
export function readingFields(measure, entry = {}) {
  const props = { required: true, value: entry.value ?? "" };
  const units = MEASURES[measure][profile.units].map((name) => [name, name]);
  const box =
    measure === "blood_pressure"
      ? input("value", { ...props, placeholder: "128/82" })
      : numberInput("value", props);
  return [field("Reading", box), field("Unit", select("unit", units, entry.unit))];
}

/** @param {string} date */
export function measure(date) {
  const reading = h(".fields");
  const draw = () => fill(reading, readingFields(what.value));
  const options = /** @type {Measure[]} */ (Object.keys(MEASURES))
    .filter(isShown)
    .map((id) => [id, MEASURES[id].name]);
  const what = select("measure", options, null, { onchange: draw });
  /** @param {FormValues} given */
  const save = (given) => log({ kind: "measurement", date, ...given }, open);
  const open = sheet(
    "Add a measurement",
    form(".stack", save, field("Measurement", what), draw(), submit("Save")),
    { kind: "small" },
  );
}
