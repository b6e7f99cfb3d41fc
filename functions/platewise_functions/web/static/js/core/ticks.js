// Changes to a shopping list are written to this device first, and sent when there is a signal.
import { toast } from "../ui/toast.js";
import { patch, post, remove } from "./api.js";
import { recall, remember } from "./storage.js";

const RETRY_MS = 15_000;
let sending = null;

export const tickEvents = new EventTarget();
/** Oldest first. Each has a `line` to add, or is `removed`, or else is a tick. */
export const unsent = () => recall("ticks") ?? [];

const same = (a, b) => a.planId === b.planId && a.itemId === b.itemId;

function queue(change) {
  // A line must be added before it can be ticked or removed.
  remember("ticks", [...unsent().filter((other) => other.line || !same(other, change)), change]);
  sendTicks();
  return change;
}

/** `packs` is what the list showed, which may not be what it needs by the time this arrives. */
export const tick = (planId, itemId, checked, packs) => queue({ planId, itemId, checked, packs });
export const addLine = (planId, line) =>
  queue({ planId, itemId: `own-${crypto.randomUUID()}`, line });
export const removeLine = (planId, itemId) => queue({ planId, itemId, removed: true });

function deliver({ planId, itemId, line, removed, checked, packs }) {
  const path = `/plans/${planId}/shopping-list`;
  if (line) return post(path, { ...line, id: itemId });
  return removed ? remove(`${path}/${itemId}`) : patch(`${path}/${itemId}`, { checked, packs });
}

async function sendAll() {
  while (unsent().length) {
    const [next] = unsent();
    try {
      await deliver(next);
    } catch (error) {
      if (error.passing || error.status === 401) return;
      // An item that has left the list needs no tick.
      if (error.status !== 404) toast(error.message, { problem: true });
    }
    // If it was changed again meanwhile, that has yet to be sent.
    const sent = JSON.stringify(next);
    remember(
      "ticks",
      unsent().filter((other) => JSON.stringify(other) !== sent),
    );
  }
}

export function sendTicks() {
  sending ??= sendAll().finally(() => {
    sending = null;
    tickEvents.dispatchEvent(new Event("tried"));
  });
  return sending;
}

export function keepSendingTicks() {
  addEventListener("online", sendTicks);
  // A weak signal comes back without any event.
  setInterval(() => unsent().length && sendTicks(), RETRY_MS);
  sendTicks();
}
