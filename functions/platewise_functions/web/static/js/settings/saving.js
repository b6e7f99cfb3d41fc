// Saving what the editors of the profile's fields hold.
import { get } from "../core/api.js";
import { label } from "../core/format.js";
import { changeProfile, profile } from "../core/profile.js";
import { confirmed } from "../ui/sheet.js";

/** The API's refusal, with each field called what this page calls it. */
function reworded(error) {
  const titleOf = (name) =>
    document.querySelector(`[data-field=${name}] > :is(span, legend)`)?.textContent ?? name;
  throw new Error(error.message.replace(/\b[a-z]+[A-Z]\w*|^[a-z]+(?=:)/g, titleOf));
}

export const changesIn = (editors) => Object.assign({}, ...editors.map((one) => one.changes()));

/** The saved profile, or null if the person would rather keep an allergy or a condition. */
export async function save(edits) {
  const [changes, shown, lost] = [{ ...edits }, profile, []];
  const guarded = ["allergens", "health"].filter((name) => changes[name]);
  const latest = guarded.length ? await get("/profile") : shown;
  for (const name of guarded) {
    lost.push(...shown[name].filter((one) => !changes[name].includes(one)));
    // What another device has added since this page was drawn stays.
    const added = latest[name].filter((one) => !shown[name].includes(one));
    changes[name] = [...new Set([...changes[name], ...added])];
  }
  const warning = `Your plans will no longer allow for: ${lost.map(label).join(", ")}.`;
  if (lost.length && !(await confirmed("Remove from your profile?", warning, "Remove")))
    return null;
  return changeProfile({ ...changes, confirmRemovals: lost.length > 0 }).catch(reworded);
}
