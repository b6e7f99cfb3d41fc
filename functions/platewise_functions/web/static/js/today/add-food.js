// @ts-check
// Finding a food to log: by search, among recent foods and saved meals, or from yesterday.
import { get, getAll, post, remove } from "../core/api.js";
import { addDays } from "../core/dates.js";
import { fill, h } from "../core/dom.js";
import { capital, dotted, kcal } from "../core/format.js";
import { showsNumbers } from "../core/profile.js";
import { button, field, form, guarded, iconButton, input, search, submit } from "../ui/controls.js";
import { confirmed, sheet } from "../ui/sheet.js";
import { toast } from "../ui/toast.js";
import { amountOf } from "./entries.js";
import { amountForm, figuresForm, labelForm, nameForm, portionText } from "./food-forms.js";
import { asRequest, log } from "./logging.js";

/** @typedef {Api<"Entry">} Entry */

/** @type {Partial<Record<Food["source"], string>>} */
const SOURCES = {
  saved_meal: "saved meal",
  own: "your food",
  recipe: "recipe",
  estimate: "estimate",
};

/** @param {string} name @param {string} detail @param {() => unknown} act */
function option(name, detail, act) {
  const props = { type: "button", onclick: guarded(act) };
  return h("button.option", props, h("span", h("b", capital(name)), h("small", detail)));
}

/**
 * `act` gets the entries that are left ticked, and the form's other values.
 * @param {Entry[]} entries @param {(chosen: Entry[], given: FormValues) => unknown} act
 * @param {...Child} rest
 */
function entryPicker(entries, act, ...rest) {
  /** @param {FormValues} given @param {HTMLFormElement} element */
  function chosen(given, element) {
    const ids = new FormData(element).getAll("entry");
    if (!ids.length) throw new Error("Tick at least one.");
    return act(
      entries.filter(({ id }) => ids.includes(id)),
      given,
    );
  }
  /** @param {Entry} entry */
  const row = (entry) =>
    h(
      "label.pill",
      input("entry", { type: "checkbox", value: entry.id, checked: !entry.mealId }),
      dotted(capital(entry.name ?? "Food"), amountOf(entry)),
    );
  return form(".stack", chosen, h(".chips", entries.map(row)), rest);
}

/**
 * A planned meal belongs to its day, so it is logged again as its recipe.
 * @param {Entry} entry @param {string} date @returns {Partial<Api<"LogRequest">>}
 */
function repeated(entry, date) {
  const { mealId, planId, again, note, ...request } = asRequest(entry);
  if (!mealId) return { ...request, date };
  const { dishId, name, mealSlot, kcal, protein, carbs, fat } = entry;
  return dishId
    ? { ...request, date, recipeId: dishId }
    : { kind: "food", date, name, mealSlot, kcal, protein, carbs, fat };
}

/** @param {Entry[]} entries */
export function saveAsMeal(entries) {
  /** @param {Entry[]} chosen @param {FormValues} given */
  async function save(chosen, { name }) {
    await post("/saved-meals", { name, entryIds: chosen.map(({ id }) => id) });
    open.close();
    toast(`Saved “${name}”. It is under Log food.`);
  }
  const name = field("Name", input("name", { required: true, maxlength: 80 }));
  const open = sheet("Save as a meal", entryPicker(entries, save, name, submit("Save")));
}

/** @param {string} date */
export function addFood(date) {
  /** @type {SaveFood} */
  const save = (entry) => log({ kind: "food", date, ...entry }, open);
  const back = button("Back to the search", () => open.show(start), {
    class: "chip",
    icon: "back",
  });
  /** @param {Child} view */
  const show = (view) => open.show(view, h(".row", back)).querySelector("input")?.select();
  /** @param {Food} food */
  const choose = (food) => show(amountForm(food, save, box.value));

  /** @param {Api<"FoundFood">} food */
  function found(food) {
    const [usual] = food.portions;
    const energy = showsNumbers() && kcal(((food.per100g.kcal ?? 0) * usual.grams) / 100);
    const detail = dotted(portionText(food, usual), energy, SOURCES[food.source]);
    return option(food.name, detail, () => choose(food));
  }

  /** @param {Api<"SavedMeal">} meal */
  function saved({ id, name, items, totals }) {
    async function forget() {
      if (!(await confirmed(`Remove “${name}”?`, "What you logged stays.", "Remove"))) return;
      await remove(`/saved-meals/${id}`);
      fill(results, await find(""));
    }
    const parts = items.map((item) => item.name).join(", ");
    return h(
      ".saved",
      option(name, dotted(parts, showsNumbers() && kcal(totals.kcal)), () =>
        save({ savedMealId: id }),
      ),
      iconButton("bin", `Remove ${name}`, forget),
    );
  }

  /** @param {string} q @returns {Promise<Child>} */
  async function find(q) {
    /** @type {[Api<"Listing_FoundFood_">, Api<"SavedMeal">[]]} */
    const [{ items }, meals] = await Promise.all([
      get("/search/foods", { q, limit: 12 }),
      q ? [] : getAll("/saved-meals"),
    ]);
    if (q) return items.length ? items.map(found) : h("p.muted", "No food has that name.");
    const recent = items.filter(({ source }) => source !== "saved_meal");
    return [
      meals.length > 0 && [h("h3", "Saved meals"), meals.map(saved)],
      recent.length > 0 && [h("h3", "Recent"), recent.map(found)],
    ];
  }

  async function yesterday() {
    const before = addDays(date, -1);
    /** @type {Entry[]} */
    const entries = await getAll("/log", { kind: "food", from: before, to: before });
    if (!entries.length) return toast("No food is logged for the day before.");
    /** @param {Entry[]} chosen */
    const again = (chosen) =>
      log(
        chosen.map((entry) => repeated(entry, date)),
        open,
      );
    show([h("h3", "What did you have again?"), entryPicker(entries, again, submit("Log these"))]);
  }

  const results = h(".options");
  const box = search("Search foods", results, find);
  /** @param {string} text @param {() => unknown} act */
  const chip = (text, act) => button(text, act, { class: "chip" });
  const start = [
    box,
    h(
      ".chips",
      chip("Same as yesterday", yesterday),
      showsNumbers()
        ? [
            chip("Type the figures", () => show(figuresForm(save))),
            chip("From a label", () => show(labelForm(choose, box.value))),
          ]
        : chip("Just note it", () => show(nameForm(save, box.value))),
    ),
    results,
  ];
  const open = sheet("Log food", start, { kind: "tall" });
  box.dispatchEvent(new Event("input"));
  box.focus();
}
