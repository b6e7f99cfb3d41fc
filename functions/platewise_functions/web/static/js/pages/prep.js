// @ts-check
// The order of work for a week: what to cook, chill, freeze and thaw.
import { get } from "../core/api.js";
import { longDate, today, weekRange } from "../core/dates.js";
import { h } from "../core/dom.js";
import { link } from "../core/router.js";
import { iconButton, linkButton } from "../ui/controls.js";
import { card, empty, pageHead } from "../ui/states.js";

// It brings the style of a method's steps.
import "../recipes/view.js";

/** @param {string} planId */
export default async function prep(planId) {
  const path = `/plans/${encodeURIComponent(planId)}`;
  /** @type {[Api<"WeeklyPlan">, Api<"Prep">]} */
  const [plan, { days }] = await Promise.all([get(path), get(`${path}/prep`)]);
  const coming = days.filter((day) => day.date >= today());
  // The first steps are the pots, in the same order.
  /** @type {(day: Api<"PrepDay">) => (text: string, n: number) => Child} */
  const step = (day) => (text, n) =>
    h("li", day.cook[n] ? h("a", { href: link("meal", planId, day.cook[n].mealId) }, text) : text);
  /** @param {Api<"PrepDay">} day */
  const work = (day) =>
    card(
      longDate(day.date),
      day.minutes > 0 && h("small", `${day.minutes} min, one after another`),
      h("ol.method", day.steps.map(step(day))),
    );
  return [
    pageHead(
      weekRange(plan.weekStartDate),
      "Prep",
      linkButton("Week", link("week", plan.days.at(-1)?.date), { icon: "back" }),
      iconButton("print", "Print the prep", () => print()),
    ),
    coming.length
      ? coming.map(work)
      : empty("pot", "Nothing to prepare", "No meal that is left this week needs work ahead."),
  ];
}
