import { fill, h } from "../core/dom.js";

const region = h(".toasts", { role: "status" });
let timer;

/** One short message at a time, where a screen reader will hear it. */
export function toast(text, { problem = false } = {}) {
  // All that is outside an open dialog is inert.
  const host = [...document.querySelectorAll("dialog[open]")].at(-1) ?? document.body;
  if (region.parentNode !== host) host.append(region);
  clearTimeout(timer);
  // A live region speaks only of what changes after it is in place.
  timer = setTimeout(() => {
    fill(region, h("p.toast", { class: problem && "problem" }, text));
    timer = setTimeout(() => fill(region), Math.max(4000, text.length * 70));
  }, 30);
}
