// @ts-check
// The rest between sets. It counts to a moment, so it stays right while the screen is off.
import { fill, h } from "../core/dom.js";
import { forget, recall, remember } from "../core/storage.js";
import { button } from "../ui/controls.js";
import { toast } from "../ui/toast.js";

const MORE_SECONDS = 15;
const clock = h("strong");
const bar = h(
  ".rest.no-print",
  { role: "timer", "aria-label": "Rest" },
  h("span", "Rest ", clock),
  button(`+${MORE_SECONDS} s`, () => restUntil(recall("rest") + 1000 * MORE_SECONDS), {
    class: "chip",
  }),
  button("Skip", stop, { class: "chip" }),
);
/** @type {number | undefined} */
let ticking;

function stop() {
  clearInterval(ticking);
  forget("rest");
  bar.remove();
}

/** @param {number} ends */
function restUntil(ends) {
  function draw() {
    const left = Math.ceil((ends - Date.now()) / 1000);
    if (left > 0)
      return fill(clock, `${Math.floor(left / 60)}:${String(left % 60).padStart(2, "0")}`);
    stop();
    if (navigator.userActivation?.hasBeenActive) navigator.vibrate?.([200, 100, 200]);
    toast("Time for the next set.");
  }
  clearInterval(ticking);
  remember("rest", ends);
  document.body.append(bar);
  ticking = setInterval(draw, 500);
  draw();
}

/** @param {number} seconds */
export const startRest = (seconds) => restUntil(Date.now() + 1000 * seconds);
export const resumeRest = () => recall("rest") > Date.now() && restUntil(recall("rest"));
