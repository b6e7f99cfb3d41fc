import { fill, h } from "../core/dom.js";

const region = h(".toasts", { role: "status" });
let timer;

function takeBack(undo) {
  fill(region);
  undo().catch((error) => toast(error.message, { problem: true }));
}

/** One short message at a time, where a screen reader will hear it. */
export function toast(text, { problem = false, undo = null } = {}) {
  // All that is outside an open dialog is inert.
  const host = [...document.querySelectorAll("dialog[open]")].at(-1) ?? document.body;
  if (region.parentNode !== host) host.append(region);
  clearTimeout(timer);
  // A live region speaks only of what changes after it is in place.
  timer = setTimeout(() => {
    const offer = undo && h("button", { type: "button", onclick: () => takeBack(undo) }, "Undo");
    fill(region, h("p.toast", { class: problem && "problem" }, text, offer));
    timer = setTimeout(() => fill(region), Math.max(undo ? 9000 : 4000, text.length * 70));
  }, 30);
}
