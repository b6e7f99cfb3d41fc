// What only a person's own recipe has: how its lines were read, and the means to correct it.
import { download, patch, remove } from "../core/api.js";
import { h } from "../core/dom.js";
import { capital, dotted, kcal, label, unit } from "../core/format.js";
import { showsNumbers } from "../core/profile.js";
import { go, refresh } from "../core/router.js";
import {
  button,
  field,
  form,
  iconButton,
  input,
  numberInput,
  pills,
  select,
  submit,
} from "../ui/controls.js";
import { confirmed, sheet } from "../ui/sheet.js";
import { card, notice } from "../ui/states.js";
import { addToPlan } from "./planning.js";
import { resolve } from "./resolve.js";

const SPOONFUL_GRAMS = 14;
const BASES = { "100g": "in 100 g", recipe: "in all" };
const named = (ids) => ids.map((id) => [id, label(id)]);
const linesOf = (text) =>
  text
    .split("\n")
    .map((line) => line.trim())
    .filter(Boolean);

async function change(recipe, changes, open) {
  await patch(`/recipes/${recipe.id}`, changes);
  open?.close();
  await refresh();
}

function edit(recipe) {
  function read(element) {
    const given = new FormData(element);
    return {
      name: given.get("name"),
      servings: Number(given.get("servings")) || null,
      minutes: Number(given.get("minutes")) || null,
      difficulty: given.get("difficulty"),
      mealSlots: given.getAll("mealSlots"),
      lines: linesOf(given.get("lines")),
      steps: linesOf(given.get("steps")),
      notes: linesOf(given.get("notes")),
    };
  }
  // Only what was changed is sent, so that a guess does not become the person's word.
  function save() {
    const changed = Object.entries(read(element)).filter(
      ([key, value]) => JSON.stringify(value) !== JSON.stringify(first[key]),
    );
    return change(recipe, Object.fromEntries(changed), open);
  }
  const area = (name) => h("textarea", { name, rows: 6, value: recipe[name].join("\n") });
  const element = form(
    ".stack",
    save,
    field("Name", input("name", { value: recipe.name, required: true })),
    h(
      ".fields",
      field("Servings", numberInput("servings", { value: recipe.servings ?? "", step: 1, min: 1 })),
      field("Minutes", numberInput("minutes", { value: recipe.minutes, step: 1 })),
    ),
    field("Difficulty", select("difficulty", named(["easy", "medium", "hard"]), recipe.difficulty)),
    h(
      "fieldset",
      h("legend", "Good for"),
      pills("mealSlots", named(["breakfast", "lunch", "dinner", "snack"]), recipe.mealSlots),
    ),
    field("Ingredients, one a line", area("lines")),
    field("Steps, one a line", area("steps")),
    field("Notes", area("notes")),
    submit("Save"),
  );
  const first = read(element);
  const open = sheet("Edit the recipe", element);
}

export function tools(recipe) {
  async function erase() {
    if (!(await confirmed("Delete this recipe?", "Plans that already have it keep it.", "Delete")))
      return;
    await remove(`/recipes/${recipe.id}`);
    go("import");
  }
  return [
    iconButton("edit", "Edit", () => edit(recipe)),
    iconButton("download", "Export", () =>
      download(`/recipes/${recipe.id}/export`, `${recipe.name}.json`),
    ),
    iconButton("bin", "Delete", erase),
  ];
}

export function remarks(recipe) {
  const stated =
    showsNumbers() &&
    recipe.stated?.kcal &&
    ` It states ${kcal(recipe.stated.kcal)} ${BASES[recipe.stated.basis] ?? "a serving"}.`;
  return [
    recipe.whyNot.map(({ text }) => notice(text, "warn")),
    recipe.warnings.map(({ code, text }) => notice([text, code === "nutrition_differs" && stated])),
  ];
}

function row(recipe, index) {
  const { status, name, grams, problem, assumed, unvetted } = recipe.readings[index];
  const text = recipe.lines[index];
  if (status === "heading") return h("li", h("h3", text));
  const blocks = (status === "unmatched" && !assumed) || (unvetted && isHeldBack(recipe));
  const verb = blocks ? "Match" : "Change";
  const props = {
    "aria-label": `${verb}: ${text}`,
    "data-key": `line-${index}`,
    class: blocks ? "primary" : "quiet",
  };
  const weight =
    grams && (grams < SPOONFUL_GRAMS ? `${Number(grams.toFixed(1))} g` : unit("g").text(grams));
  return h(
    "li",
    h(
      "div",
      text,
      blocks
        ? h("small.needs", problem ?? "It may hold something that you or your household avoid.")
        : h("small", dotted(capital(name ?? ""), weight, assumed)),
    ),
    button(verb, () => resolve(recipe, index), props),
  );
}

const isHeldBack = (recipe) => recipe.whyNot.some(({ code }) => code === "unvetted_lines");
const needsALook = ({ status, assumed, unvetted }) => status === "unmatched" || assumed || unvetted;
const rows = (recipe, wanted) =>
  recipe.readings.map((one, index) => wanted(one) && row(recipe, index)).filter(Boolean);

/** All that was taken for granted or is left to settle, in one place. */
export function toSettle(recipe) {
  const lines = rows(recipe, needsALook);
  if (!(lines.length || recipe.servingsAssumed)) return null;
  const step = (name, text, servings) =>
    iconButton(name, text, () => change(recipe, { servings }), { disabled: servings < 1 });
  const servings = h(
    "li",
    h("div", `Serves ${recipe.servings}`, h("small", "Estimated from the weight of the dish")),
    step("minus", "It serves fewer", recipe.servings - 1),
    step("plus", "It serves more", recipe.servings + 1),
  );
  return card(
    recipe.plannable ? "What was assumed" : "To settle",
    null,
    h("ul.readings", recipe.servingsAssumed && servings, lines),
    recipe.plannable && !recipe.notSafe.length && h(".row.end", addToPlan(recipe)),
  );
}

export function readings(recipe) {
  const lines = rows(recipe, (one) => !needsALook(one));
  return lines.length > 0 && card("How its lines were read", null, h("ul.readings", lines));
}

/** What its words imply beyond its list. The person can clear each. */
export function flags(recipe) {
  function row(words) {
    const counted = !recipe.notInIt.includes(words);
    const notInIt = counted
      ? [...recipe.notInIt, words]
      : recipe.notInIt.filter((other) => other !== words);
    const held = (recipe.implied[words] ?? []).map((name) => label(name).toLowerCase());
    const counts = held.length ? `Counted as ${held.join(", ")}` : "Counted as in the dish";
    return h(
      "li",
      h("div", capital(words), h("small", counted ? counts : "You say that it is not in the dish")),
      button(counted ? "Not in it" : "Count it", () => change(recipe, { notInIt }), {
        class: "quiet",
        "aria-label": `${counted ? "Not in it" : "Count it"}: ${words}`,
        "data-key": `mention-${words}`,
      }),
    );
  }
  const all = [...new Set([...recipe.mentions.map((one) => one.words), ...recipe.otherFoods])];
  if (!all.length) return null;
  return card(
    "Named, but not in its list",
    null,
    h("p.muted", "These count for your allergies and diet, unless you say otherwise."),
    h("ul.readings", all.map(row)),
  );
}
