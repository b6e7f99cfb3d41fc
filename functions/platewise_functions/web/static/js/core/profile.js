// The person's profile, which decides units and what figures are shown on every page.
import { get, patch } from "./api.js";
import { recall, remember } from "./storage.js";

/** @type {Profile} */
export let profile = recall("profile");

function keep(latest) {
  profile = remember("profile", latest);
  return profile;
}

/** With a poor signal, the copy on this device does. */
export async function loadProfile() {
  try {
    return keep(await get("/profile", {}, profile ? 4 : undefined));
  } catch (error) {
    if (profile && error.passing) return profile;
    throw error;
  }
}

export const changeProfile = async (changes) => keep(await patch("/profile", changes));

export const showsNumbers = () => !profile.hideNumbers;

/** A meal that is "out" every day is one that the person sees to themselves. */
export const isLeftToThem = (slot) =>
  profile.routine.some((one) => one.kind === "out" && one.slot === slot && one.days.length === 7);
