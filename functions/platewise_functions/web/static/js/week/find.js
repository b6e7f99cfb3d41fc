import { get } from "../core/api.js";
import { addDays, isDate, today, weekStart } from "../core/dates.js";
import { link } from "../core/router.js";
import { iconLink } from "../ui/controls.js";

// So near a week's end, people look to the next.
export const FEW_DAYS = 3;

/** The week that holds a date (by default, today), and the id of its active plan if it has one. */
export async function weekOf(given, seconds) {
  const date = isDate(given) ? given : today();
  const { planId, meals } = await get("/today", { at: date }, seconds);
  const eaten = meals.filter((meal) => meal.logged && meal.asPlanned).map((meal) => meal.id);
  return { planId, start: weekStart(date), eaten };
}

export function weekArrows(page, start) {
  return [
    iconLink("back", "Previous week", link(page, addDays(start, -7))),
    iconLink("forward", "Next week", link(page, addDays(start, 7))),
  ];
}

/** The first day of a week that is still to come, and that no other plan has. */
export async function firstFreeDay(start) {
  const first = [start, today()].sort().at(-1);
  const { planId } = await get("/today", { at: first });
  if (!planId) return first;
  const { weekStartDate } = await get(`/plans/${planId}`);
  return weekStartDate < start ? addDays(weekStartDate, 7) : first;
}
