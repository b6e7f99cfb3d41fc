import { post } from "./core/api.js";
import { fill, h } from "./core/dom.js";
import { loadProfile, profile } from "./core/profile.js";
import { failure, startRouter } from "./core/router.js";
import { finishSignIn, session } from "./core/session.js";
import { sets } from "./core/sets.js";
import { forget, takeNews } from "./core/storage.js";
import { ticks } from "./core/ticks.js";
import { shell } from "./ui/shell.js";
import { skeleton } from "./ui/states.js";
import { toast } from "./ui/toast.js";

/** A screen outside the app's shell. It resolves when the person is through it. */
async function pass(name, ...given) {
  const screen = await import(`./pages/${name}.js`);
  await screen.default(...given);
}

async function knownProfile() {
  try {
    return profile && (await loadProfile());
  } catch (error) {
    if (error.status !== 404) throw error;
    forget("profile"); // the account was deleted elsewhere
    return null;
  }
}

function installWorker() {
  const rules = { createScriptURL: () => "/worker.js" };
  const policy = globalThis.trustedTypes?.createPolicy("worker", rules) ?? rules;
  // Without it the app still works, but needs a signal to open.
  navigator.serviceWorker?.register(policy.createScriptURL("")).catch(() => null);
}

async function start() {
  fill(document.body, h("main", skeleton()));
  const problem = await finishSignIn().catch((error) => error.message);
  if (!session()) return pass("sign-in", problem ?? takeNews());
  if (!(await knownProfile())) {
    const { progress } = await post("/onboarding");
    if (!progress.isComplete) await pass("onboarding", progress);
    await loadProfile();
  }
  fill(document.body, shell());
  ticks.keepSending();
  sets.keepSending();
  await startRouter();
  installWorker();
  const news = takeNews();
  if (news) toast(news);
}

start().catch((error) => fill(document.body, h("main", failure(error))));
