// @ts-check
// The planned meals that a new rule has taken out.
import { get } from "../core/api.js";
import { addDays, today, weekday } from "../core/dates.js";
import { h } from "../core/dom.js";
import { label } from "../core/format.js";

/** @typedef {Map<string, { place: string, name: string }>} Menu */

/** @returns {Promise<Menu>} */
export async function comingMeals() {
  /** @type {{ items: Api<"WeeklyPlan">[] }} */
  const { items } = await get("/plans", { limit: 6 });
  const coming = items.filter(
    (plan) => plan.status === "active" && addDays(plan.weekStartDate, 7) > today(),
  );
  /** @type {Api<"WeeklyPlan">[]} */
  const plans = await Promise.all(coming.reverse().map(({ id }) => get(`/plans/${id}`)));
  const days = plans.flatMap((plan) => plan.days).filter(({ date }) => date >= today());
  return new Map(
    days.flatMap(({ date, meals }) =>
      meals.map(({ id, name, mealSlot }) => [
        id,
        { place: `${weekday(date)}'s ${label(mealSlot).toLowerCase()}`, name },
      ]),
    ),
  );
}

/** @param {Menu} before @param {Menu} after */
export function replacedSince(before, after) {
  const lines = [...before]
    .filter(([id, { name }]) => after.get(id)?.name !== name)
    .map(([id, { place, name }]) =>
      h("li", h("b", `${place}: `), `${name} → ${after.get(id)?.name ?? "no meal yet"}`),
    );
  return lines.length > 0 && [h("p", "They did not fit what you saved."), h("ul.reasons", lines)];
}
