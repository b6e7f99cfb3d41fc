// @ts-check
// A day's sets, which can be added, changed and taken back with no signal.
import { sheet } from "../ui/sheet.js";
import { referral } from "../ui/states.js";
import { get, patch, post, remove } from "./api.js";
import { outbox } from "./outbox.js";
import { recall, remember } from "./storage.js";

/**
 * @typedef {Omit<KnownSet, "id"> & { key?: string }} Added
 * @typedef {{ id: string, added?: Added, changes?: Partial<SetFigures>, key?: string }} Change
 */

/** @param {KnownSet[]} known @param {Change} change @returns {KnownSet[]} */
function applied(known, { id, added, changes }) {
  if (added) return known.some((one) => one.id === id) ? known : [...known, { ...added, id }];
  if (!changes) return known.filter((one) => one.id !== id);
  return known.map((one) => (one.id === id ? { ...one, ...changes } : one));
}

let delivered = 0;

/** @param {Change} change */
async function deliver(change) {
  const { id, added, changes } = change;
  const path = `/training/sets/${id}`;
  const { name, ...body } = added ?? {};
  /** @type {Api<"RecordedSet"> | null} */
  const done = await (added
    ? post("/training/sets", body)
    : changes
      ? patch(path, changes)
      : remove(path));
  delivered += 1;
  remember("sets-known", applied(recall("sets-known") ?? [], change));
  if (done?.referral) sheet("Please read this", referral(done.referral));
}

export const sets = outbox("sets", deliver);

const taken = new WeakSet();

/** @param {string} date */
export async function fetchSets(date) {
  const before = delivered;
  /** @type {Api<"Listing_RecordedSet_">} */
  const answer = await get("/training/sets", { date }, 8);
  // A redraw may hand back an old answer. That, or one that crossed with a change, would undo it.
  if (taken.has(answer)) return;
  taken.add(answer);
  if (before === delivered) remember("sets-known", answer.items);
  else await fetchSets(date);
}

/** @param {string} date */
export function setsOn(date) {
  /** @type {KnownSet[]} */
  const all = sets.unsent().reduce(applied, recall("sets-known") ?? []);
  return all.filter((one) => one.date === date);
}

/** @param {Added} set */
export function addSet(set) {
  const key = crypto.randomUUID();
  sets.add({ id: `${set.date}_${key}`, added: { ...set, key } });
}

/** @param {string} id @param {Partial<SetFigures>} changes */
export const changeSet = (id, changes) => sets.add({ id, changes, key: crypto.randomUUID() });
/** @param {string} id */
export const removeSet = (id) => sets.add({ id });
