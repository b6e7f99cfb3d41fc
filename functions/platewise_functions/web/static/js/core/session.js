// Who is signed in, and their token.
import * as cognito from "./cognito.js";
import { ApiError, send } from "./http.js";
import { forget, forgetAll, recall, remember } from "./storage.js";

const MARGIN_MS = 60_000;
let renewal = null;

export const session = () => recall("session");

function subjectOf(token) {
  return JSON.parse(atob(token.split(".")[1].replaceAll("-", "+").replaceAll("_", "/"))).sub;
}

function keep({ expiresIn, ...tokens }) {
  // Unsent ticks outlive an expired session, but must never pass to another person.
  const owner = subjectOf(tokens.accessToken);
  if (recall("owner") !== owner) forgetAll();
  remember("owner", owner);
  return remember("session", { ...tokens, expiresAt: Date.now() + expiresIn * 1000 });
}

async function localTokens(name) {
  const body = JSON.stringify({ user: name });
  const response = await send("/local/token", { method: "POST", body });
  const { accessToken, expiresIn } = await response.json();
  return { accessToken, expiresIn, name };
}

export async function signInLocally(name) {
  keep(await localTokens(name));
}

export async function finishSignIn() {
  const tokens = await cognito.finish();
  if (tokens) keep(tokens);
}

async function renew({ name, refreshToken }) {
  try {
    return keep(await (cognito.configured ? cognito.renew(refreshToken) : localTokens(name)));
  } catch (error) {
    if (error.passing) throw error;
    forget("session");
    return expired();
  } finally {
    renewal = null;
  }
}

function expired() {
  location.reload();
  throw new ApiError(401, "unauthorized", "Please sign in again.");
}

/** Requests that need a new token at the same time share one renewal. */
export async function accessToken({ refused = false } = {}) {
  const current = session() ?? expired();
  if (!refused && current.expiresAt - MARGIN_MS > Date.now()) return current.accessToken;
  renewal ??= renew(current);
  return (await renewal).accessToken;
}

export async function signOut() {
  const token = session()?.refreshToken;
  forgetAll();
  if (cognito.configured) await cognito.end(token);
  else location.assign("/");
}
