// Adding to the log and taking from it.
import { patch, post, remove } from "../core/api.js";
import { today } from "../core/dates.js";
import { h } from "../core/dom.js";
import { loadProfile } from "../core/profile.js";
import { link, main, redraw, refresh } from "../core/router.js";
import { sheet } from "../ui/sheet.js";
import { referral } from "../ui/states.js";
import { toast } from "../ui/toast.js";

const ALWAYS = ["kind", "date", "note", "name", "mealSlot", "partial"];
// By the field that says what an entry is: the fields that go with it.
const SOURCES = {
  mealId: ["planId", "portionMultiplier", "again"],
  recipeId: ["portionMultiplier"],
  savedMealId: ["portionMultiplier"],
  foodId: ["grams", "amount", "unit"],
  kcal: ["protein", "carbs", "fat"],
  ml: [],
  weightKg: [],
  measure: ["value", "unit"],
  kind: ["exercises", "minutes", "distanceKm"],
};

let drawnAsToday = null;
let queue = Promise.resolve();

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

/** What would log this entry again. */
export function asRequest(entry) {
  const has = (name) => (entry[name] ?? null) !== null;
  const source = Object.keys(SOURCES).find(has);
  const names = [...ALWAYS, source, ...SOURCES[source]].filter(
    (name) => has(name) && !(name === "grams" && has("amount")),
  );
  return Object.fromEntries(names.map((name) => [name, entry[name]]));
}

const allButTheDay = (path, last) => main.dataset.page === "today" && path !== "/today" && last;

/** Draws a tap's result before the server has answered, and takes it back if that fails. */
async function ahead(foresee, send) {
  const before = new Map();
  await redraw((path, last) => {
    before.set(path, last);
    return path === "/today" ? foresee(last) : last;
  });
  try {
    await send();
  } catch (error) {
    await redraw((path, last) => (path === "/today" ? before.get(path) : last));
    throw error;
  }
}

export function logMeal(date, planId, mealId) {
  const tick = (meal) => (meal.id === mealId ? { ...meal, logged: true } : meal);
  return ahead(
    (day) => ({ ...day, meals: day.meals.map(tick) }),
    () => log({ kind: "food", date, planId, mealId }),
  );
}

async function shown(logged, open, text, undo) {
  open?.close();
  if (logged.referral) await loadProfile();
  await (logged.referral || logged.kind === "workout" ? refresh() : redraw(allButTheDay));
  if (logged.referral)
    sheet("Please read this", [
      referral(logged.referral),
      logged.message && h("p", logged.message),
    ]);
  else if (logged.message || text) toast(logged.message ?? text, { undo });
}

async function erase(entries) {
  for (const { id } of entries) await remove(`/log/${id}`);
  await refresh();
}

/** `open` is the sheet that it came from. */
export async function log(entries, open) {
  const done = [];
  for (const entry of [entries].flat()) {
    const rolledOver = hasRolledOver(entry.date);
    done.push(await post("/log", rolledOver ? { ...entry, date: today() } : entry));
    if (rolledOver) history.replaceState(null, "", link("today"));
  }
  const names = open && done.map(({ name }) => name).filter(Boolean);
  const text = names?.length ? `Logged ${names.join(", ")}.` : null;
  await shown(done.find((one) => one.referral) ?? done.at(-1), open, text, () => erase(done));
}

/** For a button that is tapped several times running: each tap waits its turn, and counts. */
export function logWater(date, ml) {
  const fuller = (day) => ({ ...day, water: { ...day.water, loggedMl: day.water.loggedMl + ml } });
  const send = () => log({ kind: "water", date, ml });
  const logged = () => (hasRolledOver(date) ? send() : ahead(fuller, send));
  queue = queue.then(logged).catch((error) => toast(error.message, { problem: true }));
}

export async function unlog(entries, name) {
  await erase(entries);
  if (name) toast(`Deleted ${name}.`, { undo: () => log(entries.map(asRequest)) });
}

export async function correct(entry, changes, open) {
  const path = `/log/${entry.id}`;
  const cleared = Object.fromEntries(Object.keys(changes).map((name) => [name, null]));
  const undo = async () => shown(await patch(path, { ...cleared, ...asRequest(entry) }));
  await shown(await patch(path, changes), open, "Changed.", undo);
}
