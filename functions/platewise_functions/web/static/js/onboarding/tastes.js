// @ts-check
// Dishes and cuisines to tap. Each tap is saved, and none holds up the next question.
import { post } from "../core/api.js";
import { fill, h } from "../core/dom.js";
import { pills } from "../ui/controls.js";
import { toast } from "../ui/toast.js";

export function tasteChips() {
  const element = h("fieldset.tastes", { hidden: true, onchange });
  let queue = Promise.resolve();

  /** @param {On} event */
  function onchange({ target }) {
    /** @type {NodeListOf<HTMLInputElement>} */
    const boxes = element.querySelectorAll(`[name=${target.name}]:checked`);
    const data = { [target.name]: [...boxes].map((box) => box.value) };
    queue = queue
      .then(() => post("/onboarding/step", { step: 5, data, keepOpen: true }))
      .catch((error) => {
        target.checked = !target.checked;
        toast(error.message, { problem: true });
      });
  }

  /** @param {Api<"TasteChoice">[]} choices */
  function show(choices = []) {
    /** @param {Api<"TasteChoice">["field"]} name */
    const some = (name) => {
      const own = choices.filter((choice) => choice.field === name);
      const chosen = own.filter((choice) => choice.chosen).map(({ id }) => id);
      return pills(
        name,
        own.map(({ id, label }) => [id, label]),
        chosen,
      );
    };
    element.hidden = !choices.length;
    fill(element, h("legend", "Tap any that you like"), some("favourites"), some("cuisines"));
  }

  return { element, show };
}
