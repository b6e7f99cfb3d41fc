// @ts-check
// The offer to fit the days to come to changed targets or a changed household, or today to its log.
import { get } from "../core/api.js";
import { h } from "../core/dom.js";
import { button } from "../ui/controls.js";
import { notice } from "../ui/states.js";

/** @param {Api<"Note">} note */
export const isRefitOffer = (note) => note.code === "refit_offered";

/** @param {string} planId @param {Api<"ActionContext">["type"]} type */
export async function refit(planId, type = "refit") {
  /** @type {[typeof import("./runs.js"), Api<"WeeklyPlan">]} */
  const [{ act }, plan] = await Promise.all([import("./runs.js"), get(`/plans/${planId}`)]);
  return act(plan, { type });
}

/** @param {string} planId @param {string} text */
export function refitNotice(planId, text) {
  const fit = button("Refit the days to come", () => refit(planId), { class: "primary" });
  return h(".no-print", notice(h(".stack", text, h(".row", fit)), "warn"));
}

/** @param {Having<Api<"Today">, "planId">} today */
export function refitDayNotice({ planId, refitDayOffer }) {
  const fit = button("Refit the rest of today", () => refit(planId, "refit_day"));
  return refitDayOffer && notice(h(".stack", refitDayOffer, h(".row", fit)));
}
