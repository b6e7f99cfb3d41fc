// Cognito's managed login: the authorization code flow with PKCE.
import { send } from "./http.js";

const setting = (name) => document.querySelector(`meta[name="cognito-${name}"]`).content;
const domain = setting("domain");
const client = { client_id: setting("client") };
const here = `${location.origin}/`;
const ATTEMPT = "platewise.sign-in";

export const configured = Boolean(domain);

function base64url(bytes) {
  const text = btoa(String.fromCharCode(...new Uint8Array(bytes)));
  return text.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

const secret = () => base64url(crypto.getRandomValues(new Uint8Array(32)));

function call(path, fields) {
  const body = new URLSearchParams({ ...client, ...fields });
  return send(`${domain}/oauth2/${path}`, { method: "POST", body, seconds: 10 });
}

async function tokens(fields) {
  const given = await (await call("token", fields)).json();
  return {
    accessToken: given.access_token,
    idToken: given.id_token,
    // Cognito sends a new one only where rotation is on.
    refreshToken: given.refresh_token ?? fields.refresh_token,
    expiresIn: given.expires_in,
  };
}

export async function begin() {
  const [verifier, state] = [secret(), secret()];
  sessionStorage.setItem(ATTEMPT, JSON.stringify({ verifier, state }));
  const digest = await crypto.subtle.digest("SHA-256", new TextEncoder().encode(verifier));
  const query = new URLSearchParams({
    ...client,
    response_type: "code",
    redirect_uri: here,
    scope: "openid email platewise/api",
    state,
    code_challenge: base64url(digest),
    code_challenge_method: "S256",
  });
  location.assign(`${domain}/oauth2/authorize?${query}`);
}

/** The tokens, if this page load is the return from signing in. */
export async function finish() {
  const query = new URLSearchParams(location.search);
  if (!configured || !(query.has("code") || query.has("error"))) return null;
  const attempt = JSON.parse(sessionStorage.getItem(ATTEMPT));
  sessionStorage.removeItem(ATTEMPT);
  history.replaceState(null, "", "/");
  if (!attempt || attempt.state !== query.get("state")) {
    throw new Error("That sign-in did not start in this tab. Please sign in again.");
  }
  if (query.has("error")) {
    throw new Error(`Signing in failed: ${query.get("error_description") ?? query.get("error")}`);
  }
  return tokens({
    grant_type: "authorization_code",
    code: query.get("code"),
    redirect_uri: here,
    code_verifier: attempt.verifier,
  });
}

export const renew = (token) => tokens({ grant_type: "refresh_token", refresh_token: token });

export async function end(token) {
  // The device has forgotten the token already, so signing out goes on even if this fails.
  await call("revoke", { token }).catch(() => null);
  location.assign(`${domain}/logout?${new URLSearchParams({ ...client, logout_uri: here })}`);
}
