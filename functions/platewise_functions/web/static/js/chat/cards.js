// What a reply carries under its text: Undo for what it wrote, and Yes and No for what it asks.
// Both are drawn from what is stored, so they are the same after a reload and on any device.
import { get } from "../core/api.js";
import { fill, h } from "../core/dom.js";
import { stillAsks } from "../core/runs.js";
import { button } from "../ui/controls.js";
import { icon } from "../ui/icons.js";
import { changeList } from "../week/changes.js";

const RECENT_RUNS = 10;
const MOST_PAGES = 5;

function receipt({ changeId, gist }, isUndone, undo) {
  if (isUndone) return h(".receipt", icon("undo"), h("b", "Undone"));
  const props = { icon: "undo", class: "chip", "aria-label": `Undo: ${gist}` };
  return h(
    ".receipt",
    icon("check"),
    h("b", "Saved"),
    button("Undo", () => undo(changeId), props),
  );
}

function yesOrNo({ run, text }, answer) {
  const { question } = run;
  const one = (option, n) =>
    button(option.label, () => answer(run, option), { class: n ? "" : "primary" });
  return [
    // A reply that was shortened for speech may have lost what is being agreed to.
    !text.includes(question.text) && h("p", question.text),
    h(".row.yes-no", { role: "group", "aria-label": question.text }, question.options.map(one)),
  ];
}

/** `undo` gets a change's id; `answer` gets the run as it was when it asked, and an option. */
export function replyCards({ undo, answer }) {
  const [cards, runs, undone] = [[], new Map(), new Set()];

  function learn(run) {
    const at = Date.parse(run.updatedAt);
    // A slow answer never replaces a later one.
    if (runs.has(run.id) && at < Date.parse(runs.get(run.id).updatedAt)) return;
    runs.set(run.id, run);
  }

  function draw() {
    const latest = new Map(cards.map((card) => [card.run?.id, card]));
    for (const card of cards) {
      const { run, changeId, bubble, foot } = card;
      const current = run && latest.get(run.id) === card;
      const asked = current && run.question?.kind === "confirm";
      const asks = asked && stillAsks(runs.get(run.id), run);
      const isUndone = undone.has(changeId);
      const compares = current && run.changes.length > 0 && !isUndone;
      // The log is a live region, so whatever is drawn again is read out again.
      const state = [asked, asks, isUndone, compares].join();
      if (state === card.state) continue;
      card.state = state;
      if (foot.contains(document.activeElement)) bubble.closest("[role=log]").focus();
      bubble.classList.toggle("change", Boolean(changeId));
      bubble.classList.toggle("undone", isUndone);
      fill(
        foot,
        compares && h("details", h("summary", "Before and after"), changeList(run.changes)),
        asks ? yesOrNo(card, answer) : asked && h("small", "This question is no longer open."),
        changeId && receipt(card, isUndone, undo),
      );
    }
  }

  /** Reads the newest runs, and any of these that are older. A failure leaves things as shown. */
  async function read(ids, limit) {
    const { items } = await get("/runs", { limit }).catch(() => ({ items: [] }));
    const older = new Set(ids.filter((id) => id && !items.some((run) => run.id === id)));
    const rest = await Promise.all([...older].map((id) => get(`/runs/${id}`).catch(() => null)));
    for (const run of [...items, ...rest].filter(Boolean)) learn(run);
    draw();
  }

  /** Reads the history back to the oldest change that still offers Undo. */
  async function readUndone() {
    const sought = new Set(
      cards.map((card) => card.changeId).filter((id) => id && !undone.has(id)),
    );
    let cursor;
    for (let n = 0; sought.size && n < MOST_PAGES; n++) {
      const page = await get("/chat/history", { cursor }).catch(() => ({ items: [] }));
      for (const message of page.items) {
        sought.delete(message.changeId);
        if (message.undone) undone.add(message.changeId);
      }
      cursor = page.nextCursor;
      if (!cursor) break;
    }
    draw();
  }

  function attach(bubble, { changeId, run, undone: isUndone }) {
    if (!changeId && !run) return;
    if (run) learn(run);
    if (isUndone) undone.add(changeId);
    const text = bubble.textContent;
    const gist = (bubble.querySelector("p") ?? bubble).textContent.slice(0, 80);
    const foot = bubble.appendChild(h(".reply-foot"));
    cards.push({ bubble, foot, text, gist, changeId, run });
    draw();
  }

  const waiting = () => [...runs.values()].filter((run) => run.question).map(({ id }) => id);
  return {
    attach,
    run: (id) => runs.get(id),
    recall: (ids) => ids.some(Boolean) && read(ids, ids.length + RECENT_RUNS),
    catchUp: () => Promise.all([read(waiting(), RECENT_RUNS), readUndone()]),
  };
}
