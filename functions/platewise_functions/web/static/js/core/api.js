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
    // API Gateway would take a file of a text type for UTF-8, whatever it is.
    ...(body !== undefined && { "Content-Type": `application/${json ? "json" : "octet-stream"}` }),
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
  return JSON.parse((await response.text()) || "null");
}

// The answers that the page was drawn from, and those that its next drawing may use again.
let [drawnFrom, reusable] = [new Map(), new Map()];

/** `reuse` maps a path and its last answer to the answer now, or to nothing if that is not known. */
export async function drawing(draw, reuse = () => undefined) {
  const kept = [...drawnFrom].map(([key, answer]) => [key, reuse(key.split(" ")[0], answer)]);
  const mine = new Map(kept.filter(([, answer]) => answer));
  [drawnFrom, reusable] = [new Map(), mine];
  try {
    return await draw();
  } finally {
    mine.clear();
  }
}

export async function get(path, query, seconds) {
  const [key, answers] = [`${path} ${JSON.stringify(query)}`, drawnFrom];
  const answer = reusable.get(key) ?? (await call("GET", path, { query, seconds }));
  answers.set(key, answer);
  return answer;
}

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
