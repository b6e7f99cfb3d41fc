// @ts-check
// Saving what the editors of the profile's fields hold.
import { get } from "../core/api.js";
import { h } from "../core/dom.js";
import { label } from "../core/format.js";
import { changeProfile, profile } from "../core/profile.js";
import { forAPerson } from "../core/refusals.js";
import { confirmed, sheet } from "../ui/sheet.js";

/**
 * @typedef {Api<"Member">} Member
 * @typedef {"allergens" | "health" | "favourites" | "dislikedRecipes"} List
 * @typedef {Record<List, string[]> & Pick<Profile, "household">} Merged
 */

/**
 * The API's refusal, with each field called what this page calls it.
 * @param {Failure} error @returns {never}
 */
function reworded(error) {
  /** @param {string} name */
  const titleOf = (name) =>
    document
      .querySelector(`[data-field=${name}] > :is(span, legend)`)
      ?.textContent.replace(/ \(.*/, "");
  throw new Error(forAPerson(error.detail ?? error.message, titleOf));
}

/** @param {Editor[]} editors @returns {Partial<Profile>} */
export const changesIn = (editors) => Object.assign({}, ...editors.map((one) => one.changes()));

/**
 * The edited household with what another device has added, and the allergies that it drops.
 * @param {Member[]} edited @param {Member[]} shown @param {Member[]} latest
 * @returns {[Member[], string[]]}
 */
function merged(edited, shown, latest) {
  /** @param {Member[]} members @param {Member} member */
  const named = (members, { name }) => members.find((one) => one.name === name);
  /** @param {Member} member */
  const added = (member) =>
    named(latest, member)?.allergens.filter((id) => !named(shown, member)?.allergens.includes(id));
  const members = [
    ...edited.map((one) => ({ ...one, allergens: [...one.allergens, ...(added(one) ?? [])] })),
    ...latest.filter((one) => !named(shown, one) && !named(edited, one)),
  ];
  /** @param {Member} heir @param {Member} old */
  const covers = (heir, old) =>
    heir.allergensEverywhere ||
    (!old.allergensEverywhere && old.slots.every((slot) => heir.slots.includes(slot)));
  const lost = latest.flatMap((old) => {
    const heirs = members.filter((one) => one.name === old.name || !named(latest, one));
    return old.allergens
      .filter((id) => !heirs.some((heir) => heir.allergens.includes(id) && covers(heir, old)))
      .map((id) => `${old.name}'s ${label(id).toLowerCase()} allergy at every meal`);
  });
  return [members, lost];
}

/**
 * The saved profile, or null if the person would rather keep an allergy or a condition.
 * @param {Partial<Profile>} edits @returns {Promise<Profile | null>}
 */
export async function save(edits) {
  /** @type {[Partial<Merged>, Merged, string[]]} */
  const [changes, shown, lost] = [{ ...edits }, profile, []];
  const guarded = /** @type {List[]} */ (["allergens", "health"]).filter((name) => changes[name]);
  const liked = /** @type {List[]} */ (["favourites", "dislikedRecipes"]).filter(
    (name) => changes[name],
  );
  const merges = guarded.length || liked.length || changes.household;
  /** @type {Merged} */
  const latest = merges ? await get("/profile") : shown;
  for (const name of guarded)
    lost.push(...shown[name].filter((one) => !changes[name]?.includes(one)));
  for (const name of [...guarded, ...liked]) {
    // What another device has added since this page was drawn stays.
    const added = latest[name].filter((one) => !shown[name].includes(one));
    changes[name] = [...new Set([...(changes[name] ?? []), ...added])];
  }
  if (changes.household) {
    const [members, theirs] = merged(changes.household, shown.household, latest.household);
    changes.household = members;
    lost.push(...theirs);
  }
  const warning = `Your plans will no longer allow for: ${lost.map(label).join(", ")}.`;
  if (lost.length && !(await confirmed("Remove from your profile?", warning, "Remove")))
    return null;
  /** @type {Profile} */
  const saved = await changeProfile({ ...changes, confirmRemovals: lost.length > 0 }).catch(
    reworded,
  );
  const dropped = changes.household
    ? merged(saved.household, saved.household, shown.household)[1]
    : [];
  const kept = lost.filter(
    (one) => saved.allergens.includes(one) || (one.includes("'s ") && !dropped.includes(one)),
  );
  if (kept.length)
    sheet(
      "Still kept out",
      h(
        "p",
        `A food that you named belongs to the same group, so this stays: ${kept.map(label).join(", ")}.`,
      ),
    );
  return saved;
}
