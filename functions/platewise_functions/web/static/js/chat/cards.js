// @ts-check
// What a reply carries under its text: Undo for what it wrote, and Yes and No for what it asks.
// Both are drawn from what is stored, so they are the same after a reload and on any device.
import { get } from "../core/api.js";
import { fill, h } from "../core/dom.js";
import { stillAsks } from "../core/runs.js";
import { button } from "../ui/controls.js";
import { icon } from "../ui/icons.js";
import { changeList } from "../week/changes.js";

/**
 * @typedef {(changeId: string) => unknown} Undo
 * @typedef {(run: Api<"Run">, option: Api<"Option">) => unknown} Answer
 * @typedef {Pick<Api<"AgentReply">, "changeId" | "run">} Carried
 * @typedef {{ bubble: HTMLElement, foot: HTMLElement, text: string, gist: string }} Drawn
 * @typedef {Carried & Drawn & { state?: string }} Card
 */

const RECENT_RUNS = 10;
const MOST_PAGES = 5;

/** @param {Card} card @param {boolean} isUndone @param {Undo} undo */
function receipt({ changeId, gist }, isUndone, undo) {
  if (isUndone) return h(".receipt", icon("undo"), h("b", "Undone"));
  const props = { icon: "undo", class: "chip", "aria-label": `Undo: ${gist}` };
  return h(
    ".receipt",
    icon("check"),
    h("b", "Saved"),
    button("Undo", () => undo(/** @type {string} */ (changeId)), props),
  );
}

/** @param {Having<Card, "run">} card @param {Answer} answer */
function yesOrNo({ run, text }, answer) {
  const { question } = /** @type {Having<Api<"Run">, "question">} */ (run);
  /** @param {Api<"Option">} option @param {number} n */
  const one = (option, n) =>
    button(option.label, () => answer(run, option), { class: n ? "" : "primary" });
  return [
    // A reply that was shortened for speech may have lost what is being agreed to.
    !text.includes(question.text) && h("p", question.text),
    h(".row.yes-no", { role: "group", "aria-label": question.text }, question.options.map(one)),
  ];
}

/**
 * `undo` gets a change's id; `answer` gets the run as it was when it asked, and an option.
 * @param {{ undo: Undo, answer: Answer }} handlers
 */
export function replyCards({ undo, answer }) {
  /** @type {[Card[], Map<string, Api<"Run">>, Set<Card["changeId"]>]} */
  const [cards, runs, undone] = [[], new Map(), new Set()];

  /** @param {Api<"Run">} run */
  function learn(run) {
    const at = Date.parse(run.updatedAt);
    // A slow answer never replaces a later one.
    const known = runs.get(run.id);
    if (known && at < Date.parse(known.updatedAt)) return;
    runs.set(run.id, run);
  }

  function draw() {
    const latest = new Map(cards.map((card) => [card.run?.id, card]));
    for (const card of cards) {
      const { run, changeId, bubble, foot } = card;
      const current = run && latest.get(run.id) === card;
      const asked = current && run.question?.kind === "confirm";
      const asks = asked && stillAsks(/** @type {Api<"Run">} */ (runs.get(run.id)), run);
      const isUndone = undone.has(changeId);
      const compares = current && run.changes.length > 0 && !isUndone;
      // The log is a live region, so whatever is drawn again is read out again.
      const state = [asked, asks, isUndone, compares].join();
      if (state === card.state) continue;
      card.state = state;
      if (foot.contains(document.activeElement))
        /** @type {HTMLElement} */ (bubble.closest("[role=log]")).focus();
      bubble.classList.toggle("change", Boolean(changeId));
      bubble.classList.toggle("undone", isUndone);
      fill(
        foot,
        compares && h("details", h("summary", "Before and after"), changeList(run.changes)),
        asks
          ? yesOrNo(/** @type {Having<Card, "run">} */ (card), answer)
          : asked && h("small", "This question is no longer open."),
        changeId && receipt(card, isUndone, undo),
      );
    }
  }

  /**
   * Reads the newest runs, and any of these that are older. A failure leaves things as shown.
   * @param {Api<"ShownMessage">["runId"][]} ids @param {number} limit
   */
  async function read(ids, limit) {
    /** @type {{ items: Api<"Run">[] }} */
    const { items } = await get("/runs", { limit }).catch(() => ({ items: [] }));
    const older = new Set(ids.filter((id) => id && !items.some((run) => run.id === id)));
    /** @type {(Api<"Run"> | null)[]} */
    const rest = await Promise.all([...older].map((id) => get(`/runs/${id}`).catch(() => null)));
    for (const run of [...items, ...rest]) if (run) learn(run);
    draw();
  }

  /** Reads the history back to the oldest change that still offers Undo. */
  async function readUndone() {
    const sought = new Set(
      cards.map((card) => card.changeId).filter((id) => id && !undone.has(id)),
    );
    let cursor;
    for (let n = 0; sought.size && n < MOST_PAGES; n++) {
      /** @type {{ items: Api<"ShownMessage">[], nextCursor?: string | null }} */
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

  /** @param {HTMLElement} bubble @param {Carried & { undone?: boolean }} reply */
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
    /** The question in the log's last message, while it waits for a yes or a no. */
    onShow() {
      const { run, foot, bubble } = cards.at(-1) ?? {};
      return foot?.querySelector(".yes-no") && !bubble?.nextElementSibling ? run : undefined;
    },
    /** @param {string} id */
    hasShown: (id) => cards.some((card) => card.run?.id === id),
    /** @param {string} id */
    run: (id) => runs.get(id),
    /** @param {Api<"ShownMessage">["runId"][]} ids */
    recall: (ids) => ids.some(Boolean) && read(ids, ids.length + RECENT_RUNS),
    catchUp: () => Promise.all([read(waiting(), RECENT_RUNS), readUndone()]),
  };
}
