// @ts-check
// The allergies heard so far, as ticked chips. One that is unticked stays, to be ticked again.
import { get, post } from "../core/api.js";
import { fill, h } from "../core/dom.js";
import { input } from "../ui/controls.js";
import { toast } from "../ui/toast.js";

/** @param {string} id @param {boolean} ticked @returns {Promise<Api<"OnboardingView">>} */
async function store(id, ticked) {
  // The whole list is sent, so it must have what was added on another device.
  /** @type {Api<"OnboardingView">} */
  const { progress } = await get("/onboarding");
  const others = progress.allergyChips.map((chip) => chip.id).filter((other) => other !== id);
  const allergens = ticked ? [...others, id] : others;
  const step = { step: 4, data: { allergens }, confirmRemovals: true, keepOpen: true };
  return post("/onboarding/step", step);
}

/**
 * `onSaved` gets onboarding's state after each tick.
 * @param {(view: Api<"OnboardingView">) => unknown} onSaved
 */
export function allergyChips(onSaved) {
  const list = h(".chips");
  const element = h(
    "fieldset.allergies",
    { hidden: true },
    h("legend", "Your allergies ", h("small", "Untick any that I got wrong.")),
    list,
  );
  /** @type {Map<string, string>} */
  const names = new Map();
  /** @type {[Api<"AllergyChip">[], Promise<void>, number]} */
  let [stored, queue, unsaved] = [[], Promise.resolve(), 0];

  function draw() {
    /** @param {[string, string]} pair */
    const chip = ([id, name]) => {
      const checked = stored.some((one) => one.id === id);
      const props = { type: "checkbox", value: id, checked, "data-key": id, onchange };
      return h("label.pill", input("allergens", props), name);
    };
    element.hidden = !names.size;
    fill(list, [...names].map(chip));
  }

  /** @param {Api<"AllergyChip">[]} chips */
  function show(chips) {
    stored = chips;
    for (const { id, label } of chips) names.set(id, label);
    // A box that is waiting its turn must not jump back.
    if (!unsaved) draw();
  }

  /** @param {On} event */
  function onchange({ target: { value: id, checked } }) {
    unsaved++;
    queue = queue.then(async () => {
      try {
        const view = await store(id, checked);
        // Another allergy may imply this one, and then it stays.
        const kept = view.progress.allergyChips.some((one) => one.id === id);
        toast(`${names.get(id)} is ${kept ? "on" : "off"} your list of allergies.`);
        await onSaved(view);
      } catch (error) {
        toast(/** @type {Failure} */ (error).message, { problem: true });
      }
      if (!--unsaved) draw();
    });
  }

  return { element, show };
}
