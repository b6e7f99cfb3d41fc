// The only way in which the app makes elements. A string child is always a text node.

const PROPERTIES = new Set(["value", "checked", "selected"]);

function build(make, spec, rest) {
  const [tag, ...classes] = spec.split(".");
  const element = make(tag || "div");
  element.classList.add(...classes.filter(Boolean));
  const props = rest[0]?.constructor === Object ? rest.shift() : {};
  fill(element, rest);
  for (const [name, value] of Object.entries(props)) {
    if (value === null || value === undefined) continue;
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (name.startsWith("--")) element.style.setProperty(name, value);
    else if (name === "class") element.classList.add(...(value || "").split(" ").filter(Boolean));
    else if (PROPERTIES.has(name)) element[name] = value;
    else if (typeof value === "boolean" && !name.startsWith("aria-"))
      element.toggleAttribute(name, value);
    else element.setAttribute(name, value);
  }
  return element;
}

/** `h("a.button", { href }, "Text")`. Children may be nested in arrays; false and null vanish. */
export function h(spec, ...rest) {
  return build((tag) => document.createElement(tag), spec, rest);
}

export function svg(spec, ...rest) {
  return build((tag) => document.createElementNS("http://www.w3.org/2000/svg", tag), spec, rest);
}

/** Replaces an element's children. Focus goes back to the control with the same `data-key`. */
export function fill(element, ...children) {
  const key = element.contains(document.activeElement) && document.activeElement.dataset.key;
  element.replaceChildren(...children.flat(Infinity).filter((child) => child || child === 0));
  if (key) element.querySelector(`[data-key="${CSS.escape(key)}"]`)?.focus({ preventScroll: true });
  return element;
}

export function groupBy(items, keyOf) {
  const groups = new Map();
  for (const item of items) groups.set(keyOf(item), [...(groups.get(keyOf(item)) ?? []), item]);
  return groups;
}
