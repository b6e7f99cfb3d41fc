// A workflow's question, with its options and a box for other answers.
import { get, post } from "../core/api.js";
import { h } from "../core/dom.js";
import { AT_ONCE, runOf, stillAsks } from "../core/runs.js";
import { ask, button } from "../ui/controls.js";
import { referral } from "../ui/states.js";
import { toast } from "../ui/toast.js";
import { suggestion } from "./changes.js";

/** `carryOn` gets the run once it is answered, whether here or elsewhere. */
export function question(run, carryOn) {
  const { kind, text, options, currentPlan, suggestedPlan } = run.question;
  async function answer(body) {
    const now = await get(`/runs/${run.id}`);
    if (stillAsks(now, run))
      return carryOn(await runOf(post(`/runs/${run.id}/answer`, body, AT_ONCE)));
    await carryOn(now);
    toast("That question is no longer open.");
  }
  // Among meals to choose from, none is recommended.
  const leads = options[0].id !== "cancel" && (kind !== "tool_failure" || options.length < 3);
  const option = ({ id, label }, n) =>
    button(label, () => answer({ optionId: id }), { class: leads && !n && "primary" });
  const box = (label) => ask({ label, send: "Answer" }, (text) => answer({ text }));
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
