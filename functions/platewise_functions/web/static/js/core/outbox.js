// @ts-check
// Changes that are written to this device first, and sent in order when there is a signal.
import { toast } from "../ui/toast.js";
import { recall, remember } from "./storage.js";

const RETRY_MS = 15_000;

/**
 * `events` fires "tried" after each attempt to send.
 * @template Change @param {string} name @param {(change: Change) => Promise<unknown>} deliver
 */
export function outbox(name, deliver) {
  const events = new EventTarget();
  /** @returns {Change[]} */
  const unsent = () => recall(name) ?? [];
  /** @type {Promise<void> | null} */
  let sending = null;

  async function sendAll() {
    while (unsent().length) {
      const [next] = unsent();
      try {
        await deliver(next);
      } catch (caught) {
        const error = /** @type {Failure} */ (caught);
        if (error.passing || error.status === 401) return;
        // What has gone needs no change.
        if (error.status !== 404) toast(error.message, { problem: true });
      }
      // If it was changed again meanwhile, that has yet to be sent.
      const sent = JSON.stringify(next);
      remember(
        name,
        unsent().filter((other) => JSON.stringify(other) !== sent),
      );
    }
  }

  function send() {
    sending ??= sendAll().finally(() => {
      sending = null;
      events.dispatchEvent(new Event("tried"));
    });
    return sending;
  }

  /**
   * `replaces` tells which waiting changes this one makes needless.
   * @param {Change} change @param {(other: Change) => boolean} replaces
   */
  function add(change, replaces = () => false) {
    remember(name, [...unsent().filter((other) => !replaces(other)), change]);
    send();
    return change;
  }

  function keepSending() {
    addEventListener("online", send);
    // A weak signal comes back without any event.
    setInterval(() => unsent().length && send(), RETRY_MS);
    send();
  }

  return { events, unsent, send, add, keepSending };
}
