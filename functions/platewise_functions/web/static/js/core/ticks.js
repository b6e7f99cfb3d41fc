// Shopping ticks are written to this device first, and sent when there is a signal.
import { toast } from "../ui/toast.js";
import { patch } from "./api.js";
import { recall, remember } from "./storage.js";

const RETRY_MS = 15_000;
let sending = null;

export const tickEvents = new EventTarget();
export const unsent = () => recall("ticks") ?? [];

const same = (a, b) => a.planId === b.planId && a.itemId === b.itemId;

export function tick(planId, itemId, checked) {
  const latest = { planId, itemId, checked };
  remember("ticks", [...unsent().filter((other) => !same(other, latest)), latest]);
  sendTicks();
}

async function sendAll() {
  while (unsent().length) {
    const [next] = unsent();
    try {
      await patch(`/plans/${next.planId}/shopping-list/${next.itemId}`, { checked: next.checked });
    } catch (error) {
      if (error.passing || error.status === 401) return;
      // An item that has left the list needs no tick.
      if (error.status !== 404) toast(error.message, { problem: true });
    }
    // If it was ticked the other way meanwhile, that has yet to be sent.
    remember(
      "ticks",
      unsent().filter((other) => !same(other, next) || other.checked !== next.checked),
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
