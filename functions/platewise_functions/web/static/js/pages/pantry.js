// @ts-check
// What is at home: as it was set, less what the weeks since have used.
import { get, put } from "../core/api.js";
import { h } from "../core/dom.js";
import { findFoods } from "../core/foods.js";
import { capital, dotted } from "../core/format.js";
import { profile } from "../core/profile.js";
import { link, refresh } from "../core/router.js";
import {
  button,
  field,
  form,
  iconButton,
  linkButton,
  numberInput,
  search,
  select,
  submit,
} from "../ui/controls.js";
import { sheet } from "../ui/sheet.js";
import { card, empty, pageHead } from "../ui/states.js";

const GRAMS_AN_OUNCE = 28.349523;

/** @param {string} foodId @param {number} grams */
async function store(foodId, grams) {
  await put(`/pantry/${foodId}`, { grams });
  await refresh();
}

/** @param {Api<"FoodCard">} food */
function askAmount(food) {
  /** @type {Record<string, number>} */
  const weights =
    profile.units === "us" ? { oz: GRAMS_AN_OUNCE, lb: 16 * GRAMS_AN_OUNCE } : { g: 1, kg: 1000 };
  const size = profile.units === "us" ? food.pack.size : food.pack.metric;
  const packed = !["each", "loose"].includes(food.pack.unit);
  /** @type {Record<string, number>} */
  const units = {
    ...(food.measures.each && { each: food.measures.each }),
    ...weights,
    ...(packed && { [dotted(food.pack.unit, size)]: food.pack.grams }),
  };
  /** @param {FormValues} given */
  async function save({ amount, unit }) {
    await store(food.id, Number(amount) * units[unit]);
    open.close();
  }
  const choices = Object.keys(units).map((name) => [name, name]);
  const open = sheet(
    capital(food.name),
    form(
      ".stack",
      save,
      h(
        ".fields",
        field("How much is there now?", numberInput("amount", { required: true })),
        field("Unit", select("unit", choices, choices[0][0])),
      ),
      h("small", "Count what you have bought this week too."),
      submit("Save"),
    ),
    { kind: "small" },
  );
}

/** @param {Api<"Shelved">} item */
function row({ foodId, name, grams, display, after, setGrams }) {
  const later = after ? `${after} left after this week` : "none left after this week";
  let state = dotted(grams > 0 && display, after !== display && later);
  if (!grams && !after) state = "Used up";
  return h(
    "li.item",
    h(
      "span.shelved",
      h("b", capital(name)),
      h("small", dotted(state, !setGrams && "from your shopping")),
    ),
    button("Change", async () => askAmount(await get(`/foods/${foodId}`)), {
      class: "quiet",
      "aria-label": `Change ${name}`,
      "data-key": `change-${foodId}`,
    }),
    iconButton("bin", `Remove ${name}`, () => store(foodId, 0)),
  );
}

export default async function pantry() {
  /** @type {Api<"Listing_Shelved_">} */
  const { items } = await get("/stock");
  const results = h(".options");
  /** @param {string} q */
  async function find(q) {
    if (!q) return null;
    /** @param {Api<"FoodCard">} food */
    const option = (food) =>
      h("button.option", { type: "button", onclick: () => askAmount(food) }, capital(food.name));
    /** @type {Api<"FoodCard">[]} */
    const found = await findFoods(q, 6);
    return found.length ? found.map(option) : h("p.muted", "No food has that name.");
  }
  /** @param {string} title @param {Api<"Shelved">[]} some */
  const shelf = (title, some) =>
    some.length > 0 && card(title, h("small", some.length), h("ul", some.map(row)));
  return [
    pageHead("At home", "Pantry", linkButton("Shopping", link("shopping"), { icon: "back" })),
    search("Add a food that you have", results, find),
    results,
    items.length
      ? h(
          ".aisles",
          shelf(
            "Food",
            items.filter((item) => !item.staple),
          ),
          shelf(
            "Cupboard staples",
            items.filter((item) => item.staple),
          ),
        )
      : empty(
          "shopping",
          "Nothing here yet",
          "Add what you have, and your lists leave it out. What is left of the packs that you tick off shows here too.",
        ),
  ];
}
