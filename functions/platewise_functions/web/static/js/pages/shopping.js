import { download, get, put } from "../core/api.js";
import { isDate, today, weekRange, weekStart } from "../core/dates.js";
import { fill, groupBy, h, styles } from "../core/dom.js";
import { capital, count, dotted, label, money } from "../core/format.js";
import { link, refresh } from "../core/router.js";
import { recall, remember } from "../core/storage.js";
import { tick, tickEvents, unsent } from "../core/ticks.js";
import { button, linkButton } from "../ui/controls.js";
import { bar } from "../ui/figures.js";
import { card, empty, notice, pageHead } from "../ui/states.js";
import { toast } from "../ui/toast.js";
import { weekArrows, weekOf } from "../week/find.js";

await styles("shopping");

const AISLES = {
  produce: "Fruit and vegetables",
  dairy: "Dairy and eggs",
  grains: "Grains and pasta",
  canned: "Cans and jars",
  nuts: "Nuts and seeds",
};
const [STAPLES, AT_HOME] = ["Check your cupboard", "Already at home"];
const WEEKS_KEPT = 3;

let onTried = () => null;
tickEvents.addEventListener("tried", () => onTried());

function section(item) {
  if (!item.buyGrams) return AT_HOME;
  return item.staple ? STAPLES : (AISLES[item.aisle] ?? label(item.aisle));
}

function keep(start, list) {
  const others = Object.entries(recall("lists") ?? {}).filter(([week]) => week !== start);
  remember("lists", Object.fromEntries([[start, list], ...others].slice(0, WEEKS_KEPT)));
}

/** The list from the API or, with no signal, as it was last seen here. */
async function load(date, start) {
  const kept = recall("lists")?.[start];
  const seconds = kept ? 4 : undefined;
  try {
    const { planId } = await weekOf(date, seconds);
    return { list: planId && (await get(`/plans/${planId}/shopping-list`, {}, seconds)) };
  } catch (error) {
    if (!kept || !error.passing) throw error;
    return { list: kept, stale: true };
  }
}

// A tick covers what was needed then. If the plan has since grown, the item is open again.
const bought = (item) => item.checked && !item.stillToBuy;

function row(item, onTick) {
  const name = capital(item.name);
  async function stock(grams) {
    await put(`/pantry/${item.foodId}`, { grams });
    await refresh();
    toast(grams ? `${name} is in your pantry.` : `${name} is back on the list.`);
  }
  const key = { "data-key": `have-${item.id}` };
  if (!item.buyGrams) {
    return h(
      "li.item",
      h("span.owned", name),
      button("Need it", () => stock(0), {
        ...key,
        class: "quiet",
        "aria-label": `Need it: ${name}`,
      }),
    );
  }
  const box = h("input", {
    type: "checkbox",
    checked: bought(item),
    onchange: () => onTick(item, box.checked),
  });
  return h(
    "li.item",
    h(
      "label",
      box,
      h(
        "span",
        h("b", name),
        h(
          "small",
          dotted(
            item.stillToBuy ?? item.display,
            !item.staple && money(item.packCost),
            item.advice,
          ),
        ),
      ),
    ),
    button("I have this", () => stock(item.grams), {
      ...key,
      class: "have",
      "aria-label": `I have this: ${name}`,
    }),
  );
}

async function copy(sections) {
  const blocks = sections
    .map(([name, items]) => [name, items.filter((item) => item.buyGrams && !bought(item))])
    .filter(([, items]) => items.length)
    .map(([name, items]) =>
      [
        name,
        ...items.map((item) => `- ${capital(item.name)}: ${item.stillToBuy ?? item.display}`),
      ].join("\n"),
    );
  await navigator.clipboard.writeText(blocks.join("\n\n"));
  toast("Copied what is left to buy.");
}

export default async function shopping(date) {
  const start = weekStart(isDate(date) ? date : today());
  const waiting = unsent();
  const { list, stale } = await load(date, start);
  const head = (...actions) =>
    pageHead(
      weekRange(list?.weekStartDate ?? start),
      "Shopping",
      actions,
      weekArrows("shopping", start),
    );
  if (!list) {
    const plan = linkButton("Go to the week", link("week", start), { class: "primary" });
    return [
      head(),
      empty(
        "shopping",
        "No list yet",
        "Plan this week, and its list appears here, by aisle.",
        plan,
      ),
    ];
  }
  const mark = (item, checked) => item && Object.assign(item, { checked, stillToBuy: null });
  // Ticks that were on their way while the list loaded may be missing from it.
  for (const { planId, itemId, checked } of [...waiting, ...unsent()]) {
    if (planId === list.planId)
      mark(
        list.items.find((item) => item.id === itemId),
        checked,
      );
  }

  const [tally, signal] = [h(".card.tally"), h(".no-print", { role: "status" })];
  function update() {
    const wanted = list.items.filter((item) => item.buyGrams && !item.staple);
    const done = wanted.filter(bought).length;
    const figures = h("span", h("strong", done), ` of ${wanted.length} in the basket`);
    fill(
      tally,
      figures,
      h("strong", money(list.checkoutCost)),
      bar(done, wanted.length, "protein"),
    );
    keep(start, list);
  }
  function showSignal(old) {
    const ticks = unsent().length;
    const text = ticks
      ? `No signal. ${count(ticks, "tick")} saved here, to be sent later.`
      : old && "No signal. This is the list as you last saw it, and you can still tick it.";
    fill(signal, text && notice(text, "warn", "offline"));
  }
  function onTick(item, checked) {
    mark(item, checked);
    update();
    tick(list.planId, item.id, checked);
  }
  onTried = () => showSignal(stale && !navigator.onLine);
  update();
  if (stale) showSignal(true);

  const sections = [...groupBy(list.items, section)].sort(
    ([a], [b]) => (a === AT_HOME) - (b === AT_HOME),
  );
  const csv = () =>
    download(`/plans/${list.planId}/shopping-list`, `shopping-${start}.csv`, { format: "csv" });
  return [
    head(),
    h(".basket", tally, signal),
    h(
      ".row.no-print",
      button("Copy", () => copy(sections), { icon: "copy" }),
      button("Print", () => print(), { icon: "print" }),
      button("CSV", csv, { icon: "download" }),
    ),
    h(
      ".aisles",
      sections.map(([name, items]) =>
        card(
          name,
          h("small", items.length),
          h(
            "ul",
            items.map((item) => row(item, onTick)),
          ),
        ),
      ),
    ),

    h("small", `The total is for whole packs, without cupboard staples. ${list.priceNote}`),
  ];
}
