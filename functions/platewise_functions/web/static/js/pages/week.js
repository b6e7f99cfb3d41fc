import { get, post } from "../core/api.js";
import { addDays, today, weekRange, weekTitle } from "../core/dates.js";
import { h } from "../core/dom.js";
import { count, kcal, label, money, number } from "../core/format.js";
import { profile, showsNumbers } from "../core/profile.js";
import { go, link, refresh } from "../core/router.js";
import { ask, button, iconButton, linkButton } from "../ui/controls.js";
import { bar, stat } from "../ui/figures.js";
import { card, empty, notice, pageHead } from "../ui/states.js";
import { board, withMealsOut } from "../week/board.js";
import { FEW_DAYS, weekArrows, weekOf } from "../week/find.js";
import { redoMenu } from "../week/menus.js";
import { question } from "../week/question.js";
import { isRefitOffer, refitNotice } from "../week/refit.js";
import { act, follow, planWeek } from "../week/runs.js";

const NOTES_SHOWN = 2;

function summary(plan, list) {
  // Days before the plan began would skew the averages.
  const counted = plan.days.filter((day) => day.meals.length).map(withMealsOut);
  const mean = (part, key) =>
    counted.reduce((sum, day) => sum + day[part][key], 0) / (counted.length || 1);
  const [totals, targets] = ["totals", "targets"].map((part) => ({
    kcal: mean(part, "kcal"),
    protein: mean(part, "protein"),
  }));
  const meals = plan.days.flatMap((day) => day.meals);
  const leftovers = meals.filter((meal) => meal.leftoverOf).length;
  const budget = plan.wishes.budget ?? profile.weeklyBudget;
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
        kcal(totals.kcal),
        `target ${number(targets.kcal)}`,
        bar(totals.kcal, targets.kcal, "energy"),
      ),
      stat(
        "Protein a day",
        `${number(totals.protein)} g`,
        `target ${number(targets.protein)} g`,
        bar(totals.protein, targets.protein, "protein"),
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

/** `asked` waits on a question about this week. The coach shows its own. */
function unfinished(asked, runs) {
  const running = runs.filter(
    (run) => !["chat", "import"].includes(run.kind) && run.status === "running",
  );
  const progress = (run) =>
    h(
      ".row.spread",
      "Your plan is being worked on.",
      button("Show progress", () => follow(run)),
    );
  return [
    asked.map((run) => card("A question for you", null, h(".stack", question(run, follow)))),
    running.map((run) => notice(progress(run), "info", "clock")),
  ];
}

function wishes(plan) {
  const { avoidIngredients, dietType, budget, ordinaryProtein } = plan.wishes;
  const held = [
    ...avoidIngredients.map((food) => [food, `No ${label(food).toLowerCase()}`]),
    ...(dietType ? [[dietType, label(dietType)]] : []),
    ...(ordinaryProtein ? [["protein", "Ordinary protein"]] : []),
    ...(budget ? [["budget", `Under ${money(budget)}`]] : []),
  ];
  const chip = ([wish, text]) =>
    button(text, () => act(plan, { type: "lift_wish", wish }), {
      icon: "close",
      "aria-label": `Lift: ${text}`,
    });
  return held.length > 0 && h(".row.no-print", h("span.muted", "This week:"), held.map(chip));
}

async function nextWeekOffer(plan) {
  const next = addDays(plan.weekStartDate, 7);
  if (today() < addDays(next, -FEW_DAYS) || today() >= next || (await weekOf(next)).planId)
    return null;
  const offer = button("Plan next week", async () => {
    await planWeek(next);
    go("week", next);
  });
  return h(
    ".no-print",
    notice(h(".row.spread", "This week is nearly over.", offer), "info", "week"),
  );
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

function notes(all) {
  const shown = all.map((note) => notice(note.text));
  const rest = shown.length > NOTES_SHOWN ? shown.splice(1) : [];
  const more = h("details", h("summary", `${rest.length} more notes`), h(".stack", rest));
  return h(".stack.week-notes", shown, rest.length > 0 && more);
}

async function unplanned(start) {
  if (addDays(start, 7) <= today())
    return empty("week", "Nothing was planned", "This week has gone by.");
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
    `Get meals that fit your targets${start < today() ? " from today on" : ""}, with their shopping list.`,
    button(start > today() ? "Plan the week" : "Plan this week", () => planWeek(start), {
      class: "primary",
    }),
    draft && button("Use the saved draft", activate),
  );
}

export default async function week(date) {
  const [{ planId, start, eaten }, questions, runs] = await Promise.all([
    weekOf(date),
    get("/questions"),
    get("/runs", { limit: 5 }),
  ]);
  const [plan, list] = planId
    ? await Promise.all([get(`/plans/${planId}`), get(`/plans/${planId}/shopping-list`)])
    : [];
  const first = plan?.weekStartDate ?? start;
  const asked = questions.items.filter(({ question }) =>
    [first, start].includes(question.weekStartDate),
  );
  const open = h(".stack.no-print", unfinished(asked, runs.items));
  const head = (...actions) =>
    pageHead(weekRange(first), weekTitle(first), actions, weekArrows("week", first));
  if (!plan) return [head(), open, !asked.length && (await unplanned(start))];

  const offer = plan.notes.find(isRefitOffer);
  const isOver = plan.days.at(-1).date < today();
  return [
    head(
      linkButton("Prep", link("prep", plan.id), { icon: "pot" }),
      iconButton("print", "Print the week", () => print()),
    ),
    open,
    offer && refitNotice(plan.id, offer.text),
    h(
      ".week-tools.no-print",
      plainWords(plan),
      button("Undo", () => act(plan, { type: "undo" }), { icon: "undo", disabled: !plan.canUndo }),
      button("Redo the week", () => redoMenu(plan), { icon: "swap", disabled: isOver }),
    ),
    wishes(plan),
    board(plan, eaten),
    await nextWeekOffer(plan),
    summary(plan, list),
    notes(plan.notes.filter((note) => note !== offer)),
  ];
}
