// @ts-check
// Everything logged on a day, each with its amount, to edit or delete.
import { today } from "../core/dates.js";
import { h } from "../core/dom.js";
import {
  capital,
  dotted,
  foodWeight,
  kcal,
  label,
  number,
  servings,
  unit,
} from "../core/format.js";
import { showsNumbers } from "../core/profile.js";
import { field, form, iconButton, input, numberInput, submit } from "../ui/controls.js";
import { sheet } from "../ui/sheet.js";
import { isShown, MEASURES, readingFields } from "./body.js";
import { figureFields, figuresIn } from "./food-forms.js";
import { correct, unlog } from "./logging.js";

/**
 * @typedef {Api<"Entry">} Entry
 * @typedef {[Child, (given: FormValues) => Partial<Api<"LogRequest">>]} EntryEditor
 * @typedef {{ name: string, detail: Child, editor: false | (() => EntryEditor) }} Shown
 */

const PLAIN_UNITS = ["g", "oz", "ml"];

/**
 * An editor is its fields, and the changes that their values mean.
 * @param {string} text @param {keyof Entry} name @param {number | string} value
 * @param {(typed: number) => number} stored @returns {EntryEditor}
 */
function figure(text, name, value, stored = (typed) => typed) {
  return [
    field(text, numberInput(name, { required: true, value })),
    (given) => ({ [name]: stored(Number(given[name])) }),
  ];
}

/**
 * @param {string} text @param {"grams" | "ml" | "weightKg"} name @param {string} metric
 * @param {Entry} entry
 */
function inUnits(text, name, metric, entry) {
  const { name: units, shown, stored } = unit(metric);
  return figure(`${text} (${units})`, name, shown(entry[name]), stored);
}

/** @param {Entry} entry @returns {EntryEditor} */
function foodEditor(entry) {
  if (entry.portionMultiplier)
    return figure("Servings", "portionMultiplier", entry.portionMultiplier);
  if (entry.amount) return figure(`Amount (${entry.unit ?? "each"})`, "amount", entry.amount);
  if (entry.foodId) return inUnits("Weight", "grams", "g", entry);
  const name = field("What was it?", input("name", { maxlength: 200, value: entry.name ?? "" }));
  /** @param {FormValues} given */
  const named = (given) => ({ name: given.name.trim() || null });
  if (!showsNumbers()) return [name, named];
  return [
    [name, figureFields(entry)],
    (given) => ({ ...named(given), ...figuresIn(given), partial: false }),
  ];
}

/** @param {Entry} entry */
export function amountOf({ foodId, portionMultiplier, amount, unit: name, grams }) {
  if (portionMultiplier) return servings(portionMultiplier);
  if (!amount) return grams ? foodWeight(grams) : "";
  if (PLAIN_UNITS.includes(name ?? "")) return `${number(amount, 1)} ${name}`;
  const many = `${number(amount, 2)} × ${name ?? "each"}`;
  return /^(recipe|saved)-/.test(foodId ?? "") ? many : `${many}, ${foodWeight(grams)}`;
}

/**
 * @type {Record<Exclude<Entry["kind"], "food" | "measurement">, (entry: Entry) => Shown>
 *   & { food(entry: Having<Entry, "totals">): Shown, measurement(entry: Measurement): Shown }}
 */
const KINDS = {
  food: (entry) => ({
    name: capital(entry.name ?? "Food"),
    detail: dotted(
      entry.mealSlot && label(entry.mealSlot),
      amountOf(entry),
      showsNumbers() && (entry.kcal || !entry.partial ? kcal(entry.totals.kcal) : "not counted"),
    ),
    editor: () => foodEditor(entry),
  }),
  water: (entry) => ({
    name: "Water",
    detail: unit("ml").text(entry.ml),
    editor: () => inUnits("Amount", "ml", "ml", entry),
  }),
  weight: (entry) => ({
    name: "Weigh-in",
    detail: showsNumbers() && unit("kg").text(entry.weightKg),
    editor: showsNumbers() && (() => inUnits("Weight", "weightKg", "kg", entry)),
  }),
  measurement: (entry) => ({
    name: MEASURES[entry.measure].name,
    detail: isShown(entry.measure) && `${entry.value} ${entry.unit}`,
    editor:
      isShown(entry.measure) &&
      (() => [h(".fields", readingFields(entry.measure, entry)), (given) => given]),
  }),
  workout: (entry) => ({
    name: capital(entry.name ?? "Workout"),
    detail: dotted(
      entry.minutes && `${entry.minutes} min`,
      entry.distanceKm && unit("km").text(entry.distanceKm),
      entry.exercises?.map(({ name }) => name).join(", "),
    ),
    editor: () => figure("Minutes", "minutes", entry.minutes ?? ""),
  }),
};

/** @param {Entry} entry */
const shownAs = (entry) => /** @type {(entry: Entry) => Shown} */ (KINDS[entry.kind])(entry);

/** @param {Entry} entry */
export function edit(entry) {
  const { name, editor } = shownAs(entry);
  const [fields, changes] = /** @type {() => EntryEditor} */ (editor)();
  const dated = { type: "date", required: true, value: entry.date, max: today() };
  // A planned meal belongs to its own day.
  const day = !entry.mealId && entry.date <= today() && field("Day", input("date", dated));
  /** @param {FormValues} given */
  const save = ({ date, ...given }) =>
    correct(entry, { ...changes(given), ...(day && date !== entry.date && { date }) }, open);
  const open = sheet(name, form(".stack", save, fields, day, submit("Save")), { kind: "small" });
}

/** @param {Entry} entry */
function row(entry) {
  const { name, detail, editor } = shownAs(entry);
  return h(
    "li",
    h("div", h("b", name), h("small", detail)),
    editor && iconButton("edit", `Edit ${name}`, () => edit(entry)),
    iconButton("bin", `Delete ${name}`, () => unlog([entry], name)),
  );
}

/** @param {Entry[]} entries */
export const entryList = (entries) => entries.length > 0 && h("ul.entries", entries.map(row));
