// Saying what an ingredient line is: a known food, or a new one from its label.
import { post, put } from "../core/api.js";
import { fill, h } from "../core/dom.js";
import { findFoods } from "../core/foods.js";
import { capital, label } from "../core/format.js";
import { refresh } from "../core/router.js";
import { allergenChoices, allergensIn } from "../ui/allergen-choices.js";
import { button, field, form, input, numberInput, pills, search, submit } from "../ui/controls.js";
import { sheet } from "../ui/sheet.js";

const FIGURES = {
  kcal: "Calories (kcal)",
  protein: "Protein (g)",
  carbs: "Carbs, with fibre (g)",
  fat: "Fat (g)",
  fiber: "Fibre (g)",
  sodium: "Sodium (mg)",
};
const OPTIONAL = ["fiber", "sodium"];
const SOURCES =
  "plants red_meat pork poultry fish shellfish dairy egg honey gelatin rennet alcohol";

function labelForm(weight, save) {
  const sources = SOURCES.split(" ").map((id) => [id, label(id)]);
  function read(given, element) {
    const per100g = Object.fromEntries(
      Object.keys(FIGURES).map((key) => [key, Number(given[key])]),
    );
    const food = {
      name: given.name,
      per100g,
      allergens: allergensIn(element),
      madeOf: new FormData(element).getAll("madeOf"),
    };
    return save({ food, grams: Number(given.grams) });
  }
  return form(
    ".stack",
    read,
    h(".fields", field("Name", input("name", { required: true, maxlength: 80 })), weight),
    h("h3", "In 100 g, from the label"),
    h(
      ".fields",
      Object.entries(FIGURES).map(([key, text]) =>
        field(text, numberInput(key, { required: !OPTIONAL.includes(key) })),
      ),
    ),
    allergenChoices(),
    h("fieldset", h("legend", "Made from, for diets"), pills("madeOf", sources)),
    submit("Add this food"),
  );
}

export function resolve(recipe, index) {
  const reading = recipe.readings[index];
  const line = () => h("p", h("b", recipe.lines[index]));
  const weight = () =>
    field(
      "Grams in the recipe",
      numberInput("grams", {
        required: true,
        value: reading.grams ? Math.round(reading.grams * 10) / 10 : "",
      }),
    );
  const next = (content) => open.show(line(), content).querySelector("input").focus();

  async function save(resolution) {
    await put(`/recipes/${recipe.id}/lines/${index}`, resolution);
    open.close();
    await refresh();
  }
  function option({ foodId, name }) {
    const amount = () =>
      form(
        ".stack",
        ({ grams }) => save({ foodId, grams: Number(grams) }),
        h("h3", capital(name)),
        weight(),
        submit("Use this food"),
      );
    return h("button.option", { type: "button", onclick: () => next(amount()) }, capital(name));
  }
  async function find(q) {
    if (!q) return likely.map(option);
    const items = await findFoods(q, 8);
    return items.length
      ? items.map(({ id, name }) => option({ foodId: id, name }))
      : h("p.muted", "No food has that name.");
  }
  async function suggest() {
    const { lines, notice } = await post(`/recipes/${recipe.id}/suggestions`);
    const found = lines.find((one) => one.index === index)?.suggestions ?? [];
    fill(
      results,
      notice && h("p.muted", notice),
      found.length ? found.map(option) : h("p.muted", "Nothing comes close."),
    );
  }

  const likely = [
    ...(reading.foodId && !reading.foodId.startsWith("written_") ? [reading] : []),
    ...reading.suggestions.filter((one) => one.foodId !== reading.foodId),
  ];
  const results = h(".options", likely.map(option));
  // Where only the amount was assumed, that is all there is to change.
  const amountOnly =
    reading.status === "matched" &&
    !reading.unvetted &&
    form(
      ".stack",
      ({ grams }) => save({ foodId: reading.foodId, grams: Number(grams) }),
      weight(),
      submit(`Save as ${reading.name}`),
    );
  const open = sheet("Which food is this?", [
    line(),
    amountOnly,
    search("Search foods", results, find),
    results,
    h(
      ".row",
      button("Add it from its label", () => next(labelForm(weight(), save)), { icon: "plus" }),
      (reading.status === "unmatched" || reading.unvetted) && button("Suggest foods", suggest),
    ),
  ]);
}
