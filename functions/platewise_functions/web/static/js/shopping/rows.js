// @ts-check
// One line of the shopping list.
import { put } from "../core/api.js";
import { h } from "../core/dom.js";
import { capital, dotted, money } from "../core/format.js";
import { refresh } from "../core/router.js";
import { button, iconButton } from "../ui/controls.js";
import { toast } from "../ui/toast.js";
import { bought, isWanted } from "./list.js";

/** @typedef {Api<"ShoppingItem">} Item */

/** @param {Item} item */
function details(item) {
  if (item.own) return item.display;
  if (item.stillToBuy) return dotted(`Still to buy: ${item.stillToBuy}`, money(item.leftToPay));
  return dotted(
    item.inCupboard ? "Check that you have enough" : item.display,
    !item.inCupboard && money(item.packCost),
    item.atHome && !item.staple && `${item.atHome} at home`,
    item.advice,
  );
}

/**
 * @param {Item} item @param {Api<"ShoppingList">} list
 * @param {{ onTick(item: Item, checked: boolean): void, onRemove(item: Item): void }} handlers
 */
export function row(item, list, { onTick, onRemove }) {
  const name = capital(item.name);
  /** @param {number} grams */
  async function stock(grams) {
    // The line is about to move to another card, and the keyboard's place is not to go with it.
    document.activeElement?.closest("li")?.nextElementSibling?.querySelector("button")?.focus();
    await put(`/pantry/${item.foodId}`, { grams, weekOf: list.weekStartDate });
    await refresh();
    toast(grams ? `${name} is in your pantry.` : `${name} is back on the list.`);
  }
  /** @param {string} text @param {number} grams @param {string} kind */
  const pantry = (text, grams, kind) =>
    button(text, () => stock(grams), {
      "data-key": `have-${item.id}`,
      class: kind,
      "aria-label": `${text}: ${name}`,
    });
  if (!isWanted(item)) return h("li.item", h("span.owned", name), pantry("Need it", 0, "quiet"));
  const detail = h("small", details(item));
  const box = h("input", {
    type: "checkbox",
    checked: bought(item),
    onchange() {
      onTick(item, box.checked);
      detail.textContent = details(item);
    },
  });
  // Nobody keeps just a week's worth of a staple.
  const enough = item.staple ? Math.max(item.grams, item.packGrams) : item.grams;
  return h(
    "li.item",
    h("label", box, h("span", h("b", name), detail)),
    item.own
      ? iconButton("bin", `Remove ${item.name}`, () => onRemove(item))
      : pantry("I have this", enough, "have"),
  );
}
