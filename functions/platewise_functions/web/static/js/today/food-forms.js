// @ts-check
// The forms that say how much of a food was eaten, or what is in it.
import { post } from "../core/api.js";
import { fill, h } from "../core/dom.js";
import { capital, dotted, foodWeight, kcal, macros } from "../core/format.js";
import { showsNumbers } from "../core/profile.js";
import { allergenChoices, allergensIn } from "../ui/allergen-choices.js";
import { field, form, input, numberInput, select, submit } from "../ui/controls.js";

const MASSES = { g: 1, oz: 28.3495 };
const FIGURES = { protein: "Protein (g)", carbs: "Carbs (g)", fat: "Fat (g)" };
const TYPED_AMOUNT = /(\d+(?:\.\d+)?)\s*(g|oz|ml|cup|tbsp|tsp|slice|pint)?s?\b(?!%)/i;
const MOST_PIECES = 20;

/** @param {Food} food */
const isWeighed = ({ source }) => !["recipe", "saved_meal"].includes(source);

/** @param {Food} food @param {Api<"FoodPortion">} portion */
export function portionText(food, { label, grams }) {
  return isWeighed(food) ? `${label} (${foodWeight(grams, food.drink)})` : label;
}

/**
 * What was typed in the search, or else last time's amount, or else one usual portion.
 * @param {Food} food @param {Record<string, number>} units @param {string} typed
 * @returns {[number, string]}
 */
function firstAmount(food, units, typed) {
  const [, count, word] = TYPED_AMOUNT.exec(typed) ?? [];
  const name = word?.toLowerCase() ?? (Number(count) <= MOST_PIECES && "each" in units && "each");
  if (name && name in units) return [Number(count), name];
  const [usual] = food.portions;
  const { lastGrams } = food;
  if (!lastGrams) return [1, usual.label];
  const fits = food.portions.find(({ grams }) => (2 * lastGrams) % grams < 0.2);
  const { label, grams } = fits ?? (isWeighed(food) ? { label: "g", grams: 1 } : usual);
  return [Number((lastGrams / grams).toFixed(2)), label];
}

/** @param {Food} food @param {SaveFood} save */
export function amountForm(food, save, typed = "") {
  const portions = Object.fromEntries(food.portions.map(({ label, grams }) => [label, grams]));
  const measures = isWeighed(food) ? { ...MASSES, ...(food.drink && { ml: 1 }) } : {};
  /** @type {Record<string, number>} */
  const units = { ...portions, ...measures };
  const options = [
    ...food.portions.map((portion) => [portion.label, portionText(food, portion)]),
    ...Object.keys(measures).map((name) => [name, name]),
  ];
  const [count, first] = firstAmount(food, units, typed);
  const figures = h("p.muted", { "aria-live": "polite" });
  function draw() {
    const part = (amount.value * units[unit.value]) / 100;
    const totals = Object.fromEntries(
      Object.entries(food.per100g).map(([name, value]) => [name, (value ?? 0) * part]),
    );
    return fill(figures, showsNumbers() && dotted(kcal(totals.kcal), macros(totals)));
  }
  const amount = numberInput("amount", { required: true, value: count, oninput: draw });
  const unit = select("unit", options, first, { onchange: draw });
  return form(
    ".stack",
    () =>
      save({ foodId: food.id, name: food.name, amount: Number(amount.value), unit: unit.value }),
    h("h3", capital(food.name)),
    h(".fields", field("Amount", amount), field("Unit", unit)),
    draw(),
    food.source === "estimate" && showsNumbers() && h("small", "These figures are an estimate."),
    submit("Log it"),
  );
}

/** @param {Partial<Api<"Entry">>} entry @param {Props} props */
export function figureFields(entry = {}, props = {}) {
  /** @param {string} name @param {Props} [more] */
  const box = (name, more) =>
    numberInput(name, {
      value: entry[/** @type {keyof typeof entry} */ (name)] ?? "",
      ...props,
      ...more,
    });
  return h(
    ".fields",
    field("Calories (kcal)", box("kcal", { required: true })),
    Object.entries(FIGURES).map(([name, text]) => field(text, box(name))),
  );
}

/** @param {FormValues} given */
export function figuresIn(given) {
  const names = ["kcal", ...Object.keys(FIGURES)];
  return Object.fromEntries(names.map((name) => [name, given[name] ? Number(given[name]) : null]));
}

/** @param {SaveFood} save */
export function figuresForm(save) {
  return form(
    ".stack",
    (/** @type {FormValues} */ given) =>
      save({ name: given.name.trim() || null, ...figuresIn(given) }),
    h("h3", "One food, a meal or the whole day"),
    field("What was it?", input("name", { maxlength: 200 })),
    figureFields(),
    submit("Log it"),
  );
}

/**
 * With numbers hidden, a food that cannot be found is still noted.
 * @param {SaveFood} save @param {string} name
 */
export function nameForm(save, name) {
  return form(
    ".stack",
    (/** @type {FormValues} */ given) => save({ name: given.name, kcal: 0, partial: true }),
    field("What was it?", input("name", { required: true, maxlength: 200, value: name })),
    submit("Log it"),
  );
}

/** @param {(food: Food) => void} made @param {string} name */
export function labelForm(made, name) {
  /** @param {FormValues} given @param {HTMLFormElement} element */
  async function save(given, element) {
    const serving = Number(given.serving);
    const scale = given.basis === "serving" ? 100 / serving : 1;
    const per100g = Object.fromEntries(
      Object.entries(figuresIn(given)).map(([key, value]) => [key, (value ?? 0) * scale]),
    );
    const allergens = allergensIn(element);
    /** @type {Api<"FoodCard">} */
    const food = await post("/foods", {
      name: given.name,
      per100g,
      allergens,
      servingGrams: serving,
    });
    const portions = [{ label: "serving", grams: serving }];
    made({ id: food.id, name: food.name, source: "own", per100g, portions });
  }
  const bases = [
    ["serving", "One serving"],
    ["100", "100 g"],
  ];
  return form(
    ".stack",
    save,
    h("h3", "Your own food, from its label"),
    field("Name", input("name", { required: true, maxlength: 80, value: name })),
    h(
      ".fields",
      field("A serving (g)", numberInput("serving", { required: true, min: 1 })),
      field("The figures are for", select("basis", bases)),
    ),
    figureFields({}, { required: true }),
    allergenChoices(),
    submit("Save the food"),
  );
}
