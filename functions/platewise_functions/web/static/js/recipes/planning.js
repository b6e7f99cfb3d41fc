// @ts-check
// Putting a recipe on any coming meal.
import { get } from "../core/api.js";
import { addDays, longDate, today } from "../core/dates.js";
import { h } from "../core/dom.js";
import { label } from "../core/format.js";
import { link } from "../core/router.js";
import { button, field, form, linkButton, select, submit } from "../ui/controls.js";
import { sheet } from "../ui/sheet.js";
import { weekOf } from "../week/find.js";
import { act } from "../week/runs.js";

/** @typedef {Pick<Api<"RecipeCard">, "id"> & { mealSlots: Slot[] }} Recipe */

/** @returns {Promise<Api<"WeeklyPlan">[]>} */
async function comingPlans() {
  const weeks = await Promise.all([0, 7].map((days) => weekOf(addDays(today(), days))));
  const ids = new Set(weeks.map((week) => week.planId).filter(Boolean));
  return Promise.all([...ids].map((id) => get(`/plans/${id}`)));
}

/** @param {Recipe} recipe */
async function choose(recipe) {
  const days = (await comingPlans())
    .flatMap((plan) => plan.days.map((day) => ({ ...day, plan })))
    .filter((day) => day.date >= today() && day.meals.length);
  if (!days.length) {
    const plan = linkButton("Plan the week", link("week"), { class: "primary" });
    return sheet("Add to plan", [h("p", "There is no plan to add it to yet."), plan]);
  }
  const slots = [...new Set(days.flatMap((day) => day.plan.mealSlots))];
  const usual = /** @type {Slot[]} */ (["dinner", ...slots]).find(
    (one) => slots.includes(one) && recipe.mealSlots.includes(one),
  );
  const date = select(
    "date",
    days.map((day) => [day.date, longDate(day.date)]),
    days[0].date,
  );
  const slot = select(
    "slot",
    slots.map((one) => [one, label(one)]),
    usual ?? slots[0],
  );
  const dayChosen = () =>
    /** @type {typeof days[0]} */ (days.find((day) => day.date === date.value));
  const replaces = h("p.muted", { "aria-live": "polite" });
  function describe() {
    const meal = dayChosen().meals.find((one) => one.mealSlot === slot.value);
    replaces.textContent = meal ? `In place of ${meal.name}.` : "Nothing is planned there.";
  }
  function add() {
    open.close();
    const planMealId = `${date.value}-${slot.value}`;
    return act(dayChosen().plan, { type: "swap_meal", planMealId, recipeId: recipe.id });
  }
  const fields = h(".fields", { onchange: describe }, field("Day", date), field("Meal", slot));
  describe();
  const open = sheet("Add to plan", form(".stack", add, fields, replaces, submit("Add")));
}

/** @param {Recipe} recipe */
export const addToPlan = (recipe) =>
  button("Add to plan", () => choose(recipe), { icon: "plus", class: "primary" });
