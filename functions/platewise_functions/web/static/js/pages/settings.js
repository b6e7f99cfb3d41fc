import { download, get, remove, saveJson } from "../core/api.js";
import { h } from "../core/dom.js";
import { loadProfile, profile } from "../core/profile.js";
import { refresh } from "../core/router.js";
import { session, signOut } from "../core/session.js";
import { sets } from "../core/sets.js";
import { sayAfterReload } from "../core/storage.js";
import { ticks } from "../core/ticks.js";
import { logFiles } from "../settings/log-files.js";
import { comingMeals, replacedSince } from "../settings/replaced.js";
import { changesIn, save } from "../settings/saving.js";
import { SECTIONS } from "../settings/sections.js";
import { button, form, guarded, submit } from "../ui/controls.js";
import { icon } from "../ui/icons.js";
import { confirmed, sheet } from "../ui/sheet.js";
import { card, notice, pageHead, referral } from "../ui/states.js";
import { toast } from "../ui/toast.js";
import { isRefitOffer, refit } from "../week/refit.js";

const REFITTED = ["targets", "extraServings", "household", "routine", "dayTargets", "mealSlots"];

const FOR_NEW_WEEKS = [
  "cookDays",
  "cuisines",
  "taste",
  "cookingStyle",
  "weeknightMinutes",
  "avoidIngredients",
  "household",
];

const shownName = session().name;
let opened = null;
// Of every section: saving draws them all again, so it saves them all.
let editorsShown = [];

const unsaved = () => Object.keys(changesIn(editorsShown)).length > 0;

// A ticked allergy looks saved, so leaving the page must not drop it in silence.
addEventListener("beforeunload", (event) => unsaved() && event.preventDefault());
addEventListener(
  "hashchange",
  guarded(async () => {
    const changes = changesIn(editorsShown);
    editorsShown = [];
    if (!Object.keys(changes).length) return;
    const text = "You left Settings with changes that are not saved.";
    if (await confirmed("Save your changes?", text, "Save")) await commit(changes);
  }),
);

async function store() {
  const invalid = [...document.querySelectorAll(".section form")].find(
    (one) => !one.checkValidity(),
  );
  if (invalid) {
    invalid.closest("details").open = true;
    invalid.reportValidity();
    return;
  }
  await commit(changesIn(editorsShown));
}

/** Queries settings that now pull against each other, or else offers to refit the plans. */
async function followUp(saved, before) {
  const queries = saved.queries.filter((text) => !before.queries?.includes(text));
  if (queries.length)
    return sheet(
      "Is this right?",
      queries.map((text) => h("p", text)),
    );
  const same = (name) => JSON.stringify(saved[name]) === JSON.stringify(before[name]);
  if (REFITTED.every(same)) return;
  const { items } = await get("/plans", { limit: 6 });
  const misfits = items.filter((plan) => plan.status === "active" && plan.notes.some(isRefitOffer));
  const why = misfits[0]?.notes.find(isRefitOffer).text;
  if (why && (await confirmed("Refit your meals?", why, "Refit")))
    for (const plan of misfits.reverse()) await refit(plan.id);
}

async function commit(changes) {
  const before = profile;
  const planned = await comingMeals();
  const saved = await save(changes);
  if (!saved) return;
  const replaced = replacedSince(planned, await comingMeals());
  await refresh();
  if (saved.referral) sheet("Please read this", referral(saved.referral));
  else {
    const later = planned.size && FOR_NEW_WEEKS.some((name) => name in changes);
    toast(later ? "Saved. New weeks follow it. For this one, use Redo the week." : "Saved.");
    if (replaced) await sheet("Some meals have changed", replaced).closed;
    await followUp(saved, before);
  }
}

async function section([name, { title, icon: picture, editors: make, about, hidden }], all) {
  if (hidden?.()) return null;
  const editors = await Promise.all(make().flat().filter(Boolean));
  all.push(...editors);
  function ontoggle({ target }) {
    if (target.open) opened = name;
  }
  return h(
    "details.card.section",
    { name: "settings", open: opened === name, ontoggle },
    h("summary", h("span.badge", icon(picture)), h("h2", title), icon("forward")),
    form(
      ".stack",
      store,
      h(
        ".fields",
        editors.map((one) => one.element),
      ),
      about &&
        h(
          "ul.reasons",
          about().map((line) => h("li", line)),
        ),
      h(".row.end", submit("Save", { "data-key": `save-${name}` })),
    ),
  );
}

async function calendar() {
  const { planId } = await get("/today");
  if (!planId) throw new Error("Plan this week first: the calendar is made from it.");
  await download(`/plans/${planId}/calendar.ics`, "platewise-week.ics");
}

/** A large account comes in parts, which make one file. */
async function exportAll() {
  const { nextCursor, ...whole } = await get("/account/export");
  for (let cursor = nextCursor; cursor; ) {
    const part = await get("/account/export", { cursor });
    for (const [kind, records] of Object.entries(part.records))
      whole.records[kind] = [...(whole.records[kind] ?? []), ...records];
    cursor = part.nextCursor;
  }
  saveJson(whole, "platewise-export.json");
}

async function erase() {
  const whose = shownName ?? "this account";
  const warning = `The profile, plans, recipes, log and conversations of ${whose} will be deleted. This cannot be undone.`;
  if (!(await confirmed("Delete all your data?", warning, "Delete everything"))) return;
  await remove("/account");
  sayAfterReload("Your account is closed, and its data is being deleted.");
  await signOut();
}

async function leave() {
  await Promise.all([ticks.send(), sets.send()]);
  await signOut();
}

export default async function settings(name) {
  await loadProfile();
  if (document.querySelector("main").ariaBusy) opened = name;
  const all = [];
  const sections = await Promise.all(Object.entries(SECTIONS).map((one) => section(one, all)));
  editorsShown = all;
  return [
    pageHead(
      shownName ? `Signed in as ${shownName}` : "Your account",
      "Settings",
      button("Sign out", leave, { icon: "out" }),
    ),
    profile.queries?.map((text) => notice(text, "warn")),
    sections,
    card(
      "Your data",
      null,
      logFiles(),
      h(
        "p.muted",
        "The calendar file holds this week's meals, cooking, workouts and water reminders.",
      ),
      h(
        ".row",
        button("Calendar", calendar, { icon: "week" }),
        button("Export everything", exportAll, { icon: "download" }),
        button("Delete my data", erase, { icon: "bin", class: "danger" }),
      ),
    ),
    h(
      "small",
      "Platewise gives general guidance, not medical advice. ",
      h("a", { href: "/docs" }, "API reference"),
    ),
  ];
}
