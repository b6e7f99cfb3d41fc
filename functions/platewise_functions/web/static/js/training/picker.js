// @ts-check
// Choosing an exercise: to add to a day, or to take another's place.
import { get, post } from "../core/api.js";
import { h } from "../core/dom.js";
import { dotted, label } from "../core/format.js";
import { guarded, search } from "../ui/controls.js";
import { sheet } from "../ui/sheet.js";

/**
 * `query` narrows the library. `act` gets the exercise that is picked.
 * @param {string} title @param {{ like?: string, suitable?: boolean }} query
 * @param {(exercise: Api<"Exercise">) => unknown} act @param {string | null} lead
 */
export function pickExercise(title, query, act, lead = null) {
  /**
   * @param {string} name @param {string} detail
   * @param {() => Api<"Exercise"> | Promise<Api<"Exercise">>} chosen
   */
  function option(name, detail, chosen) {
    const onclick = guarded(async () => {
      await act(await chosen());
      open.close();
    });
    return h(
      "button.option",
      { type: "button", onclick },
      h("span", h("b", name), h("small", detail)),
    );
  }
  /** @param {string} q */
  async function find(q) {
    if (!(q || query.like)) return null;
    /** @type {Api<"Listing_Exercise_">} */
    const { items } = await get("/training/exercises", { ...query, q, limit: 20 });
    const found = items.map((one) => {
      const kit = one.equipment.map(label).join(", ") || "No equipment";
      return option(one.name, dotted(one.muscles.slice(0, 1).map(label).join(), kit), () => one);
    });
    const own = () => post("/training/exercises", { name: q });
    const isNew = q && !items.some(({ name }) => name.toLowerCase() === q.toLowerCase());
    return [found, isNew && option(`Add “${q}”`, "as one of your own", own)];
  }
  const results = h(".options");
  const box = search("Search exercises", results, find);
  const open = sheet(title, [lead && h("p.muted", lead), box, results], { kind: "tall" });
  box.dispatchEvent(new Event("input"));
}
