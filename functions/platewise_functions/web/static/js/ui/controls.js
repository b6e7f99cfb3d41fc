import { fill, h } from "../core/dom.js";
import { icon } from "./icons.js";
import { toast } from "./toast.js";

const report = (error) => toast(error.message, { problem: true });

/** An event handler that runs once at a time, shows that it is busy, and reports its failure. */
export function guarded(act, onError = report) {
  return async (event) => {
    const control = event.currentTarget;
    if (event.type === "submit") event.preventDefault();
    if (control.ariaBusy) return;
    control.ariaBusy = "true";
    try {
      await act(event);
    } catch (error) {
      if (error instanceof TypeError) console.error(error);
      onError(error);
    } finally {
      control.ariaBusy = null;
    }
  };
}

export function button(text, act, { icon: name, ...props } = {}) {
  const base = { type: "button", "data-key": text, onclick: guarded(act) };
  return h("button.button", { ...base, ...props }, name && icon(name), text);
}

export function iconButton(name, text, act, props = {}) {
  const base = { type: "button", "aria-label": text, title: text, "data-key": text };
  return h("button.icon-button", { ...base, onclick: guarded(act), ...props }, icon(name));
}

export function linkButton(text, href, { icon: name, ...props } = {}) {
  return h("a.button", { href, ...props }, name && icon(name), text);
}

export function iconLink(name, text, href, props = {}) {
  return h("a.icon-button", { href, "aria-label": text, title: text, ...props }, icon(name));
}

export const submit = (text, props = {}) => h("button.button.primary", props, text);

/** `act` gets the form's values. If it throws, the reason stays beside the form. */
export function form(spec, act, ...children) {
  const problem = h("p.form-error", { role: "alert" });
  const onsubmit = guarded(
    async ({ target }) => {
      fill(problem);
      await act(Object.fromEntries(new FormData(target)), target);
      target.classList.remove("edited");
    },
    (error) => fill(problem, error.message),
  );
  const oninput = ({ currentTarget }) => currentTarget.classList.add("edited");
  return h(`form${spec}`, { onsubmit, oninput }, children, problem);
}

export function field(text, control, hint) {
  return h("label.field", h("span", text), control, hint && h("small", hint));
}

export const input = (name, props = {}) => h("input", { name, autocomplete: "off", ...props });

export function numberInput(name, props = {}) {
  return input(name, { type: "number", inputmode: "decimal", step: "any", min: 0, ...props });
}

/** `options` are [value, text] pairs. */
export function select(name, options, value, props = {}) {
  const items = options.map(([id, text]) => h("option", { value: id }, text));
  return h("select", { name, value: value ?? options[0][0], ...props }, items);
}

/** Checkboxes that share a name. */
export function pills(name, options, ticked = []) {
  const pill = ([value, text]) =>
    h(
      "label.pill",
      input(name, { type: "checkbox", value, checked: ticked.includes(value) }),
      text,
    );
  return h(".chips", options.map(pill));
}

/** One line of text with a send button. */
export function ask({ label, placeholder = label, send = "Send" }, act) {
  const props = {
    "aria-label": label,
    "data-key": label,
    placeholder,
    required: true,
    maxlength: 2000,
  };
  return form(
    ".ask",
    ({ text }, element) => text.trim() && act(text.trim(), element),
    input("text", { ...props, enterkeyhint: "send" }),
    h("button.icon-button.primary", { "aria-label": send, title: send }, icon("send")),
  );
}

export function chips(texts, act) {
  return h(
    ".chips",
    texts.map((text) => button(text, () => act(text), { class: "chip" })),
  );
}

export function segments(name, options, current, choose) {
  const one = ([value, text]) =>
    button(text, () => choose(value), { "aria-pressed": value === current });
  return h(".segments", { role: "group", "aria-label": name }, options.map(one));
}

/** A search box and its results. A slow answer never replaces a later one. */
export function search(label, results, find, value = "") {
  let turn = 0;
  async function run(text, delay) {
    const mine = ++turn;
    await new Promise((resolve) => setTimeout(resolve, delay));
    if (mine !== turn) return;
    const found = await find(text.trim()).catch((error) => h("p.form-error", error.message));
    if (mine === turn) fill(results, found);
  }
  if (value) run(value, 0);
  const oninput = ({ target }) => run(target.value, 200);
  return input("q", {
    type: "search",
    "aria-label": label,
    placeholder: label,
    maxlength: 100,
    value,
    oninput,
    onkeydown(event) {
      if (event.key !== "ArrowDown" && event.key !== "Enter") return;
      event.preventDefault();
      results.querySelector("button, a")?.focus();
    },
  });
}
