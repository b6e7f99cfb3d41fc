// The public API, as the signed-in person.
import { h } from "./dom.js";
import { send } from "./http.js";
import { accessToken } from "./session.js";

export const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

async function request(method, path, { body, query = {}, headers = {}, seconds } = {}) {
  const given = Object.entries(query).filter(([, value]) => (value ?? "") !== "");
  const url = `/api/v1${path}${given.length ? `?${new URLSearchParams(given)}` : ""}`;
  const json = body !== undefined && !(body instanceof Blob);
  const sent = {
    ...(json && { "Content-Type": "application/json" }),
    ...(method === "POST" && { "Idempotency-Key": crypto.randomUUID() }),
    ...headers,
  };
  const attempt = async (refused) =>
    send(url, {
      method,
      seconds,
      body: json ? JSON.stringify(body) : body,
      headers: { ...sent, Authorization: `Bearer ${await accessToken({ refused })}` },
    });
  try {
    return await attempt(false);
  } catch (error) {
    if (error.status === 401) return attempt(true);
    // The answer may be all that was lost. Under the same key, a second try acts only once.
    if (error.status !== 0 || method !== "POST" || !navigator.onLine) throw error;
    await pause(500);
    return attempt(false);
  }
}

async function call(method, path, options) {
  const response = await request(method, path, options);
  return response.status === 204 ? null : response.json();
}

export const get = (path, query, seconds) => call("GET", path, { query, seconds });
export const post = (path, body, options) => call("POST", path, { body, ...options });
export const put = (path, body) => call("PUT", path, { body });
export const patch = (path, body) => call("PATCH", path, { body });
export const remove = (path) => call("DELETE", path);

/** Every page of a list. */
export async function getAll(path, query) {
  const items = [];
  let cursor = null;
  do {
    const page = await get(path, { ...query, limit: 200, cursor });
    items.push(...page.items);
    cursor = page.nextCursor;
  } while (cursor);
  return items;
}

function save(blob, name) {
  const href = URL.createObjectURL(blob);
  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 10_000);
}

export function saveJson(value, name) {
  save(new Blob([JSON.stringify(value)], { type: "application/json" }), name);
}

/** A plain link cannot carry the token. */
export async function download(path, name, query) {
  save(await (await request("GET", path, { query })).blob(), name);
}
