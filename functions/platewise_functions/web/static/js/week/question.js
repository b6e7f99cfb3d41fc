// @ts-check
// A workflow's question, with its options and a box for other answers.
import { get, post } from "../core/api.js";
import { h } from "../core/dom.js";
import { AT_ONCE, runOf, stillAsks } from "../core/runs.js";
import { ask, button } from "../ui/controls.js";
import { referral } from "../ui/states.js";
import { toast } from "../ui/toast.js";
import { suggestion } from "./changes.js";

/**
 * `carryOn` gets the run once it is answered, whether here or elsewhere.
 * @param {Api<"Run">} run @param {(run: Api<"Run">) => unknown} carryOn
 */
export function question(run, carryOn) {
  const { kind, text, options, currentPlan, suggestedPlan } = /** @type {Api<"Question">} */ (
    run.question
  );
  /** @param {Api<"Answer">} body */
  async function answer(body) {
    /** @type {Api<"Run">} */
    const now = await get(`/runs/${run.id}`);
    if (stillAsks(now, run))
      return carryOn(await runOf(post(`/runs/${run.id}/answer`, body, AT_ONCE)));
    await carryOn(now);
    toast("That question is no longer open.");
  }
  // Among meals to choose from, none is recommended.
  const leads = options[0].id !== "cancel" && (kind !== "tool_failure" || options.length < 3);
  /** @param {Api<"Option">} option @param {number} n */
  const option = ({ id, label }, n) =>
    button(label, () => answer({ optionId: id }), { class: leads && !n && "primary" });
  /** @param {string} label */
  const box = (label) =>
    ask({ label, send: "Answer" }, (/** @type {string} */ text) => answer({ text }));
  const buttons = h(".row", options.map(option));
  return [
    referral(run.referral),
    h("p", text),
    suggestedPlan && suggestion(currentPlan, suggestedPlan),
    options[0].id === "cancel"
      ? [box("Your answer"), buttons]
      : [buttons, box("Or answer in your own words")],
  ];
}
