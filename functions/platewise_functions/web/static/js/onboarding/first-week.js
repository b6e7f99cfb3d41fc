// @ts-check
// How the first week's planning stands, with its question if it has one.
import { post } from "../core/api.js";
import { fill, h } from "../core/dom.js";
import { profile } from "../core/profile.js";
import { AT_ONCE, runOf } from "../core/runs.js";
import { card, notice } from "../ui/states.js";
import { question } from "../week/question.js";
import { settled } from "../week/runs.js";

/** @param {Api<"OnboardingReply">["run"]} first */
export function firstWeek(first) {
  const element = h(".stack", { tabindex: -1, "aria-live": "polite" });
  let run = first;

  const ask = () =>
    card(
      "A question for you",
      null,
      h(".stack", question(/** @type {Api<"Run">} */ (run), answered)),
    );

  /** @param {Api<"Run">} next */
  async function follow(next) {
    run = next.status === "running" ? /** @type {Api<"Run">} */ (await settled(next)) : next;
    // A week's second plan is only a draft.
    if (run.status === "succeeded") await post(`/plans/${run.planId}/activate`);
    if (run.question) fill(element, ask());
    else if (run.status === "succeeded")
      fill(element, notice("Your week is ready.", "info", "check"));
    else fill(element, notice(run.message ?? "Your week was not planned.", "warn"));
  }

  /** @param {Api<"Run">} next */
  async function answered(next) {
    await follow(next);
    element.focus();
  }

  /** The week was made from answers that have since been corrected. */
  async function planAgain() {
    // It may have been answered elsewhere, which closes it just as well.
    if (run?.question)
      await post(`/runs/${run.id}/answer`, { optionId: "cancel" }).catch(() => null);
    if (profile.targets) await follow(await runOf(post("/plans", { from: "today" }, AT_ONCE)));
    else fill(element, notice("A new week needs your clinician's targets, in Settings.", "warn"));
  }

  if (run?.question) fill(element, ask());
  return { element, planAgain, watch: () => run?.status === "running" && follow(run) };
}
