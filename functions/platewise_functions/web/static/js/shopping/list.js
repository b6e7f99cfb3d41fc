// @ts-check
// A shopping list as this device knows it: the API's, with the changes that are still on their way.
import { get } from "../core/api.js";
import { recall, remember } from "../core/storage.js";
import { weekOf } from "../week/find.js";

const WEEKS_KEPT = 3;

// A tick covers the packs that were bought. If the plan has outgrown them, the item is open again.
/** @param {Api<"ShoppingItem">} item */
export const bought = (item) => item.checked && !item.stillToBuy;
/** @param {Api<"ShoppingItem">} item */
export const isWanted = (item) => item.own || item.buyGrams > 0;

/** @param {string} start @param {Api<"ShoppingList">} list */
export function keep(start, list) {
  const others = Object.entries(recall("lists") ?? {}).filter(([week]) => week !== start);
  remember("lists", Object.fromEntries([[start, list], ...others].slice(0, WEEKS_KEPT)));
}

/**
 * The list from the API or, with no signal, as it was last seen here.
 * @param {string | undefined} date @param {string} start
 * @returns {Promise<{ list: Api<"ShoppingList"> | null, stale?: boolean }>}
 */
export async function load(date, start) {
  /** @type {Api<"ShoppingList"> | undefined} */
  const kept = recall("lists")?.[start];
  const seconds = kept ? 4 : undefined;
  try {
    const { planId } = await weekOf(date, seconds);
    return { list: planId && (await get(`/plans/${planId}/shopping-list`, {}, seconds)) };
  } catch (error) {
    if (!kept || !(/** @type {Failure} */ (error).passing)) throw error;
    return { list: kept, stale: true };
  }
}

/** @param {Api<"ShoppingList">} list @param {ListChange} change */
export function apply(list, { planId, itemId, line, removed, checked }) {
  if (planId !== list.planId) return;
  const item = list.items.find((one) => one.id === itemId);
  if (removed) list.items = list.items.filter((one) => one !== item);
  else if (line && !item) {
    const own = { id: itemId, name: line.name, display: line.amount ?? "", aisle: "other" };
    list.items.push(
      /** @type {Api<"ShoppingItem">} */ ({ ...own, own: true, checked: false, leftToPay: 0 }),
    );
  } else if (!line && item) {
    Object.assign(item, {
      checked,
      stillToBuy: null,
      leftToPay: checked ? 0 : (item.packCost ?? 0),
    });
  }
}
