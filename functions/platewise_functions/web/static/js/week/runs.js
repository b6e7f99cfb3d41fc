// Starting a run of the workflow, following it, and showing how it ended.
import { get, pause, post } from "../core/api.js";
import { fill, h } from "../core/dom.js";
import { loadProfile } from "../core/profile.js";
import { forAPerson } from "../core/refusals.js";
import { main, redraw, refresh } from "../core/router.js";
import { AT_ONCE, runOf } from "../core/runs.js";
import { button } from "../ui/controls.js";
import { icon } from "../ui/icons.js";
import { sheet } from "../ui/sheet.js";
import { notice, referral } from "../ui/states.js";
import { toast } from "../ui/toast.js";
import { changeList } from "./changes.js";
import { firstFreeDay } from "./find.js";
import { question } from "./question.js";

const STEPS = {
  review: "Reading your request",
  coach: "Choosing the food",
  persist: "Checking and saving",
  shopping_list: "Writing the shopping list",
};
const AT_A_TAP = ["lock_meal", "unlock_meal", "skip_meal", "undo"];
const LONGEST_MS = 180_000;

function steps(run) {
  const names = Object.keys(STEPS).slice(run.kind === "generate" ? 1 : 0);
  const now = Math.max(0, names.indexOf(run.step));
  const step = (name, n) =>
    h(
      "li",
      { class: n < now ? "done" : n === now && "now" },
      h("span", n < now && icon("check")),
      STEPS[name],
    );
  return [
    h("p.visually-hidden", { role: "status" }, STEPS[names[now]]),
    h("ol.steps", names.map(step)),
  ];
}

/** Polls until the run ends or asks something. Closing the sheet leaves it running. */
export async function settled(first) {
  const body = h("div");
  const working = sheet("Working on it", body, { kind: "small" });
  const started = Date.now();
  let [run, shown] = [first, null];
  try {
    while (run.status === "running") {
      if (shown !== run.step) fill(body, steps(run));
      shown = run.step;
      const waited = Date.now() - started;
      if (waited > LONGEST_MS)
        throw new Error("This is taking long. It goes on without you: look again soon.");
      await pause(Math.min(2000, 200 + waited / 10));
      run = await get(`/runs/${run.id}`);
    }
    return run;
  } finally {
    working.close();
  }
}

function titleOf(run) {
  if (run.referral) return "Please read this";
  if (run.changes.length) return "What changed";
  if (run.status === "failed" && run.error?.cause !== "refused") return "That didn't work";
  // The profile may have changed, if the words told of an allergy.
  return run.kind === "action" ? "No meals changed" : "From your coach";
}

function report(run, type) {
  const quiet = type === "undo" || run.changes.every((change) => change.kind.endsWith("locked"));
  const text =
    run.error && !run.referral ? forAPerson(run.message ?? run.error.detail) : run.message;
  if (
    run.status !== "failed" &&
    !run.referral &&
    quiet &&
    (run.changes.length || run.kind === "generate" || run.status === "cancelled")
  ) {
    return toast(text ?? "Your week is ready.");
  }
  async function undo() {
    shown.close();
    await act(await get(`/plans/${run.planId}`), { type: "undo" });
  }
  const shown = sheet(titleOf(run), [
    referral(run.referral),
    text && text !== run.referral?.text && h("p", text.replace(run.referral?.text ?? "", "")),
    run.fallbacks.length > 0 &&
      notice("The model did not help this time, so the built-in engine stood in."),
    changeList(run.changes),
    h(
      ".row.end",
      run.changes.length > 0 && run.kind === "action" && button("Undo", undo, { icon: "undo" }),
      button("Done", () => shown.close(), { class: "primary" }),
    ),
  ]);
}

/** Gives the run as it stands once it has ended or asked something. */
export async function follow(first) {
  const run = first.status === "running" ? await settled(first) : first;
  // What was said may have added an allergy or a condition.
  await loadProfile();
  await refresh();
  if (run.status === "waiting") putQuestion(run);
  else report(run);
  return run;
}

function putQuestion(run) {
  function carryOn(answered) {
    asking.close();
    return follow(answered);
  }
  const asking = sheet("One question", question(run, carryOn));
}

export async function planWeek(weekStartDate) {
  const from = await firstFreeDay(weekStartDate);
  await follow((await post("/plans", { weekStartDate, from }, AT_ONCE)).run);
}

/** The plan as it will look. Only the server can say how the other portions move. */
function foreseen(plan, { type, planMealId }) {
  const meal = (one) => (one.id === planMealId ? { ...one, locked: type === "lock_meal" } : one);
  const meals = ({ meals: all }) =>
    type === "skip_meal" ? all.filter((one) => one.id !== planMealId) : all.map(meal);
  return { ...plan, days: plan.days.map((day) => ({ ...day, meals: meals(day) })) };
}

/** These need no workflow, so the answer has the new plan in it. */
async function choose(plan, body) {
  const [path, { type }] = [`/plans/${plan.id}`, body.actionContext];
  const showing = (shown, stale) => (asked, last) =>
    asked === path ? shown : !stale?.test(asked) && last;
  const sent = post(`${path}/actions`, body);
  sent.catch(() => null); // it is awaited below
  if (main.dataset.page === "week" && type !== "undo")
    await redraw(showing(foreseen(plan, body.actionContext)));
  const { run, plan: changed } = await sent.catch((error) =>
    error.run ? { run: error.run } : Promise.reject(error),
  );
  if (!changed) return follow(run);
  await redraw(showing(changed, type.endsWith("lock_meal") ? null : /^\/(plans\/|today)/));
  report(run, type);
  return run;
}

let choosing = Promise.resolve();

export async function act(shown, actionContext, reasonText) {
  // A tap on a plan that is drawn ahead of the server follows on from the one before it.
  const earlier = await choosing;
  const follows = earlier?.planId === shown.id && earlier.from === shown.version;
  const plan = follows ? await get(`/plans/${shown.id}`) : shown;
  const body = { actionContext, reasonText, expectedVersion: plan.version };
  try {
    if (!AT_A_TAP.includes(actionContext.type))
      return await follow(await runOf(post(`/plans/${plan.id}/actions`, body, AT_ONCE)));
    const chosen = choose(plan, body);
    const done = (run) => run.status === "succeeded" && { planId: plan.id, from: plan.version };
    choosing = chosen.then(done, () => null);
    return await chosen;
  } catch (error) {
    // With no signal, all that can be done is to take back what was drawn ahead.
    if (error.status !== 409) {
      await redraw((asked, last) => (asked === `/plans/${plan.id}` ? plan : last));
      throw error;
    }
    await refresh();
    toast("This week was changed elsewhere. Here is the latest: please try again.", {
      problem: true,
    });
  }
}
