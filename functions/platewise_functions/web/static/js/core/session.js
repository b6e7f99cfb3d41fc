// Who is signed in, and their token.
import * as cognito from "./cognito.js";
import { ApiError, send } from "./http.js";
import { forget, forgetAll, recall, remember, sayAfterReload } from "./storage.js";

const MARGIN_MS = 60_000;
let renewal = null;

let shownOwner = recall("owner");

export const session = () => recall("session");

/** Tabs share their storage, so another tab may have signed someone else in. */
function followOtherTabs() {
  if (recall("owner") === shownOwner) return false;
  if (shownOwner) sayAfterReload("Another tab has changed who is signed in.");
  location.reload();
  return true;
}

function refuseAnotherPerson() {
  if (!followOtherTabs()) return;
  throw new ApiError(401, "another_person", "Someone else has signed in on this device.");
}

addEventListener("storage", followOtherTabs);

function claimsOf(token) {
  return JSON.parse(atob(token.split(".")[1].replaceAll("-", "+").replaceAll("_", "/")));
}

function keep({ expiresIn, idToken, ...given }) {
  const tokens = { name: idToken && claimsOf(idToken).email, ...given };
  // Unsent ticks outlive an expired session, but must never pass to another person.
  const owner = claimsOf(tokens.accessToken).sub;
  if (recall("owner") !== owner) forgetAll();
  shownOwner = remember("owner", owner);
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
    const tokens = await (cognito.configured ? cognito.renew(refreshToken) : localTokens(name));
    refuseAnotherPerson();
    return keep(tokens);
  } catch (error) {
    if (error.passing || error.code === "another_person") throw error;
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
  refuseAnotherPerson();
  const current = session() ?? expired();
  if (!refused && current.expiresAt - MARGIN_MS > Date.now()) return current.accessToken;
  renewal ??= renew(current);
  return (await renewal).accessToken;
}

export async function signOut() {
  refuseAnotherPerson();
  const token = session()?.refreshToken;
  forgetAll();
  if (cognito.configured) await cognito.end(token);
  else location.assign("/");
}
