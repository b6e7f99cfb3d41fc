// What this device remembers. Signing out clears all of it.

const PREFIX = "platewise.";

export function recall(name) {
  try {
    return JSON.parse(localStorage.getItem(PREFIX + name));
  } catch {
    return null;
  }
}

export function remember(name, value) {
  localStorage.setItem(PREFIX + name, JSON.stringify(value));
  return value;
}

export function forget(name) {
  localStorage.removeItem(PREFIX + name);
}

/** Something to say once this tab has loaded again. */
export const sayAfterReload = (text) => sessionStorage.setItem(`${PREFIX}news`, text);

export function takeNews() {
  const text = sessionStorage.getItem(`${PREFIX}news`);
  sessionStorage.removeItem(`${PREFIX}news`);
  return text;
}

export function forgetAll() {
  for (const key of Object.keys(localStorage)) {
    if (key.startsWith(PREFIX)) localStorage.removeItem(key);
  }
}
