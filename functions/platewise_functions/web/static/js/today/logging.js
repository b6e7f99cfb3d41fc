// Adding to the log, and the forms for what takes more than a tap.
import { post, remove } from "../core/api.js";
import { today } from "../core/dates.js";
import { h } from "../core/dom.js";
import { findFoods } from "../core/foods.js";
import { capital, kcal, unit } from "../core/format.js";
import { loadProfile, showsNumbers } from "../core/profile.js";
import { link, refresh } from "../core/router.js";
import { field, form, input, numberInput, search, select, submit } from "../ui/controls.js";
import { sheet } from "../ui/sheet.js";
import { referral } from "../ui/states.js";
import { toast } from "../ui/toast.js";

let drawnAsToday = null;

/** The page says which date it has drawn, so that a tap after the day's end goes to the new day. */
export function showing(date) {
  drawnAsToday = date === today() ? date : null;
}

export const hasRolledOver = (date) => date === drawnAsToday && date !== today();

/** For a tap on yesterday's plan, which is not what is being done today. */
export async function showNewDay() {
  history.replaceState(null, "", link("today"));
  await refresh();
  toast("A new day has begun. Here is its plan.");
}

export async function log(entry, open) {
  const rolledOver = hasRolledOver(entry.date);
  const logged = await post("/log", rolledOver ? { ...entry, date: today() } : entry);
  if (rolledOver) history.replaceState(null, "", link("today"));
  open?.close();
  if (logged.referral) await loadProfile();
  await refresh();
  if (logged.referral)
    sheet("Please read this", [
      referral(logged.referral),
      logged.message && h("p", logged.message),
    ]);
  else if (logged.message) toast(logged.message);
}

export async function unlog(entries) {
  for (const { id } of entries) await remove(`/log/${id}`);
  await refresh();
}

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

function amountForm(food, save) {
  const units = [...Object.keys(food.measures), "g", "oz"];
  const byCount = units[0] !== "g";
  return form(
    ".stack",
    (given) => save({ foodId: food.id, amount: Number(given.amount), unit: given.unit }),
    h("h3", capital(food.name)),
    h(
      ".fields",
      field("Amount", numberInput("amount", { required: true, value: byCount ? 1 : 100 })),
      field(
        "Unit",
        select(
          "unit",
          units.map((name) => [name, name]),
          units.includes("each") ? "each" : units[0],
        ),
      ),
    ),
    submit("Log it"),
  );
}

function figuresForm(save) {
  return form(
    ".stack",
    ({ name, kcal, protein }) =>
      save({
        name: name.trim() || undefined,
        kcal: Number(kcal),
        protein: protein ? Number(protein) : undefined,
      }),
    h("h3", "Or give the figures"),
    field("What was it?", input("name", { maxlength: 200 })),
    h(
      ".fields",
      field("Calories (kcal)", numberInput("kcal", { required: true })),
      field("Protein (g)", numberInput("protein")),
    ),
    submit("Log it"),
  );
}

export function addFood(date) {
  const save = (entry) => log({ kind: "food", date, ...entry }, open);
  const results = h(".options");
  async function find(q) {
    if (!q) return null;
    const items = await findFoods(q, 6);
    function option(food) {
      const onclick = () => open.show(amountForm(food, save)).querySelector("input").select();
      return h(
        "button.option",
        { type: "button", onclick },
        h(
          "span",
          h("b", capital(food.name)),
          showsNumbers() && h("small", `${kcal(food.per100g.kcal)} in 100 g`),
        ),
      );
    }
    return items.length ? items.map(option) : h("p.muted", "No food has that name.");
  }
  const open = sheet("Log something else", [
    search("Search foods", results, find),
    results,
    showsNumbers() && figuresForm(save),
  ]);
}
