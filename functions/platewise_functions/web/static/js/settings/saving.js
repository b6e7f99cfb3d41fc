// Saving what the editors of the profile's fields hold.
import { get } from "../core/api.js";
import { label } from "../core/format.js";
import { changeProfile, profile } from "../core/profile.js";
import { forAPerson } from "../core/refusals.js";
import { confirmed } from "../ui/sheet.js";

/** The API's refusal, with each field called what this page calls it. */
function reworded(error) {
  const titleOf = (name) =>
    document
      .querySelector(`[data-field=${name}] > :is(span, legend)`)
      ?.textContent.replace(/ \(.*/, "");
  throw new Error(forAPerson(error.detail ?? error.message, titleOf));
}

export const changesIn = (editors) => Object.assign({}, ...editors.map((one) => one.changes()));

/** The edited household with what another device has added, and the allergies that it drops. */
function merged(edited, shown, latest) {
  const named = (members, { name }) => members.find((one) => one.name === name);
  const added = (member) =>
    named(latest, member)?.allergens.filter((id) => !named(shown, member)?.allergens.includes(id));
  const members = [
    ...edited.map((one) => ({ ...one, allergens: [...one.allergens, ...(added(one) ?? [])] })),
    ...latest.filter((one) => !named(shown, one) && !named(edited, one)),
  ];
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

/** The saved profile, or null if the person would rather keep an allergy or a condition. */
export async function save(edits) {
  const [changes, shown, lost] = [{ ...edits }, profile, []];
  const guarded = ["allergens", "health"].filter((name) => changes[name]);
  const liked = ["favourites", "dislikedRecipes"].filter((name) => changes[name]);
  const merges = guarded.length || liked.length || changes.household;
  const latest = merges ? await get("/profile") : shown;
  for (const name of guarded)
    lost.push(...shown[name].filter((one) => !changes[name].includes(one)));
  for (const name of [...guarded, ...liked]) {
    // What another device has added since this page was drawn stays.
    const added = latest[name].filter((one) => !shown[name].includes(one));
    changes[name] = [...new Set([...changes[name], ...added])];
  }
  if (changes.household) {
    const [members, theirs] = merged(changes.household, shown.household, latest.household);
    changes.household = members;
    lost.push(...theirs);
  }
  const warning = `Your plans will no longer allow for: ${lost.map(label).join(", ")}.`;
  if (lost.length && !(await confirmed("Remove from your profile?", warning, "Remove")))
    return null;
  return changeProfile({ ...changes, confirmRemovals: lost.length > 0 }).catch(reworded);
}
