import { get, post } from "../core/api.js";
import { weekRange, weekTitle } from "../core/dates.js";
import { h, styles } from "../core/dom.js";
import { count, kcal, money, number } from "../core/format.js";
import { profile, showsNumbers } from "../core/profile.js";
import { link, refresh } from "../core/router.js";
import { ask, button, iconButton, linkButton } from "../ui/controls.js";
import { bar, stat } from "../ui/figures.js";
import { card, empty, notice, pageHead } from "../ui/states.js";
import { board } from "../week/board.js";
import { weekArrows, weekOf } from "../week/find.js";
import { redoMenu } from "../week/menus.js";
import { question } from "../week/question.js";
import { act, follow, planWeek } from "../week/runs.js";

await styles("week");

function summary(plan, list) {
  const { totals, targets } = plan;
  const meals = plan.days.flatMap((day) => day.meals);
  const leftovers = meals.filter((meal) => meal.leftoverOf).length;
  const budget = profile.weeklyBudget;
  const over = budget && list.checkoutCost > budget;
  const against = budget ? `${over ? "over" : "of"} your ${money(budget)} budget` : "no budget set";
  return h(
    ".card.stats",
    stat(
      "Checkout",
      money(list.checkoutCost),
      against,
      budget && bar(list.checkoutCost, budget, over ? "energy" : "carbs"),
    ),
    showsNumbers() && [
      stat(
        "A day",
        kcal(totals.kcal / 7),
        `target ${number(targets.kcal)}`,
        bar(totals.kcal / 7, targets.kcal, "energy"),
      ),
      stat(
        "Protein a day",
        `${number(totals.protein / 7)} g`,
        `target ${targets.protein} g`,
        bar(totals.protein / 7, targets.protein, "protein"),
      ),
    ],
    stat(
      "To make",
      count(meals.length - leftovers, "meal"),
      `and ${count(leftovers, "leftover")}`,
      bar(meals.length - leftovers, meals.length, "fat"),
    ),
  );
}

function unfinished(runs) {
  return runs.map((run) => {
    if (run.kind === "chat") return null; // the coach shows its own questions
    if (run.status === "waiting")
      return card("A question for you", null, h(".stack", question(run, follow)));
    const watch = button("Show progress", () => follow(run));
    return (
      run.status === "running" &&
      notice(h(".row.spread", "Your plan is being worked on.", watch), "info", "clock")
    );
  });
}

function plainWords(plan) {
  const words = {
    label: "Change the week in plain words",
    placeholder: "Say it plainly: “no fish on Friday”",
    send: "Make the change",
  };
  return ask(words, async (text) => {
    const run = await act(plan, { type: "freeform" }, text);
    // The page has been drawn again. Words that changed nothing are put back, to be mended.
    const box = document.querySelector(".week-tools input");
    if (box && !run?.question && !run?.changes.length) box.value = text;
  });
}

async function unplanned(start) {
  if (!profile.targets) {
    const text = profile.advice.join(" ") || "Enter the targets that your clinician has given you.";
    return empty(
      "info",
      "Your targets come from your clinician",
      text,
      linkButton("Open Settings", link("settings", "targets"), { class: "primary" }),
    );
  }
  const { items } = await get("/plans", { limit: 5 });
  const draft = items.find((plan) => plan.status === "draft" && plan.weekStartDate === start);
  async function activate() {
    await post(`/plans/${draft.id}/activate`);
    await refresh();
  }
  return empty(
    "week",
    "Nothing planned yet",
    "Get seven days of meals that fit your targets, with their shopping list.",
    button("Plan this week", () => planWeek(start), { class: "primary" }),
    draft && button("Use the saved draft", activate),
  );
}

export default async function week(date) {
  const [{ planId, start }, runs] = await Promise.all([weekOf(date), get("/runs", { limit: 10 })]);
  const open = h(".stack.no-print", unfinished(runs.items));
  const head = (first, ...actions) =>
    pageHead(weekRange(first), weekTitle(first), actions, weekArrows("week", first));
  if (!planId) return [head(start), open, await unplanned(start)];

  const [plan, list] = await Promise.all([
    get(`/plans/${planId}`),
    get(`/plans/${planId}/shopping-list`),
  ]);
  return [
    head(
      plan.weekStartDate,
      iconButton("print", "Print the week", () => print()),
    ),
    open,
    h(
      ".week-tools.no-print",
      plainWords(plan),
      button("Undo", () => act(plan, { type: "undo" }), {
        icon: "undo",
        disabled: plan.version === 1,
      }),
      button("Redo the week", () => redoMenu(plan), { icon: "swap" }),
    ),
    board(plan),
    summary(plan, list),
    plan.notes.map((note) => notice(note.text)),
  ];
}
