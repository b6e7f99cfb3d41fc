// @ts-check
// Editors for the profile's lists of records: the household, the routine and days' own targets.

import { get } from "../core/api.js";
import { ALLERGENS, CHOICES } from "../core/choices.js";
import { WEEKDAYS } from "../core/dates.js";
import { fill, h } from "../core/dom.js";
import { label, unit } from "../core/format.js";
import { profile, showsNumbers } from "../core/profile.js";
import {
  button,
  field,
  iconButton,
  input,
  numberInput,
  pills,
  search,
  select,
} from "../ui/controls.js";
import { editor, listOf, numberOrNull, pairs, recipeName, ticked } from "./fields.js";

/** @typedef {{ controls: Child, read: () => object }} Row */

const DAYS = WEEKDAYS.map((day) => [day, label(day).slice(0, 3)]);
const KINDS = [
  ["out", "Eaten out, or I see to it myself"],
  ["skip", "No meal"],
  ["fixed", "Always this recipe"],
  ["same", "The same dish, chosen for me"],
  ["cook", "Packed, quick or at another time"],
];

/** @param {string} title @param {...Child} content */
const group = (title, ...content) => h("fieldset.wide", h("legend", title), content);
/** @param {HTMLInputElement} box @param {string} title */
const check = (box, title) => h("label.check.wide", box, title);
/** @param {Slot[]} held */
const slotsWith = (held) => pairs([...new Set([...profile.mealSlots, ...held])].join(" "));

/**
 * `row` gives one record's controls, and a function that reads them.
 * @template {"household" | "routine" | "dayTargets"} Name @param {Name} name @param {string} title
 * @param {string} adding
 * @param {(record: Partial<Profile[Name][number]>) => Row | Promise<Row>} row
 */
async function records(name, title, adding, row) {
  /** @type {[HTMLElement, Set<Row>]} */
  const [list, rows] = [h(".stack"), new Set()];
  /** @param {Partial<Profile[Name][number]>} record */
  async function add(record) {
    const made = await row(record);
    function drop() {
      rows.delete(made);
      element.remove();
    }
    const element = h(".record", h(".fields", made.controls), iconButton("bin", "Remove", drop));
    rows.add(made);
    list.append(element);
    return element;
  }
  for (const record of profile[name]) await add(record);
  const more = async () => (await add({})).querySelector("input, select").focus();
  const element = group(title, list, h(".row", button(adding, more, { icon: "plus" })));
  return editor(name, element, () => [...rows].map(({ read }) => read()));
}

/** @param {Partial<Api<"Member">>} one */
function member(one) {
  const { slots = ["dinner"], allergens = [], avoidIngredients = [] } = one;
  const name = input("name", { value: one.name ?? "", required: true, maxlength: 40 });
  const servings = numberInput("servings", { value: one.servings ?? 1, required: true, max: 10 });
  const diet = select("diet", pairs(CHOICES.dietType), one.dietType);
  const child = input("child", { type: "checkbox", checked: one.child ?? false });
  const meals = pills("slots", slotsWith(slots), slots);
  const { awayOn = [], weekendSlots = [] } = one;
  const weekends = pills("weekendSlots", slotsWith(weekendSlots), weekendSlots);
  const away = pills("awayOn", DAYS, awayOn);
  const common = pills("theirAllergens", pairs(ALLERGENS), allergens);
  const rare = input("rare", {
    value: allergens.filter((id) => !ALLERGENS.includes(id)).join(", "),
  });
  const everywhere = input("everywhere", {
    type: "checkbox",
    checked: one.allergensEverywhere ?? true,
  });
  const avoided = input("avoided", { value: avoidIngredients.join(", ") });
  const allergies = h(
    "details.wide",
    { open: allergens.length > 0 },
    h("summary", "Their allergies"),
    h(
      ".stack",
      common,
      field(
        "Other allergies, with commas between",
        rare,
        "To be safe, one tree nut counts as all of them.",
      ),
      check(everywhere, "Keep these out of every meal, not only theirs"),
    ),
  );
  return {
    controls: [
      field("Name", name),
      field("Servings that they eat", servings),
      field("Diet", diet),
      field("Foods that they won't eat", avoided),
      check(child, "A child"),
      group("Meals with you", meals),
      h(
        "details.wide",
        { open: awayOn.length + weekendSlots.length > 0 },
        h("summary", "Days that differ"),
        h(".stack", group("More meals at weekends", weekends), group("Away each week", away)),
      ),
      allergies,
    ],
    read: () => ({
      name: name.value.trim(),
      servings: Number(servings.value),
      slots: ticked(meals),
      dietType: diet.value,
      allergens: [...ticked(common), ...listOf(rare.value)],
      avoidIngredients: listOf(avoided.value),
      child: child.checked,
      awayOn: ticked(away),
      weekendSlots: ticked(weekends),
      allergensEverywhere: everywhere.checked,
    }),
  };
}

/** @param {Api<"RoutineEntry">["recipeId"]} id */
async function recipePicker(id) {
  const [chosen, results] = [h("b", id ? await recipeName(id) : "None yet"), h(".options")];
  const picker = { id };
  /** @param {Api<"RecipeCard"> | Api<"OwnRecipeCard">} recipe */
  function option(recipe) {
    function onclick() {
      picker.id = recipe.id;
      fill(chosen, recipe.name);
      fill(results);
    }
    return h("button.option", { type: "button", onclick }, recipe.name);
  }
  /** @param {string} q */
  async function find(q) {
    /** @type {Pick<Api<"Listing_Union_RecipeCard__OwnRecipeCard__">, "items">} */
    const { items } = q ? await get("/recipes", { q, forMe: true, limit: 6 }) : { items: [] };
    return items.length || !q ? items.map(option) : h("p.muted", "No recipe has those words.");
  }
  const element = group("Recipe", chosen, search("Find a recipe", results, find), results);
  return Object.assign(picker, { element });
}

/** @param {Partial<Api<"RoutineEntry">>} one */
async function habit(one) {
  const kind = select("kind", KINDS, one.sameDish ? "same" : one.kind);
  const slots = [...slotsWith(one.slot ? [one.slot] : []), ["", "The whole day"]];
  const slot = select("slot", slots, one.kind ? (one.slot ?? "") : profile.mealSlots.at(0));
  const days = pills("days", DAYS, one.days ?? []);
  const kcal = numberInput("kcal", { value: one.kcal ?? "", step: 1, placeholder: "The usual" });
  const time = input("time", { type: "time", value: one.time ?? "" });
  const minutes = numberInput("minutes", { value: one.minutes ?? "", step: 1, placeholder: "Any" });
  const recipe = await recipePicker(one.recipeId);
  /** @type {[HTMLElement, () => unknown][]} */
  const parts = [
    [field("Calories to keep for it", kcal), () => showsNumbers() && kind.value === "out"],
    [field("Time", time), () => kind.value === "cook" || time.value],
    [field("Minutes to make it", minutes), () => kind.value === "cook" || minutes.value],
    [recipe.element, () => kind.value === "fixed"],
  ];
  function show() {
    for (const [element, applies] of parts) element.hidden = !applies();
  }
  kind.addEventListener("change", show);
  show();
  return {
    controls: [
      field("Meal", slot),
      field("What happens", kind),
      group("On", days),
      parts.map(([element]) => element),
    ],
    read: () => ({
      days: ticked(days),
      slot: slot.value || null,
      kind: kind.value === "same" ? "cook" : kind.value,
      sameDish: kind.value === "same",
      recipeId: kind.value === "fixed" ? recipe.id : null,
      kcal: ["out", "fixed"].includes(kind.value) ? numberOrNull(kcal.value) : null,
      time: time.value || null,
      minutes: numberOrNull(minutes.value),
    }),
  };
}

/** @param {Partial<Api<"DayTarget">>} one */
function dayTarget(one) {
  const named = Array.isArray(one.days);
  const sorts = [
    ["training", "Training days"],
    ["rest", "Rest days"],
    ["", "Certain weekdays"],
  ];
  const sort = select("sort", sorts, named ? "" : one.days);
  const days = group("On", pills("days", DAYS, named ? /** @type {string[]} */ (one.days) : []));
  /** @param {"kcal" | "carbs"} name */
  const figure = (name) => numberInput(name, { value: one[name] ?? "", placeholder: "Any" });
  const [kcal, carbs] = [figure("kcal"), figure("carbs")];
  function show() {
    days.hidden = Boolean(sort.value);
  }
  sort.addEventListener("change", show);
  show();
  return {
    controls: [field("Days", sort), days, field("Calories", kcal), field("Carbs (g)", carbs)],
    read: () => ({
      days: sort.value || ticked(days),
      kcal: numberOrNull(kcal.value),
      carbs: numberOrNull(carbs.value),
    }),
  };
}

export const household = () => records("household", "Who eats with you", "Add a person", member);
export const routine = () => records("routine", "Every week", "Add a habit", habit);
export const dayTargets = () =>
  records("dayTargets", "Other targets on some days", "Add days", dayTarget);

export function limits() {
  const boxes = Object.entries({
    sodium: "Sodium a day (mg)",
    satFat: "Saturated fat a day (g)",
    carbsPerMeal: "Carbohydrate a meal (g)",
    kcalPerMeal: "Calories a meal",
  }).map(([name, title]) => {
    const box = numberInput(name, {
      value: profile.limits[/** @type {keyof Api<"EatingLimits">} */ (name)] ?? "",
      placeholder: "None",
    });
    return { name, box, element: field(title, box) };
  });
  const shown = boxes.filter(({ name }) => showsNumbers() || name !== "kcalPerMeal");
  const element = group(
    "Limits that no plan may pass",
    h(
      ".fields",
      shown.map((one) => one.element),
    ),
  );
  return editor("limits", element, () =>
    Object.fromEntries(boxes.map(({ name, box }) => [name, numberOrNull(box.value)])),
  );
}

export function loads() {
  /** @type {[string, Partial<Api<"Loads">>]} */
  const [own, { dumbbells = [], barbellStep }] = [unit("kg").name, profile.loads ?? {}];
  /** @param {string} weight */
  const bare = (weight) => weight.replace(` ${own}`, "");
  /** @param {string} typed */
  const named = (typed) => (/[a-z]/i.test(typed) ? typed : `${typed} ${own}`);
  const rack = input("dumbbells", {
    value: dumbbells.map(bare).join(", "),
    placeholder: "A usual gym's",
  });
  const step = input("barbellStep", {
    value: bare(barbellStep ?? ""),
    placeholder: own === "lb" ? "5" : "2.5",
  });
  const element = group(
    "Your dumbbells and plates",
    h(
      ".fields",
      field(`Dumbbells (${own})`, rack, "Each one, with commas between."),
      field(`Smallest barbell step (${own})`, step, "Both sides together."),
    ),
  );
  return editor("loads", element, () => ({
    dumbbells: listOf(rack.value).map(named),
    barbellStep: step.value.trim() ? named(step.value.trim()) : null,
  }));
}
