import { download } from "../core/api.js";
import { addDays, isDate, today, weekRange, weekStart } from "../core/dates.js";
import { fill, groupBy, h } from "../core/dom.js";
import { capital, count, label, money } from "../core/format.js";
import { link } from "../core/router.js";
import { addLine, removeLine, tick, ticks } from "../core/ticks.js";
import { apply, bought, isWanted, keep, load } from "../shopping/list.js";
import { row } from "../shopping/rows.js";
import { ask, button, linkButton } from "../ui/controls.js";
import { bar } from "../ui/figures.js";
import { card, empty, notice, pageHead } from "../ui/states.js";
import { toast } from "../ui/toast.js";
import { FEW_DAYS, weekArrows, weekOf } from "../week/find.js";

const AISLES = {
  produce: "Fruit and vegetables",
  dairy: "Dairy and eggs",
  grains: "Grains and pasta",
  canned: "Cans and jars",
  nuts: "Nuts and seeds",
  other: "Your own lines",
};
const [STAPLES, AT_HOME] = ["Check your cupboard", "Already at home"];
const PLACE = { [AISLES.other]: -1, [AT_HOME]: 1 };

let onTried = () => null;
ticks.events.addEventListener("tried", () => onTried());

function section(item) {
  if (!isWanted(item)) return AT_HOME;
  return item.staple ? STAPLES : (AISLES[item.aisle] ?? label(item.aisle));
}

const sectionsOf = (list) =>
  [...groupBy(list.items, section)].sort(([a], [b]) => (PLACE[a] ?? 0) - (PLACE[b] ?? 0));

async function copy(list) {
  const line = (item) =>
    `- ${[capital(item.name), item.stillToBuy ?? item.display].filter(Boolean).join(": ")}`;
  const blocks = sectionsOf(list)
    .map(([name, items]) => [name, items.filter((item) => isWanted(item) && !bought(item))])
    .filter(([, items]) => items.length)
    .map(([name, items]) => [name, ...items.map(line)].join("\n"));
  await navigator.clipboard.writeText(blocks.join("\n\n"));
  toast("Copied what is left to buy.");
}

function tallyOf(list) {
  const wanted = list.items.filter((item) => isWanted(item) && !item.staple);
  const done = wanted.filter(bought).length;
  const left = wanted.reduce((sum, item) => sum + (item.leftToPay ?? 0), 0);
  return [
    h("span", h("strong", done), ` of ${wanted.length} ticked`),
    h("span", h("strong", money(left)), " to pay"),
    bar(done, wanted.length, "protein"),
  ];
}

function costs({ checkoutCost, staplesCost, totalCost, priceNote }) {
  const staples =
    staplesCost > 0 &&
    `Staples that you may lack add ${money(staplesCost)}, making ${money(totalCost)}. `;
  return h("small", `The week's whole packs come to ${money(checkoutCost)}. `, staples, priceNote);
}

/** At the end of a week, the shop is for the next one. */
async function nextList(start) {
  const next = addDays(start, 7);
  if (today() < addDays(next, -FEW_DAYS) || today() >= next) return null;
  const { planId } = await weekOf(next, 2).catch(() => ({}));
  const open = linkButton("Open it", link("shopping", next));
  return (
    planId &&
    h(".no-print", notice(h(".row.spread", "Next week's list is ready.", open), "info", "shopping"))
  );
}

export default async function shopping(date) {
  const start = weekStart(isDate(date) ? date : today());
  const waiting = ticks.unsent();
  const { list, stale } = await load(date, start);
  const head = pageHead(
    weekRange(list?.weekStartDate ?? start),
    "Shopping",
    linkButton("Pantry", link("pantry")),
    weekArrows("shopping", start),
  );
  if (!list) {
    const plan = linkButton("Go to the week", link("week", start), { class: "primary" });
    const text = "Plan this week, and its list appears here, by aisle.";
    return [head, empty("shopping", "No list yet", text, plan)];
  }
  // Changes that were on their way while the list loaded may be missing from it.
  for (const change of [...waiting, ...ticks.unsent()]) apply(list, change);

  const [tally, aisles] = [h(".card.tally"), h(".aisles")];
  const signal = h(".no-print", { role: "status" });
  function changed(change) {
    if (change) apply(list, change);
    fill(tally, tallyOf(list));
    keep(start, list);
  }
  const handlers = {
    onTick: (item, checked) => changed(tick(list.planId, item.id, checked, item.packs)),
    onRemove: (item) => redraw(removeLine(list.planId, item.id)),
  };
  function redraw(change) {
    changed(change);
    const rows = (items) => items.map((item) => row(item, list, handlers));
    fill(
      aisles,
      sectionsOf(list).map(([name, items]) =>
        card(name, h("small", items.length), h("ul", rows(items))),
      ),
    );
  }
  function showSignal(old) {
    const changes = ticks.unsent().length;
    const text = changes
      ? `No signal. ${count(changes, "change")} saved here, to be sent later.`
      : old && "No signal. This is the list as you last saw it, and you can still change it.";
    fill(signal, text && notice(text, "warn", "offline"));
  }
  onTried = () => showSignal(stale && !navigator.onLine);
  redraw();
  if (stale) showSignal(true);

  const words = { label: "Add to the list", placeholder: "Add something else", send: "Add" };
  const adding = ask(words, (text, element) => {
    // "1,5 l milk" is one line.
    const names = text.split(/,(?!\d)/).map((name) => name.trim());
    for (const name of names.filter(Boolean)) redraw(addLine(list.planId, { name }));
    element.reset();
  });
  adding.elements.text.maxLength = 120;
  const csv = () =>
    download(`/plans/${list.planId}/shopping-list`, `shopping-${start}.csv`, { format: "csv" });
  return [
    head,
    !stale && (await nextList(list.weekStartDate)),
    h(".basket", tally, signal),
    h(".no-print", adding),
    aisles,
    list.boughtSpare?.length > 0 &&
      notice(`You bought ${list.boughtSpare.join(", ")}, which no meal now uses.`),
    costs(list),
    h(
      ".row.no-print",
      button("Copy", () => copy(list), { icon: "copy" }),
      button("Print", () => print(), { icon: "print" }),
      button("CSV", csv, { icon: "download" }),
    ),
  ];
}
