// The forms for a weigh-in and for other measurements.
import { fill, h } from "../core/dom.js";
import { unit } from "../core/format.js";
import { profile, showsNumbers } from "../core/profile.js";
import { field, form, input, numberInput, select, submit } from "../ui/controls.js";
import { sheet } from "../ui/sheet.js";
import { log } from "./logging.js";

export const MEASURES = {
  waist: { name: "Waist", metric: ["cm", "in"], us: ["in", "cm"], isSize: true },
  body_fat: { name: "Body fat", metric: ["%"], us: ["%"], isSize: true },
  blood_pressure: { name: "Blood pressure", metric: ["mmHg"], us: ["mmHg"] },
  glucose: { name: "Glucose", metric: ["mmol/L", "mg/dL"], us: ["mg/dL", "mmol/L"] },
};

export const isShown = (measure) => showsNumbers() || !MEASURES[measure].isSize;

export function weighIn(date) {
  const { name, stored } = unit("kg");
  const save = ({ weight }) =>
    log({ kind: "weight", date, weightKg: stored(Number(weight)) }, open);
  const open = sheet(
    "Weigh in",
    form(
      ".stack",
      save,
      field(`Weight (${name})`, numberInput("weight", { required: true })),
      submit("Save"),
    ),
    { kind: "small" },
  );
}

export function readingFields(measure, entry = {}) {
  const props = { required: true, value: entry.value ?? "" };
  const units = MEASURES[measure][profile.units].map((name) => [name, name]);
  const box =
    measure === "blood_pressure"
      ? input("value", { ...props, placeholder: "128/82" })
      : numberInput("value", props);
  return [field("Reading", box), field("Unit", select("unit", units, entry.unit))];
}

export function measure(date) {
  const reading = h(".fields");
  const draw = () => fill(reading, readingFields(what.value));
  const options = Object.keys(MEASURES)
    .filter(isShown)
    .map((id) => [id, MEASURES[id].name]);
  const what = select("measure", options, null, { onchange: draw });
  const save = (given) => log({ kind: "measurement", date, ...given }, open);
  const open = sheet(
    "Add a measurement",
    form(".stack", save, field("Measurement", what), draw(), submit("Save")),
    { kind: "small" },
  );
}
