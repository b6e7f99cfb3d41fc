// @ts-check
import { label } from "./format.js";

/** Those that can fill a week of lunches and dinners, as [id, text] pairs. */
export const CUISINES = "american british italian mexican indian chinese thai japanese greek french"
  .split(" ")
  .map((id) => [id, label(id)]);
