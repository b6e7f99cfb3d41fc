// Changes to a shopping list, which work with no signal.
import { patch, post, remove } from "./api.js";
import { outbox } from "./outbox.js";

function deliver({ planId, itemId, line, removed, checked, packs }) {
  const path = `/plans/${planId}/shopping-list`;
  if (line) return post(path, { ...line, id: itemId });
  return removed ? remove(`${path}/${itemId}`) : patch(`${path}/${itemId}`, { checked, packs });
}

/** Each that is unsent has a `line` to add, or is `removed`, or else is a tick. */
export const ticks = outbox("ticks", deliver);

// A line must be added before it can be ticked or removed.
const queue = (change) =>
  ticks.add(
    change,
    ({ line, planId, itemId }) => !line && planId === change.planId && itemId === change.itemId,
  );

/** `packs` is what the list showed, which may not be what it needs by the time this arrives. */
export const tick = (planId, itemId, checked, packs) => queue({ planId, itemId, checked, packs });
export const addLine = (planId, line) =>
  queue({ planId, itemId: `own-${crypto.randomUUID()}`, line });
export const removeLine = (planId, itemId) => queue({ planId, itemId, removed: true });
